//! The class `Grid`: a world behind a lock.

pub mod build;
mod edits;
mod facts;
mod geometry;
mod lock;
mod queries;
mod snapshots;
mod steps;

use std::sync::atomic::AtomicU64;

use parking_lot::{Mutex, RwLock};
use pyo3::prelude::*;
use wanhua::World;
use wanhua::formats::Map;

pub use self::edits::warn;
pub use self::lock::{has_brief_index, is_small};
use crate::arrays::Axes;
use crate::cells::{Any, whole};
use crate::handles::Claims;

/// A map that answers questions about paths across it, and may be edited.
///
/// Give `free`, an array that is true or 1 where a cell is free, or `cost`, an array of what each
/// cell costs to enter, with 0 and infinity as walls; or both. `kinds` holds numbers from 0 to 255
/// for queries to price. Arrays are indexed `[y, x]`, or `[x, y]` if `axes` is "xy". They are
/// copied, so change the grid by its methods. A cell is always `(x, y)`, or a place's name.
///
/// `moves` says when a diagonal step is allowed: never ("4"), past no wall ("8", the default), past
/// one ("8-cut") or always ("8-squeeze"). For hexagons it says which rows or columns are shifted:
/// "hex-odd-r", "hex-even-r", "hex-odd-q" or "hex-even-q".
///
/// Any number of threads may ask at once. A change waits for the queries that are under way.
#[pyclass(module = "wanhua", frozen, weakref)]
pub struct Grid {
    world: RwLock<World>,
    /// Held by whoever waits for the world, so that a stream of readers cannot starve a writer.
    turn: Mutex<()>,
    /// Rises with each edit, and with `restore`.
    edits: AtomicU64,
    pub claims: Claims,
    pub axes: Axes,
}

/// The width and the height. `restore` may change them.
pub fn size_of(world: &World) -> [usize; 2] {
    [world.grid().width(), world.grid().height()]
}

/// What a new grid is told, beside its map.
#[derive(Clone, Copy, Default)]
pub struct Setup {
    pub axes: Axes,
    pub repair_steps: Option<u64>,
    pub memory_cap: Option<usize>,
}

impl Setup {
    pub fn grid(self, map: impl Into<Map>) -> Grid {
        let mut world = World::new(map);
        world.set_repair_steps(self.repair_steps);
        self.memory_cap.into_iter().for_each(|bytes| world.set_memory_cap(bytes));
        Grid::of(world, self.axes)
    }
}

impl Grid {
    fn of(mut world: World, axes: Axes) -> Grid {
        world.set_interrupt(crate::threads::go_on);
        let (turn, edits, claims) = Default::default();
        Grid { world: world.into(), turn, edits, claims, axes }
    }
}

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (*, free=None, cost=None, kinds=None, moves=None, axes="yx", repair_steps=None, memory_cap=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python<'_>,
        free: Option<&Any<'_>>,
        cost: Option<&Any<'_>>,
        kinds: Option<&Any<'_>>,
        moves: Option<&Any<'_>>,
        axes: &str,
        #[pyo3(from_py_with = whole)] repair_steps: Option<u64>,
        #[pyo3(from_py_with = whole)] memory_cap: Option<usize>,
    ) -> PyResult<Grid> {
        let (axes, moves) = (Axes::named(axes)?, moves.map(build::moves).transpose()?);
        let cells = build::grid(py, [free, cost, kinds], moves.unwrap_or_default(), axes)?;
        Ok(Setup { axes, repair_steps, memory_cap }.grid(cells))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.get(py, |world| {
            let (grid, [width, height]) = (world.grid(), size_of(world));
            format!("<Grid {width} x {height}, {} free, moves {}>", grid.free_count(), grid.moves())
        })
    }
}
