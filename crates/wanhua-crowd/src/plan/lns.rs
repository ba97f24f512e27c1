//! Large neighbourhood search: a few agents who hinder each other plan again, past all the rest.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::ground::Ground;
use super::payoff::Payoffs;
use super::{Planner, Solution};
use crate::timetable::{Route, Stay, Timetable, arrival};

/// The sizes of group to choose from. Each may plan whole routes again, or only their ends.
const GROUP_SIZES: [usize; 5] = [1, 2, 4, 8, 16];

/// A plan that is being improved.
pub(super) struct Lns {
    pub(super) solution: Solution,
    timetable: Timetable,
    payoffs: Payoffs,
    /// Agents yet to lead a group in this round.
    leaders: Vec<usize>,
    /// Groups tried since the last gain.
    pub(super) fruitless: usize,
}

/// The end of an agent's route, which is planned again.
struct Tail {
    id: usize,
    /// How many stays are kept before it.
    kept: usize,
    /// Where it begins, and the distance from there.
    start: Stay,
    distance: u32,
    /// No route arrives sooner.
    soonest: u32,
}

impl Lns {
    pub(super) fn new(planner: &mut Planner, solution: Solution) -> Lns {
        let mut timetable = Timetable::new(&planner.ground.roadmap);
        for (id, route) in solution.routes.iter().enumerate() {
            timetable.add(&planner.ground.roadmap, id, route);
            planner.spend(route.len() as u64);
        }
        let payoffs = Payoffs::new(2 * GROUP_SIZES.len(), 0.995);
        Lns { solution, timetable, payoffs, leaders: Vec::new(), fruitless: 0 }
    }

    /// Tries one group.
    pub(super) fn step(&mut self, planner: &mut Planner) {
        if self.leaders.is_empty() {
            let is_late =
                |&id: &usize| arrival(&self.solution.routes[id]) > planner.agents[id].distance;
            self.leaders.extend((0..planner.agents.len()).filter(is_late));
            self.leaders.shuffle(&mut planner.random);
        }
        let Some(leader) = self.leaders.pop() else { return };
        let (method, before) = (self.payoffs.choose(), planner.meter.steps);
        let latest = arrival(&self.solution.routes[leader]);
        let tick = if method % 2 == 0 { 0 } else { planner.random.random_range(0..=latest) };
        let mut group = self.gather(planner, leader, GROUP_SIZES[method / 2], tick);
        if planner.random.random() {
            group.shuffle(&mut planner.random);
        }
        let gain = self.replan(planner, &group, tick);
        self.solution.cost -= gain;
        self.fruitless = if gain == 0 { self.fruitless + 1 } else { 0 };
        planner.spend(8);
        self.payoffs.record(method, gain, planner.meter.steps - before);
    }

    /// The leader, and agents who stand in its way or in each other's after `tick`.
    fn gather(&self, planner: &mut Planner, leader: usize, size: usize, tick: u32) -> Vec<usize> {
        let mut group = vec![leader];
        for _ in 0..size * 4 {
            if group.len() == size {
                break;
            }
            let random = &mut planner.random;
            let id =
                if random.random() { leader } else { group[random.random_range(0..group.len())] };
            let other = if random.random_ratio(1, 4) {
                // One of the last to cross its goal, which it cannot rest on until then.
                let visitors = self.timetable.of(planner.agents[id].goal).iter().rev();
                visitors.map(|booking| booking.agent as usize).find(|other| !group.contains(other))
            } else {
                self.first_in_the_way(planner, id, tick, &group)
            };
            group.extend(other);
        }
        group
    }

    /// Whom an agent would meet if it went straight to its goal from some point of its route.
    fn first_in_the_way(
        &self,
        planner: &mut Planner,
        id: usize,
        tick: u32,
        group: &[usize],
    ) -> Option<usize> {
        let route = &self.solution.routes[id];
        let Stay { mut node, from } = *route[stay_at(route, tick)..].choose(&mut planner.random)?;
        let (Ground { roadmap, tables, .. }, table) =
            (&mut planner.ground, planner.agents[id].table);
        for tick in from.max(tick).. {
            planner.meter.steps += 1;
            let any = |count: u32| planner.random.random_range(0..count.max(1));
            node = tables.next(roadmap, table, node, any)?;
            let met = self
                .timetable
                .occupant(node, tick + 1)
                .or_else(|| self.timetable.occupant(node, tick));
            if met.is_some_and(|other| !group.contains(&other)) {
                return met;
            }
        }
        None
    }

    /// Plans the group's routes from `tick` on, and keeps them if they are no worse. Returns the gain.
    fn replan(&mut self, planner: &mut Planner, group: &[usize], tick: u32) -> u64 {
        let routes = &mut self.solution.routes;
        let mut tails = Vec::with_capacity(group.len());
        for &id in group {
            let kept = stay_at(&routes[id], tick);
            self.timetable.remove(&routes[id][kept..]);
            let (start, ground, agent) =
                (routes[id][kept], &mut planner.ground, planner.agents[id]);
            let distance = match kept {
                0 => agent.distance,
                _ => (ground.tables.distance(&ground.roadmap, agent.table, start.node))
                    .expect("its route goes on to the goal"),
            };
            tails.push(Tail { id, kept, start, distance, soonest: 0 });
            planner.spend((routes[id].len() - kept) as u64);
        }
        // Each holds its cell from the stay's beginning to `tick`, whoever plans first: nobody moves before.
        let mut slack = 0;
        for tail in &mut tails {
            let free_from = self.timetable.free_from(planner.agents[tail.id].goal);
            tail.soonest = (tail.start.from + tail.distance).max(free_from);
            slack += arrival(&routes[tail.id]) - tail.soonest;
        }
        let mut planned: Vec<Route> = Vec::with_capacity(group.len());
        for tail in &tails {
            let start = Stay { from: tick, ..tail.start };
            let deadline = (tail.soonest + slack).max(if tail.distance == 0 { tick } else { 0 });
            let Ok(mut route) =
                planner.route(&self.timetable, tail.id, start, tail.distance, deadline)
            else {
                break;
            };
            route[0] = tail.start;
            let Some(left) = (tail.soonest + slack).checked_sub(arrival(&route)) else { break };
            slack = left;
            self.timetable.add(&planner.ground.roadmap, tail.id, &route);
            planned.push(route);
        }
        if planned.len() == tails.len() {
            for (tail, route) in tails.iter().zip(planned) {
                routes[tail.id].splice(tail.kept.., route);
            }
            return u64::from(slack);
        }
        planned.iter().for_each(|route| self.timetable.remove(route));
        for tail in &tails {
            self.timetable.add(&planner.ground.roadmap, tail.id, &routes[tail.id][tail.kept..]);
        }
        0
    }
}

/// The index of the stay that covers a tick.
fn stay_at(route: &[Stay], tick: u32) -> usize {
    route.partition_point(|stay| stay.from <= tick) - 1
}
