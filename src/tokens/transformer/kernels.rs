//! The arithmetic: 4-bit matrices, weighted sums of rows, and the functions between them.
//!
//! The two hot loops use AVX2 where the processor has it. They give the same bits either way.

use bytemuck::cast;
use multiversion::multiversion;
use multiversion::target::target_cfg_f;
use wide::{f32x8, i16x16, i32x8, u16x16};

/// How many columns one [`Packed`] holds.
pub const PACKED_COLUMNS: usize = 64;
/// The most columns whose sum of products fits 32 bits.
pub const MAX_COLUMNS: usize = 4096;

/// Levels from 0 to 15. Column `16 k + j` is nibble `k` of word `j`, so a shift and a mask unpack 16 neighbours.
pub type Packed = [u16; 16];
type Inputs = [[i16; 16]; 4];

/// A matrix whose weights are `(level - 7.5) * step`, with one step for each row.
pub struct Matrix {
    pub steps: Vec<f32>,
    pub levels: Vec<Packed>,
}

impl Matrix {
    pub fn product(&self, input: &[f32]) -> Vec<f32> {
        let mut output = vec![0.0; self.steps.len()];
        self.add_product(input, &mut output);
        output
    }

    /// Rounds `input` to 16 bits, so that the sums are of integers.
    pub fn add_product(&self, input: &[f32], output: &mut [f32]) {
        let largest = vectors(input).fold(f32x8::splat(1e-20), |largest, values| largest.fast_max(values.abs()));
        let unit = largest.to_array().into_iter().fold(0.0, f32::max) / f32::from(i16::MAX);
        let round = |values: f32x8| (values * unit.recip()).fast_round_int().to_array().map(|value| value as i16);
        let rounded: Vec<[i16; 8]> = vectors(input).map(round).collect();
        let offset = 7.5 * rounded.as_flattened().iter().map(|&value| i32::from(value)).sum::<i32>() as f32;
        let mut sums = vec![0; self.steps.len()];
        row_sums(&self.levels, bytemuck::cast_slice(&rounded), &mut sums);
        for ((output, sum), step) in output.iter_mut().zip(sums).zip(&self.steps) {
            *output += (sum as f32 - offset) * (step * unit);
        }
    }

    pub fn row(&self, row: usize, factor: f32) -> Vec<f32> {
        let length = self.levels.len() / self.steps.len();
        let unpack = |words: &Packed| [0, 4, 8, 12].map(|shift| words.map(|word| word >> shift & 15));
        let levels = self.levels[row * length..][..length].iter().flat_map(unpack).flatten();
        levels.map(|level| (f32::from(level) - 7.5) * self.steps[row] * factor).collect()
    }
}

fn row_sums(levels: &[Packed], input: &[Inputs], sums: &mut [i32]) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "no safe call leads into a function with target features")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the function needs AVX2 and nothing else, and the processor has it.
        return unsafe { avx2::row_sums(levels, input, sums) };
    }
    portable_row_sums(levels, input, sums);
}

fn portable_row_sums(levels: &[Packed], input: &[Inputs], sums: &mut [i32]) {
    let nibble = u16x16::splat(15);
    let dot = |levels: u16x16, input: [i16; 16]| cast::<_, i16x16>(levels).dot(input.into());
    for (row, sum) in levels.chunks_exact(input.len()).zip(sums) {
        let mut total = i32x8::ZERO;
        for (&words, input) in row.iter().zip(input) {
            let words = u16x16::from(words);
            total += (dot(words & nibble, input[0]) + dot(words >> 4_u32 & nibble, input[1]))
                + (dot(words >> 8_u32 & nibble, input[2]) + dot(words >> 12_u32, input[3]));
        }
        *sum = total.reduce_add();
    }
}

/// Adds each of `rows`, times its weight, to `sum`.
#[multiversion(targets("x86_64+avx2"))]
pub fn add_rows(weights: &[f32], rows: &[[f32; 64]], sum: &mut [f32; 64]) {
    if target_cfg_f!(target_feature = "avx2") {
        return add_columns::<64>(weights, rows, 0, sum);
    }
    // Half a row at a time, so that the sums stay in 128-bit registers.
    add_columns::<32>(weights, rows, 0, sum);
    add_columns::<32>(weights, rows, 32, sum);
}

#[inline(always)]
fn add_columns<const COUNT: usize>(weights: &[f32], rows: &[[f32; 64]], first: usize, sum: &mut [f32; 64]) {
    let mut totals: [f32; COUNT] = std::array::from_fn(|column| sum[first + column]);
    for (weight, row) in weights.iter().zip(rows) {
        for (total, value) in totals.iter_mut().zip(&row[first..first + COUNT]) {
            *total += weight * value;
        }
    }
    sum[first..first + COUNT].copy_from_slice(&totals);
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Inputs, Packed, cast};

    #[target_feature(enable = "avx2")]
    pub fn row_sums(levels: &[Packed], input: &[Inputs], sums: &mut [i32]) {
        let low = |words| _mm256_and_si256(words, _mm256_set1_epi16(15));
        for (row, sum) in levels.chunks_exact(input.len()).zip(sums) {
            let mut total = _mm256_setzero_si256();
            for (&words, input) in row.iter().zip(input) {
                let words = cast(words);
                let dot = |levels, part: usize| _mm256_madd_epi16(levels, cast(input[part]));
                let first = _mm256_add_epi32(dot(low(words), 0), dot(low(_mm256_srli_epi16::<4>(words)), 1));
                let third = dot(low(_mm256_srli_epi16::<8>(words)), 2);
                let second = _mm256_add_epi32(third, dot(_mm256_srli_epi16::<12>(words), 3));
                total = _mm256_add_epi32(total, _mm256_add_epi32(first, second));
            }
            *sum = cast::<_, [i32; 8]>(total).into_iter().sum();
        }
    }
}

/// Layer normalisation, with no bias.
pub fn normalise(values: &[f32], gain: &[f32]) -> Vec<f32> {
    let count = values.len() as f32;
    let mean = total(vectors(values)) / count;
    let variance = total(vectors(values).map(|values| (values - mean) * (values - mean))) / count;
    let factor = (variance + 1e-5).sqrt().recip();
    values.iter().zip(gain).map(|(value, gain)| (value - mean) * factor * gain).collect()
}

/// GPT-2's approximation, with `(1 + tanh x) / 2` written as a logistic function.
pub fn gelu(values: &mut [f32]) {
    for chunk in values.as_chunks_mut().0 {
        let x = f32x8::from(*chunk);
        *chunk = (x / (1.0 + exp(x * (x * x * -0.071_354_82 - 1.595_769)))).to_array();
    }
}

/// Turns logits into probabilities. Their number is a multiple of 8, for which negative infinity can pad them.
pub fn softmax(logits: &mut [f32]) {
    let highest = vectors(logits).fold(f32x8::splat(f32::MIN), f32x8::fast_max);
    let highest = highest.to_array().into_iter().fold(f32::MIN, f32::max);
    for chunk in logits.as_chunks_mut().0 {
        *chunk = exp(f32x8::from(*chunk) - highest).to_array();
    }
    let factor = total(vectors(logits)).recip();
    logits.iter_mut().for_each(|logit| *logit *= factor);
}

/// Clamped, because subnormal numbers are a hundred times slower.
#[inline]
fn exp(values: f32x8) -> f32x8 {
    values.fast_max(f32x8::splat(-40.0)).fast_min(f32x8::splat(40.0)).exp()
}

fn vectors(values: &[f32]) -> impl Iterator<Item = f32x8> {
    values.as_chunks::<8>().0.iter().map(|&chunk| chunk.into())
}

fn total(vectors: impl Iterator<Item = f32x8>) -> f32 {
    vectors.sum::<f32x8>().to_array().into_iter().sum()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn every_kernel_sums_exactly(levels in vec(any::<Packed>(), 6), input in vec(any::<Inputs>(), 2)) {
            let matrix = Matrix { steps: vec![1.0; 3], levels };
            let expected = [0, 1, 2].map(|row| {
                let levels = matrix.row(row, 1.0).into_iter().map(|weight| (weight + 7.5) as i32);
                levels.zip(input.iter().flatten().flatten()).map(|(level, &value)| level * i32::from(value)).sum()
            });
            for kernel in [row_sums, portable_row_sums] {
                let mut sums = [0; 3];
                kernel(&matrix.levels, &input, &mut sums);
                prop_assert_eq!(sums, expected);
            }
        }
    }
}
