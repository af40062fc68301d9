//! The paper's section IV-B2: which projects are tested, what is asked of each, and what is hidden.

use std::ops::Range;

use itertools::Itertools;

use super::Corpus;
use crate::calls::ratings::ApiId;
use crate::calls::unordered::{Declaration, LEAST_CALLS, Query};

/// How many folds there are.
pub const FOLDS: usize = 10;

/// How many development queries a project gives for one configuration, at most.
const DEVELOPMENT_QUERIES: usize = 4;

/// A row of the paper's Table I.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Configuration {
    /// Its name in the paper.
    pub name: &'static str,
    /// Whether all declarations are written, or the first half.
    pub is_late: bool,
    /// π: how many calls of the active declaration are given.
    pub given: usize,
}

/// The paper's four.
pub const CONFIGURATIONS: [Configuration; 4] = [
    Configuration { name: "C1.1", is_late: false, given: 1 },
    Configuration { name: "C1.2", is_late: false, given: 4 },
    Configuration { name: "C2.1", is_late: true, given: 1 },
    Configuration { name: "C2.2", is_late: true, given: 4 },
];

/// A question, and its hidden answer.
pub struct Case<'a> {
    pub configuration: Configuration,
    pub query: Query<'a>,
    /// The whole of the active declaration.
    pub active: Declaration<'a>,
    /// Its calls in file order.
    pub sequence: &'a [ApiId],
}

impl Case<'_> {
    pub fn truth(&self) -> &[ApiId] {
        &self.sequence[self.configuration.given..]
    }
}

/// The projects of a fold: project `i` of `n` is in fold ⌊10 i / n⌋.
pub fn fold(fold: usize, project_count: usize) -> Range<usize> {
    (fold * project_count).div_ceil(FOLDS)..((fold + 1) * project_count).div_ceil(FOLDS)
}

/// The declarations of a test project that are long enough to count.
pub struct TestProject<'a> {
    declarations: Vec<Declaration<'a>>,
    sequences: Vec<&'a [ApiId]>,
}

impl<'a> TestProject<'a> {
    pub fn new(corpus: &'a Corpus, project: usize) -> Self {
        let all = corpus.projects[project].declarations().zip(corpus.sequences[project].iter().map(Vec::as_slice));
        let (declarations, sequences) = all.filter(|(_, sequence)| sequence.len() >= LEAST_CALLS).unzip();
        Self { declarations, sequences }
    }

    /// The paper's cases: one for each configuration, or none if no declaration is long enough.
    pub fn cases(&self) -> Vec<Case<'_>> {
        let case = |configuration: Configuration| Some(self.case(configuration, self.active(configuration.is_late)?));
        CONFIGURATIONS.into_iter().filter_map(case).collect()
    }

    /// Cases to choose signals and settings by: the declarations just before the paper's, never those themselves.
    pub fn development_cases(&self) -> Vec<Case<'_>> {
        let (Some(early), Some(late)) = (self.active(false), self.active(true)) else { return Vec::new() };
        let cases = CONFIGURATIONS.into_iter().flat_map(|configuration| {
            let others = if configuration.is_late { early + 1..late } else { 0..early };
            others.rev().take(DEVELOPMENT_QUERIES).map(move |active| self.case(configuration, active))
        });
        cases.collect()
    }

    fn active(&self, is_late: bool) -> Option<usize> {
        let count = self.declarations.len();
        (count > 0).then(|| if is_late { count } else { (count / 2).max(1) } - 1)
    }

    fn case(&self, configuration: Configuration, place: usize) -> Case<'_> {
        let (active, sequence) = (self.declarations[place], self.sequences[place]);
        let calls = sequence[..configuration.given].iter().copied().sorted().collect();
        Case {
            configuration,
            query: Query { name: active.name, calls, context: &self.declarations[..place] },
            active,
            sequence,
        }
    }
}
