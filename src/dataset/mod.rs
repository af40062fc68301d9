//! The papers' data formats: FOCUS's own, and ARFF.
//!
//! A file of either kind is one project. Names are kept as they are written; [`api_name`] and [`rascal_name`] convert.

mod arff;
mod focus;
mod names;

use std::borrow::Cow;

pub use arff::{read_arff, write_arff};
pub use focus::{LIST_FILE, read_focus, read_list, write_focus};
pub use names::{api_name, rascal_name};

/// A method, and what it invokes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Declaration<'a> {
    /// Its name.
    pub name: Cow<'a, str>,
    /// Its invocations in the order of the file, repeats included.
    pub invocations: Vec<Cow<'a, str>>,
}

/// Why a text is not in the format that it was read as. Lines count from 1.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// A line of FOCUS's format lacks one of its halves.
    #[error("line {0} is not of the form declaration#invocation")]
    NotAPair(usize),
    /// An ARFF header lacks what names the columns, or what ends it.
    #[error("the ARFF header has no `{0}`")]
    MissingHeader(&'static str),
    /// An ARFF row has the wrong number of values, or an open quote.
    #[error("line {line} is not a row of {columns} values with commas between them")]
    BadRow {
        /// Where the row is.
        line: usize,
        /// How many attributes the header has.
        columns: usize,
    },
}

/// Gathers the rows of a file under their declarations, which keep the order of their first appearance.
#[derive(Default)]
struct Gatherer<'a> {
    declarations: Vec<Declaration<'a>>,
    places: rustc_hash::FxHashMap<Cow<'a, str>, usize>,
}

impl<'a> Gatherer<'a> {
    fn invocations_of(&mut self, name: Cow<'a, str>) -> &mut Vec<Cow<'a, str>> {
        let count = self.declarations.len();
        // A declaration's rows nearly always stand together, and comparing is cheaper than hashing.
        let continues = self.declarations.last().is_some_and(|last| last.name == name);
        let place = if continues { count - 1 } else { *self.places.entry(name.clone()).or_insert(count) };
        if place == count {
            self.declarations.push(Declaration { name, invocations: Vec::new() });
        }
        &mut self.declarations[place].invocations
    }
}

#[cfg(test)]
fn declaration<'a>(name: &'a str, invocations: &[&'a str]) -> Declaration<'a> {
    Declaration { name: name.into(), invocations: invocations.iter().map(|&invocation| invocation.into()).collect() }
}
