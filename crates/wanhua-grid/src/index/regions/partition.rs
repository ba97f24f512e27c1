//! Which region each step belongs to.
//!
//! An *edge* joins two neighbouring cells with a step either way between them. It lies in the *quad*
//! of 2 × 2 cells that begins at the least column and row of the two, and each quad that has an edge
//! belongs to one region. A cell is a *gate* if its edges belong to several, or if it has a link.

use bytemuck::{CheckedBitPattern, NoUninit};
use smallvec::SmallVec;

use super::{MOST_GATES, RegionId};
use crate::Cell;
use crate::bytes::{self, Decode, Encode};
use crate::index::table::Table;
use crate::map::cell::Directions;
use crate::map::rectangle::Rectangle;
use crate::profile::View;

/// The quads that a cell is in, each with the directions of the cell's edges there.
pub(super) const QUADS: [((i32, i32), u8); 4] = [
    ((0, 0), 0b0000_0111),
    ((-1, 0), 0b0001_1000),
    ((-1, -1), 0b0010_0000),
    ((0, -1), 0b1100_0000),
];

const EAST: u8 = 1;
const SOUTH: u8 = 1 << 2;
const SOUTH_WEST: u8 = 1 << 3;

/// The owner of a quad that has none yet.
pub(super) const NO_REGION: RegionId = 0;

/// A region's number has 24 bits, so that a cell's edges fit beside it.
const MOST_REGIONS: usize = (1 << 24) - (1 << 16);

/// What the partition knows of a region.
#[derive(Clone, Copy, Default, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub(super) struct Part {
    /// Round its quads. This and the counts may be out of date unless `is_counted`.
    pub(super) frame: Rectangle,
    pub(super) quads: u16,
    pub(super) gates: u16,
    pub(super) edges: u16,
    pub(super) is_counted: bool,
    /// Whether it waits for its table.
    pub(super) is_stale: bool,
    /// Whether it has been given a table; and its quads, gates and edges when it first was.
    pub(super) is_formed: bool,
    pub(super) padding: u8,
    pub(super) formed: [u16; 3],
}

impl Part {
    /// Whether edits have made it so unlike what it was that it should be made anew, with its
    /// neighbours. For a part that is counted.
    pub(super) fn is_misshapen(&self) -> bool {
        // The entries of its table for each quad, times ten. On an open tile that is 160.
        let table = |quads: u16, gates: u16| 10 * u32::from(gates).pow(2) / (u32::from(quads) + 4);
        let own = table(self.quads, self.gates);
        if !self.is_formed {
            return own > 190;
        }
        let [quads, gates, edges] = self.formed;
        own > 190.max(table(quads, gates) / 8 * 9)
            || self.gates > (gates + 24).min(MOST_GATES as u16)
            || self.edges.abs_diff(edges) > edges / 4 + 200
    }
}

#[derive(Clone, Encode, Decode)]
pub(super) struct Partition {
    pub(super) bounds: Rectangle,
    width: usize,
    /// For each cell, the owner of the quad that it begins, and then its edges in the low byte.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    cells: Vec<u32>,
    pub(super) parts: Table<Part>,
    spare: Vec<RegionId>,
}

impl Partition {
    pub(super) fn new(bounds: Rectangle) -> Partition {
        let mut parts = Table::default();
        parts.push(Part::default());
        // One more row, so that every quad has four cells here.
        let cells = vec![0; bounds.width() * (bounds.height() + 1) + 1];
        Partition { bounds, width: bounds.width(), cells, parts, spare: Vec::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + self.parts.bytes() + size_of_val(&self.spare[..])
    }

    /// How many regions there are.
    pub(super) fn count(&self) -> usize {
        self.parts.len() - 1 - self.spare.len()
    }

    /// Whether it is about to run out of numbers.
    pub(super) fn is_full(&self) -> bool {
        self.parts.len() > MOST_REGIONS
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    #[inline(always)]
    pub(super) fn edges(&self, cell: Cell) -> u8 {
        self.cells[self.index(cell)] as u8
    }

    #[inline(always)]
    pub(super) fn owner(&self, quad: Cell) -> RegionId {
        self.cells[self.index(quad)] >> 8
    }

    #[inline(always)]
    pub(super) fn set_owner(&mut self, quad: Cell, owner: RegionId) {
        let index = self.index(quad);
        self.cells[index] = owner << 8 | self.cells[index] & 0xff;
    }

    /// Reads a cell's edges from a profile, and returns those that it had.
    #[inline(always)]
    pub(super) fn read_edges(&mut self, view: &View<'_>, cell: Cell) -> u8 {
        let mut edges = 0;
        if view.is_free(cell) {
            let [outward, inward] = view.steps_both_ways(cell);
            edges = outward.0 | inward.0;
            // A cell with only links needs a region too, so it claims an edge that no step takes.
            if edges == 0 && view.map().links.touch(cell) {
                edges = EAST;
            }
        }
        let index = self.index(cell);
        let old = self.cells[index];
        self.cells[index] = old & !0xff | u32::from(edges);
        old as u8
    }

    #[inline(always)]
    pub(super) fn has_edges(&self, quad: Cell) -> bool {
        // In the last column, the cell after is the first of a row, which has no edge to the west.
        self.edges(quad) & QUADS[0].1 | self.edges(quad + (1, 0)) & SOUTH_WEST != 0
    }

    /// Whether edges run along all four sides of a quad.
    #[inline(always)]
    pub(super) fn is_open(&self, quad: Cell) -> bool {
        self.edges(quad) & (EAST | SOUTH) == EAST | SOUTH
            && self.edges(quad + (1, 0)) & SOUTH != 0
            && self.edges(quad + (0, 1)) & EAST != 0
    }

    /// A cell's edges that belong to a region.
    #[inline(always)]
    pub(super) fn edges_in(&self, cell: Cell, region: RegionId) -> Directions {
        let edges = self.edges(cell);
        let is_own =
            |&&(offset, own): &&(_, u8)| edges & own != 0 && self.owner(cell + offset) == region;
        Directions(QUADS.iter().filter(is_own).fold(0, |all, (_, own)| all | edges & own))
    }

    /// The owners of a cell's edges, each once. `NO_REGION` may be one.
    #[inline(always)]
    pub(super) fn holders(&self, cell: Cell) -> SmallVec<[RegionId; 4]> {
        let (edges, mut holders) = (self.edges(cell), SmallVec::new());
        for (offset, own) in QUADS {
            if edges & own != 0 && !holders.contains(&self.owner(cell + offset)) {
                holders.push(self.owner(cell + offset));
            }
        }
        holders
    }

    /// The owner of one of a cell's edges.
    #[inline(always)]
    pub(super) fn first_holder(&self, cell: Cell) -> Option<RegionId> {
        let (offset, _) = QUADS.into_iter().find(|(_, own)| self.edges(cell) & own != 0)?;
        Some(self.owner(cell + offset))
    }

    /// The regions whose steps depend on a cell, perhaps more than once.
    #[inline]
    pub(super) fn regions_at(&self, cell: Cell) -> impl Iterator<Item = RegionId> {
        let quads = QUADS.into_iter().map(move |(offset, _)| cell + offset);
        let owners = quads.filter(|quad| quad.x.min(quad.y) >= 0).map(|quad| self.owner(quad));
        owners.filter(|&owner| owner != NO_REGION)
    }

    /// Round the cells of a region.
    pub(super) fn cell_frame(&self, region: RegionId) -> Rectangle {
        self.parts[region as usize].frame.grown(0, 1).intersection(self.bounds)
    }

    pub(super) fn add_part(&mut self, part: Part) -> RegionId {
        let Some(region) = self.spare.pop() else { return self.parts.push(part) };
        // A number that is freed may still wait in the list of stale regions.
        let is_stale = self.parts[region as usize].is_stale;
        self.parts[region as usize] = Part { is_stale, ..part };
        region
    }

    /// Gives all of a region's quads to another or to none, and frees its number.
    pub(super) fn hand_over(&mut self, region: RegionId, heir: RegionId) {
        let part = &mut self.parts[region as usize];
        let frame = part.frame;
        *part = Part { is_stale: part.is_stale, ..Part::default() };
        self.reassign(frame, region, heir);
        self.spare.push(region);
    }

    /// Gives a region's quads inside a rectangle to another.
    pub(super) fn reassign(&mut self, area: Rectangle, region: RegionId, heir: RegionId) {
        for y in area.low.y..area.high.y + 1 {
            let first = self.index(Cell::new(area.low.x, y));
            for cell in &mut self.cells[first..first + area.width()] {
                *cell = if *cell >> 8 == region { heir << 8 | *cell & 0xff } else { *cell };
            }
        }
    }

    /// Whether a number is that of a region now.
    pub(super) fn is_in_use(&self, region: RegionId) -> bool {
        self.parts[region as usize].quads > 0
    }
}
