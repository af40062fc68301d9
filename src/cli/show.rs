//! Prints an answer for people: in colour on a terminal, and plain in a pipe.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use nextcall::answer::{Call, Example};

use super::recommend::Answer;

const HEADING: Style = Style::new().bold().underline();
const DETAIL: Style = Style::new().dimmed();
const NEXT: Style = AnsiColor::Green.on_default().bold();
const MADE: Style = AnsiColor::Cyan.on_default();

pub fn answer(answer: &Answer) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    match &answer.notice {
        Some(notice) => writeln!(out, "{}", printable(notice))?,
        None if answer.calls.is_empty() && answer.fields.is_empty() => writeln!(out, "No call fits here.")?,
        None => {}
    }
    for (heading, calls) in
        [("Calls", &answer.calls), ("Fields", &answer.fields)].into_iter().filter(|(_, calls)| !calls.is_empty())
    {
        writeln!(out, "{HEADING}{heading}{HEADING:#}")?;
        calls.iter().zip(1..).try_for_each(|(entry, rank)| call(&mut out, rank, entry))?;
        writeln!(out)?;
    }
    answer.examples.iter().try_for_each(|entry| example(&mut out, entry))
}

fn call(out: &mut impl Write, rank: usize, call: &Call) -> io::Result<()> {
    let notes = [Some(call.api.as_str()), call.deprecated.then_some("deprecated"), call.reason.as_deref()];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
    writeln!(
        out,
        "{rank:3}. {NEXT}{}{NEXT:#}  {DETAIL}{}{DETAIL:#}",
        printable(&call.insert.replace(['\n', '\t'], "")),
        printable(&notes)
    )
}

fn example(out: &mut impl Write, example: &Example) -> io::Result<()> {
    let Example { code, project, path, line, license, highlights, .. } = example;
    writeln!(
        out,
        "{HEADING}{}{HEADING:#} {DETAIL}{}:{line}, {}{DETAIL:#}",
        printable(project),
        printable(path),
        printable(license)
    )?;
    let mut written = 0;
    for highlight in highlights {
        let (from, to) = (highlight.span.from.to_byte(code).max(written), highlight.span.to.to_byte(code).max(written));
        let style = if highlight.next { NEXT } else { MADE };
        write!(out, "{}{style}{}{style:#}", printable(&code[written..from]), printable(&code[from..to]))?;
        written = to;
    }
    writeln!(out, "{}\n", printable(&code[written..]))
}

/// Other people's text must not drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{FFFD}")
}
