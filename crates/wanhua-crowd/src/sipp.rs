//! Safe-interval search: A* whose states are a cell and one gap in its timetable.

use crate::graph::{Graph, Node, STRAIGHT};
use crate::roadmap::Roadmap;
use crate::tables::{TableId, Tables};
use crate::timetable::{FOREVER, Route, Stay, Timetable};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Trip {
    /// A cell and a tick at which it is not booked.
    pub(crate) start: Stay,
    pub(crate) goal: Node,
    pub(crate) table: TableId,
    /// From the start to the goal, on the empty map.
    pub(crate) distance: u32,
    /// Whether the agent must be able to stay on its goal for ever.
    pub(crate) rests: bool,
    /// The latest arrival that is of use.
    pub(crate) deadline: u32,
    /// The most states to expand.
    pub(crate) effort: u64,
    /// Chooses among equally early routes.
    pub(crate) noise: u32,
}

/// Why no route was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// Wherever the agent goes, it is run over.
    Caught,
    /// It can stay safe, but never arrive.
    WalledOff,
    /// The deadline or the effort cut the search short.
    CutShort,
}

#[derive(Clone, Copy)]
struct State {
    node: Node,
    /// How many of the cell's bookings come before.
    gap: u32,
    tick: u32,
    distance: u32,
    parent: u32,
    /// Its place in `earliest`.
    slot: u32,
    /// The next state in its bucket.
    below: u32,
}

/// The end and the bearing of each move from a node. `noise` orders the steps.
#[inline(always)]
fn moves(roadmap: &Roadmap, from: Node, noise: u32) -> impl Iterator<Item = (Node, u8)> {
    let (steps, mut links) = (roadmap.steps(from), roadmap.links_from(from));
    let mut turns = 0..if steps & !STRAIGHT == 0 { 4 } else { 8 };
    std::iter::from_fn(move || {
        for turn in &mut turns {
            let direction = 2 * ((turn % 4) ^ (noise >> 30) as usize) + turn / 4;
            if steps >> direction & 1 != 0 {
                return Some((roadmap.next(from, direction), 1 << direction));
            }
        }
        links.next().map(|to| (to, roadmap.bearing(from, to)))
    })
}

/// The scratch memory of the search.
#[derive(Clone, Default)]
pub(crate) struct IntervalSearch {
    /// For each node that the search has touched, where its gaps begin in `earliest`. It is 0 for the
    /// others, so that their memory need never be written.
    slots: Vec<u32>,
    touched: Vec<Node>,
    earliest: Vec<u32>,
    states: Vec<State>,
    /// OPEN: for each estimate, a stack of states.
    buckets: Vec<u32>,
    lowest: usize,
    /// States expanded so far, by all searches.
    pub(crate) expanded: u64,
}

impl IntervalSearch {
    /// The route that arrives earliest. It waits on the cells of least `traffic`, if that is
    /// given, and otherwise right before each obstacle.
    pub(crate) fn run(
        &mut self,
        roadmap: &Roadmap,
        tables: &mut Tables,
        timetable: &Timetable,
        trip: &Trip,
        traffic: Option<&[u32]>,
    ) -> Result<Route, Failure> {
        self.reset(roadmap);
        let Stay { node, from: tick } = trip.start;
        let soonest =
            if trip.rests { timetable.free_from(trip.goal) } else { 0 }.max(tick + trip.distance);
        if soonest > trip.deadline {
            return Err(Failure::CutShort);
        }
        // All states that could arrive at the soonest are as good, so the nearest goes first.
        let on_time = trip.distance + 32;
        let bucket = |tick: u32, distance: u32| match (tick + distance).saturating_sub(soonest) {
            0 => distance.min(on_time),
            late => on_time + late,
        };
        let gap = timetable.of(node).partition_point(|booking| booking.from <= tick) as u32;
        let slot = self.first_slot(timetable, node) + gap;
        self.open(
            State { node, gap, tick, distance: trip.distance, parent: NONE, slot, below: NONE },
            0,
        );

        let (mut cut_short, mut safe, mut noise) = (false, false, trip.noise);
        let last_expansion = self.expanded.saturating_add(trip.effort);
        while let Some((index, state)) = self.pop() {
            let next_booking = timetable.of(state.node).get(state.gap as usize);
            if state.node == trip.goal && (next_booking.is_none() || !trip.rests) {
                return Ok(self.trace(timetable, index, traffic));
            }
            self.expanded += 1;
            if self.expanded > last_expansion {
                return Err(Failure::CutShort);
            }
            safe |= next_booking.is_none();
            let gone_by = next_booking.map_or(FOREVER, |booking| booking.from);
            let downhill = tables.downhill(roadmap, trip.table, state.node);
            // A cheap scramble: it only varies the order of ties, and keeps one axis for a while.
            noise = noise.wrapping_add(trip.noise >> 3);
            for (node, bearing) in moves(roadmap, state.node, noise) {
                let is_downhill = downhill & bearing != 0;
                let distance =
                    tables.distance_after(roadmap, trip.table, state.distance, is_downhill, node);
                let Some(distance) = distance else { continue };
                if state.tick + 1 + distance > trip.deadline {
                    cut_short = true;
                    continue;
                }
                let (bookings, first_slot) = (timetable.of(node), self.first_slot(timetable, node));
                let first_gap = bookings.partition_point(|booking| booking.from <= state.tick + 1);
                for gap in first_gap..=bookings.len() {
                    let mut tick = state.tick + 1;
                    if let Some(before) =
                        bookings[..gap].last().filter(|before| before.to + 1 >= tick)
                    {
                        tick = before.to + 1;
                        let back = bearing.rotate_left(4);
                        if tick > gone_by || timetable.is_swap(state.node, node, back, before) {
                            break;
                        }
                    }
                    if tick + distance > trip.deadline {
                        cut_short = true;
                        break;
                    }
                    let slot = first_slot + gap as u32;
                    if tick < self.earliest[slot as usize]
                        && bookings.get(gap).is_none_or(|after| tick < after.from)
                    {
                        let next = State {
                            node,
                            gap: gap as u32,
                            tick,
                            distance,
                            parent: index,
                            slot,
                            below: NONE,
                        };
                        self.open(next, bucket(tick, distance) as usize);
                    }
                }
            }
        }
        Err(match (cut_short, safe) {
            (true, _) => Failure::CutShort,
            (false, true) => Failure::WalledOff,
            (false, false) => Failure::Caught,
        })
    }

    fn reset(&mut self, graph: &Graph) {
        self.touched.drain(..).for_each(|node| self.slots[node as usize] = 0);
        if self.slots.len() < graph.size() {
            self.slots = vec![0; graph.size()];
        }
        self.earliest.resize(1, NONE); // So that no node has slot 0.
        self.states.clear();
        self.buckets.clear();
        self.lowest = 0;
    }

    #[inline(always)]
    fn first_slot(&mut self, timetable: &Timetable, node: Node) -> u32 {
        let slot = &mut self.slots[node as usize];
        if *slot == 0 {
            *slot = self.earliest.len() as u32;
            self.touched.push(node);
            self.earliest.resize(self.earliest.len() + timetable.of(node).len() + 1, NONE);
        }
        *slot
    }

    #[inline(always)]
    fn open(&mut self, state: State, bucket: usize) {
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 64, NONE);
        }
        self.earliest[state.slot as usize] = state.tick;
        let below = std::mem::replace(&mut self.buckets[bucket], self.states.len() as u32);
        self.states.push(State { below, ..state });
        self.lowest = self.lowest.min(bucket);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, State)> {
        loop {
            let index = *self.buckets.get(self.lowest)?;
            if index == NONE {
                self.lowest += 1;
                continue;
            }
            let state = self.states[index as usize];
            self.buckets[self.lowest] = state.below;
            if self.earliest[state.slot as usize] == state.tick {
                return Some((index, state));
            }
        }
    }

    /// The search hurries ahead and waits at the obstacle, where it would block a door. This keeps
    /// its gaps and its arrival, but waits as long as it can on each cell that is quieter than
    /// those after it.
    fn trace(&self, timetable: &Timetable, last: u32, traffic: Option<&[u32]>) -> Route {
        let parent = |state: &&State| self.states.get(state.parent as usize);
        let mut states: Vec<&State> =
            std::iter::successors(self.states.get(last as usize), parent).collect();
        states.reverse();
        let Some(traffic) = traffic else {
            return states
                .iter()
                .map(|state| Stay { node: state.node, from: state.tick })
                .collect();
        };
        // A delay is a tick less the number of steps taken by then.
        let least_delay = |step: usize| states[step].tick - step as u32;
        let end = states.len() - 1;
        let mut wanted = vec![0; end];
        let (mut most_delay, mut quieter) = (least_delay(end), Vec::new());
        for step in (0..end).rev() {
            let State { node, gap, .. } = *states[step];
            let gone_by =
                timetable.of(node).get(gap as usize).map_or(FOREVER, |booking| booking.from);
            most_delay = most_delay.min(gone_by - step as u32 - 1);
            while quieter.pop_if(|&mut (_, busy)| busy >= traffic[node as usize]).is_some() {}
            wanted[step] =
                most_delay.min(least_delay(quieter.last().map_or(end, |&(step, _)| step)));
            quieter.push((step, traffic[node as usize]));
        }
        let mut delay = least_delay(0);
        let stays = states.iter().enumerate().map(|(step, state)| {
            let stay = Stay { node: state.node, from: delay + step as u32 };
            delay = delay.max(wanted.get(step).copied().unwrap_or(0));
            stay
        });
        stays.collect()
    }
}
