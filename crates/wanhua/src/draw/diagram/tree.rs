//! The search tree, growing downwards, with children in the order in which they were generated.

use wanhua_puzzle::{Branch, Entry, Method, Puzzle, Result, Review, Tree};
use wanhua_search::{EventKind, Strategy};

use super::{Diagram, Edge, Node, Side, board};

/// The room between leaves, and between depths.
const GAP: [f64; 2] = [14.0, 40.0];

impl Diagram {
    /// The tree of a search, or of its first steps. Each round of deepening has a tree of its own.
    /// The answer is the step at which each node was taken, the nodes dropped, and the path.
    pub fn tree(puzzle: &Puzzle, method: &Method, shows_answer: bool) -> Result<Diagram> {
        Diagram::of_tree(puzzle, method, &puzzle.tree(method, Self::MOST_NODES)?, shows_answer)
    }

    /// The tree of a recorded search, or of its first steps.
    pub fn review(puzzle: &Puzzle, review: &Review) -> Result<Diagram> {
        Diagram::of_tree(puzzle, &review.method, &review.tree(puzzle, Self::MOST_NODES)?, true)
    }

    fn of_tree(
        puzzle: &Puzzle,
        method: &Method,
        tree: &Tree,
        shows_answer: bool,
    ) -> Result<Diagram> {
        let mut diagram = Diagram { is_cut_short: tree.is_cut_short, ..Diagram::default() };
        let path = if shows_answer { path(tree, method.options.strategy) } else { Vec::new() };
        let mut taken_at = vec![None; tree.nodes.len()];
        for (step, growth) in tree.steps.iter().enumerate().filter(|_| shows_answer) {
            growth.taken.into_iter().for_each(|node| _ = taken_at[node].get_or_insert(step));
        }
        for (number, &Branch { entry, parent, end, .. }) in tree.nodes.iter().enumerate() {
            let Entry { state, g, h, f, is_backward, .. } = entry;
            let mut lines = board::lines(puzzle, state);
            match method.options.strategy.is_informed() {
                true => lines.extend([format!("g={g} h={h}"), format!("f={f}")]),
                false => lines.push(format!("g={g}")),
            }
            lines.extend(taken_at[number].map(|step| format!("#{step}")));
            let is_marked = path.contains(&number);
            diagram.nodes.push(Node {
                lines,
                is_goal: puzzle.is_goal(state)?,
                is_marked,
                is_dropped: shows_answer
                    && matches!(end, Some((_, EventKind::Discarded | EventKind::CutOff))),
                ..Node::default()
            });
            diagram.edges.extend(parent.map(|parent| {
                let (ends, sides) = match is_backward {
                    true => ([number, parent], [Side::Top, Side::Bottom]),
                    false => ([parent, number], [Side::Bottom, Side::Top]),
                };
                Edge { ends, sides, has_arrow: true, is_marked, ..Edge::default() }
            }));
        }
        diagram.place_as_tree(tree);
        Ok(diagram)
    }

    /// Each subtree has a strip of its own. A parent is older than its children. The boxes of
    /// a depth have their tops in line, so no edge passes behind one.
    fn place_as_tree(&mut self, tree: &Tree) {
        let height = self.nodes.iter().map(|node| node.size()[1]).fold(0.0, f64::max) + GAP[1];
        let mut below = vec![0.0_f64; self.nodes.len()];
        let mut strips: Vec<_> = self.nodes.iter().map(|node| node.size()[0] + GAP[0]).collect();
        for (node, branch) in tree.nodes.iter().enumerate().rev() {
            strips[node] = strips[node].max(below[node]);
            branch.parent.into_iter().for_each(|parent| below[parent] += strips[node]);
        }
        // Where the next root begins, and the next child of each node.
        let (mut next_root, mut next) = (0.0, vec![0.0; self.nodes.len()]);
        for (node, branch) in tree.nodes.iter().enumerate() {
            let free = branch.parent.map_or(&mut next_root, |parent| &mut next[parent]);
            let middle = *free + strips[node] / 2.0;
            *free += strips[node];
            next[node] = middle - below[node] / 2.0;
            let top = f64::from(branch.entry.depth) * height;
            self.nodes[node].centre = [middle, top + self.nodes[node].size()[1] / 2.0];
        }
    }
}

/// The nodes of the path that was found. Two searches that meet each have half of it.
fn path(tree: &Tree, strategy: Strategy) -> Vec<usize> {
    let last = tree.nodes.iter().position(|node| matches!(node.end, Some((_, EventKind::Reached))));
    let other = last.filter(|_| strategy == Strategy::Bidirectional).and_then(|last| {
        let state = tree.nodes[last].entry.state;
        tree.nodes.iter().rposition(|node| node.entry.is_backward && node.entry.state == state)
    });
    let ancestors = |end| std::iter::successors(end, |&node: &usize| tree.nodes[node].parent);
    ancestors(last).chain(ancestors(other)).collect()
}
