//! What is shown beside an entry: signatures, a Javadoc link and a reason.

use itertools::Itertools;

use crate::calls::context::Context;
use crate::calls::ledger::Ledgers;
use crate::calls::ranking::Candidate;
use crate::catalog::{Class, Flags, Type, simple_name};
use crate::java::Member;
use crate::java::facts::Receiver;

/// `V put(K key, V value)`, with the receiver's type arguments where they are known.
pub fn signature(member: &Member) -> String {
    let method = member.method();
    let show = |ty: &Type| {
        ty.substitute(&|name| member.bindings.get(name).filter(|value| *value != Type::Unknown).map(Type::bound))
            .to_string()
    };
    let parameters = method.parameters.iter().enumerate().map(|(index, parameter)| {
        format!("{} {}", with_ellipsis(member, index, show(&parameter.ty)), parameter.name).trim_end().to_owned()
    });
    let parameters = parameters.format(", ");
    match method.is_constructor() {
        true => format!("{}({parameters})", member.class.simple_name()),
        false => format!("{} {}({parameters})", show(&method.returns), method.name),
    }
}

/// The overloads of a member's name on the receiver, whichever class declares them.
pub fn all_overloads(context: &Context, candidate: &Candidate) -> Vec<Member> {
    match &context.position().receiver {
        Receiver::Value(ty @ Type::Class(..)) => context
            .callable(ty, true, |method| method.name == candidate.api.member && !method.flags.contains(Flags::STATIC)),
        _ => candidate.members.clone(),
    }
}

/// The address of a member in its class's Javadoc.
pub fn javadoc(context: &Context, class: &Class, anchor: &str) -> Option<String> {
    let root = &context.index().package(&class.package)?.javadoc;
    let page = class.name.strip_prefix(class.package.as_str())?.trim_start_matches('.');
    let has_page = !root.is_empty()
        && class.flags.intersects(Flags::PUBLIC | Flags::PROTECTED)
        && !context.world.is_own(&class.name);
    let anchor = anchor.replace('<', "%3C").replace('>', "%3E").replace('[', "%5B").replace(']', "%5D");
    has_page.then(|| format!("{root}{}/{page}.html#{anchor}", class.package.replace('.', "/")))
}

/// How Javadoc names a method since Java 10: by its erased parameter types.
pub fn anchor(member: &Member) -> String {
    let method = member.method();
    let erased = member.class.erased_parameters(method).into_iter().enumerate();
    format!("{}({})", method.name, erased.map(|(index, written)| with_ellipsis(member, index, written)).format(","))
}

/// The most telling count that speaks for a candidate.
pub fn reason(context: &Context, ledgers: &Ledgers, candidate: &Candidate) -> Option<String> {
    let index = context.index();
    let last = context.history().find(|usage| usage.is_call() && !usage.is_own);
    let after_last = last.and_then(|usage| index.api_id(&usage.api)).map_or_default(|last| {
        let counts = context.reader.habits(candidate.id).flat_map(|habits| &habits.after);
        counts.filter(|&&(previous, _)| previous == last).map(|&(_, projects)| projects).fold(0, u32::saturating_add)
    });
    let own: u32 = ledgers.uses(candidate.id).iter().sum();
    let verb = if candidate.api.is_field { "use" } else { "call" };
    let counted = |count: u32, noun: &str| {
        if count == 1 { format!("1 {noun} {verb}s it") } else { format!("{count} {noun}s {verb} it") }
    };
    match last {
        Some(last) if after_last > 1 || after_last > 0 && own == 0 => {
            let name = if last.api.is_constructor() {
                format!("new {}", simple_name(&last.api.owner))
            } else {
                last.api.member.to_string()
            };
            Some(format!("{} right after {name}", counted(after_last, "project")))
        }
        _ if own > 1 || own > 0 && candidate.traits.users == 0 => {
            Some(format!("{} in your code", counted(own, "method")))
        }
        _ => (candidate.traits.users > 0).then(|| counted(candidate.traits.users, "project")),
    }
}

fn with_ellipsis(member: &Member, index: usize, written: String) -> String {
    let method = member.method();
    let is_variable = method.flags.contains(Flags::VARARGS) && index + 1 == method.parameters.len();
    written.strip_suffix("[]").filter(|_| is_variable).map_or(written.clone(), |element| format!("{element}..."))
}
