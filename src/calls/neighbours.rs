//! Runs FOCUS for the method and the project at a cursor.

use itertools::Itertools;

use super::context::Context;
use super::focus::{self, Match, Neighbour, VOTERS};
use super::ledger::{Ledgers, api_id};
use super::ratings::ApiId;
use crate::answer::Ranker;

/// The projects and declarations that are most like the active ones.
pub struct Neighbours<'a> {
    /// The invocations of the active declaration, in source order.
    pub query: Vec<ApiId>,
    /// topsim(p).
    pub projects: Vec<Neighbour>,
    /// topsim(d).
    pub declarations: Vec<Match<'a>>,
}

impl<'a> Neighbours<'a> {
    /// Finds them. Only the paper's own ranker goes without neighbours where Eq. 1 finds none.
    pub fn find(context: &Context<'a>, ledgers: &Ledgers) -> Self {
        let (reader, index) = (context.reader, context.index());
        let own = ledgers.file.terms().chain(ledgers.project.terms()).filter(|&(api, _)| api < index.api_count());
        let terms = own
            .sorted_unstable()
            .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) })
            .collect_vec();
        let made = context.history().filter(|usage| !usage.is_own).map(|usage| api_id(index, &usage.api)).collect_vec();
        let query = made.into_iter().rev().unique().collect_vec();
        let projects = match context.options.ranker {
            Ranker::Focus => focus::nearest_projects(reader, &terms, context.options.neighbours),
            _ => focus::nearest_or_overlapping_projects(reader, &terms, context.options.neighbours),
        };
        let declarations =
            if query.is_empty() { Vec::new() } else { focus::nearest_declarations(reader, &projects, &query, VOTERS) };
        Self { query, projects, declarations }
    }
}
