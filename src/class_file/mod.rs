//! Class files to catalog entries and calls.
