//! What the resolver finds in a file: its declarations with their API usages, and what surrounds the cursor.

use std::ops::Range;

use super::source::At;
use super::syntax::Construct;
use super::world::Scope;
use crate::Name;
use crate::catalog::{Api, Type};

/// A method, with the lambdas and local classes inside it. Initializers and bare statements count as one too.
#[derive(Debug, Clone, Default)]
pub struct Declaration {
    /// The method's name: `<init>` for a constructor, nothing for an initializer.
    pub name: Name,
    /// The canonical name of its class.
    pub class: Name,
    /// Its tokens, from its first modifier to its last brace.
    pub tokens: Range<At>,
    /// What it uses, in source order.
    pub usages: Vec<Usage>,
    /// Its parameters and local variables, in source order.
    pub variables: Vec<Variable>,
    /// How many of its calls could not be resolved.
    pub unresolved: u32,
}

/// A call, a field access or a method reference.
#[derive(Debug, Clone)]
pub struct Usage {
    /// What is used.
    pub api: Api,
    /// Whether the project declares it.
    pub is_own: bool,
    /// The overload: its place among the methods of its class.
    pub overload: u16,
    /// Where it stands.
    pub position: Position,
}

/// Where a usage or the cursor stands.
#[derive(Debug, Clone, Default)]
pub struct Position {
    /// The member's name, or `new`.
    pub at: At,
    /// The first token of its chain.
    pub chain: At,
    /// The first token of its statement: the nearest that stands directly in a block.
    pub statement: At,
    /// What that block belongs to.
    pub construct: Construct,
    /// The name of the innermost method, which may be an anonymous class's.
    pub method: Name,
    /// What it is selected from.
    pub receiver: Receiver,
}

/// What stands before a member's name.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Receiver {
    /// Nothing.
    #[default]
    None,
    /// The word `new`.
    New,
    /// A value of this type, and a dot.
    Value(Type),
    /// The name of this class, and a dot.
    Class(Name),
    /// A value or a class, and `::`.
    Reference(Type),
    /// A name that is no variable and no known class, and a dot.
    Unresolved(Name),
}

/// A variable that code may use.
#[derive(Debug, Clone)]
pub struct Variable {
    /// Its name.
    pub name: Name,
    /// Its type.
    pub ty: Type,
    /// The tokens that can see it. A field's is empty.
    pub visible: Range<At>,
}

/// What surrounds the cursor.
#[derive(Debug, Clone, Default)]
pub struct Site {
    /// Where it stands.
    pub position: Position,
    /// The type that the code around it wants.
    pub expected: Type,
    /// The local variables that may be read here, innermost first.
    pub locals: Vec<Variable>,
    /// Every local's name, those that have no value yet included.
    pub taken: Vec<Name>,
    /// The declarations around it.
    pub scope: Scope,
    /// How many of the enclosing classes, from the innermost, have a `this` here.
    pub instances: usize,
}

impl Usage {
    /// Whether it is a method's or a constructor's invocation.
    pub fn is_call(&self) -> bool {
        !self.api.is_field && !matches!(self.position.receiver, Receiver::Reference(_))
    }
}
