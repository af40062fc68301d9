//! The tokens of the open file, as numbers and as pieces.

use rustc_hash::FxHashMap;

use super::counts::{context_key, token_hash};
use super::stream::{is_meta, is_name};
use super::vocabulary::{Piece, START_OF_TEXT, Vocabulary};
use crate::Name;
use crate::text::words;

/// The file cache looks this many tokens back.
const CACHE_LENGTH: usize = 8000;
/// The lexicon is emptied when it has grown past this.
const MAX_WORDS: usize = 100_000;

/// The place of a token in the lexicon.
pub type WordId = usize;

/// A distinct token.
pub struct Word {
    pub text: Name,
    pub pieces: Vec<Piece>,
    pub kind: Kind,
    /// Equal for all names of one kind, and else only for the same token.
    pub shape: u64,
    /// A bit for each word of a name, so that `fileName` and `getFiles` share one.
    pub words: u128,
    hash: u64,
}

/// What a token looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Dot,
    /// Or a method.
    Variable,
    Type,
    Constant,
    Literal,
    Keyword,
    Symbol,
}

/// The file around the cursor.
#[derive(Default)]
pub struct History {
    /// Outlives a text, so that a keystroke splits only the token that it changed.
    words: Vec<Word>,
    ids: FxHashMap<Name, WordId>,
    /// The tokens after the cursor, which only the cache sees, then those before it.
    tokens: Vec<WordId>,
    after_count: usize,
    /// The pieces before the cursor, from the start-of-text mark.
    pub pieces: Vec<Piece>,
}

impl History {
    /// Starts a file with nothing before the cursor.
    pub fn reset<'a>(&mut self, after: impl Iterator<Item = &'a str>, vocabulary: &Vocabulary) {
        if self.words.len() > MAX_WORDS {
            *self = Self::default();
        }
        self.tokens = after.take(CACHE_LENGTH / 2).map(|token| self.intern(token, vocabulary)).collect();
        self.after_count = self.tokens.len();
        self.pieces = vocabulary.split(START_OF_TEXT);
    }

    pub fn push(&mut self, token: &str, vocabulary: &Vocabulary) {
        let id = self.intern(token, vocabulary);
        self.tokens.push(id);
        self.pieces.extend(&self.words[id].pieces);
    }

    /// Takes back the last `count` tokens.
    pub fn pop(&mut self, count: usize) {
        for id in self.tokens.drain(self.tokens.len() - count..) {
            self.pieces.truncate(self.pieces.len() - self.words[id].pieces.len());
        }
    }

    pub fn intern(&mut self, token: &str, vocabulary: &Vocabulary) -> WordId {
        self.ids.get(token).copied().unwrap_or_else(|| {
            self.ids.insert(token.into(), self.words.len());
            self.words.push(Word::new(token, vocabulary));
            self.words.len() - 1
        })
    }

    pub fn word(&self, id: WordId) -> &Word {
        &self.words[id]
    }

    /// The tokens before the cursor.
    pub fn before(&self) -> impl DoubleEndedIterator<Item = &Word> + ExactSizeIterator {
        self.tokens[self.after_count..].iter().map(|&id| &self.words[id])
    }

    /// The key of the context of `order` tokens that ends `back` tokens before the cursor.
    pub fn context_key(&self, back: usize, order: usize) -> Option<u32> {
        context_key(self.before().rev().skip(back).map(|word| word.hash), order)
    }

    /// The tokens that the file cache sees, and how many of the last of them stand before the cursor.
    pub fn cached(&self) -> (&[WordId], usize) {
        let tokens = &self.tokens[self.tokens.len().saturating_sub(CACHE_LENGTH)..];
        (tokens, tokens.len().min(self.tokens.len() - self.after_count))
    }
}

impl Word {
    fn new(token: &str, vocabulary: &Vocabulary) -> Self {
        let (kind, hash) = (Kind::of(token), token_hash(token));
        let is_name = matches!(kind, Kind::Variable | Kind::Type | Kind::Constant);
        let bit = |word: Name| 1 << (token_hash(word.trim_suffix('s')) % u64::from(u128::BITS));
        let meaningful = words(token).filter(|word| is_name && !matches!(word.as_str(), "get" | "set" | "is"));
        let (words, shape) =
            (meaningful.fold(0, |bits, word| bits | bit(word)), if is_name { kind as u64 } else { hash });
        Self { text: token.into(), pieces: vocabulary.split(token), kind, shape, words, hash }
    }
}

impl Kind {
    fn of(token: &str) -> Self {
        match token {
            "." | "::" => Self::Dot,
            _ if is_name(token) && !token.starts_with(char::is_uppercase) => Self::Variable,
            _ if is_name(token) && token.contains(char::is_lowercase) => Self::Type,
            _ if is_name(token) => Self::Constant,
            _ if is_meta(token) => Self::Literal,
            _ if token.starts_with(char::is_alphabetic) => Self::Keyword,
            _ => Self::Symbol,
        }
    }
}
