//! Sliding tiles as a puzzle like the rest.

use std::sync::Arc;

use wanhua_search::Counts;

use super::board::lowest_nibble;
use super::heuristics::Distances;
use super::{Board, Slide, Slides, Solver};
use crate::file::{Item, Settings};
use crate::rules::{Reading, Rules};
use crate::store::Store;
use crate::{Amount, Move, Result, Scene, State, Text, words};

#[derive(Clone)]
pub(crate) struct Tiles {
    pub start: Board,
    pub goal: Board,
    solver: Option<Solver>,
    distances: Distances,
    /// Up to 16 cells are one word of four bits a cell, and more have a byte each. The first cell
    /// is highest, so that boards sort as they read.
    store: Store,
    /// The start and the goal.
    ends: [State; 2],
}

/// Reads the table `[tiles]`.
pub(crate) fn read(table: Item, settings: &Settings, version: i64) -> Result<Tiles> {
    table.allow(&["start", "goal"])?;
    settings.allow(&["start", "goal"])?;
    let parse = |item: Item| match item.string()?.parse::<Board>() {
        // In version 1, sixteen tiles are 4 × 4 however they are parted.
        Ok(board) if version == 1 && board.cells() == 16 => {
            Board::new(&Vec::from_iter(board.tiles()))
        }
        parsed => parsed.map_err(|error| error.at(&item.span)),
    };
    let start = settings.get("start").map_or_else(|| parse(table.need("start")?), str::parse)?;
    let goal = match (settings.get("goal"), table.get("goal")) {
        (Some(goal), _) => goal.parse()?,
        (None, Some(item)) => {
            let goal = parse(item.clone())?;
            start.check_goal(goal).map_err(|error| error.at(&item.span))?;
            goal
        }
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
        let store = Store::new(if start.cells() <= 16 { 1 } else { start.cells().div_ceil(8) });
        let ends = [pack(&store, start)?, pack(&store, goal)?];
        Ok(Tiles { start, goal, solver, distances: Distances::to(goal), store, ends })
    }

    pub fn starting_at(&self, start: Board) -> Result<Tiles> {
        Tiles::new(start, self.goal, self.solver.clone())
    }

    /// Whether IDA* does better than A*. It saves no memory on a wide board, whose states are kept.
    pub fn suits_deepening(&self) -> bool {
        self.solver.is_some() || (12..=16).contains(&self.start.cells())
    }

    /// A best solution by the tile solver, if there is one of each.
    pub fn solve(&self, mut state: State) -> Option<(Vec<Move>, Counts)> {
        let Slides { moves, counts } = self.solver.as_ref()?.solve(self.board(state)).ok()?;
        let follow = |slide| self.slide(state, slide).ok()?.inspect(|step| state = step.to);
        Some((moves?.into_iter().map(follow).collect::<Option<_>>()?, counts))
    }

    fn board(&self, state: State) -> Board {
        match self.store.is_wide() {
            true => {
                let bytes = self.store.words(state).into_iter().flat_map(u64::to_be_bytes);
                self.start.with_tiles(bytes)
            }
            false => self.start.with_tiles((0..self.start.cells()).map(self.narrow(state))),
        }
    }

    /// The tile in each cell of a narrow state.
    fn narrow(&self, State(state): State) -> impl Fn(usize) -> u8 + use<> {
        let last = self.start.cells() - 1;
        move |cell| (state >> (4 * (last - cell))) as u8 & 15
    }

    fn bound(&self, heuristic: usize, tile: impl Fn(usize) -> u8) -> i32 {
        match heuristic {
            0 => self.distances.misplaced(tile),
            1 => self.distances.manhattan(tile),
            _ => self.distances.linear_conflict(tile),
        }
    }

    #[inline(always)]
    fn slide(&self, state: State, slide: Slide) -> Result<Option<Move>> {
        let to = if self.store.is_wide() {
            self.board(state).slide(slide).map(|board| pack(&self.store, board)).transpose()?
        } else {
            let (last, place) = (self.start.cells() - 1, lowest_nibble(state.0, 0));
            slide.beside(last - place, self.start.width(), last + 1).map(|cell| {
                let shift = 4 * (last - cell);
                let tile = state.0 >> shift & 15;
                State(state.0 ^ tile << shift ^ tile << (4 * place))
            })
        };
        Ok(to.map(|to| Move { action: slide as u32, to, cost: Amount::ONE }))
    }

    fn moved_tile(&self, from: State, step: Move) -> u8 {
        self.board(from).tile(self.board(step.to).blank())
    }
}

fn pack(store: &Store, board: Board) -> Result<State> {
    if !store.is_wide() {
        return Ok(State(board.tiles().fold(0, |packed, tile| packed << 4 | u64::from(tile))));
    }
    let word = |at| u64::from_be_bytes(std::array::from_fn(|byte| board.tile(8 * at + byte)));
    store.state(&Vec::from_iter((0..board.cells().div_ceil(8)).map(word)))
}

impl Rules for Tiles {
    fn start(&self) -> State {
        self.ends[0]
    }

    fn moves(&self, state: State, visit: &mut dyn FnMut(Move)) -> Result<()> {
        for slide in Slide::ALL {
            self.slide(state, slide)?.into_iter().for_each(&mut *visit);
        }
        Ok(())
    }

    fn is_goal(&self, state: State) -> Result<bool> {
        Ok(state == self.ends[1])
    }

    fn goal_to_reverse_from(&self) -> Option<State> {
        Some(self.ends[1])
    }

    fn heuristics(&self) -> Vec<String> {
        let conflict = (!self.goal.has_tables()).then_some("linear-conflict");
        let third = self.solver.as_ref().map(|_| "pdb").or(conflict);
        ["misplaced", "manhattan"].into_iter().chain(third).map(String::from).collect()
    }

    fn estimate(&self, heuristic: usize, state: State) -> Result<Amount> {
        let moves = match &self.solver {
            Some(solver) if heuristic == 2 => solver.estimate(self.board(state)).into(),
            _ if self.store.is_wide() => {
                let board = self.board(state);
                self.bound(heuristic, |cell| board.tile(cell))
            }
            _ => self.bound(heuristic, self.narrow(state)),
        };
        Ok(moves.into())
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

    fn store(&self) -> Option<&Store> {
        Some(&self.store)
    }

    fn scratch(&self) -> Option<Arc<dyn Rules>> {
        self.is_wide().then(|| Arc::new(self.clone()) as _)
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
        Slide::split(line)
    }

    fn read_move(&self, state: State, text: &str) -> Result<Reading> {
        if let Some(slide) = Slide::named(text) {
            return Ok(self.slide(state, slide)?.ok_or_else(words::off_the_board));
        }
        let Ok(tile) = text.parse::<u8>() else { return Ok(Err(words::no_such_move(text))) };
        let mut found = None;
        self.moves(state, &mut |step| {
            found = found.or((self.moved_tile(state, step) == tile).then_some(step))
        })?;
        Ok(found.ok_or_else(|| words::not_beside_blank(text)))
    }
}
