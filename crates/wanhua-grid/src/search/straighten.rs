//! Taking needless turns out of a shortest path.
//!
//! Where a diagonal step is no longer than a straight one, going up a hill and down again costs
//! nothing, and no search has a reason to refuse it.

use crate::map::cell::Direction;
use crate::map::lattice::axial_bend;
use crate::profile::View;
use crate::search::path::extend_path;
use crate::search::staircases::Staircases;
use crate::{Cell, Path};

/// On hexagons it joins staircases, and on squares it replaces opposed diagonal steps by straight
/// ones, wherever that costs no more.
#[inline]
pub(crate) fn straighten(view: &View<'_>, path: &mut Path) {
    keep_true_turns(view, path);
    if path.lattice.is_hexagonal() {
        join_on_hexagons(view, path);
    } else if view.has_free_swerves() {
        rewrite_stretches(path, &mut Vec::new(), |old, new| {
            for &waypoint in old {
                extend_path(new, waypoint);
                while flatten_last_swerve(view, new) {}
            }
        });
    }
}

/// Over terrain, reading the costs of each L would take as long as the index takes for the path.
fn join_on_hexagons(view: &View<'_>, path: &mut Path) {
    let (lattice, map) = (path.lattice, view.map());
    if view.profile.costs().uneven() > 0
        || view.stored().is_none() && view.profile.uneven_costs().is_some()
        || !view.surcharged().is_empty()
    {
        return;
    }
    let is_clear = &|from: Cell, to: Cell| {
        let mut cell = lattice.from_axial(from);
        Direction::between(from, to).is_none_or(|(heading, steps)| {
            (0..steps).all(|_| {
                let step = map.rule.step(cell, heading);
                let is_legal = view.steps_from(cell).contains(step);
                cell = cell.moved(step, 1);
                is_legal
            })
        })
    };
    rewrite_stretches(path, &mut Vec::new(), |old, new| {
        let old = Vec::from_iter(old.iter().map(|cell| lattice.to_axial(cell)));
        Staircases { bend: axial_bend, is_clear }.join(&old, 0, new);
        new.iter_mut().for_each(|cell| *cell = lattice.from_axial(*cell));
    });
}

/// Engines give the turns that a path makes in offset coordinates, where a line of hexagons zigzags.
#[inline]
pub(crate) fn keep_true_turns(view: &View<'_>, path: &mut Path) {
    let rule = view.map().rule;
    if !rule.lattice.is_hexagonal() {
        return;
    }
    path.lattice = rule.lattice;
    rewrite_stretches(path, &mut Vec::new(), |old, new| {
        let legs =
            || old.windows(2).filter_map(|leg| Some((leg[0], Direction::between(leg[0], leg[1])?)));
        new.resize(
            1 + legs().map(|(_, (_, steps))| steps as usize).sum::<usize>(),
            Cell::default(),
        );
        // Which steps turn cannot be predicted, so each is written, and kept only if it does.
        let (mut count, mut last) = (0, None);
        for (mut cell, (ahead, steps)) in legs() {
            for _ in 0..steps {
                let heading = Some(rule.heading(cell, ahead));
                new[count] = cell;
                (count, last, cell) =
                    (count + usize::from(heading != last), heading, cell.moved(ahead, 1));
            }
        }
        new.truncate(count);
        new.extend(old.last());
    });
}

/// Rewrites the waypoints between each link and the next.
pub(super) fn rewrite_stretches(
    path: &mut Path,
    scratch: &mut Vec<Cell>,
    mut rewrite: impl FnMut(&[Cell], &mut Vec<Cell>),
) {
    // From the end, so that the places of the links ahead do not move.
    let mut end = path.waypoints.len();
    for stretch in (0..=path.links.len()).rev() {
        let first = path.links[..stretch].last().map_or(0, |link| link + 1);
        rewrite(&path.waypoints[first..end], scratch);
        let new_end = first + scratch.len();
        path.waypoints.splice(first..end, scratch.drain(..));
        if new_end != end {
            path.links[stretch..].iter_mut().for_each(|link| *link = *link + new_end - end);
        }
        end = first;
    }
}

/// A swerve is a diagonal leg out, perhaps a straight one, and a diagonal leg back.
fn flatten_last_swerve(view: &View<'_>, waypoints: &mut Vec<Cell>) -> bool {
    let leg = |from: Cell, to: Cell| Direction::between(from, to).expect("waypoints differ");
    let (legs, [start, out_end, back_start, end]) = match waypoints[..] {
        [.., start, one, other, end] if !leg(one, other).0.is_diagonal() => {
            (3, [start, one, other, end])
        }
        [.., start, peak, end] => (2, [start, peak, peak, end]),
        _ => return false,
    };
    let ((out, out_steps), (back, back_steps)) = (leg(start, out_end), leg(back_start, end));
    let is_swerve = |&turn: &i32| {
        out.is_diagonal()
            && back == out.turned(2 * turn)
            && (legs == 2 || leg(out_end, back_start).0 == out.turned(turn))
    };
    if ![1, -1].iter().any(is_swerve) {
        return false;
    }
    let mut depth = out_steps.min(back_steps);
    while depth > 0 {
        let (from, to) = (out_end.moved(out, -depth), back_start.moved(back, depth));
        let direct = view.walk(&[from, to]);
        if direct.is_some() && direct <= view.walk(&[from, out_end, back_start, to]) {
            waypoints.truncate(waypoints.len() - legs);
            for cell in [from, to, end] {
                if waypoints.last() != Some(&cell) {
                    extend_path(waypoints, cell);
                }
            }
            return true;
        }
        depth /= 2;
    }
    false
}
