//! Class files to catalog entries and calls. Section numbers are those of the Java Virtual Machine Specification.

mod class;
mod compiler_made;
mod declarations;
mod file;
mod module;
mod signature;
#[cfg(test)]
mod tests;

pub use class::{PREVIEW, read_class};
pub use declarations::{Declaration, Usage, read_declarations};
pub use module::{Module, read_module};

/// Why some bytes are not a class file.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file is cut short, or its parts do not fit together.
    #[error("not a valid class file: {0}")]
    Structure(#[from] noak::error::DecodeError),
    /// A descriptor or a generic signature breaks its grammar, or nests too deeply.
    #[error("not a valid class file: cannot read the signature `{0:.80}`")]
    Signature(String),
    /// Something else, in words.
    #[error("not a valid class file: {0}")]
    Malformed(&'static str),
}
