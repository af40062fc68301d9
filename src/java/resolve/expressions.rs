//! The types of expressions that are no chains.

use super::Resolver;
use super::calls::Operand;
use crate::catalog::{Primitive, STRING, Type};
use crate::java::syntax::{Expression, Link, Operator};

impl Resolver<'_, '_> {
    /// Walks an expression where a value of type `expected` is wanted, and gives its type.
    pub(super) fn expression(&mut self, expression: &Expression, expected: &Type) -> Type {
        match expression {
            Expression::Chain(..) | Expression::Lambda(_) | Expression::Reference { .. } => {
                let operand = self.operand(expression);
                self.finish(operand, expected)
            }
            Expression::Literal(ty) => ty.clone(),
            Expression::Type(ty) => self.world.resolve(ty, &self.scope),
            Expression::ClassLiteral(ty) => {
                Type::Class("java.lang.Class".into(), [self.world.resolve(ty, &self.scope).boxed()].into())
            }
            Expression::Binary(first, rest) => self.binary(first, rest, expected),
            Expression::Not(operand) => {
                self.walk(operand, &Type::BOOLEAN);
                Type::BOOLEAN
            }
            Expression::Unary(operand) => self.expression(operand, &Type::Unknown),
            Expression::Assign(parts) => self.assignment(&parts[0], &parts[1]),
            Expression::Conditional(parts) => {
                self.walk(&parts[0], &Type::BOOLEAN);
                let (first, second) = (self.expression(&parts[1], expected), self.expression(&parts[2], expected));
                self.world.join(first, second)
            }
            Expression::Cast(ty, value) => {
                let ty = self.world.resolve(ty, &self.scope);
                let is_function = matches!(**value, Expression::Lambda(_) | Expression::Reference { .. });
                self.walk(value, if is_function { &ty } else { &Type::Unknown });
                ty
            }
            Expression::InstanceOf(value, pattern) => {
                let matched = self.expression(value, &Type::Unknown);
                self.pattern(pattern, &matched);
                Type::BOOLEAN
            }
            Expression::Array(written, parts) => {
                let ty =
                    if *written == Type::Unknown { expected.clone() } else { self.world.resolve(written, &self.scope) };
                let element = if let Type::Array(element) = &ty { (**element).clone() } else { Type::Unknown };
                parts.iter().for_each(|part| self.walk(part, &element));
                ty
            }
            Expression::Switch(subject, cases) => self.switch(subject, cases, expected),
            Expression::Unknown => Type::Unknown,
        }
    }

    /// Walks an expression whose type does not matter.
    pub(super) fn walk(&mut self, expression: &Expression, expected: &Type) {
        self.expression(expression, expected);
    }

    /// Walks as much of an expression as does not depend on what is wanted of it.
    pub(super) fn operand<'s>(&mut self, expression: &'s Expression) -> Operand<'s> {
        match expression {
            Expression::Chain(start, links) => self.chain(*start, links).into_operand(),
            Expression::Lambda(lambda) => Operand::Lambda(lambda),
            Expression::Reference { target, name, at } => self.reference(target, name, *at),
            _ => Operand::Typed(self.expression(expression, &Type::Unknown)),
        }
    }

    fn binary(&mut self, first: &Expression, rest: &[(Operator, Expression)], expected: &Type) -> Type {
        let is_logical = matches!(rest.first(), Some((Operator::Logical, _)));
        let mut left = self.expression(first, if is_logical { expected } else { &Type::Unknown });
        for (operator, operand) in rest {
            let wanted = match operator {
                Operator::Logical => Type::BOOLEAN,
                _ if left.is(STRING) => Type::Unknown,
                _ => left.clone(),
            };
            let right = self.expression(operand, &wanted);
            left = match (operator, left.unboxed().zip(right.unboxed())) {
                (Operator::Logical | Operator::Comparison, _) => Type::BOOLEAN,
                (Operator::Plus, _) if left.is(STRING) || right.is(STRING) => Type::class(STRING),
                (_, Some((left, right))) => Type::Primitive(left.max(right).max(Primitive::Int)),
                (_, None) => Type::Unknown,
            };
        }
        left
    }

    fn assignment(&mut self, target: &Expression, value: &Expression) -> Type {
        let ty = self.expression(target, &Type::Unknown);
        self.walk(value, &ty);
        if let Expression::Chain(_, links) = target
            && let [Link::Name(name, _)] = links.as_slice()
            && let Some(local) = self.locals.iter_mut().rfind(|local| local.variable.name == *name)
        {
            local.is_reassigned = true;
            local.assigned_in.get_or_insert(self.level);
        }
        ty
    }
}
