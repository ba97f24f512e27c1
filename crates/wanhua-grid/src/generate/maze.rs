//! Mazes. Every second cell of every second row is a junction, and the cells between are doors.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::canvas::Canvas;
use crate::Cell;
use crate::map::cell::{Direction, Directions};
use crate::map::rectangle::Rectangle;

/// The straight directions from a junction that lead to another, and that pass the test.
fn sides(area: Rectangle, junction: Cell, wanted: impl Fn(Direction) -> bool) -> Directions {
    let straight = (0..4).map(|quarter| Direction::new(2 * quarter));
    straight.filter(|&side| area.contains(junction.moved(side, 2)) && wanted(side)).collect()
}

pub(super) fn pick(mut choices: Directions, random: &mut ChaCha8Rng) -> Option<Direction> {
    match choices.0.count_ones() {
        0 | 1 => choices.next(),
        count => choices.nth(random.random_range(0..count) as usize),
    }
}

/// Carves a spanning tree by a random depth-first walk, which gives long and winding corridors.
pub(super) fn carve(canvas: &mut Canvas, random: &mut ChaCha8Rng, progress: &mut impl FnMut(f64)) {
    let area = canvas.interior();
    let junctions = f64::from(canvas.width) * f64::from(canvas.height) / 4.0;
    let (mut here, mut carved) = (area.low, 0_u32);
    // The path back takes one byte a step.
    let mut trail: Vec<Direction> = Vec::new();
    canvas.open(here);
    loop {
        let unvisited = sides(area, here, |side| !canvas.is_free(here.moved(side, 2)));
        if let Some(side) = pick(unvisited, random) {
            canvas.open(here.moved(side, 1));
            here = here.moved(side, 2);
            canvas.open(here);
            trail.push(side);
            carved += 1;
            if carved.is_multiple_of(1 << 16) {
                progress(f64::from(carved) / junctions);
            }
        } else if let Some(side) = trail.pop() {
            here = here.moved(side, -2);
        } else {
            return;
        }
    }
}

/// Gives each dead end, with this chance, a second door.
pub(super) fn braid(canvas: &mut Canvas, random: &mut ChaCha8Rng, chance: f64) {
    let area = canvas.interior();
    for here in area.every(2) {
        let is_open = |side| canvas.is_free(here.moved(side, 1));
        if sides(area, here, is_open).count() == 1
            && random.random_bool(chance)
            && let Some(side) = pick(sides(area, here, |side| !is_open(side)), random)
        {
            canvas.open(here.moved(side, 1));
        }
    }
}
