//! A GPT-2 decoder that reads one piece at a time. `training/model.py` defines the same function.

mod attention;
mod file;
mod kernels;
mod reader;

pub use file::ModelError;
pub use reader::Reader;

use self::attention::{HEAD_WIDTH, Head, Memory, Rotation};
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

/// A piece on its way through a block, whose keys and values are stored and whose attention is still to come.
#[derive(Clone, Default)]
struct Halfway {
    state: Vec<f32>,
    queries: Vec<Head>,
}

impl Transformer {
    /// Reads `piece` as far as later pieces need it. `memories` has an entry for each key head of each layer.
    fn step(&self, piece: Piece, position: usize, memories: &mut [Memory]) -> Halfway {
        let mut state = self.embedding.row(piece.into(), (self.shape.width as f32).sqrt());
        let rotation = Rotation::new(position);
        let mut layers = self.blocks.iter().zip(memories.chunks_mut(self.shape.key_heads));
        let (last, last_memories) = layers.next_back().expect("a model has a layer");
        for (block, memories) in layers {
            state = block.finish(&block.begin(state, position, &rotation, memories), position, memories);
        }
        last.begin(state, position, &rotation, last_memories)
    }

    /// Takes a piece the rest of the way, which only the one before a prediction has to go.
    fn logits(&self, piece: &Halfway, position: usize, memories: &[Memory]) -> Vec<f32> {
        let last = self.blocks.last().expect("a model has a layer");
        let state = last.finish(piece, position, &memories[memories.len() - self.shape.key_heads..]);
        self.embedding.product(&normalise(&state, &self.gain))
    }
}

impl Block {
    fn begin(&self, state: Vec<f32>, position: usize, rotation: &Rotation, memories: &mut [Memory]) -> Halfway {
        let projected = self.attention_in.product(&normalise(&state, &self.attention_gain));
        let (queries, rest) = projected.as_chunks::<HEAD_WIDTH>().0.split_at(state.len() / HEAD_WIDTH);
        let (keys, values) = rest.split_at(memories.len());
        for (memory, key, value) in itertools::izip!(memories, keys, values) {
            memory.write(position, &rotation.apply(&normalise(key, &self.key_gain)), value);
        }
        let queries = queries.iter().map(|query| rotation.apply(&normalise(query, &self.query_gain)));
        Halfway { state, queries: queries.collect() }
    }

    fn finish(&self, Halfway { state, queries }: &Halfway, position: usize, memories: &[Memory]) -> Vec<f32> {
        let group = queries.len() / memories.len();
        let attend = |(head, query): (usize, &Head)| memories[head / group].attend(position, query);
        let attended: Vec<Head> = queries.iter().enumerate().map(attend).collect();
        let mut state = state.clone();
        self.attention_out.add_product(attended.as_flattened(), &mut state);
        let mut hidden = self.feed_in.product(&normalise(&state, &self.feed_gain));
        gelu(&mut hidden);
        self.feed_out.add_product(&hidden, &mut state);
        state
    }
}
