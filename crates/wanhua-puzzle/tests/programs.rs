//! What a program brings: its own search to review, and its own costs.

use wanhua_puzzle::{
    Amount, Choice, Claim, Departure, GraphNode, Limits, Method, Puzzle, Recording, Settings, State,
};
use wanhua_search::{Strategy, Textbook, Ties};

fn graph(rows: &str) -> Puzzle {
    let source = format!("directed,yes\nstart,S\ngoal,G\nfrom,to,cost\n{rows}");
    Puzzle::from_edge_list(&source, &Settings::default()).unwrap()
}

fn cs188(puzzle: &Puzzle, algo: &str, ties: Ties) -> Method {
    let choice = Choice { algo: Some(algo.into()), ties: Some(ties), ..Choice::default() };
    choice.following(Some(Textbook::Cs188), None, None).method(puzzle).unwrap()
}

/// A search that expands the nodes of these letters, and then finds G if `finds_goal`.
fn recording(puzzle: &Puzzle, letters: &str, finds_goal: bool) -> Recording {
    let expanded = letters.split(' ').map(|name| puzzle.node(name).unwrap()).collect();
    Recording { expanded, goal: puzzle.node("G").filter(|_| finds_goal) }
}

fn departure(puzzle: &Puzzle, method: &Method, letters: &str) -> Option<Departure> {
    recording(puzzle, letters, true).departure(puzzle, method, Limits::default()).unwrap()
}

#[test]
fn a_tie_with_the_goal_is_a_tie() {
    let puzzle = graph("S,A,1\nS,G,1\nS,B,2");
    let [oldest, newest] = [Ties::Oldest, Ties::Newest].map(|ties| cs188(&puzzle, "ucs", ties));
    assert_eq!(departure(&puzzle, &oldest, "S A"), None);
    assert_eq!(departure(&puzzle, &newest, "S"), None);

    let short = departure(&puzzle, &oldest, "S").unwrap();
    assert_eq!((short.expanded, short.expected, short.is_tie), (None, puzzle.node("A"), true));
    let long = departure(&puzzle, &newest, "S A").unwrap();
    assert_eq!((long.expanded, long.expected, long.is_tie), (puzzle.node("A"), None, true));
    assert!([short, long].iter().all(|one| one.why.en.contains("tie rule")));

    assert!(!departure(&puzzle, &newest, "S B").unwrap().is_tie);
    // A node at the bound is not expanded, whichever goes first.
    assert!(!departure(&puzzle, &cs188(&puzzle, "ids", Ties::Newest), "S A").unwrap().is_tie);
    let gave_up = recording(&puzzle, "S", false).departure(&puzzle, &oldest, Limits::default());
    assert!(!gave_up.unwrap().unwrap().is_tie);
}

#[test]
fn no_tie_rule_expands_a_goal_or_a_closed_state() {
    let puzzle = graph("S,A,1\nS,B,1\nA,C,1\nA,D,1\nB,C,1\nD,G,1");
    let bfs = cs188(&puzzle, "bfs", Ties::Oldest);
    assert!(departure(&puzzle, &bfs, "S A B D").unwrap().is_tie);
    let again = departure(&puzzle, &bfs, "S A B C C").unwrap();
    assert_eq!((again.step, again.is_tie), (5, false));

    let puzzle = graph("S,A,1\nS,G,1");
    assert!(!departure(&puzzle, &cs188(&puzzle, "bfs", Ties::Oldest), "S G").unwrap().is_tie);
}

#[test]
fn a_recorded_tree_may_be_of_any_size() {
    let puzzle = graph("S,A,1\nA,G,1");
    let deepening = cs188(&puzzle, "ids", Ties::Oldest);
    let tree =
        recording(&puzzle, "S S A", true).tree(&puzzle, &deepening, &[], usize::MAX).unwrap();
    assert_eq!(tree.nodes.iter().filter(|node| node.parent.is_none()).count(), 2);
}

#[test]
fn rounding_makes_no_path_the_worse_in_a_comparison() {
    let edge = |to, cost: f64| (State::numbered(to), Amount::cost(cost).unwrap());
    let (half, whole) = (2_f64.sqrt(), 8_f64.sqrt());
    let nodes = [vec![edge(2, whole), edge(1, half)], vec![edge(2, half)], Vec::new()];
    assert!(nodes[0][0].1 < nodes[1][0].1.saturating_add(nodes[1][0].1));
    let node = |edges: Vec<_>| GraphNode { name: String::new(), is_goal: edges.is_empty(), edges };
    let puzzle = Puzzle::from_nodes(nodes.map(node).into(), State::numbered(0));
    let options = Textbook::Cs188.options(Strategy::Dfs);
    let rows = puzzle.compare(&[Strategy::Dfs], &[], options, Limits::default()).unwrap();
    assert_eq!((rows[0].solution.moves.len(), rows[0].solution.claim), (2, Claim::Shortest));
}
