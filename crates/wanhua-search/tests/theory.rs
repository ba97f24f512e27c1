//! The claims of `docs/theory.md` on random graphs, and a counterexample for each condition.

use wanhua_search::{
    Budget, Counts, EventKind, GoalTest, GraphSearch, HashStore, Limit, NodeId, Open, Options,
    Problem, Promise, Repeats, Search, SearchError, Status, Stepper, Strategy, Visit, Way, problem,
    solve,
};

use crate::common::{Graph, Heuristic};

fn solvable(heuristic: Heuristic) -> impl Iterator<Item = Graph> {
    (0..600)
        .map(move |seed| Graph::random(seed, 30, heuristic))
        .filter(|graph| graph.optimum().is_some())
}

#[test]
fn open_always_holds_a_node_of_an_optimal_path_reached_optimally() {
    for graph in solvable(Heuristic::Admissible) {
        let (from_start, to_goal, optimum) =
            (graph.costs_from_start(), graph.costs_to_goal(), graph.optimum());
        let mut search = Search::new(&graph, Strategy::Astar).unwrap();
        loop {
            let is_witness = |node: &Visit<'_, usize, u32>| {
                Some(node.g) == from_start[*node.state]
                    && to_goal[*node.state].map(|rest| node.g + rest) == optimum
                    && Some(node.g + node.h) <= optimum
            };
            assert!(search.open().iter().any(is_witness), "{graph:?}");
            if search.step().unwrap().is_some() {
                break;
            }
        }
    }
}

#[test]
fn astar_ends_with_an_optimal_path() {
    let mut reopened = 0;
    for graph in solvable(Heuristic::Admissible) {
        let outcome = solve(&graph, Strategy::Astar).unwrap();
        assert_eq!(Some(graph.walk(&outcome.path)), graph.optimum(), "{graph:?}");
        reopened += outcome.counts.reopened;
    }
    assert!(reopened > 0, "no graph put reopening to the test");
}

#[test]
fn with_a_consistent_heuristic_f_never_falls_and_nothing_is_reopened() {
    for graph in solvable(Heuristic::Consistent) {
        let (outcome, events) = graph.watch(Strategy::Astar);
        let taken = events
            .iter()
            .filter(|event| matches!(event.0, EventKind::Expanded | EventKind::Reached));
        assert!(taken.is_sorted_by_key(|event| event.2), "{graph:?}");
        assert_eq!(outcome.counts.reopened, 0);
    }
}

#[test]
fn astar_with_no_heuristic_is_dijkstra() {
    for graph in solvable(Heuristic::Zero) {
        assert_eq!(graph.watch(Strategy::Astar), graph.watch(Strategy::Dijkstra));
        let costs = graph.costs_from_start();
        assert!(graph.expansions(Strategy::Astar).is_sorted_by_key(|&node| costs[node]));
    }
}

fn after_a_thousand_steps<P: Problem<State: Eq + std::hash::Hash>>(problem: P) -> Status {
    Search::new(problem, Strategy::Astar).unwrap().run(Budget::steps(1000)).unwrap().status
}

#[test]
fn with_no_reachable_goal_it_need_not_end() {
    let endless = problem(0, |&n| [(n + 1, 1)], |_| 0, |&n| n < 0);
    assert_eq!(after_a_thousand_steps(endless), Status::Stopped(Limit::Steps));
}

#[test]
fn with_endless_successors_it_need_not_end() {
    // The start has the goal at cost 2 and, beyond any budget, dead ends at cost 1. They all come first.
    for dead_ends in [1000, 10_000, 100_000] {
        let fan = |&n: &u32| {
            (1..=dead_ends + 1).take_while(move |_| n == 0).map(|to| (to, 1 + u32::from(to == 1)))
        };
        assert_eq!(
            after_a_thousand_steps(problem(0, fan, |_| 0, |&n| n == 1)),
            Status::Stopped(Limit::Steps)
        );
    }
}

#[test]
fn with_costs_that_shrink_to_nothing_it_need_not_end() {
    // The goal, -1, costs 2. The chain 0, 1, 2, … costs ½ + ¼ + …, and never passes 1.
    let zeno = problem(0, |&n| [(n + 1, 0.5_f64.powi(n + 1)), (-1, 2.0)], |_| 0.0, |&n| n == -1);
    assert_eq!(after_a_thousand_steps(zeno), Status::Stopped(Limit::Steps));
}

/// The best way is 0, 1, 2, at cost 2; the arc from 0 to 2 costs 3.
const DETOUR: [(usize, usize, u32); 3] = [(0, 1, 1), (1, 2, 1), (0, 2, 3)];

#[test]
fn a_heuristic_that_overestimates_loses_the_optimum() {
    assert_eq!(solve(Graph::new(&DETOUR, &[0, 5, 0]), Strategy::Astar).unwrap().cost, Some(3));
}

#[test]
fn a_negative_heuristic_would_lose_the_optimum_and_is_refused() {
    // Two goals, at cost 1 and 2. With h = -5 the costlier would leave OPEN first.
    let fork = || problem(0, |_| [(1, 1), (2, 2)], |&n| if n == 2 { -5 } else { 0 }, |&n| n > 0);
    let refusal = SearchError::Negative { what: "the heuristic", value: -5.0 };
    assert_eq!(solve(fork(), Strategy::Astar), Err(refusal));
    let blind = problem(0, |_| [(1, 1), (2, 2)], |_| 0, |&n| n > 0);
    let mut unchecked =
        GraphSearch::ordered_by(blind, |node| node.g + fork().heuristic(node.state));
    assert_eq!(unchecked.run(Budget::UNLIMITED).unwrap().cost, Some(2));
}

#[test]
fn testing_for_the_goal_on_generation_loses_the_optimum() {
    let options = Options { goal_test: GoalTest::Generation, ..Options::default() };
    let outcome = solve(Graph::new(&DETOUR, &[0, 0, 0]), options).unwrap();
    assert_eq!((outcome.cost, outcome.promise), (Some(3), Promise::AnyPath));
}

/// The order of A*, but CLOSED is final.
struct NeverReopens(Vec<(u32, NodeId)>);

impl Open<&Graph> for NeverReopens {
    fn push(&mut self, _: &&Graph, id: NodeId, _: Visit<'_, usize, u32>, f: u32) {
        self.0.push((f, id));
        self.0.sort_by(|one, other| other.cmp(one));
    }

    fn pop(&mut self) -> Option<NodeId> {
        self.0.pop().map(|(_, id)| id)
    }

    fn promise(&self) -> Promise {
        Promise::AnyPath
    }

    fn prefers(&self, new: Way<u32>, old: Way<u32>, closed: bool) -> bool {
        !closed && new.g < old.g
    }
}

#[test]
fn an_inconsistent_heuristic_lets_f_fall_and_needs_reopening() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 3), (2, 3, 3)], &[0, 4, 0, 0]);
    let (outcome, events) = graph.watch(Strategy::Astar);
    let expanded = events.iter().filter(|event| event.0 == EventKind::Expanded);
    assert_eq!(expanded.map(|event| event.2).collect::<Vec<_>>(), [0, 3, 5, 2]);
    assert_eq!(outcome.cost, Some(5));
    assert_eq!(outcome.counts, Counts { expanded: 4, generated: 5, reopened: 1, largest_open: 2 });

    let (store, open) = (HashStore::new(Repeats::Closed), NeverReopens(Vec::new()));
    let mut stubborn = GraphSearch::new(&graph, store, open, GoalTest::Expansion);
    assert_eq!(stubborn.run(Budget::UNLIMITED).unwrap().cost, Some(6));
}
