//! The order of OPEN that each named strategy stands for.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{
    Cost, NodeId, Open, Options, Problem, Promise, RadixQueue, Strategy, Ties, Visit, Way,
};

/// OPEN in the order of a named strategy.
#[derive(Clone, Debug)]
pub(crate) struct StrategyOpen {
    strategy: Strategy,
    ties: Ties,
    queue: Queue,
    is_guided: bool,
}

#[derive(Clone, Debug)]
enum Queue {
    /// For orders that one rising key describes.
    Radix(RadixQueue),
    /// For the rest: the strategy's two keys, the tie rule's, and then age.
    Binary(BinaryHeap<Reverse<([u64; 3], NodeId)>>),
}

impl StrategyOpen {
    pub(crate) fn new(options: &Options) -> Self {
        let (strategy, ties) = (options.strategy, options.tie_rule());
        let queue = match (strategy, ties) {
            (Strategy::Astar | Strategy::Dijkstra, Ties::Newest)
            | (Strategy::Bfs, Ties::Oldest) => Queue::Radix(RadixQueue::default()),
            _ => Queue::Binary(BinaryHeap::new()),
        };
        StrategyOpen { strategy, ties, queue, is_guided: false }
    }

    /// The first `most` nodes that are still open, found without a pass over the rest.
    pub(crate) fn first(
        &mut self,
        most: usize,
        depth_if_open: impl Fn(NodeId) -> Option<u32>,
    ) -> Vec<NodeId> {
        // A radix queue cannot take back what has left it, so a binary heap takes over.
        let mut heap = match &mut self.queue {
            Queue::Binary(heap) => std::mem::take(heap),
            Queue::Radix(queue) => std::iter::from_fn(|| queue.pop())
                .filter_map(|(f, id)| {
                    let keys = match self.strategy {
                        Strategy::Bfs => [depth_if_open(id)?.into(), 0, 0],
                        _ => [f, 0, (!id).into()],
                    };
                    Some(Reverse((keys, id)))
                })
                .collect(),
        };
        let open =
            std::iter::from_fn(|| heap.pop()).filter(|entry| depth_if_open(entry.0.1).is_some());
        let first: Vec<_> = open.take(most).collect();
        heap.extend(&first);
        self.queue = Queue::Binary(heap);
        first.into_iter().map(|Reverse((_, id))| id).collect()
    }
}

impl<P: Problem> Open<P> for StrategyOpen {
    #[inline(always)]
    fn push(&mut self, problem: &P, id: NodeId, node: Visit<'_, P::State, P::Cost>, f: P::Cost) {
        self.is_guided |= node.h.rank() != P::Cost::ZERO.rank();
        let heap = match &mut self.queue {
            Queue::Binary(heap) => heap,
            Queue::Radix(queue) => {
                // Breadth-first takes nodes in the order that they were made.
                let key = if matches!(self.strategy, Strategy::Bfs) { id.into() } else { f.rank() };
                return queue.push(key, id);
            }
        };
        let deepest = u64::from(!node.depth);
        let (first, second) = match self.strategy {
            Strategy::Dfs | Strategy::BoundedDfs { .. } => (deepest, 0),
            Strategy::LocalBest => (deepest, node.h.rank()),
            Strategy::Bfs => (node.depth.into(), 0),
            Strategy::Greedy => (node.h.rank(), 0),
            Strategy::WeightedAstar { weight } => {
                ((node.g.to_f64() + weight * node.h.to_f64()).rank(), 0)
            }
            _ => (f.rank(), 0),
        };
        heap.push(Reverse(([first, second, self.ties.rank(problem, node.state, id)], id)));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<NodeId> {
        match &mut self.queue {
            Queue::Radix(queue) => queue.pop().map(|(_, id)| id),
            Queue::Binary(heap) => heap.pop().map(|Reverse((_, id))| id),
        }
    }

    #[inline(always)]
    fn likely_next(&self) -> Option<NodeId> {
        match &self.queue {
            Queue::Radix(queue) => queue.likely_next(),
            Queue::Binary(heap) => heap.peek().map(|&Reverse((_, id))| id),
        }
    }

    fn promise(&self) -> Promise {
        self.strategy.promise()
    }

    fn is_guided(&self) -> bool {
        self.is_guided
    }

    #[inline(always)]
    fn prefers(&self, new: Way<P::Cost>, old: Way<P::Cost>, closed: bool) -> bool {
        match self.strategy {
            Strategy::Astar | Strategy::Dijkstra | Strategy::WeightedAstar { .. } => new.g < old.g,
            Strategy::Greedy => !closed && new.g < old.g,
            // Else CLOSED could hide a state whose successors the bound had cut off.
            Strategy::BoundedDfs { .. } => new.depth < old.depth,
            _ => false,
        }
    }

    #[inline(always)]
    fn allows(&self, depth: u32) -> bool {
        !matches!(self.strategy, Strategy::BoundedDfs { depth: bound } if depth >= bound)
    }

    #[inline(always)]
    fn is_informed(&self) -> bool {
        self.strategy.is_informed()
    }
}
