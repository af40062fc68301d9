//! What training minimises, one list at a time.

use itertools::Itertools;

use super::forest::softmax;

/// LambdaRank only weighs pairs of which one candidate is ranked this high.
const TOP_RANKS: usize = 30;

/// The loss of a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Objective {
    /// Listwise cross-entropy, with the right candidates sharing the target. [`softmax`] of the scores gives
    /// probabilities.
    Softmax,
    /// Burges's LambdaRank: a logistic loss on pairs, each weighed by what swapping it does to NDCG.
    LambdaRank,
}

/// The first and second derivative of the loss by one candidate's score.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Slope {
    pub gradient: f32,
    pub hessian: f32,
}

impl Objective {
    /// Cross-entropy in nats, or 1 - NDCG.
    pub(super) fn loss(self, scores: &[f32], right: &[bool]) -> f32 {
        let right_count = count(right);
        let of_right =
            |values: &[f32]| values.iter().zip(right).filter(|pair| *pair.1).map(|pair| *pair.0).collect_vec();
        match self {
            Self::Softmax => {
                of_right(&shares(scores)).iter().map(|share| -share.ln()).sum::<f32>() / right_count as f32
            }
            Self::LambdaRank => {
                let ranks = ranking(scores).into_iter().positions(|candidate| right[candidate]);
                1.0 - ranks.map(discount).sum::<f32>() / ideal_gain(right_count)
            }
        }
    }

    pub(super) fn slopes(self, scores: &[f32], right: &[bool]) -> Vec<Slope> {
        let shares = shares(scores);
        match self {
            Self::Softmax => {
                let target = 1.0 / count(right) as f32;
                let slope = |(&share, &right): (&f32, &bool)| Slope {
                    gradient: if right { share - target } else { share },
                    hessian: share * (1.0 - share),
                };
                shares.iter().zip(right).map(slope).collect()
            }
            Self::LambdaRank => lambdas(&shares, right),
        }
    }
}

fn lambdas(shares: &[f32], right: &[bool]) -> Vec<Slope> {
    let mut slopes = vec![Slope::default(); shares.len()];
    let scale = 1.0 / ideal_gain(count(right));
    let ranked = ranking(shares).into_iter().enumerate().map(|(rank, candidate)| (rank, candidate, discount(rank)));
    let (winners, losers): (Vec<_>, Vec<_>) = ranked.partition(|&(_, candidate, _)| right[candidate]);
    for &(winner_rank, winner, winner_discount) in &winners {
        for &(_, loser, loser_discount) in losers.iter().take_while(|loser| loser.0.min(winner_rank) < TOP_RANKS) {
            let upset = shares[loser] / (shares[loser] + shares[winner]);
            let pull = upset * (winner_discount - loser_discount).abs() * scale;
            slopes[winner].gradient -= pull;
            slopes[loser].gradient += pull;
            slopes[winner].hessian += pull * (1.0 - upset);
            slopes[loser].hessian += pull * (1.0 - upset);
        }
    }
    slopes
}

/// The softmax of `scores`, kept above zero so that shares can be divided and have logarithms.
fn shares(scores: &[f32]) -> Vec<f32> {
    let mut shares = scores.to_vec();
    softmax(&mut shares);
    shares.iter_mut().for_each(|share| *share = share.max(1e-20));
    shares
}

/// The candidates from the best to the worst. Of equals, the earlier comes first.
pub(super) fn ranking(scores: &[f32]) -> Vec<usize> {
    (0..scores.len()).sorted_by(|&a, &b| scores[b].total_cmp(&scores[a])).collect()
}

fn count(right: &[bool]) -> usize {
    right.iter().filter(|&&right| right).count()
}

fn discount(rank: usize) -> f32 {
    1.0 / (rank as f32 + 2.0).log2()
}

fn ideal_gain(right_count: usize) -> f32 {
    (0..right_count).map(discount).sum()
}
