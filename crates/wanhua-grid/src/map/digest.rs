//! A hash of all that a map holds. It is a sum over cells, steps and links, so that edits can keep it.

use std::io;
use std::sync::OnceLock;

use twox_hash::XxHash3_64;

use super::Map;
use super::cell::Direction;
use super::length::Length;
use super::log::{CellState, Undo};
use super::steps::StepState;
use crate::Cell;
use crate::bytes::{Decode, Encode};

/// It is worked out when it is first wanted.
#[derive(Clone, Default)]
pub(super) struct Digest(OnceLock<u64>);

impl Encode for Digest {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        self.0.get().serialize(writer)
    }
}

impl Decode for Digest {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Digest> {
        Ok(Digest(
            Option::deserialize_reader(reader)?.map_or_else(OnceLock::new, |sum: u64| sum.into()),
        ))
    }
}

fn hash(words: [u64; 2]) -> u64 {
    XxHash3_64::oneshot(words.map(u64::to_le_bytes).as_flattened())
}

fn of_cell(cell: Cell, state: CellState) -> u64 {
    if state == (CellState { cost: 1.0, kind: 0, is_free: true }) {
        return 0;
    }
    let marks = u64::from(state.kind) << 1 | u64::from(state.is_free);
    hash([u64::from(cell.pack()) | marks << 32, state.cost.to_bits()])
}

fn of_step(from: Cell, side: Direction, state: StepState) -> u64 {
    let marks = 1 << 31 | (side.index() as u64) << 1 | u64::from(state.is_blocked);
    if state == StepState::default() {
        0
    } else {
        hash([u64::from(from.pack()) | marks << 32, state.added])
    }
}

fn of_link(from: Cell, to: Cell, length: Option<Length>) -> u64 {
    length.map_or(0, |length| hash([u64::from(from.pack()) << 32 | u64::from(to.pack()), length]))
}

impl Map {
    /// The first call reads the whole map.
    pub(crate) fn digest(&self) -> u64 {
        let contents = self.digest.0.get_or_init(|| {
            let cells = self.walls.cells().map(|cell| of_cell(cell, self.state(cell)));
            let links = self.links.all().map(|link| of_link(link.from, link.to, Some(link.length)));
            let steps = self
                .steps
                .all(&self.walls, self.lattice())
                .map(|(from, side, state)| of_step(from, side, state));
            cells.chain(steps).chain(links).fold(0, |all, one| all ^ one)
        });
        let size = self.walls.bounds().high.pack();
        hash([*contents, u64::from(size) << 8 | self.rule.moves as u64])
    }

    /// Takes in an edit that has been made.
    pub(super) fn update_digest(&mut self, undo: &Undo) {
        let Some(old) = self.digest.0.take() else { return };
        let change = match *undo {
            Undo::Cells(ref cells) => cells.iter().fold(0, |all, &(cell, was)| {
                all ^ of_cell(cell, was) ^ of_cell(cell, self.state(cell))
            }),
            Undo::Steps(ref steps) => steps.iter().fold(0, |all, &(from, side, was)| {
                all ^ of_step(from, side, was) ^ of_step(from, side, self.steps.state(from, side))
            }),
            Undo::Link { from, to, length } => {
                of_link(from, to, length) ^ of_link(from, to, self.links.length(from, to))
            }
            Undo::Unknown => return,
        };
        self.digest.0 = (old ^ change).into();
    }
}
