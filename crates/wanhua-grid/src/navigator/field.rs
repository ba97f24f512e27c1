//! Distance and flow fields: the path to some sources from every cell at once.

use crate::bytes::{Decode, Encode};
use crate::map::length::{self, Length};
use crate::search::tree::Tree;
use crate::{Cell, GridError, LiveField, Navigator, Repair, Unit};

/// The cost from every cell *to* the best of some sources, and the first step of that path.
///
/// It is a picture of the map when it was made. See [`Navigator::field`].
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub(super) tree: Tree,
    pub(super) range: CostRange,
}

/// What turns the lengths of a field into costs.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub(super) struct CostRange {
    /// Lengths are counted from this, which no starting value is below.
    pub(super) base: f64,
    pub(super) max_cost: f64,
}

impl CostRange {
    /// `None` if it is too costly.
    #[inline]
    pub(super) fn cost_of(self, length: Length) -> Option<f64> {
        Some(self.base + length::to_cost(length))
            .filter(|&cost| cost <= self.max_cost + length::SLACK)
    }
}

impl Navigator {
    /// The field of these sources, each with a starting value that is added to the cost of reaching it.
    /// Sources on which the unit cannot stand are passed over.
    ///
    /// To flee, make a field of the threats, and then one in which every cell is a source whose
    /// value is its cost in the first times about −1.2.
    ///
    /// ```
    /// use wanhua_grid::{Cell, Grid, Moves, Navigator, Unit};
    ///
    /// let mut map = Navigator::new(Grid::new(3, 1, Moves::Four)?);
    /// map.set_costs([((2, 0), 9.0)])?;
    /// let field = map.field([((0, 0), 0.0)], &Unit::new())?;
    /// assert_eq!((field.cost((2, 0)), field.next((2, 0))), (Some(2.0), Some(Cell::new(1, 0))));
    /// # Ok::<(), wanhua_grid::GridError>(())
    /// ```
    pub fn field(
        &self,
        sources: impl IntoIterator<Item = (impl Into<Cell>, f64)>,
        unit: &Unit,
    ) -> Result<Field, GridError> {
        Ok(self.field_while(sources, unit, || true)?.expect("nothing interrupts it"))
    }

    /// [`Navigator::field`], or `None` if `go_on`, asked every millisecond or so, says no.
    pub fn field_while(
        &self,
        sources: impl IntoIterator<Item = (impl Into<Cell>, f64)>,
        unit: &Unit,
        go_on: impl FnMut() -> bool,
    ) -> Result<Option<Field>, GridError> {
        let mut field = LiveField::new(self, sources, unit.clone(), f64::INFINITY)?;
        Ok((field.advance_while(self, u64::MAX, go_on)? == Repair::Done).then(|| field.freeze()))
    }
}

impl Field {
    /// The cost from a cell to the best source, with that source's value; `None` if there is no path,
    /// or none within its `max_cost`.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        self.range.cost_of(self.tree.settled_length(cell.into())?)
    }

    /// The cost of every cell, in reading order.
    pub fn costs(&self) -> impl ExactSizeIterator<Item = Option<f64>> {
        self.tree.settled_lengths().map(|length| self.range.cost_of(length?))
    }

    /// Where to go from a cell: a neighbour, or the far end of a link. `None` where there is no
    /// path, or where it is best to stay.
    pub fn next(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = cell.into();
        self.cost(cell).and_then(|_| self.tree.next(cell))
    }
}
