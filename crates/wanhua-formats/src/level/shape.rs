//! The cells that an object covers. Points are in cells, with 0.5 as the middle of cell 0.

use std::ops::Range;

use wanhua_grid::Cell;

use super::{Run, Workload};
use crate::error::Result;

pub(crate) type Point = [f64; 2];

pub(crate) fn rectangle([left, top]: Point, [width, height]: Point) -> Vec<Point> {
    vec![[left, top], [left + width, top], [left + width, top + height], [left, top + height]]
}

pub(crate) fn ellipse([width, height]: Point) -> Vec<Point> {
    // A rational form of the circle: unlike sines, it gives the same bits on every machine.
    const STEPS: i32 = 64;
    let half = (-STEPS..STEPS).map(|step| f64::from(step) / f64::from(STEPS));
    let half = half.map(|t| [(1.0 - t * t) / (1.0 + t * t), 2.0 * t / (1.0 + t * t)]);
    let circle = half.clone().chain(half.map(|[x, y]| [-x, -y]));
    circle.map(|[x, y]| [(1.0 + x) * width / 2.0, (1.0 + y) * height / 2.0]).collect()
}

/// The cells among `rows` whose middles are inside a polygon or, if it is too thin to hold any,
/// those that its outline crosses.
pub(crate) fn fill(
    corners: &[Point],
    rows: Range<i32>,
    workload: &mut Workload,
) -> Result<Vec<Run>> {
    workload.add(CORNER * corners.len())?;
    let mut crossings: Vec<(i32, f64)> = Vec::new();
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (top, bottom) = (a[1].min(b[1]), a[1].max(b[1]));
        let crossed = first_past(top).max(rows.start)..first_past(bottom).min(rows.end);
        workload.add(CROSSING * crossed.len())?;
        crossings.extend(crossed.map(|y| (y, x_at(a, b, f64::from(y) + 0.5))));
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let inside = |pair: &[(i32, f64)]| run(pair[0].0, first_past(pair[0].1), first_past(pair[1].1));
    let runs: Vec<Run> = crossings.chunks_exact(2).map(inside).filter(|r| r.length > 0).collect();
    if !runs.is_empty() {
        return Ok(runs);
    }
    // Drawn in a little, an outline that lies along a cell's edge does not spill over it.
    let mean = |axis: usize| corners.iter().map(|p| p[axis]).sum::<f64>() / corners.len() as f64;
    let middle = [mean(0), mean(1)];
    let draw_in =
        |point: &Point| [0, 1].map(|axis| point[axis] + (middle[axis] - point[axis]) * 1e-6);
    let outline: Vec<Point> = corners.iter().chain(corners.first()).map(draw_in).collect();
    trace(&outline, rows, workload)
}

/// The cells among `rows` that a line crosses. They join at their sides, so no diagonal step slips
/// between them.
pub(crate) fn trace(line: &[Point], rows: Range<i32>, workload: &mut Workload) -> Result<Vec<Run>> {
    workload.add(CORNER * line.len())?;
    let mut runs = Vec::new();
    for (&a, &b) in line.iter().zip(line.iter().skip(1)) {
        let (top, bottom) = (a[1].min(b[1]), a[1].max(b[1]));
        let crossed = (top.floor() as i32).max(rows.start)..holding(bottom).min(rows.end);
        workload.add(CROSSING * crossed.len())?;
        runs.extend(crossed.map(|y| {
            let (enter, leave) = match top == bottom {
                true => (a[0], b[0]),
                false => (x_at(a, b, top.max(y.into())), x_at(a, b, bottom.min((y + 1).into()))),
            };
            run(y, enter.min(leave).floor() as i32, holding(enter.max(leave)))
        }));
    }
    Ok(runs)
}

/// What a crossing of a row counts for in a workload: about its bytes, as a cell takes one.
const CROSSING: usize = 16;
/// A corner takes only time, but one template can lend its corners to any number of objects.
const CORNER: usize = 4;

/// The first cell whose middle is at or past a coordinate.
fn first_past(coordinate: f64) -> i32 {
    (coordinate - 0.5).ceil() as i32
}

/// The end of a range whose last cell holds a coordinate.
fn holding(coordinate: f64) -> i32 {
    (coordinate.floor() + 1.0) as i32
}

fn x_at(a: Point, b: Point, y: f64) -> f64 {
    a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
}

fn run(y: i32, left: i32, end: i32) -> Run {
    let left = left.max(i32::MIN / 2);
    Run { first: Cell::new(left, y), length: end.saturating_sub(left).max(0) }
}
