//! Inputs as the token model learns from them: the texts of each project.

use anyhow::Result;
use itertools::Itertools;
use nextcall::tokens::training::Project;
use rayon::prelude::*;

use super::{Source, cache_folder, locate};

/// The `wanted` source files of `inputs`, or of the default corpus if there are none.
pub fn read_projects(inputs: &[String], wanted: fn(&Source) -> bool) -> Result<Vec<Project>> {
    let located = locate(inputs, &cache_folder()?, &[])?;
    for skipped in &located.skipped {
        eprintln!("warning: skipped {skipped}");
    }
    let sources = located.artifacts.par_iter().map(|artifact| Ok((&artifact.project, artifact.sources()?.files)));
    let by_project = sources.collect::<Result<Vec<_>>>()?.into_iter().into_group_map();
    let project = |(name, sources): (&String, Vec<Vec<Source>>)| Project {
        name: name.clone(),
        files: sources.into_iter().flatten().filter(wanted).map(|source| source.text).collect(),
    };
    Ok(by_project.into_iter().sorted_by_key(|project| project.0).map(project).collect())
}
