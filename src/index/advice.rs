//! Clone-Advisor's inverted index as tables, with the methods of all layers numbered in one run.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Layer, Listing, Reader, differences};
use crate::advisor::{Methods, Norms, Posting, Profile, Term};

/// The methods of one layer that hold a term.
#[derive(Serialize, Deserialize)]
pub struct Postings {
    #[serde(with = "differences")]
    methods: Vec<u32>,
    counts: Vec<u8>,
}

impl From<Vec<Posting>> for Postings {
    fn from(postings: Vec<Posting>) -> Self {
        let (methods, counts) = postings.into_iter().map(|posting| (posting.method, posting.count)).unzip();
        Self { methods, counts }
    }
}

/// The examples that can be searched by their tokens.
pub struct Advice<'a> {
    reader: &'a Reader<'a>,
    /// Each layer with the number of its first method, and the norms of its methods.
    layers: Vec<(&'a Layer, u32, &'a [Norms])>,
}

impl<'a> Advice<'a> {
    /// Reads the norms of every layer.
    pub fn new(reader: &'a Reader<'a>) -> Self {
        let mut count = 0;
        let layers = reader.index().layers.iter().map(|layer| {
            let norms = layer.core.advice_norms.get(reader, &()).map_or(&[][..], Vec::as_slice);
            count += norms.len() as u32;
            (layer, count - norms.len() as u32, norms)
        });
        Self { reader, layers: layers.collect() }
    }

    /// The example that a method is.
    pub fn listing(&self, method: u32) -> Option<&'a Listing> {
        let &(layer, first, _) = self.layer_of(method)?;
        layer.core.advice_listings.get(self.reader, &(method - first))
    }

    fn layer_of(&self, method: u32) -> Option<&(&'a Layer, u32, &'a [Norms])> {
        self.layers.iter().rfind(|(_, first, _)| *first <= method)
    }
}

/// A shard that is missing reads as empty, and the reader is told.
impl Methods for Advice<'_> {
    fn method_count(&self) -> usize {
        self.layers.iter().map(|(.., norms)| norms.len()).sum()
    }

    fn postings(&self, term: Term) -> Cow<'_, [Posting]> {
        let lists = self
            .layers
            .iter()
            .filter_map(|&(layer, first, _)| Some((first, layer.core.advice_terms.get(self.reader, &term)?)));
        lists
            .flat_map(|(first, list)| {
                list.methods
                    .iter()
                    .zip(&list.counts)
                    .map(move |(method, &count)| Posting { method: first.saturating_add(*method), count })
            })
            .collect()
    }

    fn norms(&self, method: u32) -> Norms {
        self.layer_of(method)
            .and_then(|(_, first, norms)| norms.get((method - first) as usize))
            .copied()
            .unwrap_or_default()
    }

    /// Profiles would cost a hundred fetches a search, and only reorder matches that the next calls order anyway.
    fn profile(&self, _: u32) -> Cow<'_, Profile> {
        Cow::default()
    }
}
