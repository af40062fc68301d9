//! Tells near-duplicates, of which a list needs only one.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::java::lexer::{self, Kind};

/// The share of their token triples that two near-duplicates have in common.
const ALIKE: f32 = 0.55;

/// Whether two methods differ in little more than names and literals.
pub fn are_alike(first: &str, second: &str) -> bool {
    let (first, second) = (triples(first), triples(second));
    let shared = first.intersection(&second).count();
    shared as f32 >= ALIKE * (first.len() + second.len() - shared) as f32
}

fn triples(code: &str) -> FxHashSet<(&str, &str, &str)> {
    let tokens = lexer::tokens(code).filter(|token| token.kind != Kind::Comment).tuple_windows();
    let shapes = tokens.map(|(before, token): (lexer::Token, lexer::Token)| match token.kind {
        Kind::Name if before.text(code) != "." && token.text(code).starts_with(char::is_lowercase) => "x",
        Kind::String | Kind::Number | Kind::Character => "0",
        _ => token.text(code),
    });
    shapes.tuple_windows().collect()
}
