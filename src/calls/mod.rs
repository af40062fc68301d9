//! The next calls.

pub mod context;
pub mod cues;
pub mod digest;
pub mod focus;
pub mod ledger;
pub mod neighbours;
pub mod ranking;
pub mod ratings;
pub mod render;
pub mod unordered;
