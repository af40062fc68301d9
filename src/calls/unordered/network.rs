//! A network with one hidden layer, which scores each row of a list and is fitted to a loss of the whole list.

use std::array::from_fn;

use fastrand::Rng;
use wide::f32x8;

const VECTORS: usize = 4;
/// How many lists make one step of Adam.
const BATCH: usize = 8;

/// One number for each hidden unit.
type Layer = [f32x8; VECTORS];

/// The weights of each input, then the hidden units' biases, then their weights in the output.
pub struct Network {
    weights: Vec<Layer>,
}

/// How a network is fitted.
pub struct Schedule {
    pub seed: u64,
    pub epochs: usize,
    pub learning_rate: f32,
    pub weight_decay: f32,
}

impl Network {
    /// Fits a network to `lists` of rows that are `width` long. Inputs should be of the order of 1.
    ///
    /// `slopes` turns a list's scores into the derivatives of its loss by them.
    pub fn fit<T>(width: usize, lists: &[(&[f32], T)], schedule: &Schedule, slopes: impl Fn(&T, &mut [f32])) -> Self {
        let mut random = Rng::with_seed(schedule.seed);
        let spread = 2.0 / (width as f32).sqrt();
        let mut layer = |_| from_fn(|_| f32x8::from_array(from_fn(|_| (random.f32() - 0.5) * spread)));
        let mut network = Self { weights: (0..width + 2).map(&mut layer).collect() };
        let mut adam = Adam::new(network.weights.len() * VECTORS);
        let mut order: Vec<_> = lists.iter().collect();
        let steps = (schedule.epochs * lists.len().div_ceil(BATCH)) as f32;
        for _ in 0..schedule.epochs {
            random.shuffle(&mut order);
            for batch in order.chunks(BATCH) {
                let mut gradient = vec![Layer::default(); width + 2];
                for (rows, truth) in batch {
                    network.add_gradient(rows, |scores| slopes(truth, scores), &mut gradient);
                }
                let rate = schedule.learning_rate * (1.0 - adam.steps as f32 / steps);
                adam.step(network.weights.as_flattened_mut(), gradient.as_flattened(), rate, schedule.weight_decay);
            }
        }
        network
    }

    /// The score of each row.
    pub fn score(&self, rows: &[f32]) -> Vec<f32> {
        rows.chunks_exact(self.width()).map(|row| self.output(&self.hidden(row))).collect()
    }

    fn width(&self) -> usize {
        self.weights.len() - 2
    }

    fn hidden(&self, row: &[f32]) -> Layer {
        let mut sums = self.weights[self.width()];
        for (weights, &input) in self.weights.iter().zip(row) {
            add_scaled(&mut sums, weights, input);
        }
        sums.map(|sum| sum.fast_max(f32x8::ZERO))
    }

    fn output(&self, hidden: &Layer) -> f32 {
        let products = hidden.iter().zip(&self.weights[self.width() + 1]).map(|(&unit, &weight)| unit * weight);
        products.sum::<f32x8>().to_array().iter().sum()
    }

    fn add_gradient(&self, rows: &[f32], slopes: impl Fn(&mut [f32]), gradient: &mut [Layer]) {
        let width = self.width();
        let hidden: Vec<Layer> = rows.chunks_exact(width).map(|row| self.hidden(row)).collect();
        let mut scores: Vec<f32> = hidden.iter().map(|hidden| self.output(hidden)).collect();
        slopes(&mut scores);
        for ((row, hidden), slope) in rows.chunks_exact(width).zip(&hidden).zip(scores) {
            // Most rows of a list are plainly wrong, and teach nothing.
            if slope.abs() > 1e-4 {
                let back: Layer = from_fn(|at| hidden[at].simd_gt(f32x8::ZERO) & (self.weights[width + 1][at] * slope));
                for (sums, &input) in gradient.iter_mut().zip(row.iter().chain(&[1.0])) {
                    add_scaled(sums, &back, input);
                }
                add_scaled(&mut gradient[width + 1], hidden, slope);
            }
        }
    }
}

fn add_scaled(sums: &mut Layer, layer: &Layer, factor: f32) {
    let factor = f32x8::splat(factor);
    sums.iter_mut().zip(layer).for_each(|(sum, &value)| *sum += value * factor);
}

/// Kingma and Ba's optimiser, with decoupled weight decay.
struct Adam {
    moments: Vec<(f32x8, f32x8)>,
    steps: i32,
}

impl Adam {
    fn new(length: usize) -> Self {
        Self { moments: vec![Default::default(); length], steps: 0 }
    }

    fn step(&mut self, weights: &mut [f32x8], gradient: &[f32x8], rate: f32, decay: f32) {
        self.steps += 1;
        let unbiased = (1.0 - 0.99f32.powi(self.steps)).sqrt() / (1.0 - 0.9f32.powi(self.steps));
        for ((weight, &slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(&mut self.moments) {
            // The tiny terms keep the moments of an idle unit from becoming subnormal, which is slow.
            *mean = *mean * 0.9 + slope * 0.1 + 1e-20;
            *square = *square * 0.99 + slope * slope * 0.01 + 1e-12;
            *weight -= (*mean * unbiased / square.sqrt() + *weight * decay) * rate;
        }
    }
}
