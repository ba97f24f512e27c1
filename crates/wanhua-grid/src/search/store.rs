//! The node store of the tuned searches: a flat array with a slot for each cell.

use std::hash::{Hash, Hasher};

use wanhua_search::{Node, NodeId, Seen, Store, Way};

use crate::Cell;
use crate::cell::Direction;
use crate::length::Length;

/// A cell, with how the search came to it. Two spots are the same state if their cells are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub(super) cell: Cell,
    /// The direction of the last step, unless the search has leapt here.
    pub(super) arrival: Direction,
    /// The elbows of a corridor that lie between the parent and this cell.
    pub(super) elbows: u8,
}

impl Spot {
    /// One more than this stands for a leap.
    pub(super) const MOST_ELBOWS: u8 = u8::MAX - 1;

    /// The start, or the far end of a link.
    pub(super) fn leapt_to(cell: Cell) -> Spot {
        Spot { cell, arrival: Direction::EAST, elbows: u8::MAX }
    }

    #[inline(always)]
    pub(super) fn has_leapt(&self) -> bool {
        self.elbows > Spot::MOST_ELBOWS
    }

    #[inline(always)]
    pub(super) fn new(cell: Cell, arrival: Direction) -> Spot {
        Spot { cell, arrival, elbows: 0 }
    }
}

impl PartialEq for Spot {
    fn eq(&self, other: &Spot) -> bool {
        self.cell == other.cell
    }
}

impl Eq for Spot {}

impl Hash for Spot {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.cell.pack().hash(hasher);
    }
}

/// `g`, and a word that holds, from the top: the search's number (20 bits), whether the node is
/// closed (1), its arrival (3), its elbows (8) and its parent (32).
///
/// These are bare words so that a zeroed array of them comes untouched from the system.
type Slot = [u64; 2];

const NUMBER_SHIFT: u32 = 44;
const CLOSED: u64 = 1 << 43;
const ARRIVAL_SHIFT: u32 = 40;
const ELBOWS_SHIFT: u32 = 32;

/// The slots, between searches. A search number stands in for clearing them.
#[derive(Default)]
pub(super) struct Slots {
    slots: Vec<Slot>,
    width: usize,
    /// The search's number, in its place in a slot. No slot of an earlier search is as great.
    stamp: u64,
}

impl Slots {
    pub(super) fn clear(&mut self, width: usize, height: usize) {
        (self.width, self.stamp) = (width, self.stamp.wrapping_add(1 << NUMBER_SHIFT));
        if self.slots.len() < width * height || self.stamp == 0 {
            (self.slots, self.stamp) = (vec![[0; 2]; width * height], 1 << NUMBER_SHIFT);
        }
    }

    pub(super) fn store(&mut self) -> FlatStore<'_> {
        FlatStore { slots: &mut self.slots, width: self.width, stamp: self.stamp }
    }

    pub(super) fn length_to(&self, cell: Cell) -> Option<Length> {
        let [g, rest] = self.slots[cell.y as usize * self.width + cell.x as usize];
        (rest >= self.stamp).then_some(g)
    }
}

/// A node's number is its packed cell. A better way overwrites the old one, which is sound because
/// the grid's heuristic is consistent: no node with children is ever improved. Depths are not kept.
pub(super) struct FlatStore<'a> {
    slots: &'a mut [Slot],
    width: usize,
    stamp: u64,
}

impl FlatStore<'_> {
    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }
}

impl Store<Spot, Length> for FlatStore<'_> {
    type Slot = Cell;

    #[inline(always)]
    fn look_up(&self, node: &Node<Spot, Length>) -> (Seen<Length>, Cell) {
        let [g, rest] = self.slots[self.index(node.state.cell)];
        let seen = if rest < self.stamp {
            Seen::Never
        } else if rest & CLOSED == 0 {
            Seen::Open(Way { g, depth: 0 })
        } else {
            Seen::Closed(Way { g, depth: 0 })
        };
        (seen, node.state.cell)
    }

    #[inline(always)]
    fn next_id(&self, cell: &Cell) -> NodeId {
        cell.pack()
    }

    #[inline(always)]
    fn insert(&mut self, cell: Cell, node: Node<Spot, Length>) {
        let arrival = (node.state.arrival.index() as u64) << ARRIVAL_SHIFT;
        let elbows = u64::from(node.state.elbows) << ELBOWS_SHIFT;
        let index = self.index(cell);
        self.slots[index] = [node.g, self.stamp | arrival | elbows | u64::from(node.parent)];
    }

    #[inline(always)]
    fn close(&mut self, id: NodeId) -> Option<Node<Spot, Length>> {
        let index = self.index(Cell::unpack(id));
        let rest = &mut self.slots[index][1];
        let was_open = *rest & CLOSED == 0;
        *rest |= CLOSED;
        was_open.then(|| self.node(id))
    }

    #[inline(always)]
    fn node(&self, id: NodeId) -> Node<Spot, Length> {
        let cell = Cell::unpack(id);
        let [g, rest] = self.slots[self.index(cell)];
        let arrival = Direction::new((rest >> ARRIVAL_SHIFT) as usize);
        let state = Spot { cell, arrival, elbows: (rest >> ELBOWS_SHIFT) as u8 };
        Node { state, g, depth: 0, parent: rest as NodeId }
    }

    #[inline(always)]
    fn held(&self) -> usize {
        0
    }
}
