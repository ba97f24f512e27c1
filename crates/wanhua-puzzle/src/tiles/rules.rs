//! Sliding tiles as a puzzle like the rest.

use wanhua_search::Counts;

use super::{Board, Slide, Slides, Solver};
use crate::file::{Item, Settings};
use crate::rules::{Reading, Rules};
use crate::{Amount, Move, Result, Scene, State, Text, words};

pub(crate) struct Tiles {
    pub start: Board,
    pub goal: Board,
    solver: Option<Solver>,
    /// How far each tile is from home in each cell; 0 for the blank.
    distances: [[u8; 16]; 16],
}

/// Reads the table `[tiles]`.
pub(crate) fn read(table: Item, settings: &Settings) -> Result<Tiles> {
    table.allow(&["start", "goal"])?;
    settings.allow(&["start", "goal"])?;
    let parse = |item: Item| item.string()?.parse::<Board>().map_err(|error| error.at(&item.span));
    let start = settings.get("start").map_or_else(|| parse(table.need("start")?), str::parse)?;
    let goal = match (settings.get("goal"), table.get("goal")) {
        (Some(goal), _) => goal.parse()?,
        (None, Some(goal)) => parse(goal)?,
        (None, None) => start.blank_last(),
    };
    Tiles::new(start, goal, None)
}

/// Why parity rules a board out, if it does, and whether the other common goal would do.
pub fn why_unsolvable(start: Board, goal: Board) -> Option<Text> {
    if start.can_reach(goal) {
        return None;
    }
    let first = start.blank_first();
    Some(if start.can_reach(first) {
        words::solvable_blank_first(goal.to_string(), first.to_string())
    } else {
        words::wrong_parity(goal.to_string())
    })
}

impl Tiles {
    pub fn new(start: Board, goal: Board, solver: Option<Solver>) -> Result<Tiles> {
        start.check_goal(goal)?;
        let mut distances = [[0; 16]; 16];
        for (home, tile) in goal.tiles().enumerate().filter(|&(_, tile)| tile != 0) {
            distances[usize::from(tile)] = std::array::from_fn(|at| goal.distance(at, home) as u8);
        }
        Ok(Tiles { start, goal, solver, distances })
    }

    pub fn has_tables(&self) -> bool {
        self.solver.is_some()
    }

    /// A best solution by the tile solver, if there is one of each.
    pub fn solve(&self, mut state: State) -> Option<(Vec<Move>, Counts)> {
        let Slides { moves, counts } = self.solver.as_ref()?.solve(self.board(state)).ok()?;
        let follow = |slide| self.slide(state, slide).inspect(|step| state = step.to);
        Some((moves?.into_iter().map(follow).collect::<Option<_>>()?, counts))
    }

    fn board(&self, state: State) -> Board {
        Board { packed: state.0, ..self.start }
    }

    fn slide(&self, state: State, slide: Slide) -> Option<Move> {
        let to = State(self.board(state).slide(slide)?.packed);
        Some(Move { action: slide as u32, to, cost: Amount::ONE })
    }

    fn moved_tile(&self, from: State, step: Move) -> u8 {
        self.board(from).tile(self.board(step.to).blank())
    }
}

fn slide_named(name: &str) -> Option<Slide> {
    Slide::ALL.into_iter().find(|&slide| {
        let word = words::direction(slide);
        [slide.letter().to_string(), word.en, word.zh].iter().any(|w| w.eq_ignore_ascii_case(name))
    })
}

impl Rules for Tiles {
    fn start(&self) -> State {
        State(self.start.packed)
    }

    fn moves(&self, state: State, visit: &mut dyn FnMut(Move)) -> Result<()> {
        Slide::ALL.into_iter().filter_map(|slide| self.slide(state, slide)).for_each(visit);
        Ok(())
    }

    fn is_goal(&self, state: State) -> Result<bool> {
        Ok(state.0 == self.goal.packed)
    }

    fn heuristics(&self) -> Vec<String> {
        let pdb = self.solver.as_ref().map(|_| "pdb");
        ["misplaced", "manhattan"].into_iter().chain(pdb).map(String::from).collect()
    }

    fn estimate(&self, heuristic: usize, state: State) -> Result<Amount> {
        let board = self.board(state);
        let distances =
            board.tiles().enumerate().map(|(cell, tile)| self.distances[usize::from(tile)][cell]);
        let moves = match (heuristic, &self.solver) {
            (0, _) => distances.filter(|&distance| distance > 0).count() as u8,
            (2, Some(solver)) => solver.estimate(board),
            _ => distances.sum(),
        };
        Ok(i32::from(moves).into())
    }

    fn breadth(&self) -> usize {
        Slide::ALL.len()
    }

    fn has_equal_costs(&self) -> bool {
        true
    }

    fn why_unsolvable(&self) -> Option<Text> {
        why_unsolvable(self.start, self.goal)
    }

    fn label(&self, state: State) -> String {
        self.board(state).to_string()
    }

    fn scene(&self, state: State) -> Scene {
        Scene::Tiles(self.board(state).tiles().collect())
    }

    fn name_move(&self, _: State, step: Move) -> Text {
        Slide::ALL[step.action as usize].letter().to_string().into()
    }

    fn tell(&self, from: State, step: Move) -> Result<Text> {
        let direction = words::direction(Slide::ALL[step.action as usize]);
        Ok(words::blank_moves(direction, usize::from(self.moved_tile(from, step))))
    }

    fn split_moves<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let letters = |word: &'a str| {
            let letters: Vec<_> = word.split_inclusive(|_| true).collect();
            if letters.iter().all(|l| slide_named(l).is_some()) { letters } else { vec![word] }
        };
        line.split(|c: char| !c.is_alphanumeric()).flat_map(letters).collect()
    }

    fn read_move(&self, state: State, text: &str) -> Result<Reading> {
        if let Some(slide) = slide_named(text) {
            return Ok(self.slide(state, slide).ok_or_else(words::off_the_board));
        }
        let Ok(tile) = text.parse::<u8>() else { return Ok(Err(words::no_such_move(text))) };
        let mut moves = Slide::ALL.into_iter().filter_map(|slide| self.slide(state, slide));
        let found = moves.find(|&step| self.moved_tile(state, step) == tile);
        Ok(found.ok_or_else(|| words::not_beside_blank(text)))
    }
}
