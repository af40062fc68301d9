//! Turns what the user names, such as folders, jars, git URLs and Maven coordinates, into artifacts to index.

mod archive;
mod artifact;
mod folder;
mod git;
mod license;
pub mod list;
mod local;
pub mod maven;
mod notices;
mod pom;
mod projects;
mod sift;
mod store;
mod teaching;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use artifact::{Artifact, Source};
pub use folder::walk_as_git;
pub use projects::read_projects;
pub use store::{Entry, Patterns};

use list::Input;
use store::{Kind, Store};

/// What [`locate`] found.
#[derive(Default)]
pub struct Located {
    /// Sorted by name, and no name stands twice. Never empty.
    pub artifacts: Vec<Artifact>,
    /// The inputs that could not be had.
    pub skipped: Vec<Skipped>,
}

/// An input or a file that was left out.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skipped {
    pub what: String,
    pub why: String,
}

/// A user's own code, with nothing left out but what git ignores or a limit forbids.
pub struct OwnProject {
    pub sources: Vec<Source>,
    pub classes: Vec<Entry>,
    pub skipped: Vec<Skipped>,
}

/// Finds, and downloads where needed, the artifacts that `arguments` name. No argument means the default corpus.
///
/// An argument that names nothing is an error. One that cannot be downloaded or opened is skipped, unless that leaves
/// no artifact at all. `excludes` are lines of a `.gitignore` that stands at the top of each artifact.
pub fn locate(arguments: &[String], cache: &Path, excludes: &[String]) -> Result<Located> {
    let excludes = Patterns::new(excludes)?;
    let (mut paths, mut coordinates, mut located) = (Vec::new(), Vec::new(), Located::default());
    if arguments.is_empty() {
        paths.push((teaching::unpack(cache)?, list::Labels::default()));
    }
    for line in list::expand(arguments)? {
        match line.input {
            Input::Path(path) => paths.push((path, line.labels)),
            Input::Maven(coordinate) => coordinates.push((coordinate, line.labels)),
            Input::Git(remote) => located.add(&remote, git::artifact(&remote, &line.labels, cache)),
            Input::Default => unreachable!("lists are expanded"),
        }
    }
    local::add_artifacts(paths, &excludes, &mut located)?;
    for ((coordinate, labels), outcome) in coordinates.iter().zip(maven::download(&coordinates, cache)?) {
        located.add(coordinate, outcome.map(|download| download.into_artifact(coordinate, labels)));
    }
    located.finish(&excludes)
}

/// Reads a folder, a Java or class file, or an archive.
pub fn read_project(path: &Path) -> Result<OwnProject> {
    let contents = Store::at(path)?.read(&[Kind::Source, Kind::Class], &Patterns::default())?;
    let (sources, classes): (Vec<_>, Vec<_>) =
        contents.files.into_iter().partition(|entry| Kind::of(&entry.path) == Some(Kind::Source));
    Ok(OwnProject { sources: sources.into_iter().map(Source::from).collect(), classes, skipped: contents.skipped })
}

/// Where downloads and other things that can be made again are kept.
pub fn cache_folder() -> Result<PathBuf> {
    match std::env::var_os("NEXTCALL_CACHE").filter(|folder| !folder.is_empty()) {
        Some(folder) => Ok(folder.into()),
        None => Ok(dirs::cache_dir().context("this user has no cache folder; set NEXTCALL_CACHE")?.join("nextcall")),
    }
}

/// A bar on standard error that shows only on a terminal and clears itself.
pub fn progress(task: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} {elapsed}").expect("a valid template");
    ProgressBar::new(steps as u64).with_style(style).with_prefix(task).with_finish(ProgressFinish::AndClear)
}

/// Makes a folder of the cache, and keeps other runs out of it until the returned file is dropped.
fn lock_folder(folder: &Path) -> Result<File> {
    let lock = || {
        fs::create_dir_all(folder)?;
        let file = File::create(folder.join(".lock"))?;
        file.lock().map(|()| file)
    };
    lock().with_context(|| format!("cannot write to {}", folder.display()))
}

impl Located {
    fn add(&mut self, input: impl fmt::Display, outcome: Result<Artifact>) {
        match outcome {
            Ok(artifact) => self.artifacts.push(artifact),
            Err(error) => self.skipped.push(Skipped::new(input, format!("{error:#}"))),
        }
    }

    fn finish(mut self, excludes: &Patterns) -> Result<Self> {
        self.skipped.sort();
        self.skipped.dedup();
        if self.artifacts.is_empty() {
            match self.skipped.as_slice() {
                [] => bail!("the list names no input"),
                [only] => bail!("{only}"),
                [first, rest @ ..] => bail!("{first} (and {} more inputs failed)", rest.len()),
            }
        }
        self.artifacts.sort_by(|left, right| (&left.name, &left.stores).cmp(&(&right.name, &right.stores)));
        let mut taken = HashSet::new();
        for artifact in &mut self.artifacts {
            let numbered = (2..).map(|number| format!("{} ({number})", artifact.name));
            let mut names = [artifact.name.clone()].into_iter().chain(numbered);
            let name = names.find(|name| taken.insert(name.clone())).expect("the numbers never end");
            if artifact.project == artifact.name {
                artifact.project = name.clone();
            }
            artifact.name = name;
            artifact.excludes = excludes.clone();
        }
        Ok(self)
    }
}

impl Skipped {
    fn new(what: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self { what: what.to_string(), why: why.to_string() }
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.what, self.why)
    }
}
