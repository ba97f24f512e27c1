//! Component labels, which answer "unreachable" without a search.
//!
//! The labels keep a map of their own, on which an opened cell is free at once and a blocked one
//! stays free until repair comes to it. So cells in different classes are never connected, and once
//! repair is done, cells in one class always are. They know nothing of blocked steps.

mod classes;
mod split;
mod tiles;

use std::collections::BTreeSet;

use self::classes::{Classes, Label, NO_LABEL};
use self::split::Split;
use self::tiles::{MOST_PIECES, Piece, Tiles};
use crate::bytes::{self, Decode, Encode};
use crate::map::tiling::Tiling;
use crate::map::walls::Walls;
use crate::work::Work;
use crate::{Cell, Moves};

/// What it costs, in steps, to number and label one tile afresh.
const TILE_STEPS: usize = 4;

#[derive(Clone, Encode, Decode)]
pub(crate) struct Labels {
    map: Labelled,
    /// The tiles with new walls that `map` does not have yet.
    #[borsh(deserialize_with = "crate::bytes::decode_tree")]
    behind: BTreeSet<u32>,
    split: Split,
}

#[derive(Clone, Encode, Decode)]
struct Labelled {
    tiles: Tiles,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    of_piece: Vec<Label>,
    classes: Classes,
}

impl Labels {
    pub(crate) fn new(tiling: &Tiling, moves: Moves) -> Labels {
        Labels::over(Tiles::new(tiling, Tiles::corners(moves)))
    }

    fn over(tiles: Tiles) -> Labels {
        let mut of_piece = vec![NO_LABEL; tiles.len() * MOST_PIECES];
        let mut classes = Classes::new();
        let mut edge = Vec::new();
        for first in (0..tiles.len() as u32).flat_map(|tile| tiles.pieces(tile, u64::MAX)) {
            if of_piece[first.slot()] != NO_LABEL {
                continue;
            }
            let label = classes.fresh();
            of_piece[first.slot()] = label;
            edge.push(first);
            while let Some(piece) = edge.pop() {
                classes.hold(label);
                tiles.touching(piece.tile, piece.cells, |next| {
                    if std::mem::replace(&mut of_piece[next.slot()], label) == NO_LABEL {
                        edge.push(next);
                    }
                });
            }
        }
        let map = Labelled { tiles, of_piece, classes };
        Labels { map, behind: BTreeSet::new(), split: Split::default() }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.map.tiles.bytes() + size_of_val(&self.map.of_piece[..]) + self.map.classes.bytes()
    }

    /// The class of a free cell. Edits and repair may change its number.
    #[inline]
    pub(crate) fn class(&self, cell: Cell) -> u32 {
        let (tile, bit) = self.map.tiles.place(cell);
        self.map.classes.root(self.map.of_piece[self.map.tiles.piece(tile, bit).slot()])
    }

    /// Whether any class may have changed its number since the last call.
    pub(crate) fn take_renumbered(&mut self) -> bool {
        std::mem::take(&mut self.map.classes.are_renumbered)
    }

    /// Whether cells in one class are sure to be connected.
    pub(crate) fn is_exact(&self) -> bool {
        self.behind.is_empty() && self.split.is_done()
    }

    /// Takes in cells that were flipped: merges for the opened ones, and queues the blocked.
    pub(crate) fn notice(&mut self, walls: &Walls, flipped: &[Cell]) {
        let mut tiles: Vec<u32> =
            flipped.iter().map(|&cell| self.map.tiles.place(cell).0).collect();
        tiles.dedup();
        tiles.sort_unstable();
        tiles.dedup();
        for tile in tiles {
            let (known, now) = (self.map.tiles.free(tile), walls.tile(self.map.tiles.corner(tile)));
            if now & !known != 0 {
                self.open(tile, now & !known);
            }
            if known & !now != 0 {
                self.behind.insert(tile);
            }
        }
    }

    pub(crate) fn repair(&mut self, walls: &Walls, work: &mut Work<'_>) {
        let afresh = self.map.tiles.len() * TILE_STEPS;
        if self.behind.len() * 8 > self.map.tiles.len() && work.left() >= afresh {
            work.spend(afresh);
            *self = Labels::over(Tiles::new(&walls.tiling(), self.map.tiles.corners));
        }
        while !work.is_spent() {
            if !self.split.is_done() {
                self.split.advance(&mut self.map, work);
            } else if let Some(tile) = self.behind.pop_first() {
                work.spend(TILE_STEPS);
                self.block(
                    tile,
                    self.map.tiles.free(tile) & !walls.tile(self.map.tiles.corner(tile)),
                );
            } else {
                break;
            }
        }
    }

    fn open(&mut self, tile: u32, opened: u64) {
        let map = &mut self.map;
        let flooded = |piece: Piece| map.classes.flood(map.of_piece[piece.slot()]).is_some();
        let mut meets_flood = map.tiles.pieces(tile, u64::MAX).any(flooded);
        map.tiles.touching(tile, opened, |piece| meets_flood |= flooded(piece));
        if meets_flood {
            self.split.restart(map);
        }

        map.retile(tile, map.tiles.free(tile) | opened);
        let Labelled { tiles, of_piece, classes } = map;
        for piece in tiles.pieces(tile, opened) {
            tiles.touching(tile, piece.cells & opened, |next| {
                classes.merge(of_piece[piece.slot()], of_piece[next.slot()]);
            });
        }
    }

    /// Blocks the cells of one piece only, so that each split concerns one class.
    fn block(&mut self, tile: u32, blocked: u64) {
        let Some(piece) = self.map.tiles.pieces(tile, blocked).next() else { return };
        if blocked & !piece.cells != 0 {
            self.behind.insert(tile);
        }
        let blocked = blocked & piece.cells;
        self.map.retile(tile, self.map.tiles.free(tile) & !blocked);
        self.map.tiles.pieces(tile, piece.cells).for_each(|part| self.split.add_seed(part));
        self.map.tiles.touching(tile, blocked, |next| self.split.add_seed(next));
    }
}

impl Labelled {
    /// Changes a tile's free cells. A new piece joins the classes of the old ones that it overlaps.
    fn retile(&mut self, tile: u32, free: u64) {
        let mut olds = [(0, NO_LABEL); MOST_PIECES];
        let mut count = 0;
        for piece in self.tiles.pieces(tile, u64::MAX) {
            olds[count] = (piece.cells, self.of_piece[piece.slot()]);
            count += 1;
        }
        self.tiles.set_free(tile, free);
        for piece in self.tiles.pieces(tile, u64::MAX) {
            let mut overlapped = olds[..count].iter().filter(|old| old.0 & piece.cells != 0);
            let label = overlapped.next().map_or_else(|| self.classes.fresh(), |old| old.1);
            overlapped.for_each(|old| self.classes.merge(label, old.1));
            self.classes.hold(label);
            self.of_piece[piece.slot()] = label;
        }
        olds[..count].iter().for_each(|old| self.classes.release(old.1));
    }
}
