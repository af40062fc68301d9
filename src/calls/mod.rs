//! The next calls.

pub mod cues;
pub mod digest;
pub mod focus;
pub mod ratings;
pub mod unordered;
