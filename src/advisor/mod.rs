//! The real methods most like the one being written: Clone-Advisor, and a strategy that does better.
//!
//! Both read an inverted index through [`Methods`]. [`Collection`] builds one, and is one.

mod collection;
mod search;
mod terms;

use std::borrow::Cow;

pub use collection::{Collection, Profile};
pub use search::{Match, best, clone_advisor};
use serde::{Deserialize, Serialize};
pub use terms::{Field, Term, terms};

/// A way to find methods.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Strategy {
    /// Search with what is typed, by the openings and the words of methods.
    #[default]
    Best,
    /// The paper's: generate the rest of the method, and search with it by TF-IDF.
    CloneAdvisor,
}

/// An inverted index of methods, which are numbered from 0.
pub trait Methods {
    /// Eq. 2's J.
    fn method_count(&self) -> usize;

    /// The methods that hold `term`, each once. A search asks for some of the [`terms`] of its query and no others.
    fn postings(&self, term: Term) -> Cow<'_, [Posting]>;

    /// Asked for every method that shares a term with the query, so it should be at hand.
    fn norms(&self, method: u32) -> Norms;

    /// Asked for a hundred methods by [`best`]. If all are empty, it ranks by the scores alone.
    fn profile(&self, method: u32) -> Cow<'_, Profile>;
}

/// A method that holds a term.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Posting {
    /// Its number.
    pub method: u32,
    /// Eq. 2's TF, up to 255.
    pub count: u8,
}

/// The lengths of a method's TF-IDF vectors.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Norms {
    /// That of [`Field::Token`].
    pub tokens: f32,
    /// That of [`Field::Word`].
    pub words: f32,
}

/// Eq. 2's first factor.
fn term_frequency(count: u8) -> f32 {
    1.0 + f32::from(count.max(1)).ln()
}

/// Eq. 2's second factor. A term that no method holds counts as the rarest, which lowers all of a query's scores.
fn inverse_frequency(method_count: usize, holders: usize) -> f32 {
    (method_count as f32 / holders.max(1) as f32).ln()
}
