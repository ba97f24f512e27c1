//! The index for all other ground: an overlay graph of small regions, as in customizable route
//! planning, under A* with landmarks.
//!
//! - [`partition`] and [`merging`] share the steps of a profile out among regions.
//! - [`tables`] hold the length from each of a region's *gates* to each other one.
//! - [`landmarks`] bound the length from a gate to a goal.
//! - A [`query`]'s [`search`] floods the regions of its ends, and crosses the others by their tables.
//! - Queries for the same goals share what they have [`learned`].
//! - [`repair`] keeps all this true.
//!
//! Lengths here are whole numbers in `f64`, since every processor has vectors that compare those.

mod fill;
mod flood;
mod front;
mod gates;
mod heuristic;
mod landmarks;
mod learned;
mod local;
mod merging;
mod partition;
mod query;
mod repair;
mod search;
mod tables;
mod trace;

use self::fill::Filler;
use self::landmarks::Landmarks;
pub(crate) use self::learned::Learned;
use self::partition::Partition;
pub(crate) use self::query::RegionQuery;
use self::repair::Progress;
use self::tables::Tables;
use super::{Index, TooLarge, note_cells};
use crate::Cell;
use crate::bytes::{Decode, Encode};
use crate::map::length::Length;
use crate::profile::Profile;
use crate::work::Work;

/// A region's number. No region has 0.
type RegionId = u32;

/// A region with more gates is split.
const MOST_GATES: usize = 64;

/// Two lengths below this add exactly, and a sum that reaches it never rounds back below it.
const EXACT: f64 = (1_u64 << 52) as f64;

#[inline(always)]
fn to_float(length: Length) -> f64 {
    length.min(i64::MAX as Length) as i64 as f64
}

/// The lesser of two lengths, in one instruction.
#[inline(always)]
fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

#[derive(Clone, Encode, Decode)]
pub(crate) struct RegionIndex {
    partition: Partition,
    tables: Tables,
    landmarks: Landmarks,
    // The rest is for repair.
    progress: Progress,
    #[borsh(skip)]
    filler: Filler,
}

impl RegionIndex {
    /// Whether a profile needs it.
    #[inline]
    pub(crate) fn serves(profile: &Profile<'_>) -> bool {
        profile.plain_walls().is_none()
    }

    /// Whether queries must do without some lanes until they are mended.
    pub(crate) fn has_unsound_landmarks(&self) -> bool {
        self.landmarks.lane_to_mend().is_some()
    }
}

impl Index for RegionIndex {
    fn new(profile: &Profile<'_>, most_bytes: usize) -> Result<RegionIndex, TooLarge> {
        let walls = profile.walls();
        most_bytes.checked_sub(walls.cell_count() * 2 * size_of::<u32>()).ok_or(TooLarge)?;
        Ok(RegionIndex {
            partition: Partition::new(walls.bounds()),
            tables: Tables::new(walls.bounds()),
            landmarks: Landmarks::new(),
            progress: Progress::default(),
            filler: Filler::default(),
        })
    }

    fn notice(&mut self, cells: &[Cell]) {
        let map = self.partition.bounds;
        note_cells(&mut self.progress.changed, cells, map.width() * map.height());
        self.progress.is_current &= cells.is_empty();
    }

    fn repair(
        &mut self,
        profile: &Profile<'_>,
        most_bytes: usize,
        work: &mut Work<'_>,
    ) -> Result<(), TooLarge> {
        while !work.is_spent() && !self.is_current() {
            work.spend(self.step(profile, most_bytes)?);
        }
        Ok(())
    }

    #[inline]
    fn is_current(&self) -> bool {
        self.progress.is_current
    }

    fn refine(&mut self, profile: &Profile<'_>, work: &mut Work<'_>) {
        self.landmarks.refine(&self.tables, profile, work);
    }

    fn is_refined(&self) -> bool {
        !self.landmarks.is_due()
    }

    fn bytes(&self) -> usize {
        self.partition.bytes()
            + self.tables.bytes()
            + self.landmarks.bytes()
            + self.progress.bytes()
    }
}
