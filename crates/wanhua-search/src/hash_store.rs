//! The node store of the general search.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::table::{Place, Table};
use crate::{Cost, Node, NodeId, Repeats, Seen, Store};

/// Room for this many nodes is made at once, so that a small search never grows.
const FIRST_ROOM: usize = 256;

/// With more nodes than this, most look-ups wait for memory.
const MOST_IN_CACHE: usize = 1 << 16;

/// A store for any hashable state.
///
/// A node never changes: a better way to a state is a new node. So every path that is read back
/// costs exactly what its last node says.
#[derive(Clone, Debug)]
pub struct HashStore<S, C> {
    nodes: Vec<Node<S, C>>,
    is_open: Vec<bool>,
    repeats: Repeats,
    /// The best node of each state.
    best: Table,
}

impl<S, C> HashStore<S, C> {
    /// An empty store that catches repeated states in the given way.
    pub fn new(repeats: Repeats) -> Self {
        HashStore {
            nodes: Vec::with_capacity(FIRST_ROOM),
            is_open: Vec::with_capacity(FIRST_ROOM),
            repeats,
            best: Table::new(),
        }
    }

    /// The node of this number, if it is still open.
    pub(crate) fn open_node(&self, id: NodeId) -> Option<&Node<S, C>> {
        self.is_open[id as usize].then(|| &self.nodes[id as usize])
    }
}

impl<S: Eq, C: Cost> HashStore<S, C> {
    fn repeats_ancestor(&self, node: &Node<S, C>) -> bool {
        let get = |id: NodeId| self.nodes.get(id as usize);
        let mut ancestors =
            std::iter::successors(get(node.parent), |ancestor| get(ancestor.parent));
        ancestors.any(|ancestor| ancestor.state == node.state)
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Store<S, C> for HashStore<S, C> {
    type Slot = Place;

    #[inline(always)]
    fn look_up(&self, node: &Node<S, C>) -> (Seen<C>, Place) {
        if self.repeats == Repeats::Ancestors {
            let is_repeat = self.repeats_ancestor(node);
            return (if is_repeat { Seen::Ancestor } else { Seen::Never }, Place::default());
        }
        // In most spaces a step can be undone, and that repeat needs no hashing.
        let get = |id: NodeId| self.nodes.get(id as usize);
        if get(node.parent)
            .and_then(|parent| get(parent.parent))
            .is_some_and(|before| before.state == node.state)
        {
            return (Seen::Ancestor, Place::default());
        }
        let is_same = |id: NodeId| self.nodes[id as usize].state == node.state;
        let (best, place) = self.best.find(FxBuildHasher.hash_one(&node.state), is_same);
        let known =
            |id: usize| Seen::Known { way: self.nodes[id].way(), is_closed: !self.is_open[id] };
        (best.map_or(Seen::Never, |id| known(id as usize)), place)
    }

    #[inline(always)]
    fn next_id(&self, _: &Self::Slot) -> NodeId {
        self.nodes.len() as NodeId
    }

    #[inline(always)]
    fn insert(&mut self, place: Place, node: Node<S, C>) {
        if self.repeats == Repeats::Closed
            && let Some(rival) = self.best.put(place, self.nodes.len() as NodeId)
        {
            self.is_open[rival as usize] = false;
        }
        self.nodes.push(node);
        self.is_open.push(true);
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

    #[inline(always)]
    fn is_vast(&self) -> bool {
        self.nodes.len() > MOST_IN_CACHE && self.repeats == Repeats::Closed
    }

    fn fetch(&self, successors: &[(S, C)]) {
        for (state, _) in successors {
            let likeliest = self.best.first_guess(FxBuildHasher.hash_one(state));
            std::hint::black_box(self.nodes[likeliest as usize].depth);
        }
    }
}
