//! A plan by pushing: all agents walk at once until each is on its goal.
//!
//! An agent whose goal is the door of a dead end would block it. So it idles nearby while others
//! must still pass, and then becomes a wall, the deepest first.

use rand::RngExt;

use super::ground::Ground;
use super::weights::Weights;
use super::{Planner, Solution};
use crate::dead_ends::ZoneId;
use crate::graph::WALL;
use crate::pibt::{Flow, Pusher, Stride};
use crate::timetable::{Route, Stay, arrival};

/// Within so many steps of its goal an agent begins to idle, and beyond so many it stops again.
const NEAR: u32 = 10;
const FAR: u32 = 60;
/// Below the priority of any agent that still travels.
const ARRIVING: f32 = -1e5;
const TICKS_PER_FLOW_UPDATE: u32 = 8;
/// Ticks without progress after which the rules are changed, and how often that is tried.
const PATIENCE: u32 = 300;
const MOST_STALLS: u32 = 8;

#[derive(Clone, Default)]
struct Progress {
    remaining: u32,
    bias: f32,
    /// The dead end whose door is its goal.
    door_of: Option<ZoneId>,
    has_been_near: bool,
    idles: bool,
    last_home: Option<u32>,
}

/// What a dead end still waits for.
#[derive(Clone, Copy, Default)]
struct Pending {
    goals: u32,
    /// Agents outside whose goals are inside.
    inbound: u32,
    /// Agents inside whose goals are outside, and not near.
    outbound: u32,
}

/// One run of the pusher, from the starts.
struct Rollout {
    pusher: Pusher,
    progress: Vec<Progress>,
    pending: Vec<Pending>,
    routes: Vec<Route>,
    weights: Weights,
    /// Whether agents idle and become walls.
    settles: bool,
    /// Whether one has become a wall, which is progress however far others had to walk for it.
    has_walled: bool,
    tick: u32,
}

impl Planner {
    /// Gives up as soon as the plan cannot cost less than `bound`.
    pub(super) fn roll_out(&mut self, weights: Weights, bound: u64) -> Option<Solution> {
        let mut rollout = Rollout::new(self, weights);
        let mut flow =
            Flow::new(&self.ground.roadmap, weights.sight, weights.fading, weights.smoothing);
        let (mut least_remaining, mut last_progress, mut stalls) = (u64::MAX, 0, 0);
        loop {
            let (remaining, least_cost) = rollout.make_wishes(&mut self.ground);
            if least_cost >= bound || self.meter.is_spent() {
                return None;
            }
            if remaining == 0 {
                return Some(Solution::new(rollout.routes));
            }
            if remaining < least_remaining || std::mem::take(&mut rollout.has_walled) {
                (least_remaining, last_progress) = (remaining.min(least_remaining), rollout.tick);
            } else if rollout.tick > last_progress + PATIENCE {
                (least_remaining, stalls) = (u64::MAX, stalls + 1);
                if stalls > MOST_STALLS {
                    return None;
                }
                rollout.settles = !rollout.settles;
                rollout.regroup(&self.ground);
                continue;
            }
            if rollout.tick.is_multiple_of(TICKS_PER_FLOW_UPDATE) {
                flow.update(&mut self.ground, &mut rollout.pusher);
            }
            rollout.pusher.decide(&mut self.ground);
            rollout.pusher.advance(&self.ground);
            rollout.tick += 1;
            for index in 0..rollout.pusher.strides.len() {
                let stride = rollout.pusher.strides[index];
                rollout.record(&mut self.ground, stride);
                self.ground.guide(&mut rollout.pusher.walkers[stride.agent as usize]);
            }
            self.spend(
                2 * std::mem::take(&mut rollout.pusher.work) + self.agents.len() as u64 / 4 + 1,
            );
        }
    }

    /// All agents on their starts.
    pub(super) fn new_pusher(&mut self) -> Pusher {
        let mut pusher =
            Pusher::new(&self.ground.roadmap, &self.ground.dead_ends, self.random.random());
        for (id, agent) in self.agents.iter().enumerate() {
            pusher.put(&self.ground.roadmap, id, agent.start, 1);
            pusher.walkers[id].aim(agent.goal, agent.table);
            self.ground.guide(&mut pusher.walkers[id]);
        }
        self.spend(
            self.ground.roadmap.size() as u64 / 64 + self.ground.dead_ends.zones.len() as u64 / 8,
        );
        pusher
    }
}

impl Rollout {
    fn new(planner: &mut Planner, weights: Weights) -> Rollout {
        let mut pusher = planner.new_pusher();
        let Ground { dead_ends, has_link, .. } = &planner.ground;
        let progress = planner.agents.iter().map(|agent| {
            let id = dead_ends.zone_of(agent.goal);
            let zone = dead_ends.zone(id);
            let bias = weights.distance * agent.distance as f32
                + weights.depth * zone.depth as f32
                + weights.noise * pusher.random.random::<f32>();
            let is_dead_end = zone.depth > 0 && !has_link[id as usize];
            let door_of = (is_dead_end && dead_ends.door(id) == agent.goal).then_some(id);
            Progress { remaining: agent.distance, bias, door_of, ..Progress::default() }
        });
        let progress = progress.collect();
        let routes =
            planner.agents.iter().map(|agent| vec![Stay { node: agent.start, from: 0 }]).collect();
        let mut rollout = Rollout {
            pusher,
            progress,
            pending: Vec::new(),
            routes,
            weights,
            settles: true,
            has_walled: false,
            tick: 0,
        };
        rollout.regroup(&planner.ground);
        rollout
    }

    /// Frees those who had become walls, and counts everything anew.
    fn regroup(&mut self, Ground { roadmap, dead_ends, .. }: &Ground) {
        self.pending = vec![Pending::default(); dead_ends.zones.len()];
        for (id, progress) in self.progress.iter_mut().enumerate() {
            let goal = self.pusher.walkers[id].goal;
            if self.pusher.walkers[id].at == WALL {
                self.pusher.put(roadmap, id, goal, 1);
            }
            let walker = &mut self.pusher.walkers[id];
            (walker.backs_out, walker.seals) = (!self.settles || progress.door_of.is_none(), 0);
            (progress.has_been_near, progress.idles) = (false, false);
            for zone in dead_ends.enclosing(goal) {
                self.pending[zone as usize].goals += 1;
                self.pending[zone as usize].inbound += u32::from(!dead_ends.holds(zone, walker.at));
            }
            for zone in dead_ends.parting(walker.at, goal) {
                self.pending[zone as usize].outbound += 1;
            }
        }
        self.pusher.count_loads(dead_ends);
    }

    /// Returns the steps that remain in all, and the least that the plan can now cost.
    fn make_wishes(&mut self, ground: &mut Ground) -> (u64, u64) {
        let (mut remaining, mut least_cost) = (0, 0);
        for id in 0..self.progress.len() {
            let left = self.progress[id].remaining;
            remaining += u64::from(left);
            least_cost +=
                u64::from(if left == 0 { arrival(&self.routes[id]) } else { self.tick + left });
            if self.pusher.walkers[id].at != WALL {
                self.make_wish(ground, id);
            }
        }
        (remaining, least_cost)
    }

    #[inline(always)]
    fn make_wish(&mut self, ground: &mut Ground, id: usize) {
        let (walker, progress) = (&mut self.pusher.walkers[id], &mut self.progress[id]);
        ground.wish(walker);
        let Ground { roadmap, dead_ends, .. } = ground;
        if !progress.has_been_near && progress.remaining <= NEAR {
            progress.has_been_near = true;
            for zone in dead_ends.parting(walker.at, walker.goal) {
                self.pending[zone as usize].outbound -= 1;
            }
        }
        if progress.remaining == 0 {
            progress.last_home = Some(self.tick);
        }
        let travelling = progress.bias
            + self.weights.remaining * progress.remaining as f32
            + self.weights.flow * walker.agreement;
        let Some(zone) = progress.door_of.filter(|_| self.settles) else {
            let returning = |since| ARRIVING + (self.tick - since) as f32;
            walker.priority = progress.last_home.map_or(travelling, returning);
            return;
        };
        let (pending, load) = (self.pending[zone as usize], self.pusher.loads[zone as usize]);
        let room = dead_ends.zone(zone).cells - load.walled;
        if progress.remaining == 0 && load.agents == 1 && pending.goals == 1 {
            for zone in dead_ends.enclosing(walker.goal) {
                self.pusher.loads[zone as usize].agents -= 1;
                self.pusher.loads[zone as usize].walled += room;
                self.pending[zone as usize].goals -= 1;
            }
            self.has_walled = true;
            return self.pusher.lift(roadmap, id);
        }
        let is_last = pending.outbound == 0
            && pending.inbound == u32::from(!dead_ends.holds(zone, walker.at));
        progress.idles = !is_last && progress.remaining <= if progress.idles { FAR } else { NEAR };
        if is_last || walker.seals > 0 {
            walker.seals = (room.saturating_sub(pending.goals) + 1).try_into().unwrap_or(u16::MAX);
        }
        if progress.idles {
            (walker.wish, walker.link) = (0, WALL);
        }
        walker.priority = match (walker.has_wish(), progress.has_been_near) {
            (false, _) => 2.0 * ARRIVING,
            (_, true) => ARRIVING / 2.0 + dead_ends.zone(zone).depth as f32,
            (_, false) => travelling,
        };
    }

    #[inline(always)]
    fn record(&mut self, ground: &mut Ground, Stride { agent, from, to }: Stride) {
        let Ground { roadmap, dead_ends, tables, .. } = ground;
        let (walker, progress) =
            (&self.pusher.walkers[agent as usize], &mut self.progress[agent as usize]);
        self.routes[agent as usize].push(Stay { node: to, from: self.tick });
        progress.remaining = tables
            .distance_after(roadmap, walker.guide, progress.remaining, walker.advanced, to)
            .expect("a walker has no move that cuts it off from its goal");
        if dead_ends.zone_of(from) == dead_ends.zone_of(to) {
            return;
        }
        for (inside, outside, inwards) in [(from, to, -1), (to, from, 1)] {
            for zone in dead_ends.parting(inside, outside) {
                let pending = &mut self.pending[zone as usize];
                if dead_ends.holds(zone, walker.goal) {
                    pending.inbound = pending.inbound.wrapping_add_signed(-inwards);
                } else if !progress.has_been_near {
                    pending.outbound = pending.outbound.wrapping_add_signed(inwards);
                }
            }
        }
    }
}
