//! Boosted trees that order candidates.
