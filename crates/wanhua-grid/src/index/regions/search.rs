//! A* over the gates: flood the regions of the ends, and cross the others by their tables.

use fearless_simd::Simd;
use wanhua_search::prefetch::{prefetch_all, prefetch_one};

use super::flood::LocalFlood;
use super::front::{Front, Item, SlotSet, cross, lower};
use super::gates::GateId;
use super::heuristic::{Choice, GateHeuristic};
use super::learned::Learned;
use super::query::{Best, RegionQuery, Via};
use super::tables::{LINE, Region, Tables};
use super::{EXACT, MOST_GATES, RegionId, RegionIndex, lesser};
use crate::Cell;
use crate::cpu::accelerated;
use crate::index::Effort;
use crate::map::cell::Direction;
use crate::map::length::Length;
use crate::profile::{StoredArcs, View};

/// The gates that cross a region together differ in `f` by at most so many usual steps.
const STEPS_TOGETHER: f64 = 2.5;

/// With goals in more regions than this, each region is flooded only once the search comes to it.
const MOST_GOAL_REGIONS: usize = 4;

pub(super) struct GateSearch<'a, S> {
    pub(super) simd: S,
    pub(super) query: &'a mut RegionQuery,
    pub(super) front: &'a mut Front,
    pub(super) index: &'a RegionIndex,
    pub(super) view: &'a View<'a>,
    pub(super) heuristic: GateHeuristic<'a>,
    pub(super) learned: Option<&'a Learned>,
}

impl<S: Simd> GateSearch<'_, S> {
    /// From a cell of region `start`, to the goals in the first so many regions that are listed.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        from: Cell,
        start: RegionId,
        goal_regions: usize,
        effort: &mut Effort<'_>,
    ) -> Best {
        let tables = &self.index.tables;
        self.aim(start, goal_regions);
        let length = if effort.longest < EXACT as Length {
            effort.longest as f64 + 1.0
        } else {
            f64::INFINITY
        };
        let mut best = Best { length, region: start, exit: from, slot: 0, tail: None };
        let offset = tables.region(start).frame.offset(from);
        if self.query.notes[start as usize].last_goal > 0 {
            best.length = lesser(self.backward(start).length(offset), length);
        }
        self.forward(start).seed(offset, 0.0);
        let lowered = self.flood(start);
        self.offer(start, lowered, Via::Flood(start), &mut best);

        while let Some((key, item)) = self.front.pop(best.length) {
            let id = match item {
                Item::Region(id) => id,
                Item::Links(gate) => {
                    self.follow_links(gate);
                    continue;
                }
            };
            let (region, notes) = (tables.region(id), self.query.notes[id as usize]);
            let (gates, ports) = (tables.gates_of(region), tables.ports(region));
            // A flood costs much the same for one gate as for all.
            let together = if notes.is_overlaid { 24.0 } else { 1.0 } * STEPS_TOGETHER;
            let limit = lesser(key + together * f64::from(region.step), best.length);
            let taken = self.front.take(id, gates, limit, |gate| self.query.keys[gate as usize]);
            for slot in SlotSet(taken) {
                prefetch_all(tables.row(region, slot));
            }
            if notes.choice.is_none() {
                let choice = self.choice(id);
                for &gate in gates.iter().step_by(LINE / 2) {
                    self.heuristic.prefetch(choice, gate);
                    prefetch_one(&tables.gates.slots[gate as usize]);
                }
            }
            if effort.must_stop(taken.count_ones().into()) {
                break;
            }

            for slot in SlotSet(if notes.last_goal > 0 { taken } else { 0 }) {
                let offset = ports[slot].offset;
                let exit = self.query.exits.get(slot).copied();
                let exit = exit.unwrap_or_else(|| self.backward(id).length(offset));
                let length = self.query.labels[gates[slot] as usize] + exit;
                if length < best.length {
                    let exit = region.frame.cell(offset);
                    best = Best { length, region: id, exit, slot, tail: None };
                }
            }
            let (lowered, via) = if best.length <= key {
                break;
            } else if notes.is_overlaid {
                for slot in SlotSet(taken) {
                    let label = self.query.labels[gates[slot] as usize];
                    self.forward(id).seed(ports[slot].offset, label);
                }
                (if taken == 0 { 0 } else { self.flood(id) }, Via::Flood(id))
            } else {
                (cross(self.simd, tables, region, taken, &mut self.query.labels), Via::Table(id))
            };
            self.offer(id, lowered, via, &mut best);
            effort.counts.generated += u64::from(lowered.count_ones());
        }
        best
    }

    /// Tells the heuristic where the goals are.
    #[inline(always)]
    fn aim(&mut self, start: RegionId, goal_regions: usize) {
        let tables = &self.index.tables;
        // For one goal, following the tree of each gate is quicker than a flood.
        if let ([(goal, _)], [id, ..]) = (&self.query.goals[..], &self.query.listed[..])
            && let region = tables.region(*id)
            && region.is_connected
            && *id != start
            && let Some(arcs) = self.view.profile.stored_arcs()
            && !self.query.notes[*id as usize].is_overlaid
        {
            let slots = 0..tables.gates_of(region).len();
            slots.clone().for_each(|slot| prefetch_all(tables.tree(region, slot).0));
            for slot in slots {
                self.query.exits.push(length_in_tree(arcs, tables, region, slot, *goal));
            }
            return self.heuristic.add_exits(tables.gates_of(region), &self.query.exits);
        }
        for place in 0..goal_regions {
            let id = self.query.listed[place];
            if goal_regions > MOST_GOAL_REGIONS {
                self.heuristic.add_region(id);
                continue;
            }
            let (region, mut exits) = (tables.region(id), [0.0; MOST_GATES]);
            let flood = self.backward(id);
            for (exit, port) in exits.iter_mut().zip(tables.ports(region)) {
                *exit = flood.length(port.offset);
            }
            self.heuristic.add_exits(tables.gates_of(region), &exits);
        }
    }

    /// Begins a flood of a region, and returns one more than its place.
    #[inline(never)]
    fn begin_flood(&mut self, id: RegionId) -> u32 {
        let is_overlaid = self.query.list(id).is_overlaid;
        let RegionQuery { floods, floods_used, .. } = &mut *self.query;
        *floods_used += 1;
        floods.resize_with(floods.len().max(*floods_used), LocalFlood::default);
        let (tables, flood) = (&self.index.tables, &mut floods[*floods_used - 1]);
        accelerated(
            #[inline(always)]
            || flood.begin(self.view, tables, tables.region(id), is_overlaid),
        );
        *floods_used as u32
    }

    #[inline(always)]
    fn forward(&mut self, id: RegionId) -> &mut LocalFlood {
        if self.query.notes[id as usize].forward == 0 {
            self.query.notes[id as usize].forward = self.begin_flood(id);
        }
        &mut self.query.floods[self.query.notes[id as usize].forward as usize - 1]
    }

    /// The lengths inside a region to its goals.
    #[inline(always)]
    fn backward(&mut self, id: RegionId) -> &LocalFlood {
        if self.query.notes[id as usize].backward == 0 {
            self.flood_from_goals(id);
        }
        &self.query.floods[self.query.notes[id as usize].backward as usize - 1]
    }

    #[inline(never)]
    fn flood_from_goals(&mut self, id: RegionId) {
        let (place, frame) = (self.begin_flood(id), self.index.tables.region(id).frame);
        let RegionQuery { floods, goals, notes, .. } = &mut *self.query;
        let (flood, mut next) = (&mut floods[place as usize - 1], notes[id as usize].last_goal);
        while let Some(&(goal, before)) = goals.get((next as usize).wrapping_sub(1)) {
            flood.seed(frame.offset(goal), 0.0);
            next = before;
        }
        accelerated(
            #[inline(always)]
            || flood.spread::<true>(),
        );
        notes[id as usize].backward = place;
    }

    /// Crosses a region by its cells, from its flood's seeds. Returns the gates whose labels fell.
    #[inline(never)]
    fn flood(&mut self, id: RegionId) -> u64 {
        let (tables, RegionQuery { floods, notes, labels, .. }) =
            (&self.index.tables, &mut *self.query);
        let (region, flood) =
            (tables.region(id), &mut floods[notes[id as usize].forward as usize - 1]);
        accelerated(
            #[inline(always)]
            || flood.spread::<false>(),
        );
        let lengths = tables.ports(region).iter().map(|port| flood.length(port.offset));
        lower(tables.gates_of(region), labels, lengths)
    }

    #[inline(always)]
    fn choice(&mut self, id: RegionId) -> Choice {
        match &mut self.query.list(id).choice {
            Some(choice) => *choice,
            none => *none.insert(self.heuristic.choose(self.simd, id)),
        }
    }

    #[inline(always)]
    fn offer(&mut self, id: RegionId, lowered: u64, via: Via, best: &mut Best) {
        if lowered == 0 {
            return;
        }
        let (tables, choice) = (&self.index.tables, self.choice(id));
        let (frame, estimate) = (tables.region(id).frame, self.heuristic.by(choice));
        let (labels, learned) = (&self.query.labels[..], self.learned);
        if let Some(learned) = learned {
            join_earlier_path(learned, tables, id, lowered, labels, best);
        }
        let (keys, vias) =
            (&mut self.query.keys[..labels.len()], &mut self.query.vias[..labels.len()]);
        self.front.offer_all(
            tables,
            id,
            lowered,
            best.length,
            #[inline(always)]
            |gate, port| {
                let cell = frame.cell(port.offset);
                let mut rest = estimate(gate, cell);
                if let Some(learned) = learned {
                    rest = rest.max(learned.bound(gate, cell));
                }
                let key = labels[gate as usize] + rest;
                (keys[gate as usize], vias[gate as usize]) = (key, via);
                key
            },
        );
    }

    #[inline(always)]
    fn follow_links(&mut self, gate: GateId) {
        let tables = &self.index.tables;
        for link in self.view.links_from(tables.gates.cell(gate)) {
            let to = tables.gates.at(link.to).expect("a free cell with a link is a gate");
            let label = self.query.labels[gate as usize] + link.length as f64;
            if label < self.query.labels[to as usize] {
                let (region, _) =
                    tables.gates.slots[to as usize].all().next().expect("it has a region");
                let choice = self.choice(region);
                let key = label + self.heuristic.by(choice)(to, link.to);
                let RegionQuery { labels, keys, vias, .. } = &mut *self.query;
                (labels[to as usize], keys[to as usize], vias[to as usize]) =
                    (label, key, Via::Link(gate));
                self.front.offer_gate(tables, to, key);
            }
        }
    }
}

/// Takes for the best any shorter path that goes on from one of some gates as an earlier one did.
fn join_earlier_path(
    learned: &Learned,
    tables: &Tables,
    id: RegionId,
    slots: u64,
    labels: &[f64],
    best: &mut Best,
) {
    let region = tables.region(id);
    let (gates, ports) = (tables.gates_of(region), tables.ports(region));
    for slot in SlotSet(slots) {
        let exit = region.frame.cell(ports[slot].offset);
        if let Some((tail, rest)) = learned.tail(gates[slot], exit)
            && let length = labels[gates[slot] as usize] + rest
            && length < best.length
        {
            *best = Best { length, region: id, exit, slot, tail: Some(tail) };
        }
    }
}

/// The length from a gate to a cell that its tree reaches.
#[inline(always)]
fn length_in_tree(
    arcs: StoredArcs<'_>,
    tables: &Tables,
    region: &Region,
    slot: usize,
    mut cell: Cell,
) -> f64 {
    let (frame, tree) = (region.frame, tables.tree(region, slot));
    let (strides, root) = (frame.strides(), frame.place(tables.ports(region)[slot].offset));
    let (mut place, mut length) = (frame.place(frame.offset(cell)), 0);
    while place != root {
        let back = Direction::new(tree.back(place));
        length += arcs.step_into(cell, back.reversed());
        (cell, place) = (cell.moved(back, 1), place.wrapping_add(strides[back.index()]));
    }
    length as f64
}
