//! The answer to a query.

use std::fmt;

use wanhua_search::{Counts, Limit, Promise, Status, Strategy};

use crate::bytes::{Decode, Encode};
use crate::map::length::{self, Length};
use crate::profile::View;
use crate::{Cell, Lattice};

/// What answered a query. Displays as `index`, `jps`, `flood` or the strategy's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
#[non_exhaustive]
pub enum Engine {
    /// A prepared index, or a short search that it tried first.
    Index,
    /// Jump point search.
    #[default]
    Jps,
    /// Dijkstra's algorithm from the goals, leaning towards the start.
    Flood,
    /// A strategy of the general search.
    Strategy(Strategy),
}

impl Engine {
    /// The name by which it displays.
    pub fn name(self) -> &'static str {
        match self {
            Engine::Index => "index",
            Engine::Jps => "jps",
            Engine::Flood => "flood",
            Engine::Strategy(strategy) => strategy.into(),
        }
    }

    pub(crate) fn promise(self) -> Promise {
        match self {
            Engine::Strategy(strategy) => strategy.promise(),
            _ => Promise::Shortest,
        }
    }

    /// Whether it keeps all that it knows in the workspace, under any rules.
    pub(crate) fn can_be_sliced(self) -> bool {
        !matches!(self, Engine::Strategy(strategy) if strategy != Strategy::Astar)
    }
}

impl From<Strategy> for Engine {
    fn from(strategy: Strategy) -> Engine {
        Engine::Strategy(strategy)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The answer to a query, the same in shape from every algorithm.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[non_exhaustive]
pub struct Path {
    /// How the query ended.
    pub status: Status,
    /// The cost of the path, if there is one. On plain ground a step is 1, or √2 if diagonal.
    pub cost: Option<f64>,
    /// The ends and the turns. Two in a row lie on one straight or diagonal line, or on one line of
    /// hexagons, or are the ends of a link.
    pub waypoints: Vec<Cell>,
    /// The places in `waypoints` from which the path goes on by a link.
    pub links: Vec<usize>,
    /// What the algorithm promises of the path.
    pub promise: Promise,
    /// The work that it took.
    pub counts: Counts,
    /// What answered.
    pub engine: Engine,
    /// The cells that its lines run over.
    pub lattice: Lattice,
}

/// The answer of a search that was stopped before its first step.
impl Default for Path {
    fn default() -> Path {
        Path::none(Status::Stopped(Limit::Steps), Counts::default())
    }
}

impl Path {
    #[inline]
    pub(crate) fn new(
        status: Status,
        length: Length,
        waypoints: Vec<Cell>,
        counts: Counts,
    ) -> Path {
        Path { cost: Some(length::to_cost(length)), waypoints, ..Path::none(status, counts) }
    }

    #[inline]
    pub(crate) fn none(status: Status, counts: Counts) -> Path {
        let (waypoints, links) = (Vec::new(), Vec::new());
        Path {
            status,
            cost: None,
            waypoints,
            links,
            promise: Promise::Shortest,
            counts,
            engine: Engine::default(),
            lattice: Lattice::Square,
        }
    }

    /// Whether the path leads to the goal.
    pub fn is_found(&self) -> bool {
        self.status == Status::Found
    }

    /// What stopped the search, if anything did.
    pub fn limit(&self) -> Option<Limit> {
        if let Status::Stopped(limit) = self.status { Some(limit) } else { None }
    }

    /// The waypoint after the start, or the start if it is the goal.
    pub fn next_waypoint(&self) -> Option<Cell> {
        self.waypoints.get(1).or(self.waypoints.first()).copied()
    }

    /// Every cell of the path, from start to goal.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.moves().map(|(cell, _)| cell)
    }

    /// How often it changes direction, but for next to a link.
    pub fn turns(&self) -> usize {
        let is_by_link = |leg: usize| self.links.binary_search(&leg).is_ok();
        (1..self.waypoints.len().saturating_sub(1))
            .filter(|&at| !is_by_link(at - 1) && !is_by_link(at))
            .count()
    }

    /// Its length with so much for each turn, if the unit can follow it. Its waypoints and links may be anything.
    pub(crate) fn length_on(&self, view: &View<'_>, turn: Length) -> Option<Length> {
        let are_links_sound = self.links.is_sorted_by(|one, next| one < next)
            && self.links.last().is_none_or(|&last| last < self.waypoints.len().saturating_sub(1));
        let can_stand =
            !self.waypoints.is_empty() && self.waypoints.iter().all(|&at| view.is_free(at));
        let start =
            (are_links_sound && can_stand).then(|| turn.saturating_mul(self.turns() as Length))?;
        let lattice = view.map().lattice();
        self.waypoints.windows(2).enumerate().try_fold(start, |length: Length, (place, leg)| {
            let more = if self.links.binary_search(&place).is_ok() {
                view.map().links.length(leg[0], leg[1])
            } else {
                let (heading, steps) =
                    (lattice.heading(leg[0], leg[1]), lattice.steps(leg[0], leg[1]) as i32);
                let at = |step| lattice.along(leg[0], heading, step);
                let start = (steps > 0 && at(steps) == leg[1] && lattice.steps(leg[0], at(1)) == 1)
                    .then_some(0)?;
                (0..steps).try_fold(start, |all: Length, step| {
                    Some(all.saturating_add(view.walk(&[at(step), at(step + 1)])?))
                })
            };
            Some(length.saturating_add(more?))
        })
    }

    /// Every cell, and whether a link leads to it.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (Cell, bool)> {
        let legs = self.waypoints.windows(2).enumerate().flat_map(|(place, leg)| {
            let is_link = self.links.binary_search(&place).is_ok();
            let (lattice, heading) = (self.lattice, self.lattice.heading(leg[0], leg[1]));
            let steps = if is_link { 1 } else { lattice.steps(leg[0], leg[1]).max(1) as i32 };
            (1 - steps..1).map(move |short| (lattice.along(leg[1], heading, short), is_link))
        });
        self.waypoints.first().map(|&start| (start, false)).into_iter().chain(legs)
    }
}

/// Extends a path to a cell in line with its end, keeping only the ends and the turns. The path must
/// never turn straight back.
#[inline(always)]
pub(crate) fn extend_path(waypoints: &mut Vec<Cell>, cell: Cell) {
    let replaces_last = match waypoints[..] {
        [.., before, last] => {
            (last.x - before.x) * (cell.y - last.y) == (last.y - before.y) * (cell.x - last.x)
        }
        _ => waypoints.last() == Some(&cell),
    };
    waypoints.truncate(waypoints.len() - usize::from(replaces_last));
    waypoints.push(cell);
}

/// [`extend_path`] on any lattice, for a path that may turn straight back.
#[inline(always)]
pub(crate) fn extend_on(lattice: Lattice, waypoints: &mut Vec<Cell>, cell: Cell) {
    match &mut waypoints[..] {
        [.., before, last] if lattice.heading(*before, *last) == lattice.heading(*last, cell) => {
            *last = cell
        }
        _ => waypoints.push(cell),
    }
}

/// [`extend_path`] for the rest of another path, of which only the first cell may be no turn.
pub(crate) fn extend_by_waypoints(waypoints: &mut Vec<Cell>, more: &[Cell]) {
    if let Some((&first, rest)) = more.split_first() {
        extend_path(waypoints, first);
        waypoints.extend_from_slice(rest);
    }
}
