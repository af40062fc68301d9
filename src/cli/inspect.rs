//! `nextcall inspect`: what an index would publish, and which of its top layer's public methods have no example.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use nextcall::catalog::{Api, Flags, is_jdk};
use nextcall::index::{Index, VERSION};

use super::folder::open_index;
use super::show::printable;

/// How long a list may be without `--all`.
const SHORT: usize = 40;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  nextcall inspect my-index --all")]
pub struct Arguments {
    /// The folder of an index.
    #[arg(value_name = "DIR")]
    index: PathBuf,
    /// Print long lists in full.
    #[arg(long)]
    all: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let index = open_index(&arguments.index)?;
    index.verify()?;
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "Format {VERSION}: {} projects that use {} APIs", index.project_count(), index.api_count())?;
    sizes(&mut out, &index, &arguments.index)?;

    let reader = index.reader();
    let examples = reader
        .top_quotations()
        .map(|example| format!("{} ({}) {}:{}", example.artifact, example.license, example.path, example.line));
    let classes = reader.top_classes().filter(|class| class.flags.contains(Flags::PUBLIC) && !is_jdk(&class.name));
    let methods = classes.flat_map(|class| {
        let public = class.methods.iter().filter(|method| method.flags.contains(Flags::PUBLIC));
        public.map(|method| Api { owner: class.name.clone(), member: method.name.clone(), is_field: false })
    });
    let lacking = methods
        .filter(|api| index.api_id(api).is_none_or(|id| reader.listings(id).next().is_none()))
        .map(|api| api.to_string());
    let lists = [
        ("Examples whose text the top layer publishes", examples.sorted().collect_vec()),
        ("Its public methods with no example", Vec::from_iter(lacking.collect::<BTreeSet<_>>())),
    ];
    for (heading, lines) in reader.finish(lists)? {
        let shown = if arguments.all || index.layers().count() > 1 { lines.len() } else { SHORT };
        writeln!(out, "\n{heading}: {}", lines.len())?;
        lines.iter().take(shown).try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        if lines.len() > shown {
            writeln!(out, "  and {} more, which --all prints", lines.len() - shown)?;
        }
    }
    Ok(out.flush()?)
}

fn sizes(out: &mut impl Write, index: &Index, folder: &Path) -> Result<()> {
    for (number, layer) in (1..).zip(index.layers()) {
        writeln!(out, "\nLayer {number}: {} projects, {} packages", layer.projects.len(), layer.packages.len())?;
        for (part, files) in layer.parts {
            let size = |name: &String| {
                fs::metadata(folder.join(name))
                    .map(|file| file.len())
                    .with_context(|| format!("cannot read the index file {name}"))
            };
            let bytes: u64 = files.iter().map(size).sum::<Result<_>>()?;
            writeln!(out, "  {part:10} {:5} files {:8.2} MB", files.len(), bytes as f64 / 1e6)?;
        }
    }
    Ok(())
}
