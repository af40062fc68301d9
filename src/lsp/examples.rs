//! Real methods: of one call in a hover, and for the method at the cursor in a page of their own.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gen_lsp_types::Hover;
use nextcall::Engine;
use nextcall::answer::{Call, Example, Options, Origin, Ranker, Request};
use nextcall::java::Source;
use nextcall::java::lexer::is_name_part;
use nextcall::text::Utf16;
use tempfile::TempDir;

use super::client::Client;
use super::markup::Format;
use super::positions::line_around;
use crate::cli::files::cannot_write;

/// A hover is a small window, which the editor's other server fills too.
const EXAMPLES_IN_A_HOVER: usize = 2;

/// Describes the library's call or field at the cursor. The user's own code is left to the editor's other server.
pub fn hover(client: &Client, engine: &mut Engine, text: &str, request: Request) -> Result<Option<Hover>> {
    let cursor = request.cursor.to_byte(text);
    let start = text[..cursor].trim_end_matches(is_name_part).len();
    let end = text.len() - text[cursor..].trim_start_matches(is_name_part).len();
    let (before, name, after) = (text[..start].trim_end(), &text[start..end], text[end..].trim_start());
    let is_invoked = after.starts_with('(') || before.ends_with("::") || before.ends_with("new");
    if name.is_empty() || !is_invoked && !before.ends_with('.') {
        return Ok(None);
    }
    // What is written here is the entry of its name among those that the engine would offer in its place.
    let options = Options { ranker: Ranker::Best, calls: usize::MAX, release: None, ..request.options.clone() };
    let list = engine.calls(&Request { path: request.path, cursor: Utf16::from_byte(text, end), options })?;
    let is_written = |call: &Call| call.label.trim_end_matches("<>") == name && call.field != is_invoked;
    let Some(call) = list.calls.into_iter().find(is_written).filter(|call| call.origin == Origin::Index) else {
        return Ok(None);
    };
    let examples = engine.examples_of(&call.api, &Options { examples: EXAMPLES_IN_A_HOVER, ..request.options })?;
    let format = client.hover_format;
    let description = format.call(&Call { reason: None, imports: Vec::new(), ..call });
    let blocks = description.into_iter().chain(examples.iter().map(|example| format.example(example)));
    let range = Some(client.encoding.range(text, list.replace));
    Ok(Some(Hover { contents: format.join(blocks).into(), range }))
}

/// A place on the cursor's line where a call can stand. Its end is best: what the line calls then counts as written.
pub fn place_in_method(text: &str, cursor: Utf16) -> Option<Utf16> {
    let cursor = cursor.to_byte(text);
    let line = line_around(text, cursor);
    let takes_call = |&byte: &usize| Source::new(text, Some(byte)).cursor().is_some();
    // Before a line that is not indented stands the file's top, where any call could.
    let start = text[line.clone()].starts_with(char::is_whitespace).then_some(line.start);
    [line.end, cursor].into_iter().chain(start).find(takes_call).map(|byte| Utf16::from_byte(text, byte))
}

/// The files in which examples are shown. They go when the server does.
#[derive(Default)]
pub struct Pages {
    folder: Option<TempDir>,
    count: usize,
}

impl Pages {
    /// Each page gets a new name, as editors keep showing a file that they have open. It is Markdown, not Java, so the
    /// editor's other server does not mark it with errors.
    pub fn write(&mut self, examples: &[Example]) -> Result<PathBuf> {
        let folder = self.folder.take().map_or_else(|| TempDir::with_prefix("nextcall-"), Ok);
        let folder = self.folder.insert(folder.context("cannot make a temporary folder")?);
        self.count += 1;
        let path = folder.path().join(format!("examples-{}.md", self.count));
        let page = Format::Markdown.join(examples.iter().map(|example| Format::Markdown.example(example))).value;
        fs::write(&path, page + "\n").with_context(|| cannot_write(&path))?;
        Ok(path)
    }
}
