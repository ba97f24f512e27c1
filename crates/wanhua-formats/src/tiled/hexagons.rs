//! Tiled's hexagonal maps: where their cells lie, and which of them a layer or an object covers.

use wanhua_grid::{Cell, Lattice};

use super::model::Document;
use crate::error::{FormatError, Result, quote};
use crate::level::shape::{self, Point};
use crate::level::{Area, Run, Workload};
use crate::{Hexagons, Scale};

/// Tiled lays hexagons out in whole pixels, so it rounds each half down.
pub(super) fn scale(map: &Document) -> Result<Scale> {
    let lattice = match (map.staggeraxis.as_str(), map.staggerindex.as_str()) {
        ("y" | "", "odd" | "") => Lattice::OddRows,
        ("y" | "", "even") => Lattice::EvenRows,
        ("x", "odd" | "") => Lattice::OddColumns,
        ("x", "even") => Lattice::EvenColumns,
        (axis, index) => {
            return Err(FormatError::new(format!(
                "`staggeraxis` must be `x` or `y`, and `staggerindex` `odd` or `even`, not {} and {}",
                quote(axis),
                quote(index)
            )));
        }
    };
    let [along, across] = Hexagons { lattice, overlap: 0.0 }.axes();
    let (tile, side) = ([map.tilewidth, map.tileheight], map.hexsidelength);
    if side > tile[across] || tile.iter().any(|&pixels| pixels < 2) {
        return Err(FormatError::new(
            "`tilewidth` and `tileheight` must be 2 or more, and `hexsidelength` must fit in a tile",
        ));
    }
    let tip = f64::from((tile[across] - side) / 2);
    let (mut step, mut corner) = ([0.0; 2], [0.0; 2]);
    (step[along], step[across]) = (f64::from(tile[along] / 2 * 2), tip + f64::from(side));
    corner[across] = tip / 2.0;
    let hexagons = Some(Hexagons { lattice, overlap: tip / step[across] });
    Ok(Scale { corner, hexagons, ..Scale::new(step[0], step[1]) })
}

impl Hexagons {
    /// By how many cells an offset, in cells, moves the even rows or columns, and the odd ones. Up to
    /// half a cell is none.
    pub(super) fn moves_by(self, offset: Point) -> [Point; 2] {
        [0, 1].map(|line| {
            let (cell, start) = (Cell::new(line, line), f64::from(line));
            let point =
                |axis: usize| start + 0.5 + self.shift(cell)[axis] + offset[axis] * 0.999_999;
            let moved = self.holding([0, 1].map(point));
            [moved.x, moved.y].map(|end| f64::from(end) - start)
        })
    }

    /// Takes runs that have all moved as the even rows or columns do, and sets the odd ones right.
    pub(super) fn finish_move(
        self,
        runs: Vec<Run>,
        offset: Point,
        workload: &mut Workload,
    ) -> Result<Vec<Run>> {
        let [even, odd] = self.moves_by(offset);
        if even == odd {
            return Ok(runs);
        }
        let further = ((odd[0] - even[0]) as i32, (odd[1] - even[1]) as i32);
        let across = self.axes()[1];
        let mut runs = self.in_one_line(runs, workload)?;
        for Run { first, .. } in &mut runs {
            if ([first.x, first.y][across] ^ even[across] as i32) & 1 == 1 {
                *first = *first + further;
            }
        }
        Ok(runs)
    }

    /// The same cells, in runs that are shifted whole or not at all.
    fn in_one_line(self, runs: Vec<Run>, workload: &mut Workload) -> Result<Vec<Run>> {
        if !self.lattice.shifts_columns() {
            return Ok(runs);
        }
        let count = runs.iter().map(|run| run.length as usize).fold(0, usize::saturating_add);
        workload.add(count.saturating_mul(size_of::<Run>()))?;
        let cells = |run: Run| (0..run.length).map(move |x| lone(run.first + (x, 0)));
        Ok(runs.into_iter().flat_map(cells).collect())
    }

    /// As [`shape::fill`], for the cells of an area.
    pub(super) fn fill(
        self,
        corners: &[Point],
        area: Area,
        workload: &mut Workload,
    ) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        let (left, right) = (area.origin.x, area.origin.x + area.width as i32);
        let clip = |Run { first, length }| {
            let (start, end) = (first.x.max(left), first.x.saturating_add(length).min(right));
            Run { first: Cell::new(start, first.y), length: end.saturating_sub(start).max(0) }
        };
        for shift in [0, 1].map(|line| self.shift(Cell::new(line, line))) {
            let moved = Vec::from_iter(corners.iter().map(|[x, y]| [x - shift[0], y - shift[1]]));
            let rows = area.origin.y..area.origin.y + area.height as i32;
            let inside = shape::inside(&moved, rows, workload)?.into_iter().map(clip).collect();
            let inside = self.in_one_line(inside, workload)?.into_iter();
            runs.extend(inside.filter(|run| run.length > 0 && self.shift(run.first) == shift));
        }
        if runs.is_empty() {
            return self.trace(&[corners, &corners[..corners.len().min(1)]].concat(), workload);
        }
        runs.sort_by_key(|run| (run.first.y, run.first.x));
        Ok(runs)
    }

    /// The cells that a line crosses. Each shares a side with the next.
    pub(super) fn trace(self, line: &[Point], workload: &mut Workload) -> Result<Vec<Run>> {
        /// What finding a cell counts for.
        const CELL: f64 = 128.0;
        let mut runs = Vec::from_iter(line.first().map(|&point| lone(self.holding(point))));
        for pair in line.windows(2) {
            workload.add((CELL * (1.0 + distance(pair[0], pair[1]))).min(1e9) as usize)?;
            self.follow(pair[0], pair[1], &mut runs);
        }
        Ok(runs)
    }

    /// Adds the cells after that of `from`. A hexagon is convex, so a line never comes back to one.
    fn follow(self, from: Point, to: Point, runs: &mut Vec<Run>) {
        let end = self.holding(to);
        if self.holding(from) == end {
            return;
        }
        let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
        if distance(from, to) > 1e-3 && middle != from && middle != to {
            self.follow(from, middle, runs);
            return self.follow(middle, to, runs);
        }
        // Hexagons with sides of no length also meet at their tips alone.
        let (start, lattice) = (self.holding(from), self.lattice);
        if lattice.steps(start, end) == 2 {
            runs.extend(
                lattice.neighbours(start).find(|&it| lattice.steps(it, end) == 1).map(lone),
            );
        }
        runs.push(lone(end));
    }
}

fn lone(first: Cell) -> Run {
    Run { first, length: 1 }
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).abs() + (a[1] - b[1]).abs()
}
