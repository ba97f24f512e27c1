//! What the strategies that keep a single trail have in common.

use crate::{Counts, Node, Problem, SearchError, Ties};

/// The states of some nodes from the start on, and the cost of the last.
pub(crate) fn path_of<S: Clone, C: Copy>(trail: &[Node<S, C>]) -> Option<(Vec<S>, C)> {
    Some((trail.iter().map(|node| node.state.clone()).collect(), trail.last()?.g))
}

/// Expands a node of a search that keeps a single trail, into `children` in the tie rule's order.
pub(crate) fn children<P: Problem>(
    problem: &P,
    node: &Node<P::State, P::Cost>,
    ties: Ties,
    counts: &mut Counts,
    children: &mut Vec<Node<P::State, P::Cost>>,
) -> Result<(), SearchError> {
    let mut fault = None;
    problem.successors(&node.state, |state, cost| match node.child(node.depth, state, cost) {
        Ok(child) => children.push(child),
        Err(error) => _ = fault.get_or_insert(error),
    });
    counts.expanded += 1;
    counts.generated += children.len() as u64;
    match ties {
        Ties::Oldest => {}
        Ties::Newest => children.reverse(),
        _ => children.sort_by_key(|child| ties.rank(problem, &child.state, 0)),
    }
    fault.map_or(Ok(()), Err)
}
