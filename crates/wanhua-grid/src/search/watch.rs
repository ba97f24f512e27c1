//! The events of a grid search, in the grid's own terms.

use wanhua_search::{Event, EventKind, Observer};

use super::jump::retrace;
use super::problem::Trip;
use super::store::Spot;
use crate::Cell;
use crate::length::{self, Length};

/// One thing that a grid search did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellEvent<'a> {
    /// What happened.
    pub kind: EventKind,
    /// The cell that it happened to.
    pub cell: Cell,
    /// The cost of the way from the start.
    pub g: f64,
    /// The heuristic's guess at the rest.
    pub h: f64,
    /// For a successor, the waypoints from its parent to it; else empty. A jump may bend.
    pub way: &'a [Cell],
}

pub(super) struct Watcher<'a> {
    trip: Trip<'a>,
    watch: &'a mut dyn FnMut(CellEvent<'_>),
    way: Vec<Cell>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(trip: Trip<'a>, watch: &'a mut dyn FnMut(CellEvent<'_>)) -> Self {
        Watcher { trip, watch, way: Vec::new() }
    }
}

impl Observer<Spot, Length> for Watcher<'_> {
    fn observe(&mut self, Event { kind, node, parent }: Event<'_, Spot, Length>) {
        self.way.clear();
        if let Some(parent) = parent {
            self.way.push(node.state.cell);
            retrace(self.trip.walls, self.trip.rule.moves, node.state, parent.cell, &mut self.way);
            self.way.reverse();
        }
        let (g, h) = (length::to_cost(node.g), length::to_cost(node.h));
        (self.watch)(CellEvent { kind, cell: node.state.cell, g, h, way: &self.way });
    }
}
