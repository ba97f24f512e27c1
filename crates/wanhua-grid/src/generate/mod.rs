//! Maps made from a seed.
