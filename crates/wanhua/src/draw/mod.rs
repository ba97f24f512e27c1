//! Pictures of a search.
//!
//! - A [`Picture`] has a panel for each search, with the walls, the path and the explored cells. It
//!   is one scene of shapes, which is written as SVG or PNG.
//! - A [`Screen`] draws the walls and the path in a terminal's characters.
//! - A `Diagram`, with the feature `puzzles`, is a puzzle's state graph or a search's tree.
//!
//! ```
//! use wanhua::draw::Picture;
//! use wanhua::{Navigator, Query, Strategy};
//!
//! let navigator = Navigator::new(wanhua::builtin::huanghua().grid);
//! let query = Query::new((29, 0), (29, 44)).algorithm(Strategy::Astar);
//! let mut picture = Picture::new(navigator.grid(), 1);
//! picture.add(&query, &navigator.find(&query)?)?;
//! assert!(picture.svg().starts_with("<svg"));
//! # Ok::<(), wanhua::GridError>(())
//! ```

mod blocks;
#[cfg(feature = "puzzles")]
mod diagram;
mod dot;
mod explored;
mod geometry;
mod ground;
mod picture;
mod raster;
mod scene;
mod screen;
mod sides;
mod spread;
mod svg;

use std::collections::HashSet;

use wanhua_grid::{Cell, Path};

#[cfg(feature = "puzzles")]
pub use diagram::Diagram;
pub use picture::Picture;
pub use screen::Screen;

/// The legs of a path's smoothed line, but for its links.
fn walked_legs(path: &Path, line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    let links: HashSet<_> =
        path.links.iter().map(|&at| [path.waypoints[at], path.waypoints[at + 1]]).collect();
    line.windows(2).map(|leg| [leg[0], leg[1]]).filter(move |leg| !links.contains(leg))
}
