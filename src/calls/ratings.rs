//! FOCUS's Data Encoder: the sparse rating matrix of projects, declarations and invocations.

mod matrix;

pub use matrix::Matrix;
use serde::{Deserialize, Serialize};

use crate::Name;

/// An invocation: a column of the matrix.
pub type ApiId = u32;
/// A project: a slice of the matrix, numbered in the order of the corpus.
pub type ProjectId = u32;

/// The background data that FOCUS consults. An index provides it from shards, and an evaluation from memory.
pub trait Ratings {
    /// |P| of Eq. 1: how many projects there are.
    fn project_count(&self) -> usize;

    /// The projects that invoke `api`, in ascending order, each with how many of its declarations do.
    fn users(&self, api: ApiId) -> impl Iterator<Item = (ProjectId, u32)>;

    /// The length of a project's TF-IDF vector.
    fn norm(&self, project: ProjectId) -> f64;

    /// A project's declarations.
    fn slice(&self, project: ProjectId) -> &Slice;

    /// The name of `api`, which breaks ties.
    fn name(&self, api: ApiId) -> Name;

    /// For each project, the sum over `factors` of a factor times the project's count of its invocation.
    fn weighted_sums(&self, factors: &[(ApiId, f64)]) -> Vec<f64> {
        let mut sums = vec![0.0; self.project_count()];
        factors.iter().for_each(|&(api, factor)| add_users(self.users(api), factor, &mut sums));
        sums
    }
}

fn add_users(users: impl Iterator<Item = (ProjectId, u32)>, factor: f64, sums: &mut [f64]) {
    users.for_each(|(project, count)| sums[project as usize] += factor * f64::from(count));
}

/// One project's declarations in file order, each as the set of its invocations.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    /// How many invocations each declaration has.
    lengths: Vec<u32>,
    /// The invocations of one declaration after another, each ascending.
    invocations: Vec<ApiId>,
}

impl Slice {
    /// Adds a declaration. Repeats among its invocations count once.
    pub fn push(&mut self, invocations: impl IntoIterator<Item = ApiId>) {
        let mut row: Vec<ApiId> = invocations.into_iter().collect();
        row.sort_unstable();
        row.dedup();
        self.lengths.push(row.len() as u32);
        self.invocations.extend(row);
    }

    /// Each declaration's invocations, ascending.
    pub fn rows(&self) -> impl Iterator<Item = &[ApiId]> {
        let mut rest = self.invocations.as_slice();
        self.lengths.iter().map_while(move |&length| rest.split_off(..length as usize))
    }
}
