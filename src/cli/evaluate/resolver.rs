//! `nextcall evaluate resolver`.

use std::io::{self, Write};
use std::ops::Add;

use anyhow::{Result, ensure};
use nextcall::evaluate::resolver::{Agreement, compare};
use nextcall::extract;

use super::projects::Projects;
use crate::cli::folder::IndexOption;
use crate::cli::table::percent;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    projects: Projects,
    #[command(flatten)]
    index: IndexOption,
    /// List each call on which the two differ.
    #[arg(long)]
    differences: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!(!arguments.projects.truth.is_empty(), "the resolver is compared with javac: give --truth");
    let index = arguments.index.open()?;
    let agreements = arguments.projects.map(&index, |path, project, truth| {
        let reader = index.reader();
        let mut agreement = reader.finish(compare(&reader, &extract::methods(&reader, project, false), &truth))?;
        agreement.differences.iter_mut().for_each(|line| *line = format!("{}/{line}", path.display()));
        Ok(agreement)
    })?;
    let Agreement { expected, found, shared, agreed, extra, differences } =
        agreements.into_iter().fold(Agreement::default(), Agreement::add);
    let mut out = io::stdout().lock();
    differences.iter().filter(|_| arguments.differences).try_for_each(|line| writeln!(out, "{line}"))?;
    for (kind, name) in ["JDK calls", "Calls to indexed libraries"].into_iter().enumerate() {
        writeln!(out, "{name} found: {}% of {}", percent(found[kind], expected[kind]), expected[kind])?;
    }
    writeln!(out, "Agreement where both report a call: {}% of {shared}", percent(agreed, shared))?;
    Ok(writeln!(out, "Calls that only we report: {extra}")?)
}
