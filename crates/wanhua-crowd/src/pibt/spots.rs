//! Who is on each cell, and which cells are claimed for the end of this tick.

use wanhua_grid::bytes::{self, Decode, Encode};
use wanhua_search::prefetch::prefetch_one;

use crate::graph::{Graph, Node};

/// In place of a direction, for a claim by a link or by one who stays.
pub(super) const UNDIRECTED: usize = 8;

const CLAIM_BITS: u32 = 4;
const CLAIM: u32 = (1 << CLAIM_BITS) - 1;

#[derive(Clone, Encode, Decode)]
pub(super) struct Spots {
    /// The occupant's number, and below it the direction of the claim. Each is one more, or 0 for none.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    words: Vec<u32>,
    #[borsh(skip)]
    claimed: Vec<Node>,
}

impl Spots {
    pub(super) fn new(graph: &Graph) -> Spots {
        // A write now spares the ticks a page fault.
        let mut words = Vec::with_capacity(graph.size());
        words.resize(graph.size(), std::hint::black_box(0));
        Spots { words, claimed: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn occupant(&self, node: Node) -> Option<usize> {
        (self.words[node as usize] as usize >> CLAIM_BITS).checked_sub(1)
    }

    #[inline(always)]
    pub(super) fn occupy(&mut self, node: Node, agent: usize) {
        self.words[node as usize] = (agent as u32 + 1) << CLAIM_BITS;
    }

    /// Unless another has come there since.
    #[inline(always)]
    pub(super) fn vacate(&mut self, node: Node, agent: usize) {
        if self.occupant(node) == Some(agent) {
            self.words[node as usize] = 0;
        }
    }

    #[inline(always)]
    pub(super) fn is_claimed(&self, node: Node) -> bool {
        self.words[node as usize] & CLAIM != 0
    }

    #[inline(always)]
    pub(super) fn is_claimed_in(&self, node: Node, direction: usize) -> bool {
        self.words[node as usize] & CLAIM == direction as u32 + 1
    }

    #[inline(always)]
    pub(super) fn claim(&mut self, node: Node, direction: usize) {
        self.release(node);
        self.words[node as usize] |= direction as u32 + 1;
        self.claimed.push(node);
    }

    #[inline(always)]
    pub(super) fn release(&mut self, node: Node) {
        self.words[node as usize] &= !CLAIM;
    }

    pub(super) fn clear_claims(&mut self) {
        self.claimed.drain(..).for_each(|node| self.words[node as usize] &= !CLAIM);
    }

    pub(super) fn shrink(&mut self) {
        self.claimed.shrink_to_fit();
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, node: Node) {
        prefetch_one(&self.words[node as usize]);
    }
}
