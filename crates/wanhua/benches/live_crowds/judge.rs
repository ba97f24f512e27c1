//! A check of each tick on squares, which reads only the walls and where agents say that they are.

use std::collections::HashSet;

use wanhua::crowd::{Agents, Tick};
use wanhua::{Cell, Grid, Moves};

#[derive(Default)]
pub struct Judge {
    /// Each agent's cell and size.
    places: Vec<(Cell, i32)>,
    /// The last tick after which each cell was covered.
    covered: Vec<u16>,
    middles: HashSet<(Cell, bool)>,
}

impl Judge {
    /// For a crowd whose agents neither join nor leave from now on.
    pub fn new(crowd: &Agents) -> Judge {
        let place =
            |state: &wanhua::crowd::AgentState| (state.agent.at, state.agent.unit.side() as i32);
        Judge { places: crowd.state().agents.iter().map(place).collect(), ..Judge::default() }
    }

    pub fn check(&mut self, grid: &Grid, crowd: &Agents, tick: &Tick) {
        let square = |at: Cell, size: i32| (0..size * size).map(move |n| at + (n % size, n / size));
        self.middles.clear();
        for &(agent, to) in &tick.moved {
            let (from, size) = self.places[agent];
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            let is_diagonal = dx != 0 && dy != 0;
            assert!(dx.abs().max(dy.abs()) == 1 && (!is_diagonal || crowd.moves() == Moves::Eight));
            let swept = [from + (dx, 0), from + (0, dy), to];
            assert!(swept.iter().flat_map(|&at| square(at, size)).all(|cell| grid.is_free(cell)));
            // Two who change places or cross diagonals have the same middle.
            assert!(self.middles.insert((from + (to.x + size, to.y + size), is_diagonal)));
            self.places[agent].0 = to;
        }
        let now = u16::try_from(crowd.ticks()).unwrap();
        self.covered.resize(grid.width() * grid.height(), 0);
        for (&(at, size), (_, said)) in self.places.iter().zip(crowd.agents()) {
            assert_eq!(at, said);
            for cell in square(at, size) {
                let last = &mut self.covered[cell.y as usize * grid.width() + cell.x as usize];
                assert!(std::mem::replace(last, now) < now, "two on {cell}");
            }
        }
    }
}
