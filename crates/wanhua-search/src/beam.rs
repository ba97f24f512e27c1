//! Beam search: breadth-first, but only the best few nodes of each depth go on.

use std::collections::{BTreeMap, VecDeque};
use std::hash::Hash;

use crate::cost::estimate;
use crate::event::tell;
use crate::trail::{children, path_of};
use crate::{
    Cost, Counts, EventKind, HashStore, Limit, Node, NodeId, Observer, Options, Problem,
    SearchError, Seen, Status, Store, Ties, Waiting,
};

/// Its f, its rank among equals, and its number of arrival.
type Key = (u64, u64, u32);

pub(crate) struct Beam<P: Problem> {
    problem: P,
    width: usize,
    ties: Ties,
    /// The nodes that have been in the beam. One that it had no room for may be met again.
    store: HashStore<P::State, P::Cost>,
    /// What is left of this depth.
    beam: VecDeque<NodeId>,
    /// The successors that compete for the next depth.
    candidates: BTreeMap<Key, Node<P::State, P::Cost>>,
    has_dropped: bool,
    goal: Option<NodeId>,
    pub(crate) counts: Counts,
}

impl<P: Problem<State: Eq + Hash>> Beam<P> {
    pub(crate) fn new(problem: P, width: u32, options: Options) -> Self {
        let mut search = Beam {
            candidates: BTreeMap::from([(Key::default(), Node::root(problem.start()))]),
            problem,
            width: width as usize,
            ties: options.tie_rule(),
            store: HashStore::new(options.repeats),
            beam: VecDeque::new(),
            has_dropped: false,
            goal: None,
            counts: Counts { largest_open: 1, ..Counts::default() },
        };
        search.select();
        search
    }

    pub(crate) fn step(
        &mut self,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<Status>, SearchError> {
        let Some(id) = self.beam.pop_front() else {
            let stopped = Status::Stopped(Limit::Width);
            return Ok(Some(if self.has_dropped { stopped } else { Status::Unreachable }));
        };
        let (problem, node) = (&self.problem, self.store.node(id));
        if problem.is_goal(&node.state) {
            tell(observer, problem, EventKind::Reached, &node, None);
            self.goal = Some(id);
            return Ok(Some(Status::Found));
        }

        tell(observer, problem, EventKind::Expanded, &node, None);
        let mut successors = Vec::new();
        children(problem, &node, Ties::Oldest, &mut self.counts, &mut successors)?;
        for child in successors.into_iter().map(|child| Node { parent: id, ..child }) {
            if self.store.look_up(&child).0 != Seen::Never {
                tell(observer, problem, EventKind::Discarded, &child, Some(&node.state));
                continue;
            }
            let f = estimate(child.g, problem.heuristic(&child.state))?;
            tell(observer, problem, EventKind::Opened, &child, Some(&node.state));
            let arrival = self.candidates.len() as u32;
            let key = (f.rank(), self.ties.rank(problem, &child.state, arrival), arrival);
            self.candidates.insert(key, child);
        }
        if self.beam.is_empty() {
            self.select();
        }
        self.counts.largest_open = self.counts.largest_open.max(self.open_size() as u64);
        Ok(None)
    }

    /// Fills the beam with the best candidates that are no repeats, and forgets the others.
    fn select(&mut self) {
        for node in std::mem::take(&mut self.candidates).into_values() {
            let (Seen::Never, slot) = self.store.look_up(&node) else { continue };
            if self.beam.len() == self.width {
                self.has_dropped = true;
                return;
            }
            self.beam.push_back(self.store.next_id(&slot));
            self.store.insert(slot, node);
        }
    }

    pub(crate) fn solution(&self) -> Option<(Vec<P::State>, P::Cost)> {
        let mut trail: Vec<_> = self.store.trail(self.goal?).cloned().collect();
        trail.reverse();
        path_of(&trail)
    }

    pub(crate) fn nodes_held(&self) -> usize {
        self.store.held() + self.candidates.len()
    }

    pub(crate) fn open_size(&self) -> usize {
        self.beam.len() + self.candidates.len()
    }

    pub(crate) fn waiting(&self, most: usize) -> Vec<Waiting<'_, P::State, P::Cost>> {
        let beam = self.beam.iter().filter_map(|&id| self.store.get(id));
        let open = beam.chain(self.candidates.values()).take(most);
        open.map(|node| Waiting::new(&self.problem, node, self.store.get(node.parent))).collect()
    }
}
