//! Describes each candidate by numbers that name no API, for the learned weights to combine.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::candidates::Candidate;
use super::evidence::{Evidence, ORIGINS, Origin};
use super::surroundings::Surroundings;
use crate::answer::Place;
use crate::calls::context::Context;
use crate::calls::cues::{self, SIGNALS, Signal};
use crate::calls::ledger::Ledgers;
use crate::calls::ratings::ApiId;

/// A row holds the share of each origin and signal, three sums for each origin, and then the groups of [`OTHERS`].
const SHARES: usize = ORIGINS.len() * SIGNALS;
const SUMS: usize = 3 * ORIGINS.len();
const OTHERS: [(Group, usize); 7] = [
    (Group::Index, 6),
    (Group::Project, 2),
    (Group::File, 2),
    (Group::Focus, 1),
    (Group::Method, 10),
    (Group::Types, 16),
    (Group::Words, 6),
];
/// How many numbers describe a candidate.
pub const FEATURES: usize = SHARES + SUMS + 43;

/// The features that come from one kind of knowledge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// Popularity, and the index's counts by context.
    Index,
    /// The counts of the project's other files.
    Project,
    /// The counts of the open file.
    File,
    /// FOCUS's rating.
    Focus,
    /// What the method has done so far.
    Method,
    /// The wanted type, the variables in scope and the imports.
    Types,
    /// The words that a name shares with the code and the comment.
    Words,
}

impl Group {
    /// Every group.
    pub const ALL: [Self; 7] =
        [Self::Index, Self::Project, Self::File, Self::Focus, Self::Method, Self::Types, Self::Words];
}

/// The group of the feature with a number.
pub fn group_of(feature: usize) -> Group {
    let of_origins = [Group::Index, Group::Project, Group::File];
    let widths =
        of_origins.map(|group| (group, SIGNALS)).into_iter().chain(of_origins.map(|group| (group, 3))).chain(OTHERS);
    widths.flat_map(|(group, width)| std::iter::repeat_n(group, width)).nth(feature).unwrap_or(Group::Index)
}

pub fn rows(context: &Context, ledgers: &Ledgers, evidence: &Evidence, candidates: &[Candidate]) -> Vec<f32> {
    let mut rows = vec![0.0; candidates.len() * FEATURES];
    add_counts(context, evidence, candidates, &mut rows);
    let surroundings = Surroundings::of(context, evidence);
    let by_name = uses_by_name(context, ledgers);
    for (candidate, row) in candidates.iter().zip(rows.chunks_mut(FEATURES)) {
        let [in_file, in_project] = ledgers.uses(candidate.id);
        let [users, named_in_file, named_in_project] =
            by_name.get(candidate.api.member.as_str()).copied().unwrap_or_default();

        let rating = evidence
            .ratings
            .iter()
            .find(|(api, _)| *api == candidate.id)
            .map_or_default(|(_, rating)| rating / evidence.ratings[0].1);
        let others = (surroundings.of_api(candidate).into_iter())
            .chain([users as f32 / (context.index().project_count() + 1) as f32])
            .chain([in_project, named_in_project, in_file, named_in_file].map(|count| count as f32))
            .chain([rating as f32])
            .chain(surroundings.of_history(candidate))
            .chain(surroundings.of_types(candidate))
            .chain(surroundings.of_words(candidate));
        row[SHARES + SUMS..].iter_mut().zip_eq(others).for_each(|(slot, value)| *slot = value);
    }
    rows
}

/// For each member of the receiver, whichever supertype declares it: its users, and its uses in the file and project.
fn uses_by_name<'a>(context: &Context<'a>, ledgers: &Ledgers) -> FxHashMap<&'a str, [u32; 3]> {
    let mut sums: FxHashMap<&str, [u32; 3]> = FxHashMap::default();
    for class in cues::receiver_class(&context.position().receiver)
        .into_iter()
        .flat_map(|(class, _)| context.world.ancestors(class))
    {
        for (api, member) in context.index().apis_of(&class.name) {
            let ([in_file, in_project], sum) = (ledgers.uses(api), sums.entry(member).or_default());
            *sum = [sum[0].max(context.index().traits(api).users), sum[1] + in_file, sum[2] + in_project];
        }
    }
    sums
}

/// Fills in the shares and their sums.
///
/// A share of a cue that the candidate never followed is negative, the more so the more often that cue was seen.
fn add_counts(context: &Context, evidence: &Evidence, candidates: &[Candidate], rows: &mut [f32]) {
    let mut slots: FxHashMap<ApiId, Option<usize>> =
        candidates.iter().enumerate().map(|(slot, candidate)| (candidate.id, Some(slot))).collect();
    // A supertype's counts speak for the member of the same name.
    let namesake = |api| {
        let api = context.index().api(api).filter(|_| context.place() == Place::Member)?;
        candidates.iter().position(|candidate| candidate.api.member == api.member)
    };
    let mut confidence = [0.0_f32; SHARES];
    let mut cues = [0.0_f32; SHARES];
    for lookup in &evidence.lookups {
        let column = lookup.origin as usize * SIGNALS + lookup.signal;
        confidence[column] += lookup.total / (lookup.total + 4.0);
        cues[column] += 1.0;
        for &(api, weight) in &lookup.outcomes {
            let slot = if lookup.origin == Origin::Index {
                *slots.entry(api).or_insert_with(|| namesake(api))
            } else {
                slots.get(&api).copied().flatten()
            };
            if let Some(slot) = slot {
                rows[slot * FEATURES + column] += weight * lookup.unit();
            }
        }
    }
    let mut best = [1e-6_f32; ORIGINS.len()];
    for row in rows.chunks_mut(FEATURES) {
        for (origin, best) in best.iter_mut().enumerate() {
            let prior = row[origin * SIGNALS + Signal::Any as usize] + 1e-3;
            let (mut sum, mut lift) = (0.0, 0.0);
            for column in (origin * SIGNALS..).take(SIGNALS).filter(|&column| cues[column] > 0.0) {
                let (share, confidence) = (row[column] / cues[column], confidence[column] / cues[column]);
                sum += share;
                lift += log2((share + (1.05 - confidence) * prior) / prior);
                row[column] = if share > 0.0 { share } else { -confidence };
            }
            row[SHARES + 3 * origin..][..2].copy_from_slice(&[sum, lift]);
            *best = best.max(sum);
        }
    }
    for row in rows.chunks_mut(FEATURES) {
        for (origin, best) in best.iter().enumerate() {
            row[SHARES + 3 * origin + 2] = row[SHARES + 3 * origin] / best;
        }
    }
}

/// A logarithm that is exact at powers of two and linear between them, and the same on every platform.
fn log2(value: f32) -> f32 {
    value.to_bits() as f32 / (1 << 23) as f32 - 127.0
}
