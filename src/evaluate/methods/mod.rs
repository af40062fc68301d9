//! Clone-Advisor's protocol: which real methods are found from the first tokens of one (the paper's RQ1 to RQ5).

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use crate::Name;
use crate::advisor::{self, Collection, Methods, Norms, Posting, Profile, Strategy, Term};
use crate::tokens::{Generation, Model, Predictor};

const LIST_LENGTH: usize = 10;
/// How many tokens of a sampled method are typed.
const TYPED: usize = 20;
const SAMPLE: Range<usize> = 0..2000;
const DEVELOPMENT_SAMPLE: Range<usize> = 2000..4500;

/// A method of the search corpus.
pub struct Method {
    /// Its stream, with no markers.
    pub tokens: Vec<Name>,
    /// What BigCloneBench's judges say that it does. No strategy sees this.
    pub functionality: u32,
}

/// A window of tokens in which a method starts.
#[derive(Clone)]
pub struct Query {
    /// The tokens before the method.
    pub before: Vec<Name>,
    /// Its first tokens.
    pub typed: Vec<Name>,
    /// What it does.
    pub functionality: u32,
    /// Its place in the search corpus, if it has one.
    pub method: Option<usize>,
}

/// The methods and the queries.
pub struct Data {
    /// The search corpus.
    pub methods: Vec<Method>,
    /// The paper's windows.
    pub queries: Vec<Query>,
    /// The paper's queries from outside the corpus.
    pub web_queries: Vec<Query>,
}

/// The results of one strategy.
#[derive(Debug, Serialize)]
pub struct Report {
    /// The paper's windows, with the true method in the corpus (RQ2 to RQ4).
    pub in_corpus: Rates,
    /// The same without it.
    pub removed: Rates,
    /// The first 20 tokens of 2,000 methods, each without itself.
    pub sample: Rates,
    /// Queries from the web (RQ5).
    pub web: Rates,
    /// RQ1, on the paper's windows.
    pub perplexity: Naturalness,
}

/// Percentages of the queries. A method is right if it has the true one's functionality, and exact if it is that one.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "pN is Eq. 3's precision at N; topN is the share of lists with a hit in the first N")]
pub struct Rates {
    pub queries: usize,
    pub p1: f64,
    pub p3: f64,
    pub p5: f64,
    pub p10: f64,
    pub top3: f64,
    pub top5: f64,
    pub top10: f64,
    pub mrr: f64,
    pub exact_top1: f64,
    pub exact_top10: f64,
    pub exact_mrr: f64,
}

/// The transformer's mean perplexity on methods, by whole tokens.
#[derive(Debug, Serialize)]
pub struct Naturalness {
    /// On what it generated, if the strategy has it generate.
    pub generated: Option<f64>,
    /// On the first recommendation.
    pub recommended: Option<f64>,
    /// On the true method.
    pub truth: Option<f64>,
}

/// Measures `strategy`. With `development`, `sample` takes other methods. `progress` hears of each query.
pub fn evaluate(
    model: &Arc<Model>,
    data: &Data,
    strategy: Strategy,
    development: bool,
    progress: impl Fn() + Sync,
) -> Report {
    let collection = Collection::new(data.methods.iter().map(|method| &method.tokens));
    let search = |queries: &[Query], texts: &[Vec<Name>], removes: bool| -> Vec<Vec<usize>> {
        let find = |(query, text): (&Query, &Vec<Name>)| {
            let methods =
                Without { collection: &collection, removed: query.method.filter(|_| removes).map(|at| at as u32) };
            let matches = match strategy {
                Strategy::Best => advisor::best(&methods, text, LIST_LENGTH),
                Strategy::CloneAdvisor => advisor::clone_advisor(&methods, text, LIST_LENGTH),
            };
            matches.iter().map(|found| methods.outer(found.method)).collect()
        };
        queries.par_iter().zip(texts).map(find).collect()
    };
    let texts = |queries: &[Query]| -> Vec<Vec<Name>> {
        let text = |(number, query): (usize, &Query)| match strategy {
            Strategy::Best => query.typed.clone(),
            Strategy::CloneAdvisor => generate(model, query, number as u64),
        };
        queries.par_iter().enumerate().map(text).inspect(|_| progress()).collect()
    };
    let measure = |queries: &[Query], texts: &[Vec<Name>]| rates(&data.methods, queries, &search(queries, texts, true));

    let sample = sample(data, development);
    let windows = texts(&data.queries);
    let lists = search(&data.queries, &windows, false);
    let tokens = |method: &usize| &data.methods[*method].tokens;
    Report {
        in_corpus: rates(&data.methods, &data.queries, &lists),
        removed: measure(&data.queries, &windows),
        sample: measure(&sample, &texts(&sample)),
        web: measure(&data.web_queries, &texts(&data.web_queries)),
        perplexity: Naturalness {
            generated: mean_perplexity(model, windows.iter().filter(|_| strategy == Strategy::CloneAdvisor)),
            recommended: mean_perplexity(model, lists.iter().filter_map(|list| list.first()).map(tokens)),
            truth: mean_perplexity(model, data.queries.iter().filter_map(|query| query.method.as_ref()).map(tokens)),
        },
    }
}

/// How many times [`evaluate`] reports progress.
pub fn query_count(data: &Data, development: bool) -> usize {
    data.queries.len() + sample(data, development).len() + data.web_queries.len()
}

fn sample(data: &Data, development: bool) -> Vec<Query> {
    let query = |(place, method): (usize, &Method)| Query {
        before: Vec::new(),
        typed: method.tokens.iter().take(TYPED).cloned().collect(),
        functionality: method.functionality,
        method: Some(place),
    };
    let is_development =
        |place| DEVELOPMENT_SAMPLE.contains(&place) && data.queries.iter().all(|query| query.method != Some(place));
    let is_taken = |place| if development { is_development(place) } else { SAMPLE.contains(&place) };
    data.methods.iter().enumerate().filter(|(place, _)| is_taken(*place)).map(query).collect()
}

fn generate(model: &Arc<Model>, query: &Query, seed: u64) -> Vec<Name> {
    let mut predictor = Predictor::new(model.clone());
    query.before.iter().chain(&query.typed).for_each(|token| predictor.push(token));
    Generation::of_last_tokens(&predictor, query.typed.len(), seed).run(&mut predictor).tokens
}

fn rates(methods: &[Method], queries: &[Query], lists: &[Vec<usize>]) -> Rates {
    let hits = |is_hit: &dyn Fn(&Query, usize) -> bool| {
        let ranks =
            |(query, list): (&Query, &Vec<usize>)| list.iter().positions(|&found| is_hit(query, found)).collect();
        queries.iter().zip(lists).map(ranks).collect::<Vec<Vec<usize>>>()
    };
    let right = hits(&|query, found| methods[found].functionality == query.functionality);
    let exact = hits(&|query, found| query.method == Some(found));
    let percent = |hits: &[Vec<usize>], of: &dyn Fn(&Vec<usize>) -> f64| {
        100.0 * hits.iter().map(of).fold(0.0, |sum, value| sum + value) / hits.len().max(1) as f64
    };
    let precision = |k| percent(&right, &|ranks| ranks.iter().filter(|&&rank| rank < k).count() as f64 / k as f64);
    let top = |hits, k| percent(hits, &|ranks| f64::from(ranks.iter().any(|&rank| rank < k)));
    let mrr = |hits| percent(hits, &|ranks| ranks.first().map_or_default(|&rank| 1.0 / (rank + 1) as f64));
    Rates {
        queries: queries.len(),
        p1: precision(1),
        p3: precision(3),
        p5: precision(5),
        p10: precision(10),
        top3: top(&right, 3),
        top5: top(&right, 5),
        top10: top(&right, 10),
        mrr: mrr(&right),
        exact_top1: top(&exact, 1),
        exact_top10: top(&exact, 10),
        exact_mrr: mrr(&exact),
    }
}

fn mean_perplexity<'a>(model: &Arc<Model>, methods: impl Iterator<Item = &'a Vec<Name>>) -> Option<f64> {
    let perplexity = |tokens: &[Name]| {
        let mut predictor = Predictor::new(model.clone());
        let mut sum = 0.0;
        for token in tokens {
            sum += predictor.log_probability(token);
            predictor.push(token);
        }
        (-sum / tokens.len().max(1) as f64).exp()
    };
    // The windows overlap, so the same few methods come again and again.
    let distinct = methods.sorted().dedup_with_count().collect_vec();
    let sums: Vec<f64> = distinct.par_iter().map(|&(times, tokens)| times as f64 * perplexity(tokens)).collect();
    let count: usize = distinct.iter().map(|method| method.0).sum();
    (count > 0).then(|| sums.iter().sum::<f64>() / count as f64)
}

/// A collection with one method taken out and the later ones renumbered. Norms and profiles stay as they were.
struct Without<'a> {
    collection: &'a Collection,
    removed: Option<u32>,
}

impl Without<'_> {
    fn outer(&self, method: u32) -> usize {
        method as usize + usize::from(self.removed.is_some_and(|removed| method >= removed))
    }
}

impl Methods for Without<'_> {
    fn method_count(&self) -> usize {
        self.collection.method_count() - usize::from(self.removed.is_some())
    }

    fn postings(&self, term: Term) -> Cow<'_, [Posting]> {
        let postings = self.collection.postings(term);
        let Some(removed) = self.removed else { return postings };
        let renumber =
            |posting: &Posting| Posting { method: posting.method - u32::from(posting.method > removed), ..*posting };
        postings.iter().filter(|posting| posting.method != removed).map(renumber).collect()
    }

    fn norms(&self, method: u32) -> Norms {
        self.collection.norms[self.outer(method)]
    }

    fn profile(&self, method: u32) -> Cow<'_, Profile> {
        Cow::Borrowed(&self.collection.profiles[self.outer(method)])
    }
}
