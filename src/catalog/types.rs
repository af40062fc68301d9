//! Java's types, as far as choosing a member needs them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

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
    /// The class `name` with no type arguments.
    pub fn class(name: impl Into<Name>) -> Self {
        Self::Class(name.into(), Arc::default())
    }

    /// An array of this type.
    pub fn array(self) -> Self {
        Self::Array(Arc::new(self))
    }
}

/// The last part of a qualified name.
pub fn simple_name(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, simple)| simple)
}
