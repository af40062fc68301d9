//! Walks classes and their members, and starts a declaration at each method.

use std::mem::replace;
use std::ops::Range;

use smol_str::format_smolstr;

use super::{Enclosing, Resolver};
use crate::Name;
use crate::catalog::{Class, Flags, Type};
use crate::java::facts::{Declaration, Position};
use crate::java::lower;
use crate::java::source::At;
use crate::java::syntax::{Body, ClassDeclaration, Code, Construct};
use crate::java::world::qualify;

impl Resolver<'_, '_> {
    pub(super) fn class(&mut self, declaration: &ClassDeclaration, name: &Name) {
        let Some(class) = self.world.class(name) else { return };
        let inside = self.scope.inside(name, &declaration.class.type_parameters);
        let outside = replace(&mut self.scope, inside);
        let captured = replace(&mut self.captured, self.locals.len());
        self.enclosing.push(Enclosing {
            ty: class.own_type(),
            first_local: self.locals.len(),
            in_static_member: false,
            is_static: class.flags.contains(Flags::STATIC),
        });
        for code in &declaration.code {
            self.code(code, &declaration.class, &class);
        }
        self.set_static(false);
        for nested in &declaration.nested {
            self.class(nested, &qualify(name, &nested.class.name));
        }
        self.enclosing.pop();
        self.captured = captured;
        self.scope = outside;
    }

    /// The name that a local or anonymous class goes by: one that no source can spell.
    pub(super) fn local_name(&self, declaration: &ClassDeclaration) -> Name {
        format_smolstr!("{}-{}.{}", self.scope.file, self.at(declaration.at), declaration.class.name)
    }

    fn code(&mut self, code: &Code, written: &Class, class: &Class) {
        match code {
            Code::Field { index, at, value } => {
                let Some(field) = class.fields.get(*index) else { return };
                self.set_static(field.flags.contains(Flags::STATIC));
                let start = self.at(*at);
                let outer = replace(&mut self.position.statement, start);
                self.expression(value, &field.ty);
                self.position.statement = outer;
            }
            Code::Script(tokens, statements) => {
                self.set_static(false);
                self.declaration(Name::new_static("main"), tokens, Type::VOID, |this| {
                    this.block(Construct::Method, statements);
                });
            }
            Code::Body { method, is_static, tokens, body } => {
                self.set_static(*is_static);
                let outer_variables = self.scope.type_parameters.len();
                let variables = method.iter().flat_map(|&index| &written.methods[index].type_parameters);
                self.scope.type_parameters.extend(variables.cloned());
                let method = method.and_then(|index| class.methods.get(index));
                let (name, returns) = method
                    .map_or((Name::default(), Type::VOID), |method| (method.name.clone(), method.returns.clone()));
                self.declaration(name, tokens, returns, |this| {
                    for parameter in method.iter().flat_map(|method| &method.parameters) {
                        this.declare(&parameter.name, tokens.start, parameter.ty.clone(), true);
                    }
                    this.method_body(body);
                });
                self.scope.type_parameters.truncate(outer_variables);
            }
        }
    }

    fn method_body(&mut self, body: &Body) {
        match body {
            Body::Inline(statements) => self.block(Construct::Method, statements),
            Body::Elided(open) => {
                let open = self.at(*open);
                let outer = self.body.replace(open);
                self.block(Construct::Method, &lower::body(&self.parsed.source, open));
                self.body = outer;
            }
        }
    }

    /// Walks a method. It is a declaration of its own unless it lies inside another.
    fn declaration(&mut self, name: Name, tokens: &Range<At>, returns: Type, walk: impl FnOnce(&mut Self)) {
        let tokens = self.at(tokens.start)..self.at(tokens.end.saturating_sub(1)) + 1;
        let is_outermost = self.declaration.is_none();
        if is_outermost {
            if !(self.wanted)(tokens.clone()) {
                return;
            }
            let class = self.scope.classes.last().cloned().unwrap_or_default();
            self.declaration =
                Some(Declaration { name: name.clone(), class, tokens: tokens.clone(), ..Declaration::default() });
            self.furthest = tokens.start;
        }
        let outer =
            replace(&mut self.position, Position { method: name, statement: tokens.start, ..Position::default() });
        self.with_outcome(false, returns, |this| this.scoped(walk));
        self.position = outer;
        if let Some(mut declaration) = self.declaration.take_if(|_| is_outermost) {
            declaration.usages.sort_by_key(|usage| usage.position.at);
            declaration.variables.sort_by_key(|variable| variable.visible.start);
            self.resolved.declarations.push(declaration);
        }
    }

    fn set_static(&mut self, is_static: bool) {
        if let Some(class) = self.enclosing.last_mut() {
            class.in_static_member = is_static;
        }
    }
}
