//! Turns projects into the transformer's training data.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::byte_pairs::learn_merges;
use super::duplicates::{Seen, Sketch};
use crate::tokens::stream::{self, END_OF_METHOD, NUMBER, START_OF_METHOD};
use crate::tokens::vocabulary::{Piece, START_OF_TEXT, Vocabulary, reserved};

const PIECE_COUNT: usize = 8192;
/// One project in this many is set aside for validation.
const VALIDATION_EVERY: u64 = 12;
const MAX_VALIDATION_TOKENS_OF_PROJECT: usize = 30_000;
const MAX_TOKENS_OF_PROJECT: usize = 1_200_000;
/// A file with a larger share of literals is a table, not a program.
const MAX_LITERAL_SHARE: f32 = 0.25;
/// A name is ordinary if at least one project in this many uses it.
const ORDINARY_EVERY: usize = 25;

/// The source files of one product.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Project {
    /// Decides whether it is for training or for validation.
    pub name: String,
    /// The text of each file.
    pub files: Vec<String>,
}

/// What [`prepare`] gives.
pub struct Prepared {
    /// The vocabulary.
    pub description: Description,
    /// The training files, one after another.
    pub training: Vec<Piece>,
    /// The validation files, likewise.
    pub validation: Vec<Piece>,
    /// The validation files as text, for fitting what comes after the transformer.
    pub validation_projects: Vec<Project>,
}

/// The vocabulary, as `training/data.py` reads it.
#[derive(Serialize)]
pub struct Description {
    merges: Vec<[Piece; 2]>,
    pieces: usize,
    start_of_text: Option<Piece>,
    start_of_method: Option<Piece>,
    end_of_method: Option<Piece>,
    number: Option<Piece>,
    spellings: [Option<Piece>; stream::SPELLINGS.len()],
    open_brace: Piece,
    /// Pieces of names that can stand for each other: alike in their case, and in whether they end a token.
    name_classes: Vec<Vec<Piece>>,
}

/// Splits `projects` so that no two files, nor a file and one of `held_out`, are near-duplicates.
pub fn prepare(projects: &[Project], held_out: &[Project]) -> Prepared {
    let (validation, training): (Vec<_>, Vec<_>) =
        projects.iter().partition(|project| xxh3_64(project.name.as_bytes()).is_multiple_of(VALIDATION_EVERY));
    let mut seen = Seen::default();
    for project in held_out {
        new_files(project, &mut seen);
    }
    let mut validation_files = validation.iter().map(|project| new_files(project, &mut seen)).collect_vec();
    let mut training_files = training.iter().map(|project| new_files(project, &mut seen)).collect_vec();

    let usage = usage(&training_files);
    for files in &mut validation_files {
        fastrand::Rng::with_seed(0).shuffle(files);
        keep_first(files, MAX_VALIDATION_TOKENS_OF_PROJECT);
    }
    for files in &mut training_files {
        files.sort_by_cached_key(|file| Reverse(ordinariness(file, &usage, training.len())));
        keep_first(files, MAX_TOKENS_OF_PROJECT);
    }

    let merges = learn_merges(usage.iter().map(|(&token, usage)| (token, usage.weight)), PIECE_COUNT);
    let vocabulary = Vocabulary::new(&merges).expect("each merge joins earlier pieces");
    let as_text = |(project, files): (&&Project, &Vec<File>)| Project {
        name: project.name.clone(),
        files: files.iter().map(|file| file.text.to_owned()).collect(),
    };
    Prepared {
        training: pieces(&training_files, &vocabulary),
        validation: pieces(&validation_files, &vocabulary),
        validation_projects: validation.iter().zip(&validation_files).map(as_text).collect(),
        description: describe(merges, &vocabulary),
    }
}

struct File<'a> {
    text: &'a str,
    tokens: Vec<&'a str>,
}

/// The files of `project` that hold a method and are unlike all `seen`.
fn new_files<'a>(project: &'a Project, seen: &mut Seen) -> Vec<File<'a>> {
    let read = |text: &'a String| {
        let tokens = stream::code_tokens(text).map(|token| stream::spell(&token, text)).collect_vec();
        let sketch = Sketch::new(tokens.iter().copied().unique().filter(|token| stream::is_name(token)));
        (File { text, tokens }, sketch)
    };
    let is_program = |file: &File| {
        let literals = file.tokens.iter().filter(|token| reserved(token).is_some()).count();
        file.tokens.contains(&"(") && (literals as f32) < file.tokens.len() as f32 * MAX_LITERAL_SHARE
    };
    let files: Vec<_> = project.files.par_iter().map(read).collect();
    files.into_iter().filter_map(|(file, sketch)| (seen.insert(sketch) && is_program(&file)).then_some(file)).collect()
}

#[derive(Default)]
struct Usage {
    projects: usize,
    /// Each project adds the square root of its count, so that no project's own names fill the vocabulary.
    weight: i64,
}

fn usage<'a>(projects: &[Vec<File<'a>>]) -> FxHashMap<&'a str, Usage> {
    let mut usage = FxHashMap::<_, Usage>::default();
    for files in projects {
        for (token, count) in files.iter().flat_map(|file| file.tokens.iter().copied()).counts() {
            let usage = usage.entry(token).or_default();
            usage.projects += 1;
            usage.weight += count.isqrt() as i64;
        }
    }
    usage
}

/// How many of a thousand distinct names of `file` are ordinary: application code has more than a framework's core.
fn ordinariness(file: &File, usage: &FxHashMap<&str, Usage>, project_count: usize) -> usize {
    let names = file.tokens.iter().unique().filter(|token| stream::is_name(token)).collect_vec();
    let ordinary = names.iter().filter(|name| usage[**name].projects * ORDINARY_EVERY >= project_count).count();
    1000 * ordinary / (names.len() + 10)
}

fn keep_first(files: &mut Vec<File>, mut token_budget: usize) {
    files.retain(|file| token_budget.checked_sub(file.tokens.len()).map(|left| token_budget = left).is_some());
}

fn pieces(projects: &[Vec<File>], vocabulary: &Vocabulary) -> Vec<Piece> {
    let mut splits = FxHashMap::default();
    let mut pieces = Vec::new();
    for token in projects.iter().flatten().flat_map(|file| marked(&file.tokens)) {
        pieces.extend_from_slice(splits.entry(token).or_insert_with(|| vocabulary.split(token)));
    }
    pieces
}

fn marked<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let mut marked = vec![START_OF_TEXT];
    let mut done = 0;
    for method in stream::methods(tokens).closed {
        marked.extend(
            [&tokens[done..method.start], &[START_OF_METHOD], &tokens[method.clone()], &[END_OF_METHOD]].concat(),
        );
        done = method.end;
    }
    marked.extend(&tokens[done..]);
    marked
}

fn describe(merges: Vec<[Piece; 2]>, vocabulary: &Vocabulary) -> Description {
    let class = |piece| {
        let text =
            str::from_utf8(vocabulary.text(piece)).ok().filter(|text| text.is_ascii() && stream::is_name(text))?;
        let case = (text.starts_with(char::is_uppercase), text.contains(char::is_lowercase));
        Some(((case, vocabulary.ends_token(piece)), piece))
    };
    let classes = (0..vocabulary.piece_count() as Piece).filter_map(class).into_group_map();
    Description {
        merges,
        pieces: vocabulary.piece_count(),
        start_of_text: reserved(START_OF_TEXT),
        start_of_method: reserved(START_OF_METHOD),
        end_of_method: reserved(END_OF_METHOD),
        number: reserved(NUMBER),
        spellings: stream::SPELLINGS.map(reserved),
        open_brace: vocabulary.split("{")[0],
        name_classes: classes.into_values().sorted().collect(),
    }
}
