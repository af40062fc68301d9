//! `nextcall train tokens`: the steps before and after `training/train.py`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use nextcall::evaluate::tokens::sweep_thresholds;
use nextcall::tokens::training::{Project, fit_gate, prepare};
use nextcall::tokens::{Model, Transformer};

use crate::cli::evaluate::tokens::grey_text_table;
use crate::cli::files::{create_folder, read, replace};
use crate::cli::inputs::{progress, read_projects};

/// How many files the table of grey text's thresholds rests on.
const THRESHOLD_FILES: usize = 150;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Write the transformer's training data, from the files that may be quoted.
    Prepare {
        /// Inputs as for `nextcall index` [default: the built-in corpus]
        #[arg(value_name = "INPUT")]
        inputs: Vec<String>,
        /// Leave out near-duplicates of the files of this input.
        #[arg(long, value_name = "INPUT")]
        held_out: Vec<String>,
        /// The folder to write to.
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Fit tokens-gate.bin to the folder's tokens.bin, and print how grey text fares at each threshold.
    Gate {
        /// The folder that `prepare` and training/train.py wrote to.
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// About how many tokens to fit it on.
        #[arg(long, value_name = "N", default_value_t = 200_000)]
        tokens: usize,
    },
}

pub fn run(arguments: &Arguments) -> Result<()> {
    match &arguments.step {
        Step::Prepare { inputs, held_out, out } => write_data(inputs, held_out, out),
        Step::Gate { folder, tokens } => write_gate(folder, *tokens),
    }
}

fn write_data(inputs: &[String], held_out: &[String], folder: &Path) -> Result<()> {
    let held_out = if held_out.is_empty() { Vec::new() } else { read_projects(held_out, |_| true)? };
    let data = prepare(&read_projects(inputs, |source| source.quotable)?, &held_out);
    ensure!(!data.training.is_empty(), "the inputs hold no Java file under a permissive licence to train on");
    create_folder(folder)?;
    let bytes = |pieces: &[u16]| pieces.iter().flat_map(|piece| piece.to_le_bytes()).collect_vec();
    replace(&folder.join("train.bin"), &bytes(&data.training))?;
    replace(&folder.join("valid.bin"), &bytes(&data.validation))?;
    replace(&folder.join("valid.json"), &serde_json::to_vec(&data.validation_projects)?)?;
    replace(&folder.join("vocabulary.json"), &serde_json::to_vec(&data.description)?)?;
    let (training, validation, projects) = (data.training.len(), data.validation.len(), data.validation_projects.len());
    Ok(writeln!(io::stdout(), "{training} pieces for training, {validation} from {projects} projects for validation")?)
}

fn write_gate(folder: &Path, token_count: usize) -> Result<()> {
    let unusable = |name| format!("cannot use {}", folder.join(name).display());
    let weights = read(&folder.join("tokens.bin"))?;
    let transformer = Transformer::from_bytes(&weights).with_context(|| unusable("tokens.bin"))?;
    let training = read(&folder.join("train.bin"))?.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect_vec();
    let validation: Vec<Project> =
        serde_json::from_slice(&read(&folder.join("valid.json"))?).with_context(|| unusable("valid.json"))?;
    let fitted = fit_gate(transformer, &training, &validation, token_count)?;
    let gate = fitted.gate.to_bytes();
    replace(&folder.join("tokens-gate.bin"), &gate)?;

    let stride = fitted.unseen.len().div_ceil(THRESHOLD_FILES).max(1);
    let files = fitted.unseen.into_iter().step_by(stride).collect_vec();
    let thresholds = (6..18).map(|twentieths| twentieths as f32 / 20.0).collect_vec();
    let bar = progress("Grey text", files.len());
    let rates =
        sweep_thresholds(&Model::from_bytes(&weights, &gate)?, &fitted.counts, &files, &thresholds, || bar.inc(1));
    Ok(writeln!(io::stdout(), "{}", grey_text_table(&rates))?)
}
