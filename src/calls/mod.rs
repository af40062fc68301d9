//! The next calls.

pub mod focus;
pub mod ratings;
pub mod unordered;
