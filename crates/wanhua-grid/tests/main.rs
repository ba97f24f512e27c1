//! The tests of maps and paths. They are one program, which builds faster than one for each file.

mod common;

mod any_grid;
mod bytes;
mod choices;
mod combinations;
mod frames;
mod games;
mod generate;
mod indexes;
mod interrupting;
mod making;
mod memory;
mod navigator;
mod options;
mod pitfalls;
mod search;
