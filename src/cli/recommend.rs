//! `nextcall recommend`: answers for one cursor, or for a batch of requests.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use nextcall::advisor::Strategy;
use nextcall::answer::{Call, CallList, Example, Options, Place, Ranker, Request, Span};
use nextcall::index::Index;
use nextcall::text::{MAX_SOURCE_BYTES, Utf16};
use nextcall::tokens::{Model, NextToken, Predictor};
use nextcall::{Engine, Error};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::cursor::{line_and_column, offset, unmark};
use super::files::{cannot_read, read_source};
use super::folder::IndexOption;
use super::{read_sources, show};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nextcall recommend src/Main.java --at 12:20 --project src
  echo 'var path = Path.of(\"a.txt\"); Files.$0' | nextcall recommend -
  nextcall recommend --batch requests.jsonl")]
pub struct Arguments {
    /// A Java file, or - for standard input.
    #[arg(required_unless_present = "batch")]
    file: Option<PathBuf>,
    /// The cursor, counting lines and characters from 1 [default: where $0 stands]
    #[arg(long, value_name = "LINE:COLUMN", value_parser = line_and_column)]
    at: Option<(usize, usize)>,
    /// The folder of the file's project.
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// A file of requests, one JSON object a line, or - for standard input.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "at", "project"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    index: IndexOption,
    #[command(flatten)]
    ranking: Ranking,
    /// The most examples to list.
    #[arg(long, value_name = "COUNT", default_value_t = Options::default().examples)]
    examples: usize,
    /// How examples are found from the method's tokens.
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    strategy: Strategy,
    /// The most next tokens to list. With 0 the token model is not read.
    #[arg(long, value_name = "COUNT", default_value_t = 10, value_parser = clap::value_parser!(u8).range(..=10))]
    tokens: u8,
    /// Also give the rest of the line, if it is likely right.
    #[arg(long)]
    line: bool,
    /// Also generate the rest of the method, from this seed.
    #[arg(long, value_name = "SEED", num_args = 0..=1, default_missing_value = "0")]
    generate: Option<u64>,
    /// Also show examples that disable TLS checks, use ECB or DES, or concatenate SQL.
    #[arg(long)]
    insecure: bool,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

/// The options that decide a list of calls.
#[derive(clap::Args)]
pub struct Ranking {
    /// What orders the calls.
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    ranker: Ranker,
    /// FOCUS's k: how many similar projects are consulted.
    #[arg(long, value_name = "K", default_value_t = Options::default().neighbours)]
    neighbours: usize,
    /// FOCUS's N: the most calls to list.
    #[arg(long, value_name = "N", default_value_t = Options::default().calls)]
    calls: usize,
    /// Offer nothing that is newer than this Java release.
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u8).range(8..))]
    release: Option<u8>,
}

impl Ranking {
    pub fn options(&self) -> Options {
        Options {
            ranker: self.ranker,
            neighbours: self.neighbours,
            calls: self.calls,
            release: self.release,
            ..Options::default()
        }
    }
}

#[derive(Default, Serialize)]
pub struct Answer {
    #[serde(skip_serializing_if = "Value::is_null")]
    id: Value,
    place: Place,
    replace: Span,
    pub calls: Vec<Call>,
    pub fields: Vec<Call>,
    pub examples: Vec<Example>,
    pub tokens: Vec<NextToken>,
    /// The rest of the line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
    /// The whole method, as the model would finish it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generated: Option<String>,
    pub notice: Option<String>,
}

#[derive(Deserialize)]
struct BatchRequest {
    code: String,
    project: Option<PathBuf>,
    path: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let options = Options {
        examples: arguments.examples,
        insecure: arguments.insecure,
        strategy: arguments.strategy,
        ..arguments.ranking.options()
    };
    let needs_model = arguments.tokens > 0
        || arguments.line
        || arguments.generate.is_some()
        || arguments.strategy == Strategy::CloneAdvisor;
    let (index, model) = rayon::join(|| arguments.index.open(), || needs_model.then(Model::built_in));
    // The process ends with it, and freeing a project piece by piece would only keep the caller waiting.
    let mut session = ManuallyDrop::new(Session { arguments, index: index?, model, options, open: None });
    let mut out = io::stdout().lock();
    let Some(file) = &arguments.file else {
        return session.batch(arguments.batch.as_deref().unwrap_or(Path::new("-")), &mut out);
    };
    let text = read_source(open(file)?).with_context(|| cannot_read(file))?;
    ensure!(text.len() <= MAX_SOURCE_BYTES, Error::TooLarge(file.display().to_string()));
    let (text, cursor) = match arguments.at {
        Some((line, column)) => offset(&text, line, column).map(|cursor| (text, cursor))?,
        None => unmark(text).context("give the cursor with --at LINE:COLUMN, or mark it with $0")?,
    };
    let within = |project: &PathBuf| {
        fs::canonicalize(file).ok()?.strip_prefix(fs::canonicalize(project).ok()?).ok().map(Path::to_owned)
    };
    let path = arguments.project.as_ref().and_then(within).unwrap_or_else(|| file.clone());
    let answer = session.answer(arguments.project.as_deref(), &path.to_string_lossy(), text, cursor)?;
    if arguments.json { Ok(writeln!(out, "{}", serde_json::to_string(&answer)?)?) } else { Ok(show::answer(&answer)?) }
}

/// Answers one request after another, and keeps the last project open.
struct Session<'a> {
    arguments: &'a Arguments,
    index: Arc<Index>,
    model: Option<Arc<Model>>,
    options: Options,
    open: Option<(PathBuf, Engine)>,
}

impl Session<'_> {
    fn batch(&mut self, file: &Path, out: &mut impl Write) -> Result<()> {
        let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(open(file)?);
        let lines = BufReader::new(decoded).lines().map_ok(|line| line.split('\r').map(str::to_owned).collect_vec());
        for (number, line) in lines.flatten_ok().enumerate() {
            let line = line.with_context(|| cannot_read(file))?;
            if line.trim().is_empty() {
                continue;
            }
            let request =
                serde_json::from_str::<Value>(&line).with_context(|| format!("line {} is not JSON", number + 1));
            let id = request.as_ref().ok().and_then(|request| request.get("id")).cloned().unwrap_or_default();
            match request.and_then(|request| self.batched(serde_json::from_value(request)?)) {
                Ok(answer) => writeln!(out, "{}", serde_json::to_string(&Answer { id, ..answer })?)?,
                Err(error) => writeln!(out, "{}", json!({ "id": id, "error": format!("{error:#}") }))?,
            }
        }
        Ok(())
    }

    fn batched(&mut self, BatchRequest { code, project, path }: BatchRequest) -> Result<Answer> {
        let (text, cursor) = unmark(code).context("the code has no $0 to mark the cursor")?;
        let path = path.unwrap_or_else(|| "the code".to_owned());
        let relative = project
            .as_ref()
            .and_then(|project| Path::new(&path).strip_prefix(project).ok().filter(|_| Path::new(&path).is_absolute()));
        self.answer(project.as_deref(), &relative.map_or(path.as_str().into(), Path::to_string_lossy), text, cursor)
    }

    fn answer(&mut self, project: Option<&Path>, path: &str, text: String, cursor: Utf16) -> Result<Answer> {
        let path = path.replace('\\', "/").trim_start_matches("./").to_owned();
        let request = Request { path, cursor, options: self.options.clone() };
        let mut alone = Engine::new(self.index.clone());
        let (arguments, index, model) = (self.arguments, self.index.clone(), self.model.clone());
        let engine = match project {
            Some(folder) => self.project(folder)?,
            None => &mut alone,
        };
        let saved = engine.text(&request.path).map(str::to_owned);
        engine.set_file(&request.path, text.clone())?;
        // A new predictor has read nothing, so no answer depends on the requests before it.
        let read_ahead = |model| {
            let (mut predictor, (before, after)) = (Predictor::new(model), text.split_at(cursor.to_byte(&text)));
            predictor.move_to(before, after);
            predictor.read(usize::MAX);
            predictor
        };
        // Reading takes longer than all that needs no model.
        let (predictor, begun) = rayon::join(|| model.map(read_ahead), || begin(engine, &index, &request, arguments));
        predictor.into_iter().for_each(|predictor| engine.set_predictor(predictor));
        let answer = begun.and_then(|begun| finish(begun, engine, &request, arguments));
        match saved {
            Some(text) => engine.set_file(&request.path, text)?,
            None => engine.remove_file(&request.path),
        }
        Ok(answer?)
    }

    fn project(&mut self, folder: &Path) -> Result<&mut Engine> {
        let open = match self.open.take().filter(|(open, _)| open == folder) {
            Some(open) => open,
            None => {
                let mut engine = Engine::new(self.index.clone());
                read_sources(folder)?
                    .sources
                    .into_iter()
                    .try_for_each(|source| engine.set_file(&source.path, source.text))?;
                (folder.to_owned(), engine)
            }
        };
        Ok(&mut self.open.insert(open).1)
    }
}

/// The part of an answer that needs no model.
fn begin(engine: &mut Engine, index: &Index, request: &Request, arguments: &Arguments) -> Result<Answer, Error> {
    let CallList { place, replace, calls, notice, .. } = engine.calls(request)?;
    let (fields, calls) = calls.into_iter().partition(|call| call.field);
    let examples = if arguments.strategy == Strategy::Best { engine.examples(request)? } else { Vec::new() };
    if arguments.tokens > 0 {
        index.token_counts()?;
    }
    Ok(Answer { place, replace, calls, fields, examples, notice, ..Answer::default() })
}

fn finish(mut answer: Answer, engine: &mut Engine, request: &Request, arguments: &Arguments) -> Result<Answer, Error> {
    if arguments.tokens > 0 {
        answer.tokens = engine.next_tokens(request)?;
        answer.tokens.truncate(arguments.tokens.into());
    }
    if arguments.strategy == Strategy::CloneAdvisor {
        answer.examples = engine.examples(request)?;
    }
    if arguments.line {
        answer.line = engine.grey_text(request)?.map(|grey| grey.text);
    }
    if let Some(seed) = arguments.generate {
        answer.generated = Some(engine.generate_method(request, seed)?.code);
    }
    Ok(answer)
}

fn open(file: &Path) -> Result<Box<dyn Read>> {
    if file == "-" {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(file).with_context(|| cannot_read(file))?))
}
