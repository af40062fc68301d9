//! Follows a chain such as `java.util.Map.of(a, b).entrySet()` link by link (JLS 6.5.2).

use super::Resolver;
use super::calls::Operand;
use crate::Name;
use crate::catalog::{Flags, OBJECT, Type};
use crate::java::facts::Receiver;
use crate::java::source::At;
use crate::java::syntax::Link;
use crate::java::world::{Member, qualify};

/// No package is longer, and a chain of any length must not build ever longer names.
const MAX_PACKAGE_BYTES: usize = 256;

/// What the links so far mean.
pub(super) enum Meaning<'s> {
    Nothing,
    Value(Operand<'s>),
    Class(Name),
    /// A package, or a name that is not declared.
    Unresolved(Name),
}

impl<'s> Meaning<'s> {
    fn typed(ty: Type) -> Self {
        Self::Value(Operand::Typed(ty))
    }

    pub fn into_operand(self) -> Operand<'s> {
        if let Self::Value(operand) = self { operand } else { Operand::Typed(Type::Unknown) }
    }
}

impl Resolver<'_, '_> {
    pub(super) fn chain<'s>(&mut self, start: At, links: &'s [Link]) -> Meaning<'s> {
        let mut meaning = Meaning::Nothing;
        for link in links {
            let receiver = self.as_receiver(meaning);
            meaning = match link {
                Link::Value(value) => Meaning::typed(self.expression(value, &Type::Unknown)),
                Link::Name(name, at) => self.select(receiver, name, start, *at),
                Link::Index(index) => {
                    self.walk(index, &Type::INT);
                    Meaning::typed(match receiver {
                        Receiver::Value(Type::Array(element)) => (*element).clone(),
                        _ => Type::Unknown,
                    })
                }
                Link::Call { name, at, type_arguments, arguments } => {
                    let position = self.position(start, *at, receiver);
                    Meaning::Value(self.call(position, name, type_arguments, arguments))
                }
                Link::New { ty, at, arguments, body } => {
                    let position = self.position(start, *at, Receiver::New);
                    Meaning::Value(self.creation(position, &receiver, ty, arguments, body.as_deref()))
                }
            };
        }
        meaning
    }

    pub(super) fn as_receiver(&mut self, meaning: Meaning) -> Receiver {
        match meaning {
            Meaning::Nothing => Receiver::None,
            Meaning::Value(operand) => Receiver::Value(match self.finish(operand, &Type::Unknown) {
                variable @ Type::Variable(_) => self.world.receiver(&variable, &self.scope),
                other => other,
            }),
            Meaning::Class(name) => Receiver::Class(name),
            Meaning::Unresolved(name) => Receiver::Unresolved(name),
        }
    }

    /// The type of `this`.
    pub(super) fn this(&self) -> Type {
        self.enclosing.last().map(|class| class.ty.clone()).unwrap_or_default()
    }

    /// The superclass of a class type.
    pub(super) fn superclass(&self, ty: &Type) -> Type {
        let class = |ty: &Type| self.world.class(ty.name()?);
        let first = class(ty).and_then(|class| class.supertypes.first().cloned());
        first
            .filter(|first| class(first).is_none_or(|class| !class.is_interface()))
            .unwrap_or_else(|| Type::class(OBJECT))
    }

    fn select<'s>(&mut self, receiver: Receiver, name: &Name, start: At, at: At) -> Meaning<'s> {
        let field = match (&receiver, name.as_str()) {
            (Receiver::None, "this") => return Meaning::typed(self.this()),
            (Receiver::None, "super") => return Meaning::typed(self.superclass(&self.this())),
            (Receiver::Class(class), "this" | "super") => {
                let outer = self.enclosing.iter().map(|outer| &outer.ty).find(|outer| outer.is(class));
                return Meaning::typed(match outer {
                    Some(outer) if name == "super" => self.superclass(outer),
                    Some(outer) => outer.clone(),
                    None => self.world.as_supertype(&self.this(), class).unwrap_or_default(),
                });
            }
            (Receiver::Value(Type::Array(_)), "length") => return Meaning::typed(Type::INT),
            (Receiver::None, _) => match self.variable_or_field(name) {
                Ok(ty) => return Meaning::typed(ty),
                Err(field) => field,
            },
            (Receiver::Value(ty), _) => self.field(ty, name),
            (Receiver::Class(class), _) => self.field(&Type::class(class.clone()), name),
            _ => None,
        };
        if let Some(field) = field {
            let position = self.position(start, at, receiver);
            self.record(&field, true, position);
            return Meaning::typed(field.field_type());
        }
        let meaning = match receiver {
            Receiver::None => self
                .world
                .simple_type(name, &self.scope)
                .map_or_else(|| Meaning::Unresolved(name.clone()), Meaning::Class),
            Receiver::Class(outer) => {
                self.world.member_type(&outer, name).map_or(Meaning::typed(Type::Unknown), Meaning::Class)
            }
            Receiver::Unresolved(package) if package.len() < MAX_PACKAGE_BYTES => match qualify(&package, name) {
                class if self.world.exists(&class) => Meaning::Class(class),
                package => Meaning::Unresolved(package),
            },
            _ => Meaning::typed(Type::Unknown),
        };
        let (start, at) = (self.at(start), self.at(at));
        match meaning {
            // What came before was its package.
            Meaning::Class(_) => while self.resolved.unresolved.pop_if(|name| (start..at).contains(name)).is_some() {},
            _ => self.resolved.unresolved.push(at),
        }
        meaning
    }

    /// The type of the local variable `name`, or else the field that it may be.
    fn variable_or_field(&self, name: &Name) -> Result<Type, Option<Member>> {
        let local = self.locals.iter().rposition(|local| local.variable.name == *name);
        let mut nearer =
            self.enclosing.iter().rev().take_while(|class| local.is_none_or(|local| local < class.first_local));
        match (nearer.find_map(|class| self.field(&class.ty, name)), local) {
            (None, Some(local)) => Ok(self.locals[local].variable.ty.clone()),
            (None, None) => {
                let imported = self.world.static_imports(self.scope.file, Some(name));
                let mut fields = imported.filter_map(|class| self.field(&Type::class(class), name));
                Err(fields.find(|member| member.field().flags.contains(Flags::STATIC)))
            }
            (field, _) => Err(field),
        }
    }

    fn field(&self, ty: &Type, name: &Name) -> Option<Member> {
        self.world.field_named(ty, name)
    }
}
