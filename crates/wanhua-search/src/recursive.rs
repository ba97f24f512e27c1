//! Recursive best-first search (Korf, 1993), with the recursion kept as a stack of levels.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::cost::estimate;
use crate::event::tell;
use crate::trail::{children, path_of};
use crate::{
    Cost, Counts, EventKind, Node, Observer, Options, Problem, Repeats, SearchError, Status,
    Waiting,
};

/// One call of the recursion.
struct Level<S, C> {
    /// The successors of one node, each with its f, the least first.
    nodes: Vec<(Node<S, C>, C)>,
    /// The f of the best alternative above. Once all of these exceed it, they are forgotten.
    bound: Option<C>,
}

pub(crate) struct Recursive<P: Problem> {
    problem: P,
    options: Options,
    /// Whether any `h` has been other than 0.
    is_guided: bool,
    /// The first node of each level but the last is on the trail, and the rest are OPEN.
    levels: Vec<Level<P::State, P::Cost>>,
    trail: Vec<Node<P::State, P::Cost>>,
    on_trail: FxHashSet<P::State>,
    held: usize,
    /// The bound of the latest node taken.
    pub(crate) bound: Option<P::Cost>,
    pub(crate) counts: Counts,
}

impl<P: Problem<State: Eq + Hash>> Recursive<P> {
    pub(crate) fn new(problem: P, options: Options) -> Result<Self, SearchError> {
        let root = Node::root(problem.start());
        let f = estimate(root.g, problem.heuristic(&root.state))?;
        Ok(Recursive {
            problem,
            options,
            is_guided: f.rank() != P::Cost::ZERO.rank(),
            levels: vec![Level { nodes: vec![(root, f)], bound: None }],
            trail: Vec::new(),
            on_trail: FxHashSet::default(),
            held: 1,
            bound: None,
            counts: Counts { largest_open: 1, ..Counts::default() },
        })
    }

    pub(crate) fn step(
        &mut self,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<Status>, SearchError> {
        let Some(level) = self.levels.last() else { return Ok(Some(Status::Unreachable)) };
        let (node, inherited) = level.nodes[0].clone();
        let alternative = level.nodes.get(1).map(|&(_, f)| f);
        self.bound = alternative.into_iter().chain(level.bound).min_by_key(|f| f.rank());
        self.on_trail.insert(node.state.clone());
        self.trail.push(node.clone());
        if self.problem.is_goal(&node.state) {
            tell(observer, &self.problem, EventKind::Reached, &node, None);
            return Ok(Some(Status::Found));
        }

        tell(observer, &self.problem, EventKind::Expanded, &node, None);
        let (mut successors, mut nodes) = (Vec::new(), Vec::new());
        children(&self.problem, &node, self.options.tie_rule(), &mut self.counts, &mut successors)?;
        for child in successors {
            if self.options.repeats != Repeats::None && self.on_trail.contains(&child.state) {
                tell(observer, &self.problem, EventKind::Discarded, &child, Some(&node.state));
                continue;
            }
            let h = self.problem.heuristic(&child.state);
            self.is_guided |= h.rank() != P::Cost::ZERO.rank();
            let f = std::cmp::max_by_key(estimate(child.g, h)?, inherited, |f| f.rank());
            tell(observer, &self.problem, EventKind::Opened, &child, Some(&node.state));
            nodes.push((child, f));
        }
        self.held += nodes.len();
        self.levels.push(Level { nodes, bound: self.bound });
        self.counts.largest_open = self.counts.largest_open.max(self.open_size() as u64);
        self.unwind();
        Ok(None)
    }

    /// Forgets each level that has nothing within its bound, and backs its least f up.
    fn unwind(&mut self) {
        while let Some(level) = self.levels.last_mut() {
            level.nodes.sort_by_key(|(_, f)| f.rank());
            let least = level.nodes.first().map(|&(_, f)| f);
            if least.is_some_and(|f| level.bound.is_none_or(|bound| f <= bound)) {
                return;
            }
            self.held -= level.nodes.len();
            self.levels.pop();
            let (Some(left), Some(above)) = (self.trail.pop(), self.levels.last_mut()) else {
                return;
            };
            self.on_trail.remove(&left.state);
            match least {
                Some(f) => above.nodes[0].1 = f,
                None => {
                    above.nodes.remove(0);
                    self.held -= 1;
                }
            }
        }
    }

    /// Whether its order has rested on a heuristic that may guess too high.
    pub(crate) fn is_unchecked(&self) -> bool {
        self.is_guided && !self.problem.is_admissible()
    }

    pub(crate) fn solution(&self) -> Option<(Vec<P::State>, P::Cost)> {
        path_of(&self.trail)
    }

    pub(crate) fn nodes_held(&self) -> usize {
        self.held
    }

    pub(crate) fn open_size(&self) -> usize {
        self.held - self.trail.len()
    }

    /// The deepest level comes first.
    pub(crate) fn waiting(&self, most: usize) -> Vec<Waiting<'_, P::State, P::Cost>> {
        let levels = self.levels.iter().enumerate().rev();
        let open =
            levels.flat_map(|(depth, level)| &level.nodes[usize::from(depth < self.trail.len())..]);
        open.take(most)
            .map(|(node, f)| {
                let parent = self.trail.get(node.parent as usize);
                Waiting { backed_up: Some(*f), ..Waiting::new(&self.problem, node, parent) }
            })
            .collect()
    }
}
