//! The keys and values of the pieces read so far, and attention over them.

use super::kernels::{add_rows, softmax};

pub const HEAD_WIDTH: usize = 64;
/// How many positions a [`Page`] holds.
pub const PAGE_LENGTH: usize = 64;
const ROTARY_BASE: f64 = 10_000.0;

pub type Head = [f32; HEAD_WIDTH];

/// One key head of one layer, as a ring of pages. Rotary positions are relative, so the ring can turn for ever.
pub struct Memory {
    window: usize,
    pages: Vec<Page>,
}

/// Keys lie transposed, so that both halves of attention are weighted sums of rows.
#[derive(Clone)]
struct Page {
    keys: [[f32; PAGE_LENGTH]; HEAD_WIDTH],
    values: [Head; PAGE_LENGTH],
}

impl Memory {
    /// Room for `window` positions to attend to, and `spare` more. Both are multiples of [`PAGE_LENGTH`].
    pub fn new(window: usize, spare: usize) -> Self {
        let page = Page { keys: [[0.0; _]; _], values: [[0.0; _]; _] };
        Self { window, pages: vec![page; (window + spare) / PAGE_LENGTH] }
    }

    pub fn write(&mut self, position: usize, key: &Head, value: &Head) {
        let page = position / PAGE_LENGTH % self.pages.len();
        let (page, slot) = (&mut self.pages[page], position % PAGE_LENGTH);
        page.keys.iter_mut().zip(key).for_each(|(row, &key)| row[slot] = key);
        page.values[slot] = *value;
    }

    /// The values of the window that ends with `position`, weighted by how well their keys match `query`.
    pub fn attend(&self, position: usize, query: &Head) -> Head {
        let first = (position + 1).saturating_sub(self.window);
        let pages = (first / PAGE_LENGTH..=position / PAGE_LENGTH).map(|page| &self.pages[page % self.pages.len()]);
        let query = query.map(|value| value / (HEAD_WIDTH as f32).sqrt());
        let mut scores = vec![[0.0; PAGE_LENGTH]; pages.clone().count()];
        pages.clone().zip(&mut scores).for_each(|(page, scores)| add_rows(&query, &page.keys, scores));

        let weights = scores.as_flattened_mut();
        let window = first % PAGE_LENGTH..first % PAGE_LENGTH + position + 1 - first;
        weights[..window.start].fill(f32::NEG_INFINITY);
        weights[window.end..].fill(f32::NEG_INFINITY);
        softmax(weights);
        // What lies outside the window is left from other texts, and must leave no trace at all.
        weights[..window.start].fill(0.0);
        let mut attended = [0.0; HEAD_WIDTH];
        for (page, weights) in pages.zip(weights[..window.end].chunks(PAGE_LENGTH)) {
            add_rows(weights, &page.values, &mut attended);
        }
        attended
    }
}

/// The sine and cosine by which each pair of a head's values turns at one position.
pub struct Rotation([(f32, f32); HEAD_WIDTH / 2]);

impl Rotation {
    pub fn new(position: usize) -> Self {
        Self(std::array::from_fn(|pair| {
            let angle = position as f64 * ROTARY_BASE.powf(-2.0 * pair as f64 / HEAD_WIDTH as f64);
            (angle.sin() as f32, angle.cos() as f32)
        }))
    }

    pub fn apply(&self, head: &[f32]) -> Head {
        let mut turned = [0.0; HEAD_WIDTH];
        for (first, (sine, cosine)) in self.0.iter().enumerate() {
            let second = first + HEAD_WIDTH / 2;
            turned[first] = head[first] * cosine - head[second] * sine;
            turned[second] = head[first] * sine + head[second] * cosine;
        }
        turned
    }
}
