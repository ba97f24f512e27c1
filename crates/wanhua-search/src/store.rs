//! Nodes, and what a search needs of the place where it keeps them.

use crate::cost::{STEP_COST, add};
use crate::{Cost, Problem, SearchError, Visit};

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

/// A state and a path to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node<S, C> {
    /// The state.
    pub state: S,
    /// The cost of the path.
    pub g: C,
    /// The steps of the path.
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
    /// The path to it has passed through it before.
    Ancestor,
    /// It has a node.
    Known {
        /// How that node was reached.
        way: Way<C>,
        /// Whether it has left OPEN.
        is_closed: bool,
    },
}

/// The nodes of a search. Those that have left OPEN are CLOSED.
pub trait Store<S, C> {
    /// Where a state belongs, so that [`Store::insert`] need not look for it again.
    type Slot;

    /// What is known of this node's state.
    fn look_up(&self, node: &Node<S, C>) -> (Seen<C>, Self::Slot);

    /// The number that a node inserted now in this slot will have.
    fn next_id(&self, slot: &Self::Slot) -> NodeId;

    /// Keeps an open node, in place of any other path to its state.
    fn insert(&mut self, slot: Self::Slot, node: Node<S, C>);

    /// Closes a node and returns it; `None` if it is no longer open.
    fn close(&mut self, id: NodeId) -> Option<Node<S, C>>;

    /// The node of this number.
    fn node(&self, id: NodeId) -> Node<S, C>;

    /// How many nodes are held that a search had to make room for.
    fn held(&self) -> usize;

    /// Whether a node that has just left OPEN is of a state that was expanded before. Only a
    /// store that lets repeats into OPEN need look.
    #[inline(always)]
    fn is_late_repeat(&mut self, _id: NodeId) -> bool {
        false
    }

    /// Whether such a repeat was ever cheaper than the node that was expanded.
    fn has_dropped_better(&self) -> bool {
        false
    }

    /// Hears which node will likely be closed next, so that it can be in the cache by then.
    #[inline(always)]
    fn read_ahead(&self, _likely_next: impl FnOnce() -> Option<NodeId>) {}

    /// Calls `visit` with each successor of a state. A store may first make ready to look them up.
    #[inline(always)]
    fn for_each_successor(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        state: &S,
        mut visit: impl FnMut(&mut Self, S, C),
    ) {
        problem.successors(
            state,
            #[inline(always)]
            |next, cost| visit(self, next, cost),
        );
    }
}
