//! One tick of movement by pushing, which serves live crowds and first plans alike.
//!
//! It is priority inheritance with backtracking (PIBT): in order of priority each agent takes a
//! cell, and whoever stands there must move on or refuse (`step`, and `large` for agents of several
//! cells). Three rules keep narrow places moving: counting the room in dead ends (`evict`), going with
//! the flow (`flow`), and backing out of a corridor to change places (`swap`).

mod choices;
mod evict;
mod flow;
mod large;
mod spots;
mod step;
mod swap;
mod walker;

use rand::SeedableRng;
use wanhua_grid::bytes::{self, Decode, Encode};
use wanhua_search::prefetch::prefetch_one;

use crate::dead_ends::DeadEnds;
use crate::graph::{Graph, Node, WALL, square};
use crate::random::{self, Random};
use evict::Load;
pub(crate) use flow::Flow;
pub(crate) use large::entered;
use spots::{Spots, UNDIRECTED};
pub(crate) use walker::Walker;

/// Nobody refuses a push that comes from this priority or above, unless it cannot move.
pub(crate) const INSISTING: f32 = 1e9;

/// The map, and what leads each walker over it.
pub(crate) trait Guidance {
    /// Whether a walker may cover more than one cell.
    const HAS_SIZES: bool;

    /// It has every step that any walker may take.
    fn graph(&self) -> &Graph;

    fn dead_ends(&self) -> &DeadEnds;

    /// The directions in which a walker's `guide` leads from a node; none where that cannot be told.
    fn downhill(&mut self, guide: u32, node: Node) -> u8;

    /// The same, or a guess, for a node to which a push has come in this direction.
    fn in_the_way(&self, guide: u32, node: Node, direction: usize) -> u8;

    /// Whether every shortest path of a `guide` from a node begins with this step, if that can be told.
    #[inline(always)]
    fn must_step(&self, _guide: u32, _from: Node, _to: Node) -> Option<bool> {
        None
    }

    /// Where a walker's steps end: on its goal, or at the start of a link.
    fn end_of_walk(&self, walker: &Walker) -> Node {
        walker.goal
    }

    /// Whether a step to a node meets the traffic there head on.
    #[inline(always)]
    fn is_against(&self, _to: Node, _direction: usize) -> bool {
        false
    }

    /// Asks for the memory that a step from this node will read.
    #[inline(always)]
    fn prefetch(&self, _node: Node) {}
}

/// A step that was taken.
#[derive(Clone, Copy, Encode, Decode)]
pub(crate) struct Stride {
    pub(crate) agent: u32,
    pub(crate) from: Node,
    pub(crate) to: Node,
}

#[derive(Clone, Encode, Decode)]
pub(crate) struct Pusher {
    pub(crate) walkers: Vec<Walker>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pub(crate) loads: Vec<Load>,
    /// The steps of the last tick.
    #[borsh(skip)]
    pub(crate) strides: Vec<Stride>,
    #[borsh(serialize_with = "random::encode", deserialize_with = "random::decode")]
    pub(crate) random: Random,
    /// Pushes tried, and cells looked ahead, so far.
    pub(crate) work: u64,
    /// The cells that the rules for narrow places may still look at.
    pub(crate) sight_left: u64,
    spots: Spots,
    /// Those who wish to move, the highest priority first; and those of them who are near a dead end.
    #[borsh(skip)]
    order: Vec<u64>,
    #[borsh(skip)]
    near_dead_ends: Vec<u64>,
    /// The priority and the cell of whoever began the push in hand.
    leading: (f32, Node),
    /// That agent, if it is backing out.
    backing: Option<u32>,
    tick: u32,
}

impl Pusher {
    pub(crate) fn new(graph: &Graph, dead_ends: &DeadEnds, seed: u64) -> Pusher {
        let (walkers, loads, strides, order, near_dead_ends) = Default::default();
        let mut pusher = Pusher {
            walkers,
            loads,
            strides,
            random: Random::seed_from_u64(seed),
            work: 0,
            sight_left: u64::MAX,
            spots: Spots::new(graph),
            order,
            near_dead_ends,
            leading: (0.0, WALL),
            backing: None,
            tick: 1,
        };
        pusher.count_loads(dead_ends);
        pusher
    }

    /// Whoever covers a cell.
    #[inline(always)]
    pub(crate) fn occupant(&self, node: Node) -> Option<usize> {
        self.spots.occupant(node)
    }

    /// Puts an agent on empty cells, and leaves the loads as they are.
    pub(crate) fn put(&mut self, graph: &Graph, agent: usize, at: Node, size: u8) {
        if agent >= self.walkers.len() {
            self.walkers.resize(agent + 1, Walker::default());
        }
        (self.walkers[agent].at, self.walkers[agent].size) = (at, size);
        covered(graph, at, size).for_each(|node| self.spots.occupy(node, agent));
    }

    /// Takes an agent off the map, and leaves the loads as they are.
    pub(crate) fn lift(&mut self, graph: &Graph, agent: usize) {
        let walker = &mut self.walkers[agent];
        let at = std::mem::replace(&mut walker.at, WALL);
        covered(graph, at, walker.size).for_each(|node| self.spots.vacate(node, agent));
    }

    /// Forgets the walkers from this one on, of which none is on the map.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.walkers.truncate(count);
        if count < self.walkers.capacity() / 4 {
            self.walkers.shrink_to_fit();
            (self.strides, self.order, self.near_dead_ends) = Default::default();
            self.spots.shrink();
        }
    }

    /// Fixes the next cell of an agent of one cell, unless that collides with one fixed before.
    pub(crate) fn fix(&mut self, graph: &Graph, agent: usize, to: Node) -> bool {
        let at = self.walkers[agent].at;
        let direction = graph.heading(at, to).trailing_zeros() as usize;
        let allowed = self.may_take(graph, at, to, direction);
        if allowed {
            self.take(agent, to, direction);
        }
        allowed
    }

    /// Lets nobody step into a cell in this tick. Whoever stands there may stay or go.
    pub(crate) fn bar(&mut self, node: Node) {
        self.spots.claim(node, UNDIRECTED);
    }

    /// Decides every step that is still open, from the walkers' wishes and priorities.
    #[inline(always)]
    pub(crate) fn decide(&mut self, ground: &mut impl Guidance) {
        self.rank(ground.dead_ends());
        if self.clear_dead_ends(ground) {
            self.order.retain(|&key| !self.walkers[key as u32 as usize].evicted);
            self.order.append(&mut self.near_dead_ends);
        }
        self.order.sort_unstable();
        for place in 0..self.order.len() {
            self.prefetch(ground, place);
            let agent = self.order[place] as u32 as usize;
            if self.walkers[agent].next == WALL && self.walkers[agent].has_wish() {
                self.lead(ground, agent);
            }
        }
    }

    /// The order of priority is no order in memory, so this asks for what the next few will read.
    #[inline(always)]
    fn prefetch(&self, ground: &impl Guidance, place: usize) {
        let Some(keys) = self.order.get(place..place + 17) else { return };
        let [far, near] = [16, 8].map(|ahead| &self.walkers[keys[ahead] as u32 as usize]);
        prefetch_one(far);
        [2, 6].into_iter().for_each(|side| self.spots.prefetch(ground.graph().next(near.at, side)));
        self.spots.prefetch(near.at);
        ground.prefetch(near.at);
    }

    fn rank(&mut self, dead_ends: &DeadEnds) {
        self.order.clear();
        self.near_dead_ends.clear();
        let mut partners = Vec::new();
        for agent in 0..self.walkers.len() {
            self.walkers.get(agent + 16).inspect(|later| dead_ends.prefetch_mark(later.at));
            self.hold_back(agent);
            let walker = &self.walkers[agent];
            if walker.is_busy && walker.partner != 0 {
                partners.push(walker.partner as usize - 1);
            }
            if walker.at != WALL && walker.has_wish() {
                if walker.next == WALL {
                    self.order.push(walker.key(agent));
                }
                if dead_ends.is_near_bridge(walker.at) || walker.entering != 0 {
                    self.near_dead_ends.push(walker.key(agent));
                }
            }
        }
        // They would go back while the agent that draws them is in the middle of a step.
        for partner in partners {
            self.walkers
                .get_mut(partner)
                .filter(|it| !it.steered)
                .into_iter()
                .for_each(|partner| partner.wish = 0);
        }
    }

    /// Takes the steps that were decided.
    #[inline(always)]
    pub(crate) fn advance<G: Guidance>(&mut self, ground: &G) {
        let (graph, dead_ends) = (ground.graph(), ground.dead_ends());
        self.strides.clear();
        for agent in 0..self.walkers.len() {
            if let Some(later) = self.walkers.get(agent + 16) {
                for node in [later.at, later.next] {
                    self.spots.prefetch(node);
                    dead_ends.prefetch_zone(node);
                }
            }
            let walker = &mut self.walkers[agent];
            let (from, to) = (walker.at, std::mem::replace(&mut walker.next, WALL));
            (walker.advanced, walker.evicted) = (false, false);
            if to == WALL || to == from {
                continue;
            }
            self.strides.push(Stride { agent: agent as u32, from, to });
            walker.advanced = graph.bearing(from, to) & walker.downhill != 0 || to == walker.link;
            walker.at = to;
            if G::HAS_SIZES && walker.size > 1 {
                covered(graph, from, walker.size).for_each(|node| self.spots.vacate(node, agent));
                covered(graph, to, walker.size).for_each(|node| self.spots.occupy(node, agent));
            } else {
                self.spots.vacate(from, agent);
                self.spots.occupy(to, agent);
            }
            if dead_ends.zone_of(from) != dead_ends.zone_of(to) {
                // A link, or a cell that has opened since the survey, may join any two zones.
                dead_ends.parting(from, to).for_each(|zone| self.loads[zone as usize].agents -= 1);
                dead_ends.parting(to, from).for_each(|zone| self.loads[zone as usize].agents += 1);
            }
        }
        self.next_tick();
    }

    /// Forgets the steps that were decided.
    pub(crate) fn cancel(&mut self) {
        self.walkers.iter_mut().for_each(|walker| (walker.next, walker.evicted) = (WALL, false));
        self.next_tick();
    }

    fn next_tick(&mut self) {
        self.spots.clear_claims();
        self.tick = self.tick.wrapping_add(1).max(1);
    }
}

/// The nodes of an agent's square.
#[inline]
pub(crate) fn covered(graph: &Graph, at: Node, size: u8) -> impl Iterator<Item = Node> + Clone {
    square(graph.cell(at), size).map(|cell| graph.node_of(cell))
}
