//! Decides whether a method can be an example, and how well it reads without its project.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::safety;
use crate::calls::digest::digest;
use crate::java::Source;
use crate::java::facts::Declaration;
use crate::java::lexer::Kind;
use crate::text::lines;

const MAX_LINES: usize = 25;
const MAX_COLUMNS: usize = 130;
const TAB: &str = "    ";

/// The text of a method that could be shown.
#[derive(Serialize, Deserialize)]
pub struct Quote {
    pub code: String,
    pub path: String,
    pub line: u32,
    /// From 0 to 100.
    pub quality: u8,
    pub is_insecure: bool,
    /// A hash of its tokens without names and literals, which near-duplicates share.
    pub shape: u32,
    /// For each API usage, the number of its token.
    pub tokens: Vec<u32>,
}

impl Quote {
    pub fn of(source: &Source, declaration: &Declaration, path: &str) -> Option<Self> {
        let tokens = declaration.tokens.clone();
        let bytes = source.bytes(tokens.clone());
        if declaration.name.is_empty()
            || bytes.len() > MAX_LINES * MAX_COLUMNS
            || !tokens.clone().all(|at| source.is_written(at))
        {
            return None;
        }
        let margin =
            source.text()[..bytes.start].chars().rev().take_while(|&character| matches!(character, ' ' | '\t'));
        let margin = margin.map(|character| if character == '\t' { TAB.len() } else { 1 }).sum();
        let lines = dedented(&source.text()[bytes], margin);
        if lines.len() > MAX_LINES || lines.iter().any(|line| line.chars().count() > MAX_COLUMNS) {
            return None;
        }
        let is_member_name = |at| source.word_before(at, 1) == ".";
        let shape = |at| {
            if matches!(source.kind(at), Kind::Symbol | Kind::Keyword) || is_member_name(at) {
                source.word(at)
            } else {
                ""
            }
        };
        let usages = declaration.usages.iter().filter(|usage| !usage.is_own);
        Some(Self {
            quality: (100.0 * quality(declaration, lines.len())) as u8,
            code: lines.join("\n"),
            path: path.to_owned(),
            line: source.line(tokens.start),
            is_insecure: safety::is_insecure(source, declaration),
            shape: tokens.clone().fold(0, |hash, at| digest((hash, shape(at)))),
            tokens: usages.map(|usage| usage.position.at - tokens.start).collect(),
        })
    }
}

/// The lines of a method whose first line stood `margin` columns in.
fn dedented(text: &str, margin: usize) -> Vec<String> {
    let text = text.replace('\t', TAB);
    let dedent =
        |line: &str| line[(line.len() - line.trim_start_matches(' ').len()).min(margin)..].trim_end().to_owned();
    lines(&text).map(dedent).collect()
}

/// A method reads well if it shows several API calls, little of its own project, and fits a glance.
fn quality(declaration: &Declaration, lines: usize) -> f32 {
    let (own, api): (Vec<_>, Vec<_>) = declaration.usages.iter().partition(|usage| usage.is_own);
    let distinct = api.iter().filter(|usage| usage.is_call()).map(|usage| &usage.api).unique().count() as f32;
    let foreign = own.iter().map(|usage| if usage.api.is_field { 0.4 } else { 1.0 }).sum::<f32>()
        + 1.5 * declaration.unresolved as f32;
    let purity = distinct / (distinct + foreign + 0.01);
    let substance = (distinct / 4.0).min(1.0).sqrt();
    let density = (3.0 * distinct / lines as f32).min(1.0).sqrt();
    let brevity = 1.0 - lines.saturating_sub(14) as f32 / 40.0;
    purity * substance * density * brevity
}
