//! The node store of the tuned searches: a slot for each cell that they meet.

use std::hash::{Hash, Hasher};

use wanhua_search::{Budget, Node, NodeId, Seen, Store, Way};

use crate::Cell;
use crate::bytes::{self, Decode, Encode};
use crate::map::cell::Direction;
use crate::map::length::Length;

/// A cell, with how the search came to it. Two states are the same state if their cells and their
/// headings are.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) cell: Cell,
    /// The direction of the last step, unless it is the start or the end of a link.
    pub(super) arrival: Direction,
    /// The elbows of a corridor that lie between the parent and this cell.
    pub(super) elbows: u8,
    /// 0, unless a strategy of the general search pays for turns. Then 1 more than its last heading.
    pub(super) heading: u8,
}

impl State {
    /// One more than this stands for no last step.
    pub(super) const MOST_ELBOWS: u8 = u8::MAX - 1;

    /// The start, or the far end of a link.
    pub(super) fn without_arrival(cell: Cell) -> State {
        State { cell, arrival: Direction::EAST, elbows: u8::MAX, heading: 0 }
    }

    #[inline(always)]
    pub(super) fn has_no_arrival(&self) -> bool {
        self.elbows > State::MOST_ELBOWS
    }

    #[inline(always)]
    pub(super) fn new(cell: Cell, arrival: Direction) -> State {
        State { cell, arrival, elbows: 0, heading: 0 }
    }
}

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        (self.cell, self.heading) == (other.cell, other.heading)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (u64::from(self.heading) << 32 | u64::from(self.cell.pack())).hash(hasher);
    }
}

/// A node's `g` (8 bytes), parent (4), elbows (1), and arrival with `CLOSED` (1).
type Slot = [u8; 14];

const CLOSED: u8 = 0x80;

/// The slots, between searches. A tile of 8 × 8 cells is given a page of them when a search first
/// meets it, so that memory follows the search and not the map.
#[derive(Clone, Default, Encode, Decode)]
pub(super) struct Slots {
    across: usize,
    /// For each tile, a bit for each slot that this search has filled. The bits stay in the cache
    /// where the slots would not, so meeting a new cell waits for no memory.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    filled: Vec<u64>,
    /// Where each tile's page is, if it has a bit set.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pages: Vec<u32>,
    /// The tiles that have, in the order of their pages.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    used: Vec<u32>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    slots: Vec<Page>,
    filled_count: usize,
}

type Page = [Slot; 64];

impl Slots {
    pub(super) fn clear(&mut self, width: usize, height: usize) {
        self.used.drain(..).for_each(|tile| self.filled[tile as usize] = 0);
        (self.across, self.filled_count) = (width.div_ceil(8), 0);
        let tiles = self.across * height.div_ceil(8);
        if self.filled.len() < tiles {
            (self.filled, self.pages) = (vec![0; tiles], vec![0; tiles]);
        }
    }

    /// A cell's tile, and its place there.
    #[inline(always)]
    fn place(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (y / 8 * self.across + x / 8, y % 8 * 8 + x % 8)
    }

    #[inline(always)]
    fn slot(&self, (tile, place): (usize, usize)) -> &Slot {
        &self.slots[self.pages[tile] as usize][place % 64]
    }

    #[inline(always)]
    fn filled(&self, (tile, place): (usize, usize)) -> Option<&Slot> {
        (self.filled[tile] >> (place % 64) & 1 != 0).then(|| self.slot((tile, place)))
    }

    /// The length of the best path to a cell that the search has found.
    pub(super) fn length_to(&self, cell: Cell) -> Option<Length> {
        self.filled(self.place(cell)).map(length_in)
    }

    pub(super) fn count(&self) -> usize {
        self.filled_count
    }

    /// Each cell that the search has met, with that length.
    pub(super) fn met(&self) -> impl Iterator<Item = (Cell, Length)> {
        self.used.iter().flat_map(move |&tile| {
            let (tile, across) = (tile as usize, self.across);
            let cell = move |place: usize| {
                Cell::new(
                    (tile % across * 8 + place % 8) as i32,
                    (tile / across * 8 + place / 8) as i32,
                )
            };
            (0..64).filter_map(move |place| {
                Some((cell(place), length_in(self.filled((tile, place))?)))
            })
        })
    }

    /// Keeps a path that a search with a store of its own has found, if it is the best to its cell.
    pub(super) fn record(mut self: &mut Slots, state: State, g: Length, parent: Option<Cell>) {
        let is_start = parent.is_none() && g == 0;
        if (is_start || parent.is_some())
            && self.length_to(state.cell).is_none_or(|known| g < known)
        {
            let parent = parent.map_or(Node::<State, Length>::NO_PARENT, Cell::pack);
            let slot = (state.cell.pack(), self.place(state.cell));
            self.insert(slot, Node { state, g, depth: 0, parent });
        }
    }

    pub(super) fn is_closed(&self, cell: Cell) -> bool {
        self.filled(self.place(cell)).is_some_and(|[.., last]| last & CLOSED != 0)
    }

    #[cold]
    fn add_page(&mut self) {
        if self.slots.try_reserve(1).is_ok() {
            self.slots.push([[0; _]; _]);
        } else {
            // No budget allows so many, so the search ends after this step.
            self.filled_count = Budget::MOST_NODES + 1;
        }
    }
}

#[inline(always)]
fn length_in(&[g @ .., _, _, _, _, _, _]: &Slot) -> Length {
    Length::from_ne_bytes(g)
}

/// A node's number is its packed cell. A better path overwrites the old one, which is sound because
/// the grid's heuristic is consistent: no node with children is ever improved. Depths are not kept.
impl Store<State, Length> for &mut Slots {
    /// The cell's packed form, its tile and its place there.
    type Slot = (NodeId, (usize, usize));

    #[inline(always)]
    fn look_up(&self, node: &Node<State, Length>) -> (Seen<Length>, Self::Slot) {
        let place = self.place(node.state.cell);
        let seen = self.filled(place).map_or(Seen::Never, |slot @ [.., last]| Seen::Known {
            way: Way { g: length_in(slot), depth: 0 },
            is_closed: last & CLOSED != 0,
        });
        (seen, (node.state.cell.pack(), place))
    }

    #[inline(always)]
    fn next_id(&self, &(id, _): &Self::Slot) -> NodeId {
        id
    }

    #[inline(always)]
    fn insert(&mut self, (_, (tile, place)): Self::Slot, node: Node<State, Length>) {
        let filled = self.filled[tile];
        if filled == 0 {
            if self.used.len() >= self.slots.len() {
                self.add_page();
            }
            self.pages[tile] = self.used.len().min(self.slots.len() - 1) as u32;
            self.used.push(tile as u32);
        }
        self.filled_count += (!filled >> (place % 64) & 1) as usize;
        self.filled[tile] = filled | 1 << (place % 64);

        let slot = &mut self.slots[self.pages[tile] as usize][place % 64];
        slot[..8].copy_from_slice(&node.g.to_ne_bytes());
        slot[8..12].copy_from_slice(&node.parent.to_ne_bytes());
        slot[12..].copy_from_slice(&[node.state.elbows, node.state.arrival.index() as u8]);
    }

    #[inline(always)]
    fn close(&mut self, id: NodeId) -> Option<Node<State, Length>> {
        let (tile, place) = self.place(Cell::unpack(id));
        let [.., last] = &mut self.slots[self.pages[tile] as usize][place % 64];
        let was_open = *last & CLOSED == 0;
        *last |= CLOSED;
        was_open.then(|| self.node(id))
    }

    #[inline(always)]
    fn node(&self, id: NodeId) -> Node<State, Length> {
        let cell = Cell::unpack(id);
        let slot @ &[_, _, _, _, _, _, _, _, parent @ .., elbows, last] =
            self.slot(self.place(cell));
        let state = State { cell, arrival: Direction::new(last.into()), elbows, heading: 0 };
        Node { state, g: length_in(slot), depth: 0, parent: NodeId::from_ne_bytes(parent) }
    }

    #[inline(always)]
    fn held(&self) -> usize {
        self.filled_count
    }
}
