//! Ranking where only the papers' facts exist: named sets of invocations, with no order and no types.
//!
//! Declarations like the active one are found in all projects and in the active project. A small network decides how
//! much each one's vote is worth. The votes, counts and likenesses of names are a candidate's signals, by which
//! boosted trees and two more networks order the candidates. No signal names an API, and none reads the order of calls
//! or of declarations.
#![cfg(not(target_arch = "wasm32"))]

mod background;
mod clues;
mod counts;
mod fit;
mod guess;
mod key_list;
mod lexicon;
mod likeness;
mod network;
mod signals;
mod voters;
mod votes;

pub use background::Background;
pub use fit::LEAST_CALLS;
use itertools::Itertools;
pub use lexicon::Lexicon;

use self::clues::Clues;
use self::network::Network;
use self::signals::Candidates;
use super::focus;
use super::ratings::{ApiId, Slice};
use crate::Name;
use crate::learn::Forest;

/// A project's declarations. Their names are numbered together with the invocations.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Project {
    /// The name of each row of `slice`.
    pub names: Vec<ApiId>,
    /// What each declaration invokes.
    pub slice: Slice,
}

/// A name, and a set of invocations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Declaration<'a> {
    /// Its name.
    pub name: ApiId,
    /// Its invocations, ascending.
    pub calls: &'a [ApiId],
}

/// All that a ranker is told of the active project.
#[derive(Debug, Clone, PartialEq)]
pub struct Query<'a> {
    /// The active declaration's name.
    pub name: ApiId,
    /// Its invocations so far, ascending.
    pub calls: Vec<ApiId>,
    /// The declarations that are already written.
    pub context: &'a [Declaration<'a>],
}

/// The fitted weights.
pub struct Ranker {
    attention: Network,
    forest: Forest,
    /// Together they count as much as the forest.
    networks: Vec<Network>,
}

impl Ranker {
    /// The invocations that the active declaration is likely to lack, best first and then by name.
    pub fn rank(&self, background: &Background, query: &Query) -> Vec<(Name, f32)> {
        let Candidates { calls, rows } = Candidates::gather(&Clues::new(background, query), &self.attention);
        let mut scores = self.forest.score(&rows);
        for network in &self.networks {
            let share = 1.0 / self.networks.len() as f32;
            scores.iter_mut().zip(network.score(&rows)).for_each(|(score, part)| *score += share * part);
        }
        let names = calls.iter().map(|&call| background.lexicon.name(call).clone());
        names.zip(scores).sorted_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0))).collect()
    }
}

impl Project {
    /// Its declarations in file order.
    pub fn declarations(&self) -> impl Iterator<Item = Declaration<'_>> {
        self.names.iter().zip(self.slice.rows()).map(|(&name, calls)| Declaration { name, calls })
    }
}

impl Query<'_> {
    /// The active project's term frequencies, for Eq. 1.
    pub fn term_frequencies(&self) -> Vec<(ApiId, u32)> {
        focus::term_frequencies(self.context.iter().map(|declaration| declaration.calls).chain([&self.calls[..]]))
    }
}
