//! The answer to a query.

use wanhua_search::{Counts, Promise, Status};

use crate::Cell;
use crate::cell::Direction;
use crate::length::{self, Length};

/// The answer to a query, the same in shape from every algorithm.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// How the query ended.
    pub status: Status,
    /// The length of the way, if one was found. A straight step is 1 and a diagonal √2.
    pub cost: Option<f64>,
    /// The ends and the turns. Two in a row lie on one straight or diagonal line.
    pub waypoints: Vec<Cell>,
    /// What the algorithm promises of the way.
    pub promise: Promise,
    /// The work that it took.
    pub counts: Counts,
}

impl Path {
    pub(crate) fn found(length: Length, waypoints: Vec<Cell>, counts: Counts) -> Path {
        let cost = Some(length::to_cost(length));
        Path { status: Status::Found, cost, waypoints, promise: Promise::Shortest, counts }
    }

    pub(crate) fn none(status: Status, counts: Counts) -> Path {
        Path { status, cost: None, waypoints: Vec::new(), promise: Promise::Shortest, counts }
    }

    /// Whether the way leads to the goal.
    pub fn is_found(&self) -> bool {
        self.status == Status::Found
    }

    /// Every cell of the way, from start to goal.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let legs = self.waypoints.windows(2).flat_map(|leg| {
            let (ahead, steps) = Direction::between(leg[0], leg[1]).unwrap_or((Direction::EAST, 0));
            (1..=steps).map(move |step| leg[0].moved(ahead, step))
        });
        self.waypoints.first().copied().into_iter().chain(legs)
    }
}

/// Extends a way to a cell in line with its end, keeping only the ends and the turns.
#[inline(always)]
pub(crate) fn extend_way(waypoints: &mut Vec<Cell>, cell: Cell) {
    match &mut waypoints[..] {
        [.., last] if *last == cell => {}
        [.., before, last] if before.heading(*last) == last.heading(cell) => *last = cell,
        _ => waypoints.push(cell),
    }
}
