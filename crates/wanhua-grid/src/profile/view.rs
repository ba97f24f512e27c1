//! The arcs that one query may take.

use super::{Overlay, Profile, StoredArcs};
use crate::map::Map;
use crate::map::cell::{Direction, Directions};
use crate::map::length::{Length, Pace};
use crate::map::links::Link;
use crate::map::rule::Around;
use crate::map::walls::{Rotation, Strip, WallBits, Walls};
use crate::{Cell, Moves};

/// A profile, under a query's overlay if it has one. An *arc* is a step or a link.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) profile: Profile<'a>,
    overlay: Option<&'a Overlay>,
}

impl<'a> From<Profile<'a>> for View<'a> {
    #[inline]
    fn from(profile: Profile<'a>) -> View<'a> {
        View::new(profile, None)
    }
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(profile: Profile<'a>, overlay: Option<&'a Overlay>) -> View<'a> {
        View { profile, overlay }
    }

    #[inline(always)]
    pub(crate) fn map(&self) -> &'a Map {
        self.profile.map
    }

    /// The cells that only the overlay keeps the unit from, and perhaps some walls.
    #[inline]
    pub(crate) fn blocked(&self) -> &'a [Cell] {
        self.overlay.map_or(&[], |overlay| overlay.blocked.members())
    }

    #[inline]
    pub(crate) fn surcharged(&self) -> &'a [Cell] {
        self.overlay.map_or(&[], |overlay| overlay.surcharged.members())
    }

    /// See [`Profile::plain_walls`].
    #[inline]
    pub(crate) fn plain_walls(&self) -> Option<&'a Walls> {
        self.profile.plain_walls().filter(|_| self.overlay.is_none())
    }

    /// Its arcs in a form that is quicker to read, if all of them are stored.
    #[inline(always)]
    pub(crate) fn stored(&self) -> Option<StoredArcs<'a>> {
        self.overlay.is_none().then(|| self.profile.stored_arcs())?
    }

    /// Whether the unit may stand on a cell, which may be anywhere.
    #[inline]
    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.profile.is_free(cell) && !self.is_blocked(cell)
    }

    /// Whether the overlay keeps the unit from a cell of the map.
    #[inline(always)]
    pub(crate) fn is_blocked(&self, cell: Cell) -> bool {
        self.overlay.is_some_and(|overlay| overlay.blocked.contains(cell))
    }

    /// `false` if the overlay is sure to have no bearing on any step into a cell.
    #[inline(always)]
    pub(crate) fn is_in_line_with_overlay(&self, cell: Cell) -> bool {
        self.overlay
            .is_some_and(|own| own.blocked.is_in_line(cell) || own.surcharged.contains(cell))
    }

    /// `false` if the overlay is sure to have no bearing on so many steps from a cell.
    #[inline]
    pub(crate) fn may_have_overlay(&self, from: Cell, ahead: Direction, steps: i32) -> bool {
        self.overlay.is_some_and(|Overlay { blocked, surcharged, .. }| {
            ahead.is_diagonal()
                || [blocked, surcharged]
                    .iter()
                    .any(|cells| cells.first(from, ahead, steps).is_some())
        })
    }

    /// The walls of every sort round a cell on which the unit stands.
    #[inline(always)]
    fn obstacles(&self, cell: Cell) -> Around {
        let around = self.around(cell);
        if !self.profile.has_hidden_walls {
            return around;
        }
        Around::from_fn(|offset| {
            !around.is_free(offset) || self.profile.is_forbidden(cell + (offset.x, offset.y))
        })
    }

    /// The steps that leave a cell on which the unit stands.
    #[inline(always)]
    pub(crate) fn steps_from(&self, cell: Cell) -> Directions {
        let legal = self.map().rule.legal(self.obstacles(cell));
        self.map().narrow(cell, legal, || self.profile.blocked::<false>(cell))
    }

    /// Those steps, but for some that lead where the cell before has a step as good.
    #[inline(always)]
    pub(crate) fn fresh_steps(&self, cell: Cell, arrival: Direction) -> Directions {
        if !self.map().steps.is_empty() {
            return Directions(self.steps_from(cell).0 & !(1 << arrival.reversed().index()));
        } else if self.map().lattice().is_hexagonal() {
            return Directions(self.steps_from(cell).0 & self.map().rule.beyond(cell, arrival).0);
        }
        self.map().rule.turns(self.obstacles(cell), arrival).fresh_on_terrain
    }

    /// The directions of the cells that have a step to one on which the unit stands.
    #[inline(always)]
    pub(crate) fn steps_to(&self, cell: Cell) -> Directions {
        let legal = self.map().rule.legal(self.obstacles(cell));
        self.map().narrow(cell, legal, || self.profile.blocked::<true>(cell))
    }

    /// [`View::steps_from`] and [`View::steps_to`].
    #[inline(always)]
    pub(crate) fn steps_both_ways(&self, cell: Cell) -> [Directions; 2] {
        let outward = self.steps_from(cell);
        [outward, if self.map().steps.block_any() { self.steps_to(cell) } else { outward }]
    }

    #[inline(always)]
    pub(crate) fn surcharge(&self, cell: Cell) -> Length {
        self.overlay.map_or(0, |overlay| overlay.surcharge(cell))
    }

    /// The steps into a cell that costs 1.
    #[inline(always)]
    pub(crate) fn even_pace(&self) -> Pace {
        Pace::new(1.0, self.profile.diagonal)
    }

    /// The steps into a cell, without what rules on steps add.
    #[inline(always)]
    pub(crate) fn pace(&self, cell: Cell) -> Pace {
        Pace::new(self.profile.cost(cell), self.profile.diagonal).plus(self.surcharge(cell))
    }

    /// The length of the step into a cell from each direction, were it legal.
    #[inline(always)]
    pub(crate) fn lengths_into(&self, cell: Cell) -> [Length; 8] {
        let pace = self.pace(cell);
        let mut lengths = std::array::from_fn(|back| pace.of(Direction::new(back)));
        if self.map().steps.have_costs() {
            for (back, length) in Direction::all().zip(&mut lengths) {
                *length = Length::saturating_add(*length, self.profile.added_into(cell, back));
            }
        }
        lengths
    }

    /// The length of a legal step into a cell.
    #[inline(always)]
    pub(crate) fn step_into(&self, cell: Cell, step: Direction) -> Length {
        Pace::step(self.profile.cost(cell), self.profile.diagonal, step)
            .saturating_add(self.surcharge(cell))
            .saturating_add(self.profile.added_into(cell, step.reversed()))
    }

    /// The length of a step from a cell on which the unit stands, if it is legal.
    #[inline]
    pub(crate) fn step(&self, from: Cell, step: Direction) -> Option<Length> {
        self.steps_from(from).contains(step).then(|| self.step_into(from.moved(step, 1), step))
    }

    /// The length of a walk by these waypoints, from one on which the unit stands, if it is legal.
    pub(crate) fn walk(&self, waypoints: &[Cell]) -> Option<Length> {
        let mut length: Length = 0;
        for leg in waypoints.windows(2) {
            let Some((ahead, steps)) = Direction::between(leg[0], leg[1]) else { continue };
            for step in 0..steps {
                length = length.saturating_add(self.step(leg[0].moved(ahead, step), ahead)?);
            }
        }
        Some(length)
    }

    /// Whether every step from a cell to one in line goes at the pace of a step into `model`.
    #[inline]
    pub(crate) fn costs_as(&self, from: Cell, to: Cell, model: Cell) -> bool {
        let Some((ahead, steps)) = Direction::between(from, to) else { return true };
        let mut cells = (1..steps + 1).map(|step| from.moved(ahead, step));
        if let Some(stored) = self.stored() {
            let cost = stored.cost(model);
            return cells.all(|cell| stored.cost(cell) == cost);
        }
        let length = self.pace(model).of(ahead);
        cells.all(|cell| self.step_into(cell, ahead) == length)
    }

    /// Whether the unit can walk from a cell on which it stands to one in line.
    #[inline]
    pub(crate) fn is_clear(&self, from: Cell, to: Cell) -> bool {
        Direction::between(from, to).is_none_or(|(ahead, steps)| {
            (0..steps).all(|step| self.steps_from(from.moved(ahead, step)).contains(ahead))
        })
    }

    /// The links that leave a cell on which the unit stands.
    #[inline(always)]
    pub(crate) fn links_from(&self, cell: Cell) -> impl Iterator<Item = Link> {
        self.map().links.from(cell).filter(|link| self.is_free(link.to))
    }

    /// The links that lead to a cell on which the unit stands.
    #[inline(always)]
    pub(crate) fn links_to(&self, cell: Cell) -> impl Iterator<Item = Link> {
        self.map().links.to(cell).filter(|link| self.is_free(link.from))
    }

    /// Whether a diagonal step may round to the length of a straight one.
    #[inline]
    pub(crate) fn has_free_swerves(&self) -> bool {
        self.profile.diagonal < 1.000_001
            && self.profile.moves() != Moves::Four
            && !self.map().lattice().is_hexagonal()
    }
}

impl WallBits for View<'_> {
    #[inline(always)]
    fn rotation(&self, ahead: Direction) -> Rotation {
        self.profile.rotation(ahead)
    }

    #[inline(always)]
    fn strip(&self, byte: usize, line: usize) -> Strip {
        let walls = self.profile.strip(byte, line);
        match self.overlay {
            Some(overlay) => overlay.cover(walls, byte, line),
            None => walls,
        }
    }
}
