//! Downloads many files in one run of `mvn`, so that the user's mirrors, proxies and credentials apply.
//!
//! Each file is a module of a generated build: modules run in parallel, and one that fails stops no other.

use std::collections::HashMap;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use itertools::Itertools;
use nextcall::text::decode;

use super::{Part, Request};
use crate::cli::inputs::progress;

/// Later versions read each artifact's POM first, and then fetch its parents and imports from whatever repositories
/// it names. This one asks the user's own repositories for the file alone.
const COPY_PLUGIN: &str = "<plugin><artifactId>maven-dependency-plugin</artifactId><version>2.8</version>\
    <executions><execution><phase>validate</phase><goals><goal>copy</goal></goals></execution></executions></plugin>";
const ROOT: &str = "<groupId>nextcall</groupId><artifactId>downloads</artifactId><version>0</version>";
const PARALLEL_DOWNLOADS: &str = "12";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub message: String,
    /// Whether the repositories said that they lack the file, as against not answering.
    pub is_absent: bool,
}

/// For each request, its copy somewhere below `folder`. Whatever was in `folder` is deleted.
pub fn run(requests: &[Request], folder: &Path) -> Result<Vec<Result<PathBuf, Failure>>> {
    write_build(requests, folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    let errors = match maven_errors(folder, requests.len()) {
        Ok(errors) => errors,
        Err(error) => return Ok(vec![Err(Failure::new(&format!("{error:#}"))); requests.len()]),
    };
    let failures: HashMap<usize, Failure> = errors.iter().filter_map(|line| failure_of_module(line)).collect();
    let general =
        errors.iter().find(|line| failure_of_module(line).is_none()).map_or("Maven gave no file", |line| line);
    let outcome = |index: usize| {
        if let Some(failure) = failures.get(&index) {
            return Err(failure.clone());
        }
        let copies = fs::read_dir(folder.join(format!("file{index}/target/dependency")));
        let copy = copies.into_iter().flatten().flatten().next();
        copy.map(|copy| copy.path()).ok_or_else(|| Failure { message: general.to_owned(), is_absent: false })
    };
    Ok((0..requests.len()).map(outcome).collect())
}

/// The root copies nothing. It runs first and alone, and so fetches the plug-in before the modules race for it.
fn write_build(requests: &[Request], folder: &Path) -> io::Result<()> {
    let write_pom = |folder: &Path, content: String| {
        fs::create_dir_all(folder)?;
        let pom = format!("<project><modelVersion>4.0.0</modelVersion><packaging>pom</packaging>{content}</project>");
        fs::write(folder.join("pom.xml"), pom)
    };
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    // Maven takes options from the nearest `.mvn`, which must not be that of some project above the cache.
    fs::create_dir_all(folder.join(".mvn"))?;
    for (index, Request { coordinate, part }) in requests.iter().enumerate() {
        let kind = match part {
            Part::Sources => "jar:sources",
            Part::Binary => "jar",
            Part::Pom => "pom",
        };
        let properties = format!("<mdep.skip>false</mdep.skip><artifact>{coordinate}:{kind}</artifact>");
        let content =
            format!("<parent>{ROOT}</parent><artifactId>file{index}</artifactId><properties>{properties}</properties>");
        write_pom(&folder.join(format!("file{index}")), content)?;
    }
    let modules = (0..requests.len()).map(|index| format!("<module>file{index}</module>")).join("");
    let build =
        format!("<properties><mdep.skip>true</mdep.skip></properties><build><plugins>{COPY_PLUGIN}</plugins></build>");
    write_pom(folder, format!("{ROOT}<modules>{modules}</modules>{build}"))
}

/// Runs the build, and gives the error lines of its log.
fn maven_errors(folder: &Path, files: usize) -> Result<Vec<String>> {
    let (log, log_writer) = io::pipe()?;
    let mut command = Command::new(if cfg!(windows) { "mvn.cmd" } else { "mvn" });
    // Without `--update-snapshots`, Maven would not try a failed download again for a day.
    command.args(["--batch-mode", "--fail-at-end", "--update-snapshots", "--threads", PARALLEL_DOWNLOADS, "validate"]);
    if std::env::var_os("MAVEN_OPTS").is_none() {
        // A run this short gains nothing from the optimising compiler.
        command.env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
    }
    command.current_dir(folder).stdin(Stdio::null()).stdout(log_writer.try_clone()?).stderr(log_writer);
    let mut maven = command.spawn().context("cannot run mvn; install Maven to index Maven coordinates")?;
    // The log ends only once our own ends of the pipe are closed too.
    drop(command);

    let bar = progress("Downloading", files);
    bar.tick();
    let (mut errors, mut last_line) = (Vec::new(), String::new());
    for line in BufReader::new(log).split(b'\n') {
        let line = decode(&line?).trim().to_owned();
        if line.contains("[INFO] Copying ") {
            bar.inc(1);
        } else if let Some((_, error)) = line.split_once("[ERROR] ") {
            errors.push(error.to_owned());
        } else if line.contains(' ') {
            last_line = line;
        }
    }
    let status = maven.wait()?;
    // After any other end, a copy may be cut short with no error line to say so.
    let ended_well = status.success() || status.code() == Some(1) && !errors.is_empty();
    anyhow::ensure!(ended_well, "mvn stopped ({status}): {last_line}");
    Ok(errors)
}

fn failure_of_module(error: &str) -> Option<(usize, Failure)> {
    let (index, message) = error.split_once(" on project file")?.1.split_once(": ")?;
    Some((index.parse().ok()?, Failure::new(message)))
}

impl Failure {
    fn new(message: &str) -> Self {
        let message = message.split(" -> [Help").next().unwrap_or(message);
        let message = message.trim_start_matches("Unable to find artifact.").trim_start_matches([':', ' ']);
        Self { message: message.to_owned(), is_absent: message.contains("Could not find artifact") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_file_is_told_from_a_failed_transfer() {
        let failure = |cause| failure_of_module(&format!("Failed to execute goal copy on project file12: {cause}"));
        let absent = Failure { message: "Could not find artifact a:b:jar:1 in central".into(), is_absent: true };
        assert_eq!(
            failure("Unable to find artifact. Could not find artifact a:b:jar:1 in central"),
            Some((12, absent))
        );
        let refused = Failure { message: "Could not transfer artifact a:b:jar:1".into(), is_absent: false };
        assert_eq!(failure("Could not transfer artifact a:b:jar:1 -> [Help 1]"), Some((12, refused)));
    }
}
