//! Contracting the nodes that have few neighbours, in an order that keeps the hierarchy low.

use super::core_graph::Core;
use super::edge::{Course, Edge, NO_PATH, NodeId, PackedCourse};
use super::hierarchy::{Hierarchy, Shortcut};
use super::neighbourhood::Neighbourhood;
use super::trace::Leg;
use crate::Cell;
use crate::bytes::{Decode, Encode};

/// A node with more neighbours stays in the core. A lower limit slows queries, and a higher one
/// slows repairs. Mazes dissolve whole under it; open ground keeps a core. A course can name 14.
const MOST_NEIGHBOURS: usize = 12;

/// An edge stores up to this many turns, to be copied whole. A longer one is split when it is read.
const MOST_STORED_TURNS: usize = 128;

/// Priorities stop here, so a node never has more ancestors than this.
const PRIORITIES: usize = 512;

#[derive(Clone, Encode, Decode)]
pub(super) struct Contractor {
    /// The nodes of each priority. An entry counts only while its node still has that priority.
    queues: Vec<Vec<NodeId>>,
    /// Whether this round of repair contracts only the nodes that cost it least.
    pub(super) is_sparing: bool,
    lowest: usize,
    queued: usize,
    /// The shortest shortcut below between each two neighbours, the later one first.
    #[borsh(skip)]
    between: Box<[[Shortcut; MOST_NEIGHBOURS]; MOST_NEIGHBOURS]>,
    #[borsh(skip)]
    rising: Vec<Edge>,
    #[borsh(skip)]
    inherited: Vec<Shortcut>,
    #[borsh(skip)]
    turns: Vec<u32>,
    #[borsh(skip)]
    legs: Vec<Leg>,
    #[borsh(skip)]
    path: Vec<Cell>,
}

impl Contractor {
    pub(super) fn new() -> Contractor {
        Contractor {
            queues: vec![Vec::new(); PRIORITIES],
            is_sparing: false,
            lowest: PRIORITIES,
            queued: 0,
            between: Box::new([[Shortcut::default(); MOST_NEIGHBOURS]; MOST_NEIGHBOURS]),
            rising: Vec::new(),
            inherited: Vec::new(),
            turns: Vec::new(),
            legs: Vec::new(),
            path: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        const WHEN_EMPTY: usize = 64 * PRIORITIES;
        WHEN_EMPTY + 2 * self.queued * size_of::<NodeId>()
    }

    fn most_neighbours(&self, height: usize) -> usize {
        if self.is_sparing { 9.min(5 + height / 2) } else { MOST_NEIGHBOURS }
    }

    /// Queues a node by lower bounds on its degree and height. Counting height keeps a corridor
    /// from becoming a chain.
    fn queue(&mut self, hierarchy: &mut Hierarchy, node: NodeId, degree: usize, height: usize) {
        let priority = 1 + 2 * degree + height;
        let notes = &mut hierarchy.notes[node as usize];
        notes.degree = degree.min(u8::MAX.into()) as u8;
        if degree > self.most_neighbours(height) || priority >= PRIORITIES {
            notes.priority = 0;
        } else if std::mem::replace(&mut notes.priority, priority as u16) != priority as u16 {
            self.queues[priority].push(node);
            self.lowest = self.lowest.min(priority);
            self.queued += 1;
        }
    }

    /// Queues a node whose neighbours are yet to be counted.
    pub(super) fn consider(&mut self, hierarchy: &mut Hierarchy, node: NodeId) {
        let seen = hierarchy
            .seen(node)
            .iter()
            .filter(|&&seen| !hierarchy.node(seen).is_contracted)
            .count();
        let widest =
            hierarchy.below(node).iter().map(|&root| hierarchy.rising(root).len() - 1).max();
        self.queue(hierarchy, node, seen.max(widest.unwrap_or(0)), height(hierarchy, node));
    }

    /// Deals with the first node in the queue, and returns the work that it took.
    pub(super) fn step(
        &mut self,
        hierarchy: &mut Hierarchy,
        core: &mut Core,
        near: &mut Neighbourhood,
    ) -> Option<usize> {
        let node = loop {
            if self.queued == 0 {
                return None;
            }
            match self.queues[self.lowest].pop() {
                Some(node) => break node,
                None => {
                    self.queues[self.lowest].shrink_to(64);
                    self.lowest += 1;
                }
            }
        };
        self.queued -= 1;
        if self.queued == 0 {
            self.queues[self.lowest].shrink_to(64);
        }
        if usize::from(hierarchy.notes[node as usize].priority) != self.lowest {
            return Some(0);
        }
        hierarchy.notes[node as usize].priority = 0;
        let (degree, height) = (near.count(hierarchy, node), height(hierarchy, node));
        if degree > self.most_neighbours(height) || 1 + 2 * degree + height > self.lowest {
            self.queue(hierarchy, node, degree, height);
            return Some(1 + degree / 8);
        }

        near.gather(hierarchy, node);
        debug_assert_eq!(near.edges.len(), degree);
        core.dismiss(hierarchy, node);
        self.inherit(hierarchy, near, node);
        self.store_turns(hierarchy, node);
        hierarchy.contract(node, &self.rising, &self.inherited, &self.turns);
        hierarchy.notes[node as usize].height = height as u16;
        for neighbour in near.edges.iter().map(|edge| edge.to.node()) {
            let notes = &hierarchy.notes[neighbour as usize];
            let known = if notes.is_unsettled { usize::from(notes.degree) } else { 0 };
            hierarchy.unsettle(neighbour);
            self.queue(hierarchy, neighbour, known.max(degree) - 1, height + 1);
        }
        Some(4 + degree + degree * degree / 8)
    }

    /// Works out the rising edges, real paths first, and the shortcuts to keep from below.
    fn inherit(&mut self, hierarchy: &Hierarchy, near: &Neighbourhood, node: NodeId) {
        let edges = &near.edges[..];
        for (later, row) in self.between[..edges.len()].iter_mut().enumerate() {
            row[..later].iter_mut().for_each(|shortcut| shortcut.length = NO_PATH);
        }
        for &child in hierarchy.below(node) {
            let rising = hierarchy.rising(child);
            hierarchy.shortcuts(child, |shortcut| {
                let ends = shortcut.ends.map(|end| rising[usize::from(end)].to.node());
                if shortcut.length < NO_PATH && !ends.contains(&node) {
                    let [one, other] = ends.map(|end| near.place(end));
                    let best = &mut self.between[one.max(other)][one.min(other)];
                    if shortcut.length < best.length {
                        *best = Shortcut { ends: [one as u8, other as u8], ..shortcut };
                    }
                }
            });
        }

        self.inherited.clear();
        let mut is_real: [bool; MOST_NEIGHBOURS] =
            std::array::from_fn(|place| edges.get(place).is_some_and(|edge| edge.length < NO_PATH));
        for (one, row) in self.between[..edges.len()].iter().enumerate() {
            for (other, shortcut) in row[..one].iter().enumerate() {
                let lengths = [edges[one].length, edges[other].length];
                is_real[one] &= lengths[0] <= lengths[1] + shortcut.length;
                is_real[other] &= lengths[1] <= lengths[0] + shortcut.length;
                if shortcut.length < NO_PATH.min(lengths[0] + lengths[1]) {
                    self.inherited.push(*shortcut);
                }
            }
        }

        self.rising.clear();
        let mut new_places = [0; MOST_NEIGHBOURS];
        for wanted in [true, false] {
            for place in (0..edges.len()).filter(|&place| is_real[place] == wanted) {
                new_places[place] = self.rising.len() as u8;
                let length = if wanted { edges[place].length } else { NO_PATH };
                self.rising.push(Edge { length, ..edges[place] });
            }
        }
        for shortcut in &mut self.inherited {
            shortcut.ends = shortcut.ends.map(|end| new_places[usize::from(end)]);
        }
    }

    fn store_turns(&mut self, hierarchy: &Hierarchy, node: NodeId) {
        self.turns.clear();
        for edge in self.rising.iter_mut().filter(|edge| edge.length < NO_PATH) {
            if edge.course == PackedCourse::DIRECT {
                continue;
            }
            self.path.clear();
            self.path.push(hierarchy.node(node).cell());
            let enough = MOST_STORED_TURNS + 3;
            self.legs.push(Leg { owner: node, course: edge.course, to: edge.to.node() });
            hierarchy.trace(&mut self.legs, &mut self.path, enough);
            if self.path.len() < enough {
                let (start, turns) = (self.turns.len(), &self.path[1..self.path.len() - 1]);
                self.turns.extend(turns.iter().map(|turn| turn.pack()));
                edge.course = PackedCourse::new(Course::Stored { start, count: turns.len() });
            }
        }
    }
}

/// The height that a node would have if it were contracted now.
fn height(hierarchy: &Hierarchy, node: NodeId) -> usize {
    let roots = hierarchy.below(node).iter();
    roots.map(|&root| usize::from(hierarchy.notes[root as usize].height) + 1).max().unwrap_or(0)
}
