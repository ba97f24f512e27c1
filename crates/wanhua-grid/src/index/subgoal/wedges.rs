//! Which cells are subgoals, and which turns a shortest path can take at one.
//!
//! A *wedge* is the space between two neighbouring steps, such as east and south-east. Any order
//! of those two steps has the same length, so a shortest path is pinned only where a wall forbids
//! another order. Such a cell is a *subgoal* of that wedge, and of the opposite one.

use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};

use crate::bytes::{self, Decode, Encode, Read, Write};
use crate::map::cell::{Direction, Directions};
use crate::map::rule::{Around, Rule};
use crate::{Cell, Moves};

/// The direction from one cell to another, in sixteenths of a circle: a step's own direction, or the
/// middle of the wedge that holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sector(u8);

impl Sector {
    #[inline(always)]
    pub(super) fn new(number: u32) -> Sector {
        Sector(number as u8 % 16)
    }

    #[inline(always)]
    pub(super) fn number(self) -> u32 {
        u32::from(self.0 % 16)
    }

    #[inline(always)]
    pub(super) fn between(moves: Moves, from: Cell, to: Cell) -> Sector {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let (across, down) = (dx.abs(), dy.abs());
        let (is_sloped, is_upright) = (u32::from(down > 0), u32::from(across == 0));
        let steepness = if moves == Moves::Four {
            is_sloped + is_upright
        } else {
            u32::from(down >= across) + u32::from(down > across)
        };
        let slope = is_sloped + is_upright + steepness;
        let below = if dx < 0 { 8 - slope } else { slope };
        Sector::new(if dy < 0 { 16 - below } else { below })
    }

    #[inline(always)]
    pub(super) fn reversed(self) -> Sector {
        Sector(self.0 ^ 8)
    }

    /// The sector of one of the walls round a subgoal.
    pub(super) fn of_a_wall(around: Around) -> Sector {
        let wall =
            Direction::all().position(|step| !around.is_free(Cell::new(0, 0).moved(step, 1)));
        Sector::new(2 * wall.unwrap_or(0) as u32)
    }

    /// How far clockwise it is from another.
    #[inline(always)]
    pub(super) fn after(self, other: Sector) -> usize {
        usize::from(self.0.wrapping_sub(other.0) % 16)
    }

    /// The steps with which a path in this sector may begin.
    fn steps(self, wedge_width: usize) -> [Direction; 2] {
        let wedges = usize::from(self.0) / (2 * wedge_width);
        let next = usize::from(self.0).div_ceil(2 * wedge_width);
        [wedges, next].map(|wedges| Direction::new(wedges * wedge_width))
    }
}

/// A set of sectors.
#[derive(Clone, Copy)]
pub(super) struct Sectors(u16);

impl Sectors {
    #[inline(always)]
    pub(super) fn contains(self, sector: Sector) -> bool {
        self.0 >> sector.number() & 1 != 0
    }

    /// From the first of them to the last, counted clockwise from `seam`.
    #[inline(always)]
    pub(super) fn span_from(self, seam: Sector) -> Range<usize> {
        let sectors = self.0.rotate_right(seam.number());
        sectors.trailing_zeros() as usize..16 - sectors.leading_zeros() as usize
    }
}

/// The tables of one movement rule. A wedge is named by the first of its steps, clockwise.
pub(super) struct Wedges {
    pub(super) rule: &'static Rule,
    /// The eighths of a circle between a wedge's two steps.
    pub(super) wedge_width: usize,
    pinned: [Directions; 256],
    onward: [[Sectors; 16]; 256],
}

impl Wedges {
    pub(super) fn of(moves: Moves) -> &'static Wedges {
        static WEDGES: [OnceLock<Wedges>; 4] = [const { OnceLock::new() }; 4];
        WEDGES[moves as usize].get_or_init(|| {
            let rule = Rule::of(moves);
            let wedge_width = if moves == Moves::Four { 2 } else { 1 };
            Wedges {
                rule,
                wedge_width,
                pinned: Around::all().map(|around| pinned_wedges(rule, around, wedge_width)),
                onward: Around::all().map(|around| taut_sectors(rule, around, wedge_width)),
            }
        })
    }

    pub(super) fn all(&self) -> Directions {
        Directions(if self.wedge_width == 1 { 0b1111_1111 } else { 0b0101_0101 })
    }

    /// The wedges of which a free cell is a subgoal.
    #[inline(always)]
    pub(super) fn pinned(&self, around: Around) -> Directions {
        self.pinned[usize::from(around.0)]
    }

    /// The sectors by which a shortest path may leave a cell, if it came from sector `back`.
    #[inline(always)]
    pub(super) fn onward(&self, around: Around, back: Sector) -> Sectors {
        self.onward[usize::from(around.0)][back.number() as usize]
    }
}

/// The wedges that lie inside a forced turn. Turns to the left are turns to the right, walked back.
fn pinned_wedges(rule: &Rule, around: Around, wedge_width: usize) -> Directions {
    let arrivals = rule.legal(around).map(Direction::reversed);
    let turns = arrivals.flat_map(|arrival| [(arrival, 1), (arrival, 2)]);
    turns
        .filter(|&(arrival, turn)| {
            rule.turns(around, arrival).forced.contains(arrival.turned(turn))
        })
        .flat_map(|(arrival, turn)| {
            (0..turn).step_by(wedge_width).map(move |by| arrival.turned(by))
        })
        .flat_map(|wedge| [wedge, wedge.reversed()])
        .collect()
}

/// The steps of an edge may come in either order, so a turn is taut only if every pairing is.
fn taut_sectors(rule: &Rule, around: Around, wedge_width: usize) -> [Sectors; 16] {
    std::array::from_fn(|back| {
        let arrivals = Sector::new(back as u32).steps(wedge_width).map(Direction::reversed);
        let [one, other] = arrivals.map(|arrival| rule.turns(around, arrival).taut);
        let taut = Directions(one.0 & other.0);
        let is_taut =
            |&on: &u32| Sector::new(on).steps(wedge_width).iter().all(|&s| taut.contains(s));
        Sectors((0..16).filter(is_taut).map(|on| 1 << on).sum())
    })
}

impl Encode for Wedges {
    fn serialize<W: Write>(&self, writer: &mut W) -> bytes::Result<()> {
        self.rule.serialize(writer)
    }
}

impl Decode for &'static Wedges {
    fn deserialize_reader<R: Read>(reader: &mut R) -> bytes::Result<Self> {
        Moves::deserialize_reader(reader).map(Wedges::of)
    }
}
