//! The real methods most like a stream of tokens.
