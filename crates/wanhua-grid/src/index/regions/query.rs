//! A whole query, and its scratch memory.

use fearless_simd::{Level, dispatch};

use super::flood::LocalFlood;
use super::front::Front;
use super::gates::GateId;
use super::heuristic::{Choice, GateHeuristic};
use super::learned::{Learned, Tail};
use super::partition::NO_REGION;
use super::search::GateSearch;
use super::trace::Trail;
use super::{EXACT, RegionId, RegionIndex};
use crate::Cell;
use crate::cpu::accelerated;
use crate::index::{Answer, Effort};
use crate::map::length::Length;
use crate::map::rectangle::Rectangle;
use crate::profile::View;

/// How a gate came by its label.
#[derive(Clone, Copy)]
pub(super) enum Via {
    Table(RegionId),
    Flood(RegionId),
    Link(GateId),
}

/// What a query has to do with one region.
#[derive(Clone, Copy, Default)]
pub(super) struct Notes {
    is_listed: bool,
    /// Whether the query's overlay touches it, so that its table does not hold.
    pub(super) is_overlaid: bool,
    pub(super) choice: Option<Choice>,
    /// One more than the places in `floods` of those from the start and to the goals, or 0.
    pub(super) forward: u32,
    pub(super) backward: u32,
    /// One more than the place in `goals` of its last, or 0.
    pub(super) last_goal: u32,
}

/// The scratch memory of queries. One serves any index.
#[derive(Default)]
pub(crate) struct RegionQuery {
    /// For each gate: the length from the start, that with the bound on the rest, and how it was reached.
    pub(super) labels: Vec<f64>,
    pub(super) keys: Vec<f64>,
    pub(super) vias: Vec<Via>,
    pub(super) notes: Vec<Notes>,
    pub(super) listed: Vec<RegionId>,
    /// Lists of each region's goals: each with the `last_goal` before it.
    pub(super) goals: Vec<(Cell, u32)>,
    pub(super) floods: Vec<LocalFlood>,
    pub(super) floods_used: usize,
    /// For a lone goal, the length to it from each gate of its region, if trees gave them.
    pub(super) exits: Vec<f64>,
    pub(super) front: Option<Box<Front>>,
    pub(super) trail: Trail,
}

/// The best path so far: its length, and the region and cell from which the last leg leads on.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) length: f64,
    pub(super) region: RegionId,
    pub(super) exit: Cell,
    /// The slot of that cell, unless it is the start.
    pub(super) slot: usize,
    /// The last leg, if it is the rest of an earlier path.
    pub(super) tail: Option<Tail>,
}

impl RegionQuery {
    /// The shortest path from a cell on which the unit stands to any of some others, which do not
    /// include it. The waypoints are left out unless they `are_wanted`.
    pub(crate) fn find(
        &mut self,
        index: &RegionIndex,
        view: &View<'_>,
        (from, goals): (Cell, &[Cell]),
        are_wanted: bool,
        learned: Option<&mut Learned>,
        effort: &mut Effort<'_>,
    ) -> Answer {
        let Some(start) = index.partition.first_holder(from) else { return Answer::Unreachable };
        let mut front = self.front.take().unwrap_or_default();
        self.reset(index, &mut front);
        let goal_regions = self.note_goals(index, goals);
        for &cell in view.blocked().iter().chain(view.surcharged()) {
            index
                .partition
                .regions_at(cell)
                .for_each(|region| self.list(region).is_overlaid = true);
        }
        let area = Rectangle::round(goals.iter().copied()).unwrap_or_default();
        let heuristic = GateHeuristic::new(&index.landmarks, view, area);
        let known = learned.as_deref().filter(|learned| !learned.is_empty());
        let best = dispatch!(Level::new(), simd => {
            let (query, front) = (&mut *self, &mut *front);
            let mut search = GateSearch { simd, query, front, index, view, heuristic, learned: known };
            search.run(from, start, goal_regions, effort)
        });
        self.front = Some(front);
        let answer = match best.length {
            length if effort.longest < EXACT as Length && length > effort.longest as f64 => {
                Answer::TooLong
            }
            f64::INFINITY => Answer::Unreachable,
            EXACT.. => Answer::Unknown,
            length if !are_wanted => Answer::Found(length as Length, Vec::new(), Vec::new()),
            length => {
                let (waypoints, links) = accelerated(
                    #[inline(always)]
                    || self.trace(index, from, start, best, known),
                );
                Answer::Found(length as Length, waypoints, links)
            }
        };
        if let Some(learned) = learned
            && are_wanted
            && matches!(answer, Answer::Found(..))
            && !effort.is_spent()
        {
            self.teach(index, best.length, learned);
        }
        for id in labelled(&self.listed, &self.notes) {
            let gates = index.tables.gates_of(index.tables.region(id));
            gates.iter().for_each(|&gate| self.labels[gate as usize] = f64::INFINITY);
        }
        answer
    }

    /// For a query that has just traced a shortest path of this length.
    fn teach(&self, index: &RegionIndex, length: f64, learned: &mut Learned) {
        let tables = &index.tables;
        learned.make_room(tables.gates.slots.len());
        for region in labelled(&self.listed, &self.notes).map(|id| tables.region(id)) {
            for (&gate, port) in tables.gates_of(region).iter().zip(tables.ports(region)) {
                let rest = length - self.labels[gate as usize];
                learned.raise(gate, region.frame.cell(port.offset), rest);
            }
        }
        self.trail.keep_in(learned);
    }

    fn reset(&mut self, index: &RegionIndex, front: &mut Front) {
        self.listed.drain(..).for_each(|region| self.notes[region as usize] = Notes::default());
        self.goals.clear();
        self.exits.clear();
        self.floods_used = 0;
        front.clear();
        front.make_room(&index.tables);
        let (gates, regions) = (&index.tables.gates.slots, &index.tables.regions);
        if self.labels.len() < gates.len() {
            self.labels.resize(gates.room(), f64::INFINITY);
            self.keys.resize(gates.room(), 0.0);
            self.vias.resize(gates.room(), Via::Table(NO_REGION));
        }
        if self.notes.len() < regions.len() {
            self.notes.resize(regions.room(), Notes::default());
        }
    }

    #[inline(always)]
    pub(super) fn list(&mut self, region: RegionId) -> &mut Notes {
        let notes = &mut self.notes[region as usize];
        if !std::mem::replace(&mut notes.is_listed, true) {
            self.listed.push(region);
        }
        notes
    }

    /// Gives each goal to one of its regions, which are then the first so many that are listed.
    fn note_goals(&mut self, index: &RegionIndex, goals: &[Cell]) -> usize {
        for &goal in goals {
            if let Some(region) = index.partition.first_holder(goal) {
                let place = self.goals.len() as u32 + 1;
                let before = std::mem::replace(&mut self.list(region).last_goal, place);
                self.goals.push((goal, before));
            }
        }
        self.listed.len()
    }
}

/// Each gate that has a label is in one of these regions, which have had lanes chosen.
fn labelled(listed: &[RegionId], notes: &[Notes]) -> impl Iterator<Item = RegionId> {
    listed.iter().copied().filter(|&id| notes[id as usize].choice.is_some())
}
