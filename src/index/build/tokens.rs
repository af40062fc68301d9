//! The tables that come from tokens: n-gram counts, and Clone-Advisor's index of the examples.

use itertools::Itertools;

use super::Corpus;
use crate::advisor::{Collection, Field, Norms, Term};
use crate::index::advice::Postings;
use crate::index::{Listing, Quotation};
use crate::tokens::stream::stream;
use crate::tokens::{Counts, Pruning};

/// How many tokens are counted, in equal shares of the projects.
const COUNTED_TOKENS: usize = 5_000_000;
/// How many examples can be searched by their tokens.
pub const MAX_ADVISED: usize = 30_000;

pub fn counts(corpus: &Corpus) -> Counts {
    let share = COUNTED_TOKENS / corpus.projects.len().max(1);
    let files = corpus.projects.iter().flat_map(|project| {
        let streams = project.artifacts.iter().flat_map(|(artifact, _)| &artifact.facts.streams);
        let files = streams.map(|stream| stream.split(' ').collect_vec()).collect_vec();
        let step = files.iter().map(Vec::len).sum::<usize>().div_ceil(share.max(1));
        files.into_iter().step_by(if project.is_favoured { 1 } else { step.max(1) })
    });
    Counts::new(&files.collect_vec(), Pruning::SHIPPED)
}

/// The norms, the terms and the listings of some examples.
type Advice = (Vec<Norms>, Vec<(Term, Postings)>, Vec<(u32, Listing)>);

/// The examples are numbered in this order.
pub fn advice(examples: Vec<(Listing, &Quotation)>) -> Advice {
    let Collection { postings, norms, .. } =
        Collection::new(examples.iter().map(|(_, quotation)| stream(&quotation.code)));
    // An opening that only one method has is found by its words as well.
    let is_useful = |term: &Term, holders: usize| holders > 1 || !matches!(term.field, Field::Pair | Field::Prefix);
    let terms =
        postings.into_iter().filter(|(term, list)| is_useful(term, list.len())).map(|(term, list)| (term, list.into()));
    (norms, terms.collect(), (0..).zip(examples.into_iter().map(|(listing, _)| listing)).collect())
}
