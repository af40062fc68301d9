//! Turns a ranked candidate into an entry: the text to insert, its imports, and what is shown beside it.

mod arguments;
mod describe;
mod imports;
mod snippet;
mod statement;

use itertools::Itertools;

use self::arguments::Invocation;
use self::imports::Imports;
use self::snippet::Snippet;
use super::context::Context;
use super::ledger::Ledgers;
use super::ranking::Candidate;
use crate::Name;
use crate::answer::{Call, Origin, Place, Ranker};
use crate::catalog::{ClassKind, Flags, OBJECT, Type, simple_name};
use crate::index::Habits;
use crate::java::Member;
use crate::java::facts::{Receiver, Variable};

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

/// What stands before the arguments.
struct Head<'a> {
    text: Snippet,
    label: String,
    receiver: Option<&'a Variable>,
}

impl<'a> Head<'a> {
    fn plain(text: String) -> Self {
        Self { text: Snippet::from(text.as_str()), label: text, receiver: None }
    }

    fn on(variable: Option<&'a Variable>, text: String) -> Self {
        Self { receiver: variable, ..Self::plain(text) }
    }
}

fn after_dot<'a>(context: &'a Context, candidate: &Candidate, imports: &mut Imports) -> (Head<'a>, Vec<Member>) {
    let (source, position) = (context.source(), context.position());
    let first = source.word(position.chain);
    let variable = context.variables.iter().find(|variable| variable.name == first);
    match &position.receiver {
        Receiver::Class(class) => imports.adopt(&Type::class(class.clone())),
        Receiver::Value(ty) | Receiver::Reference(ty) => imports.adopt(ty),
        _ => {}
    }
    if let Some(class) = context.world.simple_type(&first.into(), &context.site.scope).filter(|_| variable.is_none()) {
        imports.adopt(&Type::class(class));
    }
    (Head::on(variable, candidate.name().to_owned()), candidate.members.clone())
}

/// Finds what to call a candidate on: a variable, its class, `this`, a static field, or else a gap.
fn from_scratch<'a>(
    context: &'a Context,
    candidate: &Candidate,
    habits: &Habits,
    imports: &mut Imports,
) -> (Head<'a>, Vec<Member>) {
    let (world, api) = (context.world, &candidate.api);
    let Some(class) = context.class(&api.owner) else { return (Head::plain(candidate.name().to_owned()), Vec::new()) };
    let open_type = class.own_type().map(|_| Type::Unknown);
    let members = |receiver: &Type, is_qualified, is_static: bool| {
        let mut members = match api.is_field {
            true => world.fields(receiver, |field| {
                field.name == api.member && context.may_use(&class, field.flags, field.since, None)
            }),
            false => context.callable(receiver, is_qualified, |method| {
                method.name == api.member && (!is_static || method.flags.contains(Flags::STATIC))
            }),
        };
        // The receiver's class may override what the candidate's declares.
        if members.iter().any(|member| member.class.name == api.owner) {
            members.retain(|member| member.class.name == api.owner);
        }
        members
    };
    let is_visible = context.may_use(&class, class.flags, 0, None);
    let heir = context.inheriting_class(&api.owner);
    if api.is_constructor() {
        let is_first = context.position().method == api.member
            && context.source().word_before(context.position().at, 1) == "{"
            && context.history().next().is_none();
        let is_parent = context
            .site
            .scope
            .classes
            .last()
            .and_then(|own| context.class(own))
            .is_some_and(|own| own.supertypes.first().is_some_and(|parent| parent.is(&api.owner)));
        if is_first && is_parent && context.place() == Place::Statement {
            return (Head::plain("super".to_owned()), members(&open_type, false, false));
        }
        let is_creatable = is_visible && !class.flags.contains(Flags::ABSTRACT) && class.kind != ClassKind::Enum;
        let keyword = if context.place() == Place::Construction { "" } else { "new " };
        let diamond = if class.type_parameters.is_empty() { "" } else { "<>" };
        let head = Head::plain(format!("{keyword}{}{diamond}", imports.spell(&api.owner)));
        return (head, if is_creatable { members(&open_type, true, false) } else { Vec::new() });
    }
    let as_static = members(&open_type, false, true);
    let is_static = candidate.traits.flags.contains(Flags::STATIC);
    let holders = context
        .variables
        .iter()
        .filter(|variable| !is_static && world.as_supertype(&variable.ty, &api.owner).is_some());
    let typed_first = |variable: &&Variable| {
        (!variable.name.starts_with(context.typed()), context.mentions(variable).0.unwrap_or(u32::MAX))
    };
    let holder = holders.sorted_by_key(typed_first).next();
    let calls_itself = heir.as_ref().is_some_and(|(_, has_this)| *has_this)
        && api.member == context.position().method
        && !candidate.is_own;
    let usual = habits.holder.and_then(|field| context.index().api(field));
    let is_fresh = |variable: &Variable| !variable.visible.is_empty() || context.mentions(variable).0.is_some();
    match (holder, heir, usual) {
        (_, Some((heir, _)), _) if calls_itself && !is_static => {
            let parent =
                heir.name().and_then(|heir| context.class(heir)).and_then(|heir| heir.supertypes.first().cloned());
            let is_class = |parent: &Type| {
                parent.name().and_then(|name| context.class(name)).is_some_and(|class| !class.is_interface())
            };
            let parent = parent.filter(is_class).unwrap_or_else(|| Type::class(OBJECT));
            let mut inherited = members(&parent, false, false);
            inherited.retain(|member| !member.method().flags.contains(Flags::ABSTRACT));
            (Head::plain(format!("super.{}", api.member)), inherited)
        }
        (Some(variable), heir, _) if is_fresh(variable) || heir.as_ref().is_none_or(|(_, has_this)| !has_this) => {
            imports.adopt(&variable.ty);
            (Head::on(Some(variable), format!("{}.{}", variable.name, api.member)), members(&variable.ty, true, false))
        }
        (_, Some((heir, has_this)), _) if (has_this && class.name != OBJECT) || is_static && !class.is_interface() => {
            (Head::plain(api.member.to_string()), members(&heir, false, !has_this))
        }
        _ if is_static || !as_static.is_empty() && !api.is_field => {
            let is_imported =
                world.static_imports(context.site.scope.file, Some(&api.member)).any(|class| class == api.owner);
            let text = if is_imported {
                api.member.to_string()
            } else {
                format!("{}.{}", imports.spell(&api.owner), api.member)
            };
            (Head::plain(text), if is_visible { as_static } else { Vec::new() })
        }
        (_, _, Some(field)) => {
            let text = format!("{}.{}.{}", imports.spell(&field.owner), field.member, api.member);
            (Head::plain(text), members(&open_type, true, false))
        }
        _ => {
            let mut text = Snippet::default();
            text.gap(&statement::name_for(&open_type));
            text.push(&format!(".{}", api.member));
            (
                Head { text, label: format!("{}.{}", simple_name(&api.owner), api.member), receiver: None },
                members(&open_type, true, false),
            )
        }
    }
}
