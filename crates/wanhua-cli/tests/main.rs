//! The tests of the command. They are one program, which builds faster than one for each file.

mod common;

mod any_grid;
mod completions;
mod crowds;
mod files;
mod levels;
mod manual;
mod maps;
mod maps_bench;
mod maps_games;
#[cfg(unix)]
mod output;
mod puzzle;
mod studio;
