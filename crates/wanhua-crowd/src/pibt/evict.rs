//! Counting room. An agent does not enter a dead end that cannot hold both its occupants and the
//! agent's own path. It waits outside, has the excess walk out, and shuts out lower priorities.

use bytemuck::{Pod, Zeroable};

use super::{Guidance, Pusher};
use crate::dead_ends::{DeadEnds, ZoneId};
use crate::graph::{Node, WALL, directions};

/// How many steps ahead a dead end is noticed, so that its occupants can still get out.
const NOTICE: usize = 2;
/// From how many steps away an agent remembers the dead end that it is having cleared.
const MEMORY: usize = 40;

/// How full a zone is, with all that lies behind it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Load {
    pub(crate) agents: u32,
    /// The cells that agents have closed for good.
    pub(crate) walled: u32,
    /// In which tick it was shut to lower priorities, and by whom.
    shut: [u32; 2],
}

impl Pusher {
    /// The cells of a zone that agents can use.
    #[inline(always)]
    pub(crate) fn room(&self, dead_ends: &DeadEnds, zone: ZoneId) -> u32 {
        dead_ends.zone(zone).cells - self.loads[zone as usize].walled
    }

    pub(crate) fn count_loads(&mut self, dead_ends: &DeadEnds) {
        self.loads = bytemuck::zeroed_vec(dead_ends.zones.len());
        let (mut depths, walkers) = (0, self.walkers.iter_mut().filter(|walker| walker.at != WALL));
        for walker in walkers {
            depths += dead_ends.zone(dead_ends.zone_of(walker.at)).depth as usize;
            walker.entering *= u32::from((walker.entering as usize) < dead_ends.zones.len());
        }
        let places = self.walkers.iter().map(|walker| walker.at).filter(|&at| at != WALL);
        if depths < dead_ends.zones.len() {
            let zones = places.flat_map(|at| dead_ends.enclosing(at));
            return zones.for_each(|zone| self.loads[zone as usize].agents += 1);
        }
        places.for_each(|at| self.loads[dead_ends.zone_of(at) as usize].agents += 1);
        for (id, zone) in dead_ends.zones.iter().enumerate().rev().filter(|one| one.1.depth > 0) {
            self.loads[zone.parent as usize].agents += self.loads[id].agents;
        }
    }

    /// Counts an agent that has come to a node, or has gone from it.
    pub(crate) fn change_loads(&mut self, dead_ends: &DeadEnds, at: Node, change: i32) {
        for zone in dead_ends.enclosing(at) {
            let agents = &mut self.loads[zone as usize].agents;
            *agents = agents.wrapping_add_signed(change);
        }
    }

    /// Returns whether anyone was evicted, and so has a new wish and priority. Their keys then replace
    /// those of the walkers near dead ends.
    pub(super) fn clear_dead_ends(&mut self, ground: &mut impl Guidance) -> bool {
        self.near_dead_ends.sort_unstable();
        let count = self.near_dead_ends.len();
        for place in 0..count {
            let agent = self.near_dead_ends[place] as u32 as usize;
            let walker = &self.walkers[agent];
            if !(walker.evicted || walker.steered) && walker.size == 1 && self.sight_left > 0 {
                self.look_ahead(ground, agent);
            }
        }
        self.near_dead_ends.drain(..count);
        !self.near_dead_ends.is_empty()
    }

    fn look_ahead(&mut self, ground: &mut impl Guidance, agent: usize) {
        let walker = &mut self.walkers[agent];
        let (mut at, guide, mut onward) = (walker.at, walker.guide, walker.downhill);
        let (ends, goal) = (ground.dead_ends(), ground.end_of_walk(walker));
        if !ends.holds(walker.entering, goal) || ends.holds(walker.entering, at) {
            walker.entering = 0;
        }
        let (mut remembered, sealed) = (walker.entering, u32::from(walker.seals.max(1)));
        let goal_depth = ends.zone(ends.zone_of(goal)).depth;
        for step in 0..MEMORY {
            if step >= NOTICE && remembered == 0 {
                return;
            }
            if step > 0 {
                onward = ground.downhill(guide, at);
            }
            let Some(direction) = directions(onward).next() else { return };
            let (next, ends) = (ground.graph().next(at, direction), ground.dead_ends());
            let zone = ends.zone_of(next);
            if zone > ends.zone_of(at) && ends.holds(zone, goal) {
                let (room, load) = (self.room(ends, zone), &mut self.loads[zone as usize]);
                if load.shut[0] == self.tick {
                    return;
                }
                let needed = load.agents + goal_depth - ends.zone(zone).depth + sealed;
                if needed >= room {
                    load.shut = [self.tick, agent as u32];
                }
                if needed > room {
                    return self.evict(ground, agent, zone, needed - room, step < NOTICE);
                }
                remembered *= u32::from(remembered != zone);
            }
            at = next;
        }
        self.walkers[agent].entering = 0;
    }

    fn evict(
        &mut self,
        ground: &impl Guidance,
        agent: usize,
        zone: ZoneId,
        excess: u32,
        waits: bool,
    ) {
        let (ends, walker, mut found) = (ground.dead_ends(), self.walkers[agent], 0);
        for &cell in ends.cells(zone) {
            self.sight_left = self.sight_left.saturating_sub(1);
            let Some(id) = self.occupant(cell) else { continue };
            let other = &mut self.walkers[id];
            let belongs = other.goal == walker.goal
                && ground.end_of_walk(&walker) == walker.goal
                && (walker.gathers || !other.gathers)
                || walker.seals > 0 && ends.holds(ends.zone_of(walker.goal), other.goal);
            if belongs || other.steered || other.at != cell {
                continue;
            }
            let goes_first = other.priority > walker.priority
                && !other.evicted
                && ends.holds(ends.zone_of(cell), ground.end_of_walk(other));
            if !goes_first {
                (other.wish, other.link) = (1 << ends.outward(cell) & other.steps, WALL);
                (other.priority, other.evicted) =
                    (other.priority.max(walker.priority.next_up()), true);
                self.near_dead_ends.push(other.key(id));
            }
            found += 1;
            if found == excess {
                break;
            }
        }
        let walker = &mut self.walkers[agent];
        if found > 0 || walker.seals > 0 {
            walker.entering = walker.entering.max(zone);
            walker.wish = if waits { 0 } else { walker.wish };
        }
    }

    /// Whether a step enters a dead end that another agent, of no lower priority, has shut.
    #[inline(always)]
    pub(super) fn is_shut(&self, ends: &DeadEnds, agent: usize, from: Node, to: Node) -> bool {
        ends.is_near_bridge(from) && ends.zone_of(to) > ends.zone_of(from) && {
            let [tick, by] = self.loads[ends.zone_of(to) as usize].shut;
            let by = by as usize;
            tick == self.tick && by != agent && self.walkers[by].priority >= self.leading.0
        }
    }

    /// Whether a step leads anywhere but into a full dead end.
    #[inline(always)]
    pub(super) fn is_exit(&self, ends: &DeadEnds, from: Node, to: Node) -> bool {
        !ends.is_near_bridge(from) || {
            let zone = ends.zone_of(to);
            zone <= ends.zone_of(from) || self.loads[zone as usize].agents < self.room(ends, zone)
        }
    }
}
