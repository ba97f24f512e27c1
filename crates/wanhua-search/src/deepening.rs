//! Iterative deepening and IDA*: depth-first rounds under a rising bound, in linear memory.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::cost::estimate;
use crate::event::tell;
use crate::trail::{children, path_of};
use crate::{
    Bound, Cost, Counts, EventKind, Node, Observer, Options, Problem, Repeats, SearchError, Status,
    Strategy, Ties, Waiting,
};

pub(crate) struct Deepening<P: Problem> {
    problem: P,
    /// Whether the bound is on `g + h`, as in IDA*, or on depth.
    bounds_f: bool,
    /// Whether any `h` has been other than 0.
    is_guided: bool,
    ties: Ties,
    checks_ancestors: bool,
    pub(crate) bound: Bound<P::Cost>,
    /// The least measure that this round has cut off, which is the next round's bound.
    next_bound: Option<Bound<P::Cost>>,
    /// OPEN, with its first node last.
    stack: Vec<Node<P::State, P::Cost>>,
    /// The latest node taken from OPEN, after its ancestors.
    trail: Vec<Node<P::State, P::Cost>>,
    on_trail: FxHashSet<P::State>,
    /// Kept only for its memory.
    successors: Vec<Node<P::State, P::Cost>>,
    pub(crate) counts: Counts,
}

impl<P: Problem<State: Eq + Hash>> Deepening<P> {
    pub(crate) fn new(problem: P, options: Options) -> Result<Self, SearchError> {
        let root = Node::root(problem.start());
        let mut search = Deepening {
            problem,
            bounds_f: options.strategy == Strategy::Idastar,
            is_guided: false,
            ties: options.tie_rule(),
            checks_ancestors: options.repeats != Repeats::None,
            bound: Bound::Depth(0),
            next_bound: None,
            stack: Vec::new(),
            trail: Vec::new(),
            on_trail: FxHashSet::default(),
            successors: Vec::new(),
            counts: Counts { largest_open: 1, ..Counts::default() },
        };
        search.bound = search.measure(&root)?;
        search.stack.push(root);
        Ok(search)
    }

    fn measure(&mut self, node: &Node<P::State, P::Cost>) -> Result<Bound<P::Cost>, SearchError> {
        if !self.bounds_f {
            return Ok(Bound::Depth(node.depth));
        }
        let h = self.problem.heuristic(&node.state);
        self.is_guided |= h.rank() != P::Cost::ZERO.rank();
        estimate(node.g, h).map(Bound::Cost)
    }

    /// Whether its bounds have rested on a heuristic that may guess too high.
    pub(crate) fn is_unchecked(&self) -> bool {
        self.is_guided && !self.problem.is_admissible()
    }

    fn cut_off(&mut self, measure: Bound<P::Cost>) {
        if self.next_bound.is_none_or(|least| measure < least) {
            self.next_bound = Some(measure);
        }
    }

    pub(crate) fn step(
        &mut self,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<Status>, SearchError> {
        let node = match (self.stack.pop(), self.next_bound) {
            (Some(node), _) => node,
            (None, None) => return Ok(Some(Status::Unreachable)),
            (None, Some(bound)) => {
                (self.bound, self.next_bound) = (bound, None);
                let root = Node::root(self.problem.start());
                tell(observer, &self.problem, EventKind::Restarted, &root, None);
                root
            }
        };
        for left in self.trail.drain(node.depth as usize..) {
            self.on_trail.remove(&left.state);
        }
        self.on_trail.insert(node.state.clone());
        self.trail.push(node.clone());

        if self.problem.is_goal(&node.state) {
            tell(observer, &self.problem, EventKind::Reached, &node, None);
            return Ok(Some(Status::Found));
        }
        if self.bound == Bound::Depth(node.depth) {
            tell(observer, &self.problem, EventKind::CutOff, &node, None);
            self.cut_off(Bound::Depth(node.depth + 1));
            return Ok(None);
        }
        tell(observer, &self.problem, EventKind::Expanded, &node, None);
        self.expand(&node, observer).map(|()| None)
    }

    fn expand(
        &mut self,
        node: &Node<P::State, P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let mut successors = std::mem::take(&mut self.successors);
        children(&self.problem, node, self.ties, &mut self.counts, &mut successors)?;
        let below = self.stack.len();
        for child in successors.drain(..) {
            let kind = if self.checks_ancestors && self.on_trail.contains(&child.state) {
                EventKind::Discarded
            } else {
                match self.measure(&child)? {
                    measure if measure <= self.bound => EventKind::Opened,
                    measure => {
                        self.cut_off(measure);
                        EventKind::CutOff
                    }
                }
            };
            tell(observer, &self.problem, kind, &child, Some(&node.state));
            if kind == EventKind::Opened {
                self.stack.push(child);
            }
        }
        self.successors = successors;
        self.stack[below..].reverse();
        self.counts.largest_open = self.counts.largest_open.max(self.stack.len() as u64);
        Ok(())
    }

    pub(crate) fn nodes_held(&self) -> usize {
        self.stack.len() + self.trail.len()
    }

    pub(crate) fn solution(&self) -> Option<(Vec<P::State>, P::Cost)> {
        path_of(&self.trail)
    }

    pub(crate) fn open_size(&self) -> usize {
        self.stack.len()
    }

    pub(crate) fn waiting(&self, most: usize) -> Vec<Waiting<'_, P::State, P::Cost>> {
        let first = self.stack.iter().rev().take(most);
        first
            .map(|node| Waiting::new(&self.problem, node, self.trail.get(node.parent as usize)))
            .collect()
    }
}
