//! Makes the transformer's training data, and fits the gate. The transformer itself is trained by `training/`.

mod byte_pairs;
mod duplicates;
mod gate;
mod prepare;

pub use gate::{Fitted, GateError, fit_gate};
pub use prepare::{Description, Prepared, Project, prepare};
