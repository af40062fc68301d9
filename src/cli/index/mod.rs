//! `nextcall index`: reads inputs, and writes them as a layer of an index.

mod cache;
pub mod datasets;
mod gather;

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use nextcall::index::{Index, build};

pub use self::gather::{Gathered, HOLDS_SECRET, Inputs, compiled_methods, gather, project};
use super::folder::{check_target, default_folder, open_index, write_index};
use super::inputs::Skipped;

/// How many of the files that were left out for one reason are named.
const NAMED: usize = 5;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nextcall index --default
  nextcall index src/ --out my-index
  nextcall index org.jsoup:jsoup:1.21.2 examples/ --base dist/index --out my-index")]
#[command(group = clap::ArgGroup::new("what").required(true).args(["inputs", "default"]))]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Build the default corpus into the cache, where the other commands find it.
    #[arg(long)]
    default: bool,
    /// The folder to write. Files there that belong to no index are left alone.
    #[arg(long, value_name = "DIR", required_unless_present_any = ["default", "part"])]
    out: Option<PathBuf>,
    /// An index to build on. Its layers are copied, and its JDK is used.
    #[arg(long, value_name = "DIR")]
    base: Option<PathBuf>,
    /// Name every file that was left out.
    #[arg(long)]
    verbose: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let started = Instant::now();
    let out = arguments.out.clone().map_or_else(default_folder, Ok)?;
    check_target(&out)?;
    let base = arguments.base.as_deref().map_or_else(|| Ok(Index::empty()), open_index)?;
    let reader = base.reader();
    let Gathered { library, artifacts, skipped, .. } = gather(&arguments.inputs, &reader)?;
    report(&skipped, arguments.verbose);
    if arguments.inputs.part.is_some() {
        eprintln!("Cached the facts of {} inputs in {:.0?}", artifacts.len(), started.elapsed());
        return Ok(());
    }
    let declarations: usize = artifacts.iter().map(|artifact| artifact.facts.declaration_count()).sum();
    ensure!(declarations > 0 || library.has_input_classes(), "the inputs hold no Java class");

    let mut files = build::layer(&library, &artifacts.iter().collect_vec())?;
    for (folder, name) in arguments.base.iter().cartesian_product(base.file_names().into_iter().skip(1)) {
        let bytes = fs::read(folder.join(&name))
            .with_context(|| format!("cannot read the index file {name} in {}", folder.display()))?;
        files.0.insert(name, bytes);
    }
    let megabytes = files.0.values().map(Vec::len).sum::<usize>() as f64 / 1e6;
    write_index(&out, files)?;
    eprintln!(
        "Indexed {declarations} methods of {} inputs in {:.0?}: {megabytes:.1} MB in {}",
        artifacts.len(),
        started.elapsed(),
        out.display()
    );
    Ok(())
}

/// Says what was left out, grouped by the reason.
pub fn report(skipped: &[Skipped], verbose: bool) {
    for (why, group) in skipped.iter().into_group_map_by(|left| &left.why).into_iter().sorted() {
        let named = if verbose { group.len() } else { NAMED };
        group.iter().take(named).for_each(|left| eprintln!("skipped {left}"));
        if group.len() > named {
            eprintln!("skipped {} more: {why}", group.len() - named);
        }
    }
}
