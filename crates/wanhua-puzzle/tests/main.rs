//! The tests of puzzles. They are one program, which builds faster than one for each file.

mod built_in;
mod chinese;
mod files;
mod graphs;
mod handouts;
mod limits;
mod marking;
mod names;
mod pieces;
mod programs;
mod stored;
mod tiles;
mod tree;
mod wide;
