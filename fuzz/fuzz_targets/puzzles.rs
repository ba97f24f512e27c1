//! An input is a byte that picks the reader, then the file, lines of `NAME=VALUE`, and an answer.

#![no_main]

use wanhua::Strategy;
use wanhua::puzzle::{Limits, Method, Puzzle, Result, Settings, decode, tiles};
use wanhua_fuzz::{accepted, first_file};

const MOST_STEPS: usize = 40;
/// A puzzle with many moves in each state gets fewer steps.
const MOST_TRIES: usize = 4000;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, input)) = input.split_first() else { return };
    let (file, input) = first_file(input);
    let (settings, answer) = first_file(input);
    let settings = String::from_utf8_lossy(settings);
    let settings = (settings.lines().filter_map(|line| line.split_once('=')))
        .fold(Settings::default(), |settings, (name, value)| settings.with(name, value));
    if let Some(puzzle) = accepted(compile(choice, file, &settings)) {
        accepted(solve(&puzzle, &String::from_utf8_lossy(answer)));
    }
});

fn compile(choice: u8, file: &[u8], settings: &Settings) -> Result<Puzzle> {
    match choice % 4 {
        0 => Puzzle::from_toml(&decode(file, None)?, settings),
        1 => Puzzle::from_edge_list(&decode(file, None)?, settings),
        2 => Puzzle::from_edge_list(&decode(file, Some("gbk"))?, settings),
        _ => {
            let board = tiles::read_boards(&decode(file, None)?)?[0];
            assert_eq!(board.to_string().parse(), Ok(board));
            Puzzle::tiles(board, board.blank_last())
        }
    }
}

fn solve(puzzle: &Puzzle, answer: &str) -> Result<()> {
    let steps = MOST_STEPS.min(MOST_TRIES / puzzle.breadth().max(1));
    let limits = Limits { states: MOST_TRIES, steps: steps as u64 };
    let best = puzzle.solve(&Method::auto(puzzle), limits)?;
    for step in puzzle.steps(&best.moves)? {
        puzzle.describe(step.to)?;
        puzzle.scene(step.to);
    }
    if best.cost.is_some() {
        assert!(puzzle.is_goal(best.moves.last().map_or(puzzle.start(), |step| step.to))?);
    }
    for heuristic in puzzle.heuristics().into_iter().take(2) {
        let guided =
            puzzle.solve(&Method { options: Strategy::Astar.into(), heuristic }, limits)?;
        assert!(guided.cost.zip(best.cost).is_none_or(|(cost, least)| cost >= least));
    }
    puzzle.describe(puzzle.start())?;
    puzzle.check(answer, limits).map(drop)
}
