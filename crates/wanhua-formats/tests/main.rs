//! The tests of the file formats. They are one program, which builds faster than one for each file.

mod common;

#[cfg(feature = "readers")]
mod editors;
#[cfg(feature = "readers")]
mod hexagons;
#[cfg(feature = "readers")]
mod images;
#[cfg(feature = "readers")]
mod ldtk;
#[cfg(feature = "readers")]
mod limits;
mod native;
mod plan_file;
mod scenarios;
mod steps;
#[cfg(feature = "readers")]
mod tables;
#[cfg(feature = "readers")]
mod terrain;
mod text;
#[cfg(feature = "readers")]
mod tiled_objects;
#[cfg(feature = "readers")]
mod tiled_walls;
