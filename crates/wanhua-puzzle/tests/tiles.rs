//! The tile solver against plain searches.

use std::collections::HashMap;
use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use wanhua_puzzle::tiles::{Board, Layout, Slide, Solver, Tables, read_boards, why_unsolvable};
use wanhua_puzzle::*;
use wanhua_search::Strategy;

/// A random board with the blank in this cell.
fn shuffled(random: &mut ChaCha8Rng, cells: u8, blank: usize) -> Board {
    let mut tiles: Vec<u8> = (1..cells).collect();
    tiles.shuffle(random);
    tiles.insert(blank, 0);
    Board::new(&tiles).unwrap()
}

fn length(solver: &Solver, board: Board) -> Option<usize> {
    let moves = solver.solve(board).unwrap().moves?;
    assert_eq!(
        moves.iter().try_fold(board, |board, &slide| board.slide(slide)),
        Some(solver.goal())
    );
    Some(moves.len())
}

#[test]
fn three_by_three_matches_breadth_first_for_every_home_of_the_blank() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for blank in 0..9 {
        let goal = shuffled(&mut random, 9, blank);
        let (mut distances, mut queue) =
            (HashMap::from([(goal, 0)]), std::collections::VecDeque::from([goal]));
        while let Some(board) = queue.pop_front() {
            let distance = distances[&board] + 1;
            for next in Slide::ALL.into_iter().filter_map(|slide| board.slide(slide)) {
                distances.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    distance
                });
            }
        }
        let solver =
            Solver::new(goal, Tables::build(Layout::for_goal(goal), |_| {}).into()).unwrap();
        for board in (0..400).map(|turn| shuffled(&mut random, 9, turn % 9)).chain([goal]) {
            assert_eq!(length(&solver, board), distances.get(&board).copied(), "{board} to {goal}");
        }
    }
}

#[test]
fn four_by_four_matches_manhattan_for_every_home_of_the_blank() {
    let (mut random, mut built) = (ChaCha8Rng::seed_from_u64(5), HashMap::new());
    for blank in 0..16 {
        let goal = shuffled(&mut random, 16, blank);
        let layout = Layout::small_for_goal(goal);
        let tables = built.entry(layout).or_insert_with(|| Arc::new(Tables::build(layout, |_| {})));
        let solver = Solver::new(goal, tables.clone()).unwrap();
        for _ in 0..6 {
            let wander = |board: Board, _| {
                board.slide(*Slide::ALL.choose(&mut random).unwrap()).unwrap_or(board)
            };
            let board = (0..120).fold(goal, wander);
            let puzzle = Puzzle::tiles(board, goal).unwrap();
            let plain = puzzle.solve(&Method::auto(&puzzle), Limits::default()).unwrap();
            assert_eq!(length(&solver, board), Some(plain.moves.len()), "{board} to {goal}");
        }
    }
    assert_eq!(built.len(), 3);
}

#[test]
fn the_usual_homework_takes_five_moves_with_every_heuristic() {
    let (start, goal) = ("283/164/705".parse().unwrap(), "123/804/765".parse().unwrap());
    let solver = Solver::new(goal, Tables::build(Layout::for_goal(goal), |_| {}).into()).unwrap();
    let puzzle = Puzzle::tiles_with(start, solver).unwrap();
    for (heuristic, guess) in puzzle.heuristics().into_iter().zip([4, 5, 5]) {
        assert_eq!(puzzle.estimate(&heuristic, puzzle.start()), Ok(guess.into()));
        let solution =
            puzzle.solve(&Method { options: Strategy::Astar.into(), heuristic }, Limits::default());
        assert_eq!(
            solution.map(|found| (found.cost, found.claim)),
            Ok((Some(5.into()), Claim::Shortest))
        );
    }
    let space = puzzle.explore(Limits::default()).unwrap().unwrap();
    let audit = space.audit(&puzzle.heuristic(Some("pdb")).unwrap()).unwrap();
    assert_eq!((audit.states, audit.is_consistent()), (181_440, true));
}

#[test]
fn the_blank_is_not_a_misplaced_tile() {
    let puzzle =
        Puzzle::tiles("102/345/678".parse().unwrap(), "012/345/678".parse().unwrap()).unwrap();
    let misplaced = puzzle.heuristic(Some("misplaced")).unwrap();
    assert_eq!(puzzle.estimate(&misplaced, puzzle.start()), Ok(1.into()));
}

#[test]
fn parity_says_when_the_other_goal_would_do() {
    let hint = |board: &str| {
        let board: Board = board.parse().unwrap();
        why_unsolvable(board, board.blank_last()).unwrap().en.contains("blank first")
    };
    assert!(hint("1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15"));
    assert!(!hint("213/456/780"));
}

#[test]
fn boards_read_as_people_write_them() {
    let text = "My boards\r\n\r\n283164705\r\n2,8,3,1,6,4,7,0,5\r\n# note\r\n[[2, 8, 3], [1, 6, 4], [7, _, 5]]";
    assert_eq!(read_boards(text).unwrap(), ["283/164/705".parse().unwrap(); 3]);
    for (text, message) in
        [("283164705\n1 2 3", "has 3"), ("283164705\n283164755", "tile 0 is missing")]
    {
        let error = read_boards(text).unwrap_err();
        assert!(error.message().contains(message) && error.place().unwrap().line == 2, "{error}");
    }
}
