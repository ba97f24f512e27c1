//! Lines of sight, by the nearest centre to each point along them.

use wanhua_grid::{Cell, Moves};

use super::around;
use super::world::World;

/// Whether no wall or thin wall lies between two cells. Those at the ends hide nothing.
pub fn sees(world: &World, from: Cell, to: Cell) -> bool {
    let map = &world.map;
    let is_clear = |cell: Cell| cell == from || cell == to || map.is_free(cell);
    let is_open =
        |one: Cell, other: Cell| !world.step_rule(one, other).0 || !world.step_rule(other, one).0;
    let passes = |step: &[Cell]| {
        let middles = [Cell::new(step[0].x, step[1].y), Cell::new(step[1].x, step[0].y)];
        let clear = middles.into_iter().filter(|&at| is_open(step[0], at) && is_open(at, step[1]));
        is_clear(step[1])
            && match map.moves {
                _ if map.squared(step[0], step[1]) == 1 => is_open(step[0], step[1]),
                Moves::EightSqueeze => clear.count() >= 1,
                Moves::EightCut => clear.filter(|&at| is_clear(at)).count() >= 1,
                _ => clear.filter(|&at| is_clear(at)).count() == 2,
            }
    };
    lines(world, from, to).any(|cells| cells.windows(2).all(passes))
}

/// The cells of a line. Between hexagons it may pass a hair to either side.
pub fn lines(world: &World, from: Cell, to: Cell) -> impl Iterator<Item = Vec<Cell>> {
    let leans: &[f64] = if world.map.is_hexagonal() { &[-1e-7, 1e-7] } else { &[0.0] };
    leans.iter().map(move |&lean| crossed(world, from, to, lean))
}

/// The cells in which a line spends some of its length, once it is moved so far to its side. From each
/// it goes to the neighbour whose centre is the first to become the nearer one.
fn crossed(world: &World, from: Cell, to: Cell, lean: f64) -> Vec<Cell> {
    let stretch = if world.map.is_hexagonal() { 3_f64.sqrt() } else { 1.0 };
    let place = |cell: Cell| {
        let (x, y) = world.map.offset(from, cell);
        (f64::from(x), f64::from(y) * stretch)
    };
    let ((dx, dy), mut cells) = (place(to), vec![from]);
    while let Some(&at) = cells.last().filter(|&&at| at != to) {
        let overtakes = |next: Cell| {
            let ((x, y), (u, v)) = (place(at), place(next));
            let (speed, aside) =
                ((u - x) * dx + (v - y) * dy, lean * ((u - x) * dy - (v - y) * dx));
            let time = ((u * u + v * v - x * x - y * y) / 2.0 - aside) / speed;
            // Through a corner of squares three overtake at once, and the quickest stays ahead.
            (speed > 1e-6).then_some(((time * 1e12).round() as i64, -speed as i64, next))
        };
        let neighbours = around(at)
            .filter(|&next| !world.map.is_hexagonal() || world.map.squared(at, next) == 1);
        cells.push(neighbours.filter_map(overtakes).min().unwrap().2);
    }
    cells
}
