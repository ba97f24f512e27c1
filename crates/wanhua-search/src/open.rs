//! OPEN: the nodes that wait to be expanded. Its order is the strategy.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Cost, NodeId, Problem, Promise, RadixQueue, Visit, Way};

/// An order of OPEN.
pub trait Open<P: Problem> {
    /// Adds a node. `f` is its `g + h`.
    fn push(&mut self, problem: &P, id: NodeId, node: Visit<'_, P::State, P::Cost>, f: P::Cost);

    /// Removes the first node. It may be one that a better path has since replaced.
    fn pop(&mut self) -> Option<NodeId>;

    /// A guess at the node that will be first, so that a store can read ahead.
    #[inline(always)]
    fn likely_next(&self) -> Option<NodeId> {
        None
    }

    /// What this order promises of the path, if the heuristic is admissible.
    fn promise(&self) -> Promise;

    /// Whether an `h` other than 0 may have had a part in the order so far.
    fn is_guided(&self) -> bool {
        self.is_informed()
    }

    /// Whether a new path to a known state replaces the old one, reopening it if it is closed.
    #[inline(always)]
    fn prefers(&self, new: Way<P::Cost>, old: Way<P::Cost>, _closed: bool) -> bool {
        new.g < old.g
    }

    /// Whether a node at this depth may be expanded.
    #[inline(always)]
    fn allows(&self, _depth: u32) -> bool {
        true
    }

    /// Whether this order needs `h`. If not, the heuristic is not called for it.
    #[inline(always)]
    fn is_informed(&self) -> bool {
        true
    }
}

/// The order of A*, least `f` first and then the newest, on a queue that outlives the search.
#[derive(Debug)]
pub struct CheapestFirst<'a>(pub &'a mut RadixQueue);

impl<P: Problem> Open<P> for CheapestFirst<'_> {
    #[inline(always)]
    fn push(&mut self, _: &P, id: NodeId, _: Visit<'_, P::State, P::Cost>, f: P::Cost) {
        self.0.push(f.rank(), id);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<NodeId> {
        self.0.pop().map(|(_, id)| id)
    }

    fn promise(&self) -> Promise {
        Promise::Shortest
    }
}

/// An order of your own: the least key first and, among equals, the oldest.
///
/// A cheaper path to a state replaces the old one, and reopens it. See
/// [`GraphSearch::ordered_by`](crate::GraphSearch::ordered_by).
#[derive(Debug)]
pub struct OrderedBy<K, F> {
    heap: BinaryHeap<Reverse<(K, NodeId)>>,
    key: F,
}

impl<K: Ord, F> OrderedBy<K, F> {
    pub(crate) fn new(key: F) -> Self {
        OrderedBy { heap: BinaryHeap::new(), key }
    }
}

impl<P, K, F> Open<P> for OrderedBy<K, F>
where
    P: Problem,
    K: Ord,
    F: FnMut(Visit<'_, P::State, P::Cost>) -> K,
{
    fn push(&mut self, _: &P, id: NodeId, node: Visit<'_, P::State, P::Cost>, _: P::Cost) {
        self.heap.push(Reverse(((self.key)(node), id)));
    }

    fn pop(&mut self) -> Option<NodeId> {
        self.heap.pop().map(|Reverse((_, id))| id)
    }

    fn promise(&self) -> Promise {
        Promise::AnyPath
    }
}
