//! What examples are wanted: those for a cursor, or those for a name.

use itertools::Itertools;

use super::HIGHLIGHTED;
use crate::Name;
use crate::calls::context::Context;
use crate::calls::focus::Neighbour;
use crate::calls::neighbours::Neighbours;
use crate::calls::ranking::Candidate;
use crate::calls::ratings::ApiId;
use crate::catalog::simple_name;
use crate::index::Index;
use crate::tokens::stream::stream;

/// What examples should show.
#[derive(Debug, Clone, Default)]
pub struct Wish {
    /// The APIs that the user's method has used, the last first.
    pub made: Vec<ApiId>,
    /// The suggested APIs with their scores, best first.
    pub next: Vec<(ApiId, f32)>,
    /// The projects most like the user's.
    pub neighbours: Vec<Neighbour>,
    /// The method's tokens: up to the cursor or, for Clone-Advisor, with a generated rest.
    pub tokens: Vec<Name>,
}

impl Wish {
    /// What the method at a cursor has done, and may do next.
    pub fn at(context: &Context, ranked: &[(Candidate, f32)], neighbours: Neighbours) -> Self {
        let next =
            ranked.iter().filter(|(candidate, _)| !candidate.is_own).map(|(candidate, score)| (candidate.id, *score));
        let source = context.source();
        Self {
            made: neighbours.query.into_iter().rev().collect(),
            next: next.take(context.options.calls).collect(),
            neighbours: neighbours.projects,
            tokens: stream(&source.text()[source.bytes(context.declaration.tokens.start..context.cursor.at)]),
        }
    }

    /// The APIs that a name may mean: `java.util.Map#put`, `Map.put`, `new File`, `Files` or `readLine`.
    pub fn named(index: &Index, name: &str) -> Self {
        let name = name.split('(').next().unwrap_or_default().trim();
        let spelled = name
            .strip_prefix("new ")
            .map_or_else(|| name.replace("::", ".").replace('#', "."), |class| format!("{}.<init>", class.trim()));
        let (qualifier, last) = spelled.rsplit_once('.').unwrap_or(("", &spelled));
        let ends_with = |class: &str, suffix: &str| {
            class.eq_ignore_ascii_case(suffix)
                || class
                    .len()
                    .checked_sub(suffix.len() + 1)
                    .and_then(|dot| class.get(dot..)?.strip_prefix('.'))
                    .is_some_and(|end| end.eq_ignore_ascii_case(suffix))
        };
        let is_member = |owner: &str, member: &str| {
            member.eq_ignore_ascii_case(last) && (qualifier.is_empty() || ends_with(owner, qualifier))
        };
        let is_class = |owner: &str| simple_name(owner) == last && ends_with(owner, &spelled);
        let mut found = index.apis().filter(|(_, owner, _)| is_class(owner)).map(|(id, ..)| id).collect_vec();
        if found.is_empty() {
            found.extend(index.apis().filter(|(_, owner, member)| is_member(owner, member)).map(|(id, ..)| id));
        }
        let popular =
            found.into_iter().map(|id| (id, index.traits(id).users as f32)).sorted_by(|a, b| b.1.total_cmp(&a.1));
        Self { next: popular.take(HIGHLIGHTED).collect(), ..Self::default() }
    }
}
