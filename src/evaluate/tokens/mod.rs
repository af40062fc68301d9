//! The evaluation of tokens.
