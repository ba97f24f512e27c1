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
const LONGEST_SWEEP: u32 = 63;

/// Jump points. `CUTS` says whether a diagonal step may brush a wall.
pub(super) struct Jumps<const CUTS: bool>;

/// What a sweep found. Bit `n` of a mask stands for the cell after `n` steps.
struct Sweep {
    steps: u32,
    /// Whether its last cell must be queued. Otherwise it ended at a wall.
    pauses: bool,
    /// The cells whose ray to the left, or right, meets something other than a wall.
    sightings: [u64; 2],
}

/// Where a ray first stops.
#[derive(Clone, Copy)]
struct Stop {
    /// The word that holds it, the word's place, and its own bit.
    lanes: Lanes,
    byte: usize,
    bit: u64,
}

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
            let spread = if ahead.is_diagonal() { 1 } else { 2 };
            let sides = [ahead.turned(-spread), ahead.turned(spread)];
            let Sweep { steps, pauses, sightings } = Self::sweep(scene, spot.cell, ahead, sides);
            let after = |steps: u32| {
                (
                    spot.cell.moved(ahead, steps as i32),
                    Length::from(steps) * scene.even_pace().of(ahead),
                )
            };
            let mut sightings = u128::from(sightings[0]) | u128::from(sightings[1]) << 64;
            while sightings != 0 {
                let place = sightings.trailing_zeros();
                let (cell, length) = after(place % 64);
                Self::ray(
                    scene,
                    cell,
                    sides[0].turned(2 * spread * (place / 64) as i32),
                    length,
                    visit,
                );
                sightings &= sightings - 1;
            }
            if pauses {
                let (cell, length) = after(steps);
                visit(Spot::new(cell, ahead), length);
            }
        }
    }
}

impl<const CUTS: bool> Jumps<CUTS> {
    /// This loop is most of the search on open maps, so it only notes which rays are worth casting.
    #[inline(always)]
    fn sweep(scene: &impl Scene, from: Cell, ahead: Direction, sides: [Direction; 2]) -> Sweep {
        let footing = scene.footing();
        let [left, right] = sides.map(|side| footing.rotation(side));
        let (in_line, on_mark) = scene.marks_beside(from, ahead, LONGEST_SWEEP);
        let last = 1 << on_mark.unwrap_or(LONGEST_SWEEP);
        // The left ray has the sweep on its right, and the right ray has it on its left.
        let slant = usize::from(ahead.is_diagonal());
        let strides = [8 * left.line + slant, slant.wrapping_sub(8 * right.line)];
        let mut starts = [left.bit(from), right.bit(from)];
        let (mut step, mut sightings) = (1_u64, [0; 2]);
        let pauses = loop {
            step <<= 1;
            starts = [starts[0] + strides[0], starts[1].wrapping_add(strides[1])];
            let near = footing.lanes(starts[0] / 8, left.line);
            let mut goes_on =
                (near.right | (near.middle | near.right) >> slant) >> (starts[0] % 8) & 1 == 0;
            if CUTS {
                let around = footing.around(from.moved(ahead, step.trailing_zeros() as i32));
                let mut onward = scene.rule().turns(around, ahead).canonical;
                goes_on = onward.contains(ahead);
                onward.0 &= !0b111_u8.rotate_left(sides[0].index() as u32);
                if onward.0 != 0 {
                    break true;
                }
            }
            if step == last {
                break true;
            }
            let far = footing.lanes(starts[1] / 8, right.line);
            let stops = [
                Self::first_stop(footing, near, starts[0], left.line),
                Self::first_stop(footing, far, starts[1], right.line),
            ];
            sightings = [0, 1].map(|side| {
                sightings[side]
                    | if stops[side].bit & stops[side].lanes.middle == 0 { step } else { 0 }
            });
            if !goes_on {
                break false;
            }
        };
        let cast = if pauses { step - 1 } else { step | (step - 1) };
        Sweep {
            steps: step.trailing_zeros(),
            pauses,
            sightings: [0, 1].map(|side| sightings[side] | in_line[side] & cast),
        }
    }

    #[inline(always)]
    fn ray(
        scene: &impl Scene,
        mut cell: Cell,
        mut ahead: Direction,
        mut length: Length,
        visit: &mut impl FnMut(Spot, Length),
    ) {
        let (footing, mut elbows) = (scene.footing(), 0);
        loop {
            let rotation = footing.rotation(ahead);
            let start = rotation.bit(cell);
            let near = footing.lanes(start / 8, rotation.line);
            let Stop { lanes, byte, bit } = Self::first_stop(footing, near, start, rotation.line);
            let mut steps = (8 * byte + bit.trailing_zeros() as usize - start) as i32;
            let mut is_elbow = !CUTS && lanes.middle >> 1 & (lanes.left | lanes.right) & bit != 0;
            if let Some(mark) = scene.first_mark(cell, ahead, steps) {
                (steps, is_elbow) = (mark, false);
            } else if lanes.middle & bit != 0 {
                return;
            }
            cell = cell.moved(ahead, steps);
            length += steps as Length * scene.even_pace().straight;
            if !is_elbow || elbows == Spot::MOST_ELBOWS {
                return visit(Spot { cell, arrival: ahead, elbows }, length);
            }
            ahead = ahead.turned(std::hint::select_unpredictable(lanes.left & bit != 0, 2, -2));
            elbows += 1;
        }
    }

    /// The first cell after `start` that is a wall or forces a turn. `lanes` hold `start`.
    #[inline(always)]
    fn first_stop(footing: &impl Footing, mut lanes: Lanes, start: usize, line: usize) -> Stop {
        let stops_in = |Lanes { left, middle, right }: Lanes| {
            if CUTS {
                // The last cell is left to the next word, which can see what follows it.
                (middle | left & !(left >> 1) | right & !(right >> 1)) & u64::MAX >> 1
            } else {
                middle | left << 1 & !left | right << 1 & !right
            }
        };
        let (mut byte, mut stops) = (start / 8, stops_in(lanes) & !1 << (start % 8));
        while stops == 0 {
            // The words overlap by cells that are known not to be stops.
            byte += 7;
            lanes = footing.lanes(byte, line);
            stops = stops_in(lanes);
        }
        Stop { lanes, byte, bit: stops & stops.wrapping_neg() }
    }
}
