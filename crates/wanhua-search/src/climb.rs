//! Hill climbing: always to the successor that looks nearest the goal, and never back.

use crate::cost::estimate;
use crate::event::tell;
use crate::trail::{children, path_of};
use crate::{
    Counts, EventKind, Limit, Node, Observer, Problem, SearchError, Status, Ties, Waiting,
};

pub(crate) struct Climb<P: Problem> {
    problem: P,
    ties: Ties,
    /// The nodes left behind, from the start on.
    trail: Vec<Node<P::State, P::Cost>>,
    /// All there is of OPEN.
    next: Option<Node<P::State, P::Cost>>,
    pub(crate) counts: Counts,
}

impl<P: Problem> Climb<P> {
    pub(crate) fn new(problem: P, ties: Ties) -> Self {
        let next = Some(Node::root(problem.start()));
        let counts = Counts { largest_open: 1, ..Counts::default() };
        Climb { problem, ties, trail: Vec::new(), next, counts }
    }

    fn height(&self, node: &Node<P::State, P::Cost>) -> Result<P::Cost, SearchError> {
        let h = self.problem.heuristic(&node.state);
        estimate(node.g, h).map(|_| h)
    }

    pub(crate) fn step(
        &mut self,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<Status>, SearchError> {
        let Some(node) = self.next.take() else {
            return Ok(Some(Status::Stopped(Limit::LocalMinimum)));
        };
        self.trail.push(node.clone());
        if self.problem.is_goal(&node.state) {
            tell(observer, &self.problem, EventKind::Reached, &node, None);
            return Ok(Some(Status::Found));
        }
        tell(observer, &self.problem, EventKind::Expanded, &node, None);
        let mut successors = Vec::new();
        children(&self.problem, &node, self.ties, &mut self.counts, &mut successors)?;

        let (mut lowest, mut chosen) = (self.height(&node)?, None);
        for (index, child) in successors.iter().enumerate() {
            // A goal is taken even where the heuristic does not fall to it.
            if self.problem.is_goal(&child.state) {
                chosen = Some(index);
                break;
            }
            let height = self.height(child)?;
            if height < lowest {
                (lowest, chosen) = (height, Some(index));
            }
        }
        for (index, child) in successors.iter().enumerate() {
            let kind = if chosen == Some(index) { EventKind::Opened } else { EventKind::Discarded };
            tell(observer, &self.problem, kind, child, Some(&node.state));
        }
        self.next = chosen.map(|index| successors.swap_remove(index));
        Ok(None)
    }

    pub(crate) fn solution(&self) -> Option<(Vec<P::State>, P::Cost)> {
        path_of(&self.trail)
    }

    pub(crate) fn nodes_held(&self) -> usize {
        self.trail.len()
    }

    pub(crate) fn open_size(&self) -> usize {
        self.next.iter().len()
    }

    pub(crate) fn waiting(&self, most: usize) -> Vec<Waiting<'_, P::State, P::Cost>> {
        self.next
            .iter()
            .take(most)
            .map(|node| Waiting::new(&self.problem, node, self.trail.last()))
            .collect()
    }
}
