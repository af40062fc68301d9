//! The engine's errors as plain JavaScript objects. A thrown `Error`, by contrast, is a trap.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::JsValue;

use crate::Error;

/// Why a call gave no answer.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Failure {
    /// These files of the index are needed first.
    Pending { files: Vec<String> },
    /// This file of the index is damaged, and another copy may not be.
    Corrupt { file: String, message: String },
    /// The token model is needed first.
    NoModel,
    /// Asking again will not help.
    Refused { message: String },
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Pending(files) => Self::Pending { files },
            Error::Corrupt { file, .. } => Self::Corrupt { file, message },
            Error::NoModel => Self::NoModel,
            _ => Self::Refused { message },
        }
    }
}

impl From<tsify::Error> for Failure {
    fn from(error: tsify::Error) -> Self {
        Self::Refused { message: error.to_string() }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        serde_wasm_bindgen::to_value(&failure).unwrap_or_else(|error| js_sys::Error::new(&error.to_string()).into())
    }
}
