//! FOCUS's Data Encoder for a layer: each project's rows, and each API's users.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Corpus;
use super::examples::{Chosen, RowKey};
use crate::Name;
use crate::calls::focus;
use crate::calls::ratings::{ApiId, ProjectId, Ratings};
use crate::index::Reader;
use crate::index::model::Rows;

/// A project with more declarations keeps an even sample of this many as rows, besides its examples. Its term
/// frequencies still count them all.
const MAX_ROWS: usize = 2000;

#[derive(Default)]
pub struct Matrix {
    pub users: BTreeMap<ApiId, Vec<(ProjectId, u32)>>,
    pub rows: Vec<(ProjectId, Rows)>,
    pub names: Vec<(ProjectId, Vec<Name>)>,
    /// The row that each example became.
    pub row_of: FxHashMap<RowKey, u32>,
}

pub fn encode(corpus: &Corpus, examples: &Chosen) -> Matrix {
    let mut matrix = Matrix::default();
    for (place, project) in corpus.projects.iter().enumerate() {
        let (mut rows, mut names, mut invocations) = (Rows::default(), Vec::new(), Vec::new());
        let total: usize = project.artifacts.iter().map(|(artifact, _)| artifact.facts.rows.len()).sum();
        for (number, (key, row, apis)) in project.rows(place).enumerate() {
            invocations.extend(&apis);
            let is_example = examples.contains(key);
            if is_example {
                matrix.row_of.insert(key, names.len() as u32);
                rows.quoted.push(names.len() as u32);
            }
            if is_example || (number * MAX_ROWS) % total < MAX_ROWS {
                rows.slice.push(apis);
                names.push(row.name.clone());
            }
        }
        for (api, count) in focus::term_frequencies([invocations.as_slice()]) {
            matrix.users.entry(api).or_default().push((project.id, count));
        }
        matrix.rows.push((project.id, rows));
        matrix.names.push((project.id, names));
    }
    matrix
}

impl Matrix {
    /// The norm of every project of the stack.
    pub fn norms(&self, corpus: &Corpus, base: &Reader) -> Vec<f64> {
        let project_count = base.project_count() + corpus.projects.len();
        let mut terms = vec![Vec::new(); project_count];
        for api in 0..corpus.base.api_count() + corpus.new_apis.len() as ApiId {
            let users = base.users(api).chain(self.users.get(&api).into_iter().flatten().copied()).collect_vec();
            for &(project, count) in &users {
                terms[project as usize].push((count, users.len()));
            }
        }
        terms.into_iter().map(|terms| focus::norm(project_count, terms)).collect()
    }
}
