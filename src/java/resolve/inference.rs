//! Infers the type arguments of one invocation by matching declared types against actual ones.
//!
//! This is far less than JLS 18, and enough to find the members of the result.

use crate::catalog::{OBJECT, Type, TypeParameter};
use crate::java::world::{Bindings, Member, World, bounded};

/// The type variables of one invocation.
#[derive(Debug, Clone, Default)]
pub struct Inference {
    /// Those of the receiver.
    given: Bindings,
    free: Vec<Slot>,
}

#[derive(Debug, Clone)]
struct Slot {
    parameter: TypeParameter,
    /// What the arguments say.
    found: Type,
    /// What the use of the result says, which counts only where the arguments say nothing.
    wanted: Type,
}

impl Inference {
    /// Starts with nothing known of a method's own variables, nor, for a `diamond`, of its class's.
    pub fn new(member: &Member, diamond: bool) -> Self {
        let of_class = member.class.type_parameters.iter().filter(|_| diamond);
        let slot = |parameter: &TypeParameter| Slot {
            parameter: parameter.clone(),
            found: Type::Unknown,
            wanted: Type::Unknown,
        };
        Self {
            given: member.bindings.clone(),
            free: member.method().type_parameters.iter().chain(of_class).map(slot).collect(),
        }
    }

    /// Whether there is nothing to infer.
    pub fn is_settled(&self) -> bool {
        self.free.is_empty()
    }

    /// Takes type arguments that are written out.
    pub fn set(&mut self, arguments: impl Iterator<Item = Type>) {
        self.free.iter_mut().zip(arguments).for_each(|(slot, argument)| slot.found = argument);
    }

    /// Learns from a value of type `actual` that is passed as `declared`.
    pub fn pass(&mut self, world: &World, declared: &Type, actual: &Type) {
        self.unify(world, declared, actual, false);
    }

    /// Learns from the result, `declared`, being wanted as `expected`.
    pub fn expect(&mut self, world: &World, declared: &Type, expected: &Type) {
        self.unify(world, declared, expected, true);
    }

    /// A declared type with what is known so far.
    pub fn apply(&self, declared: &Type) -> Type {
        bounded(declared.substitute(&|name| match self.free.iter().find(|slot| slot.parameter.name == *name) {
            Some(slot) if slot.found == Type::Unknown => Some(slot.wanted.clone()),
            Some(slot) => Some(slot.found.clone()),
            None => self.given.get(name),
        }))
    }

    /// The same for a value's type, which is its variable's bound where nothing else is known.
    pub fn result(&self, declared: &Type) -> Type {
        let slot =
            self.free.iter().find(|slot| matches!(declared, Type::Variable(name) if *name == slot.parameter.name));
        match (self.apply(declared).upper_bound(), slot) {
            (Type::Unknown, Some(slot)) if !slot.parameter.erasure().is(OBJECT) => slot.parameter.erasure(),
            (ty, _) => ty,
        }
    }

    fn unify(&mut self, world: &World, declared: &Type, actual: &Type, is_wanted: bool) {
        match (declared, actual) {
            _ if self.free.is_empty() || *actual == Type::VOID => {}
            (_, Type::Unknown | Type::Null) => {}
            (Type::Extends(declared) | Type::Super(declared), _) => self.unify(world, declared, actual, is_wanted),
            (_, Type::Extends(actual) | Type::Super(actual)) => self.unify(world, declared, actual, is_wanted),
            (Type::Variable(name), _) => {
                if let Some(slot) = self.free.iter_mut().find(|slot| slot.parameter.name == *name) {
                    let value = if is_wanted { &mut slot.wanted } else { &mut slot.found };
                    *value = world.join(std::mem::take(value), actual.clone().boxed());
                }
            }
            (Type::Array(declared), Type::Array(actual)) => self.unify(world, declared, actual, is_wanted),
            (Type::Class(declared_name, arguments), Type::Class(actual_name, _)) if !arguments.is_empty() => {
                let (declared, actual) = match world.as_supertype(actual, declared_name) {
                    Some(actual) => (declared.clone(), actual),
                    None => (world.as_supertype(declared, actual_name).unwrap_or_default(), actual.clone()),
                };
                for (declared, actual) in declared.parts().iter().zip(actual.parts()) {
                    // `Consumer<? super T>` given a `Consumer<Object>` does not make T an Object.
                    self.unify(world, declared, actual, is_wanted || matches!(declared, Type::Super(_)));
                }
            }
            _ => {}
        }
    }
}
