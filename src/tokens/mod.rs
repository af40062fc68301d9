//! The next tokens.
