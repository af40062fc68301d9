//! Resolves invocations and creations.
//!
//! An invocation has two steps. The first chooses the method. The second, once it is known what the result is wanted
//! as, walks the arguments that depend on that: in `collect(toMap(p -> p.id(), …))`, `collect` gives `p` its type.

use super::functions::Reference;
use super::{Inference, Resolver, overloads};
use crate::Name;
use crate::catalog::{Flags, Method, OBJECT, Type};
use crate::java::facts::{Position, Receiver};
use crate::java::source::CURSOR;
use crate::java::syntax::{ClassDeclaration, Expression, Lambda};
use crate::java::world::Member;

/// An expression whose walk may still have to be finished.
pub(super) enum Operand<'s> {
    Typed(Type),
    Invocation(Box<Invocation<'s>>),
    Lambda(&'s Lambda),
    Reference(Box<Reference<'s>>),
    Cursor,
}

pub(super) struct Invocation<'s> {
    inference: Inference,
    /// The declared type of the result.
    returns: Type,
    /// The unfinished arguments, each with the declared type of its parameter.
    arguments: Vec<(Type, Operand<'s>)>,
}

impl Operand<'_> {
    /// Its type as far as it is known yet.
    pub fn provisional_type(&self) -> Type {
        match self {
            Self::Typed(ty) => ty.clone(),
            Self::Invocation(invocation) => invocation.inference.apply(&invocation.returns).upper_bound(),
            Self::Lambda(_) | Self::Reference(_) | Self::Cursor => Type::Unknown,
        }
    }
}

impl Resolver<'_, '_> {
    pub(super) fn call<'s>(
        &mut self,
        position: Position,
        name: &Name,
        type_arguments: &[Type],
        arguments: &'s [Expression],
    ) -> Operand<'s> {
        if name == CURSOR {
            return self.cursor(position, arguments);
        }
        let arguments: Vec<_> = arguments.iter().map(|argument| self.operand(argument)).collect();
        let named = |ty: &Type| self.world.methods_named(ty, name);
        let candidates = match (&position.receiver, name.as_str()) {
            (_, "this") => self.constructors(&self.this()),
            (_, "super") => self.constructors(&self.superclass(&self.this())),
            (Receiver::Value(array @ Type::Array(_)), "clone") => return Operand::Typed(array.clone()),
            (Receiver::Value(ty), _) => named(&self.world.receiver(ty, &self.scope)),
            (Receiver::Class(class), _) => named(&Type::class(class.clone())),
            (Receiver::None, _) => {
                let inherited =
                    self.enclosing.iter().rev().map(|class| named(&class.ty)).find(|found| !found.is_empty());
                inherited.unwrap_or_else(|| {
                    let imported = self
                        .world
                        .static_imports(self.scope.file, Some(name))
                        .flat_map(|class| named(&Type::class(class)));
                    imported.filter(|member| member.method().flags.contains(Flags::STATIC)).collect()
                })
            }
            _ => Vec::new(),
        };
        let Some((member, spreads)) = self.choose(candidates, &arguments) else {
            self.resolved.unresolved.push(position.at);
            return self.unresolved(arguments, Type::Unknown);
        };
        let returns = match &position.receiver {
            Receiver::Value(ty) if name == "getClass" && member.class.name == OBJECT => {
                Type::Class("java.lang.Class".into(), [Type::Extends(ty.clone().into())].into())
            }
            _ => member.method().returns.clone(),
        };
        self.record(&member, false, position);
        let mut inference = Inference::new(&member, false);
        inference.set(type_arguments.iter().map(|ty| self.world.resolve(ty, &self.scope)));
        self.invocation(&member, spreads, inference, returns, arguments)
    }

    pub(super) fn creation<'s>(
        &mut self,
        position: Position,
        outer: &Receiver,
        written: &Type,
        arguments: &'s [Expression],
        body: Option<&ClassDeclaration>,
    ) -> Operand<'s> {
        let ty = match (outer, written) {
            _ if written.is(CURSOR) => return self.cursor(position, arguments),
            (Receiver::Value(Type::Class(outer, _)), Type::Class(name, _)) => {
                self.world.member_type(outer, name).map(Type::class).unwrap_or_default()
            }
            _ => self.world.resolve(written, &self.scope),
        };
        let arguments: Vec<_> = arguments.iter().map(|argument| self.operand(argument)).collect();
        let operand = match self.choose(self.constructors(&ty), &arguments) {
            Some((member, spreads)) => {
                // An anonymous class is created by a constructor of its own.
                if body.is_none() {
                    self.record(&member, false, position);
                }
                let returns = if ty.parts().is_empty() { ty.clone() } else { member.class.own_type() };
                self.invocation(
                    &member,
                    spreads,
                    Inference::new(&member, written.parts() == [Type::Unknown]),
                    returns,
                    arguments,
                )
            }
            None => self.unresolved(arguments, ty.clone()),
        };
        if let Some(body) = body {
            let name = self.local_name(body);
            self.world.declare_local(body, &name, &self.scope, Some(ty));
            self.class(body, &name);
        }
        operand
    }

    /// Walks the rest of an operand, and gives its type.
    pub(super) fn finish(&mut self, operand: Operand, expected: &Type) -> Type {
        match operand {
            Operand::Typed(ty) => ty,
            Operand::Invocation(invocation) => {
                let Invocation { mut inference, returns, arguments } = *invocation;
                inference.expect(self.world, &returns, expected);
                for (parameter, argument) in arguments {
                    self.pass(&mut inference, &parameter, argument);
                }
                inference.result(&returns)
            }
            Operand::Cursor => {
                self.resolved.site.iter_mut().for_each(|site| site.expected = expected.clone());
                Type::Unknown
            }
            Operand::Lambda(_) | Operand::Reference(_) => {
                self.pass(&mut Inference::default(), expected, operand);
                expected.clone()
            }
        }
    }

    pub(super) fn invocation<'s>(
        &mut self,
        member: &Member,
        spreads: bool,
        mut inference: Inference,
        returns: Type,
        arguments: Vec<Operand<'s>>,
    ) -> Operand<'s> {
        let mut unfinished = Vec::new();
        for (index, argument) in arguments.into_iter().enumerate() {
            let parameter = overloads::parameter(member, index, spreads);
            inference.pass(self.world, &parameter, &argument.provisional_type());
            if !matches!(argument, Operand::Typed(_)) {
                unfinished.push((parameter, argument));
            }
        }
        let is_settled = inference.is_settled();
        let operand = Operand::Invocation(Box::new(Invocation { inference, returns, arguments: unfinished }));
        if is_settled { Operand::Typed(self.finish(operand, &Type::Unknown)) } else { operand }
    }

    /// Finishes an argument whose parameter is declared as `parameter`, and learns from it.
    fn pass(&mut self, inference: &mut Inference, parameter: &Type, argument: Operand) {
        match argument {
            Operand::Lambda(lambda) => self.lambda(lambda, inference, parameter),
            Operand::Reference(reference) => self.referenced(*reference, inference, parameter),
            _ => {
                let actual = self.finish(argument, &inference.apply(parameter).bound());
                inference.pass(self.world, parameter, &actual);
            }
        }
    }

    fn constructors(&self, ty: &Type) -> Vec<Member> {
        self.world.methods(ty, Method::is_constructor)
    }

    fn unresolved<'s>(&mut self, arguments: Vec<Operand>, ty: Type) -> Operand<'s> {
        self.declaration.iter_mut().for_each(|declaration| declaration.unresolved += u32::from(ty == Type::Unknown));
        for argument in arguments {
            self.finish(argument, &Type::Unknown);
        }
        Operand::Typed(ty)
    }

    pub(super) fn cursor<'s>(&mut self, position: Position, arguments: &[Expression]) -> Operand<'s> {
        self.record_cursor(position);
        arguments.iter().for_each(|argument| self.walk(argument, &Type::Unknown));
        Operand::Cursor
    }
}
