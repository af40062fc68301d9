//! Growing one tree, leaf by leaf, from histograms of the slopes.

use rayon::prelude::*;

use super::Settings;
use super::bins::BINS;
use super::forest::{MAX_LEAVES, Split, Tree};
use super::objective::Slope;

/// How many rows one thread adds to a histogram at a time.
const ROWS_A_JOB: usize = 8192;

/// A gradient in the upper half and a hessian in the lower, both in fixed point.
///
/// One addition adds both, and the sums are exact: they subtract without error, and threads may add in any order.
type Packed = i64;

/// One feature's sums by bin. The padding keeps the first bins of all features from meeting in one cache set.
type Histogram = [Packed; BINS + 8];

/// What one tree is fitted to.
pub struct Grower<'a> {
    /// The bins of all rows, row after row.
    pub bins: &'a [u8],
    pub feature_count: usize,
    /// The features that this tree may split on.
    pub features: &'a [usize],
    pub settings: &'a Settings,
}

struct Leaf {
    rows: Vec<(u32, Packed)>,
    histograms: Vec<Histogram>,
    total: Packed,
    best: Option<Cut>,
}

#[derive(Clone, Copy)]
struct Cut {
    gain: f64,
    feature: usize,
    bin: u8,
}

impl Grower<'_> {
    /// Fits a tree to the slopes of the sampled rows.
    pub fn grow(&self, sample: &[(u32, Slope)]) -> Tree {
        let units = Units::of(sample);
        let rows: Vec<_> = sample.iter().map(|&(row, slope)| (row, units.pack(slope))).collect();
        let histograms = self.histograms(&rows);
        let mut leaves = vec![self.leaf(rows, histograms, units)];
        let mut splits = Vec::new();
        while leaves.len() < self.settings.leaves.min(MAX_LEAVES) {
            let cuts = leaves.iter().enumerate().filter_map(|(leaf, state)| Some((leaf, state.best?)));
            let Some((leaf, cut)) = cuts.max_by(|a, b| a.1.gain.total_cmp(&b.1.gain)) else { break };
            let [lower, upper] = self.split(&mut leaves[leaf], cut, units);
            leaves[leaf] = lower;
            leaves.push(upper);
            splits.push(Split { leaf: leaf as u8, bin: cut.bin, feature: cut.feature as u16 });
        }
        let value = |leaf: &Leaf| {
            let (gradient, hessian) = units.unpack(leaf.total);
            (-gradient / (hessian + self.settings.l2)) as f32 * self.settings.learning_rate
        };
        Tree { splits, values: leaves.iter().map(value).collect() }
    }

    /// Counts the smaller half, and gets the larger by subtraction.
    fn split(&self, parent: &mut Leaf, cut: Cut, units: Units) -> [Leaf; 2] {
        let is_lower =
            |&(row, _): &(u32, Packed)| self.bins[row as usize * self.feature_count + cut.feature] <= cut.bin;
        let (lower, upper) = partition(&parent.rows, is_lower);
        let lower_is_smaller = lower.len() < upper.len();
        let smaller = self.histograms(if lower_is_smaller { &lower } else { &upper });
        let mut larger = std::mem::take(&mut parent.histograms);
        larger.as_flattened_mut().iter_mut().zip(smaller.as_flattened()).for_each(|(sum, part)| *sum -= part);
        let (of_lower, of_upper) = if lower_is_smaller { (smaller, larger) } else { (larger, smaller) };
        [self.leaf(lower, of_lower, units), self.leaf(upper, of_upper, units)]
    }

    fn histograms(&self, rows: &[(u32, Packed)]) -> Vec<Histogram> {
        let empty = || vec![[0; BINS + 8]; self.features.len()];
        let count = |rows: &[(u32, Packed)]| {
            let mut histograms = empty();
            for &(row, slope) in rows {
                let bins = &self.bins[row as usize * self.feature_count..][..self.feature_count];
                for (histogram, &feature) in histograms.iter_mut().zip(self.features) {
                    histogram[usize::from(bins[feature]) % BINS] += slope;
                }
            }
            histograms
        };
        let merge = |mut sums: Vec<Histogram>, parts: Vec<Histogram>| {
            sums.as_flattened_mut().iter_mut().zip(parts.as_flattened()).for_each(|(sum, part)| *sum += part);
            sums
        };
        rows.par_chunks(ROWS_A_JOB).map(count).reduce_with(merge).unwrap_or_else(empty)
    }

    fn leaf(&self, rows: Vec<(u32, Packed)>, histograms: Vec<Histogram>, units: Units) -> Leaf {
        let total: Packed = histograms[0].iter().sum();
        let worth = |(gradient, hessian): (f64, f64)| gradient * gradient / (hessian + self.settings.l2);
        let unsplit = worth(units.unpack(total));
        let mut best: Option<Cut> = None;
        for (histogram, &feature) in histograms.iter().zip(self.features) {
            let mut below = 0;
            for (bin, &sum) in histogram.iter().enumerate().filter(|&(_, &sum)| sum != 0) {
                below += sum;
                let (lower, upper) = (units.unpack(below), units.unpack(total - below));
                if upper.1 < self.settings.min_leaf_hessian {
                    break;
                }
                let gain = worth(lower) + worth(upper) - unsplit;
                if lower.1 >= self.settings.min_leaf_hessian && gain > best.map_or_default(|best| best.gain) {
                    best = Some(Cut { gain, feature, bin: bin as u8 });
                }
            }
        }
        Leaf { rows, histograms, total, best }
    }
}

/// A stable partition with no branch on the outcome, so that the loads behind `is_lower` overlap.
fn partition<T: Copy>(items: &[T], is_lower: impl Fn(&T) -> bool) -> (Vec<T>, Vec<T>) {
    let (mut lower, mut upper) = (items.to_vec(), items.to_vec());
    let mut lower_count = 0;
    for (seen, item) in items.iter().enumerate() {
        lower[lower_count] = *item;
        upper[seen - lower_count] = *item;
        lower_count += usize::from(is_lower(item));
    }
    lower.truncate(lower_count);
    upper.truncate(items.len() - lower_count);
    (lower, upper)
}

/// What 1 is worth in each half of a [`Packed`]: as little as lets no sum overflow.
#[derive(Clone, Copy)]
struct Units {
    gradient: f64,
    hessian: f64,
}

impl Units {
    fn of(sample: &[(u32, Slope)]) -> Self {
        let unit = |part: fn(Slope) -> f32| {
            let total: f64 = sample.iter().map(|&(_, slope)| f64::from(part(slope).abs())).sum();
            total.max(1e-30) / f64::from(1 << 30)
        };
        Self { gradient: unit(|slope| slope.gradient), hessian: unit(|slope| slope.hessian) }
    }

    fn pack(self, slope: Slope) -> Packed {
        let fixed = |value: f32, unit: f64| (f64::from(value) / unit + 0.5f64.copysign(value.into())) as i64;
        (fixed(slope.gradient, self.gradient) << 32) + fixed(slope.hessian, self.hessian)
    }

    fn unpack(self, sum: Packed) -> (f64, f64) {
        (f64::from((sum >> 32) as i32) * self.gradient, f64::from(sum as i32) * self.hessian)
    }
}
