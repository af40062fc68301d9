//! Building the default index from its downloads, with no facts cached.

use std::os::unix::fs::symlink;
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
    measure("A tenth of the default corpus", downloads, &lines.iter().copied().step_by(10).collect_vec(), 1)?;
    measure("The default corpus", downloads, &lines, 1)?;
    if env::var_os("NEXTCALL_TENFOLD").is_some() {
        return measure("Ten times that corpus", downloads, &lines, 10);
    }
    row("Ten times that corpus", "set `NEXTCALL_TENFOLD=1`");
    Ok(())
}

/// Each copy of the list's artifacts has groups and projects of its own.
fn measure(name: &str, downloads: &Path, lines: &[&str], copies: usize) -> Result<()> {
    let work = tempfile::tempdir()?;
    let (maven, mut list) = (work.path().join("maven"), Vec::new());
    fs::create_dir(&maven)?;
    for prefix in (0..copies).map(|copy| if copy == 0 { String::new() } else { format!("copy{copy}.") }) {
        for group in fs::read_dir(downloads)? {
            let group = group?;
            symlink(group.path(), maven.join(format!("{prefix}{}", group.file_name().display())))?;
        }
        let renamed = |line: &&str| prefix.clone() + &line.replace("project=", &format!("project={prefix}"));
        list.extend(lines.iter().map(renamed));
    }
    fs::write(work.path().join("list.txt"), list.join("\n"))?;
    let build = |statement: &str| {
        fs::write(work.path().join("Own.java"), format!("class Own {{ void f(String text) {{ {statement} }} }}"))?;
        let mut command = Command::new(PROGRAM);
        command.args(["index", "list.txt", "Own.java", "--out", "index"]).current_dir(&work);
        report::run(command.env("NEXTCALL_CACHE", work.path()))
    };
    let run = build("text.trim();")?;
    row(name, format_args!("{:.0?}, {:.0?} of CPU, at most {} MB", run.wall, run.cpu, run.peak_megabytes));
    row("… after one project changes", format_args!("{:.0?}", build("text.strip();")?.wall));
    Ok(())
}
