//! Java's types, as far as choosing a member needs them.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::TypeParameter;
use crate::Name;

/// The name of the root of all classes.
pub const OBJECT: &str = "java.lang.Object";
/// The name of the class of string literals.
pub const STRING: &str = "java.lang.String";

/// A type.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    /// A class by its canonical name, with its type arguments: none if it is raw or not generic.
    Class(Name, Arc<[Type]>),
    /// A primitive type or `void`.
    Primitive(Primitive),
    /// An array of this element type.
    Array(Arc<Type>),
    /// A type variable.
    Variable(Name),
    /// The type argument `? extends T`. A bare `?` extends `Object`.
    Extends(Arc<Type>),
    /// The type argument `? super T`.
    Super(Arc<Type>),
    /// The type of `null`.
    Null,
    /// What could not be worked out.
    #[default]
    Unknown,
}

/// The primitive types, the numeric ones in the order in which they widen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is Java's keyword")]
pub enum Primitive {
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
    Boolean,
    Void,
}

impl Type {
    /// `void`.
    pub const VOID: Self = Self::Primitive(Primitive::Void);
    /// `boolean`.
    pub const BOOLEAN: Self = Self::Primitive(Primitive::Boolean);
    /// `int`.
    pub const INT: Self = Self::Primitive(Primitive::Int);

    /// The class `name` with no type arguments.
    pub fn class(name: impl Into<Name>) -> Self {
        Self::Class(name.into(), Arc::default())
    }

    /// An array of this type.
    pub fn array(self) -> Self {
        Self::Array(Arc::new(self))
    }

    /// Its name, if it is a class.
    pub fn name(&self) -> Option<&Name> {
        if let Self::Class(name, _) = self { Some(name) } else { None }
    }

    /// Whether it is the class `name`.
    pub fn is(&self, name: &str) -> bool {
        self.name().is_some_and(|own| own == name)
    }

    /// The types directly inside it.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Class(_, arguments) => arguments,
            Self::Array(part) | Self::Extends(part) | Self::Super(part) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    /// Whether it, or any type inside it, passes `test`.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    /// Itself with `change` applied to the types directly inside it.
    pub fn map(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Class(name, parts) if !parts.is_empty() => {
                Self::Class(name.clone(), parts.iter().map(change).collect())
            }
            Self::Array(element) => change(element).upper_bound().array(),
            Self::Extends(bound) => Self::Extends(change(bound).upper_bound().into()),
            Self::Super(bound) => Self::Super(change(bound).bound().into()),
            _ => self.clone(),
        }
    }

    /// Itself with each variable replaced by its value, if it has one. Values are not looked into.
    pub fn substitute(&self, value: &impl Fn(&Name) -> Option<Self>) -> Self {
        match self {
            Self::Variable(name) => value(name).unwrap_or_else(|| self.clone()),
            _ => self.map(|part| part.substitute(value)),
        }
    }

    /// What can be read through a wildcard.
    pub fn upper_bound(self) -> Self {
        if let Self::Super(_) = self { Self::class(OBJECT) } else { self.bound() }
    }

    /// The type that a wildcard names.
    pub fn bound(self) -> Self {
        if let Self::Extends(bound) | Self::Super(bound) = self { Arc::unwrap_or_clone(bound) } else { self }
    }

    /// The class that holds a primitive.
    pub fn boxed(self) -> Self {
        if let Self::Primitive(primitive) = self { Self::class(Name::new_static(primitive.names().1)) } else { self }
    }

    /// The primitive that it is or holds.
    pub fn unboxed(&self) -> Option<Primitive> {
        match self {
            Self::Primitive(primitive) => Some(*primitive),
            _ => Primitive::ALL.into_iter().find(|primitive| self.is(primitive.names().1)),
        }
    }

    /// Its erasure with qualified names, where `variables` are the type parameters in scope, innermost first.
    pub fn erased(&self, variables: &[&TypeParameter]) -> String {
        match self {
            Self::Class(name, _) => name.to_string(),
            Self::Array(element) => element.erased(variables) + "[]",
            Self::Variable(name) => {
                let parameter = variables.iter().find(|parameter| parameter.name == *name);
                parameter.map_or(OBJECT.to_owned(), |parameter| parameter.erasure().erased(&[]))
            }
            _ => self.to_string(),
        }
    }

    /// How it is written in source, with `spell` giving the name of each class.
    pub fn written(&self, spell: &mut impl FnMut(&Name) -> String) -> String {
        match self {
            Self::Class(name, arguments) if arguments.is_empty() => spell(name),
            Self::Class(name, arguments) => {
                format!("{}<{}>", spell(name), arguments.iter().map(|argument| argument.written(spell)).join(", "))
            }
            Self::Primitive(primitive) => primitive.names().0.to_owned(),
            Self::Array(element) => element.written(spell) + "[]",
            Self::Variable(name) => name.to_string(),
            Self::Extends(bound) if !bound.is(OBJECT) => format!("? extends {}", bound.written(spell)),
            Self::Super(bound) => format!("? super {}", bound.written(spell)),
            Self::Extends(_) | Self::Unknown => "?".to_owned(),
            Self::Null => "null".to_owned(),
        }
    }
}

/// Shows classes by their simple names.
impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.written(&mut |name| simple_name(name).to_owned()))
    }
}

impl Primitive {
    const ALL: [Self; 9] = {
        use Primitive::*;
        [Byte, Short, Char, Int, Long, Float, Double, Boolean, Void]
    };

    /// The type that a keyword names.
    pub fn parse(keyword: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|primitive| primitive.names().0 == keyword)
    }

    /// Whether a value of this type may be passed as `wider`.
    pub fn widens_to(self, wider: Self) -> bool {
        self == wider || self < wider && wider <= Self::Double && wider != Self::Char
    }

    /// Its keyword and its box.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Byte => ("byte", "java.lang.Byte"),
            Self::Short => ("short", "java.lang.Short"),
            Self::Char => ("char", "java.lang.Character"),
            Self::Int => ("int", "java.lang.Integer"),
            Self::Long => ("long", "java.lang.Long"),
            Self::Float => ("float", "java.lang.Float"),
            Self::Double => ("double", "java.lang.Double"),
            Self::Boolean => ("boolean", "java.lang.Boolean"),
            Self::Void => ("void", "java.lang.Void"),
        }
    }
}

/// The last part of a qualified name.
pub fn simple_name(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, simple)| simple)
}
