//! The paper's section IV-B3: from each case's outcome to rates.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

/// The results of each configuration, by its name.
pub type Report = BTreeMap<&'static str, Results>;

/// How one configuration fared.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Results {
    /// Over all queries.
    #[serde(flatten)]
    pub all: Rates,
    /// Over those whose declaration stands, with the same name and calls, in no training project.
    pub no_clone: Rates,
    /// The time of one recommendation, with the data loaded and the weights fitted.
    pub milliseconds: Spread,
    /// RQ4: the edit distance from Code Builder's first snippet to the active declaration. The paper asks it of C1.2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub levenshtein: Option<Spread>,
}

/// Percentages by the length N of the list. They are empty if there were no queries.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Rates {
    /// How many queries there were.
    pub queries: usize,
    /// The share of the queries with a true call in the top N.
    pub success: BTreeMap<usize, f64>,
    /// Eq. 6, averaged.
    pub precision: BTreeMap<usize, f64>,
    /// Eq. 7, averaged.
    pub recall: BTreeMap<usize, f64>,
}

/// The middle of some measurements.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Spread {
    /// Their mean.
    pub mean: f64,
    /// Their median, the upper one of an even number.
    pub median: f64,
}

/// What became of one case.
pub(super) struct Outcome {
    pub configuration: &'static str,
    /// Whether each recommendation is true, best first.
    pub hits: Vec<bool>,
    pub truth_count: usize,
    pub has_clone: bool,
    pub time: Duration,
    pub levenshtein: Option<usize>,
}

pub(super) fn summarise(outcomes: &[Outcome], lengths: &[usize]) -> Report {
    let results = |outcomes: Vec<&Outcome>| {
        Some(Results {
            all: rates(&outcomes, lengths),
            no_clone: rates(&outcomes.iter().copied().filter(|outcome| !outcome.has_clone).collect_vec(), lengths),
            milliseconds: spread(outcomes.iter().map(|outcome| outcome.time.as_secs_f64() * 1e3))?,
            levenshtein: spread(outcomes.iter().filter_map(|outcome| Some(outcome.levenshtein? as f64))),
        })
    };
    let groups = outcomes.iter().into_group_map_by(|outcome| outcome.configuration);
    groups.into_iter().filter_map(|(name, outcomes)| Some((name, results(outcomes)?))).collect()
}

fn rates(outcomes: &[&Outcome], lengths: &[usize]) -> Rates {
    let by_length = |rate: fn(f64, f64, f64) -> f64| {
        let percentage = |length: usize| {
            let matches = |outcome: &Outcome| outcome.hits.iter().take(length).filter(|&&hit| hit).count() as f64;
            let rates =
                outcomes.iter().map(|outcome| rate(matches(outcome), length as f64, outcome.truth_count as f64));
            100.0 * rates.sum::<f64>() / outcomes.len() as f64
        };
        lengths.iter().filter(|_| !outcomes.is_empty()).map(|&length| (length, percentage(length))).collect()
    };
    Rates {
        queries: outcomes.len(),
        success: by_length(|matches, _, _| matches.min(1.0)),
        precision: by_length(|matches, length, _| matches / length),
        recall: by_length(|matches, _, truth| matches / truth),
    }
}

fn spread(values: impl Iterator<Item = f64>) -> Option<Spread> {
    let values = values.sorted_by(f64::total_cmp).collect_vec();
    Some(Spread { median: *values.get(values.len() / 2)?, mean: values.iter().sum::<f64>() / values.len() as f64 })
}
