//! The terms under which a method is found.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::text::words;
use crate::tokens::stream::{is_meta, is_name};

/// How many tokens count as a method's opening.
const OPENING: usize = 24;
const MAX_PREFIX: usize = 20;

/// A kind of term.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Field {
    /// A token anywhere in the method. Clone-Advisor needs no other field, and `best` all others.
    Token,
    /// A word of an identifier, or a keyword, anywhere in the method.
    Word,
    /// Such a word in the opening.
    OpeningWord,
    /// A word of the method's name.
    NameWord,
    /// Two neighbouring tokens of the opening.
    Pair,
    /// All tokens from the first to some token of the opening.
    Prefix,
}

/// Something that methods can share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Term {
    /// Its kind.
    pub field: Field,
    /// A hash of its text, the same on every platform. A word has one hash in all fields.
    pub hash: u32,
}

/// The terms of a method or of its beginning, given as a token stream with no markers. They are sorted and counted.
pub fn terms<T: AsRef<str>>(tokens: &[T]) -> Vec<(Term, u8)> {
    let tokens = tokens.iter().map(T::as_ref).collect_vec();
    let opening = &tokens[..tokens.len().min(OPENING)];
    let hash = |seed: u64, token: &str| xxh3_64_with_seed(token.as_bytes(), seed);
    let word_hashes = |tokens: &[&str]| {
        tokens
            .iter()
            .filter(|token| !is_meta(token))
            .flat_map(|token| words(token))
            .map(|word| hash(0, &word))
            .collect()
    };
    let extend = |prefix: &mut u64, token: &&str| {
        *prefix = hash(*prefix, token);
        Some(*prefix)
    };
    let fields: [(Field, Vec<u64>); _] = [
        (Field::Token, tokens.iter().map(|token| hash(0, token)).collect()),
        (Field::Word, word_hashes(&tokens)),
        (Field::OpeningWord, word_hashes(opening)),
        (Field::NameWord, word_hashes(name(&tokens).as_slice())),
        (Field::Pair, opening.iter().tuple_windows().map(|(first, second)| hash(hash(0, first), second)).collect()),
        (Field::Prefix, opening.iter().take(MAX_PREFIX).scan(0, extend).collect()),
    ];
    let all = fields
        .into_iter()
        .flat_map(|(field, hashes)| hashes.into_iter().map(move |hash| Term { field, hash: hash as u32 }));
    all.sorted_unstable().dedup_with_count().map(|(count, term)| (term, count.try_into().unwrap_or(u8::MAX))).collect()
}

/// The first name before a parenthesis that is not an annotation's.
fn name<'a>(tokens: &[&'a str]) -> Option<&'a str> {
    let mut triples = [""].iter().chain(tokens).copied().tuple_windows();
    triples
        .find(|&(before, name, after)| after == "(" && is_name(name) && !matches!(before, "@" | "."))
        .map(|found| found.1)
}
