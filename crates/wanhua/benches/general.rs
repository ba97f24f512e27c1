//! The general search beside the `pathfinding` crate, both given the very same closures.
//!
//! `cargo bench -p wanhua --bench general`

use std::hash::Hash;
use std::time::Instant;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua::search::{Strategy, problem, solve};

const PASSES: usize = 7;

/// The tile on each square of the eight-puzzle, where 8 is the blank.
type Board = [u8; 9];

const SOLVED: Board = [0, 1, 2, 3, 4, 5, 6, 7, 8];

fn apart(one: usize, other: usize) -> usize {
    (one % 3).abs_diff(other % 3) + (one / 3).abs_diff(other / 3)
}

fn slides(board: &Board) -> impl Iterator<Item = (Board, u32)> + use<> {
    let (board, blank) = (*board, board.iter().position(|&tile| tile == 8).expect("a blank"));
    let beside = [(blank % 3 > 0, -1), (blank % 3 < 2, 1), (blank > 2, -3), (blank < 6, 3)];
    beside.into_iter().filter(|&(exists, _)| exists).map(move |(_, offset)| {
        let mut next = board;
        next.swap(blank, blank.wrapping_add_signed(offset));
        (next, 1)
    })
}

fn manhattan(board: &Board) -> u32 {
    let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 8);
    tiles.map(|(square, &tile)| apart(square, tile.into()) as u32).sum()
}

/// Solves each task with both, in turn, and prints the best pass of each.
fn compare<S: Clone + Eq + Hash, I: IntoIterator<Item = (S, u32)>>(
    name: &str,
    tasks: &[(S, S)],
    successors: impl Fn(&S) -> I + Copy,
    heuristic: impl Fn(&S) -> u32 + Copy,
) {
    let theirs = |(start, goal): &(S, S)| {
        pathfinding::prelude::astar(start, successors, heuristic, |state| state == goal)
            .map(|found| found.1)
    };
    let ours = |(start, goal): &(S, S)| {
        let problem = problem(start.clone(), successors, heuristic, |state| state == goal);
        solve(problem, Strategy::Astar).expect("the costs are sound").cost
    };
    let pass = |cost: &dyn Fn(&(S, S)) -> Option<u32>| {
        let (clock, costs) = (Instant::now(), tasks.iter().map(cost).collect::<Vec<_>>());
        (clock.elapsed().as_secs_f64() * 1e6 / tasks.len() as f64, costs)
    };
    let (mut baseline, mut time) = (f64::MAX, f64::MAX);
    for _ in 0..PASSES {
        let (their_pass, our_pass) = (pass(&theirs), pass(&ours));
        assert_eq!(their_pass.1, our_pass.1, "an answer is wrong");
        (baseline, time) = (baseline.min(their_pass.0), time.min(our_pass.0));
    }
    println!("| {name} | {baseline:.1} | {time:.1} | {:.2} |", baseline / time);
}

fn main() {
    let random = &mut ChaCha8Rng::seed_from_u64(7);
    println!("| Problem | Baseline µs | Wanhua µs | × |\n|---|--:|--:|--:|");

    let mut shuffled = |slid: usize| {
        (0..slid).fold(SOLVED, |board, _| slides(&board).choose(random).expect("a slide").0)
    };
    let boards: Vec<_> = (0..300).map(|extra| (shuffled(1000 + extra), SOLVED)).collect();
    compare("eight-puzzle", &boards, slides, manhattan);

    for (nodes, count) in [(100, 2000), (10_000, 100), (1_000_000, 4)] {
        let mut arc = || (random.random_range(0..nodes), random.random_range(1..=100));
        let arcs: Vec<[(u32, u32); 6]> =
            (0..nodes).map(|_| std::array::from_fn(|_| arc())).collect();
        let tasks: Vec<_> = (0..count).map(|_| (arc().0, arc().0)).collect();
        compare(
            &format!("random graph, {nodes} nodes"),
            &tasks,
            |&node| arcs[node as usize],
            |_| 0,
        );
    }
}
