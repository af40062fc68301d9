//! The model at a cursor: keeps the file and the attention cache, and gives the next tokens.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Model;
use super::candidates::{Candidates, Sources};
use super::counts::Counts;
use super::history::History;
use super::search::Search;
use super::stream::{NUMBER, SPELLINGS, code_tokens, is_meta, normalise};
use super::transformer::Reader;
use crate::Name;
use crate::java::lexer::{self, Kind};
use crate::learn::softmax;

/// A token that may come next.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NextToken {
    /// The whole token, with any part that is typed already.
    pub text: String,
    /// From 0 to 1.
    pub probability: f32,
}

/// Predicts at one cursor after another. Keep it between keystrokes: it then reads only what changed.
pub struct Predictor {
    pub(super) model: Arc<Model>,
    pub(super) reader: Reader,
    pub(super) history: History,
    pub(super) cursor: Cursor,
}

/// What the tokens do not tell about the cursor.
#[derive(Default)]
pub(super) struct Cursor {
    /// The part of a name that lies before it.
    pub typed: String,
    pub is_in_comment_or_literal: bool,
    /// These two are about the start of `typed`.
    pub is_after_space: bool,
    pub starts_line: bool,
    pub ends_line: bool,
    /// Whether the file puts the brace that opens a block on a line of its own.
    pub breaks_before_braces: bool,
}

/// Which sources take part in a prediction, beside the counts that are given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Parts {
    pub transformer: bool,
    pub cache: bool,
}

impl Parts {
    pub const ALL: Self = Self { transformer: true, cache: true };
}

/// The gate's verdict on the candidates, meta-tokens included.
pub(crate) struct Prediction {
    /// The likeliest first.
    pub tokens: Vec<(Name, f32)>,
    /// The probability of all other tokens together.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only the evaluation reads it"))]
    pub rest: f32,
}

impl Predictor {
    /// A predictor at the start of an empty file.
    pub fn new(model: Arc<Model>) -> Self {
        let reader = Reader::new(model.transformer.clone());
        let mut predictor = Self { model, reader, history: History::default(), cursor: Cursor::default() };
        predictor.move_to("", "");
        predictor
    }

    /// Puts the cursor between two halves of a file. This is quick: the transformer reads nothing yet.
    pub fn move_to(&mut self, before: &str, after: &str) {
        let mut tokens = lexer::tokens(before).collect_vec();
        let last = tokens.last().copied();
        let touches = |token: &lexer::Token| token.end as usize == before.len();
        let typed = tokens.pop_if(|last| touches(last) && matches!(last.kind, Kind::Name | Kind::Keyword));
        let gap = &before[tokens.last().map_or_default(|token| token.end as usize)
            ..typed.map_or(before.len(), |token| token.start as usize)];
        let is_open = |token: lexer::Token| match token.text(before) {
            text if text.starts_with("//") => touches(&token),
            _ => token.unclosed && touches(&token),
        };
        // The lexer ends what is never closed with its line, but here the rest of the file may close it.
        let is_closed_later = |token: &lexer::Token| {
            let closers = [("/*", "*/"), ("\"\"\"", "\"\"\"")];
            token.unclosed
                && closers.iter().any(|(open, close)| token.text(before).starts_with(open) && after.contains(close))
        };
        let braces =
            tokens.iter().rev().filter(|token| token.text(before) == "{").take(5).map(|brace| brace.starts_line);
        self.cursor = Cursor {
            breaks_before_braces: braces.map(|starts_line| if starts_line { 1 } else { -1 }).sum::<i32>() > 0,
            typed: typed.map_or_default(|token| token.text(before)).to_owned(),
            is_in_comment_or_literal: last.is_some_and(is_open) || tokens.iter().any(is_closed_later),
            is_after_space: !gap.is_empty(),
            starts_line: tokens.is_empty() || gap.contains(['\n', '\r']),
            ends_line: after.chars().take_while(|character| !matches!(character, '\n' | '\r')).all(char::is_whitespace),
        };
        let vocabulary = &self.model.transformer.vocabulary;
        self.history.reset(code_tokens(after).map(|token| normalise(&token, after)), vocabulary);
        for token in tokens.iter().filter(|token| token.kind != Kind::Comment) {
            self.history.push(normalise(token, before), vocabulary);
        }
    }

    /// Lets the transformer read at most `steps` pieces, and says whether it has reached the cursor.
    ///
    /// A step takes under a millisecond. Whatever is still unread, the other methods read in one go.
    pub fn read(&mut self, steps: usize) -> bool {
        self.reader.read_towards(&self.history.pieces, steps)
    }

    /// The part of a name that lies before the cursor. Every next token starts with it.
    pub fn typed(&self) -> &str {
        &self.cursor.typed
    }

    /// The likeliest tokens first, about thirty, with no meta-token. There are none in a comment or a literal.
    pub fn next_tokens(&mut self, counts: &[&Counts]) -> Vec<NextToken> {
        let tokens = self.spelled_tokens(counts, &self.cursor.typed.clone());
        tokens.into_iter().filter(|token| !is_meta(&token.text)).collect()
    }

    /// The likeliest tokens first, with `true`, `0` and the like set apart from other values of [`NUMBER`].
    pub(super) fn spelled_tokens(&mut self, counts: &[&Counts], typed: &str) -> Vec<NextToken> {
        if self.cursor.is_in_comment_or_literal {
            return Vec::new();
        }
        let search = self.search(typed);
        let mut tokens = Vec::new();
        for (token, probability) in self.predict(&search, counts, Parts::ALL, typed).tokens {
            let spellings = SPELLINGS.into_iter().zip(search.spellings).filter(|_| token == NUMBER);
            let unspelled = 1.0 - spellings.clone().map(|spelling| spelling.1).sum::<f32>();
            for (text, share) in spellings.chain([(&*token, unspelled)]).filter(|(text, _)| text.starts_with(typed)) {
                tokens.push(NextToken { text: text.to_owned(), probability: probability * share });
            }
        }
        tokens.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        tokens
    }

    /// Moves the cursor past one more token of a stream.
    pub(crate) fn push(&mut self, token: &str) {
        self.history.push(token, &self.model.transformer.vocabulary);
    }

    pub(crate) fn search(&mut self, typed: &str) -> Search {
        Search::new(&mut self.reader, &self.model.transformer.vocabulary, &mut self.history.pieces, typed)
    }

    pub(super) fn candidates(&mut self, search: &Search, counts: &[&Counts], parts: Parts, typed: &str) -> Candidates {
        let sources = Sources { search: parts.transformer.then_some(search), counts, use_cache: parts.cache, typed };
        Candidates::new(&sources, &mut self.history, &self.model.transformer.vocabulary)
    }

    pub(crate) fn predict(&mut self, search: &Search, counts: &[&Counts], parts: Parts, typed: &str) -> Prediction {
        let candidates = self.candidates(search, counts, parts, typed);
        let mut probabilities = self.model.gate.score(&candidates.features);
        softmax(&mut probabilities);
        let rest = probabilities[candidates.words.len()];
        let tokens = candidates.words.iter().map(|&word| self.history.word(word).text.clone()).zip(probabilities);
        Prediction { tokens: tokens.sorted_by(|a, b| b.1.total_cmp(&a.1)).collect(), rest }
    }

    /// The logarithm of the probability that the transformer alone gives `token`.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn log_probability(&mut self, token: &str) -> f64 {
        let mut text = self.history.pieces.clone();
        let of_piece = |piece| {
            let mut probabilities = self.reader.probabilities(&text, super::vocabulary::MARKERS);
            super::search::fold_spellings(&mut probabilities, "");
            text.push(piece);
            f64::from(probabilities[usize::from(piece)].max(f32::MIN_POSITIVE)).ln()
        };
        self.model.transformer.vocabulary.split(token).into_iter().map(of_piece).sum()
    }
}
