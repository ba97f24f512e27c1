//! OPEN of the two strategies that use no heuristic, over the flat store.

use wanhua_search::{NodeId, Open, Problem, Promise, RadixQueue, Visit, Way};

use crate::map::length::Length;

/// The order of Dijkstra's algorithm, or of breadth-first search, with their default tie rules.
pub(super) struct Blind<'a> {
    pub(super) queue: &'a mut RadixQueue,
    /// For breadth-first search, how many nodes have entered OPEN.
    pub(super) opened: Option<&'a mut u64>,
}

impl<P: Problem<Cost = Length>> Open<P> for Blind<'_> {
    #[inline(always)]
    fn push(&mut self, _: &P, id: NodeId, node: Visit<'_, P::State, Length>, _: Length) {
        let Some(opened) = &mut self.opened else { return self.queue.push(node.g, id) };
        **opened += 1;
        self.queue.push(**opened, id);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<NodeId> {
        self.queue.pop().map(|(_, id)| id)
    }

    fn promise(&self) -> Promise {
        if self.opened.is_some() { Promise::FewestSteps } else { Promise::Shortest }
    }

    #[inline(always)]
    fn prefers(&self, new: Way<Length>, old: Way<Length>, _: bool) -> bool {
        self.opened.is_none() && new.g < old.g
    }

    #[inline(always)]
    fn is_informed(&self) -> bool {
        false
    }
}
