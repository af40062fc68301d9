//! Builds the inverted index of some methods.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Field, Methods, Norms, Posting, Term, inverse_frequency, term_frequency, terms};

/// A token is common if at least one method in this many holds it.
const COMMON_EVERY: usize = 50;

/// An inverted index in memory. Its parts are public, so that they can be stored in shards.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Collection {
    /// The methods that hold each term, in order.
    pub postings: FxHashMap<Term, Vec<Posting>>,
    /// For each method.
    pub norms: Vec<Norms>,
    /// For each method.
    pub profiles: Vec<Profile>,
}

/// The common tokens of a method, which tell what it does rather than whose it is.
///
/// Each is the low half of its hash, with its inverse frequency in 64ths. They are sorted.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile(Vec<(u16, u8)>);

impl Collection {
    /// Indexes `methods`, each a token stream with no markers.
    pub fn new<T: AsRef<str>>(methods: impl IntoIterator<Item = impl AsRef<[T]>>) -> Self {
        let methods = methods.into_iter().map(|tokens| terms(tokens.as_ref())).collect_vec();
        let mut postings = FxHashMap::<_, Vec<_>>::default();
        for (method, terms) in (0..).zip(&methods) {
            terms.iter().for_each(|&(term, count)| postings.entry(term).or_default().push(Posting { method, count }));
        }
        let rarity = |term: &Term| inverse_frequency(methods.len(), postings[term].len());
        let norms = |terms: &Vec<(Term, u8)>| {
            let [tokens, words] = [Field::Token, Field::Word].map(|field| {
                let of_field = terms.iter().filter(|(term, _)| term.field == field);
                of_field.map(|(term, count)| (term_frequency(*count) * rarity(term)).powi(2)).sum::<f32>().sqrt()
            });
            Norms { tokens, words }
        };
        let is_common =
            |term: &&Term| term.field == Field::Token && postings[term].len() * COMMON_EVERY >= methods.len();
        let profile = |terms: &Vec<(Term, u8)>| {
            let common = terms.iter().map(|(term, _)| term).filter(is_common);
            Profile(common.map(|term| (term.hash as u16, (rarity(term) * 64.0) as u8)).sorted_unstable().collect())
        };
        Self { norms: methods.iter().map(norms).collect(), profiles: methods.iter().map(profile).collect(), postings }
    }
}

impl Methods for Collection {
    fn method_count(&self) -> usize {
        self.norms.len()
    }

    fn postings(&self, term: Term) -> Cow<'_, [Posting]> {
        self.postings.get(&term).map_or_default(Cow::from)
    }

    fn norms(&self, method: u32) -> Norms {
        self.norms[method as usize]
    }

    fn profile(&self, method: u32) -> Cow<'_, Profile> {
        Cow::Borrowed(&self.profiles[method as usize])
    }
}

impl Profile {
    /// The cosine between two profiles, or 0 if one is empty.
    pub(super) fn similarity(&self, other: &Self) -> f32 {
        let pairs = self.0.iter().merge_join_by(&other.0, |ours, theirs| ours.0.cmp(&theirs.0));
        let weights =
            pairs.map(|pair| pair.map_any(|ours| f32::from(ours.1), |theirs| f32::from(theirs.1)).or_default());
        let [shared, ours, theirs] =
            weights.fold([0.0; 3], |sums, (a, b)| [sums[0] + a * b, sums[1] + a * a, sums[2] + b * b]);
        shared / (ours * theirs).sqrt().max(1.0)
    }
}
