//! What stands before a call's arguments, and which overloads can follow it.

use itertools::Itertools;

use super::imports::Imports;
use super::snippet::Snippet;
use super::statement;
use crate::answer::Place;
use crate::calls::context::Context;
use crate::calls::ranking::Candidate;
use crate::catalog::{ClassKind, Flags, OBJECT, Type, simple_name};
use crate::index::Habits;
use crate::java::Member;
use crate::java::facts::{Receiver, Variable};

/// The text before the arguments, how a list shows it, and the variable that it starts with.
pub struct Head<'a> {
    pub text: Snippet,
    pub label: String,
    pub receiver: Option<&'a Variable>,
}

impl<'a> Head<'a> {
    fn plain(text: String) -> Self {
        Self { text: Snippet::from(text.as_str()), label: text, receiver: None }
    }

    fn on(variable: Option<&'a Variable>, text: String) -> Self {
        Self { receiver: variable, ..Self::plain(text) }
    }
}

pub fn after_dot<'a>(context: &'a Context, candidate: &Candidate, imports: &mut Imports) -> (Head<'a>, Vec<Member>) {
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
pub fn from_scratch<'a>(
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
