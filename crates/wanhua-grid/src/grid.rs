//! The map: which cells are free, how one may move, and which cells are connected.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::labels::Labels;
use crate::length;
use crate::links::{Link, Links};
use crate::making::check_length;
use crate::rule::Rule;
use crate::terrain::{Terrain, check_cost};
use crate::tiling::Tiling;
use crate::walls::Walls;
use crate::work::Allowance;
use crate::{Cell, GridError, Moves, Repair};

/// A rectangle of cells, each free or a wall, under one movement rule.
///
/// ```
/// use wanhua_grid::{Grid, Moves};
///
/// let mut grid = Grid::new(3, 2, Moves::Eight)?;
/// grid.block([(1, 0), (1, 1)])?;
/// assert_eq!(grid.free_count(), 4);
/// # Ok::<(), wanhua_grid::GridError>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) walls: Walls,
    pub(crate) rule: &'static Rule,
    /// A grid from an array may serve one query, so it is labelled only once that is of use.
    labels: OnceLock<Labels>,
    pub(crate) terrain: Terrain,
    pub(crate) links: Links,
    pub(crate) version: Version,
    free_count: usize,
    pub(crate) repair_steps: Option<u64>,
}

/// Tells one state of a map from every other, of any map, so that slow work can notice an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version(u64);

impl Version {
    fn new() -> Version {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Version(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Grid {
    /// The longest side that a grid may have.
    pub const MAX_SIDE: usize = 16_384;

    /// Refuses a cost that no cell or link may have.
    pub fn check_cost(cost: f64) -> Result<(), GridError> {
        check_cost(cost).map(drop)
    }

    /// Refuses a size that no grid may have. Call it before taking memory for one.
    pub fn check_size(width: usize, height: usize) -> Result<(), GridError> {
        let fits = |side| (1..=Self::MAX_SIDE).contains(&side);
        if fits(width) && fits(height) { Ok(()) } else { Err(GridError::Size { width, height }) }
    }

    pub(crate) fn over(tiling: &Tiling, moves: Moves) -> Grid {
        Grid {
            walls: Walls::new(tiling),
            rule: Rule::of(moves),
            labels: OnceLock::new(),
            terrain: Terrain::new(tiling.width * tiling.height),
            links: Links::default(),
            version: Version::new(),
            free_count: tiling.free_count(),
            repair_steps: None,
        }
    }

    #[inline]
    pub(crate) fn labels(&self) -> &Labels {
        self.labels.get_or_init(|| Labels::new(&self.walls.tiling(), self.moves()))
    }

    pub(crate) fn is_labelled(&self) -> bool {
        self.labels.get().is_some()
    }

    /// The labels, for an edit or a repair.
    fn labels_mut(&mut self) -> (&mut Labels, &Walls) {
        self.labels();
        (self.labels.get_mut().expect("they have just been made"), &self.walls)
    }

    /// The same cells under another movement rule.
    #[must_use]
    pub fn with_moves(mut self, moves: Moves) -> Grid {
        // Only squeezing changes which cells are connected.
        if (moves == Moves::EightSqueeze) != (self.moves() == Moves::EightSqueeze) {
            self.labels = Labels::new(&self.walls.tiling(), moves).into();
        }
        Grid { rule: Rule::of(moves), version: Version::new(), ..self }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.walls.width() as usize
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.walls.height() as usize
    }

    /// The movement rule.
    pub fn moves(&self) -> Moves {
        self.rule.moves
    }

    /// The number of free cells.
    pub fn free_count(&self) -> usize {
        self.free_count
    }

    /// The memory that the grid, its labels and its terrain hold.
    pub fn bytes(&self) -> usize {
        self.walls.bytes() + self.labels.get().map_or(0, Labels::bytes) + self.terrain.bytes()
    }

    /// Every cell, free or not, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.walls.width(), self.walls.height());
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// The cell, if it is on the map.
    #[inline]
    pub fn check(&self, cell: impl Into<Cell>) -> Result<Cell, GridError> {
        match cell.into() {
            cell if self.walls.contains(cell) => Ok(cell),
            cell => Err(GridError::Outside { cell, width: self.width(), height: self.height() }),
        }
    }

    /// Whether a cell is on the map and not a wall.
    #[inline]
    pub fn is_free(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.walls.contains(cell) && !self.walls.is_wall(cell)
    }

    /// Whether one legal step leads from `from` to `to`.
    pub fn can_step(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> bool {
        self.moves().allows(from.into(), to.into(), |cell| self.is_free(cell))
    }

    /// What a cell costs to enter, whether or not it is free.
    pub fn cost(&self, cell: impl Into<Cell>) -> Result<f64, GridError> {
        Ok(self.terrain.cost(self.walls.index(self.check(cell)?)))
    }

    /// Whether any cell costs other than 1.
    pub fn has_costs(&self) -> bool {
        !self.terrain.is_even()
    }

    /// A cell's kind.
    pub fn kind(&self, cell: impl Into<Cell>) -> Result<u8, GridError> {
        Ok(self.terrain.kind(self.walls.index(self.check(cell)?)))
    }

    /// Every link: its start, its end and its cost.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell, f64)> {
        self.links.all().map(|link| (link.from, link.to, length::to_cost(link.length)))
    }

    /// Gives cells costs, from 0.001 to 10⁶, in place of 1. A step costs its length times the cost
    /// of the cell entered, and a cell keeps its cost while it is blocked. If any cell or cost is
    /// out of range, nothing changes.
    pub fn set_costs(
        &mut self,
        costs: impl IntoIterator<Item = (impl Into<Cell>, f64)>,
    ) -> Result<(), GridError> {
        let costs = self.indexed(costs)?;
        costs.iter().try_for_each(|&(_, cost)| Grid::check_cost(cost))?;
        self.terrain.set_costs(costs);
        self.version = Version::new();
        Ok(())
    }

    /// Gives cells kinds, in place of 0. A kind means nothing until a unit
    /// [prices](crate::Unit::price) it. If any cell is outside the map, nothing changes.
    pub fn set_kinds(
        &mut self,
        kinds: impl IntoIterator<Item = (impl Into<Cell>, u8)>,
    ) -> Result<(), GridError> {
        let kinds = self.indexed(kinds)?;
        self.terrain.set_kinds(kinds);
        self.version = Version::new();
        Ok(())
    }

    /// Gives every cell a kind, in reading order.
    pub fn set_all_kinds(&mut self, kinds: &[u8]) -> Result<(), GridError> {
        check_length(self.width(), self.height(), kinds.len())?;
        self.terrain.set_kinds(kinds.iter().copied().enumerate());
        self.version = Version::new();
        Ok(())
    }

    fn indexed<T>(
        &self,
        values: impl IntoIterator<Item = (impl Into<Cell>, T)>,
    ) -> Result<Vec<(usize, T)>, GridError> {
        values
            .into_iter()
            .map(|(cell, value)| Ok((self.walls.index(self.check(cell)?), value)))
            .collect()
    }

    /// Adds a one-way move between any two cells at this cost alone, or changes its cost. It counts
    /// while a unit may stand on both.
    pub fn link(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        cost: f64,
    ) -> Result<(), GridError> {
        let length = length::of_cost(check_cost(cost)?);
        self.links.insert(Link { from: self.check(from)?, to: self.check(to)?, length });
        self.version = Version::new();
        Ok(())
    }

    /// Removes a link, and says whether there was one.
    pub fn unlink(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<bool, GridError> {
        let was_linked = self.links.remove(self.check(from)?, self.check(to)?);
        self.version = Version::new();
        Ok(was_linked)
    }

    /// Makes these cells walls. See [`Grid::edit`].
    pub fn block(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Repair, GridError> {
        self.edit(cells.into_iter().map(|cell| (cell, false)))
    }

    /// Makes these cells free. See [`Grid::edit`].
    pub fn open(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Repair, GridError> {
        self.edit(cells.into_iter().map(|cell| (cell, true)))
    }

    /// Makes each cell free (`true`) or a wall (`false`), in order, and repairs the labels.
    /// If any cell is outside the map, nothing changes.
    pub fn edit(
        &mut self,
        edits: impl IntoIterator<Item = (impl Into<Cell>, bool)>,
    ) -> Result<Repair, GridError> {
        self.apply(edits)?;
        Ok(self.repair_within(&mut Allowance::new(self.repair_steps)))
    }

    /// Caps the repair that an edit does before it returns; `None`, the default, lifts the cap.
    pub fn set_repair_steps(&mut self, steps: Option<u64>) {
        self.repair_steps = steps;
    }

    /// Does up to about `steps` of the repair that capped edits have left.
    pub fn repair(&mut self, steps: u64) -> Repair {
        self.repair_within(&mut Allowance::new(Some(steps)))
    }

    pub(crate) fn repair_within(&mut self, allowance: &mut Allowance) -> Repair {
        let (labels, walls) = self.labels_mut();
        labels.repair(walls, allowance)
    }

    /// Edits without repairing, and returns the cells that were flipped.
    pub(crate) fn apply(
        &mut self,
        edits: impl IntoIterator<Item = (impl Into<Cell>, bool)>,
    ) -> Result<Vec<Cell>, GridError> {
        let checked = edits.into_iter().map(|(cell, free)| Ok((self.check(cell)?, free)));
        let mut edits: Vec<(Cell, bool)> = checked.collect::<Result<_, GridError>>()?;
        // What an edit leaves pending must not depend on whether a query has made the labels.
        self.labels();
        edits.retain(|&(cell, free)| {
            let flips = self.walls.is_wall(cell) == free;
            if flips {
                self.walls.flip(cell);
                self.free_count = if free { self.free_count + 1 } else { self.free_count - 1 };
            }
            flips
        });
        let flipped: Vec<Cell> = edits.into_iter().map(|(cell, _)| cell).collect();
        let (labels, walls) = self.labels_mut();
        labels.notice(walls, &flipped);
        if !flipped.is_empty() {
            self.version = Version::new();
        }
        Ok(flipped)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height, free, moves) =
            (self.width(), self.height(), self.free_count, self.moves());
        write!(formatter, "Grid({width} × {height}, {free} free, moves {moves})")
    }
}
