//! Learns byte-pair merges (Sennrich, Haddow and Birch, 2015).

use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::tokens::vocabulary::{BASE_PIECES, Parts, Piece};

/// The merges that fill a vocabulary of at most `piece_count` pieces, from tokens and their weights.
pub fn learn_merges<'a>(tokens: impl Iterator<Item = (&'a str, i64)>, piece_count: usize) -> Vec<[Piece; 2]> {
    let mut tokens = tokens.map(|(token, weight)| (Parts::new(token), weight)).collect_vec();
    let mut pairs = Pairs::default();
    for (number, (parts, weight)) in tokens.iter().enumerate() {
        pairs.add(parts, number, *weight);
    }
    let mut queue = BinaryHeap::new();
    let mut merges = Vec::new();
    while BASE_PIECES + merges.len() < piece_count {
        queue.extend(pairs.changed.drain(..).unique().map(|pair| (pairs.weights[&pair], pair)));
        // Outdated entries stay in the queue until they come up.
        let is_current = |(weight, pair): &(i64, [Piece; 2])| *weight > 0 && pairs.weights[pair] == *weight;
        let Some((_, pair)) = std::iter::from_fn(|| queue.pop()).find(is_current) else { break };
        for number in pairs.holders.remove(&pair).unwrap_or_default().into_iter().sorted_unstable().dedup() {
            let (parts, weight) = &mut tokens[number];
            pairs.add(parts, number, -*weight);
            parts.merge(pair, (BASE_PIECES + merges.len()) as Piece);
            pairs.add(parts, number, *weight);
        }
        // Longer words can make the pair eligible again; splitting then finds this merge, so it is not learned twice.
        pairs.weights.insert(pair, i64::MIN / 2);
        merges.push(pair);
    }
    merges
}

#[derive(Default)]
struct Pairs {
    weights: FxHashMap<[Piece; 2], i64>,
    /// The tokens that hold each pair, or once did.
    holders: FxHashMap<[Piece; 2], Vec<usize>>,
    changed: Vec<[Piece; 2]>,
}

impl Pairs {
    fn add(&mut self, parts: &Parts, token: usize, weight: i64) {
        for pair in parts.pairs() {
            *self.weights.entry(pair).or_default() += weight;
            self.changed.push(pair);
            if weight > 0 {
                self.holders.entry(pair).or_default().push(token);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tokens::vocabulary::Vocabulary;

    fn vocabulary() -> Vocabulary {
        let tokens = [("getName", 9), ("setName", 5), ("getSize", 3), ("isOld", 1)];
        Vocabulary::new(&learn_merges(tokens.into_iter(), 1000)).unwrap()
    }

    #[test]
    fn a_new_name_splits_into_known_words() {
        let vocabulary = vocabulary();
        let texts = |token| vocabulary.split(token).into_iter().map(|piece| vocabulary.text(piece)).collect_vec();
        assert_eq!(texts("getName"), [b"getName"]);
        assert_eq!(texts("setSize"), [&b"set"[..], b"Size"]);
    }

    proptest! {
        #[test]
        fn the_pieces_spell_the_token_and_only_the_last_ends_it(token in "(get|Name|[a-zA-Z_é名]){1,12}") {
            let vocabulary = vocabulary();
            let pieces = vocabulary.split(&token);
            let text = pieces.iter().flat_map(|&piece| vocabulary.text(piece)).copied().collect_vec();
            prop_assert_eq!(text, token.as_bytes());
            prop_assert_eq!(pieces.iter().position(|&piece| vocabulary.ends_token(piece)), Some(pieces.len() - 1));
        }
    }
}
