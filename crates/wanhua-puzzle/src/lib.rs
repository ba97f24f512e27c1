//! State-space puzzles.
