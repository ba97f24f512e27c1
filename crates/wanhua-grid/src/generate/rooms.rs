//! Rooms, by dividing the map again and again.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::canvas::Canvas;
use crate::Cell;
use crate::map::rectangle::Rectangle;

/// Divides until no room has a side above `longest`.
///
/// Walls stand at odd distances from the first cell and doors at even ones, so no later wall can
/// shut an earlier door. A long wall has several doors, which makes loops.
pub(super) fn divide(canvas: &mut Canvas, random: &mut ChaCha8Rng, longest: usize) {
    let longest = longest.min(crate::Grid::MAX_SIDE) as i32;
    let mut undivided = vec![canvas.interior()];
    while let Some(area @ Rectangle { low: first, high: last }) = undivided.pop() {
        let (width, height) = (last.x - first.x + 1, last.y - first.y + 1);
        let (long, short) = (width.max(height), width.min(height));
        if long <= longest {
            area.cells().for_each(|cell| canvas.open(cell));
            continue;
        }
        let at = |along: i32, across: i32| {
            let (dx, dy) = if width > height { (along, across) } else { (across, along) };
            Cell::new(first.x + dx, first.y + dy)
        };
        // Keeping the wall near the middle avoids slivers.
        let (places, margin) = (long / 2, long / 6);
        let wall = 2 * random.random_range(margin..places - margin) + 1;
        for _ in 0..1 + short / longest {
            canvas.open(at(wall, 2 * random.random_range(0..=short / 2)));
        }
        undivided.push(Rectangle { low: first, high: at(wall - 1, short - 1) });
        undivided.push(Rectangle { low: at(wall + 1, 0), high: last });
    }
}
