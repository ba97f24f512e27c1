//! The questions that are not about one path: ranges, fields and sight.

use wanhua_grid::{Cell, Field};

use super::request::{FieldRequest, RangeRequest, SightRequest};
use super::{Reply, RequestError, Session};

/// The most cells of a field that is given whole.
pub const MAX_FIELD: usize = 2048 * 2048;

impl Session {
    /// The cells of a range as users see them.
    #[doc(hidden)]
    pub fn show_range(&self, range: &[(Cell, f64)]) -> Reply {
        let (cells, costs) = range.iter().map(|&(cell, cost)| (self.show(cell), cost)).unzip();
        Reply::Range { status: if range.is_empty() { "blocked" } else { "ok" }, cells, costs }
    }

    /// A field as users see it: at some cells, or else at every cell in reading order.
    #[doc(hidden)]
    pub fn show_field(&self, field: &Field, at: Option<Vec<Cell>>) -> Result<Reply, RequestError> {
        let grid = self.level.navigator.grid();
        let (width, height) = (grid.width(), grid.height());
        if at.is_none() && width * height > MAX_FIELD {
            return Err(RequestError::WholeField);
        }
        let entry = |cell: Cell| (field.cost(cell), field.next(cell).map(|next| self.show(next)));
        let (costs, next) =
            at.unwrap_or_else(|| grid.cells().collect()).into_iter().map(entry).unzip();
        Ok(Reply::Field { status: "ok", width, height, costs, next })
    }

    pub(super) fn range(&self, mut request: RangeRequest) -> Result<Reply, RequestError> {
        let (from, unit) = (self.cell(&request.from)?, self.unit(request.take_unit())?);
        Ok(self.show_range(&self.level.navigator.range(from, request.budget, &unit)?))
    }

    pub(super) fn field(&self, mut request: FieldRequest) -> Result<Reply, RequestError> {
        let unit = self.unit(request.take_unit())?;
        let values = request.values.unwrap_or_else(|| vec![0.0; request.sources.len()]);
        if values.len() != request.sources.len() {
            return Err(RequestError::Values);
        }
        let mut sources = Vec::with_capacity(self.count_cells(&request.sources)?);
        for (source, value) in request.sources.into_iter().zip(values) {
            sources.extend(self.cells(&[source])?.into_iter().map(|cell| (cell, value)));
        }
        let at = request.at.map(|at| self.cells(&at)).transpose()?;
        self.show_field(&self.level.navigator.field(sources, &unit)?, at)
    }

    pub(super) fn line_of_sight(&self, mut request: SightRequest) -> Result<Reply, RequestError> {
        let (from, to) = (self.cell(&request.from)?, self.cell(&request.to)?);
        let unit = self.unit(request.take_unit())?;
        let visible = self.level.navigator.line_of_sight(from, to, &unit)?;
        Ok(Reply::Sight { status: "ok", visible })
    }
}
