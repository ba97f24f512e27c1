//! A query on a grid, stated as a problem for the general search.

use std::marker::PhantomData;

use wanhua_search::Problem;

use super::store::Spot;
use crate::cell::Direction;
use crate::length::{self, Length};
use crate::rule::Rule;
use crate::walls::Walls;
use crate::{Cell, Grid};

/// Two cells and the map between them.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    pub(super) walls: &'a Walls,
    pub(super) rule: &'static Rule,
    pub(super) from: Cell,
    pub(super) to: Cell,
}

impl<'a> Trip<'a> {
    pub(super) fn new(grid: &'a Grid, from: Cell, to: Cell) -> Self {
        Trip { walls: &grid.walls, rule: grid.rule, from, to }
    }

    pub(super) fn by<E: Expander>(self) -> GridProblem<'a, E> {
        GridProblem { trip: self, expander: PhantomData }
    }
}

/// What the successors of a cell are.
pub(super) trait Expander {
    fn successors(trip: &Trip<'_>, spot: &Spot, visit: impl FnMut(Spot, Length));
}

/// Every neighbour.
pub(super) struct Neighbours;

impl Expander for Neighbours {
    fn successors(trip: &Trip<'_>, spot: &Spot, mut visit: impl FnMut(Spot, Length)) {
        for step in trip.rule.legal(trip.walls.around(spot.cell)) {
            visit(Spot::new(spot.cell.moved(step, 1), step), length::of_step(step));
        }
    }
}

/// The neighbours that the parent has not offered already. A* would only discard the others, so
/// OPEN and CLOSED are just as in a textbook.
pub(super) struct FreshNeighbours;

impl Expander for FreshNeighbours {
    #[inline(always)]
    fn successors(trip: &Trip<'_>, spot: &Spot, mut visit: impl FnMut(Spot, Length)) {
        let around = trip.walls.around(spot.cell);
        let steps = if spot.cell == trip.from {
            trip.rule.legal(around)
        } else {
            trip.rule.turns(around, spot.arrival).fresh
        };
        for step in steps {
            visit(Spot::new(spot.cell.moved(step, 1), step), length::of_step(step));
        }
    }
}

pub(super) struct GridProblem<'a, E> {
    trip: Trip<'a>,
    expander: PhantomData<E>,
}

impl<E: Expander> Problem for GridProblem<'_, E> {
    type State = Spot;
    type Cost = Length;

    fn start(&self) -> Spot {
        Spot::new(self.trip.from, Direction::EAST)
    }

    #[inline(always)]
    fn successors(&self, spot: &Spot, visit: impl FnMut(Spot, Length)) {
        E::successors(&self.trip, spot, visit);
    }

    #[inline(always)]
    fn is_goal(&self, spot: &Spot) -> bool {
        spot.cell == self.trip.to
    }

    #[inline(always)]
    fn heuristic(&self, spot: &Spot) -> Length {
        self.trip.rule.moves.open_length(spot.cell, self.trip.to)
    }
}
