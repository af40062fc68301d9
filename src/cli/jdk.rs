//! The API of an installed JDK.
