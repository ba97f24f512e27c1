//! A plain map and Dijkstra's algorithm, sharing no logic with the crate, and seeded maps to try.

pub mod questions;
pub mod sight;
pub mod walker;
pub mod world;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua_grid::{Cell, Grid, Moves, Path};
use wanhua_search::Status;

const UNIT: f64 = (1_u64 << 30) as f64;

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn around(cell: Cell) -> impl Iterator<Item = Cell> {
    (0..9).filter(|&place| place != 4).map(move |place| cell + (place % 3 - 1, place / 3 - 1))
}

#[derive(Clone)]
pub struct Oracle {
    pub width: i32,
    pub height: i32,
    pub moves: Moves,
    free: Vec<bool>,
}

impl Oracle {
    /// From rows such as `S#../...G`, where `#` is a wall.
    pub fn drawn(rows: &str, moves: Moves) -> Oracle {
        let (width, height) = (rows.split('/').next().unwrap().len(), rows.split('/').count());
        let free = rows.chars().filter(|&c| c != '/').map(|c| c != '#').collect();
        Oracle { width: width as i32, height: height as i32, moves, free }
    }

    /// Noise, blocks, slanted walls or a maze with loops, with sides up to `longest`.
    pub fn random(random: &mut ChaCha8Rng, longest: i32, moves: Moves) -> Oracle {
        let (width, height) = (random.random_range(1..=longest), random.random_range(1..=longest));
        let mut map = Oracle { width, height, moves, free: vec![true; (width * height) as usize] };
        match random.random_range(0..4) {
            0 => {
                let density = random.random_range(0.0..0.6);
                map.free.fill_with(|| !random.random_bool(density));
            }
            1 => {
                for _ in 0..random.random_range(0..=longest / 2) {
                    let block = map.rectangle(random, 1 + longest / 5);
                    block.into_iter().for_each(|cell| map.set(cell, false));
                }
            }
            2 => {
                for _ in 0..random.random_range(0..=longest / 2) {
                    let from = map.cell(random);
                    let (dx, dy) = (random.random_range(-8..=8), random.random_range(-8..=8));
                    for step in 0..random.random_range(1..=longest / 2 + 1) {
                        map.set(Cell::new(from.x + dx * step / 8, from.y + dy * step / 8), false);
                    }
                }
            }
            _ => {
                for y in (1..height).step_by(2) {
                    for x in (1..width).step_by(2) {
                        map.set(Cell::new(x, y), false);
                        for _ in 0..random.random_range(1..=2) {
                            let (dx, dy) =
                                [(1, 0), (0, 1), (-1, 0), (0, -1)][random.random_range(0..4)];
                            map.set(Cell::new(x + dx, y + dy), false);
                        }
                    }
                }
            }
        }
        map
    }

    pub fn cell(&self, random: &mut ChaCha8Rng) -> Cell {
        Cell::new(random.random_range(0..self.width), random.random_range(0..self.height))
    }

    /// A free cell, if a few tries find one.
    pub fn likely_free_cell(&self, random: &mut ChaCha8Rng) -> Cell {
        (0..4).map(|_| self.cell(random)).max_by_key(|&cell| self.is_free(cell)).unwrap()
    }

    pub fn rectangle(&self, random: &mut ChaCha8Rng, longest: i32) -> Vec<Cell> {
        let corner = self.cell(random);
        let right = self.width.min(corner.x + random.random_range(1..=longest));
        let bottom = self.height.min(corner.y + random.random_range(1..=longest));
        (corner.y..bottom).flat_map(|y| (corner.x..right).map(move |x| Cell::new(x, y))).collect()
    }

    /// Makes a random batch of edits, and returns it.
    pub fn edit(&mut self, random: &mut ChaCha8Rng) -> Vec<(Cell, bool)> {
        let edits: Vec<(Cell, bool)> = match random.random_range(0..10) {
            0 => {
                let free = random.random_bool(0.6);
                self.rectangle(random, 9).into_iter().map(|cell| (cell, free)).collect()
            }
            1 => (0..random.random_range(0..30))
                .map(|_| (self.cell(random), random.random_bool(0.7)))
                .collect(),
            _ => {
                let (cell, always) = (self.cell(random), random.random_bool(0.4));
                vec![(cell, !(always && self.is_free(cell)))]
            }
        };
        edits.iter().for_each(|&(cell, free)| self.set(cell, free));
        edits
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y);
        inside.then(|| (cell.y * self.width + cell.x) as usize)
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.free[index])
    }

    pub fn set(&mut self, cell: Cell, free: bool) {
        if let Some(index) = self.index(cell) {
            self.free[index] = free;
        }
    }

    pub fn grid(&self) -> Grid {
        let (width, height) = (self.width as usize, self.height as usize);
        Grid::from_fn(width, height, self.moves, |cell| self.is_free(cell)).unwrap()
    }

    pub fn is_hexagonal(&self) -> bool {
        self.moves.to_string().starts_with("hex")
    }

    /// A cell's centre, with the shifted coordinate of hexagons doubled.
    pub fn centre(&self, Cell { x, y }: Cell) -> (i32, i32) {
        match self.moves {
            Moves::HexOddR => (2 * x + y.rem_euclid(2), y),
            Moves::HexEvenR => (2 * x + 1 - y.rem_euclid(2), y),
            Moves::HexOddQ => (2 * y + x.rem_euclid(2), x),
            Moves::HexEvenQ => (2 * y + 1 - x.rem_euclid(2), x),
            _ => (x, y),
        }
    }

    pub fn offset(&self, from: Cell, to: Cell) -> (i32, i32) {
        let (from, to) = (self.centre(from), self.centre(to));
        (to.0 - from.0, to.1 - from.1)
    }

    /// The square of a straight line or, on hexagons, of a count of steps.
    pub fn squared(&self, from: Cell, to: Cell) -> i32 {
        let (dx, dy) = self.offset(from, to);
        if self.is_hexagonal() {
            (dy.abs() + (dx.abs() - dy.abs()).max(0) / 2).pow(2)
        } else {
            dx * dx + dy * dy
        }
    }

    /// The cells of the map that share a side with one.
    pub fn sides(&self, from: Cell) -> Vec<Cell> {
        around(from).filter(|&to| self.squared(from, to) == 1 && self.index(to).is_some()).collect()
    }

    fn step(&self, from: Cell, dx: i32, dy: i32) -> Option<u64> {
        if self.is_hexagonal() {
            let to = from + (dx, dy);
            return (self.squared(from, to) == 1 && self.is_free(to)).then_some(UNIT as u64);
        }
        let free = |dx, dy| self.is_free(Cell::new(from.x + dx, from.y + dy));
        let free_beside = usize::from(free(dx, 0)) + usize::from(free(0, dy));
        let needed = match self.moves {
            Moves::Four => 3,
            Moves::Eight => 2,
            Moves::EightCut => 1,
            _ => 0,
        };
        let legal = free(dx, dy) && (dx * dy == 0 || free_beside >= needed);
        legal.then(|| (f64::from(dx * dx + dy * dy).sqrt() * UNIT).round() as u64)
    }

    pub fn dijkstra(&self, from: Cell) -> Distances<'_> {
        let mut lengths = vec![None; self.free.len()];
        let mut open = BinaryHeap::from_iter(self.is_free(from).then_some(Reverse((0, from))));
        while let Some(Reverse((length, cell))) = open.pop() {
            let known = &mut lengths[self.index(cell).unwrap()];
            if known.is_some() {
                continue;
            }
            *known = Some(length);
            for (dx, dy) in (0..9).map(|place| (place % 3 - 1, place / 3 - 1)) {
                let next = Cell::new(cell.x + dx, cell.y + dy);
                if let Some(step) = self.step(cell, dx, dy)
                    && lengths[self.index(next).unwrap()].is_none()
                {
                    open.push(Reverse((length + step, next)));
                }
            }
        }
        Distances { map: self, from, lengths }
    }

    /// Walks a found path, and holds it to the rules for waypoints and cost.
    pub fn assert_legal(&self, path: &Path, from: Cell, to: Cell) {
        assert_eq!((path.waypoints.first(), path.waypoints.last()), (Some(&from), Some(&to)));
        let (mut length, mut last_heading) = (0, (0, 0));
        for leg in path.waypoints.windows(2) {
            let (dx, dy) = (leg[1].x - leg[0].x, leg[1].y - leg[0].y);
            let heading = (dx.signum(), dy.signum());
            assert!(dx * dy == 0 || dx.abs() == dy.abs(), "not in line: {path:?}\n{self}");
            assert!(heading != (0, 0) && heading != last_heading, "no turn: {path:?}\n{self}");
            for step in 0..dx.abs().max(dy.abs()) {
                let cell = Cell::new(leg[0].x + heading.0 * step, leg[0].y + heading.1 * step);
                let step = self.step(cell, heading.0, heading.1);
                length += step.unwrap_or_else(|| panic!("illegal at {cell}: {path:?}\n{self}"));
            }
            last_heading = heading;
        }
        assert_eq!(path.cost, Some(length as f64 / UNIT), "{path:?}\n{self}");
    }
}

impl std::fmt::Display for Oracle {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(formatter, "moves {}", self.moves)?;
        self.free.chunks(self.width as usize).try_for_each(|row| {
            let row: String = row.iter().map(|&free| if free { '.' } else { '#' }).collect();
            writeln!(formatter, "{row}")
        })
    }
}

pub struct Distances<'a> {
    map: &'a Oracle,
    from: Cell,
    lengths: Vec<Option<u64>>,
}

impl Distances<'_> {
    pub fn cost(&self, to: Cell) -> Option<f64> {
        self.lengths[self.map.index(to).unwrap()].map(|length| length as f64 / UNIT)
    }

    pub fn status(&self, to: Cell) -> Status {
        match self.cost(to) {
            Some(_) => Status::Found,
            None if self.map.is_free(self.from) && self.map.is_free(to) => Status::Unreachable,
            None => Status::Blocked,
        }
    }

    pub fn assert_shortest(&self, path: &Path, to: Cell) {
        let (map, from) = (self.map, self.from);
        let expected = (self.status(to), self.cost(to));
        assert_eq!((path.status, path.cost), expected, "{from} to {to}: {path:?}\n{map}");
        if path.is_found() {
            map.assert_legal(path, from, to);
        } else {
            assert!(path.waypoints.is_empty());
        }
    }
}
