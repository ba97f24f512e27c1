//! The built-in maps.
