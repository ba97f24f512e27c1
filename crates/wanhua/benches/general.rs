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

/// How many slides apart two squares are.
const APART: [[u32; 9]; 9] = {
    let (mut apart, mut pair) = ([[0; 9]; 9], 0_usize);
    while pair < 81 {
        let (one, other) = (pair / 9, pair % 9);
        apart[one][other] = ((one % 3).abs_diff(other % 3) + (one / 3).abs_diff(other / 3)) as u32;
        pair += 1;
    }
    apart
};

fn beside(square: usize) -> impl Iterator<Item = usize> {
    let column = square % 3;
    let sides = [(column > 0, -1), (column < 2, 1), (square > 2, -3), (square < 6, 3)];
    sides.into_iter().filter(|side| side.0).map(move |side| square.wrapping_add_signed(side.1))
}

fn slides(board: &Board) -> impl Iterator<Item = (Board, u32)> + use<> {
    let (board, blank) = (*board, board.iter().position(|&tile| tile == 8).expect("a blank"));
    beside(blank).map(move |square| {
        let mut next = board;
        next.swap(blank, square);
        (next, 1)
    })
}

fn manhattan(board: &Board) -> u32 {
    let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 8);
    tiles.map(|(square, &tile)| APART[square][usize::from(tile)]).sum()
}

/// The same board in one word: four bits for each square, and the blank's square above them.
fn packed(board: &Board) -> u64 {
    let blank = board.iter().position(|&tile| tile == 8).expect("a blank");
    board.iter().rev().fold(blank as u64, |word, &tile| word << 4 | u64::from(tile % 8))
}

fn packed_slides(&word: &u64) -> impl Iterator<Item = (u64, u32)> + use<> {
    let blank = (word >> 36) as usize;
    beside(blank).map(move |square| {
        let tile = word >> (4 * square) & 15;
        (word ^ tile << (4 * square) ^ tile << (4 * blank) ^ ((blank ^ square) as u64) << 36, 1)
    })
}

fn packed_manhattan(&word: &u64) -> u32 {
    let to_home = |square: usize| APART[square][(word >> (4 * square) & 7) as usize];
    (0..9).map(to_home).sum::<u32>() - to_home((word >> 36) as usize)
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
    compare("eight-puzzle, as arrays", &boards, slides, manhattan);
    let words: Vec<_> = boards.iter().map(|(start, goal)| (packed(start), packed(goal))).collect();
    compare("eight-puzzle, packed", &words, packed_slides, packed_manhattan);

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
