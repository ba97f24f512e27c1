//! Who is walking: the rules that one query may have of its own.

use crate::bytes::{Decode, Encode};
use crate::map::Map;
use crate::map::costs::check_cost;
use crate::{Cell, GridError, Moves};

/// How one walker sees the map. None of this changes or copies the map.
///
/// ```
/// use wanhua_grid::{Grid, Moves, Navigator, Query, Unit};
///
/// const WATER: u8 = 1;
/// let mut grid = Grid::new(3, 2, Moves::Four)?;
/// grid.set_kinds([((1, 0), WATER)])?;
/// let (navigator, across) = (Navigator::new(grid), Query::new((0, 0), (2, 0)));
///
/// let duck = Unit::new().price(WATER, 0.5);
/// let cat = Unit::new().price(WATER, f64::INFINITY);
/// assert_eq!(navigator.find(&across.clone().unit(duck))?.cost, Some(1.5));
/// assert_eq!(navigator.find(&across.unit(cat))?.cost, Some(4.0));
/// # Ok::<(), wanhua_grid::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Unit {
    pub(crate) class: Class,
    pub(crate) avoid: Vec<Cell>,
    pub(crate) surcharges: Vec<(Cell, f64)>,
}

impl Default for Unit {
    fn default() -> Unit {
        Unit::new()
    }
}

impl Unit {
    /// The side of the largest unit.
    pub const MAX_SIZE: u32 = 64;

    /// A unit of one cell, that takes the map as it is.
    pub const fn new() -> Unit {
        Unit { class: Class::new(), avoid: Vec::new(), surcharges: Vec::new() }
    }

    /// A square unit, placed by its top left cell. To it a cell is free when all its square is,
    /// and it pays for the costliest cell of its square.
    #[must_use]
    pub fn size(mut self, size: u32) -> Unit {
        self.class.size = size;
        self
    }

    /// The length of a diagonal step, from 1 to 2, in place of √2.
    #[must_use]
    pub fn diagonal(mut self, diagonal: f64) -> Unit {
        self.class.diagonal = diagonal;
        self
    }

    /// What cells of one kind cost this unit, in place of their own cost. Infinity makes them walls.
    #[must_use]
    pub fn price(mut self, kind: u8, cost: f64) -> Unit {
        let prices = &mut self.class.prices;
        prices.resize(prices.len().max(usize::from(kind) + 1), None);
        prices[usize::from(kind)] = Some(cost);
        self
    }

    /// Takes these cells for walls, but for those on which the unit stands at its start and goals.
    #[must_use]
    pub fn avoid(mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Unit {
        self.avoid.extend(cells.into_iter().map(Into::into));
        self
    }

    /// Pays so much more for a step into any of these cells. Surcharges on one cell add up, and a
    /// big unit pays the greatest in its square.
    #[must_use]
    pub fn surcharge(
        mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
        cost: f64,
    ) -> Unit {
        self.surcharges.extend(cells.into_iter().map(|cell| (cell.into(), cost)));
        self
    }

    /// The side of its square, which [`Unit::size`] sets.
    pub fn side(&self) -> u32 {
        self.class.size
    }

    /// What [`Unit::diagonal`] sets.
    pub fn diagonal_length(&self) -> f64 {
        self.class.diagonal
    }

    /// Its size, its diagonal, and each kind that it prices.
    pub fn rules(&self) -> (u32, f64, Vec<(u8, f64)>) {
        let prices = self.class.prices().map(|(kind, price)| (kind as u8, price));
        (self.class.size, self.class.diagonal, prices.collect())
    }

    /// The cells that it avoids, and those that it pays more for.
    pub fn overlay(&self) -> (&[Cell], &[(Cell, f64)]) {
        (&self.avoid, &self.surcharges)
    }

    #[inline]
    pub(crate) fn check(&self, map: &Map) -> Result<(), GridError> {
        let Class { size, diagonal, .. } = self.class;
        if !(1..=Unit::MAX_SIZE).contains(&size) {
            return Err(GridError::UnitSize(size));
        }
        if !(1.0..=2.0).contains(&diagonal) {
            return Err(GridError::Diagonal(diagonal));
        }
        if map.lattice().is_hexagonal() && size > 1 {
            return Err(GridError::OnHexagons("a `size` above 1"));
        } else if map.lattice().is_hexagonal() && diagonal != Class::new().diagonal {
            return Err(GridError::OnHexagons("`diagonal`"));
        }
        let prices =
            self.class.prices().map(|(_, cost)| cost).filter(|&cost| cost != f64::INFINITY);
        let surcharges = self.surcharges.iter().map(|&(_, cost)| cost).filter(|&cost| cost != 0.0);
        prices.chain(surcharges).try_for_each(|cost| check_cost(cost).map(drop))?;
        let mut cells = self.avoid.iter().chain(self.surcharges.iter().map(|(cell, _)| cell));
        cells.try_for_each(|cell| map.check(cell).map(drop))
    }

    /// Whether it has rules of its own on single cells.
    #[inline]
    pub(crate) fn has_overlay(&self) -> bool {
        !self.avoid.is_empty() || !self.surcharges.is_empty()
    }
}

/// What lasts of a unit from one query to the next.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub(crate) struct Class {
    pub(crate) size: u32,
    pub(crate) diagonal: f64,
    /// By kind, as far as the last that has one.
    pub(super) prices: Vec<Option<f64>>,
}

impl Default for Class {
    fn default() -> Class {
        Class::new()
    }
}

impl Class {
    const fn new() -> Class {
        Class { size: 1, diagonal: std::f64::consts::SQRT_2, prices: Vec::new() }
    }

    pub(crate) fn without_prices(&self) -> Class {
        Class { prices: Vec::new(), ..*self }
    }

    pub(crate) fn has_prices(&self) -> bool {
        !self.prices.is_empty()
    }

    /// Whether a map, as it is now, is the same to both.
    #[inline]
    pub(crate) fn is_alike_on(&self, other: &Class, map: &Map) -> bool {
        (self.size, self.diagonal_on(map)) == (other.size, other.diagonal_on(map))
            && self.prices_on(map).eq(other.prices_on(map))
    }

    /// With four moves no step is diagonal, so every class counts as having the default. Two of a
    /// hexagon's steps are stored as diagonals.
    #[inline]
    pub(crate) fn diagonal_on(&self, map: &Map) -> f64 {
        match map.rule.moves {
            Moves::Four => std::f64::consts::SQRT_2,
            Moves::Eight | Moves::EightCut | Moves::EightSqueeze => self.diagonal,
            _ => 1.0,
        }
    }

    /// Whether both may stand on the same cells of a map, as it is now.
    pub(crate) fn has_walls_of(&self, other: &Class, map: &Map) -> bool {
        let is_wall = |(_, price): &(usize, f64)| price.is_infinite();
        self.size == other.size
            && self.prices_on(map).filter(is_wall).eq(other.prices_on(map).filter(is_wall))
    }

    /// Each kind that has a price.
    #[inline]
    pub(crate) fn prices(&self) -> impl Iterator<Item = (usize, f64)> {
        self.prices.iter().enumerate().filter_map(|(kind, price)| Some((kind, (*price)?)))
    }

    /// The prices of the kinds that a map has.
    #[inline]
    pub(crate) fn prices_on(&self, map: &Map) -> impl Iterator<Item = (usize, f64)> {
        self.prices().filter(|&(kind, _)| map.kinds.count(kind) > 0)
    }
}
