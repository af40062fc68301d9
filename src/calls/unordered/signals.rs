//! A query's candidates, and the signals of each: votes, and counts in the background and in the active project.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::clues::Clues;
use super::counts::{self, ContextCounts, push_background_signals};
use super::key_list::{self, KeyList};
use super::lexicon::ANY;
use super::likeness::{self, Likeness};
use super::network::Network;
use super::voters::Voters;
use super::votes::{self, Votes};
use crate::calls::ratings::ApiId;
use crate::learn::softmax;

/// How many candidates are ranked: as many as fit a list, at three targets each.
const CANDIDATES: usize = key_list::CAPACITY / 3;

/// How many signals a candidate has.
pub const SIGNALS: usize = 2 + votes::COUNT + counts::COUNT + likeness::COUNT;

/// The invocations that are worth ranking.
pub struct Candidates {
    pub calls: Vec<ApiId>,
    /// [`SIGNALS`] numbers for each, all of the order of 1. A share goes in as its root, which spreads small ones.
    pub rows: Vec<f32>,
}

impl Candidates {
    pub fn gather(clues: &Clues, attention: &Network) -> Self {
        let voters = Voters::find(clues);
        let mut weights = attention.score(&voters.traits);
        // The voter that stands for every call that the others lack.
        weights.push(0.0);
        softmax(&mut weights);
        let chosen = choose(clues, &voters, &weights);
        let lexicon = clues.background.lexicon;
        let targets = KeyList::new(chosen.iter().flat_map(|&(call, _)| lexicon.targets(call)));
        let places = chosen.iter().map(|&(call, _)| lexicon.targets(call).map(|key| targets.place(key)));
        let votes = Votes::count(clues, &voters, &weights, &targets);
        let context = ContextCounts::count(clues, &targets);
        let likeness = Likeness::new(clues);
        let mut rows = Vec::with_capacity(chosen.len() * SIGNALS);
        for (rank, (&(call, promise), places)) in chosen.iter().zip(places).enumerate() {
            rows.extend([(rank as f32).ln_1p() / 2.0, promise.sqrt()]);
            votes.push_signals(places, &mut rows);
            push_background_signals(clues, call, &mut rows);
            context.push_signals(clues, call, places, &mut rows);
            rows.extend(likeness.signals(call));
        }
        debug_assert_eq!(rows.len(), chosen.len() * SIGNALS);
        Self { calls: chosen.into_iter().map(|(call, _)| call).collect(), rows }
    }
}

/// The most promising calls, by a plain sum of the main signals.
fn choose(clues: &Clues, voters: &Voters, weights: &[f32]) -> Vec<(ApiId, f32)> {
    let (background, query) = (clues.background, clues.query);
    let lexicon = background.lexicon;
    let mut promise: FxHashMap<ApiId, f32> = FxHashMap::default();
    let mut add = |call, amount| *promise.entry(call).or_default() += amount;
    for (voter, &weight) in voters.declarations.iter().zip(weights) {
        voter.calls.iter().for_each(|&call| add(call, weight));
    }
    for (key, worth) in clues.clues.iter().map(|clue| (clue.key, clue.rarity)).chain([(ANY, 1.0)]) {
        let table = background.table(key);
        table.favourites.iter().for_each(|&(call, weight)| add(call, 0.05 * worth * weight / (table.total + 2.0)));
    }
    let of_calls = query.calls.iter().flat_map(|&call| lexicon.guesses(call));
    of_calls.filter(|(why, _)| !why.is_about_declaration()).for_each(|&(_, guess)| add(guess, 0.015));
    lexicon
        .guesses(query.name)
        .iter()
        .filter(|(why, _)| why.is_about_declaration())
        .for_each(|&(_, guess)| add(guess, 0.03));
    let symbols = query.calls.iter().chain([&query.name]).map(|&name| lexicon.symbol(name));
    let classes = symbols.flat_map(|symbol| symbol.parameters.iter().chain([&symbol.class])).collect_vec();
    let is_near = |call: ApiId| classes.contains(&&lexicon.symbol(call).class);
    let seen = query.context.iter().flat_map(|other| other.calls.iter().chain([&other.name]));
    seen.copied().filter(|&call| is_near(call)).unique().for_each(|call| add(call, 0.01));
    promise
        .into_iter()
        .filter(|(call, _)| !query.calls.contains(call))
        .map(|(call, promise)| (call, if is_near(call) { 2.0 * promise } else { promise }))
        .k_smallest_by(CANDIDATES, |a, b| b.1.total_cmp(&a.1).then_with(|| lexicon.name(a.0).cmp(lexicon.name(b.0))))
        .collect()
}
