//! FOCUS's Data Encoder: the sparse rating matrix of projects, declarations and invocations.

use serde::{Deserialize, Serialize};

use super::focus;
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

    /// [`focus::term_frequencies`] in no order, with no sorting. `zeros` has an entry for each id, and is left as it was.
    fn term_frequencies(&self, zeros: &mut [u32]) -> Vec<(ApiId, u32)> {
        for &api in &self.invocations {
            zeros[api as usize] += 1;
        }
        let counts = self.invocations.iter().map(|&api| (api, std::mem::take(&mut zeros[api as usize])));
        counts.filter(|&(_, count)| count > 0).collect()
    }
}

/// Ratings that are held in memory.
pub struct Matrix<'a> {
    names: &'a [Name],
    slices: Vec<&'a Slice>,
    /// Where each invocation's users start in `users`, and where the last one's end.
    starts: Vec<usize>,
    users: Vec<(ProjectId, u32)>,
    norms: Vec<f64>,
}

impl<'a> Matrix<'a> {
    /// Encodes projects whose invocations are places in `names`.
    pub fn new(names: &'a [Name], slices: Vec<&'a Slice>) -> Self {
        let mut counts = vec![0; names.len()];
        let terms: Vec<_> = slices.iter().map(|slice| slice.term_frequencies(&mut counts)).collect();
        for &(api, _) in terms.iter().flatten() {
            counts[api as usize] += 1;
        }
        let with_users = |&(api, count): &(ApiId, u32)| (count, counts[api as usize] as usize);
        let norms = terms.iter().map(|terms| focus::norm(slices.len(), terms.iter().map(with_users))).collect();

        // Each entry starts as the end of its invocation's users, and moves down as they are filled in.
        let mut total = 0;
        let ends = counts.iter().chain(&[0]).map(|&count| {
            total += count as usize;
            total
        });
        let mut starts: Vec<usize> = ends.collect();
        let mut users = vec![(0, 0); total];
        for (project, terms) in terms.iter().enumerate().rev() {
            for &(api, count) in terms {
                starts[api as usize] -= 1;
                users[starts[api as usize]] = (project as ProjectId, count);
            }
        }
        Self { names, slices, starts, users, norms }
    }
}

impl Ratings for Matrix<'_> {
    fn project_count(&self) -> usize {
        self.slices.len()
    }

    fn users(&self, api: ApiId) -> impl Iterator<Item = (ProjectId, u32)> {
        let range = match self.starts.get(api as usize..) {
            Some(&[start, end, ..]) => start..end,
            _ => 0..0,
        };
        self.users[range].iter().copied()
    }

    fn norm(&self, project: ProjectId) -> f64 {
        self.norms[project as usize]
    }

    fn slice(&self, project: ProjectId) -> &Slice {
        self.slices[project as usize]
    }

    fn name(&self, api: ApiId) -> Name {
        self.names[api as usize].clone()
    }
}
