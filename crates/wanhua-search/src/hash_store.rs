//! The node store of the general search.

use std::hash::Hash;

use crate::hash::hash_of;
use crate::prefetch::{CAN_PREFETCH, prefetch_one};
use crate::table::{Place, Table};
use crate::{Cost, Node, NodeId, Problem, Repeats, Seen, Store, Waiting};

/// Room for this many nodes is made at once, so that a small search never grows.
const FIRST_ROOM: usize = 256;

/// With more nodes than this, most look-ups wait for memory.
const MOST_IN_CACHE: usize = 1 << 16;

/// A store for any hashable state.
///
/// A node never changes: a better path to a state is a new node. So every path that is read back
/// costs exactly what its last node says.
#[derive(Clone, Debug)]
pub struct HashStore<S, C> {
    nodes: Vec<Node<S, C>>,
    is_open: Vec<bool>,
    repeats: Repeats,
    /// The best node of each state, or under [`Repeats::Expanded`] the one that was expanded.
    best: Table,
    has_dropped_better: bool,
    /// Kept only for its memory.
    batch: Vec<(S, C)>,
}

impl<S, C> HashStore<S, C> {
    /// An empty store that catches repeated states in the given way.
    pub fn new(repeats: Repeats) -> Self {
        HashStore {
            nodes: Vec::with_capacity(FIRST_ROOM),
            is_open: Vec::with_capacity(FIRST_ROOM),
            repeats,
            best: Table::new(),
            has_dropped_better: false,
            batch: Vec::new(),
        }
    }

    /// The node of this number, if it is still open.
    pub(crate) fn open_node(&self, id: NodeId) -> Option<&Node<S, C>> {
        self.is_open[id as usize].then(|| &self.nodes[id as usize])
    }

    /// The node of this number; `None` for [`Node::NO_PARENT`].
    pub(crate) fn get(&self, id: NodeId) -> Option<&Node<S, C>> {
        self.nodes.get(id as usize)
    }

    #[inline(always)]
    fn prefetch(&self, id: NodeId) {
        let (node, is_open) = (&self.nodes[id as usize], &self.is_open[id as usize]);
        if CAN_PREFETCH {
            prefetch_one(node);
            prefetch_one(is_open);
        } else {
            // Plain reads overlap too, though less.
            std::hint::black_box((node.depth, *is_open));
        }
    }

    /// A node and its ancestors, back to the start.
    pub(crate) fn trail(&self, id: NodeId) -> impl Iterator<Item = &Node<S, C>> {
        std::iter::successors(self.get(id), |node| self.get(node.parent))
    }
}

impl<S, C: Cost> HashStore<S, C> {
    /// These nodes, each with its parent.
    pub(crate) fn waiting(
        &self,
        problem: &impl Problem<State = S, Cost = C>,
        ids: impl IntoIterator<Item = NodeId>,
    ) -> Vec<Waiting<'_, S, C>> {
        let nodes = ids.into_iter().map(|id| &self.nodes[id as usize]);
        nodes.map(|node| Waiting::new(problem, node, self.get(node.parent))).collect()
    }
}

impl<S: Eq + Hash, C: Cost> HashStore<S, C> {
    /// The node that stands for a state, and the place for it in the table.
    #[inline(always)]
    pub(crate) fn find(&self, state: &S) -> (Option<NodeId>, Place) {
        let is_same = |id: NodeId| self.nodes[id as usize].state == *state;
        self.best.find(hash_of(state), is_same)
    }

    /// Makes a node the one of its state that is expanded, and says whether there is none yet.
    #[inline(never)]
    fn claim(&mut self, id: NodeId) -> bool {
        let node = &self.nodes[id as usize];
        let (expanded, place) = self.find(&node.state);
        match expanded {
            Some(first) => self.has_dropped_better |= node.g < self.nodes[first as usize].g,
            None => _ = self.best.put(place, id),
        }
        expanded.is_none()
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Store<S, C> for HashStore<S, C> {
    type Slot = Place;

    #[inline(always)]
    fn look_up(&self, node: &Node<S, C>) -> (Seen<C>, Place) {
        if self.repeats != Repeats::Closed {
            let is_repeat = self.repeats == Repeats::Ancestors
                && self.trail(node.parent).any(|ancestor| ancestor.state == node.state);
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
        let (best, place) = self.find(&node.state);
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
    fn is_late_repeat(&mut self, id: NodeId) -> bool {
        self.repeats == Repeats::Expanded && !self.claim(id)
    }

    fn has_dropped_better(&self) -> bool {
        self.has_dropped_better
    }

    #[inline(always)]
    fn read_ahead(&self, likely_next: impl FnOnce() -> Option<NodeId>) {
        if self.nodes.len() > MOST_IN_CACHE
            && let Some(id) = likely_next()
        {
            self.prefetch(id);
        }
    }

    /// Once the store has outgrown the processor's cache, this first asks for what the look-ups of
    /// all the successors will need, so that their waits overlap.
    #[inline(always)]
    fn for_each_successor(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        state: &S,
        mut visit: impl FnMut(&mut Self, S, C),
    ) {
        if self.nodes.len() <= MOST_IN_CACHE || self.repeats != Repeats::Closed {
            return problem.successors(
                state,
                #[inline(always)]
                |next, cost| visit(self, next, cost),
            );
        }
        let mut batch = std::mem::take(&mut self.batch);
        problem.successors(state, |next, cost| batch.push((next, cost)));
        batch.iter().for_each(|(next, _)| self.prefetch(self.best.first_guess(hash_of(next))));
        for (next, cost) in batch.drain(..) {
            visit(self, next, cost);
        }
        self.batch = batch;
    }
}
