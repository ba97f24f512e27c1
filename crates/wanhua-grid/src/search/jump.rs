//! The successors of jump point search.
//!
//! Of all equal paths it follows only the canonical one, which takes its leading steps first. A
//! *sweep* runs in a leading direction and casts a straight *ray* to each side from every cell. A
//! ray reads a word of cells at a time, and stops where a wall forces a new way open. Only those
//! places are queued, and of them not the elbows of a corridor, which offer no choice.

use super::problem::{Expander, Trip};
use super::store::Spot;
use crate::cell::Direction;
use crate::length::{self, Length, STRAIGHT};
use crate::path::extend_way;
use crate::rule::Rule;
use crate::walls::{Lanes, Walls};
use crate::{Cell, Moves};

/// A sweep pauses in OPEN after this many steps, lest it cross a wide plain away from the goal.
const LONGEST_SWEEP: i32 = 64;

/// Jump points. `CUTS` says whether a diagonal step may brush a wall.
pub(super) struct Jumps<const CUTS: bool>;

impl<const CUTS: bool> Expander for Jumps<CUTS> {
    #[inline(always)]
    fn successors(trip: &Trip<'_>, spot: &Spot, mut visit: impl FnMut(Spot, Length)) {
        let around = trip.walls.around(spot.cell);
        let directions = if spot.cell == trip.from {
            trip.rule.legal(around)
        } else {
            trip.rule.turns(around, spot.arrival).canonical
        };
        for direction in directions {
            if Rule::leads(trip.rule.moves, direction) {
                Self::sweep(trip, spot.cell, direction, &mut visit);
            } else {
                Self::ray(trip, spot.cell, direction, 0, &mut visit);
            }
        }
    }
}

impl<const CUTS: bool> Jumps<CUTS> {
    #[inline(always)]
    fn sweep(
        trip: &Trip<'_>,
        mut cell: Cell,
        ahead: Direction,
        visit: &mut impl FnMut(Spot, Length),
    ) {
        let spread = if ahead.is_diagonal() { 1 } else { 2 };
        let sides = [ahead.turned(-spread), ahead.turned(spread)];
        let natural = [ahead, sides[0], sides[1]].into_iter().collect::<crate::cell::Directions>();
        let mut length = 0;
        for steps in 1.. {
            cell = cell.moved(ahead, 1);
            length += length::of_step(ahead);
            let onward = trip.rule.turns(trip.walls.around(cell), ahead).canonical;
            if cell == trip.to || steps == LONGEST_SWEEP || onward.0 & !natural.0 != 0 {
                return visit(Spot::new(cell, ahead), length);
            }
            for side in sides {
                Self::ray(trip, cell, side, length, visit);
            }
            if !onward.contains(ahead) {
                return;
            }
        }
    }

    #[inline(always)]
    fn ray(
        trip: &Trip<'_>,
        mut cell: Cell,
        mut ahead: Direction,
        mut length: Length,
        visit: &mut impl FnMut(Spot, Length),
    ) {
        for elbows in 0..=u8::MAX {
            let rotation = trip.walls.rotation(ahead);
            let start = rotation.bit(cell);
            let (stop, lanes) = Self::scan(trip.walls, start, rotation.line);
            let to_goal = rotation.bit(trip.to).wrapping_sub(start);
            if to_goal <= stop - start {
                length += to_goal as Length * STRAIGHT;
                return visit(Spot { cell: trip.to, arrival: ahead, elbows }, length);
            }
            if lanes.middle & 1 != 0 {
                return;
            }
            cell = cell.moved(ahead, (stop - start) as i32);
            length += (stop - start) as Length * STRAIGHT;
            let is_elbow = !CUTS && lanes.middle >> 1 & (lanes.left | lanes.right) & 1 != 0;
            if !is_elbow || elbows == u8::MAX {
                return visit(Spot { cell, arrival: ahead, elbows }, length);
            }
            ahead = ahead.turned(if lanes.left & 1 != 0 { 2 } else { -2 });
        }
    }

    /// The first bit after `start` that is a wall or forces a turn, and the cells from there on.
    #[inline(always)]
    fn scan(walls: &Walls, start: usize, line: usize) -> (usize, Lanes) {
        let mut byte = start / 8;
        // The last bit of a word is left to the next, which can see what follows it.
        let mut wanted = u64::MAX >> 1 & !1 << (start % 8);
        loop {
            let Lanes { left, middle, right } = walls.lanes(byte, line);
            let forced = if CUTS {
                left & !(left >> 1) | right & !(right >> 1)
            } else {
                left << 1 & !left | right << 1 & !right
            };
            let stops = (middle | forced) & wanted;
            if stops != 0 {
                let at = stops.trailing_zeros();
                let lanes = Lanes { left: left >> at, middle: middle >> at, right: right >> at };
                return (8 * byte + at as usize, lanes);
            }
            byte += 7;
            wanted = u64::MAX >> 1 & !1;
        }
    }
}

/// Extends `waypoints`, which end at `spot`, back along the way that led there from `parent`.
pub(super) fn retrace(
    walls: &Walls,
    moves: Moves,
    spot: &Spot,
    parent: Cell,
    waypoints: &mut Vec<Cell>,
) {
    let (mut cell, mut back) = (spot.cell, spot.arrival.reversed());
    for _ in 0..spot.elbows {
        // Behind an elbow stands a wall, and only one of its sides is free.
        cell = cell.moved(back, walls.run(cell, back, i32::MAX));
        extend_way(waypoints, cell);
        back = back.turned(if walls.is_wall(cell.moved(back.turned(2), 1)) { -2 } else { 2 });
    }
    extend_way(waypoints, moves.bend(parent, cell));
    extend_way(waypoints, parent);
}
