//! A trained model, and scoring with it.

use serde::{Deserialize, Serialize};
use wide::i8x16;

use super::bins::{BINS, BLOCK_ROWS, Column, Thresholds};

/// The most leaves that a tree has. Their numbers fit a signed byte.
pub const MAX_LEAVES: usize = 128;

/// Regression trees whose outputs add up to a candidate's score.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Forest {
    pub(super) thresholds: Thresholds,
    pub(super) trees: Vec<Tree>,
}

/// The bytes are not those of a [`Forest`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the ranking weights are corrupt")]
pub struct CorruptForest;

impl Forest {
    /// The score of each candidate, higher for the better. `rows` holds one candidate's features after another's.
    ///
    /// # Panics
    /// If `rows` is not a whole number of rows of [`Self::feature_count`] values.
    pub fn score(&self, rows: &[f32]) -> Vec<f32> {
        let width = self.feature_count();
        assert!(width > 0 && rows.len().is_multiple_of(width), "the forest takes rows of {width} features");
        let mut scores = vec![0.0; rows.len() / width];
        let mut block = vec![Column::default(); width];
        for (rows, scores) in rows.chunks(BLOCK_ROWS * width).zip(scores.chunks_mut(BLOCK_ROWS)) {
            self.thresholds.fill(rows, &mut block);
            for tree in &self.trees {
                tree.add_to(scores, &block);
            }
        }
        scores
    }

    /// How many features a candidate has.
    pub fn feature_count(&self) -> usize {
        self.thresholds.0.len()
    }

    /// How many trees there are.
    pub fn tree_count(&self) -> usize {
        self.trees.len()
    }

    /// The forest as postcard.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_vec(self).expect("a forest is plain data")
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, CorruptForest> {
        let forest: Self = postcard::from_bytes(bytes).map_err(|_| CorruptForest)?;
        let is_whole = |tree: &Tree| {
            tree.values.len() == tree.splits.len() + 1
                && tree.values.len() <= MAX_LEAVES
                && tree.splits.iter().all(|split| usize::from(split.feature) < forest.feature_count())
        };
        let has_bins = forest.feature_count() > 0 && forest.thresholds.0.iter().all(|feature| feature.len() < BINS);
        if has_bins && forest.trees.iter().all(is_whole) { Ok(forest) } else { Err(CorruptForest) }
    }
}

/// Turns the scores of one list into shares that add up to 1. They are probabilities if the objective was softmax.
pub fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// A tree as the history of its growth. Every row starts in leaf 0, and the n-th split moves some to the new leaf n.
///
/// Replaying all splits on a block of rows takes no branch and no pointer, and is faster than walking down the tree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Tree {
    pub splits: Vec<Split>,
    /// The output of each leaf.
    pub values: Vec<f32>,
}

/// Moves the rows of `leaf` whose `feature` is in a higher bin than `bin`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Split {
    pub leaf: u8,
    pub bin: u8,
    pub feature: u16,
}

impl Tree {
    /// Adds this tree's output for each row of `block` to its score.
    pub fn add_to(&self, scores: &mut [f32], block: &[Column]) {
        let mut leaves = Column::default();
        let mut new_leaf = i8x16::splat(0);
        for split in &self.splits {
            new_leaf += i8x16::splat(1);
            let (old_leaf, bin) = (i8x16::splat(split.leaf as i8), i8x16::splat(split.bin as i8));
            for (leaves, bins) in leaves.iter_mut().zip(&block[usize::from(split.feature)]) {
                *leaves ^= leaves.simd_eq(old_leaf) & bins.simd_gt(bin) & (old_leaf ^ new_leaf);
            }
        }
        for (score, leaf) in scores.iter_mut().zip(bytemuck::cast::<_, [u8; BLOCK_ROWS]>(leaves)) {
            *score += self.values[usize::from(leaf)];
        }
    }
}
