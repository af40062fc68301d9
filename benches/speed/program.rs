//! Whole runs of the program. Baselines that need outside data are skipped unless a variable names it.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::Value;

use crate::inputs::{Inputs, read_sources, write_sources};
use crate::report::{self, row, spread, timed};
use crate::{INDEX, PROGRAM};

pub fn recommend(inputs: &Inputs) -> Result<()> {
    for scene in &inputs.scenes[..2] {
        let project = write_sources(&scene.others)?;
        let file = project.path().join("Open.java");
        let folder = project.path().to_str().context("a path that is no text")?;
        let variants: [(&str, &[&str]); 3] = [
            ("the file alone", &[]),
            ("… with `--tokens 0`", &["--tokens", "0"]),
            ("… with `--project`", &["--project", folder]),
        ];
        for (name, options) in &variants[..if scene.others.is_empty() { 2 } else { 3 }] {
            let time = |(mut text, byte, _): (String, usize, bool)| {
                text.insert_str(byte, "$0");
                fs::write(&file, text)?;
                timed(|| {
                    report::run(Command::new(PROGRAM).args(["recommend", "--index", INDEX]).arg(&file).args(*options))
                })
            };
            let times: Vec<f64> = scene.keys().filter(|key| key.2).take(30).map(time).try_collect()?;
            row(format_args!("{}: {name}", scene.name.split(", ").next().unwrap_or_default()), spread(&times));
        }
    }
    Ok(())
}

/// Every held-out project, each by a run of its own.
pub fn extract(inputs: &Inputs) -> Result<()> {
    let oracle = env::var_os("NEXTCALL_ORACLE");
    let classes = tempfile::tempdir()?;
    oracle.iter().try_for_each(|source| {
        report::run(Command::new("javac").arg("-d").arg(classes.path()).arg(source)).map(drop)
    })?;
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_java::LANGUAGE.into())?;
    let [mut ours, mut bare, mut javac, mut megabytes] = [0.0; 4];
    for project in &inputs.projects {
        let sources = read_sources(project)?;
        let folder = write_sources(&sources)?;
        let start = Instant::now();
        for (_, text) in &sources {
            parser.parse(text, None).context("tree-sitter gave up")?;
            megabytes += text.len() as f64 / 1e6;
        }
        bare += start.elapsed().as_secs_f64();
        ours += report::run(Command::new(PROGRAM).args(["extract", "--index", INDEX]).arg(folder.path()))?
            .cpu
            .as_secs_f64();
        if oracle.is_some() {
            let mut command = Command::new("java");
            javac += report::run(command.arg("-cp").arg(classes.path()).arg("CallSites").arg(folder.path()))?
                .cpu
                .as_secs_f64();
        }
    }
    row(
        format_args!("CPU time for {megabytes:.0} MB in {} projects", inputs.projects.len()),
        format_args!("{ours:.1} s"),
    );
    row("… against a bare tree-sitter parse", format_args!("{:.1}× its {bare:.1} s", ours / bare));
    match oracle {
        Some(_) => row("… against javac", format_args!("{:.0}× faster than its {javac:.0} s", javac / ours)),
        None => row("… against javac", "set `NEXTCALL_ORACLE` to the path of `CallSites.java`"),
    }
    Ok(())
}

pub fn focus(_: &Inputs) -> Result<()> {
    let Some(folders) = env::var_os("NEXTCALL_FOCUS_DATA") else {
        row("FOCUS's data", "set `NEXTCALL_FOCUS_DATA` to its folders, as a `PATH` lists them");
        return Ok(());
    };
    let rankers = ["focus"].into_iter().chain(env::var_os("NEXTCALL_FOCUS_BEST").map(|_| "best"));
    for (folder, ranker) in env::split_paths(&folders).collect::<Vec<PathBuf>>().into_iter().cartesian_product(rankers)
    {
        let mut command = Command::new(PROGRAM);
        command.args(["evaluate", "calls", "--json", "--ranker", ranker]).arg(&folder);
        let run = report::run(command.envs((ranker == "focus").then_some(("RAYON_NUM_THREADS", "1"))))?;
        let report: Value = serde_json::from_str(&run.output)?;
        let all = || report.as_object().into_iter().flat_map(|report| report.values());
        let queries: f64 = all().filter_map(|results| results["queries"].as_f64()).sum();
        let mean =
            all().filter_map(|results| results["milliseconds"]["mean"].as_f64()).sum::<f64>() / all().count() as f64;
        let name = folder.file_name().unwrap_or_default().display();
        row(format_args!("`{ranker}` on {name}: one recommendation, mean"), format_args!("{mean:.2} ms"));
        if ranker == "focus" {
            row("… with loading, on one thread", format_args!("{:.2} ms", run.wall.as_secs_f64() * 1e3 / queries));
        }
    }
    Ok(())
}
