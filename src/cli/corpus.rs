//! `nextcall corpus`: downloads the Maven artifacts of a list, and pins their checksums.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::files::replace;
use super::inputs::cache_folder;
use super::inputs::list::{self, Coordinate, Input, Labels, Line};
use super::inputs::maven::{self, Download, Jar};

#[derive(clap::Args)]
pub struct Arguments {
    /// List files or Maven coordinates [default: the built-in corpus]
    #[arg(value_name = "INPUT")]
    inputs: Vec<String>,
    /// Write the checksums and the licence into each line of this list that lacks them
    #[arg(long, value_name = "LIST", conflicts_with = "inputs")]
    pin: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let failures = match &arguments.pin {
        Some(path) => pin(path)?,
        None => show(&arguments.inputs)?,
    };
    for failure in &failures {
        writeln!(io::stderr(), "{failure}")?;
    }
    ensure!(failures.is_empty(), "{} of the artifacts could not be had; the others are in the cache", failures.len());
    Ok(())
}

/// Prints a row for each artifact, and gives the failures.
fn show(inputs: &[String]) -> Result<Vec<String>> {
    let artifacts = list::expand(inputs)?.into_iter().filter_map(maven_artifact).collect_vec();
    let (mut out, mut failures) = (io::stdout().lock(), Vec::new());
    for ((coordinate, labels), outcome) in artifacts.iter().zip(download(&artifacts)?) {
        match outcome {
            Ok(Download { sources, binary, license, .. }) => {
                let path = |jar: Option<Jar>| jar.map_or("-".to_owned(), |jar| jar.path.display().to_string());
                let project = labels.project.as_deref().unwrap_or("-");
                writeln!(out, "{coordinate}\t{project}\t{license}\t{}\t{}", path(sources), path(binary))?;
            }
            Err(error) => failures.push(format!("{coordinate}: {error:#}")),
        }
    }
    Ok(failures)
}

/// Rewrites the lines of the artifacts that could be had, keeps all others, and gives the failures.
fn pin(path: &Path) -> Result<Vec<String>> {
    let text = list::read(path)?;
    let numbered = list::parse(&text, path)?.into_iter().enumerate();
    let (numbers, artifacts): (Vec<_>, Vec<_>) =
        numbered.filter_map(|(number, line)| Some((number, maven_artifact(line?)?))).unzip();
    let mut lines = text.lines().map(str::to_owned).collect_vec();
    let mut failures = Vec::new();
    for ((number, (coordinate, labels)), outcome) in numbers.into_iter().zip(&artifacts).zip(download(&artifacts)?) {
        match outcome {
            Ok(download) => {
                let comment = list::split_comment(&lines[number]).1;
                lines[number] = format!("{coordinate}{} {comment}", download.pinned(labels)).trim_end().to_owned();
            }
            Err(error) => failures.push(format!("{coordinate}: {error:#}")),
        }
    }
    replace(&path.canonicalize()?, (lines.join("\n") + "\n").as_bytes())?;
    Ok(failures)
}

fn download(artifacts: &[(Coordinate, Labels)]) -> Result<Vec<Result<Download>>> {
    ensure!(!artifacts.is_empty(), "there is no Maven coordinate to download");
    maven::download(artifacts, &cache_folder()?)
}

fn maven_artifact(line: Line) -> Option<(Coordinate, Labels)> {
    let Input::Maven(coordinate) = line.input else { return None };
    Some((coordinate, line.labels))
}
