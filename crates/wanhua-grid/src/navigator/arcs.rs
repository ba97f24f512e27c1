//! A profile, for those who move units over it one step at a time.

use crate::map::cell::Direction;
use crate::map::length;
use crate::profile::{Profile, View};
use crate::{Cell, Grid, GridError, Navigator, Unit};

/// The steps and links that a unit may take, and what they cost it. It avoids no cell.
///
/// Directions are numbered clockwise from east, from 0 to 7, and a set of them has a bit for each.
///
/// ```
/// use wanhua_grid::{Cell, Grid, Moves, Unit};
///
/// let (mut grid, unit) = (Grid::new(2, 2, Moves::Eight)?, Unit::new());
/// grid.set_costs([((1, 0), 3.0)])?;
/// let arcs = grid.arcs(&unit)?;
/// assert_eq!(arcs.steps(Cell::new(0, 0)), 0b111);
/// assert_eq!(arcs.step_cost(Cell::new(0, 0), 0), 3.0);
/// # Ok::<(), wanhua_grid::GridError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Arcs<'a>(View<'a>);

impl Arcs<'_> {
    /// The change of `x` and `y` in a direction.
    #[inline(always)]
    pub fn offset(direction: usize) -> (i32, i32) {
        Direction::new(direction).offset()
    }

    /// Whether the unit may stand on a cell, which may be anywhere.
    #[inline]
    pub fn can_stand(&self, cell: Cell) -> bool {
        self.0.is_free(cell)
    }

    /// The directions of the steps from a cell on which the unit's square is on the map.
    #[inline]
    pub fn steps(&self, cell: Cell) -> u8 {
        self.0.steps_from(cell).0
    }

    /// The 8 × 8 cells from a cell of the map whose `x` and `y` are multiples of 8, in reading order:
    /// a bit for each on which the unit can stand, and the steps from those.
    ///
    /// # Panics
    ///
    /// If `corner` is no such cell.
    pub fn tile(&self, corner: Cell) -> (u64, [u8; 64]) {
        let walls = self.0.profile.walls();
        assert!(
            walls.contains(corner) && (corner.x | corner.y) % 8 == 0,
            "{corner} begins no tile"
        );
        let cell = |place: u32| corner + (place as i32 % 8, place as i32 / 8);
        let free = if self.0.profile.adds_walls() {
            (0..64).map(|place| u64::from(self.can_stand(cell(place))) << place).sum()
        } else {
            walls.tile(corner)
        };
        let (mut left, mut steps) = (free, [0; 64]);
        while left != 0 {
            steps[left.trailing_zeros() as usize] =
                self.0.steps_from(cell(left.trailing_zeros())).0;
            left &= left - 1;
        }
        (free, steps)
    }

    /// Whether a step costs its length, wherever it is taken.
    #[inline]
    pub fn is_even(&self) -> bool {
        self.0.profile.uneven_costs().is_none()
    }

    /// What it costs to enter a cell on which the unit can stand, for each unit of a step's length.
    #[inline]
    pub fn cost(&self, cell: Cell) -> f64 {
        self.0.profile.cost(cell)
    }

    /// What one of the steps from a cell costs in all.
    #[inline]
    pub fn step_cost(&self, from: Cell, direction: usize) -> f64 {
        let step = Direction::new(direction);
        length::to_cost(self.0.step_into(from.moved(step, 1), step))
    }

    /// The end and the cost of each link from a cell of the map.
    #[inline]
    pub fn links(&self, from: Cell) -> impl Iterator<Item = (Cell, f64)> {
        self.0.links_from(from).map(|link| (link.to, length::to_cost(link.length)))
    }
}

impl Grid {
    /// The map as a unit's size, diagonal and prices see it.
    pub fn arcs<'a>(&'a self, unit: &'a Unit) -> Result<Arcs<'a>, GridError> {
        unit.check(&self.map)?;
        Ok(Arcs(Profile::new(&self.map, &unit.class).into()))
    }
}

impl Navigator {
    /// [`Grid::arcs`], which are quicker to read if the unit is prepared.
    pub fn arcs<'a>(&'a self, unit: &'a Unit) -> Result<Arcs<'a>, GridError> {
        unit.check(&self.grid.map)?;
        Ok(Arcs(self.resolve(&unit.class).profile.into()))
    }
}
