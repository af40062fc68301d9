//! A Java code recommender: the next API calls, real example methods and the next tokens.
//!
//! This library does no I/O. The command line, the language server and the wasm binding are thin edges around it.

pub mod advisor;
pub mod answer;
pub mod calls;
pub mod catalog;
pub mod class_file;
pub mod classroom;
pub mod dataset;
#[cfg(not(target_arch = "wasm32"))]
pub mod evaluate;
pub mod extract;
pub mod index;
pub mod java;
pub mod learn;
pub mod text;
pub mod tokens;
#[cfg(target_arch = "wasm32")]
mod wasm;

mod engine;
mod error;
mod examples;

pub use engine::{Engine, LineSearch};
pub use error::Error;

/// A short string that is cheap to clone: an identifier or a qualified name.
pub type Name = smol_str::SmolStr;
