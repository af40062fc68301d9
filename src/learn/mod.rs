//! Boosted trees that order candidates. A [`Forest`] scores anywhere; [`train`] needs threads, so it is native only.

mod bins;
#[cfg(not(target_arch = "wasm32"))]
mod boost;
#[cfg(not(target_arch = "wasm32"))]
mod examples;
mod forest;
#[cfg(not(target_arch = "wasm32"))]
mod grow;
#[cfg(not(target_arch = "wasm32"))]
mod objective;

pub use forest::{CorruptForest, Forest, softmax};
#[cfg(not(target_arch = "wasm32"))]
pub use {
    boost::{Round, Settings, Trained, train},
    examples::Examples,
};
