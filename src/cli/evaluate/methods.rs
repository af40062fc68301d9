//! `nextcall evaluate methods`: Clone-Advisor's protocol on a folder of BigCloneBench methods.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nextcall::Name;
use nextcall::advisor::Strategy;
use nextcall::evaluate::methods::{Data, Method, Query, Rates, Report, evaluate, query_count};
use nextcall::tokens::Model;
use nextcall::tokens::stream::{END_OF_METHOD, START_OF_METHOD};
use serde::Deserialize;

use crate::cli::files::read_json_lines;
use crate::cli::inputs::progress;
use crate::cli::table::table;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder with methods.jsonl, queries.jsonl and web-queries.jsonl.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What finds the methods.
    #[arg(long, value_name = "NAME", default_value = "best")]
    strategy: Strategy,
    /// Sample other methods than the protocol's. Tune on that row alone.
    #[arg(long)]
    development: bool,
    /// Print JSON in place of tables.
    #[arg(long)]
    json: bool,
}

#[derive(Deserialize)]
struct MethodLine {
    id: u64,
    functionality: u32,
    tokens: String,
}

#[derive(Deserialize)]
struct QueryLine {
    window: String,
    method: Option<u64>,
    functionality: Option<u32>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let data = load(&arguments.folder)?;
    let bar = progress("Searching", query_count(&data, arguments.development));
    let report = evaluate(&Model::built_in(), &data, arguments.strategy, arguments.development, || bar.inc(1));
    drop(bar);
    let text = if arguments.json { serde_json::to_string(&report)? } else { tables(&report) };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn load(folder: &Path) -> Result<Data> {
    let path = folder.join("methods.jsonl");
    let mut places = HashMap::new();
    let methods = read_json_lines(&path, |line: MethodLine| {
        ensure!(places.insert(line.id, places.len()).is_none(), "the id {} stands twice", line.id);
        Ok(Method { tokens: split(&line.tokens), functionality: line.functionality })
    })?;
    ensure!(!methods.is_empty(), "{} holds no method", path.display());
    let query = |line: QueryLine| {
        let (before, typed) = line.window.rsplit_once(START_OF_METHOD).context("the window has no <soc>")?;
        let place = |id| places.get(&id).copied().with_context(|| format!("no method has the id {id}"));
        let method = line.method.map(place).transpose()?;
        let functionality = method.map(|place| methods[place].functionality).or(line.functionality);
        let functionality = functionality.context("the query has neither a method nor a functionality")?;
        Ok(Query { before: split(before), typed: split(typed), functionality, method })
    };
    let queries = read_json_lines(&folder.join("queries.jsonl"), query)?;
    Ok(Data { web_queries: read_json_lines(&folder.join("web-queries.jsonl"), query)?, queries, methods })
}

fn split(tokens: &str) -> Vec<Name> {
    tokens
        .split_whitespace()
        .filter(|token| ![START_OF_METHOD, END_OF_METHOD].contains(token))
        .map(Name::from)
        .collect()
}

fn tables(Report { in_corpus, removed, sample, web, perplexity }: &Report) -> String {
    let row = |(name, rates): (&str, &Rates)| {
        let Rates { queries, p1, p3, p5, p10, top3, top5, top10, mrr, exact_top1, exact_top10, exact_mrr } = rates;
        let percentages = [p1, p3, p5, p10, top3, top5, top10, mrr, exact_top1, exact_top10, exact_mrr];
        [name.to_owned(), queries.to_string()].into_iter().chain(percentages.map(|rate| format!("{rate:.1}"))).collect()
    };
    let header = "Setting,Queries,P@1,P@3,P@5,P@10,Top-3,Top-5,Top-10,MRR,Exact top-1,Exact top-10,Exact MRR";
    let settings = [("in_corpus", in_corpus), ("removed", removed), ("sample", sample), ("web", web)];
    let rates = table(header.split(','), settings.into_iter().map(row));
    let kinds = [
        ("Generated", perplexity.generated),
        ("Recommended first", perplexity.recommended),
        ("True", perplexity.truth),
    ];
    let rows = kinds.into_iter().filter_map(|(name, mean)| Some(vec![name.to_owned(), format!("{:.2}", mean?)]));
    [rates, table(["Method", "Mean perplexity"], rows)].join("\n\n")
}
