//! Mazes of hexagons. The doors of a square maze's junction would touch each other there, so corridors
//! grow a cell at a time, and keep a wall between them.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::canvas::Canvas;
use super::maze::pick;
use crate::map::cell::{Direction, Directions};
use crate::{Cell, Lattice};

/// The directions from a cell to its neighbours within the outer wall that pass a test.
fn sides(canvas: &Canvas, lattice: Lattice, cell: Cell, test: impl Fn(Cell) -> bool) -> Directions {
    let area = canvas.interior();
    let is_wanted = |next| area.contains(next) && test(next);
    lattice.sides(cell).filter(|&side| is_wanted(cell.moved(side, 1))).collect()
}

fn has_one_exit(canvas: &Canvas, lattice: Lattice, cell: Cell) -> bool {
    sides(canvas, lattice, cell, |next| canvas.is_free(next)).count() == 1
}

/// Carves a tree by a random depth-first walk, which opens a wall only if that closes no loop.
pub(super) fn carve(
    canvas: &mut Canvas,
    lattice: Lattice,
    random: &mut ChaCha8Rng,
    progress: &mut impl FnMut(f64),
) {
    let cells = f64::from(canvas.width) * f64::from(canvas.height);
    let (mut here, mut carved) = (canvas.interior().low, 0_u32);
    let mut trail: Vec<Direction> = Vec::new();
    canvas.open(here);
    loop {
        let can_open = |next| !canvas.is_free(next) && has_one_exit(canvas, lattice, next);
        if let Some(side) = pick(sides(canvas, lattice, here, can_open), random) {
            here = here.moved(side, 1);
            canvas.open(here);
            trail.push(side);
            carved += 1;
            if carved.is_multiple_of(1 << 16) {
                // About half of the cells end up free.
                progress((2.0 * f64::from(carved) / cells).min(1.0));
            }
        } else if let Some(side) = trail.pop() {
            here = here.moved(side, -1);
        } else {
            return;
        }
    }
}

/// Gives each dead end, with this chance, a second exit: into another corridor, if one is near.
pub(super) fn braid(canvas: &mut Canvas, lattice: Lattice, random: &mut ChaCha8Rng, chance: f64) {
    for here in canvas.interior().cells() {
        if !canvas.is_free(here) || !has_one_exit(canvas, lattice, here) {
            continue;
        }
        let is_wall = |next| !canvas.is_free(next);
        let is_beyond = |cell| canvas.is_free(cell) && lattice.steps(here, cell) == 2;
        let leads_on = |next| is_wall(next) && sides(canvas, lattice, next, is_beyond).count() > 0;
        if random.random_bool(chance)
            && let Some(side) = pick(sides(canvas, lattice, here, leads_on), random)
                .or_else(|| pick(sides(canvas, lattice, here, is_wall), random))
        {
            canvas.open(here.moved(side, 1));
        }
    }
}
