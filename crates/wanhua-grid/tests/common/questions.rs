//! Random queries with every option, and their right answers.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use wanhua_grid::{Cell, Path, Query};
use wanhua_search::{Limit, Promise, Status};

use super::sight::sees;
use super::world::{Rules, Walker, World, as_cost, rounded, square};
use super::{around, seeded};

/// Calls `check` a few times for each of many worlds, and edits the world between.
pub fn in_many_worlds(count: u64, mut check: impl FnMut(&mut World, &mut ChaCha8Rng)) {
    for seed in 0..count {
        let random = &mut seeded(seed);
        let mut world = World::random(random, if seed % 40 == 0 { 90 } else { 18 });
        for _ in 0..5 {
            check(&mut world, random);
            world.edit(random);
        }
    }
}

pub struct Question<'a> {
    pub query: Query,
    pub walker: Walker<'a>,
    /// The status, the length, and the cells at which the path may end.
    pub expected: (Status, Option<u64>, Vec<Cell>),
    pub ask: Ask,
}

/// A query with all that it takes to answer it, on the world as it may come to be.
#[derive(Clone)]
pub struct Ask {
    pub from: Cell,
    pub goals: Vec<Cell>,
    pub within: f64,
    pub partial: bool,
    pub rules: Rules,
    pub further: Further,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Further {
    pub beside: bool,
    pub in_sight: bool,
    pub follow_line: bool,
    pub turn_cost: f64,
    pub max_cost: f64,
}

impl Further {
    pub const NONE: Further = Further {
        beside: false,
        in_sight: false,
        follow_line: false,
        turn_cost: 0.0,
        max_cost: f64::INFINITY,
    };

    pub fn random(random: &mut ChaCha8Rng) -> Further {
        let [beside, in_sight, follow_line, turns, is_limited] =
            [(); 5].map(|()| random.random_bool(0.3));
        let turn_cost = if turns { *[0.001, 0.5, 3.0, 400.0].choose(random).unwrap() } else { 0.0 };
        let max_cost = if is_limited {
            *[0.0, 1.0, 4.0, 9.5, 30.0, 2000.0].choose(random).unwrap()
        } else {
            f64::INFINITY
        };
        Further { beside, in_sight, follow_line, turn_cost, max_cost }
    }
}

impl Ask {
    pub fn random(world: &World, random: &mut ChaCha8Rng) -> Ask {
        let count = *[1, 1, 1, 2, 5, 30].choose(random).unwrap();
        let ends: Vec<Cell> = (0..=count).map(|_| world.map.likely_free_cell(random)).collect();
        let within = *[0.0, 0.0, 0.0, 1.0, 1.5, 4.0].choose(random).unwrap();
        let (partial, rules) = (random.random_bool(0.4), world.rules(random, &ends));
        let further = if random.random_bool(0.3) { Further::random(random) } else { Further::NONE };
        Ask { from: ends[0], goals: ends[1..].to_vec(), within, partial, rules, further }
    }

    pub fn has_arrived(&self, walker: &Walker<'_>, at: Cell, goal: Cell) -> bool {
        let Ask { within, further: Further { beside, in_sight, .. }, ref goals, .. } = *self;
        if within == 0.0 && !beside {
            return at == goal;
        }
        let is_near = |cell: Cell| {
            within == 0.0 || f64::from(walker.stands.squared(cell, goal)) <= within * within
        };
        let enters = |to: Cell| {
            square(to, walker.size).any(|cell| cell == goal)
                && walker.step_where(at, to, |place| walker.would_stand(place, goals)).is_some()
        };
        (!beside
            || around(at).any(enters) && square(at, walker.size).all(|cell| !goals.contains(&cell)))
            && square(at, walker.size)
                .any(|cell| is_near(cell) && (!in_sight || sees(walker.world, cell, goal)))
    }
}

pub fn question<'a>(world: &'a World, random: &mut ChaCha8Rng) -> Question<'a> {
    answered(world, &Ask::random(world, random))
}

pub fn answered<'a>(world: &'a World, ask: &Ask) -> Question<'a> {
    let Ask {
        from,
        ref goals,
        within,
        partial,
        rules: (ref class, ref avoid, ref surcharged),
        further,
    } = *ask;
    let Further { beside, in_sight, follow_line, turn_cost, max_cost } = further;
    let mut walker = world.walker_of(class, avoid, surcharged, &[&[from], &goals[..]].concat());
    walker.turn = rounded(turn_cost);
    let query =
        Query::nearest(from, goals).within(within).partial(partial).unit(walker.unit.clone());
    let query = query
        .beside(beside)
        .in_sight(in_sight)
        .follow_line(follow_line)
        .turn_cost(turn_cost)
        .max_cost(max_cost);

    let lengths = walker.dijkstra(from);
    let gap = |cell: Cell| goals.iter().map(|&goal| world.map.squared(goal, cell)).min().unwrap();
    let is_goal = |at: Cell| goals.iter().any(|&goal| ask.has_arrived(&walker, at, goal));
    let best = |status, accepts: &dyn Fn(Cell) -> bool| {
        let ends = lengths.iter().filter(|(cell, _)| accepts(**cell));
        let least = ends.clone().map(|(_, &length)| length).min()?;
        Some((status, Some(least), ends.map(|(&cell, _)| cell).collect()))
    };
    let nearest = |status, longest: u64| {
        let is_cheap = |cell: &Cell| lengths[cell] <= longest;
        let least_gap = lengths.keys().copied().filter(is_cheap).map(gap).min();
        best(status, &|cell| partial && is_cheap(&cell) && Some(gap(cell)) == least_gap)
    };
    let can_end =
        world.navigator.grid().cells().any(|cell| walker.stands.is_free(cell) && is_goal(cell));
    let failure =
        if can_end && !lengths.is_empty() { Status::Unreachable } else { Status::Blocked };
    let unlimited = best(Status::Found, &is_goal).or_else(|| nearest(Status::Partial, u64::MAX));
    let (longest, stopped) = (rounded(max_cost + 1e-6), Status::Stopped(Limit::Cost));
    let expected = match unlimited {
        Some((_, length, _)) if length > Some(longest) => {
            nearest(stopped, longest).unwrap_or((stopped, None, Vec::new()))
        }
        unlimited => unlimited.unwrap_or((failure, None, Vec::new())),
    };
    Question { query, walker, expected, ask: ask.clone() }
}

impl Question<'_> {
    pub fn assert_answered(&self, path: &Path) {
        let (status, length, ends) = &self.expected;
        let context = || {
            format!(
                "{:?}\n{path:?}\n{}{:?}",
                self.query, self.walker.stands, self.walker.world.steps
            )
        };
        // A search that stops at its limit need not find out that no goal can be reached.
        let may_stop = self.ask.further.max_cost.is_finite()
            && matches!(status, Status::Unreachable | Status::Partial);
        assert!(
            path.status == *status || may_stop && path.limit() == Some(Limit::Cost),
            "{status}\n{}",
            context()
        );
        if path.promise == Promise::Shortest {
            assert_eq!(path.cost, length.map(as_cost), "{}", context());
        }
        if length.is_some() {
            assert_eq!(path.cost, Some(as_cost(self.walker.walk(path))), "{}", context());
            assert_eq!(path.waypoints[0], self.query.from);
            let end = *path.waypoints.last().unwrap();
            assert!(ends.contains(&end), "{}", context());
            let goal = self.walker.world.navigator.goal_of(&self.query, path).unwrap();
            let is_reached = |goal| {
                self.ask.goals.contains(&goal) && self.ask.has_arrived(&self.walker, end, goal)
            };
            assert_eq!(goal.is_some_and(is_reached), path.is_found(), "{}", context());
        }
    }
}
