//! DeepClone: completes a method by nucleus sampling (Holtzman et al., 2019) from the transformer alone.

use std::task::Poll;

use fastrand::Rng;
use itertools::Itertools;

use super::layout::{Gap, Layout};
use super::predictor::Predictor;
use super::stream::{self, NUMBER, SPELLINGS, START_OF_METHOD};
use super::vocabulary::{MARKERS, NUMBER_PIECE, Piece, SPELLING_PIECES, Vocabulary};
use crate::Name;
use crate::java::lexer::{Token, tokens};

/// The paper's p: pieces are drawn from the likeliest ones that together have this probability.
const NUCLEUS: f32 = 0.95;
/// Generation stops after this many pieces, which are about 400 tokens.
const MAX_PIECES: usize = 500;

/// A method that the model finished.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GeneratedMethod {
    /// The whole method as a stream with no markers, the typed part included: Clone-Advisor's query.
    pub tokens: Vec<Name>,
    /// The whole method as Java, not indented. Literals, typed ones too, read `0`, `""`, `true` and the like.
    pub code: String,
    /// The part of `code` that goes at the cursor. Its lines lack the indentation of the method itself.
    pub continuation: String,
    /// False if the limit came before the method's end.
    pub is_complete: bool,
}

impl GeneratedMethod {
    /// The continuation, up to the first closing brace that `file` has already.
    pub fn continuation_in(&self, file: &str) -> &str {
        let opens =
            |token: &Token, text: &str| isize::from(token.text(text) == "{") - isize::from(token.text(text) == "}");
        let mut unclosed = tokens(file).map(|token| opens(&token, file)).sum::<isize>().max(0);
        let surplus = tokens(&self.continuation).find(|token| {
            unclosed += opens(token, &self.continuation);
            unclosed < 0
        });
        surplus.map_or(&self.continuation, |brace| self.continuation[..brace.start as usize].trim_end())
    }
}

/// The sampling of one method, a piece a step. To cancel it, drop it.
pub struct Generation {
    random: Rng,
    /// The file before the cursor with the method's start marked, and all that was drawn.
    pieces: Vec<Piece>,
    pieces_left: usize,
    /// The method's tokens so far, and how many of them were given.
    tokens: Vec<Name>,
    given: usize,
    /// The start of the token being drawn.
    partial: Vec<u8>,
    typed: String,
    is_after_space: bool,
    starts_line: bool,
}

impl Generation {
    /// Starts on the method around the cursor of `predictor`, or on a new one if the cursor is in none.
    pub fn new(predictor: &Predictor, seed: u64) -> Self {
        let before = predictor.history.before().map(|word| word.text.as_str()).collect_vec();
        let methods = stream::methods(&before);
        Self::of_last_tokens(predictor, before.len() - methods.open.unwrap_or(methods.last_start), seed)
    }

    /// Starts on the method that begins `given` tokens before the cursor.
    pub(crate) fn of_last_tokens(predictor: &Predictor, given: usize, seed: u64) -> Self {
        let Predictor { history, cursor, model, .. } = predictor;
        let method = history.before().skip(history.before().len() - given).collect_vec();
        let start = history.pieces.len() - method.iter().map(|word| word.pieces.len()).sum::<usize>();
        let marker = model.transformer.vocabulary.split(START_OF_METHOD);
        Self {
            random: Rng::with_seed(seed),
            pieces: [&history.pieces[..start], &marker, &history.pieces[start..]].concat(),
            pieces_left: MAX_PIECES,
            tokens: method.iter().map(|word| word.text.clone()).collect(),
            given,
            partial: Vec::new(),
            typed: cursor.typed.clone(),
            is_after_space: cursor.is_after_space,
            starts_line: cursor.starts_line,
        }
    }

    /// Reads or draws one piece, which takes about a millisecond.
    pub fn step(&mut self, predictor: &mut Predictor) -> Poll<GeneratedMethod> {
        if !predictor.reader.read_towards(&self.pieces, 1) {
            return Poll::Pending;
        }
        let vocabulary = &predictor.model.transformer.vocabulary;
        let probabilities = predictor.reader.probabilities(&self.pieces, self.excluded(vocabulary));
        let piece = draw_from_nucleus(&probabilities, &mut self.random);
        self.pieces.push(if SPELLING_PIECES.contains(&piece) { NUMBER_PIECE } else { piece });
        self.pieces_left -= 1;
        self.partial.extend(vocabulary.text(piece));
        let mut is_complete = false;
        if vocabulary.ends_token(piece) {
            self.tokens.push(String::from_utf8_lossy(&std::mem::take(&mut self.partial)).into());
            is_complete = self.is_complete();
        }
        if is_complete || self.pieces_left == 0 { Poll::Ready(self.finish(is_complete)) } else { Poll::Pending }
    }

    /// Takes all steps.
    pub fn run(mut self, predictor: &mut Predictor) -> GeneratedMethod {
        loop {
            if let Poll::Ready(method) = self.step(predictor) {
                return method;
            }
        }
    }

    /// Markers, meta-tokens inside a name, and what disagrees with the half-typed name.
    fn excluded(&self, vocabulary: &Vocabulary) -> Vec<Piece> {
        let reserved = if self.partial.is_empty() { MARKERS } else { 0..SPELLING_PIECES.end };
        let untyped = self.typed.as_bytes().get(self.partial.len()..).filter(|_| self.tokens.len() == self.given);
        let disagreeing = untyped.filter(|untyped| !untyped.is_empty()).into_iter().flat_map(|untyped| {
            (0..vocabulary.piece_count() as Piece).filter(|&piece| !vocabulary.can_spell(piece, untyped))
        });
        reserved.chain(disagreeing).collect()
    }

    /// `<eoc>` stands after the brace that closes the method and nowhere else, so it is taken there, not drawn.
    fn is_complete(&self) -> bool {
        let open = |left: &str, right: &str| -> isize {
            self.tokens.iter().map(|token| isize::from(token == left) - isize::from(token == right)).sum()
        };
        let is_closed = || open("{", "}") <= 0;
        self.tokens.last().is_some_and(|last| last == "}" && is_closed() && (open("(", ")") <= 0 || self.has_body()))
    }

    fn has_body(&self) -> bool {
        !stream::methods(&self.tokens).closed.is_empty()
    }

    fn finish(&self, is_complete: bool) -> GeneratedMethod {
        let (given, drawn) = self.tokens.split_at(self.given);
        let mut layout = Layout::default();
        let opening: String = given.iter().map(|token| layout.write(token)).collect();
        let breaks_line = drawn.first().is_some_and(|first| layout.gap(first) == Gap::Line) && !self.starts_line;
        let rest: String = drawn.iter().map(|token| layout.write(token)).collect();
        let continuation = match rest.trim_start().strip_prefix(&self.typed) {
            Some(untyped) if !self.typed.is_empty() || self.is_after_space && !breaks_line => untyped,
            _ => &rest,
        };
        let normalise = |token: &Name| if SPELLINGS.contains(&token.as_str()) { NUMBER.into() } else { token.clone() };
        let tokens = self.tokens.iter().map(normalise).collect();
        GeneratedMethod { tokens, continuation: continuation.to_owned(), code: opening + &rest, is_complete }
    }
}

fn draw_from_nucleus(probabilities: &[f32], random: &mut Rng) -> Piece {
    // All below this together cannot fill what the nucleus leaves, so they need no sorting.
    let floor = (1.0 - NUCLEUS) / probabilities.len() as f32;
    let likeliest = (0..).zip(probabilities).filter(|piece| *piece.1 >= floor).sorted_by(|a, b| b.1.total_cmp(a.1));
    let mut mass = 0.0;
    let running = likeliest.map(|(piece, probability): (Piece, _)| {
        mass += probability;
        (piece, mass)
    });
    let nucleus = running.take_while_inclusive(|&(_, mass)| mass < NUCLEUS).collect_vec();
    let lot = random.f32() * mass;
    nucleus.into_iter().find_or_last(|&(_, mass)| lot < mass).map_or(NUMBER_PIECE, |(piece, _)| piece)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_braces_that_a_file_lacks_go_into_it() {
        let continuation = "if (a) { b(); }\n}".to_owned();
        let method = GeneratedMethod { tokens: Vec::new(), code: String::new(), continuation, is_complete: true };
        assert_eq!(method.continuation_in("void f() { g(\"{\", '{'); /* { */ }"), "if (a) { b(); }");
        assert_eq!(method.continuation_in("void f() { g(\"}\"); // }"), method.continuation);
    }

    #[test]
    fn draws_follow_the_probabilities_and_leave_out_the_tail() {
        let mut random = Rng::with_seed(0);
        let drawn = (0..4800).map(|_| draw_from_nucleus(&[0.04, 0.72, 0.24], &mut random)).counts();
        assert!(!drawn.contains_key(&0));
        assert!((1100..1300).contains(&drawn[&2]), "{drawn:?}");
    }
}
