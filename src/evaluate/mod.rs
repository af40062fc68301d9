//! The papers' evaluation protocols and ours. They call the code that users run.

pub mod calls;
pub mod cursor;
pub mod methods;
pub mod resolver;
pub mod tokens;
