//! FOCUS's Similarity Calculator, API Generator and Code Builder, one function for each step.
//!
//! An invocation that the corpus lacks may be given any unused id. It then counts in the unions of Eq. 2, as it must.

use itertools::Itertools;

use super::ratings::{ApiId, ProjectId, Ratings};

/// |topsim(d)| of Eq. 3: how many declarations vote.
pub const VOTERS: usize = 6;

/// A project like the active one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    /// Which project.
    pub project: ProjectId,
    /// sim_α of Eq. 1.
    pub similarity: f64,
}

/// A declaration like the active one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Match<'a> {
    /// The project that has it.
    pub neighbour: Neighbour,
    /// Its place in that project's slice.
    pub row: usize,
    /// Its invocations, ascending.
    pub invocations: &'a [ApiId],
    /// sim_β of Eq. 2.
    pub similarity: f64,
}

/// The whole of FOCUS: the invocations that `query`, the active declaration, lacks, best first.
///
/// `terms` are the active project's [`term_frequencies`], the active declaration included.
pub fn recommend(ratings: &impl Ratings, terms: &[(ApiId, u32)], query: &[ApiId], k: usize) -> Vec<(ApiId, f64)> {
    let neighbours = nearest_projects(ratings, terms, k);
    rate(ratings, &nearest_declarations(ratings, &neighbours, query, VOTERS), query)
}

/// How many of `declarations` hold each invocation, by ascending id. No declaration may list one twice.
pub fn term_frequencies<'a>(declarations: impl IntoIterator<Item = &'a [ApiId]>) -> Vec<(ApiId, u32)> {
    let invocations = declarations.into_iter().flatten().copied().sorted_unstable();
    invocations.dedup_with_count().map(|(count, api)| (api, count as u32)).collect()
}

/// ln(|P| / a) of Eq. 1, for an invocation that `users` of the projects make. Zero if none does.
pub fn inverse_frequency(project_count: usize, users: usize) -> f64 {
    if users == 0 { 0.0 } else { (project_count as f64 / users as f64).ln() }
}

/// The length of a project's TF-IDF vector, from each invocation's term frequency and its number of users.
pub fn norm(project_count: usize, terms: impl IntoIterator<Item = (u32, usize)>) -> f64 {
    let weights = terms.into_iter().map(|(count, users)| f64::from(count) * inverse_frequency(project_count, users));
    weights.map(|weight| weight * weight).sum::<f64>().sqrt()
}

/// Eq. 1 for every project: the cosine of its TF-IDF vector and that of `terms`.
pub fn project_similarities(ratings: &impl Ratings, terms: &[(ApiId, u32)]) -> Vec<f64> {
    let mut squares = 0.0;
    let factors = terms.iter().map(|&(api, count)| {
        let rarity = inverse_frequency(ratings.project_count(), ratings.users(api).count());
        let weight = f64::from(count) * rarity;
        squares += weight * weight;
        (api, weight * rarity)
    });
    let mut products = ratings.weighted_sums(&factors.collect_vec());
    for (project, product) in (0..).zip(&mut products).filter(|(_, product)| **product > 0.0) {
        *product /= squares.sqrt() * ratings.norm(project);
    }
    products
}

/// topsim(p): the `k` projects of the highest positive similarity. Of equals, the earlier comes first.
pub fn nearest_projects(ratings: &impl Ratings, terms: &[(ApiId, u32)], k: usize) -> Vec<Neighbour> {
    highest(&project_similarities(ratings, terms), k)
}

/// [`nearest_projects`], filled up to `k` with the projects that make the largest share of the invocations in `terms`.
///
/// Eq. 1 ignores what every project invokes, so in a corpus of one project it finds no neighbour. A project that is
/// added here is never more similar than one that Eq. 1 found.
pub fn nearest_or_overlapping_projects(ratings: &impl Ratings, terms: &[(ApiId, u32)], k: usize) -> Vec<Neighbour> {
    let mut neighbours = nearest_projects(ratings, terms, k);
    if neighbours.len() < k {
        let step = neighbours.last().map_or(1.0, |last| last.similarity) / terms.len() as f64;
        let mut shares = vec![0.0; ratings.project_count()];
        for (project, _) in terms.iter().flat_map(|&(api, _)| ratings.users(api)) {
            shares[project as usize] += step;
        }
        for neighbour in &neighbours {
            shares[neighbour.project as usize] = 0.0;
        }
        neighbours.extend(highest(&shares, k - neighbours.len()));
    }
    neighbours
}

/// topsim(d): the `count` declarations of `neighbours` with the highest positive Jaccard index to `query` (Eq. 2).
///
/// Of equals, the one in the nearer project comes first, and then the earlier row.
pub fn nearest_declarations<'a>(
    ratings: &'a impl Ratings,
    neighbours: &[Neighbour],
    query: &[ApiId],
    count: usize,
) -> Vec<Match<'a>> {
    build_code(ratings, neighbours, query, count, |_, _| true)
}

/// Eq. 3 and 4: the invocations of `voters`, less those in `except`, best first and then by name.
///
/// A declaration belongs to one project, so Eq. 4 has one term. The means and the denominators are the same for every
/// invocation, and what is left of a rating is the sum of sim_β · sim_α over the voters that hold it.
pub fn rate(ratings: &impl Ratings, voters: &[Match], except: &[ApiId]) -> Vec<(ApiId, f64)> {
    let votes = voters.iter().flat_map(|voter| {
        let weight = voter.similarity * voter.neighbour.similarity;
        voter.invocations.iter().filter(|api| !except.contains(api)).map(move |&api| (api, weight))
    });
    let sums = votes
        .sorted_by_key(|&(api, _)| api)
        .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) })
        .map(|(api, rating)| (api, rating, ratings.name(api)));
    sums.sorted_unstable_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.2.cmp(&b.2)))
        .map(|(api, rating, _)| (api, rating))
        .collect()
}

/// Code Builder: of the rows of `neighbours` for which `has_text` holds, the `count` most like `wanted` by Jaccard.
///
/// The paper wants the top N of the rated invocations. Ties are as in [`nearest_declarations`].
pub fn build_code<'a>(
    ratings: &'a impl Ratings,
    neighbours: &[Neighbour],
    wanted: &[ApiId],
    count: usize,
    mut has_text: impl FnMut(ProjectId, usize) -> bool,
) -> Vec<Match<'a>> {
    let wanted = InvocationSet::new(wanted);
    let mut best: Vec<Match> = Vec::new();
    let mut to_beat = 0.0;
    for &neighbour in neighbours {
        for (row, invocations) in ratings.slice(neighbour.project).rows().enumerate() {
            let similarity = wanted.jaccard(invocations);
            if similarity > to_beat && has_text(neighbour.project, row) {
                let place = best.partition_point(|other| other.similarity >= similarity);
                best.insert(place, Match { neighbour, row, invocations, similarity });
                best.truncate(count);
                if best.len() == count {
                    to_beat = best.last().map_or(1.0, |last| last.similarity);
                }
            }
        }
    }
    best
}

fn highest(similarities: &[f64], k: usize) -> Vec<Neighbour> {
    (0..)
        .zip(similarities)
        .filter(|&(_, &similarity)| similarity > 0.0)
        .map(|(project, &similarity)| Neighbour { project, similarity })
        .k_smallest_by(k, |a, b| b.similarity.total_cmp(&a.similarity).then(a.project.cmp(&b.project)))
        .collect()
}

/// A few invocations that are compared with many rows.
struct InvocationSet {
    sorted: Vec<ApiId>,
    /// Which remainders occur among the ids. Most invocations are turned away by this one look.
    remainders: [bool; Self::MODULUS],
}

impl InvocationSet {
    const MODULUS: usize = 2048;

    fn new(invocations: &[ApiId]) -> Self {
        let mut remainders = [false; Self::MODULUS];
        for &api in invocations {
            remainders[api as usize % Self::MODULUS] = true;
        }
        Self { sorted: invocations.iter().copied().sorted_unstable().dedup().collect(), remainders }
    }

    fn contains(&self, api: ApiId) -> bool {
        self.remainders[api as usize % Self::MODULUS] && self.sorted.binary_search(&api).is_ok()
    }

    /// Eq. 2.
    fn jaccard(&self, row: &[ApiId]) -> f64 {
        let shared = row.iter().filter(|&&api| self.contains(api)).count();
        if shared == 0 { 0.0 } else { shared as f64 / (self.sorted.len() + row.len() - shared) as f64 }
    }
}
