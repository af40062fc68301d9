//! Grey text: the likeliest rest of the line, offered only when it is likely right.

use std::task::Poll;

use super::counts::Counts;
use super::layout::{CONTEXT, Gap, Layout};
use super::predictor::Predictor;
use super::stream::{NUMBER, SPELLINGS, is_meta};

/// The least probability at which grey text is shown. `nextcall train tokens gate` prints the table behind it.
pub const GREY_TEXT_THRESHOLD: f32 = 0.5;
const MAX_TOKENS: usize = 40;

/// The rest of a line.
#[derive(Debug, Clone, PartialEq)]
pub struct GreyText {
    /// What to insert at the cursor.
    pub text: String,
    /// Its tokens. The first is whole, even if a part of it is typed.
    pub tokens: Vec<String>,
    /// The probability that the line goes on with exactly these.
    pub probability: f32,
}

/// The search for the rest of a line, one token a step. Drop it when the predictor moves.
pub struct Line {
    layout: Layout,
    threshold: f32,
    /// Its text starts where the half-typed name does.
    so_far: GreyText,
}

impl Line {
    /// Starts at the cursor of `predictor`, and gives up when the probability falls below `threshold`.
    pub fn new(predictor: &Predictor, threshold: f32) -> Self {
        let before = predictor.history.before();
        let skipped = before.len().saturating_sub(CONTEXT);
        let layout = Layout::after(before.skip(skipped).map(|word| word.text.as_str()));
        Self { layout, threshold, so_far: GreyText { text: String::new(), tokens: Vec::new(), probability: 1.0 } }
    }

    /// Adds the likeliest token that `allows` accepts, which costs as much as [`Predictor::next_tokens`].
    ///
    /// `allows` gets the text that would stand between the start of the half-typed name and a token, and that token.
    /// There is no grey text if the line needs a literal of unknown value, or if it has text after the cursor.
    pub fn step(
        &mut self,
        predictor: &mut Predictor,
        counts: &[&Counts],
        mut allows: impl FnMut(&str, &str) -> bool,
    ) -> Poll<Option<GreyText>> {
        let cursor = &predictor.cursor;
        let is_first = self.so_far.tokens.is_empty();
        if !cursor.ends_line || self.so_far.tokens.len() == MAX_TOKENS {
            return Poll::Ready(None);
        }
        let typed = if is_first { cursor.typed.clone() } else { String::new() };
        let needs_no_space = is_first && (cursor.is_after_space || cursor.starts_line || !typed.is_empty());
        let may_break = is_first && (cursor.starts_line || !typed.is_empty());

        for token in &self.so_far.tokens {
            predictor.push(if SPELLINGS.contains(&token.as_str()) { NUMBER } else { token });
        }
        let tokens = predictor.spelled_tokens(counts, &typed);
        predictor.history.pop(self.so_far.tokens.len());

        // What is vetoed is not shared out: a model that wanted something impossible is not to be trusted more.
        for token in tokens {
            let probability = self.so_far.probability * token.probability;
            let gap = self.layout.gap(&token.text);
            let breaks_line = gap == Gap::Line || token.text == "{" && predictor.cursor.breaks_before_braces;
            if breaks_line && !may_break {
                // After an annotation any of many tokens may come, but a header is over only if its brace comes.
                if gap != Gap::Line {
                    self.so_far.probability = probability;
                }
                return Poll::Ready(self.finish(predictor));
            }
            if probability < self.threshold || is_meta(&token.text) {
                break;
            }
            let space = if gap == Gap::Space && !needs_no_space { " " } else { "" };
            let before = format!("{}{space}", self.so_far.text);
            if allows(&before, &token.text) {
                self.layout.push(&token.text);
                self.so_far.text = before + &token.text;
                self.so_far.tokens.push(token.text);
                self.so_far.probability = probability;
                return if self.layout.is_at_end_of_line() {
                    Poll::Ready(self.finish(predictor))
                } else {
                    Poll::Pending
                };
            }
        }
        Poll::Ready(None)
    }

    /// Takes all steps.
    pub fn run(
        mut self,
        predictor: &mut Predictor,
        counts: &[&Counts],
        mut allows: impl FnMut(&str, &str) -> bool,
    ) -> Option<GreyText> {
        loop {
            if let Poll::Ready(text) = self.step(predictor, counts, &mut allows) {
                return text;
            }
        }
    }

    fn finish(&self, predictor: &Predictor) -> Option<GreyText> {
        let text = self.so_far.text.strip_prefix(predictor.typed()).filter(|text| !text.is_empty())?;
        (self.so_far.probability >= self.threshold).then(|| GreyText { text: text.to_owned(), ..self.so_far.clone() })
    }
}
