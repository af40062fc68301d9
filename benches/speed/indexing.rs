//! Building the default index from its downloads, with no facts cached.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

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
    let work = || tempfile::tempdir_in(downloads.parent().unwrap_or(downloads));
    for (name, step) in [("A tenth of the default corpus", 10), ("The default corpus", 1)] {
        let work = work()?;
        std::os::unix::fs::symlink(downloads, work.path().join("maven"))?;
        measure(name, work.path(), &lines.iter().step_by(step).join("\n"))?;
    }
    if env::var_os("NEXTCALL_TENFOLD").is_none() {
        row("Ten times that corpus", "set `NEXTCALL_TENFOLD=1`");
        return Ok(());
    }
    let work = work()?;
    let copies = (0..10).cartesian_product(listing.lines()).map(|(copy, row)| link(work.path(), copy, row));
    measure("Ten times that corpus", work.path(), &copies.collect::<Result<Vec<_>>>()?.concat())
}

fn measure(name: &str, work: &Path, list: &str) -> Result<()> {
    fs::write(work.join("list.txt"), list)?;
    let build = |statement: &str| {
        fs::write(work.join("Own.java"), format!("class Own {{ void f(String text) {{ {statement} }} }}"))?;
        let mut command = Command::new(PROGRAM);
        command.args(["index", "list.txt", "Own.java", "--out", "index"]).current_dir(work);
        report::run(command.env("NEXTCALL_CACHE", work))
    };
    let run = build("text.trim();")?;
    row(name, format_args!("{:.0?}, {:.0?} of CPU, at most {} MB", run.wall, run.cpu, run.peak_megabytes));
    row("… after one project changes", format_args!("{:.0?}", build("text.strip();")?.wall));
    Ok(())
}

/// Gives the jars in a row of `nextcall corpus` other names, and returns their lines for a list.
fn link(work: &Path, copy: usize, row: &str) -> Result<String> {
    let (coordinate, project, license, sources, binary) = row.split('\t').collect_tuple().context("a short row")?;
    let mut lines = String::new();
    for (jar, ending) in [(sources, "-sources.jar"), (binary, ".jar")].into_iter().filter(|&(jar, _)| jar != "-") {
        let name = format!("{copy}-{}{ending}", coordinate.replace(':', "-"));
        fs::hard_link(jar, work.join(&name))?;
        lines += &format!("{name} project={copy}-{project} license={license}\n");
    }
    Ok(lines)
}
