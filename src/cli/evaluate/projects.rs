//! The projects that an evaluation reads, each with the calls that javac or our own resolver found in it.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use nextcall::extract::{self, Method};
use nextcall::index::Index;
use nextcall::java::Project;
use rayon::prelude::*;

use crate::cli::files::read_json_lines;
use crate::cli::inputs::progress;
use crate::cli::{index, read_sources};

#[derive(clap::Args)]
pub struct Projects {
    /// A project's folder or archive. Give several to pool their results.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// What javac resolves in each PATH, in the same order [default: what our own resolver does]
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub truth: Vec<PathBuf>,
}

impl Projects {
    /// Runs `work` on each project, with its path and its true calls.
    pub fn map<T: Send>(
        &self,
        index: &Index,
        work: impl Fn(&PathBuf, &Project, Vec<Method>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        ensure!(self.truth.is_empty() || self.truth.len() == self.paths.len(), "give one --truth file for each PATH");
        let bar = progress("Evaluating", self.paths.len());
        let evaluate = |(number, path): (usize, &PathBuf)| {
            let project = index::project(read_sources(path)?.sources);
            let reader = index.reader();
            let truth = match self.truth.get(number) {
                Some(file) => read_json_lines(file, Ok)?,
                None => reader.finish(extract::methods(&reader, &project, false))?,
            };
            // Files that git ignores, or that are past the limit, are not part of the project as we read it.
            let truth = truth.into_iter().filter(|method| project.id(&method.file).is_some());
            let outcome = work(path, &project, truth.map(|method| Method { fields: Vec::new(), ..method }).collect());
            bar.inc(1);
            outcome
        };
        self.paths.par_iter().enumerate().with_max_len(1).map(evaluate).collect()
    }
}
