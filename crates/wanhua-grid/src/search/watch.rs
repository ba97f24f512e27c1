//! The events of a grid search, in the grid's own terms.

use wanhua_search::{Event, EventKind, Observer};

use super::scene::Scene;
use super::store::Spot;
use super::trail::retrace;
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

/// Whoever watches a search, before it is known what scene they will watch.
pub(super) trait Audience {
    fn observer(&mut self, scene: impl Scene) -> impl Observer<Spot, Length>;
}

impl Audience for () {
    fn observer(&mut self, _: impl Scene) -> impl Observer<Spot, Length> {}
}

impl Audience for &mut dyn FnMut(CellEvent<'_>) {
    fn observer(&mut self, scene: impl Scene) -> impl Observer<Spot, Length> {
        let mut way = Vec::new();
        move |Event { kind, node, parent }: Event<'_, Spot, Length>| {
            way.clear();
            if let Some(parent) = parent {
                way.push(node.state.cell);
                retrace(&scene, node.state, parent.cell, &mut way);
                way.reverse();
            }
            let (g, h) = (length::to_cost(node.g), length::to_cost(node.h));
            self(CellEvent { kind, cell: node.state.cell, g, h, way: &way });
        }
    }
}
