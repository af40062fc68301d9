//! The evaluation of methods.
