//! Training data: lists of candidates as they are gathered, and in bins as the trees read them.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::bins::{BINS, BLOCK_ROWS, Column, Thresholds};
use super::forest::Tree;

/// How many right candidates, and how many of all, decide where the bins are cut.
const THRESHOLD_SAMPLE: usize = 20_000;

/// Lists of candidates, each candidate right or wrong.
#[derive(Debug, Clone, PartialEq)]
pub struct Examples {
    feature_count: usize,
    values: Vec<f32>,
    right: Vec<bool>,
    lists: Vec<Range<usize>>,
}

impl Examples {
    /// No lists yet, of candidates with this many features.
    pub fn new(feature_count: usize) -> Self {
        assert!((1..=usize::from(u16::MAX)).contains(&feature_count), "a candidate has 1 to 65,535 features");
        Self { feature_count, values: Vec::new(), right: Vec::new(), lists: Vec::new() }
    }

    /// Adds one query's candidates: their features row after row, and which of them are right.
    ///
    /// A list in which all are right, or none, says nothing about order and is left out.
    pub fn push(&mut self, rows: &[f32], right: &[bool]) {
        assert_eq!(rows.len(), right.len() * self.feature_count, "each candidate has one row of features");
        if !right.iter().all_equal() {
            self.lists.push(self.right.len()..self.right.len() + right.len());
            self.values.extend(rows);
            self.right.extend(right);
        }
    }

    /// Each list as it was pushed.
    pub fn lists(&self) -> impl ExactSizeIterator<Item = (&[f32], &[bool])> {
        let width = self.feature_count;
        self.lists
            .iter()
            .map(move |list| (&self.values[list.start * width..list.end * width], &self.right[list.clone()]))
    }

    /// Adds the lists of `other`.
    pub fn append(&mut self, other: &Self) {
        other.lists().for_each(|(rows, right)| self.push(rows, right));
    }

    /// The same lists, with 0 for each feature whose number passes `is_hidden`.
    pub fn without(&self, is_hidden: impl Fn(usize) -> bool) -> Self {
        let hidden = (0..self.feature_count).map(is_hidden).collect_vec();
        let values =
            self.values.iter().zip(hidden.iter().cycle()).map(|(&value, &hidden)| if hidden { 0.0 } else { value });
        Self {
            feature_count: self.feature_count,
            values: values.collect(),
            right: self.right.clone(),
            lists: self.lists.clone(),
        }
    }

    /// How many candidates there are in all lists.
    pub fn row_count(&self) -> usize {
        self.right.len()
    }

    /// Cuts each feature at its quantiles. Right candidates are rare and their values matter most, so they fill half
    /// of the sample.
    pub(super) fn thresholds(&self) -> Thresholds {
        let mut random = fastrand::Rng::with_seed(0);
        let mut rows = random.choose_multiple(self.right.iter().positions(|&right| right), THRESHOLD_SAMPLE);
        rows.extend(random.choose_multiple(0..self.row_count(), THRESHOLD_SAMPLE));
        rows.sort_unstable();
        // `max` turns NaN into the lowest number.
        let value = |row: usize, feature: usize| self.values[row * self.feature_count + feature].max(f32::MIN);
        let sample = |feature| rows.iter().map(|&row| value(row, feature)).collect();
        Thresholds((0..self.feature_count).into_par_iter().map(|feature| cuts(sample(feature))).collect())
    }
}

/// Thresholds that give each bin an equal share of what is left, so a value that fills most of a sample takes one bin.
fn cuts(mut sample: Vec<f32>) -> Vec<f32> {
    sample.sort_unstable_by(f32::total_cmp);
    let runs: Vec<(usize, f32)> = sample.iter().copied().dedup_with_count().collect();
    let is_common = |count: usize| count * BINS >= sample.len();
    let common = runs.iter().filter(|run| is_common(run.0)).collect_vec();
    let rare_values = sample.len() - common.iter().map(|run| run.0).sum::<usize>();
    let share = if runs.len() <= BINS { 1 } else { rare_values.div_ceil(BINS.saturating_sub(2 * common.len()).max(1)) };
    let mut thresholds = Vec::new();
    let mut filled = 0;
    for (&(count, value), &(next_count, next)) in runs.iter().tuple_windows() {
        filled += count;
        if (filled >= share || is_common(count) || is_common(next_count)) && thresholds.len() < BINS - 1 {
            let middle = value.midpoint(next);
            thresholds.push(if middle < next { middle } else { value });
            filled = 0;
        }
    }
    thresholds
}

/// Examples in bins, with the score that the trees so far give each row.
pub(super) struct Scored<'a> {
    examples: &'a Examples,
    blocks: Vec<Column>,
    scores: Vec<f32>,
}

impl<'a> Scored<'a> {
    pub fn new(examples: &'a Examples, thresholds: &Thresholds) -> Self {
        let width = examples.feature_count;
        let mut blocks = vec![Column::default(); examples.row_count().div_ceil(BLOCK_ROWS) * width];
        let rows = examples.values.par_chunks(BLOCK_ROWS * width);
        blocks.par_chunks_mut(width).zip(rows).for_each(|(block, rows)| thresholds.fill(rows, block));
        Self { examples, blocks, scores: vec![0.0; examples.row_count()] }
    }

    /// The same bins row after row, which is how a sample of rows is read fastest.
    pub fn bins_by_row(&self) -> Vec<u8> {
        let width = self.examples.feature_count;
        let mut bins = vec![0; self.blocks.len() * BLOCK_ROWS];
        bins.par_chunks_mut(BLOCK_ROWS * width).zip(self.blocks.par_chunks(width)).for_each(|(rows, block)| {
            for (feature, column) in block.iter().enumerate() {
                for (row, &bin) in rows.chunks_mut(width).zip(bytemuck::bytes_of(column)) {
                    row[feature] = bin;
                }
            }
        });
        bins
    }

    pub fn add(&mut self, tree: &Tree) {
        let blocks = self.blocks.par_chunks(self.examples.feature_count);
        self.scores.par_chunks_mut(BLOCK_ROWS).zip(blocks).for_each(|(scores, block)| tree.add_to(scores, block));
    }

    /// Each list's scores, and which of its candidates are right.
    pub fn lists(&self) -> impl IndexedParallelIterator<Item = (&[f32], &[bool])> {
        self.examples.lists.par_iter().map(|list| (&self.scores[list.clone()], &self.examples.right[list.clone()]))
    }
}
