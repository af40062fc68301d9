//! Orders the calls that may come next: gathers evidence, picks candidates, and scores their features.

mod candidates;
mod evidence;
mod features;
mod intent;
mod surroundings;

use std::sync::LazyLock;

use itertools::Itertools;

pub use self::candidates::Candidate;
use self::evidence::Evidence;
pub use self::features::{FEATURES, Group, group_of};
use self::intent::Intent;
use super::context::{Context, matches_typed};
use super::focus;
use super::ledger::Ledgers;
use super::neighbours::Neighbours;
use crate::answer::{Place, Ranker};
use crate::catalog::Flags;
use crate::learn::{Forest, softmax};

/// What being deprecated takes off a score, which is a logarithm of odds.
const DEPRECATION_PENALTY: f32 = 2.5;

/// The learned weights of [`Ranker::Best`]. No feature names an API, so they serve any index.
#[derive(Clone)]
pub struct Weights {
    /// For the members after a dot.
    pub members: Forest,
    /// For the first call of a statement or a value.
    pub starts: Forest,
}

impl Weights {
    /// Those that `nextcall train calls` made of the default corpus.
    pub fn built_in() -> &'static Self {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights {
            members: Forest::from_bytes(include_bytes!("../../../models/members.bin")).expect("a test ranks with it"),
            starts: Forest::from_bytes(include_bytes!("../../../models/starts.bin")).expect("a test ranks with it"),
        });
        &WEIGHTS
    }

    /// The forest for a place.
    pub fn of(&self, place: Place) -> &Forest {
        if place == Place::Member { &self.members } else { &self.starts }
    }
}

/// The candidates at a cursor with their scores, best first.
pub fn rank(context: &Context, ledgers: &Ledgers, neighbours: &Neighbours, weights: &Weights) -> Vec<(Candidate, f32)> {
    let rated = |except| focus::rate(context.reader, &neighbours.declarations, except);
    let mut ranked = match context.options.ranker {
        Ranker::Focus => {
            let candidate = |(id, rating)| Some((Candidate::of(context, ledgers, id)?, rating as f32));
            let rated = rated(&neighbours.query).into_iter().filter_map(candidate);
            return rated.filter(|(candidate, _)| matches_typed(candidate.name(), context.typed())).collect();
        }
        Ranker::FocusMembers | Ranker::Popularity => {
            let ratings = if context.options.ranker == Ranker::Popularity { Vec::new() } else { rated(&[]) };
            let shares = evidence::popularity(context, ledgers);
            let popularity = |candidate: &Candidate| {
                let users = candidate.traits.users as f32 / (context.index().project_count() + 1) as f32;
                shares.get(&candidate.id).copied().unwrap_or(0.0) + 1e-6 * users
            };
            let score = |candidate: &Candidate| match ratings.iter().find(|(api, _)| *api == candidate.id) {
                Some((_, rating)) => 1.0 + *rating as f32,
                None => popularity(candidate),
            };
            let popular = shares.iter().sorted_by(|a, b| b.1.total_cmp(a.1).then(a.0.cmp(b.0))).map(|(&api, _)| api);
            let candidates = candidates::among(context, ledgers, ratings.iter().map(|&(api, _)| api).chain(popular));
            candidates.into_iter().map(|candidate| (candidate.clone(), score(&candidate))).collect_vec()
        }
        Ranker::Best => {
            let (candidates, rows) = describe(context, ledgers, neighbours);
            let mut scores = weights.of(context.place()).score(&rows);
            let intent = Intent::of(context);
            for (score, candidate) in scores.iter_mut().zip(&candidates) {
                *score -= if candidate.traits.flags.contains(Flags::DEPRECATED) { DEPRECATION_PENALTY } else { 0.0 };
                *score += candidate.fit_to_typed(context.typed()) + intent.claim(candidate);
            }
            softmax(&mut scores);
            candidates.into_iter().zip(scores).collect_vec()
        }
    };
    ranked.sort_by(|a, b| {
        b.1.total_cmp(&a.1).then_with(|| (&a.0.api.member, &a.0.api.owner).cmp(&(&b.0.api.member, &b.0.api.owner)))
    });
    ranked
}

/// The candidates of [`Ranker::Best`], and [`FEATURES`] numbers for each.
pub fn describe(context: &Context, ledgers: &Ledgers, neighbours: &Neighbours) -> (Vec<Candidate>, Vec<f32>) {
    let evidence = Evidence::gather(context, ledgers, neighbours);
    let candidates = candidates::likely(context, ledgers, &evidence);
    let rows = features::rows(context, ledgers, &evidence, &candidates);
    (candidates, rows)
}
