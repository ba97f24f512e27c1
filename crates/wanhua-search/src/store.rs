//! Where a search keeps its nodes, and how it knows a state again.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::cost::{STEP_COST, add};
use crate::{Cost, Repeats, SearchError, Visit};

/// A store's number for one of its nodes.
pub type NodeId = u32;

/// How far a node is from the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way<C> {
    /// In cost.
    pub g: C,
    /// In steps.
    pub depth: u32,
}

/// A state and a way to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node<S, C> {
    /// The state.
    pub state: S,
    /// The cost of the way.
    pub g: C,
    /// The steps of the way.
    pub depth: u32,
    /// The node before this one, or [`Node::NO_PARENT`].
    pub parent: NodeId,
}

impl<S, C: Cost> Node<S, C> {
    /// The parent of the start.
    pub const NO_PARENT: NodeId = NodeId::MAX;

    pub(crate) fn root(state: S) -> Self {
        Node { state, g: C::ZERO, depth: 0, parent: Self::NO_PARENT }
    }

    #[inline(always)]
    pub(crate) fn child(&self, own_id: NodeId, state: S, cost: C) -> Result<Self, SearchError> {
        let g = add(self.g, cost, STEP_COST)?;
        Ok(Node { state, g, depth: self.depth + 1, parent: own_id })
    }

    #[inline(always)]
    pub(crate) fn way(&self) -> Way<C> {
        Way { g: self.g, depth: self.depth }
    }

    #[inline(always)]
    pub(crate) fn visit(&self, h: C) -> Visit<'_, S, C> {
        Visit { state: &self.state, g: self.g, h, depth: self.depth }
    }
}

/// What a store knows of a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seen<C> {
    /// Nothing.
    Never,
    /// It waits in OPEN, reached this way.
    Open(Way<C>),
    /// It was expanded, reached this way.
    Closed(Way<C>),
}

/// The nodes of a search. Those that have left OPEN are CLOSED.
pub trait Store<S, C> {
    /// Where a state belongs, so that [`Store::insert`] need not look for it again.
    type Slot;

    /// What is known of this node's state.
    fn look_up(&self, node: &Node<S, C>) -> (Seen<C>, Self::Slot);

    /// The number that a node inserted now in this slot will have.
    fn next_id(&self, slot: &Self::Slot) -> NodeId;

    /// Keeps an open node, in place of any other way to its state.
    fn insert(&mut self, slot: Self::Slot, node: Node<S, C>);

    /// Closes a node and returns it; `None` if it is no longer open.
    fn close(&mut self, id: NodeId) -> Option<Node<S, C>>;

    /// The node of this number.
    fn node(&self, id: NodeId) -> Node<S, C>;

    /// How many nodes are held that a search had to make room for.
    fn held(&self) -> usize;
}

/// A store for any hashable state.
///
/// A node never changes: a better way to a state is a new node. So every path that is read back
/// costs exactly what its last node says.
#[derive(Clone, Debug)]
pub struct HashStore<S, C> {
    nodes: Vec<Node<S, C>>,
    is_open: Vec<bool>,
    repeats: Repeats,
    best: HashTable<Best>,
    // Random against crafted collisions. Nothing depends on the table's order.
    hasher: RandomState,
}

/// The best node of one state. The hash is kept so that the table grows without reading states.
#[derive(Clone, Copy, Debug)]
struct Best {
    hash: u32,
    id: NodeId,
}

/// Fills both ends of the word, since the table takes its buckets from one and tags from the other.
#[inline(always)]
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl<S, C> HashStore<S, C> {
    /// An empty store that catches repeated states in the given way.
    pub fn new(repeats: Repeats) -> Self {
        HashStore {
            nodes: Vec::new(),
            is_open: Vec::new(),
            repeats,
            best: HashTable::new(),
            hasher: RandomState::default(),
        }
    }

    /// The node of this number, if it is still open.
    pub(crate) fn open_node(&self, id: NodeId) -> Option<&Node<S, C>> {
        self.is_open[id as usize].then(|| &self.nodes[id as usize])
    }
}

impl<S: Eq, C: Cost> HashStore<S, C> {
    fn among_ancestors(&self, node: &Node<S, C>) -> Seen<C> {
        let get = |id: NodeId| self.nodes.get(id as usize);
        std::iter::successors(get(node.parent), |ancestor| get(ancestor.parent))
            .find(|ancestor| ancestor.state == node.state)
            .map_or(Seen::Never, |ancestor| Seen::Closed(ancestor.way()))
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Store<S, C> for HashStore<S, C> {
    /// The state's hash, and its best node so far.
    type Slot = (u32, Option<NodeId>);

    #[inline(always)]
    fn look_up(&self, node: &Node<S, C>) -> (Seen<C>, Self::Slot) {
        if self.repeats == Repeats::Ancestors {
            return (self.among_ancestors(node), (0, None));
        }
        let hash = self.hasher.hash_one(&node.state) as u32;
        let same = |best: &Best| self.nodes[best.id as usize].state == node.state;
        let Some(&Best { id, .. }) = self.best.find(widen(hash), same) else {
            return (Seen::Never, (hash, None));
        };
        let way = self.nodes[id as usize].way();
        let seen = if self.is_open[id as usize] { Seen::Open(way) } else { Seen::Closed(way) };
        (seen, (hash, Some(id)))
    }

    #[inline(always)]
    fn next_id(&self, _: &Self::Slot) -> NodeId {
        self.nodes.len() as NodeId
    }

    #[inline(always)]
    fn insert(&mut self, (hash, rival): Self::Slot, node: Node<S, C>) {
        let id = self.nodes.len() as NodeId;
        self.nodes.push(node);
        self.is_open.push(true);
        if let Some(rival) = rival {
            self.is_open[rival as usize] = false;
            let best = self.best.find_mut(widen(hash), |best| best.id == rival);
            best.expect("the rival was just looked up").id = id;
        } else if self.repeats == Repeats::Closed {
            self.best.insert_unique(widen(hash), Best { hash, id }, |best| widen(best.hash));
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
