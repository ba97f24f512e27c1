//! From the spots of a search to waypoints.

use wanhua_search::{Counts, Status};

use super::scene::Scene;
use super::store::Spot;
use crate::length::Length;
use crate::path::extend_way;
use crate::walls::Footing;
use crate::{Cell, Path};

/// Extends `waypoints`, which end at `spot`, back along the way that led there from `parent`.
pub(super) fn retrace(scene: &impl Scene, spot: &Spot, parent: Cell, waypoints: &mut Vec<Cell>) {
    if spot.has_leapt() {
        return waypoints.push(parent);
    }
    let (footing, mut cell, mut back) = (scene.footing(), spot.cell, spot.arrival.reversed());
    for _ in 0..spot.elbows {
        // Behind an elbow stands a wall, and only one of its sides is free.
        cell = cell.moved(back, footing.run(cell, back, i32::MAX));
        extend_way(waypoints, cell);
        back = back.turned(if footing.run(cell, back.turned(2), 1) == 0 { -2 } else { 2 });
    }
    extend_way(waypoints, scene.rule().moves.bend(parent, cell));
    extend_way(waypoints, parent);
}

/// The path whose spots come from its end back to the start.
pub(super) fn read_back(
    scene: &impl Scene,
    length: Length,
    mut spots: impl Iterator<Item = Spot>,
    counts: Counts,
    stretch: &mut Vec<Cell>,
) -> Path {
    let (mut waypoints, mut links) = (Vec::new(), Vec::new());
    let mut spot = spots.next().expect("a path has an end");
    stretch.clear();
    stretch.push(spot.cell);
    for parent in spots {
        if spot.has_leapt() {
            // The ends of a link are waypoints even where the way goes straight on.
            waypoints.append(stretch);
            links.push(waypoints.len());
        }
        retrace(scene, &spot, parent.cell, stretch);
        spot = parent;
    }
    waypoints.extend_from_slice(stretch);
    waypoints.reverse();
    links.reverse();
    links.iter_mut().for_each(|link| *link = waypoints.len() - 1 - *link);
    Path { links, ..Path::new(Status::Found, length, waypoints, counts) }
}
