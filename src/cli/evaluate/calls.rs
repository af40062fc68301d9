//! `nextcall evaluate calls`: FOCUS's protocol on a folder of its data.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use itertools::Itertools;
use nextcall::dataset;
use nextcall::evaluate::calls::{
    Corpus, CorpusBuilder, FOLDS, Options, Ranker, Rates, Report, Results, evaluate, plot,
};

use crate::cli::files::{cannot_write, read_text};
use crate::cli::index::datasets;
use crate::cli::table::table;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder with List.txt and the project files that it names, in FOCUS's format or as .arff.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What orders the calls.
    #[arg(long, value_name = "NAME", default_value = "best")]
    ranker: Ranker,
    /// How many similar projects FOCUS and Code Builder consult.
    #[arg(long, value_name = "K", default_value = "10")]
    neighbours: NonZeroUsize,
    /// The lengths of the list to report.
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "1,5,10,15,20")]
    top: Vec<NonZeroUsize>,
    /// Test each project against all others, not against the other nine folds.
    #[arg(long)]
    leave_one_out: bool,
    /// Ask about other declarations than the protocol's. Tune on these, never on the protocol's.
    #[arg(long)]
    development: bool,
    /// Also draw precision against recall in this SVG file.
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Print JSON in place of tables.
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let corpus = load(&arguments.folder)?;
    let options = Options {
        ranker: arguments.ranker,
        neighbours: arguments.neighbours.get(),
        lengths: arguments.top.iter().map(|length| length.get()).sorted().dedup().collect(),
        leave_one_out: arguments.leave_one_out,
        development: arguments.development,
    };
    let progress = ProgressBar::new(FOLDS as u64);
    progress.tick();
    let report = evaluate(&corpus, &options, || progress.inc(1));
    progress.finish_and_clear();
    let report = report?;
    let text = if arguments.json { serde_json::to_string(&report)? } else { tables(&report, &options.lengths) };
    writeln!(io::stdout(), "{text}")?;
    if let Some(path) = &arguments.plot {
        fs::write(path, plot(&report)).with_context(|| cannot_write(path))?;
    }
    Ok(())
}

fn load(folder: &Path) -> Result<Corpus> {
    let list_path = folder.join(dataset::LIST_FILE);
    let list = read_text(&list_path)?;
    let names = dataset::read_list(&list);
    ensure!(names.len() >= 2, "{} must name at least two projects, one a line", list_path.display());
    let repeated = names.iter().duplicates().join(", ");
    ensure!(repeated.is_empty(), "{} names {repeated} twice, so it would be tested on itself", list_path.display());
    let mut builder = CorpusBuilder::default();
    for path in names.iter().map(|name| folder.join(name)) {
        let text = read_text(&path)?;
        let declarations = datasets::parse(&path, &text)?;
        if declarations.is_empty() {
            eprintln!("warning: {} has no declarations", path.display());
        }
        builder.push(&declarations);
    }
    Ok(builder.finish())
}

fn tables(report: &Report, lengths: &[usize]) -> String {
    let header = |title| [title].into_iter().chain(report.keys().copied());
    let rates = |title, of: fn(&Results) -> &Rates| {
        let mut rows = vec![row(report, "Queries", |results| Some(of(results).queries.to_string()))];
        for (place, metric) in ["Success", "Precision", "Recall"].into_iter().enumerate() {
            rows.extend(lengths.iter().map(|length| {
                row(report, &format!("{metric}@{length}"), |results| {
                    let Rates { success, precision, recall, .. } = of(results);
                    [success, precision, recall][place].get(length).map(|rate| format!("{rate:.1}"))
                })
            }));
        }
        table(header(title), rows)
    };
    let others = vec![
        row(report, "Milliseconds, mean", |results| Some(format!("{:.3}", results.milliseconds.mean))),
        row(report, "Milliseconds, median", |results| Some(format!("{:.3}", results.milliseconds.median))),
        row(report, "Levenshtein, mean", |results| Some(format!("{:.1}", results.levenshtein?.mean))),
        row(report, "Levenshtein, median", |results| Some(format!("{:.0}", results.levenshtein?.median))),
    ];
    let all = rates("All, in percent", |results| &results.all);
    let no_clone = rates("No clone, in percent", |results| &results.no_clone);
    [all, no_clone, table(header("One recommendation"), others)].join("\n\n")
}

fn row(report: &Report, label: &str, cell: impl Fn(&Results) -> Option<String>) -> Vec<String> {
    [label.to_owned()].into_iter().chain(report.values().map(|results| cell(results).unwrap_or_default())).collect()
}
