//! A set of cells that can be searched along rows and columns.

use crate::Cell;
use crate::cell::Direction;

/// Up to this many marks are tried one by one. Past it, lines are looked up.
const FEW: usize = 16;

/// [`Marks::beside`] for one mark.
#[inline(always)]
pub(super) fn mark_beside(
    mark: Cell,
    from: Cell,
    ahead: Direction,
    steps: u32,
) -> ([u64; 2], Option<u32>) {
    let along = |direction: Direction| {
        let (dx, dy) = direction.offset();
        (mark.x - from.x) * dx + (mark.y - from.y) * dy
    };
    // The step on which each ray is in line with the mark. A straight sweep has one for both.
    let slant = i32::from(ahead.is_diagonal());
    let crossings = [along(ahead.turned(slant)), along(ahead.turned(-slant))];
    let masks = crossings.map(|step| u64::from((1..=steps as i32).contains(&step)) << (step & 63));
    let lands = masks[0] != 0 && from.moved(ahead, crossings[0]) == mark;
    (masks, lands.then_some(crossings[0] as u32))
}

#[derive(Default)]
pub(super) struct Marks {
    /// By rows, then by columns.
    axes: [Axis; 2],
}

#[derive(Default)]
struct Axis {
    /// Sorted cells, packed with the line in the high half.
    cells: Vec<u32>,
    is_line_marked: Vec<bool>,
}

impl Axis {
    #[inline(always)]
    fn has_line(&self, line: i32) -> bool {
        self.is_line_marked.get(line as usize) == Some(&true)
    }
}

fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.y, cell.x)
}

impl Marks {
    pub(super) fn set(&mut self, cells: impl Iterator<Item = Cell>) {
        for axis in &mut self.axes {
            axis.cells
                .drain(..)
                .for_each(|cell| axis.is_line_marked[Cell::unpack(cell).y as usize] = false);
        }
        for cell in cells {
            for (axis, cell) in self.axes.iter_mut().zip([cell, transposed(cell)]) {
                axis.cells.push(cell.pack());
                axis.is_line_marked
                    .resize(axis.is_line_marked.len().max(cell.y as usize + 1), false);
                axis.is_line_marked[cell.y as usize] = true;
            }
        }
        self.axes.iter_mut().for_each(|axis| axis.cells.sort_unstable());
    }

    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        let [rows, columns] = &self.axes;
        rows.has_line(cell.y)
            && columns.has_line(cell.x)
            && rows.cells.binary_search(&cell.pack()).is_ok()
    }

    /// See [`Scene::marks_beside`](super::scene::Scene::marks_beside).
    #[inline(always)]
    pub(super) fn beside(
        &self,
        from: Cell,
        ahead: Direction,
        steps: u32,
    ) -> ([u64; 2], Option<u32>) {
        let [rows, columns] = &self.axes;
        let (mut masks, mut landing) = ([0; 2], None);
        if rows.cells.len() <= FEW {
            for &mark in &rows.cells {
                let (more, lands) = mark_beside(Cell::unpack(mark), from, ahead, steps);
                masks = [masks[0] | more[0], masks[1] | more[1]];
                landing =
                    lands.filter(|&step| landing.is_none_or(|first| step < first)).or(landing);
            }
            return (masks, landing);
        }
        for step in (1..=steps).rev() {
            let cell = from.moved(ahead, step as i32);
            let in_line = u64::from(rows.has_line(cell.y) | columns.has_line(cell.x)) << step;
            masks = masks.map(|mask| mask | in_line);
            landing = if self.contains(cell) { Some(step) } else { landing };
        }
        (masks, landing)
    }

    /// How far the first mark is, among a cell and so many after it in a straight direction.
    #[inline(always)]
    pub(super) fn first(&self, cell: Cell, ahead: Direction, steps: i32) -> Option<i32> {
        let (dx, dy) = ahead.offset();
        let (axis, cell) =
            if dy == 0 { (&self.axes[0], cell) } else { (&self.axes[1], transposed(cell)) };
        if !axis.has_line(cell.y) {
            return None;
        }
        let place = if dx + dy > 0 {
            axis.cells.partition_point(|&mark| mark < cell.pack())
        } else {
            axis.cells.partition_point(|&mark| mark <= cell.pack()).checked_sub(1)?
        };
        // A mark on another line is farther than any ray is long.
        let distance = axis.cells.get(place)?.abs_diff(cell.pack());
        (distance <= steps as u32).then_some(distance as i32)
    }
}
