//! The node store of the general search.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use crate::{Cost, Node, NodeId, Repeats, Seen, Store};

/// Room for this many nodes is made at once, so that a small search never grows.
const FIRST_ROOM: usize = 256;

/// Below this many entries the table grows eightfold, as growing costs more than the memory does.
const SMALL_TABLE: usize = 1 << 17;

/// A store for any hashable state.
///
/// A node never changes: a better way to a state is a new node. So every path that is read back
/// costs exactly what its last node says.
#[derive(Clone, Debug)]
pub struct HashStore<S, C> {
    nodes: Vec<Node<S, C>>,
    is_open: Vec<bool>,
    repeats: Repeats,
    /// The best node of each state, by linear probing. A table of our own lets a look-up hand its
    /// place to the insertion that follows, and grows without reading a state.
    table: Vec<Entry>,
    states: usize,
    // Random against crafted collisions. Nothing depends on the table's order.
    hasher: RandomState,
}

/// A state's hash in the high half, and one more than its node's number in the low. 0 is vacant.
type Entry = u64;

const HASH_BITS: Entry = !0 << 32;

impl<S, C> HashStore<S, C> {
    /// An empty store that catches repeated states in the given way.
    pub fn new(repeats: Repeats) -> Self {
        HashStore {
            nodes: Vec::with_capacity(FIRST_ROOM),
            is_open: Vec::with_capacity(FIRST_ROOM),
            repeats,
            table: vec![0; 4 * FIRST_ROOM],
            states: 0,
            hasher: RandomState::default(),
        }
    }

    /// The node of this number, if it is still open.
    pub(crate) fn open_node(&self, id: NodeId) -> Option<&Node<S, C>> {
        self.is_open[id as usize].then(|| &self.nodes[id as usize])
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.table.len() * if self.table.len() < SMALL_TABLE { 8 } else { 2 };
        let mut old = std::mem::replace(&mut self.table, vec![0; size]);
        // Gathered with no branch, as which entries are vacant cannot be predicted.
        let mut count = 0;
        for place in 0..old.len() {
            old[count] = old[place];
            count += usize::from(old[place] != 0);
        }
        for &entry in &old[..count] {
            let mut place = home(entry, size);
            while self.table[place] != 0 {
                place = (place + 1) & (size - 1);
            }
            self.table[place] = entry;
        }
    }
}

/// Where the probe for a hash begins. It keeps their order, so growing writes memory in order.
#[inline(always)]
fn home(entry: Entry, size: usize) -> usize {
    (((entry >> 32) * size as u64) >> 32) as usize
}

impl<S: Eq, C: Cost> HashStore<S, C> {
    fn among_ancestors(&self, node: &Node<S, C>) -> Seen<C> {
        let get = |id: NodeId| self.nodes.get(id as usize);
        std::iter::successors(get(node.parent), |ancestor| get(ancestor.parent))
            .find(|ancestor| ancestor.state == node.state)
            .map_or(Seen::Never, |ancestor| Seen::Known { way: ancestor.way(), is_closed: true })
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Store<S, C> for HashStore<S, C> {
    /// The state's hash, and its place in the table.
    type Slot = (u64, usize);

    #[inline(always)]
    fn look_up(&self, node: &Node<S, C>) -> (Seen<C>, Self::Slot) {
        if self.repeats == Repeats::Ancestors {
            return (self.among_ancestors(node), (0, 0));
        }
        // Linear probing needs well-mixed high bits, whatever the state's `Hash` writes.
        let hash = self.hasher.hash_one(&node.state).wrapping_mul(0x9E37_79B9_7F4A_7C15) & HASH_BITS;
        let mut place = home(hash, self.table.len());
        while let entry @ 1.. = self.table[place] {
            let id = (entry as u32 - 1) as usize;
            if entry & HASH_BITS == hash && self.nodes[id].state == node.state {
                let seen = Seen::Known { way: self.nodes[id].way(), is_closed: !self.is_open[id] };
                return (seen, (hash, place));
            }
            place = (place + 1) & (self.table.len() - 1);
        }
        (Seen::Never, (hash, place))
    }

    #[inline(always)]
    fn next_id(&self, _: &Self::Slot) -> NodeId {
        self.nodes.len() as NodeId
    }

    #[inline(always)]
    fn insert(&mut self, (hash, place): Self::Slot, node: Node<S, C>) {
        self.nodes.push(node);
        self.is_open.push(true);
        if self.repeats == Repeats::Ancestors {
            return;
        }
        match std::mem::replace(&mut self.table[place], hash | self.nodes.len() as Entry) {
            0 => self.states += 1,
            rival => self.is_open[rival as u32 as usize - 1] = false,
        }
        let fullness = if self.table.len() < SMALL_TABLE { 2 } else { 5 };
        if self.states > self.table.len() / 8 * fullness {
            self.grow();
        }
    }

    #[inline(always)]
    fn close(&mut self, id: NodeId) -> Option<Node<S, C>> {
        std::mem::take(&mut self.is_open[id as usize]).then(|| self.node(id))
    }

    #[inline(always)]
    fn node(&self, id: NodeId) -> Node<S, C> {
        self.nodes[id as usize].clone()
    }

    #[inline(always)]
    fn held(&self) -> usize {
        self.nodes.len()
    }
}
