//! Java text to facts: tokens, repair, parsing, scopes, types and calls.

pub mod lexer;
