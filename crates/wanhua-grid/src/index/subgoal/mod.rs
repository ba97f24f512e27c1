//! The index for plain square ground: a subgoal graph (Uras, Koenig and Hernández, 2013) under a
//! contraction hierarchy, with landmarks on its core.
//!
//! - [`wedges`], [`plane`] and [`sight`] make the graph of the subgoals that see each other.
//! - [`hierarchy`] and [`contraction`] take most of them out of it, in a manner that can be undone.
//! - [`core_graph`] and [`landmarks`] hold the rest, for A*.
//! - [`query`] answers with an [`upward`] search from each end and a [`core_search`] between.
//! - [`detour`] goes round the cells that a query avoids or pays more for.
//! - [`repair`] keeps all this true.

mod bucket_queue;
mod contraction;
mod core_graph;
mod core_search;
mod detour;
mod edge;
mod extras;
mod hierarchy;
mod irregular;
mod landmarks;
mod neighbourhood;
mod plane;
mod potentials;
mod query;
mod reorder;
mod repair;
mod sight;
mod trace;
mod upward;
mod wedges;

use self::contraction::Contractor;
use self::core_graph::Core;
pub(crate) use self::detour::Detour;
use self::edge::NodeId;
use self::hierarchy::Hierarchy;
use self::landmarks::Landmarks;
use self::neighbourhood::Neighbourhood;
pub(crate) use self::query::SubgoalQuery;
use self::repair::Progress;
use self::sight::Sight;
use self::wedges::Wedges;
use super::{Index, TooLarge};
use crate::Cell;
use crate::bytes::{self, Decode, Encode};
use crate::cpu::accelerated;
use crate::profile::Profile;
use crate::work::Work;

/// What each cell takes, subgoal or not: its node's number, and its bits in the planes.
const CELL_BYTES: usize = 8;

/// Where more cells than one in so many cost more than 1, too few of its paths miss them all.
const CELLS_FOR_ONE_COSTLY: usize = 2048;

#[derive(Clone, Encode, Decode)]
pub(crate) struct SubgoalIndex {
    sight: Sight,
    /// For each cell, one more than its node's number, or 0. Zeroed memory costs nothing until used.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    node_at: Vec<u32>,
    hierarchy: Hierarchy,
    core: Core,
    landmarks: Landmarks,
    // The rest is for repair.
    progress: Progress,
    contractor: Contractor,
    #[borsh(skip)]
    neighbourhood: Neighbourhood,
    #[borsh(skip)]
    seen: Vec<NodeId>,
}

impl Index for SubgoalIndex {
    fn new(profile: &Profile<'_>, most_bytes: usize) -> Result<SubgoalIndex, TooLarge> {
        let (walls, wedges) = (profile.walls(), Wedges::of(profile.moves()));
        most_bytes.checked_sub(walls.cell_count() * CELL_BYTES).ok_or(TooLarge)?;
        Ok(SubgoalIndex {
            hierarchy: Hierarchy::new(wedges),
            sight: Sight::new(walls, wedges),
            node_at: vec![0; walls.cell_count()],
            core: Core::default(),
            landmarks: Landmarks::default(),
            progress: Progress::default(),
            contractor: Contractor::new(),
            neighbourhood: Neighbourhood::default(),
            seen: Vec::new(),
        })
    }

    fn notice(&mut self, cells: &[Cell]) {
        self.progress.note(cells, self.node_at.len());
    }

    fn repair(
        &mut self,
        profile: &Profile<'_>,
        most_bytes: usize,
        work: &mut Work<'_>,
    ) -> Result<(), TooLarge> {
        while !work.is_spent() && !self.is_current() {
            let steps = self.step(profile.walls(), work.left());
            work.spend(steps);
            if self.hierarchy.is_full() || self.core.is_full() || self.bytes() > most_bytes {
                return Err(TooLarge);
            }
        }
        Ok(())
    }

    #[inline]
    fn is_current(&self) -> bool {
        self.progress.is_current()
    }

    fn refine(&mut self, _: &Profile<'_>, work: &mut Work<'_>) {
        accelerated(
            #[inline(always)]
            || {
                while !work.is_spent() && self.landmarks.is_due() {
                    work.spend(self.landmarks.renew(&mut self.core, &self.hierarchy));
                }
            },
        );
    }

    fn is_refined(&self) -> bool {
        !self.landmarks.is_due()
    }

    fn bytes(&self) -> usize {
        let lasting = self.sight.bytes() + size_of_val(&self.node_at[..]) + self.hierarchy.bytes();
        lasting + self.core.bytes() + self.progress.bytes() + self.contractor.bytes()
    }
}

impl SubgoalIndex {
    /// Whether its paths are likely to be shortest on a profile, and none costs less than it says.
    #[inline]
    pub(crate) fn serves(profile: &Profile<'_>) -> bool {
        let costs = profile.costs();
        profile.diagonal() == std::f64::consts::SQRT_2
            && profile.map.links.is_empty()
            && costs.least() >= 1.0
            && costs.uneven() + profile.map.steps.len()
                <= profile.walls().cell_count() / CELLS_FOR_ONE_COSTLY
    }

    fn node_at(&self, cell: Cell) -> Option<NodeId> {
        self.node_at[self.sight.walls.index(cell)].checked_sub(1)
    }

    /// The node of a cell that is known to be a subgoal.
    #[inline(always)]
    fn subgoal_node(&self, subgoal: Cell) -> NodeId {
        self.node_at[self.sight.walls.index(subgoal)] - 1
    }

    fn set_node_at(&mut self, cell: Cell, node: Option<NodeId>) {
        let index = self.sight.walls.index(cell);
        self.node_at[index] = node.map_or(0, |node| node + 1);
    }
}
