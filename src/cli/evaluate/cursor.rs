//! `nextcall evaluate cursor`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use itertools::Itertools;
use nextcall::answer::{Options, Place};
use nextcall::catalog::is_jdk;
use nextcall::evaluate::cursor::{Case, Outcome, Replay, Surroundings, sample};
use serde::Serialize;

use super::projects::Projects;
use crate::cli::folder::IndexOption;
use crate::cli::recommend::Ranking;
use crate::cli::table::percent;
use crate::cli::train::calls::read_weights;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    projects: Projects,
    #[command(flatten)]
    index: IndexOption,
    /// What the engine sees besides the file with the cursor.
    #[arg(long, value_enum, default_value = "project")]
    context: Surroundings,
    #[command(flatten)]
    ranking: Ranking,
    /// Replay at most this many cursors of each kind in each project, drawn with a fixed seed.
    #[arg(long, value_name = "COUNT")]
    sample: Option<usize>,
    /// Rank with the weights that `nextcall train calls` wrote into this folder.
    #[arg(long, value_name = "DIR")]
    weights: Option<PathBuf>,
    /// List each cursor whose call is not first.
    #[arg(long)]
    misses: bool,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    dot: Figures,
    line: Figures,
}

#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    all: Rates,
    jdk: Rates,
    library: Rates,
}

#[derive(Serialize)]
struct Rates {
    cursors: usize,
    top1: f64,
    top5: f64,
    /// How often the first example holds the true call.
    example: f64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let index = arguments.index.open()?;
    let weights = arguments.weights.as_deref().map(read_weights).transpose()?.map(Arc::new);
    let options = Options { examples: 1, ..arguments.ranking.options() };
    let outcomes = arguments
        .projects
        .map(&index, |_, project, truth| {
            let count = |place| if place == Place::Expression { 0 } else { arguments.sample.unwrap_or(usize::MAX) };
            let mut replay = Replay::new(index.clone(), weights.clone(), project, arguments.context)?;
            Ok(sample(Case::all(&truth), count)
                .into_iter()
                .map(|case| replay.outcome(case, &options))
                .collect::<Result<Vec<_>, _>>()?)
        })?
        .concat();
    ensure!(
        !outcomes.is_empty(),
        "there is no call to replay: check PATH, and that the truth's file names are relative to it"
    );
    let report = Report { dot: Figures::of(&outcomes, Place::Member), line: Figures::of(&outcomes, Place::Statement) };
    let mut out = io::stdout().lock();
    for Outcome { case, rank, first, .. } in
        outcomes.iter().filter(|outcome| arguments.misses && outcome.rank != Some(0))
    {
        let first = first.as_ref().map_or("nothing", |call| &call.api);
        eprintln!(
            "{}:{} {:?}: {} at {rank:?}, {first} first",
            case.file,
            case.cursor.0,
            case.place,
            case.truth.join(" ")
        );
    }
    if arguments.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    writeln!(out, "{:28} {:>7} {:>6} {:>6} {:>8}", "", "cursors", "top-1", "top-5", "example")?;
    for (place, figures) in [("After a dot", &report.dot), ("On a blank line", &report.line)] {
        for (kind, rates) in [("", &figures.all), (", JDK", &figures.jdk), (", libraries", &figures.library)] {
            writeln!(
                out,
                "{:28} {:7} {:6.1} {:6.1} {:8.1}",
                format!("{place}{kind}"),
                rates.cursors,
                rates.top1,
                rates.top5,
                rates.example
            )?;
        }
    }
    Ok(())
}

impl Figures {
    fn of(outcomes: &[Outcome], place: Place) -> Self {
        let rates = |is_counted: fn(bool) -> bool| {
            let counted = outcomes
                .iter()
                .filter(|outcome| {
                    outcome.case.place == place && is_counted(outcome.case.truth.iter().all(|api| is_jdk(api)))
                })
                .collect_vec();
            let rate = |test: &dyn Fn(&Outcome) -> bool| {
                percent(counted.iter().filter(|outcome| test(outcome)).count(), counted.len())
            };
            let top = |count| rate(&|outcome| outcome.rank.is_some_and(|rank| rank < count));
            Rates {
                cursors: counted.len(),
                top1: top(1),
                top5: top(5),
                example: rate(&|outcome| outcome.example_holds),
            }
        };
        Self { all: rates(|_| true), jdk: rates(|is_jdk| is_jdk), library: rates(|is_jdk| !is_jdk) }
    }
}
