//! Fitting the weights, on queries that are made up from the training projects.

use fastrand::Rng;
use itertools::Itertools;
use rayon::prelude::*;

use super::clues::Clues;
use super::network::{Network, Schedule};
use super::signals::{Candidates, SIGNALS};
use super::voters::{TRAITS, Voters};
use super::{Background, Lexicon, Project, Query, Ranker};
use crate::calls::ratings::ApiId;
use crate::learn::{self, Examples, Settings, softmax};

/// How many calls a declaration must have to be asked about, or to stand in a context.
pub const LEAST_CALLS: usize = 5;

/// About how many queries the weights are fitted to, at most. Each project is asked equally often.
const QUERIES: usize = 5000;
/// How many folds are asked to fit the voters' weights, which need fewer queries.
const ATTENTION_FOLDS: usize = 4;

/// The chance of a true call that no voter makes.
const UNFORESEEN: f32 = 1e-3;

impl Ranker {
    /// Fits the weights to `folds`. Each fold's queries are answered from the other folds, as a new project's will be.
    pub fn fit(lexicon: &Lexicon, folds: &[Vec<&Project>]) -> Self {
        let per_project = QUERIES.div_ceil(folds.iter().map(Vec::len).sum::<usize>().max(1));
        let ballots = ask(lexicon, folds, ATTENTION_FOLDS.min(folds.len()), per_project, Ballot::new);
        let lists = ballots.iter().map(|ballot| (&ballot.traits[..], ballot)).collect_vec();
        let schedule = Schedule { seed: 0, epochs: 3, learning_rate: 0.02, weight_decay: 0.02 };
        let attention = Network::fit(TRAITS, &lists, &schedule, |ballot, scores| ballot.slopes(scores));

        let lists = ask(lexicon, folds, folds.len(), per_project, |clues, truth| {
            let Candidates { calls, rows } = Candidates::gather(clues, &attention);
            (rows, calls.iter().map(|call| truth.contains(call)).collect_vec())
        });
        let mut examples = Examples::new(SIGNALS);
        lists.into_iter().for_each(|(rows, right)| examples.push(&rows, &right));
        let settings =
            Settings { trees: 100, leaves: 24, learning_rate: 0.12, feature_share: 0.3, ..Settings::default() };
        let (forest, networks) = rayon::join(
            || learn::train(&examples, None, &settings).forest,
            || (0..2).into_par_iter().map(|seed| fit_network(&examples, seed)).collect(),
        );
        Self { attention, forest, networks }
    }
}

/// Minimises the same cross-entropy as the trees do, so that their scores can be added.
fn fit_network(examples: &Examples, seed: u64) -> Network {
    let schedule = Schedule { seed, epochs: 6, learning_rate: 0.005, weight_decay: 0.1 };
    Network::fit(SIGNALS, &examples.lists().collect_vec(), &schedule, |right, scores| {
        softmax(scores);
        let target = 1.0 / right.iter().filter(|&&right| right).count() as f32;
        scores.iter_mut().zip(*right).for_each(|(score, &right)| *score -= target * f32::from(right));
    })
}

/// What `answer` makes of `per_project` queries, each with its truth, about every project of the first `count` folds.
fn ask<T: Send>(
    lexicon: &Lexicon,
    folds: &[Vec<&Project>],
    count: usize,
    per_project: usize,
    answer: impl Fn(&Clues, &[ApiId]) -> T + Sync,
) -> Vec<T> {
    let of_fold = |fold: usize| {
        let others = folds[..fold].iter().chain(&folds[fold + 1..]).flatten().copied().collect_vec();
        let background = Background::new(lexicon, &others);
        let mut random = Rng::with_seed(fold as u64);
        let mut answers = Vec::new();
        for project in &folds[fold] {
            let kept =
                project.declarations().filter(|declaration| declaration.calls.len() >= LEAST_CALLS).collect_vec();
            // Each declaration can be asked about twice with one call given, and twice with four.
            let mut actives = (0..kept.len()).cartesian_product([1, 4, 1, 4]).collect_vec();
            random.shuffle(&mut actives);
            for (active, given) in actives.into_iter().take(per_project) {
                let mut calls = kept[active].calls.to_vec();
                random.shuffle(&mut calls);
                let truth = calls.split_off(given);
                calls.sort_unstable();
                let query = Query { name: kept[active].name, calls, context: &kept[..active] };
                answers.push(answer(&Clues::new(&background, &query), &truth));
            }
        }
        answers
    };
    (0..count).into_par_iter().flat_map_iter(of_fold).collect()
}

/// A query's voters, and which of them were right.
struct Ballot {
    traits: Vec<f32>,
    /// One over the number of calls that each voter puts forward.
    shares: Vec<f32>,
    /// For each true call, the voters that make it.
    backers: Vec<Vec<usize>>,
}

impl Ballot {
    fn new(clues: &Clues, truth: &[ApiId]) -> Self {
        let Voters { declarations, traits, .. } = Voters::find(clues);
        let offered = |calls: &[ApiId]| calls.iter().filter(|call| !clues.query.calls.contains(call)).count() as f32;
        let backers = |call| declarations.iter().positions(|voter| voter.calls.contains(call)).collect();
        let shares = declarations.iter().map(|voter| 1.0 / offered(voter.calls)).collect();
        Self { traits, shares, backers: truth.iter().map(backers).collect() }
    }

    /// The loss is the mean surprise at the true calls, if a voter is drawn by softmax and then one of its calls.
    /// A last voter, whose score is 0, stands for all calls that the others lack.
    fn slopes(&self, scores: &mut [f32]) {
        let mut weights = [scores, &[0.0][..]].concat();
        softmax(&mut weights);
        scores.copy_from_slice(&weights[..scores.len()]);
        for backers in &self.backers {
            let chance = |voter: usize| weights[voter] * self.shares[voter];
            let total =
                backers.iter().map(|&voter| chance(voter)).sum::<f32>() + weights[scores.len()] * UNFORESEEN + 1e-20;
            backers.iter().for_each(|&voter| scores[voter] -= chance(voter) / total / self.backers.len() as f32);
        }
    }
}
