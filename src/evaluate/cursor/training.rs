//! Turns a project that an index has not seen into lists of candidates to learn from.

use std::sync::Arc;

use itertools::Itertools;

use super::{Case, Replay, Surroundings, sample};
use crate::Error;
use crate::answer::{Options, Place};
use crate::calls::digest::digest;
use crate::calls::ranking::FEATURES;
use crate::extract::{self, Method};
use crate::index::Index;
use crate::java::Project;
use crate::learn::Examples;

/// The lists after a dot, and those at the start of a statement or a value.
pub struct Lists {
    /// For [`Weights::members`](crate::calls::ranking::Weights::members).
    pub members: Examples,
    /// For [`Weights::starts`](crate::calls::ranking::Weights::starts).
    pub starts: Examples,
}

impl Default for Lists {
    fn default() -> Self {
        Self { members: Examples::new(FEATURES), starts: Examples::new(FEATURES) }
    }
}

impl Lists {
    /// Replays about `cursors` cases of each kind: half with the project, and the others with the file or the method
    /// alone, as a snippet in the playground is.
    pub fn of(index: &Arc<Index>, project: &Project, cursors: usize) -> Result<Self, Error> {
        let reader = index.reader();
        let methods = reader.finish(extract::methods(&reader, project, true))?;
        // The project's own members are far commoner in libraries than in what people type, so most are left out.
        let own =
            methods.iter().flat_map(|method| method.calls.iter().chain(&method.fields)).filter(|usage| usage.is_own);
        let own: rustc_hash::FxHashSet<&str> = own.map(|usage| usage.api.as_str()).collect();
        let is_kept =
            |case: &Case| case.truth.iter().any(|api| !own.contains(api.as_str())) || case.cursor.0.is_multiple_of(4);
        let cases = sample(Case::all(&methods).into_iter().filter(is_kept).collect(), |place| {
            if place == Place::Expression { cursors / 4 } else { cursors }
        });
        let by_file = methods.iter().into_group_map_by(|method| method.file.as_str());
        let mut whole = Replay::new(index.clone(), None, project, Surroundings::Project)?;
        let mut alone = Replay::new(index.clone(), None, project, Surroundings::File)?;
        let mut lists = Self::default();
        for case in cases {
            let text = whole.text(&case.file)?;
            let (replay, cut) = match digest((&case.file, case.method.start)) % 10 {
                0..=4 => (&mut whole, case.cut(text)),
                5..=7 => (&mut alone, case.cut(text)),
                _ => (&mut alone, case.cut(&without_others(text, &by_file[case.file.as_str()], &case))),
            };
            let request = replay.prepare(&case, cut, &Options::default())?;
            let (candidates, rows) = replay.engine.describe(&request)?;
            let right =
                candidates.iter().map(|candidate| case.truth.contains(&candidate.api.to_string())).collect_vec();
            if case.place == Place::Member { &mut lists.members } else { &mut lists.starts }.push(&rows, &right);
        }
        Ok(lists)
    }

    /// Adds those of another project.
    pub fn append(&mut self, other: &Self) {
        self.members.append(&other.members);
        self.starts.append(&other.starts);
    }
}

/// `text` with spaces in place of every method but that of `case`.
fn without_others(text: &str, methods: &[&Method], case: &Case) -> String {
    let mut units = text.encode_utf16().collect_vec();
    for method in methods.iter().filter(|method| method.start != case.method.start) {
        units[method.start.0 as usize..method.end.0 as usize].fill(u16::from(b' '));
    }
    String::from_utf16_lossy(&units)
}
