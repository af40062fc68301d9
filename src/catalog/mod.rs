//! The APIs that are known: types, their supertypes and their members, with generic signatures.

mod model;
mod types;

pub use model::{CONSTRUCTOR, Class, ClassKind, Field, Flags, Method, Parameter, TypeParameter};
pub use types::{OBJECT, Primitive, STRING, Type};
