//! Giving a map its movement rule. A rule of hexagons names the odd or the even rows by the map's own
//! numbers, while a grid counts from 0.

use wanhua_grid::{Cell, Grid, GridError, Lattice, Moves, StepRule};

use crate::error::{FormatError, Result};
use crate::{Frame, Map, ReadOptions, memory};

impl Map {
    /// The same map under another movement rule, unless a rule on a step would then cross no side.
    ///
    /// If hexagons would begin with an odd row or column of the map's own, one of walls is put before
    /// it, so that the rule's name is true in both countings.
    pub fn with_moves(self, moves: Moves) -> std::result::Result<Map, GridError> {
        let moves = self.frame.recount(moves);
        self.grid.check_moves(moves).map_err(|error| self.own_error(error))?;
        Map { grid: self.grid.with_moves(moves), ..self }.padded()
    }

    /// The same error, with the cells of a step in the map's own coordinates.
    #[doc(hidden)]
    pub fn own_error(&self, error: GridError) -> GridError {
        match error {
            GridError::NoSide { from, to } => {
                GridError::NoSide { from: self.to_own(from), to: self.to_own(to) }
            }
            error => error,
        }
    }

    /// The same cells with the same neighbours, on a grid whose rule is true in the map's own numbers.
    pub(crate) fn padded(mut self) -> std::result::Result<Map, GridError> {
        let (old, moves) = (&self.grid, self.frame.recount(self.grid.moves()));
        if moves == old.moves() {
            return Ok(self);
        }
        let (dx, dy) = if moves.lattice().shifts_columns() { (1, 0) } else { (0, 1) };
        let (width, height) = (old.width() + dx as usize, old.height() + dy as usize);
        let mut grid = Grid::from_fn(width, height, moves, |cell| old.is_free(cell + (-dx, -dy)))?;
        copy_layers(old, &mut grid, (dx, dy))?;
        self.grid = grid;
        let Cell { x, y } = self.frame.origin;
        self.frame.origin = Cell::new(x - dx, y - dy);
        let places = self.places.iter_mut().flat_map(|place| &mut place.cells);
        let objects = self.objects.iter_mut().flat_map(|object| &mut object.cells);
        for cell in self.start.iter_mut().chain(&mut self.goals).chain(places).chain(objects) {
            *cell = *cell + (dx, dy);
        }
        Ok(self)
    }
}

impl Frame {
    /// A rule by the map's own numbers as one by the grid's, or the reverse.
    #[doc(hidden)]
    pub fn recount(&self, moves: Moves) -> Moves {
        let (is_odd_x, is_odd_y) = (self.origin.x & 1 == 1, self.origin.y & 1 == 1);
        match moves {
            Moves::HexOddR if is_odd_y => Moves::HexEvenR,
            Moves::HexEvenR if is_odd_y => Moves::HexOddR,
            Moves::HexOddQ if is_odd_x => Moves::HexEvenQ,
            Moves::HexEvenQ if is_odd_x => Moves::HexOddQ,
            moves => moves,
        }
    }
}

impl ReadOptions {
    /// The rule for a file that has its `own`. One for other cells than its hexagons is refused.
    pub(crate) fn moves_over(&self, own: Moves) -> Result<Moves> {
        if self.overrides_moves && own.lattice().is_hexagonal() && self.moves != own {
            return Err(FormatError::new(format!(
                "--moves {} does not combine with this map, whose cells are the hexagons of \
                 `{own}`; leave it out",
                self.moves
            )));
        }
        Ok(if self.overrides_moves { self.moves } else { own })
    }
}

/// The rule of a lattice, which for squares is the default.
pub(crate) fn of_lattice(lattice: Lattice) -> Moves {
    let mut rules = Moves::ALL.into_iter().filter(|moves| moves.lattice().is_hexagonal());
    rules.find(|moves| moves.lattice() == lattice).unwrap_or_default()
}

/// Refuses [`copy_layers`] if there is no memory for it.
pub(crate) fn check_copy(grid: &Grid) -> Result<()> {
    if grid.has_costs() {
        let uneven = grid.cells().filter(|&cell| grid.cost(cell) != Ok(1.0));
        memory::check_layer(grid, size_of::<f64>(), uneven.count())?;
    }
    memory::check_steps(grid, grid.step_rules().count())
}

/// Copies all of a grid but its walls, moved by so many cells.
pub(crate) fn copy_layers(
    old: &Grid,
    new: &mut Grid,
    by: (i32, i32),
) -> std::result::Result<(), GridError> {
    if old.has_costs() {
        let costs = old.cells().flat_map(|cell| old.cost(cell).map(|cost| (cell + by, cost)));
        new.set_costs(costs.filter(|&(_, cost)| cost != 1.0))?;
    }
    if old.cells().any(|cell| old.kind(cell) != Ok(0)) {
        let kind = |cell: Cell| old.kind(cell + (-by.0, -by.1)).unwrap_or(0);
        new.set_all_kinds(&Vec::from_iter(new.cells().map(kind)))?;
    }
    old.links().try_for_each(|(from, to, cost)| new.link(from + by, to + by, cost))?;
    let moved = |rule: StepRule| StepRule { from: rule.from + by, to: rule.to + by, ..rule };
    new.set_step_rules(old.step_rules().map(moved))
}
