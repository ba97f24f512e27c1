//! Reading the waypoints of the path that a query has found.

use wanhua_search::prefetch::prefetch_all;

use super::front::SlotSet;
use super::gates::GateId;
use super::learned::{Learned, Tail};
use super::query::{Best, RegionQuery, Via};
use super::tables::{Region, Tables};
use super::{RegionId, RegionIndex};
use crate::Cell;
use crate::map::cell::Direction;

const NO_HEADING: usize = 8;

/// A path, as it is walked from its goal back to its start.
#[derive(Default)]
pub(super) struct Trail {
    /// The first `count` are final, and packed, and `at` follows them. The rest is room to write in.
    waypoints: Vec<u32>,
    count: usize,
    at: Cell,
    /// The number of the last step's direction, or `NO_HEADING`.
    heading: usize,
    /// The places of the starts of links.
    links: Vec<usize>,
    last_steps: Vec<Direction>,
    hops: Vec<Hop>,
    /// The gate at which each hop begins, and what had been walked by then.
    gates: Vec<(GateId, Tail)>,
}

/// One arc of the overlay graph, walked back to a gate or to the start.
#[derive(Clone, Copy)]
enum Hop {
    Tree(RegionId, usize),
    Flood(RegionId),
    Link(Cell),
}

impl Trail {
    pub(super) fn keep_in(&self, learned: &mut Learned) {
        learned.keep(&self.waypoints[..=self.count], &self.links, &self.gates);
    }

    fn take_up(&mut self, learned: &Learned, tail: Tail) {
        let (waypoints, links) = learned.read(tail);
        self.make_room(waypoints.len());
        self.waypoints[..waypoints.len()].copy_from_slice(waypoints);
        (self.count, self.heading) = (waypoints.len(), tail.heading as usize);
        self.links.extend(links);
    }

    #[inline(always)]
    fn make_room(&mut self, steps: usize) {
        if self.waypoints.len() < self.count + steps + 2 {
            self.waypoints.resize(2 * (self.count + steps + 2), 0);
        }
    }

    #[inline(always)]
    fn step(&mut self, step: Direction) {
        self.waypoints[self.count] = self.at.pack();
        self.count += usize::from(self.heading != step.index());
        (self.at, self.heading) = (self.at.moved(step, 1), step.index());
    }

    /// Follows a gate's tree back to it.
    #[inline(always)]
    fn descend(&mut self, tables: &Tables, region: &Region, slot: usize) {
        let (frame, tree) = (region.frame, tables.tree(region, slot));
        let (strides, root) = (frame.strides(), frame.place(tables.ports(region)[slot].offset));
        let Trail { mut count, at, heading, .. } = *self;
        let (waypoints, mut place) = (&mut self.waypoints[..], frame.place(frame.offset(at)));
        let moves: [u32; 8] = std::array::from_fn(|step| {
            let (dx, dy) = Direction::new(step).offset();
            ((dy << 16) + dx) as u32
        });
        let (mut at, mut heading) = (at.pack(), heading);
        while place != root {
            let step = tree.back(place);
            waypoints[count] = at;
            count += usize::from(heading != step);
            (at, heading, place) =
                (at.wrapping_add(moves[step]), step, place.wrapping_add(strides[step]));
        }
        (self.count, self.at, self.heading) = (count, Cell::unpack(at), heading);
    }
}

impl RegionQuery {
    /// The waypoints, and the places among them from which a link leads on.
    #[inline(always)]
    pub(super) fn trace(
        &mut self,
        index: &RegionIndex,
        from: Cell,
        start: RegionId,
        best: Best,
        learned: Option<&Learned>,
    ) -> (Vec<Cell>, Vec<usize>) {
        let tables = &index.tables;
        self.find_hops(tables, from, start, best.exit);
        let RegionQuery { trail, floods, notes, goals, .. } = self;
        (trail.count, trail.at, trail.heading) = (0, best.exit, NO_HEADING);
        trail.links.clear();
        let region = tables.region(best.region);
        trail.make_room(region.frame.places.into());
        if let Some((learned, tail)) = learned.zip(best.tail) {
            trail.take_up(learned, tail);
        } else if let Some(flood) = notes[best.region as usize].backward.checked_sub(1) {
            let mut steps = std::mem::take(&mut trail.last_steps);
            floods[flood as usize].retrace::<true>(best.exit, |step| {
                steps.push(step);
                trail.at = trail.at.moved(step, 1);
            });
            steps.drain(..).rev().for_each(|step| trail.step(step.reversed()));
            trail.last_steps = steps;
        } else {
            trail.at = goals[0].0;
            trail.descend(tables, region, best.slot);
        }

        for place in 0..trail.hops.len() {
            let (count, heading) = (trail.count as u32, trail.heading as u32);
            trail.gates[place].1 = Tail { first: 0, count, heading };
            match trail.hops[place] {
                Hop::Tree(id, slot) => {
                    trail.make_room(tables.region(id).frame.places.into());
                    trail.descend(tables, tables.region(id), slot);
                }
                Hop::Flood(id) => {
                    trail.make_room(tables.region(id).frame.places.into());
                    let flood = &floods[notes[id as usize].forward as usize - 1];
                    flood.retrace::<false>(trail.at, |step| trail.step(step));
                }
                Hop::Link(start) => {
                    trail.make_room(1);
                    trail.waypoints[trail.count] = trail.at.pack();
                    (trail.count, trail.at, trail.heading) = (trail.count + 1, start, NO_HEADING);
                    trail.links.push(trail.count);
                }
            }
        }
        trail.waypoints[trail.count] = trail.at.pack();
        let waypoints =
            trail.waypoints[..=trail.count].iter().rev().map(|&cell| Cell::unpack(cell)).collect();
        (waypoints, trail.links.iter().rev().map(|link| trail.count - link).collect())
    }

    /// Lists the hops first, so that the trees of all of them are fetched together.
    #[inline(always)]
    fn find_hops(&mut self, tables: &Tables, from: Cell, start: RegionId, mut at: Cell) {
        self.trail.hops.clear();
        self.trail.gates.clear();
        while at != from {
            let gate = tables.gates.at(at).expect("hops meet at gates");
            self.trail.gates.push((gate, Tail::default()));
            match self.vias[gate as usize] {
                Via::Table(id) => {
                    let (region, label) = (tables.region(id), self.labels[gate as usize]);
                    let mut slots = tables.gates.slots[gate as usize].all();
                    let (_, own) = slots.find(|own| own.0 == id).expect("it is in the region");
                    let is_tight = |&slot: &usize| {
                        let before = self.labels[tables.gates_of(region)[slot] as usize];
                        slot != own && before + tables.row(region, slot)[own] == label
                    };
                    let mut taken = SlotSet(
                        self.front.as_ref().expect("it has run").regions[id as usize].taken,
                    );
                    let slot = taken.find(is_tight).expect("some gate gave it its label");
                    prefetch_all(tables.tree(region, slot).0);
                    self.trail.hops.push(Hop::Tree(id, slot));
                    at = region.frame.cell(tables.ports(region)[slot].offset);
                }
                Via::Flood(id) => {
                    self.trail.hops.push(Hop::Flood(id));
                    if id == start && !self.notes[id as usize].is_overlaid {
                        return;
                    }
                    let flood = &self.floods[self.notes[id as usize].forward as usize - 1];
                    flood.retrace::<false>(at, |step| at = at.moved(step, 1));
                }
                Via::Link(gate) => {
                    at = tables.gates.cell(gate);
                    self.trail.hops.push(Hop::Link(at));
                }
            }
        }
    }
}
