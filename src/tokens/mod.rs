//! The next tokens, the rest of a line and the rest of a method.
//!
//! A [`Predictor`] follows the cursor. Three sources propose tokens there: a transformer over byte-pair pieces,
//! n-gram [`Counts`] of a corpus, and the open file. A gate of boosted trees turns their views into probabilities.

mod cache;
mod candidates;
mod counts;
mod generation;
mod grams;
mod history;
mod layout;
mod line;
mod predictor;
mod search;
pub mod stream;
#[cfg(not(target_arch = "wasm32"))]
pub mod training;
mod transformer;
mod vocabulary;

use std::sync::Arc;

pub use counts::{Counts, Pruning};
pub use generation::{GeneratedMethod, Generation};
pub use line::{GREY_TEXT_THRESHOLD, GreyText, Line};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use predictor::Parts;
pub use predictor::{NextToken, Predictor};
pub use transformer::{ModelError, Reader, Transformer};

use crate::learn::Forest;

/// The transformer's weights. A page fetches them, and [`GATE`], when it needs them.
#[cfg(not(target_arch = "wasm32"))]
pub static WEIGHTS: &[u8] = include_bytes!("../../models/tokens.bin");
/// The gate's trees.
#[cfg(not(target_arch = "wasm32"))]
pub static GATE: &[u8] = include_bytes!("../../models/tokens-gate.bin");

/// All that was learned. Predictors share it.
pub struct Model {
    transformer: Arc<Transformer>,
    gate: Forest,
}

impl Model {
    /// Reads the contents of `models/tokens.bin` and `models/tokens-gate.bin`.
    pub fn from_bytes(weights: &[u8], gate: &[u8]) -> Result<Arc<Self>, ModelError> {
        let transformer = Arc::new(Transformer::from_bytes(weights)?);
        let gate = Forest::from_bytes(gate).ok().filter(|gate| gate.feature_count() == candidates::FEATURE_COUNT);
        Ok(Arc::new(Self { transformer, gate: gate.ok_or(ModelError::Corrupt)? }))
    }

    /// The model that ships.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn built_in() -> Arc<Self> {
        Self::from_bytes(WEIGHTS, GATE).expect("a test reads the built-in model")
    }
}
