//! What each strategy promises, and the order in which it works.

use wanhua_search::{
    Budget, GoalTest, Limit, Options, Promise, Repeats, Search, SearchError, Status, Stepper,
    Strategy, Ties, problem, solve,
};

use crate::common::{Graph, Heuristic};

fn every_option() -> impl Iterator<Item = Options> {
    let ties =
        [None, Some(Ties::Newest), Some(Ties::Oldest), Some(Ties::LeastH), Some(Ties::ByName)];
    let ways = [
        (Repeats::Closed, GoalTest::Expansion),
        (Repeats::Ancestors, GoalTest::Expansion),
        (Repeats::Expanded, GoalTest::Expansion),
        (Repeats::Expanded, GoalTest::Generation),
        (Repeats::Closed, GoalTest::Generation),
    ];
    let with_ties = Strategy::all(3, 1.5)
        .into_iter()
        .flat_map(move |strategy| ties.map(|ties| (strategy, ties)));
    with_ties.flat_map(move |(strategy, ties)| {
        ways.map(|(repeats, goal_test)| Options { strategy, ties, repeats, goal_test })
    })
}

#[test]
fn every_strategy_keeps_its_promise() {
    for graph in (0..150).map(|seed| Graph::random(seed, 12, Heuristic::Admissible)) {
        let (optimum, fewest) = (graph.optimum(), graph.with_costs(|_| 1).optimum());
        for options in every_option() {
            let outcome = match solve(&graph, options) {
                Err(SearchError::Combination { .. } | SearchError::Repeats { .. })
                    if options != options.adapted() =>
                {
                    continue;
                }
                outcome => outcome.unwrap(),
            };
            let context = format!("{options:?} {outcome:?} {graph:?}");
            match outcome.status {
                Status::Found => {
                    assert_eq!(outcome.cost, Some(graph.walk(&outcome.path)), "{context}")
                }
                Status::Unreachable => assert_eq!(optimum, None, "{context}"),
                Status::Stopped(Limit::Depth) => {
                    assert!(fewest.is_none_or(|steps| steps > 3), "{context}")
                }
                Status::Stopped(Limit::Width) => {
                    assert_eq!(options.strategy, Strategy::Beam { width: 2 })
                }
                _ => assert_eq!(options.strategy, Strategy::HillClimb, "{context}"),
            }
            let Some(cost) = outcome.cost else { continue };
            let steps = outcome.path.len() as u32 - 1;
            let is_kept = match outcome.promise {
                Promise::Shortest => Some(cost) == optimum,
                Promise::FewestSteps => Some(steps) == fewest,
                Promise::Within(factor) => f64::from(cost) <= factor * f64::from(optimum.unwrap()),
                // This heuristic is admissible, though the search cannot know it.
                Promise::Unchecked => {
                    let factor = options.strategy.promise().factor().unwrap_or(1.0);
                    f64::from(cost) <= factor * f64::from(optimum.unwrap())
                }
                Promise::AnyPath => {
                    steps <= 3 || options.strategy != Strategy::BoundedDfs { depth: 3 }
                }
            };
            assert!(is_kept, "{context}");
        }
    }
}

#[test]
fn no_promise_rests_on_a_heuristic_that_is_unchecked() {
    let roads = |&town: &u8| [&[(1, 1), (2, 5)][..], &[(2, 1)], &[]][usize::from(town)].to_vec();
    for strategy in [
        Strategy::Astar,
        Strategy::Idastar,
        Strategy::Rbfs,
        Strategy::WeightedAstar { weight: 1.5 },
    ] {
        let with_guess = |guess: u32| {
            let heuristic = move |&town: &u8| if town == 1 { guess } else { 0 };
            let outcome = solve(problem(0, roads, heuristic, |&town| town == 2), strategy).unwrap();
            (outcome.cost, outcome.promise)
        };
        assert_eq!(with_guess(9), (Some(5), Promise::Unchecked));
        assert_eq!(with_guess(0), (Some(2), strategy.promise()));
    }
}

#[test]
fn resuming_after_each_step_changes_nothing() {
    for graph in (0..40).map(|seed| Graph::random(seed, 12, Heuristic::Admissible)) {
        for strategy in Strategy::all(3, 1.5) {
            let mut search = Search::new(&graph, strategy).unwrap();
            let mut slices = std::iter::repeat_with(|| search.run(Budget::steps(1)).unwrap());
            let last = slices.find(|outcome| outcome.status != Status::Stopped(Limit::Steps));
            assert_eq!(last, Some(solve(&graph, strategy).unwrap()));
            assert_eq!(last, slices.next());
        }
    }
}

/// 0 has the children 2 and 1, in that order, and each of those has two leaves. The goal is apart.
fn tree() -> Graph {
    let arcs = [(0, 2, 1), (0, 1, 1), (1, 3, 1), (1, 4, 1), (2, 5, 1), (2, 6, 1)];
    Graph::new(&arcs, &[9, 4, 5, 8, 7, 2, 1, 0])
}

#[test]
fn each_strategy_expands_in_its_own_order() {
    let orders: [(Strategy, &[usize]); 7] = [
        (Strategy::Dfs, &[0, 2, 5, 6, 1, 3, 4]),
        (Strategy::BoundedDfs { depth: 2 }, &[0, 2, 1]),
        (Strategy::Bfs, &[0, 2, 1, 5, 6, 3, 4]),
        (Strategy::Iddfs, &[0, 0, 2, 1, 0, 2, 5, 6, 1, 3, 4]),
        (Strategy::Greedy, &[0, 1, 2, 6, 5, 4, 3]),
        (Strategy::LocalBest, &[0, 1, 4, 3, 2, 6, 5]),
        (Strategy::HillClimb, &[0, 1]),
    ];
    for (strategy, order) in orders {
        assert_eq!(tree().expansions(strategy), order, "{strategy}");
    }
}

#[test]
fn ties_break_by_the_chosen_rule() {
    let orders = [
        (None, [0, 1, 2, 6, 5, 4, 3]),
        (Some(Ties::Oldest), [0, 2, 1, 5, 6, 3, 4]),
        (Some(Ties::LeastH), [0, 1, 2, 6, 5, 4, 3]),
        (Some(Ties::ByName), [0, 1, 2, 3, 4, 5, 6]),
    ];
    for (ties, order) in orders {
        let options = Options { ties, ..Strategy::Dijkstra.into() };
        assert_eq!(tree().expansions(options), order, "{ties:?}");
    }
}

#[test]
fn closed_hides_no_state_from_a_depth_bounded_search() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 1), (1, 2, 1), (2, 3, 1)], &[0; 4]);
    assert_eq!(solve(graph, Strategy::BoundedDfs { depth: 2 }).unwrap().path, [0, 2, 3]);

    // Here 4 is closed at depth 3, before the way to it at depth 2 is seen.
    let arcs = [(0, 1, 1), (0, 3, 1), (1, 2, 1), (2, 4, 1), (3, 4, 1), (4, 5, 1)];
    let outcome = solve(Graph::new(&arcs, &[0; 6]), Strategy::BoundedDfs { depth: 3 }).unwrap();
    assert_eq!((outcome.path, outcome.counts.reopened), (vec![0, 3, 4, 5], 1));
}

#[test]
fn closed_expands_each_state_once_where_ancestors_explode() {
    let ladder = || {
        problem(
            0,
            |&n| [(n + 1, 1), (n + 2, 1)].into_iter().filter(|&(n, _)| n < 20),
            |_| 0,
            |_| false,
        )
    };
    let expanded = |repeats| {
        solve(ladder(), Options { repeats, ..Strategy::Dfs.into() }).unwrap().counts.expanded
    };
    assert_eq!((expanded(Repeats::Closed), expanded(Repeats::Ancestors)), (20, 17_710));
}

#[test]
fn a_limit_on_nodes_stops_and_proves_nothing() {
    let endless = problem(1_u64, |&n| [(2 * n, 1), (2 * n + 1, 1)], |_| 0, |_| false);
    let mut search = Search::new(endless, Strategy::Bfs).unwrap();
    let outcome = search.run(Budget { nodes: 100, ..Budget::UNLIMITED }).unwrap();
    assert_eq!((outcome.status, search.nodes_held()), (Status::Stopped(Limit::Nodes), 101));
}

#[test]
fn unsound_costs_are_named_by_every_strategy() {
    for strategy in Strategy::all(9, 1.5).into_iter().filter(|&one| one != Strategy::Bidirectional)
    {
        let line = |cost: f64| {
            solve(
                problem(0, move |&n| [(n + 1, cost)], |&n| f64::from(5 - n), |&n| n == 5),
                strategy,
            )
        };
        let message = |cost| line(cost).unwrap_err().to_string();
        assert!(message(-1.0).starts_with("a step's cost is negative (-1)"));
        assert!(message(f64::NAN).starts_with("a step's cost is NaN"));
        assert_eq!(line(f64::MAX), Err(SearchError::Overflow));
        let narrow = problem(0, |&n| [(n + 1, 100_u8)], |&n| 5 - n, |&n| n == 5);
        assert_eq!(solve(narrow, strategy), Err(SearchError::Overflow));
    }
    assert_eq!(
        solve(tree(), Strategy::WeightedAstar { weight: 0.5 }),
        Err(SearchError::Weight(0.5))
    );
}
