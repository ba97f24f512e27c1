//! The baseline: the `pathfinding` crate, used as well as it can be. Its costs are our integers, its
//! map is a flat array, and its successors allocate nothing.

use pathfinding::prelude::{astar, dijkstra_all};
use wanhua::{Cell, Grid, Moves, Query};

use crate::report::{Costs, best_pass};

pub const UNIT: f64 = (1_u64 << 30) as f64;
pub const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

pub struct Baseline {
    /// With a border of wall all round.
    free: Vec<bool>,
    width: i32,
    moves: Moves,
    /// The straight and diagonal steps into each cell; empty on plain ground.
    paces: Vec<[u64; 2]>,
    least_pace: [u64; 2],
}

pub fn pace(cost: f64) -> [u64; 2] {
    [1.0, std::f64::consts::SQRT_2].map(|length| (cost * length * UNIT).round_ties_even() as u64)
}

impl Baseline {
    pub fn new(grid: &Grid) -> Baseline {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let cells = (-1..=height).flat_map(|y| (-1..=width).map(move |x| Cell::new(x, y)));
        let priced = cells.clone().take_while(|_| grid.has_costs());
        let paces: Vec<_> = priced.map(|cell| pace(grid.cost(cell).unwrap_or(1e6))).collect();
        Baseline {
            free: cells.map(|cell| grid.is_free(cell)).collect(),
            width: width + 2,
            moves: grid.moves(),
            least_pace: paces.iter().copied().min().unwrap_or(pace(1.0)),
            paces,
        }
    }

    fn index(&self, x: i32, y: i32) -> usize {
        ((y + 1) * self.width + x + 1) as usize
    }

    pub fn set(&mut self, cell: Cell, free: bool) {
        let index = self.index(cell.x, cell.y);
        self.free[index] = free;
    }

    fn is_free(&self, x: i32, y: i32) -> bool {
        self.free[self.index(x, y)]
    }

    fn successors(
        &self,
        Cell { x, y }: Cell,
        backwards: bool,
    ) -> impl Iterator<Item = (Cell, u64)> {
        let steps = if self.moves == Moves::Four { &STEPS[..4] } else { &STEPS[..] };
        steps.iter().filter_map(move |&(dx, dy)| {
            let is_diagonal = dx != 0 && dy != 0;
            let is_legal = self.is_free(x + dx, y + dy)
                && match self.moves {
                    Moves::Eight if is_diagonal => {
                        self.is_free(x + dx, y) && self.is_free(x, y + dy)
                    }
                    Moves::EightCut if is_diagonal => {
                        self.is_free(x + dx, y) || self.is_free(x, y + dy)
                    }
                    _ => true,
                };
            is_legal.then(|| {
                let entered = if backwards { self.index(x, y) } else { self.index(x + dx, y + dy) };
                let pace = self.paces.get(entered).unwrap_or(&self.least_pace);
                (Cell::new(x + dx, y + dy), pace[usize::from(is_diagonal)])
            })
        })
    }

    pub fn cost(&self, from: Cell, to: Cell) -> Option<f64> {
        let [straight, diagonal] = self.least_pace;
        let diagonal = if self.moves == Moves::Four { 2 * straight } else { diagonal };
        let heuristic = |cell: &Cell| {
            let (dx, dy) = (u64::from(cell.x.abs_diff(to.x)), u64::from(cell.y.abs_diff(to.y)));
            dx.abs_diff(dy) * straight + dx.min(dy) * diagonal
        };
        (self.is_free(from.x, from.y) && self.is_free(to.x, to.y)).then_some(())?;
        let found =
            astar(&from, |&cell| self.successors(cell, false), heuristic, |&cell| cell == to);
        found.map(|(_, length)| length as f64 / UNIT)
    }

    /// The mean microseconds of a query, and the costs.
    pub fn mean_time(&self, queries: &[Query]) -> (f64, Costs) {
        let cost = |query: &Query| self.cost(query.from, query.goals()[0]);
        let (total, costs) = best_pass(|| queries.iter().map(cost).collect());
        (total / queries.len() as f64, costs)
    }

    /// A function from any other cell to its cost to the source.
    pub fn field(&self, source: Cell) -> impl Fn(Cell) -> Option<f64> + use<> {
        let lengths = dijkstra_all(&source, |&cell| self.successors(cell, true));
        move |cell| lengths.get(&cell).map(|&(_, length)| length as f64 / UNIT)
    }
}
