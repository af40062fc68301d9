//! Gives lambdas and method references their types, from the functional interface that they are passed as.

use super::calls::Operand;
use super::chains::Meaning;
use super::{Inference, Resolver};
use crate::catalog::{Flags, Method, Type};
use crate::java::facts::{Position, Receiver};
use crate::java::source::{At, CURSOR};
use crate::java::syntax::{Expression, Lambda};
use crate::java::world::Fit;

pub(super) struct Reference<'s> {
    target: Type,
    /// Whether the target is a type, so that the first argument may be the receiver.
    is_unbound: bool,
    name: &'s str,
    position: Position,
}

impl Resolver<'_, '_> {
    /// Walks a lambda that is passed as `interface`, and learns from its parameters and its result.
    pub(super) fn lambda(&mut self, lambda: &Lambda, inference: &mut Inference, interface: &Type) {
        let (parameters, returns) = self.signature(interface, inference);
        let outer = std::mem::replace(&mut self.captured, self.locals.len());
        let result = self.scoped(|this| {
            for (index, variable) in lambda.parameters.iter().enumerate() {
                let declared = parameters.get(index).unwrap_or(&Type::Unknown);
                let written = this.world.resolve(&variable.ty, &this.scope);
                inference.pass(this.world, declared, &written);
                let ty = if written == Type::Unknown { inference.apply(declared).bound() } else { written };
                this.declare(&variable.name, variable.at, ty, true);
            }
            this.with_outcome(false, inference.apply(&returns).bound(), |this| this.statement(&lambda.body))
        });
        self.captured = outer;
        inference.pass(self.world, &returns, &result);
    }

    /// Walks what stands before `::`.
    pub(super) fn reference<'s>(&mut self, target: &'s Expression, name: &'s str, at: At) -> Operand<'s> {
        let (start, meaning) = match target {
            Expression::Chain(start, links) => (*start, self.chain(*start, links)),
            _ => (at, Meaning::Value(self.operand(target))),
        };
        let (ty, is_unbound) = match self.as_receiver(meaning) {
            Receiver::Value(ty) => (ty, matches!(target, Expression::Type(_))),
            Receiver::Class(class) => (Type::class(class), true),
            _ => (Type::Unknown, false),
        };
        let position = self.position(start, at, Receiver::Reference(ty.clone()));
        if name == CURSOR {
            return self.cursor(position, &[]);
        }
        Operand::Reference(Box::new(Reference { target: ty, is_unbound, name, position }))
    }

    /// Chooses the method that a reference passed as `interface` names, and learns from it.
    pub(super) fn referenced(&mut self, reference: Reference, inference: &mut Inference, interface: &Type) {
        let Reference { target, is_unbound, name, position } = reference;
        let (parameters, returns) = self.signature(interface, inference);
        if name == "new" {
            let raw = target.name().and_then(|name| self.world.class(name)).filter(|_| target.parts().is_empty());
            return inference.pass(
                self.world,
                &returns,
                &raw.map_or(target, |class| class.own_type().map(|_| Type::Unknown)),
            );
        }
        let mut actual: Vec<_> = parameters.iter().map(|parameter| inference.apply(parameter).bound()).collect();
        let takes = |count: usize, is_static: bool| {
            move |method: &Method| {
                let fits = method.parameters.len() == count || method.flags.contains(Flags::VARARGS);
                method.name == name && fits && method.flags.contains(Flags::STATIC) == is_static
            }
        };
        let mut candidates = self.world.methods(&target, takes(actual.len(), is_unbound));
        if is_unbound && candidates.is_empty() && !actual.is_empty() {
            let first = actual.remove(0);
            let receiver = if self.world.fit(&first, &target) == Fit::Subtype { first } else { target };
            inference.expect(self.world, &parameters[0], &receiver);
            candidates = self.world.methods(&self.world.receiver(&receiver, &self.scope), takes(actual.len(), false));
        }
        let arguments: Vec<_> = actual.into_iter().map(Operand::Typed).collect();
        let Some((member, spreads)) = self.choose(candidates, &arguments) else { return };
        self.record(&member, false, position);
        let invocation = self.invocation(
            &member,
            spreads,
            Inference::new(&member, false),
            member.method().returns.clone(),
            arguments,
        );
        let result = self.finish(invocation, &Type::Unknown);
        inference.pass(self.world, &returns, &result);
    }

    /// The declared parameters and result of a functional interface (JLS 9.9).
    fn signature(&self, interface: &Type, inference: &Inference) -> (Vec<Type>, Type) {
        let interface =
            if let Type::Variable(_) = interface { inference.apply(interface).bound() } else { interface.clone() };
        let Some(function) = self.world.function(&interface.map(|argument| argument.clone().bound())) else {
            return (Vec::new(), Type::Unknown);
        };
        let parameters = function.method().parameters.iter().map(|parameter| function.bindings.apply(&parameter.ty));
        (parameters.collect(), function.bindings.apply(&function.method().returns))
    }
}
