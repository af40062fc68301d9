//! Turns a ranked candidate into an entry: the text to insert, its imports, and what is shown beside it.

mod arguments;
mod describe;
mod head;
mod imports;
mod snippet;
mod statement;

use self::arguments::Invocation;
use self::head::{after_dot, from_scratch};
use self::imports::Imports;
pub use self::imports::imports_of;
use super::context::Context;
use super::ledger::Ledgers;
use super::ranking::Candidate;
use crate::Name;
use crate::answer::{Call, Origin, Place, Ranker};
use crate::catalog::Flags;

/// A second entry for one name, from another class of the receiver's hierarchy, needs at least this probability.
const NAMESAKE_PROBABILITY: f32 = 0.04;

/// Whoever types the start of a name rarely means a call on something that they do not have.
const SHARE_WITHOUT_RECEIVER: f32 = 0.05;

/// The entries for the best of `ranked` that can be written here: at most N calls, and at most N fields.
pub fn list(context: &Context, ledgers: &Ledgers, ranked: &[(Candidate, f32)]) -> Vec<Call> {
    let mut calls: Vec<Call> = Vec::new();
    let mut room = [context.options.calls; 2];
    let is_best = context.options.ranker == Ranker::Best;
    // A class that is still being fetched gives no entry, which must not make us fetch those of all the rest.
    let considered =
        if context.place() == Place::Member { ranked.len() } else { context.options.calls.saturating_add(8) };
    for (candidate, score) in ranked.iter().take(considered) {
        let room = &mut room[usize::from(candidate.api.is_field)];
        let is_repeat = || {
            is_best
                && !candidate.members.is_empty()
                && *score < NAMESAKE_PROBABILITY
                && calls.iter().any(|call| call.label == candidate.api.member)
        };
        if *room > 0
            && !is_repeat()
            && let Some(call) = entry(context, ledgers, candidate, *score)
            && !(is_best && repeats_without_receiver(&call, &calls))
        {
            calls.push(call);
            *room -= 1;
        }
    }
    if is_best && !context.typed().is_empty() {
        for call in calls.iter_mut().filter(|call| lacks_receiver(call)) {
            call.score *= SHARE_WITHOUT_RECEIVER;
        }
        calls.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
    calls
}

/// Whether `call` has nothing to be called on, and an earlier entry calls its namesake on something.
fn repeats_without_receiver(call: &Call, earlier: &[Call]) -> bool {
    let member = |call: &Call| call.api.split_once('#').map(|(_, member)| Name::new(member));
    lacks_receiver(call) && earlier.iter().any(|other| !lacks_receiver(other) && member(other) == member(call))
}

fn lacks_receiver(call: &Call) -> bool {
    call.insert.starts_with("${")
}

/// What a half-typed name may be if it is no call.
pub fn words(context: &Context) -> Vec<String> {
    const VALUES: &str = "new null true false this super switch";
    const STARTS: &str = "if for return int while try throw else catch finally final var boolean break case char \
        continue default do double float long byte short assert synchronized yield new this super switch";
    let keywords = match context.place() {
        _ if context.typed().is_empty() => return Vec::new(),
        Place::Statement => STARTS,
        Place::Expression => VALUES,
        _ => return Vec::new(),
    };
    let words = context.variables.iter().map(|variable| variable.name.as_str()).chain(keywords.split(' '));
    words.filter(|word| word.starts_with(context.typed())).map(str::to_owned).collect()
}

fn entry(context: &Context, ledgers: &Ledgers, candidate: &Candidate, score: f32) -> Option<Call> {
    let habits = context.reader.habits(candidate.id).next().cloned().unwrap_or_default();
    let mut imports = Imports::new(context);
    let (head, members) = match context.place() {
        Place::Member => after_dot(context, candidate, &mut imports),
        _ => from_scratch(context, candidate, &habits, &mut imports),
    };
    let mut entry = Call {
        api: candidate.api.to_string(),
        origin: if candidate.is_own { Origin::Project } else { Origin::Index },
        score,
        label: head.label.clone(),
        signature: candidate.api.to_string(),
        overloads: Vec::new(),
        insert: String::new(),
        snippet: String::new(),
        imports: Vec::new(),
        import_edit: None,
        field: candidate.api.is_field,
        deprecated: candidate.traits.flags.contains(Flags::DEPRECATED),
        javadoc: None,
        reason: describe::reason(context, ledgers, candidate),
    };
    let mut text = head.text.clone();
    match members.first() {
        Some(field) if candidate.api.is_field => {
            entry.signature = format!("{} {}", field.field_type(), field.field().name);
            entry.javadoc = describe::javadoc(context, &field.class, &field.field().name);
        }
        Some(_) => {
            let invocation = Invocation::choose(context, &members, &habits, head.receiver)?;
            entry.signature = describe::signature(&invocation.member);
            let shown =
                if candidate.members.is_empty() { members } else { describe::all_overloads(context, candidate) };
            entry.overloads = shown.iter().map(describe::signature).filter(|other| *other != entry.signature).collect();
            entry.javadoc = describe::javadoc(context, &invocation.member.class, &describe::anchor(&invocation.member));
            if !context.cursor.has_arguments {
                text.append(invocation.arguments(context, &mut imports));
                if context.place() == Place::Statement {
                    text = statement::around(context, text, &invocation, &habits, &mut imports);
                }
            }
        }
        // The paper's ranker lists what it rates, whether or not it can be called here.
        None if context.options.ranker == Ranker::Focus => {
            if !candidate.api.is_field && !context.cursor.has_arguments {
                text.push("()");
            }
        }
        None => return None,
    }
    (entry.insert, entry.snippet) = (text.with_gaps(), text.with_all_stops());
    (entry.import_edit, entry.imports) = imports.finish();
    Some(entry)
}
