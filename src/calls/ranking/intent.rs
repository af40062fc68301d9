//! What code asks for in so many words. Libraries do that too rarely for the weights to learn it, so these are rules.

use std::cmp::Reverse;

use itertools::Itertools;

use super::candidates::{ARRAY, Candidate};
use crate::Name;
use crate::answer::Place;
use crate::calls::context::{Context, starts_alike};
use crate::calls::cues::{comment_words, stem};
use crate::calls::ratings::ApiId;
use crate::catalog::Flags;
use crate::text::words;

/// What each adds to a score, which is a logarithm of odds.
const NAME_OF_ONE_WORD: f32 = 0.8;
const SHARED_WORD: f32 = 1.6;
const OTHER_WORD: f32 = -1.0;
const STATIC_IMPORT: f32 = 1.5;
const ARRAY_LENGTH: f32 = 10.0;
/// How many APIs the words, and the static imports, bring in.
const BROUGHT_IN: usize = 8;
/// How many projects of a hundred must use an API for words to bring it in.
const LEAST_PERCENT: u32 = 1;

pub struct Intent {
    /// The words of the comment above.
    comment: Vec<Name>,
    /// Those and, while the method has made no call, the words of its name.
    query: Vec<Name>,
    /// The classes whose static members are imported, where a statement starts.
    imported: Vec<Name>,
}

impl Intent {
    pub fn of(context: &Context) -> Self {
        let position = context.position();
        let comment = comment_words(context.source(), context.declaration, position, position.at);
        let is_empty = context.history().all(|usage| usage.position.statement == position.statement);
        let name = words(&position.method).filter(|_| is_empty).map(stem);
        let imported = context.world.static_imports(context.site.scope.file, None);
        Self {
            query: comment.iter().cloned().chain(name).unique().collect(),
            comment,
            imported: imported.filter(|_| context.place() == Place::Statement).unique().collect(),
        }
    }

    /// The APIs that it asks for, which nothing else may have made candidates.
    pub fn apis(&self, context: &Context) -> Vec<ApiId> {
        let index = context.index();
        let users = |api: ApiId| index.traits(api).users;
        let named = (self.query.len() > 1).then(|| index.apis()).into_iter().flatten();
        let named = named.filter(|&(api, ..)| users(api).saturating_mul(100) >= LEAST_PERCENT * index.project_count());
        let named = named.filter(|(.., member)| self.query.iter().any(|word| starts_alike(member, word)));
        let named = named.filter(|(.., member)| self.of_name(member) >= SHARED_WORD).map(|(api, ..)| api);
        let imported = self.imported.iter().flat_map(|class| index.apis_of(class)).map(|(api, _)| api);
        let commonest =
            |apis: Vec<ApiId>| apis.into_iter().k_smallest_by_key(BROUGHT_IN, |&api| (Reverse(users(api)), api));
        commonest(named.collect()).chain(commonest(imported.collect())).collect()
    }

    /// What it adds to a candidate's score.
    pub fn claim(&self, candidate: &Candidate) -> f32 {
        let is_imported =
            candidate.traits.flags.contains(Flags::STATIC) && self.imported.contains(&candidate.api.owner);
        self.of_name(candidate.name())
            + STATIC_IMPORT * f32::from(is_imported)
            + ARRAY_LENGTH * f32::from(candidate.api.owner == ARRAY)
    }

    fn of_name(&self, name: &str) -> f32 {
        if self.query.is_empty() {
            return 0.0;
        }
        let own =
            words(name).filter(|word| !matches!(word.as_str(), "get" | "set" | "is" | "to")).map(stem).collect_vec();
        match (&own[..], own.iter().filter(|word| self.query.contains(word)).count()) {
            ([only], _) if self.comment.contains(only) => NAME_OF_ONE_WORD,
            (_, 0 | 1) => 0.0,
            (_, shared) => (SHARED_WORD * shared as f32 + OTHER_WORD * (own.len() - shared) as f32).max(0.0),
        }
    }
}
