//! A GPT-2 decoder that reads one piece at a time. `training/model.py` defines the same function.

mod attention;
mod file;
mod kernels;
mod reader;

pub use file::ModelError;
pub use reader::Reader;

use self::attention::{HEAD_WIDTH, Memory, Rotation};
use self::kernels::{Matrix, gelu, normalise};
use super::vocabulary::{Piece, Vocabulary};

/// The weights and the vocabulary.
pub struct Transformer {
    pub(super) vocabulary: Vocabulary,
    shape: Shape,
    embedding: Matrix,
    gain: Vec<f32>,
    blocks: Vec<Block>,
}

#[derive(Debug, Clone, Copy)]
struct Shape {
    width: usize,
    hidden: usize,
    key_heads: usize,
    /// How many pieces even layers attend to.
    near: usize,
    /// How many pieces odd layers attend to.
    far: usize,
}

struct Block {
    attention_gain: Vec<f32>,
    attention_in: Matrix,
    query_gain: Vec<f32>,
    key_gain: Vec<f32>,
    attention_out: Matrix,
    feed_gain: Vec<f32>,
    feed_in: Matrix,
    feed_out: Matrix,
}

impl Transformer {
    /// The last layer's state after `piece`. `memories` has an entry for each key head of each layer.
    fn step(&self, piece: Piece, position: usize, memories: &mut [Memory]) -> Vec<f32> {
        let mut state = self.embedding.row(piece.into(), (self.shape.width as f32).sqrt());
        let rotation = Rotation::new(position);
        for (block, memories) in self.blocks.iter().zip(memories.chunks_mut(self.shape.key_heads)) {
            let attended = block.attend(&state, position, &rotation, memories);
            block.attention_out.add_product(&attended, &mut state);
            let mut hidden = block.feed_in.product(&normalise(&state, &block.feed_gain));
            gelu(&mut hidden);
            block.feed_out.add_product(&hidden, &mut state);
        }
        state
    }

    fn logits(&self, state: &[f32]) -> Vec<f32> {
        self.embedding.product(&normalise(state, &self.gain))
    }
}

impl Block {
    fn attend(&self, state: &[f32], position: usize, rotation: &Rotation, memories: &mut [Memory]) -> Vec<f32> {
        let projected = self.attention_in.product(&normalise(state, &self.attention_gain));
        let (queries, rest) = projected.as_chunks::<HEAD_WIDTH>().0.split_at(state.len() / HEAD_WIDTH);
        let (keys, values) = rest.split_at(memories.len());
        let groups = queries.chunks(queries.len() / memories.len());
        let mut attended = Vec::with_capacity(state.len());
        for (memory, queries, key, value) in itertools::izip!(memories, groups, keys, values) {
            memory.write(position, &rotation.apply(&normalise(key, &self.key_gain)), value);
            for query in queries {
                attended.extend(memory.attend(position, &rotation.apply(&normalise(query, &self.query_gain))));
            }
        }
        attended
    }
}
