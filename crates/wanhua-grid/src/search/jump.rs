//! The successors of jump point search.
//!
//! Of all equal paths it follows only the canonical one, which takes its leading steps first. A
//! *sweep* runs in a leading direction and casts a straight *ray* to each side from every cell. A
//! ray reads a word of cells at a time, and stops where a wall forces a new way open. Only those
//! places are queued, and of them not the elbows of a corridor, which offer no choice.

use super::problem::Expander;
use super::scene::Scene;
use super::store::Spot;
use crate::Cell;
use crate::cell::{Direction, Directions};
use crate::length::Length;
use crate::walls::{Footing, Lanes};

/// A sweep pauses in OPEN after this many steps, lest it cross a wide plain away from the goal.
const LONGEST_SWEEP: i32 = 64;

/// Jump points. `CUTS` says whether a diagonal step may brush a wall.
pub(super) struct Jumps<const CUTS: bool>;

impl<const CUTS: bool> Expander for Jumps<CUTS> {
    #[inline(always)]
    fn successors(scene: &impl Scene, spot: &Spot, visit: &mut impl FnMut(Spot, Length)) {
        let (rule, around) = (scene.rule(), scene.footing().around(spot.cell));
        let onward = if spot.has_leapt() {
            rule.legal(around)
        } else {
            rule.turns(around, spot.arrival).canonical
        };
        for ahead in Directions(onward.0 & !rule.leading.0) {
            Self::ray(scene, spot.cell, ahead, 0, visit);
        }
        for ahead in Directions(onward.0 & rule.leading.0) {
            Self::sweep(scene, spot.cell, ahead, visit);
        }
    }
}

impl<const CUTS: bool> Jumps<CUTS> {
    #[inline(always)]
    fn sweep(
        scene: &impl Scene,
        mut cell: Cell,
        ahead: Direction,
        visit: &mut impl FnMut(Spot, Length),
    ) {
        let footing = scene.footing();
        let spread = if ahead.is_diagonal() { 1 } else { 2 };
        let sides = [ahead.turned(-spread), ahead.turned(spread)];
        let natural: Directions = [ahead, sides[0], sides[1]].into_iter().collect();
        let [left, right] = sides.map(|side| footing.rotation(side));
        for steps in 1.. {
            cell = cell.moved(ahead, 1);
            let length = steps as Length * scene.even_pace().of(ahead);
            let (left_rays, goes_on) = Self::glance(footing, left.bit(cell), left.line, ahead);
            let (right_rays, _) = Self::glance(footing, right.bit(cell), right.line, ahead);
            let (mut goes_on, mut must_stop) = (goes_on, steps == LONGEST_SWEEP);
            if CUTS {
                let onward = scene.rule().turns(footing.around(cell), ahead).canonical;
                goes_on = onward.contains(ahead);
                must_stop |= onward.0 & !natural.0 != 0;
            }
            let is_in_line = scene.is_in_line_with_mark(cell);
            if must_stop || (is_in_line && scene.first_mark(cell, sides[0], 0).is_some()) {
                return visit(Spot::new(cell, ahead), length);
            }
            let casts = u8::from(left_rays | is_in_line) << sides[0].index()
                | u8::from(right_rays | is_in_line) << sides[1].index();
            for side in Directions(casts) {
                Self::ray(scene, cell, side, length, visit);
            }
            if !goes_on {
                return;
            }
        }
    }

    /// One word's view along a ray from a sweep: whether the ray may find more than a wall, and
    /// whether a sweep that does not cut, and has the ray on its left, can take another step.
    #[inline(always)]
    fn glance(footing: &impl Footing, start: usize, line: usize, ahead: Direction) -> (bool, bool) {
        let lanes = footing.lanes(start / 8, line);
        let stops = Self::stops(lanes) & !1 << (start % 8);
        let beside = if ahead.is_diagonal() { (lanes.middle | lanes.right) >> 1 } else { 0 };
        (
            stops & stops.wrapping_neg() & lanes.middle == 0,
            (lanes.right | beside) >> (start % 8) & 1 == 0,
        )
    }

    #[inline(always)]
    fn ray(
        scene: &impl Scene,
        mut cell: Cell,
        mut ahead: Direction,
        mut length: Length,
        visit: &mut impl FnMut(Spot, Length),
    ) {
        for elbows in 0.. {
            let (mut steps, lanes) = Self::scan(scene.footing(), cell, ahead);
            let mut is_elbow = !CUTS && lanes.middle >> 1 & (lanes.left | lanes.right) & 1 != 0;
            if let Some(mark) = scene.first_mark(cell.moved(ahead, 1), ahead, steps - 1) {
                (steps, is_elbow) = (mark + 1, false);
            } else if lanes.middle & 1 != 0 {
                return;
            }
            cell = cell.moved(ahead, steps);
            length += steps as Length * scene.even_pace().straight;
            if !is_elbow || elbows == Spot::MOST_ELBOWS {
                return visit(Spot { cell, arrival: ahead, elbows }, length);
            }
            ahead = ahead.turned(if lanes.left & 1 != 0 { 2 } else { -2 });
        }
    }

    /// The cells that are walls or force a turn. The last is left to the next word, which can see
    /// what follows it.
    #[inline(always)]
    fn stops(Lanes { left, middle, right }: Lanes) -> u64 {
        if CUTS {
            (middle | left & !(left >> 1) | right & !(right >> 1)) & u64::MAX >> 1
        } else {
            middle | left << 1 & !left | right << 1 & !right
        }
    }

    /// The steps to the first stop after a cell, and the cells from there on.
    #[inline(always)]
    fn scan(footing: &impl Footing, cell: Cell, ahead: Direction) -> (i32, Lanes) {
        let rotation = footing.rotation(ahead);
        let start = rotation.bit(cell);
        let (mut byte, mut wanted) = (start / 8, !1 << (start % 8));
        loop {
            let lanes = footing.lanes(byte, rotation.line);
            let stops = Self::stops(lanes) & wanted;
            if stops != 0 {
                let at = stops.trailing_zeros();
                let Lanes { left, middle, right } = lanes;
                let lanes = Lanes { left: left >> at, middle: middle >> at, right: right >> at };
                return ((8 * byte + at as usize - start) as i32, lanes);
            }
            (byte, wanted) = (byte + 7, !1);
        }
    }
}
