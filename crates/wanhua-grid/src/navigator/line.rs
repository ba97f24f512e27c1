//! Straight lines at any angle: sight, and paths pulled taut.

use crate::profile::View;
use crate::search::smooth::smooth;
use crate::{Cell, GridError, Navigator, Path, Query, Unit};

impl Navigator {
    /// Whether the straight line between the centres of two cells meets only cells on which the
    /// unit may stand, and crosses no thin wall. It passes exactly between two cells that touch at a corner only where the
    /// movement rule would let a diagonal step. The answer is the same both ways.
    pub fn line_of_sight(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        unit: &Unit,
    ) -> Result<bool, GridError> {
        let grid = self.grid();
        let (from, to) = (grid.check(from)?, grid.check(to)?);
        let sees = |view: &View<'_>| {
            view.is_free(from) && view.profile.sees(from, to, |cell| view.is_free(cell))
        };
        self.with_view(unit, [from, to].into_iter(), sees)
    }

    /// The answer to `query`, as few straight lines at any angle. No line clips a wall, or crosses a
    /// step that has a rule, or ground costlier than any that it saves walking on. Both ends of each link are kept.
    pub fn smooth(&self, query: &Query, path: &Path) -> Result<Vec<Cell>, GridError> {
        let grid = self.grid();
        query.check(grid)?;
        path.waypoints.iter().try_for_each(|cell| grid.check(cell).map(drop))?;
        self.with_view(&query.unit, query.cells(), |view| smooth(view, path))
    }
}
