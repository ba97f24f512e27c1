//! Bringing the index up to date, in pieces small enough to stop between.
//!
//! Blocking and opening are repaired alike, and building is a repair in which every corner is new.

use fearless_simd::{Level, dispatch};

use super::edge::{MOST_NODES, NodeId};
use super::held::{Heap, Nodes};
use super::{Index, TooLarge};
use crate::Cell;
use crate::cpu::accelerated;
use crate::walls::{Footing, Walls};
use crate::work::Allowance;

/// What it costs, in steps, to take in a flipped cell that has no flipped neighbours.
const STEPS_OF_A_FLIP: usize = 64;

/// How often the size of the index is held to its cap.
const STEPS_BETWEEN_CHECKS: usize = 256;

/// The stages of one round of repair, in order. Edits that come during a round wait for the next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    /// The index is true to the map that it last saw. Lanes are laid afresh here.
    #[default]
    Settled,
    /// Take in flipped cells, and find the corners that saw them.
    Survey,
    /// Those corners look again. One that sees a change is put back in the graph.
    Look,
    /// Queue each unsettled node for elimination.
    Queue,
    Eliminate,
    /// Those that are left take places in the core.
    Admit,
    /// They get their edges there.
    Connect,
    /// The landmarks learn of shorter ways.
    Mend,
}

#[derive(Clone, Default)]
pub(super) struct Progress {
    stage: Stage,
    /// The cells that may differ from the map that the index last saw.
    flipped: Vec<Cell>,
    /// The corners that must look again.
    stale: Vec<NodeId>,
    /// How many of the unsettled nodes this stage has dealt with.
    cursor: usize,
    work: usize,
    members_changed: usize,
}

impl Progress {
    pub(super) fn bytes(&self) -> usize {
        self.flipped.heap_bytes() + self.stale.heap_bytes()
    }

    pub(super) fn is_current(&self) -> bool {
        self.stage == Stage::Settled && self.flipped.is_empty()
    }
}

impl Index {
    /// Notes cells that were flipped, for repair to take in.
    pub(crate) fn notice(&mut self, walls: &Walls, flipped: &[Cell]) {
        let waiting = &mut self.progress.flipped;
        waiting.extend(flipped);
        // A game that never repairs must not fill the memory with one door's comings and goings.
        if waiting.len() > 2 * self.node_at.len() {
            waiting.sort_unstable();
            waiting.dedup();
            waiting.retain(|&cell| walls.is_wall(cell) != self.sight.walls.is_wall(cell));
        }
    }

    /// Repairs as far as the allowance goes, and says whether all is done.
    pub(crate) fn repair(
        &mut self,
        walls: &Walls,
        allowance: &mut Allowance,
    ) -> Result<bool, TooLarge> {
        let mut unchecked = 0;
        while !allowance.is_spent()
            && let Some(work) = self.step(walls, allowance)
        {
            allowance.spend(work);
            self.progress.work += work;
            unchecked += work;
            if unchecked >= STEPS_BETWEEN_CHECKS || self.progress.stage == Stage::Survey {
                self.check_size()?;
                unchecked = 0;
            }
        }
        self.check_size()?;
        Ok(self.is_repaired())
    }

    pub(crate) fn is_repaired(&self) -> bool {
        self.progress.is_current() && !self.landmarks.is_due()
    }

    /// Makes a node for a corner of a new index.
    pub(super) fn add_first(&mut self, cell: Cell) {
        self.add_node(cell);
        self.progress.stage = Stage::Look;
    }

    /// Does one piece of work and returns its size, or `None` if there is no more.
    fn step(&mut self, walls: &Walls, allowance: &Allowance) -> Option<usize> {
        let (work, next) = match self.progress.stage {
            Stage::Settled if self.progress.flipped.is_empty() => {
                return self.landmarks.relay(&mut self.core);
            }
            Stage::Settled => {
                (self.progress.work, self.progress.members_changed) = (0, 0);
                (None, Stage::Survey)
            }
            Stage::Survey => {
                (self.survey(walls, 1 + allowance.left() / STEPS_OF_A_FLIP), Stage::Look)
            }
            Stage::Look => (self.progress.stale.pop().map(|node| self.look(node)), Stage::Queue),
            Stage::Queue => (self.next_unsettled().map(|node| self.queue(node)), Stage::Eliminate),
            Stage::Eliminate => {
                let Index { eliminator, forest, core, neighbourhood, .. } = self;
                (eliminator.step(forest, core, neighbourhood), Stage::Admit)
            }
            Stage::Admit => (self.next_unsettled().map(|node| self.admit(node)), Stage::Connect),
            Stage::Connect => (self.next_unsettled().map(|node| self.connect(node)), Stage::Mend),
            Stage::Mend => (
                dispatch!(Level::new(), simd => self.landmarks.mend(simd, &mut self.core)),
                Stage::Settled,
            ),
        };
        if work.is_none() {
            (self.progress.stage, self.progress.cursor) = (next, 0);
            if next == Stage::Settled {
                self.end_round();
            }
        }
        work.or(Some(0))
    }

    fn next_unsettled(&mut self) -> Option<NodeId> {
        self.progress.cursor += 1;
        self.forest.unsettled.get(self.progress.cursor - 1).copied()
    }

    fn end_round(&mut self) {
        let progress = &mut self.progress;
        self.landmarks.earn(&self.core, progress.work, progress.members_changed);
        self.forest.unsettled.clear();
        self.forest.unsettled.shrink_to(1024);
        progress.stale.shrink_to(1024);
        progress.flipped.shrink_to(1024);
    }

    /// Takes in up to `count` cells. The more at once the cheaper, since they hide each other.
    fn survey(&mut self, walls: &Walls, count: usize) -> Option<usize> {
        let waiting = &mut self.progress.flipped;
        if waiting.is_empty() {
            return None;
        }
        let cells = waiting.drain(waiting.len().saturating_sub(count)..);
        let mut concerned = Vec::new();
        let changed = self.sight.update(walls, cells, &mut concerned);
        for &cell in &concerned {
            if let Some(node) = self.node_at(cell) {
                self.mark_stale(node);
            }
        }
        for &(cell, is_corner) in &changed {
            match (self.node_at(cell), is_corner) {
                (None, true) => self.add_node(cell),
                (None, false) => {}
                (Some(node), true) => self.mark_stale(node),
                (Some(node), false) => {
                    self.mark_stale(node);
                    self.forest.notes[node as usize].is_gone = true;
                    self.set_node_at(cell, None);
                }
            }
        }
        Some(1 + 4 * changed.len() + concerned.len() / 2)
    }

    fn add_node(&mut self, cell: Cell) {
        if self.forest.nodes.len() >= MOST_NODES {
            return;
        }
        let node = self.forest.add(cell, self.sight.walls.around(cell));
        self.set_node_at(cell, Some(node));
        self.mark_stale(node);
    }

    fn mark_stale(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.forest.notes[node as usize].is_stale, true) {
            self.progress.stale.push(node);
        }
    }

    fn look(&mut self, node: NodeId) -> usize {
        let index = node as usize;
        let cell = self.forest.node(node).cell();
        let around = self.sight.walls.around(cell);
        let is_gone = self.forest.notes[index].is_gone;
        let mut seen = std::mem::take(&mut self.seen);
        seen.clear();
        if !is_gone {
            let wedges = self.sight.corners.wedges(around);
            accelerated(
                #[inline(always)]
                || {
                    self.sight
                        .corners_from(cell, wedges, |corner| seen.push(self.corner_node(corner)))
                },
            );
        }
        let mut work = 4 + seen.len() / 2;
        self.forest.notes[index].is_stale = false;
        if is_gone
            || around != self.forest.node(node).around
            || seen[..] != self.forest.notes[index].seen[..]
        {
            work += self.forest.restore(node);
            self.forest.nodes[index].around = around;
            self.forest.held.set(&mut self.forest.notes[index].seen, Nodes::from_slice(&seen));
        }
        self.seen = seen;
        work
    }

    fn queue(&mut self, node: NodeId) -> usize {
        if self.forest.notes[node as usize].is_gone {
            self.core.dismiss(&mut self.forest, node);
            self.forest.recycle(node);
        } else {
            self.eliminator.consider(&mut self.forest, node);
        }
        1
    }

    fn is_in_graph(&self, node: NodeId) -> bool {
        !self.forest.node(node).is_eliminated && !self.forest.notes[node as usize].is_gone
    }

    fn admit(&mut self, node: NodeId) -> usize {
        self.forest.notes[node as usize].is_unsettled = false;
        if self.is_in_graph(node) {
            self.core.admit(&mut self.forest, node);
        }
        1
    }

    fn connect(&mut self, node: NodeId) -> usize {
        if !self.is_in_graph(node) {
            return 1;
        }
        let work = self.core.connect(&self.forest, &mut self.neighbourhood, node);
        self.landmarks.notice(&mut self.core, self.forest.node(node).above);
        self.progress.members_changed += 1;
        work
    }
}
