//! Maps made from a seed. The same recipe gives the same map on every machine.
//!
//! ```
//! use wanhua_grid::generate::{Layout, Recipe, far_ends};
//! use wanhua_grid::{Moves, Navigator};
//!
//! let recipe = Recipe { layout: Layout::Perfect, width: 41, height: 21, seed: 7 };
//! let grid = recipe.generate(Moves::Four)?;
//! let (start, goal) = far_ends(&grid).expect("a maze has free cells");
//! assert!(Navigator::new(grid).path(start, goal)?.is_found());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod caves;
mod hexagons;
mod maze;
mod rooms;

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::canvas::Canvas;
use crate::{Cell, Grid, GridError, Moves};

/// A kind of map.
///
/// Mazes and rooms have a wall all round, where the size leaves room for one. If a side is even,
/// the wall at its far end is two cells thick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// A maze with exactly one path between any two free cells.
    Perfect,
    /// A maze with loops.
    Braided {
        /// The chance, from 0 to 1, that a dead end is knocked through.
        loops: f64,
    },
    /// Rooms of many sizes, all joined by doors.
    Rooms {
        /// The longest side of a room, 1 or more.
        side: usize,
    },
    /// Rounded caverns inside a wall, not all of them joined.
    Caves {
        /// The share of walls before smoothing, from 0 to 1.
        density: f64,
    },
    /// Walls scattered evenly.
    Noise {
        /// The chance, from 0 to 1, that a cell is a wall.
        density: f64,
    },
}

/// The settings of a [`Layout`], as users spell them. What is left out takes its default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LayoutOptions {
    /// For `braided`; 1 by default.
    pub loops: Option<f64>,
    /// The longest side, for `rooms`; 15 by default.
    pub room: Option<usize>,
    /// For `caves` and `noise`; 0.48 and 0.25 by default.
    pub density: Option<f64>,
}

impl Layout {
    /// The kinds that [`Layout::named`] knows.
    pub const NAMES: [&str; 6] = ["perfect", "braided", "rooms", "caves", "noise", "empty"];

    /// The layout of a kind, in any letter case, if it has a use for each option that is given.
    pub fn named(kind: &str, options: LayoutOptions) -> Result<Layout, RecipeError> {
        let LayoutOptions { mut loops, mut room, mut density } = options;
        let layout = match kind.to_ascii_lowercase().as_str() {
            "perfect" => Layout::Perfect,
            "braided" => Layout::Braided { loops: loops.take().unwrap_or(1.0) },
            "rooms" => Layout::Rooms { side: room.take().unwrap_or(15) },
            "caves" => Layout::Caves { density: density.take().unwrap_or(0.48) },
            "noise" => Layout::Noise { density: density.take().unwrap_or(0.25) },
            "empty" => Layout::Noise { density: 0.0 },
            _ => return Err(RecipeError::UnknownKind(kind.to_owned())),
        };
        match loops.map(|_| "loops").or(room.map(|_| "room")).or(density.map(|_| "density")) {
            Some(option) => Err(RecipeError::Combination { option, kind: kind.to_owned() }),
            None => Ok(layout),
        }
    }
}

/// All that decides a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// The kind of map.
    pub layout: Layout,
    /// The columns, walls included.
    pub width: usize,
    /// The rows, walls included.
    pub height: usize,
    /// Which map of that kind and size.
    pub seed: u64,
}

/// A recipe that makes no map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// No kind of map has this name.
    #[error("unknown kind `{}`, expected one of {}", .0, Layout::NAMES.join(", "))]
    UnknownKind(String),
    /// An option was given to a kind that has no use for it.
    #[error("`{option}` does not combine with the kind `{kind}`")]
    Combination {
        /// The option.
        option: &'static str,
        /// The kind.
        kind: String,
    },
    /// The size is refused.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A chance is not between 0 and 1.
    #[error("`{0}` is {1}; it must be a share from 0 to 1, such as 0.4")]
    Share(&'static str, f64),
    /// Rooms of no size were asked for.
    #[error("a room's side must be 1 or more")]
    NoRoom,
}

impl Recipe {
    /// Makes the map. Each layout of hexagons has mazes of its own.
    pub fn generate(&self, moves: Moves) -> Result<Grid, RecipeError> {
        self.generate_watched(moves, |_| {})
    }

    /// [`Recipe::generate`], telling `progress` now and then what share of the work is done.
    pub fn generate_watched(
        &self,
        moves: Moves,
        mut progress: impl FnMut(f64),
    ) -> Result<Grid, RecipeError> {
        Grid::check_size(self.width, self.height)?;
        let mut canvas = Canvas::solid(self.width as i32, self.height as i32);
        let random = &mut ChaCha8Rng::seed_from_u64(self.seed);
        let drawing = &mut |done: f64| progress(done / 2.0);
        let lattice = moves.lattice();
        match self.layout {
            Layout::Perfect if lattice.is_hexagonal() => {
                hexagons::carve(&mut canvas, lattice, random, drawing);
            }
            Layout::Braided { loops } if lattice.is_hexagonal() => {
                let loops = share("loops", loops)?;
                hexagons::carve(&mut canvas, lattice, random, drawing);
                hexagons::braid(&mut canvas, lattice, random, loops);
            }
            Layout::Perfect => maze::carve(&mut canvas, random, drawing),
            Layout::Braided { loops } => {
                let loops = share("loops", loops)?;
                maze::carve(&mut canvas, random, drawing);
                maze::braid(&mut canvas, random, loops);
            }
            Layout::Rooms { side: 0 } => return Err(RecipeError::NoRoom),
            Layout::Rooms { side } => rooms::divide(&mut canvas, random, side),
            Layout::Caves { density } => {
                caves::scatter(&mut canvas, random, share("density", density)?, drawing);
                caves::smooth(&mut canvas);
                canvas.enclose();
            }
            Layout::Noise { density } => {
                caves::scatter(&mut canvas, random, share("density", density)?, drawing);
            }
        }
        Ok(Grid::from_fn(self.width, self.height, moves, |cell| {
            if cell.x == 0 {
                progress(0.5 + f64::from(cell.y) / self.height as f64 / 2.0);
            }
            canvas.is_free(cell)
        })?)
    }
}

fn share(name: &'static str, value: f64) -> Result<f64, RecipeError> {
    if (0.0..=1.0).contains(&value) { Ok(value) } else { Err(RecipeError::Share(name, value)) }
}

/// A start and a goal for a new map: the first and the last cell of its main region, which is the
/// one that a sample of its rows meets most often.
pub fn far_ends(grid: &Grid) -> Option<(Cell, Cell)> {
    let (width, height) = (grid.width() as i32, grid.height() as i32);
    let free_in_row = |y| (0..width).map(move |x| Cell::new(x, y)).filter(|&at| grid.is_free(at));
    let free = || (0..height).flat_map(free_in_row);

    let sample = (0..height).step_by(1 + grid.height() / 128).flat_map(free_in_row);
    let mut sizes = BTreeMap::new();
    for cell in sample.chain(free().next()) {
        sizes.entry(grid.components().class(cell)).or_insert((0_u32, cell)).0 += 1;
    }
    let (_, member) = sizes.into_values().max()?;
    let mut region =
        free().filter(|&cell| grid.components().class(member) == grid.components().class(cell));
    let first = region.next()?;
    Some((first, region.next_back().unwrap_or(first)))
}
