//! The graph-search loop.

use std::hash::Hash;

use crate::bytes::{self, Decode, Encode};
use crate::cost::estimate;
use crate::event::tell;
use crate::order::StrategyOpen;
use crate::{
    Cost, Counts, EventKind, GoalTest, HashStore, Limit, Node, NodeId, Observer, Open, OrderedBy,
    Problem, Promise, Repeats, SearchError, Seen, Status, Stepper, Store, Visit, Waiting,
};

/// The one loop that keeps OPEN and CLOSED, over any problem, node store and order of OPEN.
///
/// [`Search`](crate::Search) sets it up for a named strategy, and is what most programs want.
#[derive(Debug)]
pub struct GraphSearch<P, S, O> {
    problem: P,
    store: S,
    frontier: Frontier<O>,
    cut_off: bool,
    end: Option<Result<Status, SearchError>>,
}

/// OPEN and its counts, apart from the problem and the store so that its successors can be filed as they come.
#[derive(Debug)]
struct Frontier<O> {
    open: O,
    tally: Tally,
}

#[derive(Clone, Copy, Debug, Default, Encode, Decode)]
struct Tally {
    open_count: u64,
    counts: Counts,
    goal_test: GoalTest,
    goal: Option<NodeId>,
}

/// Where a [`GraphSearch`] stood. With it, a search can let go of what it borrows, and resume.
#[derive(Clone, Copy, Debug, Encode, Decode)]
pub struct Bookmark {
    tally: Tally,
    cut_off: bool,
    #[borsh(serialize_with = "bytes::encode_end", deserialize_with = "bytes::decode_end")]
    end: Option<Result<Status, SearchError>>,
}

impl<P, S, O> GraphSearch<P, S, O>
where
    P: Problem,
    S: Store<P::State, P::Cost>,
    O: Open<P>,
{
    /// A search with the start in OPEN. The store and OPEN must be empty.
    #[inline(always)]
    pub fn new(problem: P, mut store: S, open: O, goal_test: GoalTest) -> Self {
        let mut frontier = Frontier { open, tally: Tally { goal_test, ..Tally::default() } };
        let offered =
            frontier.offer(&problem, &mut store, Node::root(problem.start()), None, &mut ());
        let end = offered.map(|()| frontier.tally.goal.map(|_| Status::Found)).transpose();
        GraphSearch { problem, store, frontier, cut_off: false, end }
    }

    /// Takes up a search with the problem, store and OPEN that it had at its bookmark.
    #[inline(always)]
    pub fn resume(problem: P, store: S, open: O, bookmark: Bookmark) -> Self {
        let Bookmark { tally, cut_off, end } = bookmark;
        GraphSearch { problem, store, frontier: Frontier { open, tally }, cut_off, end }
    }

    /// All that the search knows beside its problem, store and OPEN.
    #[inline(always)]
    pub fn bookmark(&self) -> Bookmark {
        Bookmark { tally: self.frontier.tally, cut_off: self.cut_off, end: self.end }
    }

    /// The nodes of the path found, from the goal back to the start.
    pub fn trail(&self) -> impl Iterator<Item = Node<P::State, P::Cost>> {
        let store = &self.store;
        std::iter::successors(self.frontier.tally.goal.map(|goal| store.node(goal)), |node| {
            (node.parent != Node::<P::State, P::Cost>::NO_PARENT).then(|| store.node(node.parent))
        })
    }

    #[inline(always)]
    fn expand_next(
        &mut self,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<Status>, SearchError> {
        let (problem, store, frontier) = (&self.problem, &mut self.store, &mut self.frontier);

        // If OPEN is empty, fail. Else move its first node to CLOSED.
        let Some((id, node)) = frontier.close_first(store) else {
            let stopped = Status::Stopped(Limit::Depth);
            return Ok(Some(if self.cut_off { stopped } else { Status::Unreachable }));
        };

        // If its state is in CLOSED already, drop it.
        if store.is_late_repeat(id) {
            tell(observer, problem, EventKind::Discarded, &node, None);
            return Ok(None);
        }

        // If it is a goal, succeed.
        if problem.is_goal(&node.state) {
            tell(observer, problem, EventKind::Reached, &node, None);
            frontier.tally.goal = Some(id);
            return Ok(Some(Status::Found));
        }

        if !frontier.open.allows(node.depth) {
            tell(observer, problem, EventKind::CutOff, &node, None);
            self.cut_off = true;
            return Ok(None);
        }

        // Expand it, and offer each successor to OPEN.
        tell(observer, problem, EventKind::Expanded, &node, None);
        frontier.tally.counts.expanded += 1;
        store.read_ahead(|| frontier.open.likely_next());
        let mut fault = None;
        store.for_each_successor(
            problem,
            &node.state,
            #[inline(always)]
            |store, state, cost| {
                frontier.tally.counts.generated += 1;
                let offered = match node.child(id, state, cost) {
                    Ok(child) => frontier.offer(problem, store, child, Some(&node.state), observer),
                    Err(error) => Err(error),
                };
                if let Err(error) = offered {
                    fault.get_or_insert(error);
                }
            },
        );
        match (fault, frontier.tally.goal) {
            (None, None) => Ok(None),
            (None, Some(_)) => Ok(Some(Status::Found)),
            (Some(error), _) => Err(error),
        }
    }
}

impl<O> Frontier<O> {
    #[inline(always)]
    fn close_first<P, S, State, C>(&mut self, store: &mut S) -> Option<(NodeId, Node<State, C>)>
    where
        P: Problem<State = State, Cost = C>,
        S: Store<State, C>,
        O: Open<P>,
    {
        self.tally.counts.largest_open = self.tally.counts.largest_open.max(self.tally.open_count);
        loop {
            let id = self.open.pop()?;
            if let Some(node) = store.close(id) {
                self.tally.open_count -= 1;
                return Some((id, node));
            }
        }
    }

    /// Puts a node in OPEN, unless its state is known by a path at least as good.
    #[inline(always)]
    fn offer<P, S>(
        &mut self,
        problem: &P,
        store: &mut S,
        node: Node<P::State, P::Cost>,
        parent: Option<&P::State>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError>
    where
        P: Problem,
        S: Store<P::State, P::Cost>,
        O: Open<P>,
    {
        let (seen, slot) = store.look_up(&node);
        let kind = match seen {
            Seen::Never => EventKind::Opened,
            Seen::Known { way, is_closed } if self.open.prefers(node.way(), way, is_closed) => {
                if is_closed {
                    EventKind::Reopened
                } else {
                    EventKind::Improved
                }
            }
            _ => {
                tell(observer, problem, EventKind::Discarded, &node, parent);
                return Ok(());
            }
        };
        let informed = self.open.is_informed();
        let h = if informed { problem.heuristic(&node.state) } else { P::Cost::ZERO };
        let f = estimate(node.g, h)?;
        tell(observer, problem, kind, &node, parent);
        self.tally.open_count += u64::from(kind != EventKind::Improved);
        self.tally.counts.reopened += u64::from(kind == EventKind::Reopened);

        let id = store.next_id(&slot);
        self.open.push(problem, id, node.visit(h), f);
        let tests_now = self.tally.goal_test == GoalTest::Generation && self.tally.goal.is_none();
        if tests_now && problem.is_goal(&node.state) {
            tell(observer, problem, EventKind::Reached, &node, parent);
            self.tally.goal = Some(id);
        }
        store.insert(slot, node);
        Ok(())
    }
}

impl<P, S, O> Stepper for GraphSearch<P, S, O>
where
    P: Problem,
    S: Store<P::State, P::Cost>,
    O: Open<P>,
{
    type State = P::State;
    type Cost = P::Cost;

    #[inline(always)]
    fn step_observed(
        &mut self,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<Status>, SearchError> {
        if self.end.is_none() {
            match self.expand_next(observer) {
                Ok(None) => return Ok(None),
                end => self.end = end.transpose(),
            }
        }
        self.end.transpose()
    }

    fn solution(&self) -> Option<(Vec<P::State>, P::Cost)> {
        let cost = self.store.node(self.frontier.tally.goal?).g;
        let mut path: Vec<_> = self.trail().map(|node| node.state).collect();
        path.reverse();
        Some((path, cost))
    }

    fn counts(&self) -> Counts {
        let Tally { counts, open_count, .. } = self.frontier.tally;
        Counts { largest_open: counts.largest_open.max(open_count), ..counts }
    }

    #[inline(always)]
    fn nodes_held(&self) -> usize {
        self.store.held()
    }

    fn promise(&self) -> Promise {
        match (self.frontier.open.promise(), self.frontier.tally.goal_test) {
            (Promise::Shortest | Promise::Within(_), GoalTest::Generation) => Promise::AnyPath,
            (Promise::Shortest | Promise::Within(_), _) if self.store.has_dropped_better() => {
                Promise::AnyPath
            }
            (promise, _) if self.frontier.open.is_guided() && !self.problem.is_admissible() => {
                promise.unchecked()
            }
            (promise, _) => promise,
        }
    }
}

impl<P, K, F> GraphSearch<P, HashStore<P::State, P::Cost>, OrderedBy<K, F>>
where
    P: Problem<State: Eq + Hash>,
    K: Ord,
    F: FnMut(Visit<'_, P::State, P::Cost>) -> K,
{
    /// A search that always expands the node of least `key`.
    ///
    /// ```
    /// use wanhua_search::{Budget, GraphSearch, Stepper, problem};
    ///
    /// let countdown = problem(9_u32, |&n| [(n / 2, 1), (n.max(1) - 1, 1)], |_| 0, |&n| n == 0);
    /// let mut smallest_first = GraphSearch::ordered_by(countdown, |node| *node.state);
    /// assert_eq!(smallest_first.run(Budget::UNLIMITED)?.path, [9, 4, 2, 1, 0]);
    /// # Ok::<(), wanhua_search::SearchError>(())
    /// ```
    pub fn ordered_by(problem: P, key: F) -> Self {
        let store = HashStore::new(Repeats::Closed);
        GraphSearch::new(problem, store, OrderedBy::new(key), GoalTest::Expansion)
    }
}

pub(crate) type ByStrategy<P> =
    GraphSearch<P, HashStore<<P as Problem>::State, <P as Problem>::Cost>, StrategyOpen>;

impl<P: Problem> ByStrategy<P> {
    /// The first `most` nodes of OPEN.
    pub(crate) fn waiting(&mut self, most: usize) -> Vec<Waiting<'_, P::State, P::Cost>> {
        let ids = self.frontier.open.first(most, |id| Some(self.store.open_node(id)?.depth));
        self.store.waiting(&self.problem, ids)
    }

    pub(crate) fn open_nodes(&self) -> Vec<Waiting<'_, P::State, P::Cost>> {
        let depth = |id| Some(self.store.open_node(id)?.depth);
        self.store.waiting(&self.problem, self.frontier.open.clone().first(usize::MAX, depth))
    }

    pub(crate) fn open_size(&self) -> usize {
        self.frontier.tally.open_count as usize
    }
}
