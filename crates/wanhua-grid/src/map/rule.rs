//! What a movement rule means among the eight cells round one, worked out once as tables.
//!
//! Every fast path takes its local geometry from here, so none has a case for each rule.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};

use crate::bytes::{self, Decode, Encode, Read, Write};
use crate::map::cell::{Direction, Directions};
use crate::map::length::{Length, Pace};
use crate::{Cell, Lattice, Moves};

/// The walls among the eight cells round a free one, a bit for each in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Around(pub(crate) u8);

impl Around {
    pub(crate) fn all() -> [Around; 256] {
        std::array::from_fn(|walls| Around(walls as u8))
    }

    fn offset(bit: usize) -> Cell {
        let place = (bit + bit / 4) as i32;
        Cell::new(place % 3 - 1, place / 3 - 1)
    }

    /// `is_wall` is asked about each neighbour by its offset.
    pub(crate) fn from_fn(is_wall: impl Fn(Cell) -> bool) -> Around {
        Around((0..8).fold(0, |walls, bit| walls | u8::from(is_wall(Around::offset(bit))) << bit))
    }

    pub(crate) fn free_offsets(self) -> impl Iterator<Item = Cell> {
        Directions(!self.0).map(|bit| Around::offset(bit.index()))
    }

    pub(crate) fn is_free(self, offset: Cell) -> bool {
        match 3 * (offset.y + 1) + offset.x + 1 {
            4 => true,
            place => self.0 >> (place - i32::from(place > 4)) & 1 == 0,
        }
    }
}

/// How a turn through a cell compares with the best path round it among its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turns {
    /// The onward steps that no path round beats.
    pub(crate) taut: Directions,
    /// Those of them that no path round even equals.
    pub(crate) forced: Directions,
    /// The taut steps, less those with an equal that takes its leading step first.
    pub(crate) canonical: Directions,
    /// The onward steps that do not lead to a cell that the last one could step to.
    pub(crate) fresh: Directions,
    /// Those, and the steps that are shorter than the last cell's, which costly ground may favour.
    pub(crate) fresh_on_terrain: Directions,
}

/// The tables of one movement rule. Those of hexagons hold for all eight directions, of which
/// [`Rule::neighbours`] leaves six.
pub(crate) struct Rule {
    pub(crate) moves: Moves,
    pub(crate) lattice: Lattice,
    /// By whether a cell's row and column are odd.
    neighbours: [Directions; 4],
    /// By that and by the direction of arrival: a hexagon's neighbours that the cell before has not.
    beyond: [[Directions; 8]; 4],
    /// By that and by a step's direction: its heading, and the reverse of this.
    headings: [[[Direction; 8]; 2]; 4],
    /// The steps that a canonical path takes as early as it can.
    pub(crate) leading: Directions,
    legal: [Directions; 256],
    /// By the walls around, then by the direction of arrival.
    turns: [[Turns; 8]; 256],
}

impl Rule {
    pub(crate) fn of(moves: Moves) -> &'static Rule {
        static RULES: [OnceLock<Rule>; Moves::ALL.len()] = [const { OnceLock::new() }; _];
        RULES[moves as usize].get_or_init(|| {
            let arounds = Around::all();
            let (lattice, is_hexagonal) = (moves.lattice(), moves.lattice().is_hexagonal());
            let square = if is_hexagonal { Moves::EightSqueeze } else { moves };
            let legal = arounds.map(|around| legal_steps(square, around));
            let turns = arounds.map(|around| turns(square, around, legal[usize::from(around.0)]));
            let cells = [(0, 0), (1, 0), (0, 1), (1, 1)].map(Cell::from);
            let beyond = cells.map(|cell| {
                std::array::from_fn(|arrival| {
                    let before = cell.moved(Direction::new(arrival), -1);
                    lattice
                        .sides(cell)
                        .filter(|&step| lattice.steps(before, cell.moved(step, 1)) > 1)
                        .collect()
                })
            });
            let headings = cells.map(|cell| {
                let direction = |(dx, dy)| {
                    Direction::between(CENTRE, Cell::new(dx, dy))
                        .map_or(Direction::EAST, |one| one.0)
                };
                let all: [Direction; 8] = std::array::from_fn(Direction::new);
                [
                    all.map(|step| direction(lattice.heading(cell, cell.moved(step, 1)))),
                    all.map(|heading| {
                        direction(cell.heading(lattice.along(cell, heading.offset(), 1)))
                    }),
                ]
            });
            let neighbours = cells
                .map(|cell| if is_hexagonal { lattice.sides(cell) } else { Directions(u8::MAX) });
            Rule {
                moves,
                lattice,
                neighbours,
                beyond,
                headings,
                leading: leading(moves),
                legal,
                turns,
            }
        })
    }

    /// The directions in which a cell has a neighbour.
    #[inline(always)]
    pub(crate) fn neighbours(&self, cell: Cell) -> Directions {
        self.neighbours[parity(cell)]
    }

    /// What stays the same along a straight line: for hexagons, the direction in axial coordinates.
    #[inline(always)]
    pub(crate) fn heading(&self, from: Cell, step: Direction) -> Direction {
        self.headings[parity(from)][0][step.index()]
    }

    /// The step from a cell that has this heading.
    #[inline(always)]
    pub(crate) fn step(&self, from: Cell, heading: Direction) -> Direction {
        self.headings[parity(from)][1][heading.index()]
    }

    /// The directions in which a hexagon has a neighbour that the cell before it has not.
    #[inline(always)]
    pub(crate) fn beyond(&self, cell: Cell, arrival: Direction) -> Directions {
        self.beyond[parity(cell)][arrival.index()]
    }

    /// The steps that may be taken from a cell.
    #[inline(always)]
    pub(crate) fn legal(&self, around: Around) -> Directions {
        self.legal[usize::from(around.0)]
    }

    /// The steps on from a cell that was entered by a legal step in direction `arrival`.
    #[inline(always)]
    pub(crate) fn turns(&self, around: Around, arrival: Direction) -> &Turns {
        &self.turns[usize::from(around.0)][arrival.index()]
    }
}

#[inline(always)]
fn parity(cell: Cell) -> usize {
    ((cell.y & 1) << 1 | cell.x & 1) as usize
}

const CENTRE: Cell = Cell::new(0, 0);

/// The diagonal steps or, with four moves, the vertical ones.
fn leading(moves: Moves) -> Directions {
    let leads = |step: &Direction| {
        if moves == Moves::Four { step.offset().0 == 0 } else { step.is_diagonal() }
    };
    Direction::all().filter(leads).collect()
}

fn legal_steps(moves: Moves, around: Around) -> Directions {
    let allowed =
        |to: &Direction| moves.allows(CENTRE, CENTRE.moved(*to, 1), |c| around.is_free(c));
    Direction::all().filter(allowed).collect()
}

fn turns(moves: Moves, around: Around, legal: Directions) -> [Turns; 8] {
    const NO_WAY: Length = Length::MAX / 4;
    let neighbour = |index: usize| CENTRE.moved(Direction::new(index), 1);
    let one_step: [[Length; 8]; 8] = std::array::from_fn(|from| {
        std::array::from_fn(|to| match (neighbour(from), neighbour(to)) {
            (from, to) if from == to => 0,
            (from, to) if moves.allows(from, to, |c| around.is_free(c)) => {
                moves.open_length(from, to)
            }
            _ => NO_WAY,
        })
    });
    std::array::from_fn(|arrival| {
        let arrival = Direction::new(arrival);
        let from_last = &one_step[arrival.reversed().index()];
        // A path round of three steps is longer than any path through.
        let round = |on: Direction| {
            (0..8).map(|via| from_last[via] + one_step[via][on.index()]).fold(NO_WAY, Length::min)
        };
        let through = |on: Direction| Pace::PLAIN.of(arrival) + Pace::PLAIN.of(on);
        let taut = legal.filter(|&on| through(on) <= round(on)).collect();
        let forced = legal.filter(|&on| through(on) < round(on)).collect();
        Turns {
            taut,
            forced,
            canonical: if leading(moves).contains(arrival) { taut } else { forced },
            fresh_on_terrain: legal
                .filter(|&on| from_last[on.index()] > Pace::PLAIN.of(on))
                .collect(),
            fresh: legal.filter(|on| from_last[on.index()] == NO_WAY).collect(),
        }
    })
}

impl Encode for Rule {
    fn serialize<W: Write>(&self, writer: &mut W) -> bytes::Result<()> {
        self.moves.serialize(writer)
    }
}

impl Decode for &'static Rule {
    fn deserialize_reader<R: Read>(reader: &mut R) -> bytes::Result<Self> {
        Moves::deserialize_reader(reader).map(Rule::of)
    }
}
