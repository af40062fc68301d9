//! Next-token prediction: every token of a file is predicted from the tokens before it.

mod grey_text;

use std::sync::Arc;

pub use grey_text::{GreyTextRates, evaluate_grey_text, sweep_thresholds};
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use crate::Name;
use crate::tokens::{Counts, Model, Parts, Predictor};

/// The paper ranks ten tokens.
const LIST_LENGTH: usize = 10;

/// The sources that take part.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Mix {
    /// The transformer.
    pub transformer: bool,
    /// The corpus's counts.
    pub counts: bool,
    /// The cache of the open file.
    pub cache: bool,
}

impl Mix {
    /// What users get.
    pub const SHIPPED: Self = Self { transformer: true, counts: true, cache: true };

    /// Every mix of at least one source, [`Self::SHIPPED`] first.
    pub fn all() -> Vec<Self> {
        let all = itertools::iproduct!([true, false], [true, false], [true, false]);
        all.map(|(transformer, counts, cache)| Self { transformer, counts, cache }).take(7).collect()
    }
}

/// How well one mix predicts. Rates are percentages.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Rates {
    /// How many tokens were predicted.
    pub tokens: usize,
    /// The right token is the first.
    pub top1: f64,
    /// It is among the first 3.
    pub top3: f64,
    /// It is among the first 5.
    pub top5: f64,
    /// It is among the first 10.
    pub top10: f64,
    /// The mean reciprocal rank, which is 0 past the tenth.
    pub mrr: f64,
    /// Eq. 1, by whole tokens. It is an upper bound: a token that is no candidate gets the gate's probability for all
    /// such tokens times the transformer's for it. Without the transformer it would get none, so there is no figure.
    pub perplexity: Option<f64>,
}

/// The rates of each of `mixes` on `files`. `progress` is called after each file.
pub fn evaluate(
    model: &Arc<Model>,
    counts: &[&Counts],
    files: &[Vec<Name>],
    mixes: &[Mix],
    progress: impl Fn() + Sync,
) -> Vec<Rates> {
    let tallies = files.par_iter().with_max_len(1).map(|file| tally(model, counts, file, mixes));
    let tallies: Vec<Vec<Tally>> = tallies.inspect(|_| progress()).collect();
    let tokens = files.iter().map(Vec::len).sum();
    let rates = |(number, mix): (usize, &Mix)| {
        let mean =
            |of: &dyn Fn(&Tally) -> f64| tallies.iter().map(|file| of(&file[number])).sum::<f64>() / tokens as f64;
        let top = |length: usize| 100.0 * mean(&|tally| tally.at_rank[..length].iter().sum());
        Rates {
            tokens,
            top1: top(1),
            top3: top(3),
            top5: top(5),
            top10: top(LIST_LENGTH),
            mrr: 100.0 * mean(&|tally| tally.at_rank.iter().zip(1..).map(|(hits, rank)| hits / f64::from(rank)).sum()),
            perplexity: mix.transformer.then(|| (-mean(&|tally| tally.log_probability)).exp()),
        }
    };
    mixes.iter().enumerate().map(rates).collect()
}

#[derive(Clone, Default)]
struct Tally {
    at_rank: [f64; LIST_LENGTH],
    log_probability: f64,
}

fn tally(model: &Arc<Model>, counts: &[&Counts], file: &[Name], mixes: &[Mix]) -> Vec<Tally> {
    let mut predictor = Predictor::new(model.clone());
    let mut tallies = vec![Tally::default(); mixes.len()];
    for token in file {
        let search = predictor.search("");
        let mut of_transformer = None;
        for (mix, tally) in mixes.iter().zip(&mut tallies) {
            let parts = Parts { transformer: mix.transformer, cache: mix.cache };
            let prediction = predictor.predict(&search, if mix.counts { counts } else { &[] }, parts, "");
            let found = prediction.tokens.iter().find_position(|(candidate, _)| candidate == token);
            if let Some(hits) = found.and_then(|(rank, _)| tally.at_rank.get_mut(rank)) {
                *hits += 1.0;
            }
            tally.log_probability += match found {
                Some((_, (_, probability))) => f64::from(*probability).ln(),
                None => {
                    f64::from(prediction.rest).ln()
                        + *of_transformer.get_or_insert_with(|| predictor.log_probability(token))
                }
            };
        }
        predictor.push(token);
    }
    tallies
}
