//! Byte-pair sub-words. Every token is a run of pieces, of which only the last is marked as ending it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::stream::{END_OF_METHOD, NUMBER, SPELLINGS, START_OF_METHOD, STRING};

/// The number of a sub-word: first the reserved tokens, then each byte, each byte that ends a token, and the merges.
pub type Piece = u16;

/// Comes before the first token of a text.
pub const START_OF_TEXT: &str = "<bof>";
const RESERVED: [&str; 10] = {
    let [first, second, third, fourth, fifth] = SPELLINGS;
    [START_OF_TEXT, START_OF_METHOD, END_OF_METHOD, STRING, NUMBER, first, second, third, fourth, fifth]
};
/// The pieces that stand for nothing in a text.
pub const MARKERS: Range<Piece> = 0..3;
pub const NUMBER_PIECE: Piece = 4;
pub const SPELLING_PIECES: Range<Piece> = 5..RESERVED.len() as Piece;
/// How many pieces there are before any merge.
pub const BASE_PIECES: usize = RESERVED.len() + 2 * 256;
/// Longer tokens are cut to this many bytes, which bounds the work on a pasted blob.
pub const MAX_TOKEN_BYTES: usize = 96;

/// The pieces, and how to split a token into them.
#[derive(Debug, Clone)]
pub struct Vocabulary {
    texts: Vec<Box<[u8]>>,
    ends_token: Vec<bool>,
    merged: FxHashMap<[Piece; 2], Piece>,
}

impl Vocabulary {
    /// The vocabulary in which each merge joins two earlier pieces, or `None` if one does not.
    pub fn new(merges: &[[Piece; 2]]) -> Option<Self> {
        let bytes = || (0..=u8::MAX).map(|byte| Box::from([byte]));
        let mut texts: Vec<Box<[u8]>> =
            RESERVED.iter().map(|token| token.as_bytes().into()).chain(bytes()).chain(bytes()).collect();
        let mut ends_token = [&[true; RESERVED.len()][..], &[false; 256], &[true; 256]].concat();
        let mut merged = FxHashMap::default();
        for &pair in merges {
            let [left, right] = pair.map(usize::from);
            merged.insert(pair, Piece::try_from(texts.len()).ok()?);
            let text = [&**texts.get(left)?, texts.get(right)?].concat();
            texts.push(Some(text).filter(|text| text.len() <= MAX_TOKEN_BYTES)?.into());
            ends_token.push(ends_token[right]);
        }
        Some(Self { texts, ends_token, merged })
    }

    /// The pieces of `token`.
    pub fn split(&self, token: &str) -> Vec<Piece> {
        let mut parts = Parts::new(token);
        while let Some((piece, pair)) = parts.pairs().filter_map(|pair| Some((*self.merged.get(&pair)?, pair))).min() {
            parts.merge(pair, piece);
        }
        parts.0.into_iter().map(|part| part.piece).collect()
    }

    /// The bytes of `piece`.
    pub fn text(&self, piece: Piece) -> &[u8] {
        &self.texts[usize::from(piece)]
    }

    /// Whether `piece` is the last of its token.
    pub fn ends_token(&self, piece: Piece) -> bool {
        self.ends_token[usize::from(piece)]
    }

    /// Whether a token that goes on with `piece` can go on with `text`.
    pub fn can_spell(&self, piece: Piece, text: &[u8]) -> bool {
        self.text(piece).starts_with(text) || !self.ends_token(piece) && text.starts_with(self.text(piece))
    }

    /// How many pieces there are.
    pub fn piece_count(&self) -> usize {
        self.texts.len()
    }
}

/// The piece of a meta-token, or of one of the [`SPELLINGS`].
pub fn reserved(token: &str) -> Option<Piece> {
    RESERVED.iter().position(|&reserved| reserved == token).map(|piece| piece as Piece)
}

/// A token on its way from bytes to pieces.
pub(super) struct Parts(Vec<Part>);

#[derive(Clone, Copy)]
struct Part {
    piece: Piece,
    starts_word: bool,
}

impl Parts {
    pub fn new(token: &str) -> Self {
        if let Some(piece) = reserved(token) {
            return Self(vec![Part { piece, starts_word: true }]);
        }
        let bytes = &token.as_bytes()[..token.floor_char_boundary(MAX_TOKEN_BYTES)];
        let part = |(at, &byte): (usize, &u8)| {
            let before_lower = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            let starts_word = at == 0
                || bytes[at - 1] == b'_'
                || byte.is_ascii_uppercase() && (before_lower || !bytes[at - 1].is_ascii_uppercase());
            let first = RESERVED.len() + if at + 1 == bytes.len() { 256 } else { 0 };
            Part { piece: first as Piece + Piece::from(byte), starts_word }
        };
        Self(bytes.iter().enumerate().map(part).collect())
    }

    /// The neighbours that may be joined.
    pub fn pairs(&self) -> impl Iterator<Item = [Piece; 2]> {
        (1..self.0.len()).filter_map(|right| self.pair_at(right))
    }

    pub fn merge(&mut self, pair: [Piece; 2], piece: Piece) {
        let mut right = 1;
        while right < self.0.len() {
            if self.pair_at(right) == Some(pair) {
                self.0[right - 1].piece = piece;
                self.0.remove(right);
            }
            right += 1;
        }
    }

    /// Only whole words join across a hump, so `Status` is the same piece in `getStatus` and `oldStatus`, and can be
    /// copied from one to the other.
    fn pair_at(&self, right: usize) -> Option<[Piece; 2]> {
        let are_words = self.0[right - 1].starts_word && self.0.get(right + 1).is_none_or(|next| next.starts_word);
        (are_words || !self.0[right].starts_word).then(|| [self.0[right - 1].piece, self.0[right].piece])
    }
}
