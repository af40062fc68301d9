//! A query's few keys, and finding them among a declaration's many without a branch.

use std::hint::select_unpredictable;
use std::mem;

use fastrand::Rng;
use itertools::Itertools;

use super::lexicon::{ANY, Key, Lexicon};
use crate::calls::ratings::ApiId;

/// The most keys in a list.
pub const CAPACITY: usize = u8::MAX as usize;

/// With this many bits, about one multiplier in three sends a full list's keys to distinct slots.
const SLOT_BITS: u32 = 15;

/// Distinct keys in the order in which they came.
pub struct KeyList {
    pub keys: Vec<Key>,
    /// The keys by place, counted from 1.
    by_place: [Key; CAPACITY + 1],
    /// A perfect hash table, small enough to stay in the cache: the place of a slot's key, or 0.
    slots: Box<[u8; 1 << SLOT_BITS]>,
    multiplier: u64,
}

/// Some keys of a [`KeyList`], one bit for each.
#[derive(Clone, Copy)]
pub struct Subset([u64; 4]);

impl KeyList {
    /// The first [`CAPACITY`] of `keys`, without [`ANY`].
    pub fn new(keys: impl Iterator<Item = Key>) -> Self {
        let keys = keys.filter(|&key| key != ANY).unique().take(CAPACITY).collect_vec();
        let mut by_place = [ANY; CAPACITY + 1];
        by_place[1..=keys.len()].copy_from_slice(&keys);
        let mut random = Rng::with_seed(0);
        loop {
            let (mut slots, multiplier) = (Box::new([0; _]), random.u64(..));
            let is_free = |(&key, place)| mem::replace(&mut slots[slot(key, multiplier)], place) == 0;
            if keys.iter().zip(1..=u8::MAX).all(is_free) {
                return Self { keys, by_place, slots, multiplier };
            }
        }
    }

    /// The place in [`Self::keys`] of a key that is there.
    pub fn place(&self, key: Key) -> usize {
        self.place_from_one(key) - 1
    }

    /// Those of `keys` that are in the list.
    pub fn intersection(&self, keys: impl Iterator<Item = Key>) -> Subset {
        let mut bits = [0; 4];
        keys.map(|key| self.place_from_one(key)).for_each(|place| bits[place / 64] |= 1 << (place % 64));
        bits[0] &= !1;
        Subset(bits)
    }

    /// The places of the targets that `calls` have, each once.
    pub fn targets_of(&self, lexicon: &Lexicon, calls: &[ApiId]) -> impl Iterator<Item = usize> {
        self.intersection(calls.iter().flat_map(|&call| lexicon.targets(call))).places()
    }

    /// 0 for a key that is not there.
    fn place_from_one(&self, key: Key) -> usize {
        let place = usize::from(self.slots[slot(key, self.multiplier)]);
        select_unpredictable(self.by_place[place] == key, place, 0)
    }
}

fn slot(key: Key, multiplier: u64) -> usize {
    (u64::from(key).wrapping_mul(multiplier) >> (u64::BITS - SLOT_BITS)) as usize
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

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn an_intersection_holds_the_listed_keys_and_no_others(listed in vec(0..100_000_u32, 0..400)) {
            let list = KeyList::new(listed.into_iter());
            let even = list.intersection((0..100_000).step_by(2)).places().collect_vec();
            prop_assert_eq!(even, list.keys.iter().positions(|key| key % 2 == 0).collect_vec());
        }
    }
}
