//! Counts of the user's own code, kept current as methods and files come and go.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cues::{self, Cue, Subject};
use super::digest::digest;
use super::ratings::ApiId;
use crate::catalog::Api;
use crate::index::Index;
use crate::java::Source;
use crate::java::facts::Declaration;

/// The id of an API: the index's or, for one that the corpus does not use, a hash with the top bit set.
pub fn api_id(index: &Index, api: &Api) -> ApiId {
    index.api_id(api).unwrap_or_else(|| digest(api) | 1 << 31)
}

/// What one method or file adds to a [`Ledger`].
#[derive(Default)]
pub struct Summary {
    events: Vec<(Subject, Cue, ApiId)>,
    /// Each API once for each declaration that uses it.
    uses: Vec<(ApiId, Api)>,
}

impl Summary {
    /// Summarises declarations of `source`.
    pub fn of<'a>(index: &Index, source: &Source, declarations: impl IntoIterator<Item = &'a Declaration>) -> Self {
        let mut summary = Self::default();
        for declaration in declarations {
            for event in cues::events(source, declaration, Clone::clone) {
                let api = api_id(index, &event.usage.api);
                summary.events.extend(event.cues.into_iter().map(|cue| (event.subject, cue, api)));
            }
            let apis = declaration.usages.iter().map(|usage| &usage.api).unique();
            summary.uses.extend(apis.map(|api| (api_id(index, api), api.clone())));
        }
        summary
    }
}

type Outcomes = SmallVec<(ApiId, u32), 2>;

/// The sum of some summaries, each under a key that changes with what it was made from.
#[derive(Default)]
pub struct Ledger {
    summaries: FxHashMap<u64, Summary>,
    counts: FxHashMap<(Subject, Cue), Outcomes>,
    uses: FxHashMap<ApiId, (Api, u32)>,
}

impl Ledger {
    /// Whether a summary is counted.
    pub fn has(&self, key: u64) -> bool {
        self.summaries.contains_key(&key)
    }

    /// Counts a summary under a key that it does not have.
    pub fn add(&mut self, key: u64, summary: Summary) {
        for &(subject, cue, api) in &summary.events {
            let outcomes = self.counts.entry((subject, cue)).or_default();
            match outcomes.binary_search_by_key(&api, |&(api, _)| api) {
                Ok(index) => outcomes[index].1 += 1,
                Err(index) => outcomes.insert(index, (api, 1)),
            }
        }
        for (id, api) in &summary.uses {
            self.uses.entry(*id).or_insert_with(|| (api.clone(), 0)).1 += 1;
        }
        self.summaries.insert(key, summary);
    }

    /// Takes out the summaries whose keys are not `current`.
    pub fn retain(&mut self, current: impl Fn(u64) -> bool) {
        self.keys().filter(|&key| !current(key)).collect_vec().into_iter().for_each(|key| self.remove(key));
    }

    /// The keys of the summaries that are counted, in no order.
    pub fn keys(&self) -> impl Iterator<Item = u64> {
        self.summaries.keys().copied()
    }

    /// Takes out a summary.
    pub fn remove(&mut self, key: u64) {
        let Some(summary) = self.summaries.remove(&key) else { return };
        for (subject, cue, api) in summary.events {
            let Entry::Occupied(mut outcomes) = self.counts.entry((subject, cue)) else { continue };
            let Ok(index) = outcomes.get().binary_search_by_key(&api, |&(api, _)| api) else { continue };
            match outcomes.get_mut().as_mut_slice() {
                [(_, 1)] => drop(outcomes.remove()),
                counts if counts[index].1 > 1 => counts[index].1 -= 1,
                _ => drop(outcomes.get_mut().remove(index)),
            }
        }
        for (id, _) in summary.uses {
            if let Entry::Occupied(mut uses) = self.uses.entry(id) {
                uses.get_mut().1 -= 1;
                if uses.get().1 == 0 {
                    uses.remove();
                }
            }
        }
    }

    /// What followed a cue, and how often.
    pub fn outcomes(&self, subject: Subject, cue: Cue) -> &[(ApiId, u32)] {
        self.counts.get(&(subject, cue)).map_or_default(SmallVec::as_slice)
    }

    /// An API that is used, and in how many declarations.
    pub fn uses(&self, api: ApiId) -> Option<&(Api, u32)> {
        self.uses.get(&api)
    }

    /// How many declarations use each API, in no order.
    pub fn terms(&self) -> impl Iterator<Item = (ApiId, u32)> {
        self.uses.iter().map(|(&id, &(_, count))| (id, count))
    }
}

/// The two ledgers of a request.
#[derive(Default)]
pub struct Ledgers {
    /// The methods of the file being typed in.
    pub file: Ledger,
    /// The project's other files.
    pub project: Ledger,
}

impl Ledgers {
    /// The API with an id that [`api_id`] gave.
    pub fn api(&self, index: &Index, id: ApiId) -> Option<Api> {
        index.api(id).or_else(|| self.file.uses(id).or(self.project.uses(id)).map(|(api, _)| api.clone()))
    }

    /// How many declarations of the file, and of the other files, use an API.
    pub fn uses(&self, api: ApiId) -> [u32; 2] {
        [&self.file, &self.project].map(|ledger| ledger.uses(api).map_or_default(|&(_, count)| count))
    }
}
