//! Chooses the methods that become examples: for each API the best few, from as many projects as there are.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Corpus, CorpusProject};
use crate::calls::ratings::ApiId;
use crate::index::facts::{Quote, Row};
use crate::index::{Listing, PINNED, Quotation};

/// The most examples of a layer. Past it, each API gets fewer.
const MAX_EXAMPLES: usize = 80_000;
/// The most that are listed under one API.
const MAX_LISTED: usize = 60;
/// What a downloaded method must reach. The builder's own need not.
const LEAST_QUALITY: u8 = 25;

/// A row of the facts, as the places of its project, its artifact and itself.
pub type RowKey = (usize, usize, usize);

pub struct Chosen {
    candidates: Vec<Candidate>,
    /// The candidates that are kept, the most deserving first.
    kept: Vec<usize>,
    keys: FxHashSet<RowKey>,
    /// For each API, its candidates, the most deserving first.
    by_api: BTreeMap<ApiId, Vec<usize>>,
}

struct Candidate {
    key: RowKey,
    quality: u8,
    is_insecure: bool,
    is_favoured: bool,
    apis: Vec<ApiId>,
}

impl CorpusProject<'_> {
    /// Each row with its APIs, ascending. `place` is the project's own.
    pub fn rows(&self, place: usize) -> impl Iterator<Item = (RowKey, &Row, Vec<ApiId>)> {
        self.artifacts.iter().enumerate().flat_map(move |(artifact_place, (artifact, ids))| {
            artifact.facts.rows.iter().enumerate().map(move |(row_place, row)| {
                (
                    (place, artifact_place, row_place),
                    row,
                    row.apis.iter().map(|&api| ids[api as usize]).sorted_unstable().dedup().collect(),
                )
            })
        })
    }
}

pub fn choose(corpus: &Corpus) -> Chosen {
    let mut candidates = Vec::new();
    let mut shapes = FxHashSet::default();
    for (place, project) in corpus.projects.iter().enumerate().sorted_by_key(|(_, project)| !project.is_favoured) {
        for (key, row, apis) in project.rows(place) {
            let is_good = |quote: &&Quote| project.is_favoured || quote.quality >= LEAST_QUALITY;
            if let Some(quote) = row
                .quote
                .as_ref()
                .filter(is_good)
                .filter(|quote| shapes.insert((quote.shape, apis.clone())) || quote.quality == PINNED)
            {
                candidates.push(Candidate {
                    key,
                    quality: quote.quality,
                    is_insecure: quote.is_insecure,
                    is_favoured: project.is_favoured,
                    apis,
                });
            }
        }
    }
    let mut by_api: BTreeMap<ApiId, Vec<usize>> = BTreeMap::new();
    for (index, candidate) in candidates
        .iter()
        .enumerate()
        .sorted_by_key(|(_, candidate)| (candidate.is_insecure, Reverse(candidate.quality)))
    {
        candidate.apis.iter().for_each(|&api| by_api.entry(api).or_default().push(index));
    }
    // How early an example comes for some API, against how many projects use that API, is its claim to be kept.
    let mut claims = vec![f32::MAX; candidates.len()];
    for listed in by_api.values_mut() {
        let mut seen: FxHashMap<usize, u32> = FxHashMap::default();
        let repeats = listed.iter().map(|&index| {
            let repeat = *seen.entry(candidates[index].key.0).and_modify(|count| *count += 1).or_default();
            (if candidates[index].quality == PINNED { 0 } else { repeat }, index)
        });
        *listed =
            repeats.collect_vec().into_iter().sorted_by_key(|&(repeat, _)| repeat).map(|(_, index)| index).collect();
        for (rank, &index) in listed.iter().enumerate().take(MAX_LISTED) {
            let discount =
                if candidates[index].is_favoured { 0.01 } else { 100.0 / f32::from(candidates[index].quality) };
            claims[index] = claims[index].min((rank + 1) as f32 * discount / (seen.len() as f32).sqrt());
        }
    }
    let kept = (0..candidates.len())
        .filter(|&index| claims[index] < f32::MAX)
        .sorted_by(|&a, &b| claims[a].total_cmp(&claims[b]));
    let kept = kept.take(MAX_EXAMPLES).collect_vec();
    Chosen { keys: kept.iter().map(|&index| candidates[index].key).collect(), kept, candidates, by_api }
}

impl Chosen {
    pub fn contains(&self, key: RowKey) -> bool {
        self.keys.contains(&key)
    }

    /// The listings of each API.
    pub fn listings(&self, corpus: &Corpus, row_of: &FxHashMap<RowKey, u32>) -> Vec<(ApiId, Vec<Listing>)> {
        let of_api = |listed: &[usize]| {
            listed.iter().filter_map(|&index| self.listing(corpus, row_of, index)).take(MAX_LISTED).collect_vec()
        };
        self.by_api
            .iter()
            .map(|(&api, listed)| (api, of_api(listed)))
            .filter(|(_, listed)| !listed.is_empty())
            .collect()
    }

    /// Each example with its text, the most deserving first.
    pub fn quotations(&self, corpus: &Corpus, row_of: &FxHashMap<RowKey, u32>) -> Vec<(Listing, Quotation)> {
        let quotation = |&index: &usize| {
            let key = self.candidates[index].key;
            let (artifact, ids) = &corpus.projects[key.0].artifacts[key.1];
            let row = &artifact.facts.rows[key.2];
            let quote = row.quote.as_ref()?;
            let quotation = Quotation {
                code: quote.code.clone(),
                artifact: artifact.name.clone(),
                license: artifact.license.clone(),
                path: quote.path.clone(),
                line: quote.line,
                is_insecure: quote.is_insecure,
                usages: quote.tokens.iter().copied().zip(row.apis.iter().map(|&api| ids[api as usize])).collect(),
            };
            Some((self.listing(corpus, row_of, index)?, quotation))
        };
        self.kept.iter().filter_map(quotation).collect()
    }

    fn listing(&self, corpus: &Corpus, row_of: &FxHashMap<RowKey, u32>, candidate: usize) -> Option<Listing> {
        let Candidate { key, quality, is_insecure, apis, .. } = &self.candidates[candidate];
        let id = (corpus.projects[key.0].id, *row_of.get(key)?);
        Some(Listing { id, quality: *quality, is_insecure: *is_insecure, apis: apis.clone() })
    }
}
