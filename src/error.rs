//! Why the library could not answer.

use crate::text::MAX_SOURCE_BYTES;

/// A failure, or a wait for files.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// These files of the index are needed. Ask again once [`Files`](crate::index::Files) has them.
    #[error("waiting for the index files {}", .0.join(", "))]
    Pending(Vec<String>),
    /// A file of the index could not be read.
    #[error("cannot read the index file {file}: {cause}")]
    Unreadable {
        /// Its name.
        file: String,
        /// What went wrong.
        cause: std::io::Error,
    },
    /// A file of the index is not what was written.
    #[error("the index file {file} is corrupt: {reason}")]
    Corrupt {
        /// Its name.
        file: String,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// A later release wrote the index.
    #[error("the index file {file} has format {found}, and this nextcall reads format {supported}: update nextcall")]
    Newer {
        /// The file's name.
        file: String,
        /// The version of its format.
        found: u16,
        /// The newest version that this release reads.
        supported: u16,
    },
    /// A source file is past [`MAX_SOURCE_BYTES`].
    #[error("{0} is larger than the limit of {limit} MB for one source file", limit = MAX_SOURCE_BYTES >> 20)]
    TooLarge(String),
    /// Tokens were asked of an engine that has no model yet.
    #[error("the token model is not loaded")]
    NoModel,
    /// The template of a classroom file has no place for the course.
    #[error("classroom-template.html is not the template that this nextcall fills in")]
    NotATemplate,
    /// A request names a file that the engine was not given.
    #[error("no file named {0} is open")]
    UnknownFile(String),
}
