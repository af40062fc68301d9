//! Walks statements, and keeps the variables in scope.

use super::Resolver;
use crate::catalog::{Flags, OBJECT, Type, simple_name};
use crate::java::syntax::{Case, Construct, Expression, Pattern, Statement, StatementKind, Variable};

const ITERABLE: &str = "java.lang.Iterable";

impl Resolver<'_, '_> {
    pub(super) fn block(&mut self, construct: Construct, statements: &[Statement]) {
        self.scoped(|this| this.statements(construct, statements));
    }

    fn statements(&mut self, construct: Construct, statements: &[Statement]) {
        let outer = (self.position.statement, self.position.construct);
        for statement in statements {
            (self.position.statement, self.position.construct) = (self.at(statement.at), construct);
            self.statement(statement);
        }
        (self.position.statement, self.position.construct) = outer;
    }

    pub(super) fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Variables(variables) => variables.iter().for_each(|variable| self.variable(variable)),
            StatementKind::Class(declaration) => {
                let name = self.local_name(declaration);
                self.scope.local_classes.push((declaration.class.name.clone(), name.clone()));
                self.world.declare_local(declaration, &name, &self.scope, None);
                self.class(declaration, &name);
            }
            StatementKind::Evaluate(values) => values.iter().for_each(|value| self.walk(value, &Type::VOID)),
            StatementKind::Condition(value) => self.walk(value, &Type::BOOLEAN),
            StatementKind::Throw(value) => self.walk(value, &Type::class("java.lang.Throwable")),
            StatementKind::Return(value) => self.result(value, false),
            StatementKind::Yield(value) => self.result(value, true),
            StatementKind::Block(construct, statements) => self.block(*construct, statements),
            StatementKind::Compound(parts) => self.scoped(|this| parts.iter().for_each(|part| this.statement(part))),
            StatementKind::If(branches) => branches.iter().for_each(|(condition, body)| self.branch(condition, body)),
            StatementKind::ForEach(variable) => self.for_each(variable),
        }
    }

    fn variable(&mut self, variable: &Variable) {
        let declared = self.world.resolve(&variable.ty, &self.scope);
        let index = self.locals.len();
        self.declare(&variable.name, variable.at, declared.clone(), false);
        let Some(value) = &variable.value else { return };
        let found = self.expression(value, &declared);
        // A value settles which of several classes of one name an unimported type is.
        let is_namesake = declared.name().zip(found.name()).is_some_and(|(declared, found)| {
            declared != found && simple_name(declared) == simple_name(found) && self.is_guess(&variable.ty)
        });
        let local = &mut self.locals[index];
        local.assigned_in = Some(0);
        if declared == Type::Unknown || is_namesake {
            local.variable.ty = found;
        }
    }

    fn is_guess(&self, written: &Type) -> bool {
        written.name().is_some_and(|name| !name.contains('.') && self.world.declared_type(name, &self.scope).is_none())
    }

    fn result(&mut self, value: &Expression, is_yield: bool) {
        let index = self.results.iter().rposition(|outcome| outcome.is_yield == is_yield);
        let found =
            self.expression(value, &index.map(|index| self.results[index].expected.clone()).unwrap_or_default());
        if let Some(outcome) = index.map(|index| &mut self.results[index]) {
            outcome.found = self.world.join(std::mem::take(&mut outcome.found), found);
        }
    }

    /// A pattern's variable is for its branch or, if the test is negated, for the code after it.
    fn branch(&mut self, condition: &Expression, body: &Statement) {
        let before = self.locals.len();
        self.walk(condition, &Type::BOOLEAN);
        self.scoped(|this| this.statement(body));
        let is_negated = |operand: &Expression| match operand {
            Expression::Not(test) => matches!(**test, Expression::InstanceOf(..)),
            _ => false,
        };
        let outlives = match condition {
            Expression::Binary(first, rest) => is_negated(first) || rest.iter().any(|(_, operand)| is_negated(operand)),
            _ => matches!(condition, Expression::Not(_)),
        };
        if !outlives {
            self.forget_locals(before);
        }
    }

    fn for_each(&mut self, variable: &Variable) {
        let declared = self.world.resolve(&variable.ty, &self.scope);
        let expected = Type::Class(ITERABLE.into(), [Type::Extends(declared.clone().boxed().into())].into());
        let element = match variable.value.as_ref().map(|value| self.expression(value, &expected)).unwrap_or_default() {
            Type::Array(element) => (*element).clone(),
            values => match self.world.as_supertype(&self.world.receiver(&values, &self.scope), ITERABLE) {
                Some(iterable) => iterable.parts().first().cloned().map_or(Type::class(OBJECT), Type::upper_bound),
                None => Type::Unknown,
            },
        };
        self.declare(&variable.name, variable.at, if declared == Type::Unknown { element } else { declared }, true);
    }

    pub(super) fn switch(&mut self, subject: &Expression, cases: &[Case], expected: &Type) -> Type {
        let subject = self.expression(subject, &Type::Unknown);
        self.with_outcome(true, expected.clone(), |this| {
            // The cases share one scope, but a value given in one is not there in the next.
            this.scoped(|this| {
                for case in cases {
                    let first = this.locals.len();
                    case.patterns.iter().for_each(|pattern| this.pattern(pattern, &subject));
                    case.guard.iter().for_each(|guard| this.walk(guard, &Type::BOOLEAN));
                    this.statements(Construct::Case, &case.body);
                    this.locals[first..].iter_mut().for_each(|local| local.assigned_in = None);
                }
            });
        })
    }

    pub(super) fn pattern(&mut self, pattern: &Pattern, matched: &Type) {
        let ty = match self.world.resolve(&pattern.ty, &self.scope) {
            Type::Unknown => matched.clone(),
            Type::Class(name, arguments) if arguments.is_empty() && matched.is(&name) => matched.clone(),
            declared => declared,
        };
        if !pattern.components.is_empty() {
            let fields = self.world.fields(&ty, |field| !field.flags.contains(Flags::STATIC));
            for (index, component) in pattern.components.iter().enumerate() {
                self.pattern(component, &fields.get(index).map(|field| field.field_type()).unwrap_or_default());
            }
        }
        if let Some((name, at)) = &pattern.binding {
            self.declare(name, *at, ty, true);
        }
    }
}
