//! The cells that an object covers. Points are in cells, with 0.5 as the middle of cell 0.

use std::ops::Range;

use wanhua_grid::Cell;

use super::{Run, Workload};
use crate::error::Result;

pub(crate) type Point = [f64; 2];

pub(crate) fn rectangle([left, top]: Point, [width, height]: Point) -> Vec<Point> {
    vec![[left, top], [left + width, top], [left + width, top + height], [left, top + height]]
}

/// The points of a circle of radius 1 about 0,0.
fn circle() -> impl Iterator<Item = Point> {
    // A rational form of the circle: unlike sines, it gives the same bits on every machine.
    const STEPS: i32 = 64;
    let half = (-STEPS..STEPS).map(|step| f64::from(step) / f64::from(STEPS));
    let half = half.map(|t| [(1.0 - t * t) / (1.0 + t * t), 2.0 * t / (1.0 + t * t)]);
    half.clone().chain(half.map(|[x, y]| [-x, -y]))
}

pub(crate) fn ellipse([width, height]: Point) -> Vec<Point> {
    circle().map(|[x, y]| [(1.0 + x) * width / 2.0, (1.0 + y) * height / 2.0]).collect()
}

/// A rectangle whose shorter sides are half circles.
pub(crate) fn capsule(size: Point) -> Vec<Point> {
    let radius = size[0].min(size[1]) / 2.0;
    let circle: Vec<Point> = circle().collect();
    let steps = circle.len() / 4;
    let (right, bottom) = (size[0] - radius, size[1] - radius);
    let middles = [[right, radius], [right, bottom], [radius, bottom], [radius, radius]];
    let point = |quarter: usize, step: usize| {
        let on_circle = circle[(quarter * steps + step) % circle.len()];
        [0, 1].map(|axis| middles[quarter][axis] + radius * on_circle[axis])
    };
    (0..4).flat_map(|quarter| (0..=steps).map(move |step| point(quarter, step))).collect()
}

/// The cells among `rows` whose middles are inside a polygon or, if it is too thin to hold any,
/// those that its outline crosses.
pub(crate) fn fill(
    corners: &[Point],
    rows: Range<i32>,
    workload: &mut Workload,
) -> Result<Vec<Run>> {
    let runs = inside(corners, rows.clone(), workload)?;
    if !runs.is_empty() {
        return Ok(runs);
    }
    let outline: Vec<Point> = corners.iter().chain(corners.first()).copied().collect();
    trace(&outline, rows, workload)
}

/// The cells among `rows` whose middles are inside a polygon.
pub(crate) fn inside(
    corners: &[Point],
    rows: Range<i32>,
    workload: &mut Workload,
) -> Result<Vec<Run>> {
    workload.count(CORNER * corners.len())?;
    let mut crossings: Vec<(i32, f64)> = Vec::new();
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (top, bottom) = (a[1].min(b[1]), a[1].max(b[1]));
        let crossed = first_past(top).max(rows.start)..first_past(bottom).min(rows.end);
        workload.add(CROSSING * crossed.len())?;
        crossings.extend(crossed.map(|y| (y, x_at(a, b, f64::from(y) + 0.5))));
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let inside = |pair: &[(i32, f64)]| run(pair[0].0, first_past(pair[0].1), first_past(pair[1].1));
    Ok(crossings.chunks_exact(2).map(inside).filter(|r| r.length > 0).collect())
}

/// The cells among `rows` that a line crosses. They join at their sides, so no diagonal step slips
/// between them. Along an edge, it takes the cells on both sides or, if it is closed, those inside.
pub(crate) fn trace(line: &[Point], rows: Range<i32>, workload: &mut Workload) -> Result<Vec<Run>> {
    workload.count(CORNER * line.len())?;
    let mut line = line.to_vec();
    line.dedup();
    if let [[x, y]] = line[..] {
        let (x, y) = (x.floor() as i32, y.floor() as i32);
        return Ok(Vec::from_iter(rows.contains(&y).then(|| run(y, x, x.saturating_add(1)))));
    }
    let line = inset(&line).unwrap_or_else(|| cut_corners(&line));
    let mut runs = Vec::new();
    for (&a, &b) in line.iter().zip(line.iter().skip(1)) {
        let (top, bottom) = (a[1].min(b[1]), a[1].max(b[1]));
        let touched = touching(top, bottom);
        let crossed = touched.start.max(rows.start)..touched.end.min(rows.end);
        workload.add(CROSSING * crossed.len())?;
        runs.extend(crossed.map(|y| {
            let x_near = |y: i32| x_at(a, b, f64::from(y).max(top).min(bottom));
            let (enter, leave) =
                if top == bottom { (a[0], b[0]) } else { (x_near(y), x_near(y + 1)) };
            let columns = touching(enter.min(leave), enter.max(leave));
            run(y, columns.start, columns.end)
        }));
    }
    Ok(runs)
}

/// A step from `a` towards `b` that is far shorter than a pixel.
fn nudge(a: Point, b: Point) -> Point {
    let (x, y) = (b[0] - a[0], b[1] - a[1]);
    [x, y].map(|along| along / (x * x + y * y).sqrt() * 1e-6)
}

/// A closed line, moved a little inwards; or nothing, if it encloses nothing.
fn inset(line: &[Point]) -> Option<Vec<Point>> {
    let (first, corners) = line.split_last().filter(|(last, rest)| rest.first() == Some(last))?;
    let from_first = |point: Point| [point[0] - first[0], point[1] - first[1]];
    let cross = |a: Point, b: Point| a[0] * b[1] - a[1] * b[0];
    let area: f64 = line.windows(2).map(|s| cross(from_first(s[0]), from_first(s[1]))).sum();
    let moved = |number: usize| {
        let [before, corner, after] =
            [corners.len() - 1, 0, 1].map(|step| corners[(number + step) % corners.len()]);
        let (arriving, leaving) = (nudge(before, corner), nudge(corner, after));
        let [x, y] = [0, 1].map(|axis| (arriving[axis] + leaving[axis]) * area.signum());
        [corner[0] - y, corner[1] + x]
    };
    (area != 0.0).then(|| (0..line.len()).map(moved).collect())
}

/// A line whose segments all stop a little short, so that none takes a cell by only reaching it.
fn cut_corners(line: &[Point]) -> Vec<Point> {
    let short = |segment: &[Point]| {
        let (a, b) = (segment[0], segment[1]);
        let [x, y] = nudge(a, b);
        [[a[0] + x, a[1] + y], [b[0] - x, b[1] - y]]
    };
    line.windows(2).flat_map(short).collect()
}

/// What a crossing of a row counts for in a workload: about its bytes, as a cell takes one.
const CROSSING: usize = 16;
/// A corner takes only time, but one template can lend its corners to any number of objects.
const CORNER: usize = 4;

/// The first cell whose middle is at or past a coordinate.
fn first_past(coordinate: f64) -> i32 {
    (coordinate - 0.5).ceil() as i32
}

/// The cells that two coordinates and all between them touch, if only on an edge.
fn touching(least: f64, most: f64) -> Range<i32> {
    // More than the rounding of a division, and far less than a nudge.
    const SLACK: f64 = 1e-10;
    (least - SLACK).floor() as i32..((most + SLACK).floor() + 1.0) as i32
}

fn x_at(a: Point, b: Point, y: f64) -> f64 {
    a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
}

fn run(y: i32, left: i32, end: i32) -> Run {
    let left = left.max(i32::MIN / 2);
    Run { first: Cell::new(left, y), length: end.saturating_sub(left).max(0) }
}
