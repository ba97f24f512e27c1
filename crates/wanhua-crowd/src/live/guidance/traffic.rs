//! Where agents have lately walked, and where they were held up.
//!
//! Windows avoid going against the traffic, so lanes form. Paths go round the jams.

use wanhua_grid::bytes::{self, Decode, Encode};
use wanhua_grid::{Arcs, Cell};
use wanhua_search::prefetch::prefetch_one;

use super::plane::{Plane, Rows};
use crate::graph::{Graph, Node};

/// A cell's mean step when all go one way, and the least that makes it part of a lane.
const FULL: i32 = 120;
const LANE: i8 = 40;

/// The counts of a tile are halved once in so many ticks.
const HALF_LIFE: usize = 16;

/// So many advances are added to a tile's count, so that a few who were held up make no jam.
const LEAST_COUNT: u32 = 32;

/// Delays are in such parts of a step.
pub(in crate::live) const PARTS: u32 = 16;

#[derive(Clone, Encode, Decode)]
pub(in crate::live) struct Traffic {
    /// For each node, a running mean of the steps into it, across and down.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    means: Vec<[i8; 2]>,
    /// For each straight direction, the cells where a step in it meets a lane head on.
    against: [Plane; 4],
    /// For each tile, how often an agent there was held up, and how often it advanced.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    counts: Vec<[u16; 2]>,
}

impl Traffic {
    pub(in crate::live) fn new(graph: &Graph) -> Traffic {
        let mut means = Vec::with_capacity(graph.size());
        // A write now spares the ticks a page fault.
        means.resize(graph.size(), std::hint::black_box([0; 2]));
        let against = std::array::from_fn(|_| Plane::new(graph));
        Traffic { means, against, counts: vec![[0; 2]; graph.free.len()] }
    }

    /// Notes a step into a cell.
    #[inline(always)]
    pub(in crate::live) fn tread(&mut self, node: Node, cell: Cell, direction: usize) {
        let (dx, dy) = Arcs::offset(direction);
        for (axis, (mean, part)) in self.means[node as usize].iter_mut().zip([dx, dy]).enumerate() {
            let old = *mean;
            *mean += ((part * FULL - i32::from(old)) >> 2) as i8;
            if (old < -LANE, old > LANE) != (*mean < -LANE, *mean > LANE) {
                self.against[axis].set(cell, *mean < -LANE);
                self.against[axis + 2].set(cell, *mean > LANE);
            }
        }
    }

    #[inline(always)]
    pub(in crate::live) fn is_against(&self, to: Node, direction: usize) -> bool {
        let ((dx, dy), [across, down]) = (Arcs::offset(direction), self.means[to as usize]);
        dx * i32::from(across) + dy * i32::from(down) < -i32::from(LANE)
    }

    #[inline(always)]
    pub(in crate::live) fn prefetch(&self, node: Node) {
        prefetch_one(&self.means[node as usize]);
    }

    /// For each straight direction, the cells of a window from which that step meets a lane.
    #[inline(always)]
    pub(in crate::live) fn against(&self, corner: Cell) -> [Rows; 4] {
        [
            self.against[0].cut(corner + (1, 0)),
            self.against[1].cut(corner + (0, 1)),
            self.against[2].cut(corner + (-1, 0)),
            self.against[3].cut(corner + (0, -1)),
        ]
    }

    #[inline(always)]
    pub(in crate::live) fn count(&mut self, node: Node, has_advanced: bool) {
        self.counts[node as usize / 64][usize::from(has_advanced)] += 1;
    }

    pub(in crate::live) fn forget(&mut self, tick: u64) {
        let (count, share) = (self.counts.len().div_ceil(HALF_LIFE), tick % HALF_LIFE as u64);
        let tiles = self.counts.iter_mut().skip(count * share as usize).take(count);
        tiles.for_each(|counts| *counts = counts.map(|count| count / 2));
    }

    /// The delay to expect of a step here, taken thrice since a jam also hinders others.
    #[inline(always)]
    pub(in crate::live) fn delay(&self, node: Node) -> u32 {
        let [held, advanced] = self.counts[node as usize / 64].map(u32::from);
        3 * PARTS * held / (advanced + LEAST_COUNT)
    }
}
