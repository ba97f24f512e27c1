//! Eliminating the nodes that have few neighbours, in an order that keeps the forest low.

use super::core::Core;
use super::corners::Sector;
use super::edge::{Course, Edge, NO_WAY, NodeId, PackedCourse};
use super::forest::{Forest, Shortcut};
use super::neighbourhood::Neighbourhood;
use super::trace::Leg;
use crate::Cell;

/// A node with more neighbours stays in the core. A lower limit slows queries, and a higher one
/// slows repairs. Mazes dissolve whole under it; open ground keeps a core. A course can name 14.
const MOST_NEIGHBOURS: usize = 12;

/// An edge stores up to this many turns, to be copied whole. A longer one is split when it is read.
const MOST_STORED_TURNS: usize = 128;

/// Priorities stop here, so a node never has more ancestors than this.
const PRIORITIES: usize = 512;

#[derive(Clone)]
pub(super) struct Eliminator {
    /// The nodes of each priority. An entry counts only while its node still has that priority.
    queues: Vec<Vec<NodeId>>,
    lowest: usize,
    queued: usize,
    /// The shortest shortcut below between each two neighbours, the later one first.
    between: Box<[[Shortcut; MOST_NEIGHBOURS]; MOST_NEIGHBOURS]>,
    rising: Vec<Edge>,
    inherited: Vec<Shortcut>,
    turns: Vec<u32>,
    legs: Vec<Leg>,
    way: Vec<Cell>,
}

impl Eliminator {
    pub(super) fn new() -> Eliminator {
        let none = Shortcut {
            length: NO_WAY,
            via: PackedCourse::DIRECT,
            ends: [0; 2],
            sectors: [Sector::new(0); 2],
        };
        Eliminator {
            queues: vec![Vec::new(); PRIORITIES],
            lowest: PRIORITIES,
            queued: 0,
            between: Box::new([[none; MOST_NEIGHBOURS]; MOST_NEIGHBOURS]),
            rising: Vec::new(),
            inherited: Vec::new(),
            turns: Vec::new(),
            legs: Vec::new(),
            way: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        const WHEN_EMPTY: usize = 64 * PRIORITIES;
        WHEN_EMPTY + 2 * self.queued * size_of::<NodeId>()
    }

    /// Queues a node by lower bounds on its degree and height. Counting height keeps a corridor
    /// from becoming a chain.
    fn queue(&mut self, forest: &mut Forest, node: NodeId, degree: usize, height: usize) {
        let priority = 1 + 2 * degree + height;
        let notes = &mut forest.notes[node as usize];
        notes.degree = degree.min(u8::MAX.into()) as u8;
        if degree > MOST_NEIGHBOURS || priority >= PRIORITIES {
            notes.priority = 0;
        } else if std::mem::replace(&mut notes.priority, priority as u16) != priority as u16 {
            self.queues[priority].push(node);
            self.lowest = self.lowest.min(priority);
            self.queued += 1;
        }
    }

    /// Queues a node whose neighbours are yet to be counted.
    pub(super) fn consider(&mut self, forest: &mut Forest, node: NodeId) {
        let notes = &forest.notes[node as usize];
        let seen = notes.seen.iter().filter(|&&seen| !forest.node(seen).is_eliminated).count();
        let widest = notes.below.iter().map(|&root| forest.node(root).rising.len() - 1).max();
        self.queue(forest, node, seen.max(widest.unwrap_or(0)), height(forest, node));
    }

    /// Deals with the first node in the queue, and returns the work that it took.
    pub(super) fn step(
        &mut self,
        forest: &mut Forest,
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
        if usize::from(forest.notes[node as usize].priority) != self.lowest {
            return Some(0);
        }
        forest.notes[node as usize].priority = 0;
        let (degree, height) = (near.count(forest, node), height(forest, node));
        if degree > MOST_NEIGHBOURS || 1 + 2 * degree + height > self.lowest {
            self.queue(forest, node, degree, height);
            return Some(1 + degree / 8);
        }

        near.gather(forest, node);
        debug_assert_eq!(near.edges.len(), degree);
        core.dismiss(forest, node);
        self.inherit(forest, near, node);
        self.store_turns(forest, node);
        self.take_out(forest, node, height);
        for neighbour in near.edges.iter().map(|edge| edge.to.node()) {
            let notes = &forest.notes[neighbour as usize];
            let known = if notes.is_unsettled { usize::from(notes.degree) } else { 0 };
            forest.unsettle(neighbour);
            self.queue(forest, neighbour, known.max(degree) - 1, height + 1);
        }
        Some(4 + degree + degree * degree / 8)
    }

    /// Works out the rising edges, real ways first, and the shortcuts to keep from below.
    fn inherit(&mut self, forest: &Forest, near: &Neighbourhood, node: NodeId) {
        let edges = &near.edges[..];
        for (later, row) in self.between[..edges.len()].iter_mut().enumerate() {
            row[..later].iter_mut().for_each(|shortcut| shortcut.length = NO_WAY);
        }
        for &child in &forest.notes[node as usize].below {
            let rising = &forest.node(child).rising;
            forest.shortcuts(child, |shortcut| {
                let ends = shortcut.ends.map(|end| rising[usize::from(end)].to.node());
                if shortcut.length < NO_WAY && !ends.contains(&node) {
                    let [one, other] = ends.map(|end| near.place(end));
                    let best = &mut self.between[one.max(other)][one.min(other)];
                    if shortcut.length < best.length {
                        *best = Shortcut { ends: [one as u8, other as u8], ..shortcut };
                    }
                }
            });
        }

        self.inherited.clear();
        let mut is_way: [bool; MOST_NEIGHBOURS] =
            std::array::from_fn(|place| edges.get(place).is_some_and(|edge| edge.length < NO_WAY));
        for (one, row) in self.between[..edges.len()].iter().enumerate() {
            for (other, shortcut) in row[..one].iter().enumerate() {
                let lengths = [edges[one].length, edges[other].length];
                is_way[one] &= lengths[0] <= lengths[1] + shortcut.length;
                is_way[other] &= lengths[1] <= lengths[0] + shortcut.length;
                if shortcut.length < NO_WAY.min(lengths[0] + lengths[1]) {
                    self.inherited.push(*shortcut);
                }
            }
        }

        self.rising.clear();
        let mut new_places = [0; MOST_NEIGHBOURS];
        for wanted in [true, false] {
            for place in (0..edges.len()).filter(|&place| is_way[place] == wanted) {
                new_places[place] = self.rising.len() as u8;
                let length = if wanted { edges[place].length } else { NO_WAY };
                self.rising.push(Edge { length, ..edges[place] });
            }
        }
        for shortcut in &mut self.inherited {
            shortcut.ends = shortcut.ends.map(|end| new_places[usize::from(end)]);
        }
    }

    fn store_turns(&mut self, forest: &Forest, node: NodeId) {
        self.turns.clear();
        for edge in self.rising.iter_mut().filter(|edge| edge.length < NO_WAY) {
            if edge.course == PackedCourse::DIRECT {
                continue;
            }
            self.way.clear();
            self.way.push(forest.node(node).cell());
            let enough = MOST_STORED_TURNS + 3;
            self.legs.push(Leg { owner: node, course: edge.course, to: edge.to.node() });
            forest.trace(&mut self.legs, &mut self.way, enough);
            if self.way.len() < enough {
                let (start, turns) = (self.turns.len(), &self.way[1..self.way.len() - 1]);
                self.turns.extend(turns.iter().map(|turn| turn.pack()));
                edge.course = PackedCourse::new(Course::Stored { start, count: turns.len() });
            }
        }
    }

    fn take_out(&self, forest: &mut Forest, id: NodeId, height: usize) {
        let Forest { nodes, notes, turns, held, .. } = forest;
        for &child in &notes[id as usize].below {
            nodes[child as usize].above = id;
        }
        for edge in &self.rising {
            held.change(&mut notes[edge.to.node() as usize].below, |below| {
                below.retain(|root| nodes[*root as usize].above != id);
                below.push(id);
            });
        }
        held.change(&mut notes[id as usize].below, |children| children.shrink_to_fit());
        held.set(&mut notes[id as usize].inherited, self.inherited[..].into());
        held.set(&mut turns[id as usize], self.turns[..].into());
        let node = &mut nodes[id as usize];
        held.set(&mut node.rising, self.rising[..].into());
        node.way_count = self.rising.iter().filter(|edge| edge.length < NO_WAY).count() as u8;
        node.height = height as u16;
        node.is_eliminated = true;
    }
}

/// The height that a node would have if it were eliminated now.
fn height(forest: &Forest, node: NodeId) -> usize {
    let roots = forest.notes[node as usize].below.iter();
    roots.map(|&root| usize::from(forest.node(root).height) + 1).max().unwrap_or(0)
}
