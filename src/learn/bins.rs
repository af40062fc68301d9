//! Features as small integers, laid out so that one instruction compares sixteen candidates.

use serde::{Deserialize, Serialize};
use wide::i8x16;

/// The most bins that a feature has. Their numbers fit a signed byte, which every SIMD unit can compare.
pub const BINS: usize = 128;
/// How many rows a block holds.
pub const BLOCK_ROWS: usize = 64;

/// One byte for each row of a block. A block is one column for each feature.
pub type Column = [i8x16; BLOCK_ROWS / 16];

/// Each feature's ascending thresholds. A value's bin is the number of them that it exceeds, so NaN is the lowest.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Thresholds(pub Vec<Vec<f32>>);

impl Thresholds {
    /// Bins up to [`BLOCK_ROWS`] rows of features into `block`.
    pub fn fill(&self, rows: &[f32], block: &mut [Column]) {
        for (feature, (thresholds, column)) in self.0.iter().zip(block).enumerate() {
            let bins: &mut [u8; BLOCK_ROWS] = bytemuck::cast_mut(column);
            for (bin, row) in bins.iter_mut().zip(rows.chunks_exact(self.0.len())) {
                let value = row[feature];
                *bin = thresholds.partition_point(|&threshold| value > threshold) as u8;
            }
        }
    }
}
