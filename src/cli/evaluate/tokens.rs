//! `nextcall evaluate tokens`: next-token prediction on BigCloneBench's files, or on projects.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use nextcall::Name;
use nextcall::evaluate::tokens::{GreyTextRates, Mix, Rates, evaluate, evaluate_grey_text};
use nextcall::text::filled_lines;
use nextcall::tokens::stream::stream;
use nextcall::tokens::training::Project;
use nextcall::tokens::{Counts, GATE, Model, Pruning};
use serde::Serialize;

use crate::cli::files::{read, read_text};
use crate::cli::folder::IndexOption;
use crate::cli::inputs::{progress, read_projects};
use crate::cli::table::table;

/// So that every project weighs about the same, only its first files in a shuffled order are measured.
const FILES_OF_PROJECT: usize = 12;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder with train.txt and test.txt: one file a line, as tokens with spaces between them.
    #[arg(value_name = "DIR", required_unless_present = "projects")]
    folder: Option<PathBuf>,
    /// Measure tokens and grey text on these inputs of `nextcall index`, with the counts of an index.
    #[arg(long, value_name = "INPUT", num_args = 1.., conflicts_with_all = ["folder", "development"])]
    projects: Vec<String>,
    #[command(flatten)]
    index: IndexOption,
    /// Weights from training/train.py, in place of the built-in ones.
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Also measure the transformer, the counts and the file cache alone and in pairs.
    #[arg(long)]
    parts: bool,
    /// Take only every N-th file.
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Predict valid.txt. Tune on it, never on test.txt.
    #[arg(long)]
    development: bool,
    /// Print JSON in place of tables.
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    shipped: Rates,
    mixes: Vec<(Mix, Rates)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grey_text: Option<GreyTextRates>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let model = match &arguments.model {
        Some(path) => {
            Model::from_bytes(&read(path)?, GATE).with_context(|| format!("cannot use {}", path.display()))?
        }
        None => Model::built_in(),
    };
    let report = match &arguments.folder {
        Some(folder) => on_folder(&model, folder, arguments)?,
        None => on_projects(&model, arguments)?,
    };
    let text = if arguments.json {
        serde_json::to_string(&report)?
    } else {
        [mix_table(&report.mixes)]
            .into_iter()
            .chain(report.grey_text.map(|rates| grey_text_table(&[rates])))
            .join("\n\n")
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn on_folder(model: &Arc<Model>, folder: &Path, arguments: &Arguments) -> Result<Report> {
    let files = read_streams(&folder.join(if arguments.development { "valid.txt" } else { "test.txt" }))?;
    let counts = Counts::new(&read_streams(&folder.join("train.txt"))?, Pruning::NONE);
    measure(model, &[&counts], &files.into_iter().step_by(arguments.every.get()).collect_vec(), arguments)
}

fn on_projects(model: &Arc<Model>, arguments: &Arguments) -> Result<Report> {
    let (index, projects) = (arguments.index.open()?, read_projects(&arguments.projects, |_| true)?);
    let sample = |project: &Project| {
        let mut files = (0..project.files.len()).collect_vec();
        fastrand::Rng::with_seed(0).shuffle(&mut files);
        files.into_iter().take(FILES_OF_PROJECT).step_by(arguments.every.get()).collect_vec()
    };
    let chosen = projects.iter().map(|project| (&project.files[..], sample(project))).collect_vec();
    let streams = chosen.iter().flat_map(|(texts, files)| files.iter().map(|&file| stream(&texts[file]))).collect_vec();
    let report = measure(model, &index.token_counts()?, &streams, arguments)?;
    let bar = progress("Grey text", streams.len());
    Ok(Report { grey_text: Some(evaluate_grey_text(model, &index, &chosen, || bar.inc(1))?), ..report })
}

fn measure(model: &Arc<Model>, counts: &[&Counts], files: &[Vec<Name>], arguments: &Arguments) -> Result<Report> {
    ensure!(files.iter().any(|file| !file.is_empty()), "there is no token to predict");
    let mixes = if arguments.parts { Mix::all() } else { vec![Mix::SHIPPED] };
    let bar = progress("Predicting", files.len());
    let rates = evaluate(model, counts, files, &mixes, || bar.inc(1));
    Ok(Report { shipped: rates[0].clone(), mixes: mixes.into_iter().zip(rates).collect(), grey_text: None })
}

fn read_streams(path: &Path) -> Result<Vec<Vec<Name>>> {
    Ok(filled_lines(&read_text(path)?).map(|(_, line)| line.split_whitespace().map(Name::from).collect()).collect())
}

fn mix_table(mixes: &[(Mix, Rates)]) -> String {
    let row = |(mix, rates): &(Mix, Rates)| {
        let sources = [("transformer", mix.transformer), ("counts", mix.counts), ("file", mix.cache)];
        let name = sources.into_iter().filter(|source| source.1).map(|source| source.0).join(" + ");
        let percentages = [rates.top1, rates.top3, rates.top5, rates.top10, rates.mrr].map(|rate| format!("{rate:.1}"));
        let perplexity = rates.perplexity.map_or_default(|perplexity| format!("{perplexity:.2}"));
        itertools::chain!([name, rates.tokens.to_string()], percentages, [perplexity]).collect()
    };
    table(["Sources", "Tokens", "Top-1", "Top-3", "Top-5", "Top-10", "MRR", "Perplexity"], mixes.iter().map(row))
}

pub fn grey_text_table(rates: &[GreyTextRates]) -> String {
    let row = |rates: &GreyTextRates| {
        let cursors = [&rates.while_typing, &rates.at_every_token, &rates.at_line_start];
        let cells = cursors.map(|showings| format!("{:.1} / {:.1}", showings.shown, showings.right));
        [format!("{:.2}", rates.threshold), rates.lines.to_string()].into_iter().chain(cells).collect()
    };
    let header = ["Grey text from", "Lines", "Shown / right: while typing", "At every token", "At line start"];
    table(header, rates.iter().map(row))
}
