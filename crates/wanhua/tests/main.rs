//! The tests of the library. They are one program, which builds faster than one for each file.

mod any_grid;
mod builtin;
#[cfg(feature = "draw")]
mod draw;
#[cfg(feature = "draw")]
mod draw_any_grid;
#[cfg(all(feature = "schema", feature = "files"))]
mod generated;
#[cfg(feature = "table-cache")]
mod puzzle_cache;
mod race;
#[cfg(feature = "session")]
mod session;
#[cfg(feature = "session")]
mod session_crowds;
#[cfg(feature = "session")]
mod session_games;
#[cfg(feature = "session")]
mod session_indexes;
#[cfg(all(feature = "session", feature = "readers"))]
mod session_maps;
#[cfg(all(feature = "session", feature = "puzzles"))]
mod session_puzzles;
mod tutorial;
mod world;
mod world_crowds;
mod world_steps;
