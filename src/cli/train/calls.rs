//! `nextcall train calls`: learns the weights of the ranker `best` from a corpus.
//!
//! The projects are split into folds. Each fold is replayed against an index of the others, so the features are what
//! they will be for code that the index has never seen.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use indicatif::ParallelProgressIterator;
use itertools::Itertools;
use nextcall::calls::digest::digest;
use nextcall::calls::ranking::{FEATURES, Group, Weights, group_of};
use nextcall::evaluate::cursor::training::Lists;
use nextcall::index::{Index, build};
use nextcall::learn::{self, Examples, Forest, Settings};
use rayon::prelude::*;

use crate::cli::files::{cannot_read, create_folder, read, replace};
use crate::cli::index::{Gathered, Inputs, gather, project};
use crate::cli::inputs::{Artifact, progress};

const FOLDS: u32 = 5;
/// Every so-manieth project decides when training stops.
const VALIDATION_STEP: usize = 8;
const FILES: [&str; 2] = ["members.bin", "starts.bin"];

#[derive(clap::Args)]
#[command(after_help = "Example:\n  nextcall train calls --out models")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// The folder to write the weights into.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many of the five folds to replay.
    #[arg(long, value_name = "COUNT", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=5))]
    folds: u32,
    /// How many cursors of each kind to replay in each project.
    #[arg(long, value_name = "COUNT", default_value_t = 200)]
    cursors: usize,
    /// The most trees of each forest.
    #[arg(long, value_name = "COUNT", default_value_t = Settings::default().trees)]
    trees: usize,
    /// Also write weights that lack one group of signals each, into folders such as without-types.
    #[arg(long)]
    ablate: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let empty = Index::empty();
    let base = empty.reader();
    let Gathered { library, artifacts, inputs, .. } = gather(&arguments.inputs, &base)?;
    let (mut training, mut validation) = (Lists::default(), Lists::default());
    for fold in 0..arguments.folds {
        let is_held_out =
            |artifact: &build::Artifact| !artifact.is_favoured && digest(&artifact.project) % FOLDS == fold;
        let index = Arc::new(Index::open(Arc::new(build::layer(
            &library,
            &artifacts.iter().filter(|artifact| !is_held_out(artifact)).collect_vec(),
        )?))?);
        let largest_first = artifacts
            .iter()
            .zip(&inputs)
            .sorted_by_key(|(artifact, _)| std::cmp::Reverse(artifact.facts.declaration_count()));
        let replayed = largest_first
            .filter(|(artifact, input)| is_held_out(artifact) && input.quotable)
            .unique_by(|(artifact, _)| &artifact.project)
            .collect_vec();
        let replay = |(_, input): &(_, &Artifact)| {
            let sources = input.sources()?.files.into_iter().filter(|source| source.quotable);
            Ok(Lists::of(&index, &project(sources.collect()), arguments.cursors)?)
        };
        let lists: Vec<Lists> = replayed
            .par_iter()
            .with_max_len(1)
            .progress_with(progress("Replaying", replayed.len()))
            .map(replay)
            .collect::<Result<_>>()?;
        for (number, lists) in lists.iter().enumerate() {
            if number % VALIDATION_STEP == VALIDATION_STEP - 1 { &mut validation } else { &mut training }.append(lists);
        }
        eprintln!("Replayed {} projects of fold {}", replayed.len(), fold + 1);
    }
    drop((library, artifacts));
    let settings = Settings { trees: arguments.trees, ..Settings::default() };
    let forests = [(training.members, validation.members), (training.starts, validation.starts)];
    for (file, (training, validation)) in FILES.into_iter().zip(forests) {
        fit(&arguments.out, file, &training, &validation, &settings)?;
        for group in Group::ALL.into_iter().filter(|_| arguments.ablate) {
            let folder = arguments.out.join(format!("without-{group:?}").to_lowercase());
            fit(&folder, file, &training.without(|feature| group_of(feature) == group), &validation, &settings)?;
        }
    }
    Ok(())
}

fn fit(folder: &Path, name: &str, training: &Examples, validation: &Examples, settings: &Settings) -> Result<()> {
    ensure!(training.row_count() > 0 && validation.row_count() > 0, "the corpus has too few projects to learn from");
    let trained = learn::train(training, Some(validation), settings);
    eprintln!(
        "{name}: {} trees from {} lists, {:?}",
        trained.forest.tree_count(),
        training.lists().len(),
        trained.best
    );
    create_folder(folder)?;
    replace(&folder.join(name), &trained.forest.to_bytes())
}

/// The weights that this command wrote into a folder.
pub fn read_weights(folder: &Path) -> Result<Weights> {
    let [members, starts] = FILES.map(|file| {
        let path = folder.join(file);
        let forest = Forest::from_bytes(&read(&path)?).with_context(|| cannot_read(&path))?;
        ensure!(forest.feature_count() == FEATURES, "{} was trained for other features", path.display());
        Ok(forest)
    });
    Ok(Weights { members: members?, starts: starts? })
}
