//! FOCUS's evaluation (the paper's section IV-B), on its authors' data.
//!
//! A ranker is given the training projects and a [`Query`]. The answer stays in the case, which it never sees.

mod corpus;
mod plot;
mod protocol;
mod report;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::time::Instant;

pub use corpus::{Corpus, CorpusBuilder};
use itertools::Itertools;
pub use plot::plot;
pub use protocol::FOLDS;
use rayon::prelude::*;
pub use report::{Rates, Report, Results, Spread};
use rustc_hash::FxHashSet;

use self::protocol::{CONFIGURATIONS, Case, TestProject};
use self::report::Outcome;
use crate::Name;
use crate::calls::focus;
use crate::calls::ratings::{ApiId, Matrix, Ratings};
use crate::calls::unordered::{self, Background, LEAST_CALLS, Lexicon, Project, Query};

/// How many recommendations join the query's calls in what Code Builder looks for.
const SNIPPET_CALLS: usize = 5;

/// What orders the calls.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Ranker {
    /// Votes, counts and names, with weights that are fitted on the other folds.
    Best,
    /// The paper's equations.
    Focus,
    /// The calls that the most projects make.
    Popularity,
}

/// What is measured.
#[derive(Debug, Clone, PartialEq)]
pub struct Options {
    /// What orders the calls.
    pub ranker: Ranker,
    /// k: how many projects FOCUS and Code Builder consult.
    pub neighbours: usize,
    /// The values of N, the length of the list.
    pub lengths: Vec<usize>,
    /// Whether a project is tested against all others, and not against the other nine folds.
    pub leave_one_out: bool,
    /// Whether other declarations than the paper's are asked about, to tune on.
    pub development: bool,
}

/// The data set gives no query.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is nothing to test: no project has enough declarations with {LEAST_CALLS} or more distinct invocations")]
pub struct NoQueries;

/// Runs the protocol. `fold_done` is called after each of the [`FOLDS`].
pub fn evaluate(corpus: &Corpus, options: &Options, mut fold_done: impl FnMut()) -> Result<Report, NoQueries> {
    let lexicon = (options.ranker == Ranker::Best).then(|| Lexicon::new(&corpus.names));
    let mut outcomes = Vec::new();
    for fold in 0..FOLDS {
        let tested = protocol::fold(fold, corpus.projects.len());
        // Leaving one out also uses the weights of the project's fold, which have not seen it.
        let weights =
            lexicon.as_ref().filter(|_| !tested.is_empty()).map(|lexicon| (lexicon, fit(corpus, lexicon, fold)));
        let size = if options.leave_one_out { 1 } else { tested.len().max(1) };
        let rounds = tested.into_par_iter().step_by(size).map(|start| start..start + size);
        outcomes.par_extend(rounds.flat_map_iter(|tested| {
            Round::new(corpus, options, tested, weights.as_ref().map(|(lexicon, ranker)| (*lexicon, ranker))).run()
        }));
        fold_done();
    }
    if outcomes.is_empty() { Err(NoQueries) } else { Ok(report::summarise(&outcomes, &options.lengths)) }
}

fn fit(corpus: &Corpus, lexicon: &Lexicon, tested: usize) -> unordered::Ranker {
    let projects = |fold| corpus.projects[protocol::fold(fold, corpus.projects.len())].iter().collect();
    unordered::Ranker::fit(lexicon, &(0..FOLDS).filter(|&fold| fold != tested).map(projects).collect_vec())
}

/// Some projects, tested against all the rest.
struct Round<'a> {
    corpus: &'a Corpus,
    options: &'a Options,
    tested: Range<usize>,
    /// The place in the corpus of each project of `matrix`.
    training: Vec<usize>,
    matrix: Matrix<'a>,
    method: Method<'a>,
}

enum Method<'a> {
    Best(&'a unordered::Ranker, Box<Background<'a>>),
    Focus,
    Popularity(Vec<ApiId>),
}

impl<'a> Round<'a> {
    fn new(
        corpus: &'a Corpus,
        options: &'a Options,
        tested: Range<usize>,
        weights: Option<(&'a Lexicon, &'a unordered::Ranker)>,
    ) -> Self {
        let training = (0..corpus.projects.len()).filter(|project| !tested.contains(project)).collect_vec();
        let projects: Vec<&Project> = training.iter().map(|&project| &corpus.projects[project]).collect();
        let matrix = Matrix::new(&corpus.names, projects.iter().map(|project| &project.slice).collect());
        let method = match weights {
            Some((lexicon, ranker)) => Method::Best(ranker, Box::new(Background::new(lexicon, &projects))),
            None if options.ranker == Ranker::Focus => Method::Focus,
            None => Method::Popularity(by_popularity(&matrix, corpus.names.len())),
        };
        Self { corpus, options, tested, training, matrix, method }
    }

    fn run(&self) -> Vec<Outcome> {
        let projects = self.tested.clone().map(|project| TestProject::new(self.corpus, project)).collect_vec();
        let cases_of = if self.options.development { TestProject::development_cases } else { TestProject::cases };
        let cases = projects.iter().flat_map(cases_of).collect_vec();
        let asked: FxHashSet<ApiId> = cases.iter().map(|case| case.active.name).collect();
        let known = self.training.iter().flat_map(|&project| self.corpus.projects[project].declarations());
        let namesakes: FxHashSet<_> = known.filter(|declaration| asked.contains(&declaration.name)).collect();
        cases.par_iter().map(|case| self.judge(case, namesakes.contains(&case.active))).collect()
    }

    fn recommend(&self, query: &Query) -> Vec<Name> {
        let length = self.options.lengths.iter().copied().fold(SNIPPET_CALLS, usize::max);
        let name = |api| self.matrix.name(api);
        match &self.method {
            Method::Best(ranker, background) => {
                ranker.rank(background, query).into_iter().map(|(name, _)| name).take(length).collect()
            }
            Method::Focus => {
                let rated =
                    focus::recommend(&self.matrix, &query.term_frequencies(), &query.calls, self.options.neighbours);
                rated.into_iter().map(|(api, _)| name(api)).take(length).collect()
            }
            Method::Popularity(calls) => {
                calls.iter().copied().filter(|call| !query.calls.contains(call)).map(name).take(length).collect()
            }
        }
    }

    fn judge(&self, case: &Case, has_clone: bool) -> Outcome {
        let start = Instant::now();
        let names = self.recommend(&case.query);
        let time = start.elapsed();
        let id = |name| self.corpus.names.binary_search(name).ok().map(|id| id as ApiId);
        let calls = names.iter().map(id).collect_vec();
        Outcome {
            configuration: case.configuration.name,
            hits: calls.iter().map(|call| call.is_some_and(|call| case.truth().contains(&call))).collect(),
            truth_count: case.truth().len(),
            has_clone,
            time,
            levenshtein: (case.configuration == CONFIGURATIONS[1]).then(|| {
                let snippet = self.snippet(&case.query, calls.iter().take(SNIPPET_CALLS).flatten());
                strsim::generic_levenshtein(&snippet.to_vec(), &case.sequence.to_vec())
            }),
        }
    }

    /// The calls of Code Builder's first snippet in file order, or none if it has no snippet.
    fn snippet<'b>(&self, query: &'b Query, recommended: impl Iterator<Item = &'b ApiId>) -> &[ApiId] {
        let neighbours = focus::nearest_projects(&self.matrix, &query.term_frequencies(), self.options.neighbours);
        let wanted = query.calls.iter().chain(recommended).copied().collect_vec();
        let found = focus::build_code(&self.matrix, &neighbours, &wanted, 1, |_, _| true);
        found
            .first()
            .map_or(&[], |found| &self.corpus.sequences[self.training[found.neighbour.project as usize]][found.row])
    }
}

/// The invoked names, from the one that the most projects make. Of equals, the first by name comes first.
fn by_popularity(matrix: &Matrix, name_count: usize) -> Vec<ApiId> {
    let users = |api| matrix.users(api).count();
    (0..name_count as ApiId).filter(|&api| users(api) > 0).sorted_by_key(|&api| std::cmp::Reverse(users(api))).collect()
}
