//! The evaluation of calls.
