//! `nextcall evaluate tasks`: half-written programs, each with the calls of which one should come next.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use nextcall::Engine;
use nextcall::answer::{Call, Request};
use nextcall::catalog::Api;
use nextcall::java::{Project, World};
use serde::Deserialize;

use crate::cli::cursor::unmark;
use crate::cli::files::read_json_lines;
use crate::cli::folder::IndexOption;
use crate::cli::recommend::Ranking;
use crate::cli::table::percent;

#[derive(clap::Args)]
pub struct Arguments {
    /// One JSON object a line, with `id`, `code` that holds $0, and the API names to `expect`.
    file: PathBuf,
    #[command(flatten)]
    index: IndexOption,
    #[command(flatten)]
    ranking: Ranking,
}

#[derive(Deserialize)]
struct Task {
    id: String,
    code: String,
    expect: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let index = arguments.index.open()?;
    let (reader, no_sources) = (index.reader(), Project::default());
    let world = World::new(&reader, &no_sources, None);
    // An expected name may give the receiver's class instead of the one that declares the member.
    let is_expected = |call: &Call, expected: &String| {
        Api::parse(&call.api).zip(Api::parse(expected)).is_some_and(|(call, expected)| {
            call.member == expected.member
                && world.ancestors(&expected.owner).iter().any(|class| class.name == call.owner)
        })
    };
    let (mut out, mut ranks) = (io::stdout().lock(), Vec::new());
    for Task { id, code, expect } in read_json_lines(&arguments.file, Ok)? {
        let (text, cursor) = unmark(code).with_context(|| format!("the task {id} has no $0"))?;
        let mut engine = Engine::new(index.clone());
        engine.set_file(&id, text)?;
        let calls = engine.calls(&Request { path: id.clone(), cursor, options: arguments.ranking.options() })?.calls;
        let rank = calls
            .iter()
            .filter(|call| !call.field)
            .position(|call| expect.iter().any(|expected| is_expected(call, expected)));
        writeln!(out, "{id}: {}", rank.map_or("not listed".to_owned(), |rank| format!("place {}", rank + 1)))?;
        ranks.push(rank);
    }
    ensure!(!ranks.is_empty(), "{} holds no task", arguments.file.display());
    let top = |count| percent(ranks.iter().flatten().filter(|&&rank| rank < count).count(), ranks.len());
    Ok(writeln!(out, "{} tasks: top-1 {}%, top-5 {}%", ranks.len(), top(1), reader.finish(top(5))?)?)
}
