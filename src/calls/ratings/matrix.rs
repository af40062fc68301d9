//! Ratings that are held in memory.

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::{ApiId, ProjectId, Ratings, Slice, add_users};
use crate::Name;
use crate::calls::focus;

/// An invocation also gets a dense column if it has this many users, and one project in [`DENSE_SHARE`] is among them.
const DENSE_USERS: usize = 64;
const DENSE_SHARE: usize = 16;

/// The counts of as many projects as can be summed in registers.
type Block = [i8; BLOCK];
const BLOCK: usize = 64;

/// The rating matrix of some projects.
pub struct Matrix<'a> {
    names: &'a [Name],
    slices: Vec<&'a Slice>,
    /// Where each invocation's users start in `users`, and where the last one's end.
    starts: Vec<usize>,
    users: Vec<(ProjectId, u32)>,
    norms: Vec<f64>,
    /// Every project's count of a popular invocation, a byte each. Apps that bundle the same libraries have a million
    /// users of one query's invocations, and bytes are added up several times faster than a list of users.
    columns: FxHashMap<ApiId, Vec<Block>>,
}

impl<'a> Matrix<'a> {
    /// Encodes projects whose invocations are places in `names`.
    pub fn new(names: &'a [Name], slices: Vec<&'a Slice>) -> Self {
        let mut counts = vec![0; names.len()];
        let terms: Vec<_> = slices.iter().map(|slice| term_frequencies(slice, &mut counts)).collect();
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
        let mut matrix = Self { names, slices, starts, users, norms, columns: FxHashMap::default() };
        let least_users = DENSE_USERS.max(terms.len() / DENSE_SHARE);
        let popular = (0..).zip(counts).filter(|&(_, users)| users as usize >= least_users);
        matrix.columns = popular.filter_map(|(api, _)| Some((api, matrix.column(api)?))).collect();
        matrix
    }

    /// Nothing if a count is too large for a signed byte.
    fn column(&self, api: ApiId) -> Option<Vec<Block>> {
        let mut column = vec![[0; BLOCK]; self.project_count().div_ceil(BLOCK)];
        for (project, count) in self.users(api) {
            column.as_flattened_mut()[project as usize] = count.try_into().ok()?;
        }
        Some(column)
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

    fn weighted_sums(&self, factors: &[(ApiId, f64)]) -> Vec<f64> {
        let mut sums = vec![0.0; self.project_count()];
        let mut dense = Vec::new();
        for &(api, factor) in factors {
            match self.columns.get(&api) {
                Some(column) => dense.push((&column[..], factor as f32)),
                None => add_users(self.users(api), factor, &mut sums),
            }
        }
        // Each group is summed in 32 bits, which a longer one would round too often.
        dense.chunks(32).for_each(|group| add_columns(group, &mut sums));
        sums
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_columns(columns: &[(&[Block], f32)], sums: &mut [f64]) {
    for (block, sums) in sums.chunks_mut(BLOCK).enumerate() {
        let mut parts = [0.0; BLOCK];
        for &(column, factor) in columns {
            for (part, &count) in parts.iter_mut().zip(&column[block]) {
                *part += f32::from(count) * factor;
            }
        }
        sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += f64::from(part));
    }
}

/// [`focus::term_frequencies`] in no order, with no sorting. `zeros` has an entry for each id, and is left as it was.
fn term_frequencies(slice: &Slice, zeros: &mut [u32]) -> Vec<(ApiId, u32)> {
    for &api in &slice.invocations {
        zeros[api as usize] += 1;
    }
    let counts = slice.invocations.iter().map(|&api| (api, std::mem::take(&mut zeros[api as usize])));
    counts.filter(|&(_, count)| count > 0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dense_columns_add_up_as_their_users_do() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut slices = vec![Slice::default(); 101];
        for slice in &mut slices {
            (0..random.u32(..128)).for_each(|_| slice.push((0..40).filter(|&api| random.u32(..api * api + 1) < 2)));
        }
        (0..300).for_each(|_| slices[7].push([0]));
        let names = vec![Name::default(); 40];
        let matrix = Matrix::new(&names, slices.iter().collect());
        assert!(
            matrix.columns.contains_key(&1) && !matrix.columns.contains_key(&0) && !matrix.columns.contains_key(&39)
        );

        let factors: Vec<_> = (0..40).map(|api| (api, f64::from(api + 1))).collect();
        let expected = slices.iter().map(|slice| slice.rows().flatten().map(|&api| f64::from(api + 1)).sum::<f64>());
        assert_eq!(matrix.weighted_sums(&factors), expected.collect::<Vec<_>>());
    }
}
