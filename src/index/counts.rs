//! How often each API follows each cue, in blocks of one subject's cues.
//!
//! A block is stored by column, which deflates far better than by row. Weights are kept as logarithms in one byte.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::differences;
use crate::calls::cues::Cue;
use crate::calls::ratings::ApiId;

/// Steps for each doubling of a weight.
const STEPS: f32 = 3.0;

/// What follows one cue.
#[derive(Debug, Clone, PartialEq)]
pub struct Tally {
    /// The commonest outcomes, heaviest first.
    pub outcomes: Vec<(ApiId, f32)>,
    /// The weight of all the others.
    pub rest: f32,
}

/// The tallies of a run of cues.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Columns", into = "Columns")]
pub struct Block {
    cues: Vec<Cue>,
    /// Where each cue's outcomes end.
    ends: Vec<u32>,
    rests: Vec<u8>,
    apis: Vec<ApiId>,
    weights: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Columns {
    #[serde(with = "differences")]
    cues: Vec<u32>,
    #[serde(with = "differences")]
    ends: Vec<u32>,
    rests: Vec<u8>,
    /// The block's APIs, commonest first, which the outcomes index.
    palette: Vec<ApiId>,
    outcomes: Vec<u32>,
    weights: Vec<u8>,
}

impl Block {
    /// Appends a cue that is greater than those before.
    pub fn push(&mut self, cue: Cue, tally: &Tally) {
        self.cues.push(cue);
        self.rests.push(quantise(tally.rest));
        self.apis.extend(tally.outcomes.iter().map(|&(api, _)| api));
        self.weights.extend(tally.outcomes.iter().map(|&(_, weight)| quantise(weight)));
        self.ends.push(self.apis.len() as u32);
    }

    /// Gives each outcome of `cue` to `visit`, and returns the weight of all of them, the pruned ones too.
    pub fn visit(&self, cue: Cue, mut visit: impl FnMut(ApiId, f32)) -> f32 {
        let Ok(index) = self.cues.binary_search(&cue) else { return 0.0 };
        let end = |index: usize| self.ends.get(index).map_or_default(|&end| end as usize);
        let mut total = self.rests.get(index).copied().map_or_default(weight);
        for (&api, &step) in self.apis.iter().zip(&self.weights).take(end(index)).skip(end(index.wrapping_sub(1))) {
            visit(api, weight(step));
            total += weight(step);
        }
        total
    }
}

/// A weight is zero or at least one.
fn quantise(weight: f32) -> u8 {
    if weight < 0.5 { 0 } else { (libm::log2f(weight.max(1.0)) * STEPS + 1.5) as u8 }
}

fn weight(step: u8) -> f32 {
    const THIRDS: [f32; STEPS as usize] = [1.0, 1.259_921, 1.587_401];
    step.checked_sub(1).map_or_default(|step| THIRDS[usize::from(step % 3)] * (1_u128 << (step / 3)) as f32)
}

impl From<Block> for Columns {
    fn from(block: Block) -> Self {
        let by_count =
            block.apis.iter().sorted().dedup_with_count().sorted_by_key(|&(count, _)| std::cmp::Reverse(count));
        let palette: Vec<ApiId> = by_count.map(|(_, &api)| api).collect();
        let places: rustc_hash::FxHashMap<ApiId, u32> = palette.iter().copied().zip(0..).collect();
        Self {
            cues: block.cues.iter().map(|cue| cue.0).collect(),
            ends: block.ends,
            rests: block.rests,
            outcomes: block.apis.iter().map(|api| places[api]).collect(),
            palette,
            weights: block.weights,
        }
    }
}

impl From<Columns> for Block {
    fn from(columns: Columns) -> Self {
        Self {
            cues: columns.cues.into_iter().map(Cue).collect(),
            ends: columns.ends,
            rests: columns.rests,
            apis: columns.outcomes.iter().map_while(|&place| columns.palette.get(place as usize).copied()).collect(),
            weights: columns.weights,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::index::file;

    proptest! {
        #[test]
        fn a_block_keeps_its_outcomes_and_nearly_their_weights(
            tallies in prop::collection::btree_map(any::<u32>(), prop::collection::vec((any::<u32>(), 1.0_f32..1e5), 0..5), 0..20),
        ) {
            let mut block = Block::default();
            for (&cue, outcomes) in &tallies {
                block.push(Cue(cue), &Tally { outcomes: outcomes.clone(), rest: 0.0 });
            }
            let read: Block = file::decode("", &file::encode(&block)).unwrap();
            for (&cue, outcomes) in &tallies {
                let mut found = Vec::new();
                read.visit(Cue(cue), |api, weight| found.push((api, weight)));
                prop_assert_eq!(found.len(), outcomes.len());
                for (found, written) in found.iter().zip(outcomes) {
                    prop_assert!(found.0 == written.0 && (0.88..1.13).contains(&(found.1 / written.1)));
                }
            }
        }
    }
}
