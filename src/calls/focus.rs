//! FOCUS's Similarity Calculator, API Generator and Code Builder.
