//! Java text to facts: tokens, repair, parsing, scopes, types and calls.
//!
//! Text becomes a repaired [`Source`]. Its outline is parsed once, and each method's body on its own, so a fault or a
//! keystroke in one body costs nothing elsewhere. A [`World`] joins a [`Project`]'s classes with a catalog, and
//! [`resolve`] walks code against it to give [`facts`].

pub mod facts;
pub mod lexer;
mod lower;
mod parser;
mod project;
mod repair;
pub mod resolve;
mod source;
mod syntax;
mod world;

pub use self::project::{FileId, Parsed, Project};
pub use self::source::{At, CURSOR, Cursor, Source};
pub use self::syntax::{Construct, SCRIPT};
pub use self::world::{Bindings, Fit, Member, Scope, World, qualify};
