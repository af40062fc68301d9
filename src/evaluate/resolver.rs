//! Compares the calls that the resolver finds with those that javac does.

use std::ops::Add;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::catalog::{Catalog, is_jdk};
use crate::extract::Method;

/// Counts of calls. The pairs are for the JDK, and for libraries that the index knows.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Agreement {
    /// How many javac reports.
    pub expected: [usize; 2],
    /// How many of those we report too, under the same name.
    pub found: [usize; 2],
    /// At how many offsets both report a call.
    pub shared: usize,
    /// At how many of those the names are the same.
    pub agreed: usize,
    /// How many we report where javac reports none: it is the project's own, or javac could not resolve it.
    pub extra: usize,
    /// Each difference, as a line of text.
    #[serde(skip)]
    pub differences: Vec<String>,
}

/// Compares `ours` with `truth`, both of one project.
pub fn compare(catalog: &dyn Catalog, ours: &[Method], truth: &[Method]) -> Agreement {
    let calls = |methods| FxHashMap::from_iter(calls(methods));
    let (ours_by_place, mut agreement) = (calls(ours), Agreement::default());
    let mut seen = FxHashSet::default();
    for (place, expected) in self::calls(truth) {
        let found = ours_by_place.get(&place).copied();
        seen.insert(place);
        agreement.shared += usize::from(found.is_some());
        agreement.agreed += usize::from(found == Some(expected));
        let is_known = expected.split_once('#').is_some_and(|(owner, _)| catalog.class(owner).is_some());
        if is_known || is_jdk(expected) {
            let kind = usize::from(!is_jdk(expected));
            agreement.expected[kind] += 1;
            agreement.found[kind] += usize::from(found == Some(expected));
            if found != Some(expected) {
                agreement.differences.push(format!(
                    "{}:{}: javac {expected}, we {}",
                    place.0,
                    place.1,
                    found.unwrap_or("nothing")
                ));
            }
        }
    }
    for (place, found) in self::calls(ours).filter(|(place, _)| !seen.contains(place)) {
        agreement.extra += 1;
        agreement.differences.push(format!("{}:{}: javac nothing, we {found}", place.0, place.1));
    }
    agreement
}

fn calls(methods: &[Method]) -> impl Iterator<Item = ((&str, u32), &str)> {
    methods
        .iter()
        .flat_map(|method| method.calls.iter().map(|call| ((method.file.as_str(), call.at.0), call.api.as_str())))
}

impl Add for Agreement {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            expected: [0, 1].map(|kind| self.expected[kind] + other.expected[kind]),
            found: [0, 1].map(|kind| self.found[kind] + other.found[kind]),
            shared: self.shared + other.shared,
            agreed: self.agreed + other.agreed,
            extra: self.extra + other.extra,
            differences: [self.differences, other.differences].concat(),
        }
    }
}
