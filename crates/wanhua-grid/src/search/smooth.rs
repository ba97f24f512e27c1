//! A path as straight lines at any angle, and a path as short that keeps near those lines.

use super::path::extend_on;
use super::straighten::rewrite_stretches;
use crate::map::cell::Direction;
use crate::map::lattice::axial_bend;
use crate::map::length::Length;
use crate::profile::View;
use crate::{Cell, Path};

/// A path that follows a line strays from it by at most so many steps.
const MOST_ASIDE: i32 = 2;
const BAND: usize = 2 * MOST_ASIDE as usize + 1;

/// A path that has followed its lines may have straighter ones, and follows those in turn.
const MOST_PASSES: usize = 4;

/// The corners of a path's lines. Both ends of each link are among them.
pub(crate) fn smooth(view: &View<'_>, path: &Path) -> Vec<Cell> {
    let moves = Vec::from_iter(path.moves());
    let stretches = moves.chunk_by(|_, &(_, is_by_link)| !is_by_link);
    let lines = stretches.flat_map(|stretch| {
        let cells = Vec::from_iter(stretch.iter().map(|&(cell, _)| cell));
        pull_taut(view, &cells).into_iter().map(move |place| cells[place])
    });
    lines.collect()
}

/// Replaces a path by one of the same length that keeps near its lines.
pub(crate) fn follow_line(view: &View<'_>, path: &mut Path) {
    let lattice = path.lattice;
    rewrite_stretches(path, &mut Vec::new(), |old, new| {
        let mut cells =
            Vec::from_iter(Path { waypoints: old.to_vec(), lattice, ..Path::default() }.cells());
        for _ in 0..MOST_PASSES {
            let mut redrawn = Vec::from_iter(cells.first().copied());
            for line in pull_taut(view, &cells).windows(2) {
                redraw(view, &cells[line[0]..=line[1]], &mut redrawn);
            }
            if std::mem::replace(&mut cells, redrawn) == cells {
                break;
            }
        }
        cells.into_iter().for_each(|cell| extend_on(lattice, new, cell));
    });
}

/// The places of the corners of a line along `cells`, each of which is a step from the last.
fn pull_taut(view: &View<'_>, cells: &[Cell]) -> Vec<usize> {
    let (lattice, price) =
        (view.map().lattice(), |cell: Cell| (view.profile.cost(cell), view.surcharge(cell)));
    let (mut rest, mut corners) = (cells, Vec::from_iter(cells.first().map(|_| 0)));
    while let [from, ahead @ ..] = rest
        && !ahead.is_empty()
    {
        let can_reach = |count: usize| {
            // Walls come first: they end most lines soon, where prices are read to the line's end.
            let to = ahead[count - 1];
            view.can_walk_line(*from, to, |_| true)
                && (view.stored().is_some_and(|arcs| arcs.is_even()) || {
                    let prices = ahead[..count].iter().map(|&cell| price(cell));
                    let (cost, surcharge) = prices
                        .fold(price(to), |one, other| (one.0.min(other.0), one.1.min(other.1)));
                    view.can_walk_line(*from, to, |cell| {
                        price(cell).0 <= cost && price(cell).1 <= surcharge
                    })
                })
        };
        // The path's own straight leg is always allowed. Beyond it, strides double and then halve,
        // so that a long line is tested only a few times.
        let heading = lattice.heading(*from, ahead[0]);
        let leg =
            rest.windows(2).take_while(|step| lattice.heading(step[0], step[1]) == heading).count();
        let (mut count, mut stride) = (leg, 1);
        if can_reach(ahead.len()) {
            count = ahead.len();
        }
        while stride > 0 {
            if count + stride <= ahead.len() && can_reach(count + stride) {
                count += stride;
                stride *= 2;
            } else {
                stride /= 2;
            }
        }
        rest = &rest[count..];
        corners.push(cells.len() - rest.len());
    }
    corners
}

/// Appends the cells after the first, or as short a path nearer to the line between their ends.
fn redraw(view: &View<'_>, cells: &[Cell], new: &mut Vec<Cell>) {
    let length = || {
        cells.windows(2).try_fold(0, |all: Length, step| Some(all.saturating_add(view.walk(step)?)))
    };
    if cells.len() <= 2 {
        new.extend(&cells[1..]);
    } else if let Some((_, near)) =
        near_line(view, cells[0], cells[cells.len() - 1]).filter(|near| Some(near.0) == length())
    {
        new.extend(near.into_iter().rev());
    } else {
        redraw(view, &cells[..=cells.len() / 2], new);
        redraw(view, &cells[cells.len() / 2..], new);
    }
}

/// Of the paths near a line that take only its two nearest headings, the shortest and then the nearest.
/// Gives its length, and its cells from the last back to the second.
fn near_line(view: &View<'_>, from: Cell, to: Cell) -> Option<(Length, Vec<Cell>)> {
    let lattice = view.map().lattice();
    let (start, end) = (lattice.to_axial(from), lattice.to_axial(to));
    let bend = if lattice.is_hexagonal() {
        axial_bend(start, end)
    } else {
        view.profile.moves().bend(start, end)
    };
    let (seconds, headings) =
        (bend.chebyshev_distance(end) as i32, [start.heading(bend), bend.heading(end)]);
    let steps = seconds + start.chebyshev_distance(bend) as i32;
    // After so many steps, so many of which took the second heading.
    let cell = |taken: i32, second: i32| {
        lattice.along(lattice.along(from, headings[0], taken - second), headings[1], second)
    };
    let least_second = |taken: i32| (2 * taken * seconds + steps) / (2 * steps.max(1)) - MOST_ASIDE;
    let slot = |taken: i32, second: i32| {
        usize::try_from(second - least_second(taken)).ok().filter(|&slot| slot < BAND)
    };

    // The length, the sum of the squares of its distances from the line, and its last heading.
    let mut best = vec![[None::<(Length, i64, i32)>; BAND]; steps as usize + 1];
    best[0][slot(0, 0)?] = Some((0, 0, 0));
    for taken in 1..=steps {
        let possible = |second: &i32| {
            (0..=seconds).contains(second) && (0..=steps - seconds).contains(&(taken - second))
        };
        for second in (least_second(taken)..).take(BAND).filter(possible) {
            let aside = (i64::from(second) * i64::from(steps)
                - i64::from(taken) * i64::from(seconds))
            .pow(2);
            let by = |last: i32| {
                let (length, sum, _) = best[taken as usize - 1][slot(taken - 1, second - last)?]?;
                let before = cell(taken - 1, second - last);
                let step = view.step(before, Direction::between(before, cell(taken, second))?.0)?;
                Some((length.saturating_add(step), sum + aside, last))
            };
            best[taken as usize][slot(taken, second)?] = [0, 1].into_iter().filter_map(by).min();
        }
    }
    let (mut cells, mut second) = (Vec::new(), seconds);
    for taken in (1..=steps).rev() {
        cells.push(cell(taken, second));
        second -= best[taken as usize][slot(taken, second)?]?.2;
    }
    Some((best[steps as usize][slot(steps, seconds)?]?.0, cells))
}
