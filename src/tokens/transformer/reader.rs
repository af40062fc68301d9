//! The attention cache: follows a changing text, and reads only what changed.

use std::sync::Arc;

use super::attention::Memory;
use super::kernels::softmax;
use super::{Halfway, Transformer};
use crate::tokens::vocabulary::Piece;

/// How many pieces can be taken back without reading anew: more than a generated method has.
const SPARE: usize = 768;

/// A transformer with what it has read.
pub struct Reader {
    transformer: Arc<Transformer>,
    memories: Vec<Memory>,
    /// Each of the last pieces in the last layer, as a ring.
    states: Vec<Halfway>,
    /// Where in the text reading started.
    origin: usize,
    /// The pieces from there on.
    read: Vec<Piece>,
    /// The greatest length that `read` has had, which tells what the rings have overwritten.
    furthest: usize,
}

impl Reader {
    /// A reader that has read nothing.
    pub fn new(transformer: Arc<Transformer>) -> Self {
        let shape = transformer.shape;
        let windows = [shape.near, shape.far].into_iter().cycle().take(transformer.blocks.len());
        let memories = windows.flat_map(|window| (0..shape.key_heads).map(move |_| Memory::new(window, SPARE)));
        let states = vec![Halfway::default(); SPARE + 1];
        Self { memories: memories.collect(), transformer, states, origin: 0, read: Vec::new(), furthest: 0 }
    }

    /// Reads at most `steps` pieces towards the end of `text`, and says whether it is there.
    pub fn read_towards(&mut self, text: &[Piece], steps: usize) -> bool {
        self.keep_what_agrees(text);
        let unread = text.get(self.origin + self.read.len()..).unwrap_or_default();
        for &piece in unread.iter().take(steps) {
            let position = self.read.len();
            self.states[position % (SPARE + 1)] = self.transformer.step(piece, position, &mut self.memories);
            self.read.push(piece);
        }
        self.furthest = self.furthest.max(self.read.len());
        unread.len() <= steps
    }

    /// The logit of each piece after `text`, which is not empty.
    pub fn logits(&mut self, text: &[Piece]) -> Vec<f32> {
        self.read_towards(text, usize::MAX);
        let position = text.len() - self.origin - 1;
        self.transformer.logits(&self.states[position % (SPARE + 1)], position, &self.memories)
    }

    /// The probability of each piece after `text`, which is not empty, given that it is none of `excluded`.
    pub fn probabilities(&mut self, text: &[Piece], excluded: impl IntoIterator<Item = Piece>) -> Vec<f32> {
        let mut logits = self.logits(text);
        let count = logits.len();
        logits.resize(count.next_multiple_of(8), f32::NEG_INFINITY);
        excluded.into_iter().for_each(|piece| logits[usize::from(piece)] = f32::NEG_INFINITY);
        softmax(&mut logits);
        logits.truncate(count);
        logits
    }

    fn keep_what_agrees(&mut self, text: &[Piece]) {
        // Reading anew starts this many pieces before the end. Earlier ones could only act through several layers.
        let fresh_context = self.transformer.shape.far + self.transformer.shape.near;
        let ahead = text.get(self.origin..).unwrap_or_default();
        let agreeing = ahead.iter().zip(&self.read).take_while(|(new, old)| new == old).count();
        let is_overwritten = agreeing + SPARE <= self.furthest;
        let is_short = self.origin > 0 && ahead.len() < fresh_context / 2;
        let is_far_behind = ahead.len() - agreeing > fresh_context * 3 / 2;
        if is_overwritten || is_short || is_far_behind {
            self.start_at(text.len().saturating_sub(fresh_context));
        } else if agreeing < ahead.len() {
            // Otherwise what was read past the end of the text stays, as the next text often goes on that way.
            self.read.truncate(agreeing);
        }
    }

    fn start_at(&mut self, origin: usize) {
        (self.origin, self.furthest) = (origin, 0);
        self.read.clear();
    }
}
