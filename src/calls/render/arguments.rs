//! Chooses an overload, and fills its parameters from the variables in scope.

use itertools::Itertools;

use super::imports::Imports;
use super::snippet::Snippet;
use super::statement::name_for;
use crate::calls::context::Context;
use crate::calls::cues::target_name;
use crate::calls::ratings::ApiId;
use crate::catalog::{Flags, OBJECT, Parameter, STRING, Type};
use crate::index::{Constant, Habits};
use crate::java::facts::Variable;
use crate::java::resolve::Inference;
use crate::java::{Fit, Member};
use crate::text::words;

/// How many overloads are tried where the corpus prefers none.
const MAX_OVERLOADS: usize = 8;
/// How well a variable must suit a parameter to be passed.
const SUITABLE: f32 = 2.0;
/// How well it must suit one to speak for a rarer overload.
const WELL_SUITED: f32 = 2.5;

/// An overload with its arguments.
pub struct Invocation<'a> {
    pub member: Member,
    arguments: Vec<Argument<'a>>,
    inference: Inference,
}

enum Argument<'a> {
    /// With whether it suits well, and not merely enough.
    Variable(&'a Variable, bool),
    Constant(Constant<ApiId>),
    Lambda(Vec<String>),
    Unknown(String),
}

impl<'a> Invocation<'a> {
    /// The overload that the corpus prefers, or a rarer one for which there are better variables.
    pub fn choose(
        context: &'a Context,
        overloads: &[Member],
        habits: &Habits,
        receiver: Option<&Variable>,
    ) -> Option<Self> {
        let rank = |member: &Member| habits.overloads.iter().position(|&index| usize::from(index) == member.index);
        let order = |member: &&Member| {
            (
                member.method().flags.contains(Flags::DEPRECATED),
                rank(member).unwrap_or(usize::MAX),
                member.method().parameters.len(),
            )
        };
        let variables =
            context.variables.iter().filter(|variable| receiver.is_none_or(|receiver| receiver.name != variable.name));
        // A field is in scope in its own initializer, where it has no value yet.
        let unset =
            target_name(context.source(), context.position().chain).filter(|_| context.position().method.is_empty());
        let variables = variables.filter(|variable| unset != Some(&variable.name));
        let chain =
            || (context.position().chain..context.position().at).rev().take(200).map(|at| context.source().word(at));
        let mentions =
            |variable: &Variable| context.mentions(variable).1 + chain().filter(|word| variable.name == *word).count();
        let variables = variables.take(32).map(|variable| (variable, mentions(variable))).collect_vec();
        let invocations =
            overloads.iter().sorted_by_key(order).take(MAX_OVERLOADS).enumerate().map(|(place, member)| {
                let invocation = Self::fill(
                    context,
                    member,
                    &variables,
                    if rank(member) == Some(0) { &habits.constants } else { &[] },
                );
                let count = |test: fn(&Argument) -> bool| {
                    invocation.arguments.iter().filter(|argument| test(argument)).count() as f32
                };
                let (known, unknown) = (
                    count(|argument| matches!(argument, Argument::Variable(_, true))),
                    count(|argument| matches!(argument, Argument::Unknown(_) | Argument::Lambda(_))),
                );
                // Leaving the arguments out is no way to find them.
                let evades = place > 0 && invocation.arguments.is_empty();
                let rarity = place.min(3) as f32 * 0.5
                    + if member.method().flags.contains(Flags::DEPRECATED) { 5.0 } else { 0.0 };
                let wanted = &context.site.expected;
                let misfits = *wanted != Type::VOID && context.world.fit(&invocation.result(), wanted) == Fit::No;
                (known.min(1.0) * 0.8 - unknown - rarity - f32::from(evades) - 1.5 * f32::from(misfits), invocation)
            });
        invocations.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, invocation)| invocation)
    }

    /// The type of the call.
    pub fn result(&self) -> Type {
        let method = self.member.method();
        self.inference.result(&if method.is_constructor() {
            self.member.class.own_type()
        } else {
            method.returns.clone()
        })
    }

    /// The arguments, in their brackets.
    pub fn arguments(&self, context: &Context, imports: &mut Imports) -> Snippet {
        let mut text = Snippet::from("(");
        for (index, argument) in self.arguments.iter().enumerate() {
            text.push(if index > 0 { ", " } else { "" });
            match argument {
                Argument::Variable(variable, _) => text.guess(&variable.name),
                Argument::Constant(Constant::Literal(literal)) => text.guess(literal),
                Argument::Constant(Constant::Field(field)) => {
                    let field = context.index().api(*field).unwrap_or_default();
                    text.guess(&format!("{}.{}", imports.spell(&field.owner), field.member));
                }
                Argument::Lambda(parameters) => {
                    text.guess(&if let [only] = &parameters[..] {
                        only.clone()
                    } else {
                        format!("({})", parameters.join(", "))
                    });
                    text.push(" -> ");
                    text.gap("body");
                }
                Argument::Unknown(hint) => text.gap(hint),
            }
        }
        text.push(")");
        text
    }

    fn fill(
        context: &Context,
        member: &Member,
        variables: &[(&'a Variable, usize)],
        constants: &[(u8, Constant<ApiId>)],
    ) -> Self {
        let (world, method) = (context.world, member.method());
        let mut inference = Inference::new(member, method.is_constructor());
        let mut arguments: Vec<Argument> = Vec::new();
        for (index, parameter) in method.parameters.iter().enumerate() {
            let is_variable = method.flags.contains(Flags::VARARGS) && index + 1 == method.parameters.len();
            // Trailing options are usually left out, and the values of a format are not.
            if is_variable && index > 0 && !parameter.ty.parts().iter().any(|element| element.is(OBJECT)) {
                break;
            }
            let declared =
                if is_variable { parameter.ty.parts().first().unwrap_or(&parameter.ty) } else { &parameter.ty };
            let wanted = inference.result(declared);
            let is_taken = |variable: &Variable| {
                arguments
                    .iter()
                    .any(|argument| matches!(argument, Argument::Variable(taken, _) if taken.name == variable.name))
            };
            // Nothing can be passed for a wildcard but what it is a supertype of.
            let takes_any = !matches!(inference.apply(declared), Type::Extends(_));
            let fitting = variables.iter().enumerate().filter(|(_, (variable, _))| {
                takes_any && !is_taken(variable) && world.is_assignable(&variable.ty, &wanted)
            });
            let suited = fitting.map(|(rank, &(variable, mentions))| {
                (suitability(variable, mentions, parameter, &wanted) - 0.05 * rank as f32, variable)
            });
            let best = suited
                .reduce(|best, next| if next.0 > best.0 { next } else { best })
                .filter(|(suitability, _)| *suitability >= SUITABLE);
            let is_released = |constant: &Constant<ApiId>| match constant {
                Constant::Field(field) => context.is_released(context.index().traits(*field).since),
                Constant::Literal(_) => true,
            };
            let constant = constants.iter().find(|(place, constant)| {
                usize::from(*place) == index && is_released(constant) && !matches!(declared, Type::Variable(_))
            });
            arguments.push(match (constant, best) {
                (Some((_, constant)), best) if best.is_none_or(|(suitability, _)| suitability < 4.0) => {
                    Argument::Constant(constant.clone())
                }
                (_, Some((suitability, variable))) => {
                    // An array that is passed for a variable number of arguments is all of them.
                    let is_spread = is_variable
                        && matches!(&variable.ty, Type::Array(element) if !matches!(**element, Type::Primitive(_)));
                    inference.pass(world, if is_spread { &parameter.ty } else { declared }, &variable.ty);
                    Argument::Variable(variable, suitability >= WELL_SUITED)
                }
                _ => lambda(context, &wanted).unwrap_or_else(|| {
                    Argument::Unknown(if parameter.name.is_empty() {
                        name_for(&wanted)
                    } else {
                        parameter.name.to_string()
                    })
                }),
            });
        }
        Self { member: member.clone(), arguments, inference }
    }
}

/// A variable suits a parameter by its name, by a type that few others have, and by being new and still unused.
fn suitability(variable: &Variable, mentions: usize, parameter: &Parameter, wanted: &Type) -> f32 {
    let is_local = !variable.visible.is_empty();
    let is_common = matches!(wanted, Type::Unknown | Type::Primitive(_))
        || [OBJECT, STRING, "java.lang.CharSequence"].iter().any(|class| wanted.is(class));
    let shares_word = words(&variable.name).any(|word| words(&parameter.name).any(|other| other == word));
    let is_converted = matches!(wanted, Type::Primitive(_)) != matches!(variable.ty, Type::Primitive(_))
        || matches!(wanted, Type::Primitive(_)) && variable.ty != *wanted;
    let evidence = [
        (shares_word, 2.5),
        (!is_common, 3.0),
        (is_local, 1.5),
        (is_local && mentions <= 1, 1.2),
        (variable.ty == *wanted, 0.7),
        (is_converted, -1.0),
        // A parameter such as `columnLabel` wants something in particular.
        (is_common && !shares_word && words(&parameter.name).count() > 1, -0.5),
        // An array prints as its address.
        (matches!(variable.ty, Type::Array(_)) && wanted.is(OBJECT), -1.5),
        (matches!(wanted, Type::Primitive(_)) && is_position(&parameter.name) && !is_position(&variable.name), -2.5),
    ];
    evidence.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum()
}

/// Whether a name is one for a place in a sequence.
fn is_position(name: &str) -> bool {
    const WORDS: [&str; 14] =
        ["index", "idx", "i", "j", "k", "offset", "off", "position", "pos", "start", "from", "end", "column", "row"];
    words(name).any(|word| WORDS.contains(&word.as_str()))
}

/// The head of a lambda, for an interface that people implement with one.
fn lambda<'a>(context: &Context, wanted: &Type) -> Option<Argument<'a>> {
    let name = wanted.name()?;
    let takes_lambda = name.starts_with("java.util.function.")
        || ["Runnable", "Callable", "Comparator", "Listener", "Executable"].iter().any(|suffix| name.ends_with(suffix));
    let function = takes_lambda.then(|| context.world.function(wanted)).flatten()?;
    let mut names: Vec<String> = Vec::new();
    for parameter in &function.method().parameters {
        let ty = function.bindings.apply(&parameter.ty).bound();
        let stem = name_for(&ty).chars().take(if name.ends_with("Listener") { 0 } else { 1 }).collect::<String>();
        names.push(super::statement::unused_name(context, if stem.is_empty() { "event" } else { &stem }, &names));
    }
    Some(Argument::Lambda(names))
}
