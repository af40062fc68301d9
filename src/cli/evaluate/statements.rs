//! `nextcall evaluate statements`: whether the first suggestion on a blank line is whole, and compiles.
//!
//! One cursor is drawn from each method. Its suggestion goes into a copy of the project, in a block of its own before
//! the statement that was written there, and javac compiles the copy once. Files that do not compile untouched
//! are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use nextcall::answer::{Options, Place};
use nextcall::evaluate::cursor::{Case, Outcome, Replay, Surroundings, sample};
use nextcall::java::Project;
use nextcall::text::{Utf16, decode, line_starts};

use super::projects::Projects;
use crate::cli::folder::IndexOption;
use crate::cli::table::percent;

/// Checked exceptions and missing returns are the user's to settle.
const FORGIVEN: [&str; 2] = ["compiler.err.unreported.exception", "compiler.err.missing.ret.stmt"];

const CANARY: &str = "NextcallCanary.java";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    projects: Projects,
    #[command(flatten)]
    index: IndexOption,
    /// The jars that the projects need.
    #[arg(long, value_name = "PATH", default_value = "")]
    class_path: String,
    /// The most cursors in each project.
    #[arg(long, value_name = "COUNT", default_value_t = 100)]
    sample: usize,
}

/// For each file, the messages of javac by line.
type Errors = BTreeMap<String, BTreeMap<usize, String>>;

pub fn run(arguments: &Arguments) -> Result<()> {
    let index = arguments.index.open()?;
    let options = Options { examples: 0, ..Options::default() };
    let results = arguments.projects.map(&index, |_, project, truth| {
        let broken = compile(project, &[], &arguments.class_path)?;
        let cases = sample(Case::all(&truth), |place| if place == Place::Statement { 4 * arguments.sample } else { 0 });
        let mut cases = cases.into_iter().filter(|case| !broken.contains_key(&case.file)).collect_vec();
        fastrand::Rng::with_seed(1).shuffle(&mut cases);
        let cases = cases.into_iter().unique_by(|case| (case.file.clone(), case.method.start)).take(arguments.sample);
        let mut replay = Replay::new(index.clone(), None, project, Surroundings::Project)?;
        let cases = cases.sorted_by_key(|case| (case.file.clone(), case.cursor));
        let outcomes: Vec<Outcome> = cases.map(|case| replay.outcome(case, &options)).try_collect()?;
        let is_whole = |outcome: &&Outcome| outcome.first.as_ref().is_some_and(|call| !call.insert.contains("${"));
        let whole = outcomes.iter().filter(is_whole).collect_vec();
        let errors = compile(project, &whole, &arguments.class_path)?;
        let failure = |outcome: &&Outcome| {
            let text = project.text(project.id(&outcome.case.file)?);
            let line = line_starts(text).take_while(|&start| start <= outcome.case.cursor.to_byte(text)).count();
            let error = errors.get(&outcome.case.file)?.get(&line)?;
            Some(format!("{}:{line}: {} {error}", outcome.case.file, outcome.first.as_ref()?.insert.replace('\n', "")))
        };
        Ok((outcomes.len(), whole.len(), whole.iter().filter_map(failure).collect_vec()))
    })?;
    let (cursors, whole) = results.iter().fold((0, 0), |sums, (cursors, whole, _)| (sums.0 + cursors, sums.1 + whole));
    let failures = results.iter().flat_map(|(.., failures)| failures).inspect(|failure| eprintln!("{failure}")).count();
    let mut out = io::stdout().lock();
    writeln!(out, "First suggestions with no tab stop: {}% of {cursors}", percent(whole, cursors))?;
    Ok(writeln!(out, "Of those, compiled by javac: {}% of {whole}", percent(whole - failures, whole))?)
}

/// Compiles a copy of `project` with the first suggestions of `outcomes` in it. No line moves.
fn compile(project: &Project, outcomes: &[&Outcome], class_path: &str) -> Result<Errors> {
    let folder = tempfile::tempdir()?;
    // A syntax error anywhere would stop javac before it looks at types, and everything would seem to compile.
    fs::write(folder.path().join(CANARY), "class NextcallCanary { int wrong = \"\"; }")?;
    let mut list = format!("{CANARY}\n");
    for file in project.ids().filter(|&file| !project.path(file).ends_with("module-info.java")) {
        let here = outcomes.iter().filter(|outcome| outcome.case.file == project.path(file));
        let mut edits: BTreeSet<(Utf16, String)> = BTreeSet::new();
        for (cursor, call) in here.filter_map(|outcome| Some((outcome.case.cursor, outcome.first.as_ref()?))) {
            // Whatever follows a `throw` would be unreachable, but is no part of what the user has typed.
            let statement = if call.insert.starts_with("super(") {
                format!("{} //", call.insert)
            } else {
                format!("if (true) {{ {} }} ", call.insert)
            };
            edits.insert((cursor, statement));
            edits.extend(call.import_edit.clone().map(|edit| (edit.at, edit.text)));
        }
        let mut text = project.text(file).to_owned();
        for (at, addition) in edits.into_iter().rev() {
            text.insert_str(at.to_byte(project.text(file)), &addition.replace(['\n', '\r'], " "));
        }
        let path = folder.path().join(project.path(file));
        fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        fs::write(&path, text)?;
        list += &format!("\"./{}\"\n", project.path(file).replace('\\', "\\\\").replace('"', "\\\""));
    }
    fs::write(folder.path().join("files.list"), list)?;
    let javac = std::env::var_os("JAVA_HOME").map_or("javac".into(), |home| Path::new(&home).join("bin/javac"));
    let options = "-J-XX:TieredStopAtLevel=1 -proc:none -nowarn -encoding UTF-8 -Xmaxerrs 1000000 -XDrawDiagnostics \
                   -XDshould-stop.ifError=FLOW -XDshould-stop.ifNoError=FLOW @files.list -cp";
    let output = Command::new(javac)
        .args(options.split_whitespace())
        .arg(class_path)
        .current_dir(&folder)
        .output()
        .context("cannot run javac")?;
    ensure!(decode(&output.stderr).contains(CANARY), "javac checked no types:\n{}", decode(&output.stderr));
    // Raw diagnostics name a file without its folder, so an error counts for every file of that name.
    let by_name =
        project.ids().map(|file| project.path(file)).into_group_map_by(|path| path.rsplit('/').next().unwrap_or(path));
    let mut errors = Errors::new();
    for line in decode(&output.stderr)
        .lines()
        .filter(|line| line.contains(": compiler.err.") && !FORGIVEN.iter().any(|code| line.contains(code)))
    {
        let Some((name, number, _, message)) = line.splitn(4, ':').collect_tuple() else { continue };
        for path in by_name.get(name).into_iter().flatten() {
            errors.entry(path.to_string()).or_default().insert(number.parse()?, message.trim().to_owned());
        }
    }
    Ok(errors)
}
