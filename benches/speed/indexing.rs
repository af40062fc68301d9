//! Building the default index from its downloads, with no facts cached.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::PROGRAM;
use crate::inputs::Inputs;
use crate::report::{self, row};

pub fn run(_: &Inputs) -> Result<()> {
    let listing = report::run(Command::new(PROGRAM).arg("corpus"))?.output;
    let jar = listing.split(['\t', '\n']).find(|cell| cell.ends_with(".jar")).context("the corpus is empty")?;
    let downloads = Path::new(jar).ancestors().find(|folder| folder.ends_with("maven")).context("an unknown cache")?;
    let list = fs::read_to_string("corpus/default.txt")?;
    let lines = list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect_vec();

    // The peak of memory is that of all runs so far, so the smaller goes first.
    for (name, step) in [("A tenth of the default corpus", 10), ("The default corpus", 1)] {
        let work = tempfile::tempdir()?;
        std::os::unix::fs::symlink(downloads, work.path().join("maven"))?;
        fs::write(work.path().join("list.txt"), lines.iter().step_by(step).join("\n"))?;
        let build = |statement: &str| {
            fs::write(work.path().join("Own.java"), format!("class Own {{ void f(String text) {{ {statement} }} }}"))?;
            let mut command = Command::new(PROGRAM);
            command.args(["index", "list.txt", "Own.java", "--out", "index"]).current_dir(&work);
            report::run(command.env("NEXTCALL_CACHE", work.path()))
        };
        let run = build("text.trim();")?;
        row(name, format_args!("{:.0?}, {:.0?} of CPU, at most {} MB", run.wall, run.cpu, run.peak_megabytes));
        row("… after one project changes", format_args!("{:.0?}", build("text.strip();")?.wall));
    }
    Ok(())
}
