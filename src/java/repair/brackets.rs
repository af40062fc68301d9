//! Finds, ahead of the repair, which brackets are never closed.

use crate::java::lexer::{Kind, Token};

/// What a text's brackets lack.
pub struct Imbalance {
    /// The positions of each `(` and `[` that is never closed, ascending.
    pub unclosed: Vec<usize>,
    /// How many more braces open than close.
    pub missing_braces: usize,
}

pub fn imbalance(text: &str, tokens: &[Token]) -> Imbalance {
    let mut open: Vec<(usize, u8)> = Vec::new();
    let mut unclosed = Vec::new();
    let takes_semicolons = |at: usize| at > 0 && matches!(tokens[at - 1].text(text), "for" | "try");
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Symbol) {
        match text.as_bytes()[token.start as usize] {
            bracket @ (b'(' | b'[' | b'{') => open.push((at, bracket)),
            b')' => drop(open.pop_if(|(_, bracket)| *bracket == b'(')),
            b']' => drop(open.pop_if(|(_, bracket)| *bracket == b'[')),
            end @ (b';' | b'}') => {
                let ends =
                    |&mut (at, bracket): &mut (usize, u8)| bracket != b'{' && (end == b'}' || !takes_semicolons(at));
                unclosed.extend(std::iter::from_fn(|| open.pop_if(ends)).map(|(at, _)| at));
                open.pop_if(|_| end == b'}');
            }
            _ => {}
        }
    }
    let missing_braces = open.iter().filter(|(_, bracket)| *bracket == b'{').count();
    unclosed.extend(open.iter().filter(|(_, bracket)| *bracket != b'{').map(|(at, _)| at));
    unclosed.sort_unstable();
    Imbalance { unclosed, missing_braces }
}
