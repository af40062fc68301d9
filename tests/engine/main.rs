//! Tests through the library's and the command line's public interfaces, on an index of the small corpus.

mod classroom;
mod command_line;
mod completion;
mod examples;
mod format;
mod indexing;
mod replay;
mod resolver;
mod robustness;
mod support;
mod tokens;
