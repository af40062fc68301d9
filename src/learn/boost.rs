//! Gradient boosting: one tree after another, each fitted to a sample of what the others get wrong.

use fastrand::Rng;
use itertools::Itertools;
use rayon::prelude::*;

use super::bins::Thresholds;
use super::examples::{Examples, Scored};
use super::forest::{Forest, Tree};
use super::grow::Grower;
use super::objective::{self, Slope, starts_right};

/// How a forest is trained.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// The most trees.
    pub trees: usize,
    /// The most leaves of a tree, up to 128.
    pub leaves: usize,
    /// How much of each Newton step is taken.
    pub learning_rate: f32,
    /// What is added to each leaf's hessian, to pull the output of a small leaf towards zero. Must be positive.
    pub l2: f64,
    /// The least hessian of a leaf. A list that is still in doubt has about 1 in all.
    pub min_leaf_hessian: f64,
    /// The share of the features that a tree may use.
    pub feature_share: f32,
    /// At most this share of the rows, on average, is seen by a tree. Those with steep slopes are preferred.
    pub row_share: f32,
    /// Training stops once this many trees have not lowered the validation loss.
    pub patience: usize,
    /// Decides the samples.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            trees: 400,
            leaves: 48,
            learning_rate: 0.08,
            l2: 10.0,
            min_leaf_hessian: 2.0,
            feature_share: 0.5,
            row_share: 0.2,
            patience: 40,
            seed: 0,
        }
    }
}

/// How the validation lists fare after a tree.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Round {
    /// How many trees there are.
    pub trees: usize,
    /// The mean cross-entropy.
    pub loss: f64,
    /// The share of the lists that start with a right candidate.
    pub top1: f64,
}

/// What [`train`] gives.
#[derive(Debug, Clone, PartialEq)]
pub struct Trained {
    /// The trees, up to the one with the lowest validation loss.
    pub forest: Forest,
    /// The round that was kept, if there were validation lists.
    pub best: Option<Round>,
}

/// Fits a forest to `training`. The result is the same on any number of threads.
///
/// With `validation`, training stops when the trees no longer help.
pub fn train(training: &Examples, validation: Option<&Examples>, settings: &Settings) -> Trained {
    let thresholds = training.thresholds();
    let feature_count = thresholds.0.len();
    let mut validation = validation.filter(|lists| lists.row_count() > 0).map(|lists| Scored::new(lists, &thresholds));
    let mut scored = Scored::new(training, &thresholds);
    let bins = scored.bins_by_row();
    let mut random = Rng::with_seed(settings.seed);
    let mut grown = Vec::new();
    let mut best: Option<Round> = None;
    while grown.len() < settings.trees && best.is_none_or(|best| grown.len() <= best.trees + settings.patience) {
        let wanted = (feature_count as f32 * settings.feature_share).ceil() as usize;
        let mut features = random.choose_multiple(0..feature_count, wanted.max(1));
        features.sort_unstable();
        let slopes: Vec<_> = scored.lists().map(|(scores, right)| objective::slopes(scores, right)).collect();
        let sample = sample(&slopes, training.row_count() as f32 * settings.row_share, &mut random);
        let tree = Grower { bins: &bins, feature_count, features: &features, settings }.grow(&sample);
        scored.add(&tree);
        if let Some(validation) = &mut validation {
            validation.add(&tree);
            let round = measure(validation, grown.len() + 1);
            best = best.filter(|best| best.loss <= round.loss).or(Some(round));
        }
        grown.push(tree);
    }
    grown.truncate(best.map_or(usize::MAX, |best| best.trees));
    Trained { forest: compact(&thresholds, grown), best }
}

/// Draws rows in proportion to their slopes, and scales each up by its odds, so that every sum stays unbiased.
///
/// Most candidates are plainly wrong after a few trees, so a small sample loses next to nothing.
fn sample(slopes: &[Vec<Slope>], budget: f32, random: &mut Rng) -> Vec<(u32, Slope)> {
    let size = |slope: &Slope| slope.gradient.abs() + slope.hessian;
    let total: f64 = slopes.iter().map(|list| f64::from(list.iter().map(size).sum::<f32>())).sum();
    let scale = budget / total as f32;
    let drawn = (0..).zip(slopes.iter().flatten()).filter_map(|(row, slope)| {
        let chance = (size(slope) * scale).min(1.0);
        (random.f32_inclusive() < chance)
            .then(|| (row, Slope { gradient: slope.gradient / chance, hessian: slope.hessian / chance }))
    });
    drawn.collect()
}

fn measure(validation: &Scored, trees: usize) -> Round {
    let lists = validation.lists().map(|(scores, right)| (objective::loss(scores, right), starts_right(scores, right)));
    let (losses, hits): (Vec<f32>, Vec<bool>) = lists.unzip();
    let count = losses.len() as f64;
    let loss = losses.into_iter().map(f64::from).sum::<f64>() / count;
    Round { trees, loss, top1: hits.into_iter().map(f64::from).sum::<f64>() / count }
}

/// Drops the thresholds that no split uses, which makes the forest smaller and binning quicker.
fn compact(thresholds: &Thresholds, mut trees: Vec<Tree>) -> Forest {
    let mut used = vec![Vec::new(); thresholds.0.len()];
    for (feature, bin) in
        trees.iter().flat_map(|tree| &tree.splits).map(|split| (split.feature, split.bin)).sorted().dedup()
    {
        used[usize::from(feature)].push(bin);
    }
    for split in trees.iter_mut().flat_map(|tree| &mut tree.splits) {
        split.bin = used[usize::from(split.feature)].partition_point(|&bin| bin < split.bin) as u8;
    }
    let kept =
        used.iter().zip(&thresholds.0).map(|(bins, all)| bins.iter().map(|&bin| all[usize::from(bin)]).collect());
    Forest { thresholds: Thresholds(kept.collect()), trees }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::{CorruptForest, softmax};

    /// Lists of 20 in which the right candidate has the highest product of features 0 and 2. Feature 1 is noise.
    fn products(seed: u64, lists: usize) -> Examples {
        let mut random = Rng::with_seed(seed);
        let mut examples = Examples::new(3);
        for _ in 0..lists {
            let rows: Vec<f32> = (0..60).map(|_| random.f32() * 2.0 - 1.0).collect();
            let best = rows.chunks(3).map(|row| row[0] * row[2]).position_max_by(f32::total_cmp);
            examples.push(&rows, &(0..20).map(|candidate| Some(candidate) == best).collect_vec());
        }
        examples
    }

    fn quick() -> Settings {
        Settings { trees: 80, learning_rate: 0.2, feature_share: 1.0, ..Settings::default() }
    }

    #[test]
    fn an_interaction_is_learned() {
        let (training, validation) = (products(1, 2000), products(2, 300));
        let trained = train(&training, Some(&validation), &quick());
        let hits = validation.lists().filter(|(rows, right)| starts_right(&trained.forest.score(rows), right)).count();
        assert!(hits > 250, "{hits} of 300");
        assert_eq!(trained.best.map(|round| round.top1), Some(hits as f64 / 300.0));
    }

    #[test]
    fn softmax_scores_are_probabilities_and_nan_is_a_value() {
        let mut examples = Examples::new(1);
        for list in 0..1000 {
            examples.push(&[f32::NAN, 0.0], &[list % 4 == 0, list % 4 != 0]);
        }
        let settings = Settings { row_share: 10.0, ..quick() };
        let mut scores = train(&examples, None, &settings).forest.score(&[f32::NAN, 0.0]);
        softmax(&mut scores);
        assert!((scores[0] - 0.25).abs() < 0.01, "{scores:?}");
    }

    #[test]
    fn training_stops_when_validation_gets_worse() {
        let (mut training, mut contrary) = (Examples::new(1), Examples::new(1));
        (0..100).for_each(|_| training.push(&[0.0, 1.0], &[false, true]));
        contrary.push(&[0.0, 1.0], &[true, false]);
        let endless = Settings { trees: usize::MAX, ..quick() };
        assert_eq!(train(&training, Some(&contrary), &endless).forest.tree_count(), 1);
    }

    #[test]
    fn threads_do_not_change_the_forest() {
        let training = products(1, 3000);
        let settings = Settings { trees: 5, row_share: 1.0, ..Settings::default() };
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| train(&training, None, &settings))
        });
        assert_eq!(one, three);
    }

    #[test]
    fn a_forest_survives_as_bytes_and_a_cut_one_is_refused() {
        let forest = train(&products(1, 100), None, &quick()).forest;
        let bytes = forest.to_bytes();
        assert_eq!(Forest::from_bytes(&bytes[..bytes.len() - 1]), Err(CorruptForest));
        assert_eq!(Forest::from_bytes(&bytes), Ok(forest));
    }

    #[test]
    fn no_examples_give_equal_scores() {
        let forest = train(&Examples::new(2), None, &quick()).forest;
        assert_eq!(forest.score(&[1.0, 2.0, 3.0, 4.0]), [0.0, 0.0]);
    }
}
