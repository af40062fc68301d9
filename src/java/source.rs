//! A file's text as a repaired stream of tokens, which everything after the lexer works on.

use std::ops::Range;
use std::sync::OnceLock;

use super::lexer::{Kind, Token};
use super::repair;
use crate::text::line_starts;

/// The name of the dummy call that stands at the cursor.
pub const CURSOR: &str = "$cursor$";

/// The position of a token in a [`Source`].
pub type At = u32;

/// Java text whose brackets are balanced and whose statements are finished.
#[derive(Debug, Default)]
pub struct Source {
    /// The text as written, and then the spellings that inserted tokens point to.
    pub(super) text: String,
    /// The length of the text as written.
    pub(super) written: usize,
    /// The tokens, without comments.
    pub(super) tokens: Vec<Token>,
    pub(super) comments: Vec<Token>,
    /// The bodies of the methods and initializers of named classes, braces included. Each is parsed on its own.
    pub(super) bodies: Vec<Range<At>>,
    pub(super) cursor: Option<Cursor>,
    /// Whether `import module` brings in names that no other import shows.
    pub(super) imports_module: bool,
    pub(super) line_starts: OnceLock<Vec<usize>>,
}

/// A cursor at which a call can stand.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cursor {
    /// The dummy call's name.
    pub at: At,
    /// The bytes of the name that is typed up to the cursor.
    pub typed: Range<usize>,
    /// Whether an argument list already follows.
    pub has_arguments: bool,
}

impl Source {
    /// Repairs `text`, and puts a dummy call at the byte offset `cursor` if one can stand there.
    pub fn new(text: &str, cursor: Option<usize>) -> Self {
        repair::repair(text, cursor)
    }

    /// The text as written.
    pub fn text(&self) -> &str {
        &self.text[..self.written]
    }

    /// The cursor, unless it is where no call can stand.
    pub fn cursor(&self) -> Option<&Cursor> {
        self.cursor.as_ref()
    }

    /// How many tokens there are.
    pub fn token_count(&self) -> At {
        self.tokens.len() as At
    }

    /// The spelling of a token, or nothing past either end.
    pub fn word(&self, at: At) -> &str {
        self.tokens.get(at as usize).map_or_default(|token| token.text(&self.text))
    }

    /// The spelling of the token `distance` before `at`.
    pub fn word_before(&self, at: At, distance: At) -> &str {
        self.word(at.wrapping_sub(distance))
    }

    /// The kind of a token.
    pub fn kind(&self, at: At) -> Kind {
        self.tokens.get(at as usize).map_or(Kind::Stray, |token| token.kind)
    }

    /// Whether a token was written, not inserted.
    pub fn is_written(&self, at: At) -> bool {
        self.tokens.get(at as usize).is_some_and(|token| (token.start as usize) < self.written)
    }

    /// The bytes from the first written token of `tokens` to the last.
    pub fn bytes(&self, tokens: Range<At>) -> Range<usize> {
        let mut written = tokens.filter(|&at| self.is_written(at)).map(|at| self.tokens[at as usize].range());
        let first = written.next().unwrap_or_default();
        first.start..written.next_back().map_or(first.end, |last| last.end)
    }

    /// The line of a token, from 1.
    pub fn line(&self, at: At) -> u32 {
        let starts = self.line_starts.get_or_init(|| line_starts(self.text()).collect());
        starts.partition_point(|&start| start <= self.bytes(at..at + 1).start) as u32
    }

    /// The comments that stand directly before a token, the cursor's too.
    pub fn comments_before(&self, at: At) -> impl DoubleEndedIterator<Item = &str> {
        let from = (0..at.min(self.token_count()))
            .rev()
            .find(|&at| self.is_written(at))
            .map_or_default(|at| self.tokens[at as usize].end);
        let to = match &self.cursor {
            Some(cursor) if cursor.at == at => cursor.typed.start,
            _ => self.bytes(at..at + 1).start,
        };
        let first = self.comments.partition_point(|comment| comment.start < from);
        let count = self.comments[first..].iter().take_while(|comment| comment.end as usize <= to).count();
        self.comments[first..first + count].iter().map(|comment| comment.text(&self.text))
    }

    /// The body that opens at a token.
    pub(super) fn body(&self, open: At) -> Option<Range<At>> {
        let index = self.bodies.binary_search_by_key(&open, |body| body.start).ok()?;
        Some(self.bodies[index].clone())
    }

    /// The tokens that remain when the bodies are emptied.
    pub(super) fn skeleton(&self) -> Vec<At> {
        let (mut kept, mut from) = (Vec::new(), 0);
        for body in &self.bodies {
            kept.extend(from..=body.start);
            from = body.end - 1;
        }
        kept.extend(from..self.token_count());
        kept
    }
}
