//! The rules that one walker has of its own.

use wanhua_grid::{Cell, Unit};

use super::request::UnitFields;
use super::{RequestError, Session};

/// A [`Unit`] as users spell it. Its cells are those of the grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnitOptions {
    /// The side of its square.
    pub size: Option<u32>,
    /// The length of a diagonal step.
    pub diagonal: Option<f64>,
    /// What kinds of ground cost it; infinity for a wall.
    pub prices: Option<Vec<(u8, f64)>>,
    /// The cells that it takes for walls.
    pub avoid: Option<Vec<Cell>>,
    /// What more it pays to enter some cells.
    pub surcharge: Option<Vec<(Vec<Cell>, f64)>>,
}

impl UnitOptions {
    /// These options, with gaps filled from `defaults`. A list replaces the default one.
    #[must_use]
    pub fn or(self, defaults: &UnitOptions) -> UnitOptions {
        UnitOptions {
            size: self.size.or(defaults.size),
            diagonal: self.diagonal.or(defaults.diagonal),
            prices: self.prices.or_else(|| defaults.prices.clone()),
            avoid: self.avoid.or_else(|| defaults.avoid.clone()),
            surcharge: self.surcharge.or_else(|| defaults.surcharge.clone()),
        }
    }

    /// The unit.
    pub fn unit(&self) -> Unit {
        let mut unit = Unit::new();
        if let Some(size) = self.size {
            unit = unit.size(size);
        }
        if let Some(diagonal) = self.diagonal {
            unit = unit.diagonal(diagonal);
        }
        if let Some(cells) = &self.avoid {
            unit = unit.avoid(cells);
        }
        for &(kind, cost) in self.prices.as_deref().unwrap_or_default() {
            unit = unit.price(kind, cost);
        }
        for (cells, cost) in self.surcharge.as_deref().unwrap_or_default() {
            unit = unit.surcharge(cells, *cost);
        }
        unit
    }
}

impl Session {
    pub(super) fn unit_options(&self, fields: UnitFields) -> Result<UnitOptions, RequestError> {
        let UnitFields { size, diagonal, prices, avoid, surcharge } = fields;
        let price = |(kind, cost): (String, Option<f64>)| match kind.parse() {
            Ok(kind) => Ok((kind, cost.unwrap_or(f64::INFINITY))),
            Err(_) => Err(RequestError::Kind(kind)),
        };
        let prices = prices.map(|prices| prices.into_iter().map(price).collect()).transpose()?;
        let avoid = avoid.map(|cells| self.cells(&cells)).transpose()?;
        let surcharge = surcharge
            .map(|all| {
                all.iter()
                    .map(|one| self.cells(&one.cells).map(|cells| (cells, one.cost)))
                    .collect()
            })
            .transpose()?;
        Ok(UnitOptions { size, diagonal, prices, avoid, surcharge })
    }

    /// The unit of a request, with the session's defaults.
    pub(super) fn unit(&self, fields: UnitFields) -> Result<Unit, RequestError> {
        Ok(self.unit_options(fields)?.or(&self.defaults.unit).unit())
    }
}
