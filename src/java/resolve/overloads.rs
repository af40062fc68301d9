//! Chooses among the methods of one name (JLS 15.12.2), and still chooses when the arguments are unfinished.

use super::Resolver;
use super::calls::Operand;
use crate::catalog::{Flags, Type};
use crate::java::world::{Fit, Member};

/// How a method takes its arguments, from the phase that javac tries first to what it would reject.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Subtyping,
    Boxing,
    Varargs,
    TooFew,
    WrongTypes,
    TooMany,
}

impl Resolver<'_, '_> {
    /// The best of `candidates`, and whether its last parameter takes the remaining arguments one by one.
    pub(super) fn choose(&self, candidates: Vec<Member>, arguments: &[Operand]) -> Option<(Member, bool)> {
        let is_alone = candidates.len() == 1;
        let mut best: Option<(Member, Phase)> = None;
        for candidate in candidates {
            let has_choice = !is_alone || is_variable(&candidate);
            let phase = if has_choice { self.phase(&candidate, arguments) } else { Phase::Subtyping };
            let is_better = best.as_ref().is_none_or(|(best, best_phase)| {
                phase < *best_phase || phase == *best_phase && self.is_more_specific(&candidate, best, arguments)
            });
            if is_better {
                best = Some((candidate, phase));
            }
        }
        best.map(|(member, phase)| {
            let spreads = phase >= Phase::Varargs && is_variable(&member);
            (member, spreads)
        })
    }

    fn phase(&self, candidate: &Member, arguments: &[Operand]) -> Phase {
        let (wanted, given) = (candidate.method().parameters.len(), arguments.len());
        let worst = |spreads| {
            let fit = |(index, argument)| self.operand_fit(argument, &erased(candidate, index, spreads));
            arguments.iter().enumerate().map(fit).max().unwrap_or(Fit::Subtype)
        };
        let last_is_unknown = arguments.last().is_some_and(|last| last.provisional_type() == Type::Unknown);
        match (wanted == given && !(is_variable(candidate) && last_is_unknown)).then(|| worst(false)) {
            Some(Fit::Subtype | Fit::Perhaps) => Phase::Subtyping,
            Some(Fit::Boxed) => Phase::Boxing,
            _ if is_variable(candidate) && given + 1 >= wanted && worst(true) != Fit::No => Phase::Varargs,
            _ if wanted > given && worst(false) != Fit::No => Phase::TooFew,
            _ if wanted >= given => Phase::WrongTypes,
            _ => Phase::TooMany,
        }
    }

    fn operand_fit(&self, argument: &Operand, parameter: &Type) -> Fit {
        let arity = match argument {
            Operand::Lambda(lambda) => Some(lambda.parameters.len()),
            Operand::Reference(_) => None,
            _ => return self.world.fit(&argument.provisional_type(), parameter),
        };
        match (self.world.function(parameter), parameter) {
            (Some(function), _) if arity.is_none_or(|arity| arity == function.method().parameters.len()) => {
                Fit::Subtype
            }
            (None, Type::Class(name, _)) if self.world.class(name).is_none() => Fit::Perhaps,
            (None, Type::Unknown) => Fit::Perhaps,
            _ => Fit::No,
        }
    }

    /// An argument of unknown type says nothing, so there the nearer declaration stays.
    fn is_more_specific(&self, candidate: &Member, other: &Member, arguments: &[Operand]) -> bool {
        let mut is_stricter = false;
        for (index, argument) in arguments.iter().enumerate() {
            let [own, others] = [candidate, other].map(|member| erased(member, index, is_variable(member)));
            let is_subtype = |a, b| self.world.fit(a, b) == Fit::Subtype;
            match (is_subtype(&own, &others), is_subtype(&others, &own)) {
                (true, false) => is_stricter |= self.operand_fit(argument, &own) != Fit::Perhaps,
                (false, true) => return false,
                (true, true) => {}
                (false, false) => is_stricter |= self.operand_fit(argument, &own) < self.operand_fit(argument, &others),
            }
        }
        is_stricter
    }
}

/// The declared type of the parameter that takes an argument.
pub(super) fn parameter(member: &Member, index: usize, spreads: bool) -> Type {
    let parameters = &member.method().parameters;
    match parameters.last().map(|last| &last.ty) {
        Some(Type::Array(element)) if spreads && index + 1 >= parameters.len() => (**element).clone(),
        _ => parameters.get(index).map(|parameter| parameter.ty.clone()).unwrap_or_default(),
    }
}

/// The same with the class's type arguments in place, and the bounds of the method's own variables.
fn erased(member: &Member, index: usize, spreads: bool) -> Type {
    match parameter(member, index, spreads) {
        Type::Class(name, _) => Type::class(name),
        declared => declared.substitute(&|name| {
            let own = member.method().type_parameters.iter().find(|parameter| parameter.name == *name);
            own.map(|parameter| parameter.erasure()).or_else(|| member.bindings.get(name))
        }),
    }
}

fn is_variable(member: &Member) -> bool {
    member.method().flags.contains(Flags::VARARGS)
}
