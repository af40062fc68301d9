//! A query's few keys, and finding them among a declaration's many without a branch.

use super::lexicon::{ANY, Key, Lexicon};
use crate::calls::ratings::ApiId;

/// The most keys in a list.
pub const CAPACITY: usize = u8::MAX as usize;

/// Distinct keys in the order in which they came.
pub struct KeyList {
    pub keys: Vec<Key>,
    /// The place of every key of the lexicon, counted from 1, or 0.
    places: Vec<u8>,
}

/// Some keys of a [`KeyList`], one bit for each.
#[derive(Clone, Copy)]
pub struct Subset([u64; 4]);

impl KeyList {
    /// The first [`CAPACITY`] of `keys`, without [`ANY`].
    pub fn new(lexicon: &Lexicon, keys: impl Iterator<Item = Key>) -> Self {
        let mut list = Self { keys: Vec::new(), places: vec![0; lexicon.key_count()] };
        for key in keys {
            if key != ANY && list.places[key as usize] == 0 && list.keys.len() < CAPACITY {
                list.keys.push(key);
                list.places[key as usize] = list.keys.len() as u8;
            }
        }
        list
    }

    /// The place in [`Self::keys`] of a key that is there.
    pub fn place(&self, key: Key) -> usize {
        usize::from(self.places[key as usize]) - 1
    }

    /// Those of `keys` that are in the list.
    pub fn intersection(&self, keys: impl Iterator<Item = Key>) -> Subset {
        let mut bits = [0; 4];
        keys.map(|key| usize::from(self.places[key as usize])).for_each(|place| bits[place / 64] |= 1 << (place % 64));
        bits[0] &= !1;
        Subset(bits)
    }

    /// The places of the targets that `calls` have, each once.
    pub fn targets_of(&self, lexicon: &Lexicon, calls: &[ApiId]) -> impl Iterator<Item = usize> {
        self.intersection(calls.iter().flat_map(|&call| lexicon.targets(call))).places()
    }
}

impl Subset {
    /// Places in [`KeyList::keys`], ascending.
    pub fn places(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (word, bits) = self.0.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
            let bit = bits.trailing_zeros() as usize;
            *bits &= *bits - 1;
            Some(word * 64 + bit - 1)
        })
    }
}
