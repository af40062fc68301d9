//! Counts which APIs follow which cues, and prunes the counts to a size.

use itertools::Itertools;
use rayon::prelude::*;

use super::{Corpus, CorpusProject, harmonic};
use crate::calls::cues::{Cue, Subject};
use crate::calls::ratings::ApiId;
use crate::index::counts::{Block, Tally};

/// The most cues that a layer keeps. Those that the fewest projects agree on go first.
const MAX_CUES: usize = 2_200_000;
/// A layer with fewer sightings than this keeps even what one project showed once.
const SMALL_LAYER: usize = 2_000_000;
/// How many projects' agreement a favoured project's word is worth in pruning.
const FAVOUR: u32 = 3;
/// And how much it weighs.
const FAVOURED_WEIGHT: f32 = 2.0;
/// For a class that fewer projects use, one project's word is kept.
const FEW_PROJECTS: usize = 24;
const MAX_OUTCOMES: usize = 32;
const MAX_OUTCOMES_OF_ANY: usize = 300;
/// How many outcomes of a cue that is kept need no agreement of their own.
const FREE_OUTCOMES: usize = 3;
const CUES_IN_A_BLOCK: usize = 512;
/// The sightings are counted in this many passes, so that only a part of them is sorted at a time.
const PASSES: u32 = 16;

type Key = (Subject, Cue);

struct Outcome {
    key: Key,
    api: ApiId,
    weight: f32,
    /// How many projects show it.
    support: u32,
}

pub fn blocks(corpus: &Corpus) -> Vec<(Key, Block)> {
    let sightings: usize = corpus
        .projects
        .iter()
        .flat_map(|project| &project.artifacts)
        .map(|(artifact, _)| artifact.facts.cues.len())
        .sum();
    let subjects = corpus.projects.iter().flat_map(|project| {
        project.artifacts.iter().flat_map(|(artifact, _)| &artifact.facts.events).map(|&(subject, ..)| subject).unique()
    });
    let users = subjects.counts();
    let least_support = |(subject, cue): Key| {
        let is_enough = sightings < SMALL_LAYER || cue.is_broad() || !cue.is_narrow() && users[&subject] < FEW_PROJECTS;
        if is_enough { 1 } else { 2 }
    };
    let mut tallies: Vec<_> =
        (0..PASSES).into_par_iter().flat_map_iter(|pass| tallies(corpus, pass, &least_support)).collect();
    if tallies.len() > MAX_CUES {
        tallies.select_nth_unstable_by_key(MAX_CUES, |&(key, priority, _)| (std::cmp::Reverse(priority), key));
        tallies.truncate(MAX_CUES);
    }
    tallies.par_sort_unstable_by_key(|&(key, ..)| key);
    let runs = tallies.chunk_by(|a, b| a.0.0 == b.0.0).flat_map(|subject| subject.chunks(CUES_IN_A_BLOCK));
    let block = |run: &[(Key, u32, Tally)]| {
        let mut block = Block::default();
        run.iter().for_each(|((_, cue), _, tally)| block.push(*cue, tally));
        (run[0].0, block)
    };
    runs.map(block).collect()
}

/// The tallies of one pass, each with how much it deserves to be kept.
fn tallies(corpus: &Corpus, pass: u32, least_support: &impl Fn(Key) -> u32) -> Vec<(Key, u32, Tally)> {
    let mut outcomes: Vec<Outcome> = corpus.projects.iter().flat_map(|project| outcomes(project, pass)).collect();
    outcomes.sort_by_key(|outcome| (outcome.key, outcome.api));
    outcomes.dedup_by(|next, kept| {
        let is_same = (next.key, next.api) == (kept.key, kept.api);
        if is_same {
            kept.weight += next.weight;
            kept.support += next.support;
        }
        is_same
    });
    let tally = |outcomes: &mut [Outcome]| {
        let key = outcomes[0].key;
        let (least_support, most) =
            (least_support(key), if key.1 == Cue::ANY { MAX_OUTCOMES_OF_ANY } else { MAX_OUTCOMES });
        let support =
            outcomes.iter().map(|outcome| outcome.support).max().filter(|&support| support >= least_support)?;
        outcomes.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let total: f32 = outcomes.iter().map(|outcome| outcome.weight).sum();
        let kept = outcomes
            .iter()
            .enumerate()
            .filter(|(rank, outcome)| *rank < FREE_OUTCOMES || outcome.support >= least_support);
        let outcomes: Vec<_> = kept.take(most).map(|(_, outcome)| (outcome.api, outcome.weight)).collect();
        let rest = total - outcomes.iter().map(|(_, weight)| weight).sum::<f32>();
        let priority = if key.1 == Cue::ANY { u32::MAX } else { support * 1000 + (total * 10.0).min(999.0) as u32 };
        Some((key, priority, Tally { outcomes, rest }))
    };
    outcomes.chunk_by_mut(|a, b| a.key == b.key).filter_map(tally).collect()
}

fn outcomes(project: &CorpusProject, pass: u32) -> impl Iterator<Item = Outcome> + use<> {
    let mut sightings = Vec::new();
    for (artifact, ids) in &project.artifacts {
        let mut cues = artifact.facts.cues.iter();
        for &(subject, api, count) in &artifact.facts.events {
            let own = cues.by_ref().take(usize::from(count)).filter(|cue| (cue.0 ^ subject.0) % PASSES == pass);
            sightings.extend(own.map(|&cue| ((subject, cue), ids[api as usize])));
        }
    }
    sightings.sort_unstable();
    let (support, factor) = if project.is_favoured { (FAVOUR, FAVOURED_WEIGHT) } else { (1, 1.0) };
    sightings.into_iter().dedup_with_count().map(move |(count, (key, api))| Outcome {
        key,
        api,
        weight: factor * harmonic(count),
        support,
    })
}
