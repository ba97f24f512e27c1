//! The successors of jump point search.
//!
//! Of all equal paths it follows only the canonical one, which takes its leading steps first. A
//! *sweep* runs in a leading direction and casts a straight *ray* to each side from every cell. A
//! ray reads a word of cells at a time, and stops where a wall forces a new turn open. Only those
//! places are queued, and of them not the elbows of a corridor, which offer no choice.

use super::domain::Domain;
use super::problem::Expander;
use super::store::State;
use crate::Cell;
use crate::map::cell::{Direction, Directions};
use crate::map::length::Length;
use crate::map::walls::{Strip, WallBits};

/// A sweep pauses in OPEN after this many steps, lest it cross a wide plain away from the goal.
const LONGEST_SWEEP: u32 = 63;

/// Walls count as scattered if 64 cells of a row have so many separate ones, and are mostly free.
const SCATTERED: u32 = 6;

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
    strip: Strip,
    byte: usize,
    bit: u64,
}

impl<const CUTS: bool> Expander for Jumps<CUTS> {
    #[inline(always)]
    fn successors(domain: &impl Domain, state: &State, visit: &mut impl FnMut(State, Length)) {
        let (rule, around) = (domain.rule(), domain.walls().around(state.cell));
        let onward = if state.has_no_arrival() {
            rule.legal(around)
        } else {
            rule.turns(around, state.arrival).canonical
        };
        for ahead in Directions(onward.0 & !rule.leading.0) {
            Self::ray(domain, state.cell, ahead, 0, visit);
        }
        for ahead in Directions(onward.0 & rule.leading.0) {
            if !ahead.is_diagonal() && Self::can_wait(domain, state.cell, ahead) {
                visit(State::new(state.cell.moved(ahead, 1), ahead), domain.even_pace().straight);
                continue;
            }
            let spread = if ahead.is_diagonal() { 1 } else { 2 };
            let sides = [ahead.turned(-spread), ahead.turned(spread)];
            let Sweep { steps, pauses, sightings } = Self::sweep(domain, state.cell, ahead, sides);
            let after = |steps: u32| {
                (
                    state.cell.moved(ahead, steps as i32),
                    Length::from(steps) * domain.even_pace().of(ahead),
                )
            };
            let mut sightings = u128::from(sightings[0]) | u128::from(sightings[1]) << 64;
            while sightings != 0 {
                let place = sightings.trailing_zeros();
                let (cell, length) = after(place % 64);
                Self::ray(
                    domain,
                    cell,
                    sides[0].turned(2 * spread * (place / 64) as i32),
                    length,
                    visit,
                );
                sightings &= sightings - 1;
            }
            if pauses {
                let (cell, length) = after(steps);
                visit(State::new(cell, ahead), length);
            }
        }
    }
}

impl<const CUTS: bool> Jumps<CUTS> {
    /// Whether a straight sweep should pause after one step. Among scattered walls nearly every ray
    /// gives a node, and those away from the goal are seldom expanded.
    #[inline(always)]
    fn can_wait(domain: &impl Domain, from: Cell, ahead: Direction) -> bool {
        let (rows, next) = (domain.walls().rotation(Direction::EAST), from.moved(ahead, 1));
        let row = domain.walls().strip(rows.bit(next) / 8, rows.line).middle;
        (row & !(row << 1)).count_ones() >= SCATTERED
            && row.count_ones() < 32
            && domain.heuristic(next) > domain.heuristic(from)
    }

    /// This loop is most of the search on open maps, so it only notes which rays are worth casting.
    #[inline(always)]
    fn sweep(domain: &impl Domain, from: Cell, ahead: Direction, sides: [Direction; 2]) -> Sweep {
        let walls = domain.walls();
        let [left, right] = sides.map(|side| walls.rotation(side));
        let (in_line, on_mark) = domain.marks_beside(from, ahead, LONGEST_SWEEP);
        let last = 1 << on_mark.unwrap_or(LONGEST_SWEEP);
        // The left ray has the sweep on its right, and the right ray has it on its left.
        let slant = usize::from(ahead.is_diagonal());
        let strides = [8 * left.line + slant, slant.wrapping_sub(8 * right.line)];
        let mut starts = [left.bit(from), right.bit(from)];
        let (mut step, mut sightings) = (1_u64, [0; 2]);
        let pauses = loop {
            step <<= 1;
            starts = [starts[0] + strides[0], starts[1].wrapping_add(strides[1])];
            let near = walls.strip(starts[0] / 8, left.line);
            let mut goes_on =
                (near.right | (near.middle | near.right) >> slant) >> (starts[0] % 8) & 1 == 0;
            if CUTS {
                let around = walls.around(from.moved(ahead, step.trailing_zeros() as i32));
                let mut onward = domain.rule().turns(around, ahead).canonical;
                goes_on = onward.contains(ahead);
                onward.0 &= !0b111_u8.rotate_left(sides[0].index() as u32);
                if onward.0 != 0 {
                    break true;
                }
            }
            if step == last {
                break true;
            }
            let far = walls.strip(starts[1] / 8, right.line);
            let stops = [
                Self::first_stop(walls, near, starts[0], left.line),
                Self::first_stop(walls, far, starts[1], right.line),
            ];
            sightings = [0, 1].map(|side| {
                sightings[side]
                    | if stops[side].bit & stops[side].strip.middle == 0 { step } else { 0 }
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
        domain: &impl Domain,
        mut cell: Cell,
        mut ahead: Direction,
        mut length: Length,
        visit: &mut impl FnMut(State, Length),
    ) {
        let (walls, mut elbows) = (domain.walls(), 0);
        loop {
            let rotation = walls.rotation(ahead);
            let start = rotation.bit(cell);
            let near = walls.strip(start / 8, rotation.line);
            let Stop { strip, byte, bit } = Self::first_stop(walls, near, start, rotation.line);
            let mut steps = (8 * byte + bit.trailing_zeros() as usize - start) as i32;
            let mut is_elbow = !CUTS && strip.middle >> 1 & (strip.left | strip.right) & bit != 0;
            let is_wall = strip.middle & bit != 0;
            if let Some(mark) = domain.first_mark(cell, ahead, steps - i32::from(is_wall)) {
                (steps, is_elbow) = (mark, false);
            } else if is_wall {
                return;
            }
            cell = cell.moved(ahead, steps);
            length += steps as Length * domain.even_pace().straight;
            if !is_elbow || elbows == State::MOST_ELBOWS {
                return visit(State { elbows, ..State::new(cell, ahead) }, length);
            }
            ahead = ahead.turned(std::hint::select_unpredictable(strip.left & bit != 0, 2, -2));
            elbows += 1;
        }
    }

    /// The first cell after `start` that is a wall or forces a turn. `strip` holds `start`.
    #[inline(always)]
    fn first_stop(walls: &impl WallBits, mut strip: Strip, start: usize, line: usize) -> Stop {
        let stops_in = |Strip { left, middle, right }: Strip| {
            if CUTS {
                // The last cell is left to the next word, which can see what follows it.
                (middle | left & !(left >> 1) | right & !(right >> 1)) & u64::MAX >> 1
            } else {
                middle | left << 1 & !left | right << 1 & !right
            }
        };
        let (mut byte, mut stops) = (start / 8, stops_in(strip) & !1 << (start % 8));
        while stops == 0 {
            // The words overlap by cells that are known not to be stops.
            byte += 7;
            strip = walls.strip(byte, line);
            stops = stops_in(strip);
        }
        Stop { strip, byte, bit: stops & stops.wrapping_neg() }
    }
}
