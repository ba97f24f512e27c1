//! Exact accelerators that follow edits. `docs/indexes.md` tells how they work.
//!
//! - The [`SubgoalIndex`] is for plain square ground.
//! - The [`RegionIndex`] is for all other ground.

mod arena;
mod holes;
mod regions;
mod schedule;
mod subgoal;
mod table;

use wanhua_search::{Budget, Counts};

pub(crate) use self::regions::{Learned, RegionIndex, RegionQuery};
pub(crate) use self::subgoal::{Detour, SubgoalIndex, SubgoalQuery};
use crate::Cell;
use crate::map::length::Length;
use crate::profile::Profile;
use crate::work::Work;

/// What a navigator asks of each kind of index. Its profile has its walls and costs stored.
pub(crate) trait Index: Sized {
    /// An index that repair has yet to build.
    fn new(profile: &Profile<'_>, most_bytes: usize) -> Result<Self, TooLarge>;

    /// Notes cells that have changed, for repair to take in.
    fn notice(&mut self, cells: &[Cell]);

    /// Works towards being current.
    fn repair(
        &mut self,
        profile: &Profile<'_>,
        most_bytes: usize,
        work: &mut Work<'_>,
    ) -> Result<(), TooLarge>;

    /// Whether it is true to the profile as it is now, and so can answer.
    fn is_current(&self) -> bool;

    /// Works on the landmarks of a current index. That changes only how fast it answers.
    fn refine(&mut self, profile: &Profile<'_>, work: &mut Work<'_>);

    fn is_refined(&self) -> bool;

    /// The same on every machine and in every clone, since it decides when an index is dropped.
    fn bytes(&self) -> usize;
}

/// What an index says of a query.
pub(crate) enum Answer {
    /// The length of the shortest path, its waypoints, and the places among them that a link leaves.
    Found(Length, Vec<Cell>, Vec<usize>),
    Unreachable,
    /// No path is as short as the query asks.
    TooLong,
    /// It cannot tell, or not as soon as a search could.
    Unknown,
}

/// The work of a query. A player who stands in a door may shut its goals in, and the index would then
/// search all the rest of the map, so now and then it asks whether they are.
pub(crate) struct Effort<'a> {
    pub(crate) counts: Counts,
    most_expanded: u64,
    /// No longer path is of use.
    longest: Length,
    /// It is given how many cells it may look at in all.
    are_goals_shut_in: &'a mut dyn FnMut(usize) -> bool,
}

impl Effort<'_> {
    const EXPANSIONS_BETWEEN_LOOKS: u64 = 512;
    /// Allowed under any budget: they take less time than a frame can notice, and spare a long search.
    const FREE_EXPANSIONS: u64 = 2048;

    pub(crate) fn new(
        counts: Counts,
        budget: Budget,
        longest: Length,
        are_goals_shut_in: &mut dyn FnMut(usize) -> bool,
    ) -> Effort<'_> {
        Effort {
            counts,
            most_expanded: budget.steps.max(Self::FREE_EXPANSIONS),
            longest,
            are_goals_shut_in,
        }
    }

    /// If so, the index may have stopped early, and its answer means nothing.
    pub(crate) fn is_spent(&self) -> bool {
        self.counts.expanded >= self.most_expanded
    }

    /// Counts so many more expansions, and says whether the budget is spent or the goals are shut in.
    #[inline(always)]
    fn must_stop(&mut self, expansions: u64) -> bool {
        let looks = self.counts.expanded / Self::EXPANSIONS_BETWEEN_LOOKS;
        self.counts.expanded += expansions;
        self.counts.expanded / Self::EXPANSIONS_BETWEEN_LOOKS > looks
            && (self.is_spent() || (self.are_goals_shut_in)(self.counts.expanded as usize / 2))
    }
}

/// An index would pass its cap on memory.
#[derive(Debug)]
pub(crate) struct TooLarge;

/// Adds to the cells that wait for repair, on a map of so many.
fn note_cells(waiting: &mut Vec<Cell>, cells: &[Cell], map_cells: usize) {
    waiting.extend(cells);
    // A game that never repairs must not fill the memory with one door's comings and goings.
    if waiting.len() > 2 * map_cells {
        waiting.sort_unstable();
        waiting.dedup();
    }
}
