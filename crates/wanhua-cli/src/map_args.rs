//! The arguments that name a map and say how to read it.
