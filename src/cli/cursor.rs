//! A cursor as users give it: a mark in the text, or a line and a column.

use anyhow::{Context, Result, bail};
use nextcall::java::lexer::{Kind, tokens};
use nextcall::text::{Utf16, line_starts, lines};

const MARK: &str = "$0";

/// Takes the mark out. A `$0` inside a string or a comment, as in a regex's replacement, counts only if it is alone.
pub fn unmark(mut text: String) -> Option<(String, Utf16)> {
    let code = tokens(&text).filter(|token| matches!(token.kind, Kind::Name | Kind::Keyword));
    let in_code = code.into_iter().find_map(|token| Some(token.start as usize + token.text(&text).find(MARK)?));
    let at = in_code.or_else(|| text.find(MARK))?;
    text.replace_range(at..at + MARK.len(), "");
    let cursor = Utf16::from_byte(&text, at);
    Some((text, cursor))
}

/// Both count from 1, and a column counts characters.
pub fn offset(text: &str, line: usize, column: usize) -> Result<Utf16> {
    let Some(start) = line_starts(text).nth(line - 1) else { bail!("the file has no line {line}") };
    let content = lines(&text[start..]).next().unwrap_or_default();
    let within = content.char_indices().map(|(at, _)| at).chain([content.len()]).nth(column - 1);
    Ok(Utf16::from_byte(text, start + within.with_context(|| format!("line {line} has no column {column}"))?))
}

pub fn line_and_column(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|&number| number > 0);
    text.split_once(':')
        .and_then(|(line, column)| number(line).zip(number(column)))
        .ok_or("expected LINE:COLUMN, both from 1")
}
