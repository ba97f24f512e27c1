//! Live agents arrive where they were sent, and are reported there and nowhere else.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::IndexedRandom;
use wanhua_crowd::{Crowd, Goal};
use wanhua_grid::{Cell, Grid, Moves};

use crate::common::*;

/// A crowd, beside a record of what its agents were told.
struct Orders {
    crowd: Crowd,
    /// Each agent's goal, and whether it has got there. A chaser gets beside its quarry.
    given: BTreeMap<usize, (Goal, bool)>,
}

impl Orders {
    fn new(grid: &Grid) -> Orders {
        Orders { crowd: Crowd::new(grid).unwrap(), given: BTreeMap::new() }
    }

    fn join(&mut self, at: impl Into<Cell>, goal: Goal) -> usize {
        let agent = self.crowd.join(at, goal).unwrap();
        self.given.insert(agent, (goal, false));
        agent
    }

    fn set_goal(&mut self, agent: usize, goal: Goal) {
        self.crowd.set_goal(agent, goal).unwrap();
        if self.given[&agent].0 != goal {
            self.given.insert(agent, (goal, false));
        }
    }

    fn leave(&mut self, agent: usize) {
        self.forget(agent, self.crowd.cell(agent).unwrap());
        self.crowd.leave(agent).unwrap();
    }

    fn forget(&mut self, agent: usize, last_seen: Cell) {
        self.given.remove(&agent);
        for order in self.given.values_mut().filter(|order| order.0 == Goal::Chase(agent)) {
            *order = (Goal::Stay(last_seen), false);
        }
    }

    /// One tick, whose arrivals must be just those who now stand on their goal for the first time.
    fn tick(&mut self, case: &str) {
        let mut cells: BTreeMap<usize, Cell> = self.crowd.agents().collect();
        let tick = self.crowd.tick();
        cells.extend(tick.moved);
        let mut arrived = Vec::new();
        for (&agent, (goal, is_done)) in self.given.iter_mut().filter(|(_, order)| !order.1) {
            match *goal {
                Goal::Stay(cell) | Goal::Exit(cell) if cells[&agent] == cell => {
                    *is_done = true;
                    arrived.push(agent);
                }
                Goal::Chase(quarry) => *is_done = beside(cells[&quarry]).contains(&cells[&agent]),
                _ => {}
            }
        }
        assert_eq!(tick.arrived, arrived, "{case}");
        for agent in arrived {
            if let Goal::Exit(cell) = self.given[&agent].0 {
                self.forget(agent, cell);
            }
        }
        assert!(self.crowd.agents().map(|(agent, _)| agent).eq(self.given.keys().copied()));
    }

    /// A quarry that is itself chasing may never stand still, so it need not be caught.
    fn is_done(&self) -> bool {
        self.given.values().all(|&(goal, is_done)| match goal {
            Goal::Chase(quarry) => is_done || matches!(self.given[&quarry].0, Goal::Chase(_)),
            Goal::Steered => true,
            Goal::Stay(_) | Goal::Exit(_) => is_done,
        })
    }

    fn finish(&mut self, case: &str) {
        for _ in 0..2000 {
            self.tick(case);
            if self.is_done() {
                return;
            }
        }
        panic!("{case}: {:?} on {:?}", self.given, self.crowd.agents().collect::<Vec<_>>());
    }
}

#[test]
fn a_chaser_goes_on_to_the_cell_from_which_its_quarry_left() {
    let door = Cell::new(6, 0);
    for (exits, chaser_is_first, is_told_again) in
        (0..8).map(|bits| (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0))
    {
        let case = format!("{exits} {chaser_is_first} {is_told_again}");
        let mut orders = Orders::new(&drawn("........."));
        let (chaser, quarry) = if chaser_is_first { (0, 1) } else { (1, 0) };
        for agent in 0..2 {
            orders.join((if agent == chaser { 4 } else { 5 }, 0), Goal::Steered);
        }
        orders.set_goal(chaser, Goal::Chase(quarry));
        orders.set_goal(quarry, if exits { Goal::Exit(door) } else { Goal::Stay(door) });
        orders.tick(&case);
        if !exits {
            orders.leave(quarry);
        }
        if is_told_again {
            orders.set_goal(chaser, Goal::Stay(door));
        }
        orders.finish(&case);
        assert!(orders.crowd.agents().eq([(chaser, door)]), "{case}");
        assert_eq!(orders.crowd.table_count(), 1);
    }
}

/// Pillars and short walls, with two free cells or more between any two and round the edge.
fn hall(random: &mut Random) -> Grid {
    let mut grid = Grid::new(18, 14, Moves::Four).unwrap();
    for corner in (0..12).map(|index| Cell::new(index % 4 * 4 + 2, index / 4 * 4 + 2)) {
        let (width, height) = (random.random_range(0..3), random.random_range(1..3));
        grid.block((0..width * height).map(|i| (corner.x + i % width, corner.y + i / width)))
            .unwrap();
    }
    grid
}

/// A live crowd is not sure to get past an agent that stays on another's goal, to sort out slow
/// agents or chasers in a corridor, or to part agents that chase each other in a ring. So every
/// passage here is two cells wide, no two agents are sent to one cell, and an agent is given a
/// chaser only while it has none and is none. Nothing is asked about speed.
#[test]
fn agents_with_every_kind_of_goal_arrive_as_orders_change() {
    for seed in 0..400 {
        let case = &format!("seed {seed}");
        let random = &mut random(seed);
        let grid = hall(random);
        let mut unused = some_cells(random, &grid, usize::MAX);
        let mut orders = Orders::new(&grid);
        for _ in 0..60 {
            let agents: Vec<usize> = orders.given.keys().copied().collect();
            let [agent, other] = [(); 2].map(|()| agents.choose(random).copied());
            let is_fair_game = |quarry| {
                !matches!(orders.given[&quarry].0, Goal::Chase(_))
                    && orders.given.values().all(|order| order.0 != Goal::Chase(quarry))
            };
            let goal = match (random.random_range(0..7), other) {
                (0..2, Some(quarry)) if other != agent && is_fair_game(quarry) => {
                    Goal::Chase(quarry)
                }
                (2, _) => Goal::Steered,
                (3..5, _) => Goal::Exit(unused.pop().unwrap()),
                _ => Goal::Stay(unused.pop().unwrap()),
            };
            let start = *unused.choose(random).unwrap();
            match (random.random_range(0..8), agent) {
                (0..2, Some(agent)) => orders.set_goal(agent, goal),
                (2, Some(agent)) => {
                    orders.crowd.set_period(agent, random.random_range(1..4)).unwrap()
                }
                // Its chaser is sent to its cell, which must be nobody's goal.
                (3, Some(agent)) => {
                    let cell = orders.crowd.cell(agent).unwrap();
                    if unused.extract_if(.., |unused| *unused == cell).count() > 0 {
                        orders.leave(agent);
                    }
                }
                _ if orders.crowd.agent_at(start).is_none() => _ = orders.join(start, goal),
                _ => {}
            }
            orders.tick(case);
        }
        // Nobody pushes a steered agent, so it may be in the way for good.
        for (agent, (goal, _)) in orders.given.clone() {
            if goal == Goal::Steered {
                orders.set_goal(agent, Goal::Exit(unused.pop().unwrap()));
            }
        }
        orders.finish(case);
    }
}

#[test]
fn a_chaser_keeps_nobody_from_a_goal() {
    // The chaser stands in the corner, and the only ways out are through the other two.
    for (is_chased_too, goal) in
        [(false, Goal::Exit(Cell::new(0, 0))), (true, Goal::Stay(Cell::new(0, 0)))]
    {
        let mut orders = Orders::new(&drawn("..../..../...."));
        let guard = orders.join((1, 0), Goal::Stay(Cell::new(1, 0)));
        let chaser = orders.join((0, 0), Goal::Chase(guard));
        if is_chased_too {
            orders.join((0, 1), Goal::Chase(chaser));
        }
        orders.join((3, 2), goal);
        orders.finish(&format!("{goal:?}"));
    }
}

#[test]
fn a_chaser_does_not_drive_its_quarry_before_it() {
    let mut orders = Orders::new(&drawn("....#./....#."));
    // Its goal is behind the wall, so it idles.
    let quarry = orders.join((2, 0), Goal::Stay(Cell::new(5, 0)));
    orders.join((0, 0), Goal::Chase(quarry));
    for _ in 0..20 {
        orders.tick("idle");
        assert_eq!(orders.crowd.cell(quarry), Ok(Cell::new(2, 0)));
    }
}
