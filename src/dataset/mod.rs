//! The papers' data formats: FOCUS's own, and ARFF.
