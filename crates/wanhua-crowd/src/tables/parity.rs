//! Tables of two bits a cell, for squares with no link and no blocked step.
//!
//! Neighbours' distances differ by exactly one, and a cell's colour on the chessboard gives the
//! lowest bit of its distance. So the second bit is all that a table has to keep. Its search
//! moves whole tiles at once.

use bytemuck::{Pod, Zeroable};

use super::TableId;
use crate::graph::{Graph, Node};

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tile {
    /// Cells that the search has not reached.
    unknown: u64,
    /// The second bit of a known cell's distance. Of the unknown cells, it marks the walls.
    marks: u64,
}

#[derive(Clone, Default)]
struct Table {
    goal: Node,
    tiles: Vec<Tile>,
    /// The cells at `distance`, by tile.
    frontier: Vec<(u32, u64)>,
    distance: u32,
}

impl Table {
    #[inline(always)]
    fn knows(&self, node: Node) -> bool {
        self.tiles[node as usize / 64].unknown >> (node % 64) & 1 == 0
    }

    #[inline(always)]
    fn downhill(&self, graph: &Graph, node: Node) -> u8 {
        let here = self.tiles[node as usize / 64];
        let apart = node ^ self.goal;
        let odd = u64::from(apart ^ apart >> 3);
        // The second bit changes on the way down from an even distance, and stays from an odd one.
        let flip = ((here.marks >> (node % 64) ^ odd) & 1).wrapping_neg();
        let mut set = 0;
        for direction in [0, 2, 4, 6] {
            let next = graph.next(node, direction);
            let tile = self.tiles[next as usize / 64];
            set |= ((!tile.unknown & (tile.marks ^ flip)) >> (next % 64) & 1) << direction;
        }
        if self.knows(node) { set as u8 } else { 0 }
    }
}

#[derive(Clone)]
pub(crate) struct ParityTables {
    tables: Vec<Table>,
    /// For each tile, the cells next to the frontier; and the tiles that have any.
    fringe: Vec<u64>,
    touched: Vec<u32>,
    /// By all searches.
    pub(super) tiles_moved: u64,
}

impl ParityTables {
    pub(super) fn new(graph: &Graph) -> ParityTables {
        let (fringe, touched) = (vec![0; graph.free.len()], vec![0; graph.free.len() + 1]);
        ParityTables { tables: Vec::new(), fringe, touched, tiles_moved: 0 }
    }

    pub(super) fn add(&mut self, graph: &Graph, goal: Node) -> TableId {
        self.tiles_moved += graph.free.len() as u64 / 16;
        let tiles = graph.free.iter().map(|&free| Tile { unknown: !0, marks: !free }).collect();
        let mut table = Table { goal, tiles, ..Table::default() };
        if graph.is_free(goal) {
            let (tile, bit) = (goal / 64, 1 << (goal % 64));
            table.tiles[tile as usize].unknown ^= bit;
            table.frontier.push((tile, bit));
        }
        self.tables.push(table);
        self.tables.len() as TableId - 1
    }

    #[inline(always)]
    pub(super) fn knows(&self, id: TableId, node: Node) -> bool {
        self.tables[id as usize].knows(node)
    }

    #[inline(always)]
    pub(super) fn downhill(&self, graph: &Graph, id: TableId, node: Node) -> u8 {
        self.tables[id as usize].downhill(graph, node)
    }

    /// Searches until it knows the node, or all that it can.
    #[inline(always)]
    pub(super) fn reach(&mut self, graph: &Graph, id: TableId, node: Node) {
        if !self.knows(id, node) {
            self.search(graph, id, node);
        }
    }

    #[inline(never)]
    fn search(&mut self, graph: &Graph, id: TableId, node: Node) {
        let table = &mut self.tables[id as usize];
        let (fringe, touched) = (&mut self.fringe[..], &mut self.touched[..]);
        while !table.knows(node) && !table.frontier.is_empty() {
            self.tiles_moved += table.frontier.len() as u64;
            let mut count = 0;
            // No branch here depends on the map, as none could be predicted.
            let mut spill = |tile: usize, cells: u64| {
                touched[count] = tile as u32;
                count += usize::from((fringe[tile] == 0) & (cells != 0));
                fringe[tile] |= cells;
            };
            for &(tile, cells) in &table.frontier {
                let tile = tile as usize;
                let sideways = (cells & !EAST_EDGE) << 1 | (cells & !WEST_EDGE) >> 1;
                spill(tile, sideways | cells << 8 | cells >> 8);
                spill(tile + 1, (cells & EAST_EDGE) >> 7);
                spill(tile - 1, (cells & WEST_EDGE) << 7);
                spill(tile + graph.stride, cells >> 56);
                spill(tile - graph.stride, cells << 56);
            }
            table.distance += 1;
            let mark = u64::from(table.distance >> 1 & 1).wrapping_neg();
            table.frontier.resize(count, (0, 0));
            let mut kept = 0;
            for &index in &touched[..count] {
                let tile = &mut table.tiles[index as usize];
                let fresh =
                    std::mem::take(&mut fringe[index as usize]) & tile.unknown & !tile.marks;
                tile.unknown ^= fresh;
                tile.marks |= fresh & mark;
                table.frontier[kept] = (index, fresh);
                kept += usize::from(fresh != 0);
            }
            table.frontier.truncate(kept);
        }
    }
}
