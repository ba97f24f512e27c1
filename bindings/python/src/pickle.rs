//! What pickles hold, beside snapshots. A change to these types needs a new `wanhua.results.FORMAT`.

use pyo3::PyTypeInfo;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use wanhua::formats::{Frame, Hexagons, Map, Place, Scale};
use wanhua::search::{Counts, Limit, Promise};
use wanhua::world::{Answer, Code, Options, World};
use wanhua::{Cell, Engine, Lattice, Status};

use crate::arrays::{Axes, Point, point};
use crate::errors::{coded, of_world};
use crate::grid::{Grid, Setup};
use crate::path::Found;
use crate::results::{self, Object};

/// What `__reduce__` returns for a class whose `_restore` takes this state.
pub fn reduce<'py, Class: PyTypeInfo>(
    py: Python<'py>,
    state: impl IntoPyObject<'py>,
) -> Object<'py> {
    results::make(py, "_reduce", (py.get_type::<Class>(), state))
}

pub fn damaged() -> PyErr {
    coded::<PyValueError>(Code::BadData, "the pickle is damaged")
}

/// Cells of a grid as little-endian bytes. No side is longer than 16 bits can count.
pub fn pack(cells: impl IntoIterator<Item = Cell>) -> Vec<u8> {
    cells.into_iter().flat_map(|cell| (cell.y << 16 | cell.x).to_le_bytes()).collect()
}

pub fn unpack(bytes: &[u8]) -> Vec<Cell> {
    let numbers = bytes.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes));
    numbers.map(|number| Cell::new(number & 0xffff, number >> 16)).collect()
}

pub fn floats(bytes: &[u8]) -> Vec<f64> {
    bytes.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect()
}

/// The origin, the scale's three vectors, and whether coordinates are pixels.
pub type StoredFrame = ([i32; 2], [[f64; 2]; 3], bool);

pub fn store_frame(Frame { origin, scale, in_pixels }: Frame) -> StoredFrame {
    (origin.into(), [scale.corner, scale.across, scale.down], in_pixels)
}

pub fn frame(([x, y], [corner, across, down], in_pixels): StoredFrame) -> Frame {
    let scale = Scale { corner, across, down, hexagons: None };
    Frame { origin: Cell::new(x, y), scale, in_pixels }
}

/// A grid of format 1.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct FirstGrid {
    size: [usize; 2],
    moves: String,
    axes: String,
    /// A bit for each cell in reading order, the lowest first.
    free: Vec<u8>,
    /// One for each cell, or none at all.
    costs: Vec<u8>,
    kinds: Vec<u8>,
    links: Vec<(Point, Point, f64)>,
    start: Vec<u8>,
    goals: Vec<u8>,
    places: Vec<(String, Vec<u8>)>,
    frame: StoredFrame,
    is_prepared: bool,
    repair_steps: Option<u64>,
    memory_cap: Option<usize>,
}

impl FirstGrid {
    pub fn restore(self, py: Python<'_>) -> PyResult<Grid> {
        let FirstGrid { size: [width, height], repair_steps, memory_cap, .. } = self;
        let (count, costs) = (width.saturating_mul(height), floats(&self.costs));
        if self.free.len() != count.div_ceil(8) || ![0, count].contains(&costs.len()) {
            return Err(damaged());
        }
        let moves = self.moves.parse().map_err(|_| damaged())?;
        let cells = py.detach(|| {
            let free = Vec::from_iter((0..count).map(|at| self.free[at / 8] >> (at % 8) & 1));
            let mut grid = wanhua::Grid::from_free(width, height, moves, &free)?;
            grid.set_costs(grid.cells().zip(costs).filter(|&(_, cost)| cost != 1.0))?;
            if !self.kinds.is_empty() {
                grid.set_all_kinds(&self.kinds)?;
            }
            self.links.iter().try_for_each(|&(from, to, cost)| grid.link(from, to, cost))?;
            Ok::<_, wanhua::GridError>(grid)
        });
        let map = Map {
            start: unpack(&self.start).pop(),
            goals: unpack(&self.goals),
            places: self.places.iter().map(|(name, at)| Place::new(name, unpack(at))).collect(),
            frame: frame(self.frame),
            ..cells.map_err(of_world)?.into()
        };
        let grid = Setup { axes: Axes::named(&self.axes)?, repair_steps, memory_cap }.grid(map);
        if self.is_prepared {
            grid.write(py, |_| false, |world: &mut World| world.prepare(&Options::new()))?;
        }
        Ok(grid)
    }
}

/// A pickle holds a lattice as its place in this list.
const LATTICES: [Lattice; 5] = [
    Lattice::Square,
    Lattice::OddRows,
    Lattice::EvenRows,
    Lattice::OddColumns,
    Lattice::EvenColumns,
];

fn store_lattice(lattice: Lattice) -> usize {
    LATTICES.iter().take_while(|&&one| one != lattice).count()
}

fn lattice(stored: usize) -> PyResult<Lattice> {
    LATTICES.get(stored).copied().ok_or_else(damaged)
}

/// A path, in cells of the grid.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct StoredPath {
    status: String,
    limit: Option<String>,
    cost: Option<f64>,
    waypoints: Vec<u8>,
    links: Vec<usize>,
    smooth: Option<Vec<u8>>,
    promise: String,
    factor: Option<f64>,
    counts: [u64; 4],
    engine: Option<String>,
    goal: Option<Point>,
    lattice: usize,
    /// The lattice and the overlap of an editor's hexagons, which a [`StoredFrame`] lacks.
    hexagons: Option<(usize, f64)>,
}

impl StoredPath {
    pub fn of(Found { answer, engine }: &Found) -> StoredPath {
        let Counts { expanded, generated, reopened, largest_open } = answer.counts();
        StoredPath {
            status: answer.status().to_string(),
            limit: results::limit(answer.status()).map(String::from),
            cost: answer.cost(),
            waypoints: pack(answer.in_grid.waypoints.iter().copied()),
            links: answer.links().to_vec(),
            smooth: answer.line_in_grid.clone().map(pack),
            promise: answer.promise().to_string(),
            factor: answer.promise().factor(),
            counts: [expanded, generated, reopened, largest_open],
            engine: engine.map(String::from),
            goal: answer.goal_in_grid.map(point),
            lattice: store_lattice(answer.in_grid.lattice),
            hexagons: answer.frame.scale.hexagons.map(|it| (store_lattice(it.lattice), it.overlap)),
        }
    }

    pub fn restore(self, mut frame: Frame) -> PyResult<Found> {
        let limits = [
            Limit::Steps,
            Limit::Nodes,
            Limit::Time,
            Limit::Depth,
            Limit::LocalMinimum,
            Limit::Cost,
        ];
        let ends = [Status::Found, Status::Partial, Status::Unreachable, Status::Blocked];
        let promises =
            [Promise::Shortest, Promise::FewestSteps, Promise::Unchecked, Promise::AnyPath];
        let engines =
            [Options::algorithms(), [Engine::Index, Engine::Flood].map(Engine::name).into()];
        let (mut path, [expanded, generated, reopened, largest_open]) =
            (wanhua::Path::default(), self.counts);
        path.status = match &self.limit {
            Some(limit) => Status::Stopped(named(&limits, limit)?),
            None => named(&ends, &self.status)?,
        };
        path.promise = match self.factor {
            Some(factor) => Promise::Within(factor),
            None => named(&promises, &self.promise)?,
        };
        path.counts = Counts { expanded, generated, reopened, largest_open };
        (path.cost, path.waypoints, path.links) = (self.cost, unpack(&self.waypoints), self.links);
        path.lattice = lattice(self.lattice)?;
        if let Some((stored, overlap)) = self.hexagons {
            frame.scale.hexagons = Some(Hexagons { lattice: lattice(stored)?, overlap });
        }
        let line_in_grid = self.smooth.as_deref().map(unpack);
        let engine = self.engine.map(|name| named(&engines.concat(), &name)).transpose()?;
        Ok(Found {
            answer: Answer {
                in_grid: path,
                line_in_grid,
                goal_in_grid: self.goal.map(Cell::from),
                frame,
                wants_cells: false,
            },
            engine,
        })
    }
}

fn named<T: Copy + Into<&'static str>>(all: &[T], name: &str) -> PyResult<T> {
    all.iter().copied().find(|&one| one.into() == name).ok_or_else(damaged)
}
