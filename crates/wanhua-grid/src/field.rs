//! Distance and flow fields: the way to some sources from every cell at once.

use crate::cpu::accelerated;
use crate::flood::{Flood, Ways};
use crate::ground::Outlook;
use crate::length::{self, Length};
use crate::links::Link;
use crate::{Cell, Grid, GridError, Unit};

/// The greatest size of a source's starting value.
const MOST_START: f64 = 1e9;

/// The cost from every cell *to* the best of some sources, and the first step of that way.
///
/// It is a picture of the map when it was made. See [`Grid::field`].
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Their lengths are counted from the least starting value, which is `base`.
    ways: Ways,
    base: f64,
}

impl Grid {
    /// The field of these sources, each with a starting value that is added to the way there.
    /// Sources on which the unit cannot stand are passed over.
    ///
    /// To flee, make a field of the threats, and then one in which every cell is a source whose
    /// value is its cost in the first times about −1.2.
    ///
    /// ```
    /// use wanhua_grid::{Cell, Grid, Moves, Unit};
    ///
    /// let mut grid = Grid::new(3, 1, Moves::Four)?;
    /// grid.set_costs([((2, 0), 9.0)])?;
    /// let field = grid.field([((0, 0), 0.0)], &Unit::new())?;
    /// assert_eq!((field.cost((2, 0)), field.next((2, 0))), (Some(2.0), Some(Cell::new(1, 0))));
    /// # Ok::<(), wanhua_grid::GridError>(())
    /// ```
    pub fn field(
        &self,
        sources: impl IntoIterator<Item = (impl Into<Cell>, f64)>,
        unit: &Unit,
    ) -> Result<Field, GridError> {
        let checked = |(cell, value): (_, f64)| match self.check(cell)? {
            cell if value.abs() <= MOST_START => Ok((cell, value)),
            _ => Err(GridError::StartingValue(value)),
        };
        Field::spread(self, &sources.into_iter().map(checked).collect::<Result<Vec<_>, _>>()?, unit)
    }
}

impl Field {
    /// The cost from a cell to the best source, with that source's value; `None` if there is no way.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        self.cost_at(self.index(cell.into())?)
    }

    /// The cost of every cell, in reading order.
    pub fn costs(&self) -> impl ExactSizeIterator<Item = Option<f64>> {
        (0..self.ways.cell_count()).map(|index| self.cost_at(index))
    }

    /// Where to go from a cell: a neighbour, or the far end of a link. `None` where there is no
    /// way, or where it is best to stay.
    pub fn next(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = cell.into();
        self.index(cell).and_then(|_| self.ways.next(cell))
    }

    fn cost_at(&self, index: usize) -> Option<f64> {
        self.ways.length(index).map(|length| self.base + length::to_cost(length))
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (usize::try_from(cell.x).ok()?, usize::try_from(cell.y).ok()?);
        let width = self.ways.width;
        (x < width && y < self.ways.cell_count() / width).then(|| self.ways.index(cell))
    }

    fn spread(grid: &Grid, sources: &[(Cell, f64)], unit: &Unit) -> Result<Field, GridError> {
        let outlook = Outlook::of(grid, unit, sources.iter().map(|&(cell, _)| cell))?;
        let ground = outlook.on(grid);
        let mut links: Vec<Link> = ground.links().collect();
        links.sort_by_key(|link| link.to);
        let shortest =
            links.iter().map(|link| link.length).fold(ground.least_pace().straight, Length::min);

        let base = sources.iter().map(|&(_, value)| value).fold(0.0, f64::min).floor();
        let mut flood = Flood::default();
        flood.ways = Ways::new(grid.width(), grid.width() * grid.height());
        flood.begin(shortest);
        for &(cell, value) in sources.iter().filter(|&&(cell, _)| ground.is_free(cell)) {
            flood.add_source(cell, length::of_cost(value - base), 0);
        }
        while flood.next_wave() {
            accelerated(
                #[inline(always)]
                || flood.spread(&ground, &links, |_| 0),
            )?;
        }
        Ok(Field { ways: flood.ways, base })
    }
}
