//! Maps, tasks and a judge that knows nothing of the library's.

pub mod game;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use wanhua_crowd::Task;
use wanhua_grid::{Cell, Grid, Moves, StepEdit, Unit};

pub type Random = rand::rngs::Xoshiro256PlusPlus;

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// `/` separates rows, and `#` is a wall.
pub fn drawn(picture: &str) -> Grid {
    let rows: Vec<&[u8]> = picture.split('/').map(str::as_bytes).collect();
    let is_free = |cell: Cell| rows[cell.y as usize][cell.x as usize] != b'#';
    Grid::from_fn(rows[0].len(), rows.len(), Moves::Four, is_free).unwrap()
}

pub fn noise(random: &mut Random, width: usize, height: usize, walls: f64) -> Grid {
    Grid::from_fn(width, height, Moves::Four, |_| !random.random_bool(walls)).unwrap()
}

/// A maze of one-wide corridors, with about `loops` walls opened.
pub fn maze(random: &mut Random, side: usize, loops: usize) -> Grid {
    let mut grid = Grid::from_fn(side, side, Moves::Four, |cell| cell == Cell::new(0, 0)).unwrap();
    let mut stack = vec![Cell::new(0, 0)];
    while let Some(&at) = stack.last() {
        let beyond = |wall: Cell| Cell::new(2 * wall.x - at.x, 2 * wall.y - at.y);
        let mut walls = beside(at);
        walls.shuffle(random);
        match walls
            .into_iter()
            .find(|&wall| grid.check(beyond(wall)).is_ok() && !grid.is_free(beyond(wall)))
        {
            Some(wall) => {
                grid.open([wall, beyond(wall)]).unwrap();
                stack.push(beyond(wall));
            }
            None => drop(stack.pop()),
        }
    }
    let mut walls: Vec<Cell> =
        grid.cells().filter(|&cell| (cell.x + cell.y) % 2 == 1 && !grid.is_free(cell)).collect();
    walls.shuffle(random);
    grid.open(&walls[..loops]).unwrap();
    grid
}

pub fn beside(Cell { x, y }: Cell) -> [Cell; 4] {
    [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(Cell::from)
}

/// Where an agent may be in the next tick.
pub fn steps(grid: &Grid, at: Cell) -> Vec<Cell> {
    let steps = grid.lattice().neighbours(at).filter(|&to| grid.can_step(at, to));
    let links = grid.links().filter(|link| link.0 == at).map(|link| link.1);
    steps.chain(links).chain([at]).filter(|&cell| grid.is_free(cell)).collect()
}

/// A map, and a unit that is forbidden one of its kinds.
pub struct Ground {
    pub grid: Grid,
    pub unit: Unit,
    /// The same map with walls in place of that kind.
    pub walled: Grid,
}

impl Ground {
    pub fn plain(grid: Grid) -> Ground {
        Ground { walled: grid.clone(), grid, unit: Unit::new() }
    }

    /// Perhaps gives the map other moves, and up to so many one-way steps, thin walls, links,
    /// forbidden cells and costly cells.
    pub fn mixed(random: &mut Random, grid: Grid, most: usize) -> Ground {
        let mut grid = grid.with_moves(*Moves::ALL.choose(random).unwrap());
        let [one_way, thin_walls, links, forbidden, costly] = [(); 5].map(|()| {
            let count = if random.random() { random.random_range(1..=most) } else { 0 };
            some_cells(random, &grid, count)
        });
        for (index, &from) in one_way.iter().chain(&thin_walls).enumerate() {
            let sides = grid.lattice().neighbours(from).filter(|&to| grid.is_free(to));
            let Some(&to) = Vec::from_iter(sides).choose(random) else { continue };
            let both = [(from, to, StepEdit::Block), (to, from, StepEdit::Block)];
            grid.edit_steps(both.into_iter().take(1 + usize::from(index >= one_way.len())))
                .unwrap();
        }
        for (&from, to) in links.iter().zip(some_cells(random, &grid, links.len())) {
            for (from, to) in [(from, to), (to, from)].into_iter().take(random.random_range(1..=2))
            {
                assert!(grid.link(from, to, 7.5).is_ok() || from == to);
            }
        }
        grid.set_costs(costly.iter().map(|&cell| (cell, 9.0))).unwrap();
        grid.set_kinds(forbidden.iter().map(|&cell| (cell, 1))).unwrap();
        let mut walled = grid.clone();
        walled.block(forbidden).unwrap();
        Ground { grid, unit: Unit::new().price(1, f64::INFINITY), walled }
    }

    /// Plain for one seed in three.
    pub fn of_seed(random: &mut Random, seed: u64, grid: Grid, most: usize) -> Ground {
        if seed.is_multiple_of(3) { Ground::plain(grid) } else { Ground::mixed(random, grid, most) }
    }
}

/// Whether a move is across no side of a cell.
pub fn is_jump(grid: &Grid, from: Cell, to: Cell) -> bool {
    grid.lattice().steps(from, to) > 1
}

/// Up to `count` distinct free cells.
pub fn some_cells(random: &mut Random, grid: &Grid, count: usize) -> Vec<Cell> {
    let mut cells: Vec<Cell> = grid.cells().filter(|&cell| grid.is_free(cell)).collect();
    cells.shuffle(random);
    cells.truncate(count);
    cells
}

pub fn some_tasks(random: &mut Random, grid: &Grid, count: usize) -> Vec<Task> {
    let starts = some_cells(random, grid, count);
    starts
        .into_iter()
        .zip(some_cells(random, grid, count))
        .map(|(start, goal)| Task { start, goal })
        .collect()
}

pub fn is_legal(grid: &Grid, before: &[Cell], after: &[Cell]) -> bool {
    (0..after.len()).all(|a| {
        let clashes =
            |b: usize| after[a] == after[b] || after[a] == before[b] && after[b] == before[a];
        steps(grid, before[a]).contains(&after[a]) && !(0..a).any(clashes)
    })
}
