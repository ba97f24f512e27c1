//! Where a query may end: on its goals, or near them, beside them, or in sight of them.

use super::ends::Cells;
use crate::map::MAX_SIDE;
use crate::map::cell::Direction;
use crate::map::rectangle::Rectangle;
use crate::profile::{Profile, View};
use crate::{Cell, GridError, Query};

/// The most cells that all the goals of a query may have within reach, and the most lines of sight
/// that are tried.
const MOST_WITHIN_REACH: usize = 1 << 24;
const MOST_IN_SIGHT: usize = 1 << 18;

/// The places at which a query has arrived. The unit may not be able to stand on all of them.
#[inline]
pub(crate) fn arrivals(view: &View<'_>, query: &Query) -> Result<Cells, GridError> {
    if query.ends_on_goals() {
        Ok(Cells::from_slice(&query.goals))
    } else {
        Arrival::new(view, query).all()
    }
}

/// The nearest of the goals at which a query has arrived, if the unit is at this place.
#[inline]
pub(crate) fn goal_at(view: &View<'_>, query: &Query, place: Cell) -> Option<Cell> {
    if query.ends_on_goals() {
        return query.goals.contains(&place).then_some(place);
    }
    let arrival = Arrival::new(view, query);
    let reached = query.goals.iter().copied().filter(|&goal| arrival.is_at(place, goal));
    reached.min_by_key(|&goal| arrival.squared_distance(place, goal))
}

struct Arrival<'a> {
    view: &'a View<'a>,
    query: &'a Query,
    size: i32,
    /// The goals in order, if the query ends beside them.
    sorted: Cells,
}

impl<'a> Arrival<'a> {
    fn new(view: &'a View<'a>, query: &'a Query) -> Arrival<'a> {
        let mut sorted = Cells::from_slice(if query.beside { &query.goals } else { &[] });
        sorted.sort_unstable();
        Arrival { view, query, size: query.unit.class.size as i32, sorted }
    }

    fn all(&self) -> Result<Cells, GridError> {
        let (query, bounds) = (self.query, self.view.map().walls.bounds());
        if query.in_sight
            && self.view.is_free(query.from)
            && query.goals.iter().any(|&goal| self.is_at(query.from, goal))
        {
            return Ok(Cells::from_slice(&[query.from]));
        }
        let radius = if query.beside { 1 } else { query.within.min(2.0 * MAX_SIDE as f64) as i32 };
        let areas = query.goals.iter().map(|&goal| {
            (goal, Rectangle::from(goal).grown(self.size - 1 + radius, radius).intersection(bounds))
        });
        let counts = areas.clone().map(|(_, near)| near.width() * near.height());
        let most = if query.in_sight && !query.beside {
            MOST_IN_SIGHT / self.size.pow(2) as usize
        } else {
            MOST_WITHIN_REACH
        };
        if counts.fold(0, usize::saturating_add) > most {
            return Err(GridError::TooWide(most));
        }
        Ok(areas
            .flat_map(|(goal, near)| near.cells().filter(move |&at| self.is_at(at, goal)))
            .collect())
    }

    /// From the unit's nearest cell.
    fn squared_distance(&self, place: Cell, goal: Cell) -> i64 {
        let last = place + (self.size - 1, self.size - 1);
        let nearest = Cell::new(goal.x.clamp(place.x, last.x), goal.y.clamp(place.y, last.y));
        self.view.map().lattice().squared_distance(nearest, goal)
    }

    fn is_near(&self, squared_distance: i64) -> bool {
        let within = self.query.within;
        (squared_distance as f64).sqrt() <= within || self.query.beside && within == 0.0
    }

    fn is_at(&self, place: Cell, goal: Cell) -> bool {
        self.is_near(self.squared_distance(place, goal))
            && (!self.query.beside || self.is_beside(place, goal))
            && (!self.query.in_sight || self.view.is_free(place) && self.sees(place, goal))
    }

    fn is_goal(&self, cell: Cell) -> bool {
        self.sorted.binary_search(&cell).is_ok()
    }

    fn is_beside(&self, place: Cell, goal: Cell) -> bool {
        let (map, class, size) = (self.view.map(), &self.query.unit.class, self.size);
        let would_be_free = |place: Cell| {
            let is_clear = |cell: Cell| {
                map.walls.contains(cell)
                    && (self.is_goal(cell) || class.cost_of(map.state(cell)).is_finite())
            };
            Rectangle::square(place, size).cells().all(is_clear)
                && !self.view.is_blocked(place)
                && !map.steps.is_straddled(place, size)
        };
        let is_open =
            |from: Cell, side: Direction| !map.steps.state_for(size, from, side).is_blocked;
        let mut entering = Direction::all()
            .map(|step| place.moved(step, 1))
            .filter(|&next| Rectangle::square(next, size).contains(goal));
        !Rectangle::square(place, size).cells().any(|cell| self.is_goal(cell))
            && entering.any(|next| map.rule.moves.allows_by(place, next, would_be_free, is_open))
    }

    /// Only walls hide a goal: a unit sees over water that it cannot enter, and over other units.
    fn sees(&self, place: Cell, goal: Cell) -> bool {
        let map = self.view.map();
        let (eye, is_clear) =
            (Profile::bare(map), |cell: Cell| cell == goal || map.walls.is_free(cell));
        Rectangle::square(place, self.size).cells().any(|cell| {
            self.is_near(map.lattice().squared_distance(cell, goal))
                && eye.sees(cell, goal, is_clear)
        })
    }
}
