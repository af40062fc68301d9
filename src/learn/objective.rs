//! What training minimises: each list's cross-entropy, with the right candidates sharing the target.

use itertools::Itertools;

use super::forest::softmax;

/// The first and second derivative of the loss by one candidate's score.
#[derive(Debug, Clone, Copy, Default)]
pub struct Slope {
    pub gradient: f32,
    pub hessian: f32,
}

/// In nats.
pub fn loss(scores: &[f32], right: &[bool]) -> f32 {
    let of_right = shares(scores).into_iter().zip(right).filter(|(_, right)| **right);
    of_right.map(|(share, _)| -share.ln()).sum::<f32>() / count(right)
}

pub fn slopes(scores: &[f32], right: &[bool]) -> Vec<Slope> {
    let target = 1.0 / count(right);
    let slope = |(share, &right): (f32, &bool)| Slope {
        gradient: if right { share - target } else { share },
        hessian: share * (1.0 - share),
    };
    shares(scores).into_iter().zip(right).map(slope).collect()
}

/// Whether the best candidate is a right one. Of equals, the earlier is the better.
pub fn starts_right(scores: &[f32], right: &[bool]) -> bool {
    scores.iter().position_min_by(|a, b| b.total_cmp(a)).is_some_and(|best| right[best])
}

/// The softmax of `scores`, kept above zero so that shares have logarithms.
fn shares(scores: &[f32]) -> Vec<f32> {
    let mut shares = scores.to_vec();
    softmax(&mut shares);
    shares.iter_mut().for_each(|share| *share = share.max(1e-20));
    shares
}

fn count(right: &[bool]) -> f32 {
    right.iter().filter(|&&right| right).count() as f32
}
