//! The messages of a stream.
