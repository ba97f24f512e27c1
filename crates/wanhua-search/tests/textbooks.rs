//! The textbooks' own searches, each against a plain program that does the same.

use wanhua_search::{
    Budget, Limit, Options, Promise, Repeats, Search, SearchError, Status, Stepper, Strategy,
    Textbook, problem, solve,
};

use crate::common::{Graph, Heuristic};

fn graphs() -> impl Iterator<Item = Graph> {
    (0..400).map(|seed| Graph::random(seed, 10, Heuristic::Admissible))
}

fn arcs_from(graph: &Graph, node: usize) -> impl Iterator<Item = (usize, u32)> {
    graph.arcs.iter().filter(move |arc| arc.0 == node).map(|arc| (arc.1, arc.2))
}

/// The order of expansion and the cost, with a list for OPEN, for at most 200 expansions.
fn by_list(graph: &Graph, strategy: Strategy, closes: bool) -> (Vec<usize>, Option<u32>) {
    let (mut open, mut order) = (vec![(0, 0)], Vec::new());
    while !open.is_empty() && order.len() < 200 {
        let key = |&at: &usize| match (strategy, open[at]) {
            (Strategy::Dfs, _) => (open.len() - at) as u32,
            (Strategy::Bfs, _) => 0,
            (Strategy::Dijkstra, (_, g)) => g,
            (Strategy::Greedy, (node, _)) => graph.h[node],
            (_, (node, g)) => g + graph.h[node],
        };
        let (node, g) = open.remove((0..open.len()).min_by_key(key).unwrap());
        if node == graph.goal() {
            return (order, Some(g));
        }
        if !(closes && order.contains(&node)) {
            order.push(node);
            open.extend(arcs_from(graph, node).map(|(next, cost)| (next, g + cost)));
        }
    }
    (order, None)
}

#[test]
fn graph_search_and_tree_search_expand_as_a_plain_list_does() {
    use Strategy::*;
    for graph in graphs() {
        for strategy in [Dfs, Bfs, Dijkstra, Greedy, Astar] {
            let options = Textbook::Cs188.options(strategy);
            let found = (graph.expansions(options), graph.watch(options).0.cost);
            assert_eq!(found, by_list(&graph, strategy, true), "{strategy} {graph:?}");

            let mut tree =
                Search::new(&graph, Options { repeats: Repeats::None, ..options }).unwrap();
            let outcome = tree.run(Budget::steps(200)).unwrap();
            let (order, cost) = by_list(&graph, strategy, false);
            assert_eq!((outcome.counts.expanded, outcome.cost), (order.len() as u64, cost));
        }
    }
}

#[test]
fn astar_that_never_reopens_gives_up_its_promise_when_it_must() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 3), (2, 3, 3)], &[0, 4, 0, 0]);
    let outcome = solve(&graph, Textbook::Aima.options(Strategy::Astar)).unwrap();
    assert_eq!((outcome.cost, outcome.promise), (Some(6), Promise::AnyPath));
}

/// The cost if the goal is found, or else the f to back up.
fn rbfs(
    graph: &Graph,
    path: &[usize],
    [g, f, bound]: [u32; 3],
    order: &mut Vec<usize>,
) -> Result<u32, u32> {
    let node = path[path.len() - 1];
    if node == graph.goal() {
        return Ok(g);
    }
    order.push(node);
    let fresh = arcs_from(graph, node).filter(|(next, _)| !path.contains(next));
    let mut children: Vec<_> =
        fresh.map(|(next, cost)| (f.max(g + cost + graph.h[next]), next, g + cost)).collect();
    loop {
        children.sort_by_key(|child| child.0);
        let [least, second] = [0, 1].map(|at| children.get(at).map_or(u32::MAX, |child| child.0));
        if least > bound || least == u32::MAX {
            return Err(least);
        }
        let (f, next, g) = children[0];
        match rbfs(graph, &[path, &[next]].concat(), [g, f, bound.min(second)], order) {
            Err(f) => children[0].0 = f,
            found => return found,
        }
    }
}

#[test]
fn rbfs_expands_as_the_recursion_does() {
    for graph in graphs() {
        let mut order = Vec::new();
        let cost = rbfs(&graph, &[0], [0, graph.h[0], u32::MAX], &mut order).ok();
        assert_eq!((graph.expansions(Strategy::Rbfs), cost), (order, graph.optimum()), "{graph:?}");
    }
}

#[test]
fn a_beam_keeps_the_best_of_each_depth() {
    for (graph, width) in graphs().zip((1..4).cycle()) {
        let (mut beam, mut kept) = (vec![(0, 0)], vec![0]);
        while !beam.is_empty() {
            let steps =
                |(node, g)| arcs_from(&graph, node).map(move |(next, cost)| (next, g + cost));
            let mut next: Vec<_> = std::mem::take(&mut beam).into_iter().flat_map(steps).collect();
            next.sort_by_key(|&(node, g)| g + graph.h[node]);
            for (node, g) in next {
                if beam.len() < width && !kept.contains(&node) {
                    beam.push((node, g));
                    kept.push(node);
                }
            }
        }
        let order: Vec<_> = kept.into_iter().take_while(|&node| node != graph.goal()).collect();
        assert_eq!(graph.expansions(Strategy::Beam { width: width as u32 }), order, "{graph:?}");
    }
    let trap = Graph::new(&[(0, 1, 1), (0, 2, 2), (2, 3, 1)], &[0; 4]);
    assert_eq!(
        solve(&trap, Strategy::Beam { width: 1 }).unwrap().status,
        Status::Stopped(Limit::Width)
    );
    assert_eq!(solve(&trap, Strategy::Beam { width: 0 }), Err(SearchError::Width));
}

#[test]
fn bidirectional_search_is_shortest_with_free_steps_too() {
    for graph in graphs().map(|graph| graph.with_costs(|cost| cost / 3)) {
        let outcome = solve(&graph, Strategy::Bidirectional).unwrap();
        assert_eq!(outcome.cost, graph.optimum(), "{graph:?}");
        assert_eq!(outcome.cost.map(|_| graph.walk(&outcome.path)), outcome.cost);
    }
    let forwards = problem(0, |&n| [(n + 1, 1)], |_| 0, |&n| n == 3);
    assert_eq!(solve(forwards, Strategy::Bidirectional), Err(SearchError::Forwards));
}

#[test]
fn an_infinite_guess_comes_last_and_proves_nothing() {
    let arcs =
        |&node: &usize| [&[(1, 1.0), (2, 5.0)][..], &[(3, 1.0)], &[(3, 1.0)], &[]][node].to_vec();
    for strategy in [Strategy::Astar, Strategy::Greedy, Strategy::Idastar, Strategy::Rbfs] {
        let cost = |dead: &[usize]| {
            let guess = |node: &usize| if dead.contains(node) { f64::INFINITY } else { 0.0 };
            solve(problem(0, arcs, guess, |&node| node == 3), strategy).unwrap().cost
        };
        assert_eq!(cost(&[1]), Some(6.0), "{strategy}");
        assert!(cost(&[1, 2]).is_some(), "{strategy}");
    }
}

#[test]
fn a_look_at_open_changes_nothing() {
    for graph in graphs().take(100) {
        for strategy in Strategy::all(4, 1.5) {
            let mut search = Search::new(&graph, strategy).unwrap();
            while search.step().unwrap().is_none() {
                let all: Vec<_> = search.open().iter().map(|node| *node.state).collect();
                assert_eq!(search.open_size(), all.len(), "{strategy}");
                let first = search.waiting(2);
                assert!(first.iter().map(|one| one.node.state).eq(all.iter().take(2)));
                for one in first {
                    let ends = [one.parent, Some(one.node.state)].map(|end| end.copied());
                    let [from, to] = if one.is_backward { [ends[1], ends[0]] } else { ends };
                    let is_arc =
                        graph.arcs.iter().any(|arc| (Some(arc.0), Some(arc.1)) == (from, to));
                    assert!(is_arc || one.node.depth == 0, "{strategy} {graph:?}");
                }
            }
            assert_eq!(search.run(Budget::UNLIMITED), solve(&graph, strategy));
        }
    }
}
