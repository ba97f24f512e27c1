//! A path that is put together from regions may turn at each of their borders.

use super::path::{extend_by_waypoints, extend_path};
use super::straighten::rewrite_stretches;
use crate::profile::View;
use crate::{Cell, Path};

/// Where long legs take two directions by turns over even ground, joins them into two.
pub(crate) fn join_legs(view: &View<'_>, path: &mut Path, scratch: &mut Vec<Cell>) {
    rewrite_stretches(path, scratch, |old, new| {
        let heading = |leg: usize| old[leg].heading(old[leg + 1]);
        let is_long = |leg: &[Cell]| leg[0].chebyshev_distance(leg[1]) >= LONG_LEG;
        // The waypoints before `copied` are in `new`, and the legs before `next` have been looked at.
        let (mut copied, mut next): (usize, usize) = (0, 0);
        while let Some(ahead) = old[next..].windows(2).position(is_long) {
            let (long, earliest) = (next + ahead, copied.saturating_sub(1));
            let run_round = |mut first: usize| {
                let mut last = first + 2;
                while last + 1 < old.len() && heading(last) == heading(last - 2) {
                    last += 1;
                }
                while first > earliest && heading(first - 1) == heading(first + 1) {
                    first -= 1;
                }
                (first, last)
            };
            let pairs = long.saturating_sub(1).max(earliest)..(long + 1).min(old.len() - 2);
            next = long + 1;
            if let Some((first, last)) = pairs.map(run_round).find(|run| run.1 - run.0 >= 3) {
                extend_by_waypoints(new, &old[copied..first + 1]);
                join_alternating(view, &old[first..=last], new);
                (copied, next) = (last + 1, last);
            }
        }
        extend_by_waypoints(new, &old[copied..]);
    });
}

/// Runs with no leg so long, or with legs of a third as much in the mean, follow a wall or a road.
const LONG_LEG: usize = 12;

fn join_alternating(view: &View<'_>, run: &[Cell], new: &mut Vec<Cell>) {
    let (legs, from, to) = (run.len() - 1, run[0], run[run.len() - 1]);
    if legs < 3 || 3 * from.chebyshev_distance(to) < LONG_LEG * legs {
        return run[1..].iter().for_each(|&cell| extend_path(new, cell));
    }
    let bend = |leg: usize| {
        let legs = run[leg..].windows(2).step_by(2);
        legs.fold(from, |at, leg| at + (leg[1].x - leg[0].x, leg[1].y - leg[0].y))
    };
    // The costs come first, as they are the quicker to read and the likelier to differ.
    let is_as_short = |&bend: &Cell| {
        let legs = [[from, bend], [bend, to]];
        view.is_free(bend)
            && legs.iter().all(|leg| view.costs_as(leg[0], leg[1], to))
            && run.windows(2).all(|leg| view.costs_as(leg[0], leg[1], to))
            && legs.iter().all(|leg| view.is_clear(leg[0], leg[1]))
    };
    match [0, 1].into_iter().map(bend).find(is_as_short) {
        Some(bend) => [bend, to].into_iter().for_each(|at| extend_path(new, at)),
        None => {
            let middle = (legs / 2).max(3).min(legs - 1);
            join_alternating(view, &run[..=middle], new);
            join_alternating(view, &run[middle..], new);
        }
    }
}
