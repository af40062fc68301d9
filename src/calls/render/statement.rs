//! Makes a whole statement of a call, in the form that the corpus gives it most.

use super::arguments::Invocation;
use super::imports::Imports;
use super::snippet::Snippet;
use crate::calls::context::Context;
use crate::catalog::{Flags, OBJECT, Type, simple_name};
use crate::index::{Form, Habits};
use crate::java::lexer::is_keyword;
use crate::text::humps;

pub fn around(
    context: &Context,
    call: Snippet,
    invocation: &Invocation,
    habits: &Habits,
    imports: &mut Imports,
) -> Snippet {
    let (world, method, result) = (context.world, invocation.member.method(), invocation.result());
    let element = match &result {
        Type::Array(element) => Some((**element).clone()),
        _ => world.as_supertype(&result, "java.lang.Iterable").and_then(|iterable| iterable.parts().first().cloned()),
    };
    let is_usual = !habits.overloads.is_empty();
    // What follows `if (…)` with no braces cannot be a declaration.
    let may_declare = context.position().chain == context.position().statement
        && context.source().word_before(context.position().at, 1) != "->";
    let mut text = Snippet::default();
    match (habits.form, element) {
        _ if call.starts_with("super") && method.is_constructor() || result == Type::VOID => {}
        _ if method.is_constructor() && world.as_supertype(&result, "java.lang.Throwable").is_some() => {
            text.push("throw ");
        }
        (Form::If, _) if result == Type::BOOLEAN => return block("if (".into(), call),
        (Form::While, _) if result == Type::BOOLEAN => return block("while (".into(), call),
        (Form::For, Some(element)) => {
            let mut head = Snippet::from("for (");
            declare(context, &mut head, &element.upper_bound(), &habits.variable, imports);
            head.push(" : ");
            return block(head, call);
        }
        (Form::Bare, _) if is_usual && !method.is_constructor() => {}
        _ if !may_declare => {}
        _ => {
            let property =
                method.name.strip_prefix("get").filter(|rest| rest.starts_with(char::is_uppercase)).map(lower_first);
            let is_generic = matches!(method.returns, Type::Variable(_))
                && result.name().is_some_and(|name| !name.starts_with("java.lang."));
            let usual = Some(habits.variable.to_string()).filter(|name| !name.is_empty() && !is_generic);
            declare(context, &mut text, &result, &usual.or(property).unwrap_or_default(), imports);
            text.push(" = ");
        }
    }
    text.append(call);
    // The user may have typed the semicolon first.
    let after = context.cursor.at + 3;
    text.push(
        if context.source().word(after) == ";"
            && context.source().is_written(after)
            && context.source().text()[context.cursor.typed.end..].starts_with(';')
        {
            ""
        } else {
            ";"
        },
    );
    text
}

/// A name for a variable of a type: `reader` for a `BufferedReader`.
pub fn name_for(ty: &Type) -> String {
    let name = match ty {
        Type::Array(element) if matches!(**element, Type::Primitive(_)) => return format!("{element}s"),
        Type::Array(element) => return format!("{}s", name_for(element)),
        Type::Class(name, _) if name != OBJECT => humps(simple_name(name)).last().unwrap_or("value").to_lowercase(),
        _ => "value".to_owned(),
    };
    if is_keyword(&name) { "value".to_owned() } else { name }
}

/// `wanted`, with a number if the method or `also_taken` has that name anywhere.
pub fn unused_name(context: &Context, wanted: &str, also_taken: &[String]) -> String {
    let source = context.source();
    let is_taken = |name: &str| {
        let is_variable =
            |at| source.word(at) == name && source.word_before(at, 1) != "." && source.word(at + 1) != "(";
        is_keyword(name)
            || also_taken.iter().any(|taken| taken == name)
            || context
                .site
                .taken
                .iter()
                .chain(context.variables.iter().map(|variable| &variable.name))
                .any(|taken| taken == name)
            || (context.cursor.at..context.declaration.tokens.end).any(is_variable)
    };
    let names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}{number}")));
    names.into_iter().find(|name| !is_taken(name)).unwrap_or_default()
}

fn block(mut head: Snippet, call: Snippet) -> Snippet {
    head.append(call);
    head.push(") {\n\t");
    head.end();
    head.push("\n}");
    head
}

/// Writes a type and a name. A type that cannot be written here is `var`, or `Object` before Java 10.
fn declare(context: &Context, text: &mut Snippet, ty: &Type, usual_name: &str, imports: &mut Imports) {
    let is_hidden = |part: &Type| match part {
        Type::Class(name, _) => {
            context.class(name).is_some_and(|class| !context.may_use(&class, class.flags & !Flags::STATIC, 0, None))
        }
        Type::Variable(name) => context.site.scope.type_parameter(name).is_none(),
        _ => false,
    };
    match ty {
        Type::Class(name, arguments)
            if arguments.iter().all(|argument| *argument == Type::Unknown)
                && !arguments.is_empty()
                && !ty.any(&is_hidden) =>
        {
            text.push(&imports.spell(name));
            let parameters = context.class(name).map(|class| class.type_parameters.clone()).unwrap_or_default();
            for (index, parameter) in parameters.iter().enumerate() {
                text.push(if index == 0 { "<" } else { ", " });
                text.gap(&parameter.name);
            }
            text.push(">");
        }
        _ if ty.any(&|part| *part == Type::Unknown || is_hidden(part)) => {
            text.push(if context.is_released(10) { "var" } else { "Object" });
        }
        _ => text.push(&imports.write(ty)),
    }
    text.push(" ");
    let names = [usual_name.to_owned(), name_for(ty)].into_iter().filter(|name| !name.is_empty());
    let names = names.map(|wanted| (unused_name(context, &wanted, &[]), wanted));
    text.guess(&names.min_by_key(|(free, wanted)| free != wanted).unwrap_or_default().0);
}

fn lower_first(name: &str) -> String {
    let first = humps(name).next().unwrap_or_default();
    first.to_lowercase() + &name[first.len()..]
}
