//! The cells at which a query may end, and what is known of it before any search.

use smallvec::SmallVec;
use wanhua_search::Status;

use super::arrival::arrivals;
use super::enclosure::{Enclosure, Side};
use super::nearest::nearest;
use crate::bytes::{self, Decode, Encode};
use crate::profile::{Components, View};
use crate::{Cell, GridError, Query};

pub(crate) type Cells = SmallVec<[Cell; 2]>;

/// The components that a query may consult.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub(crate) components: &'a Components,
    /// Whether they are of the profile's own walls, and not of fewer, and no step is blocked.
    pub(crate) are_own: bool,
}

#[derive(Clone, Default, Encode, Decode)]
pub(crate) struct Ends {
    /// Where the path may end. The unit can stand on each, and the components rule none out.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pub(crate) goals: Cells,
    /// The answer, if no search is needed.
    pub(crate) settled: Option<Status>,
    /// Whether `goals` only stand in for the query's, which cannot be reached.
    pub(crate) fall_short: bool,
    /// Whether a path is sure to lead to each of them.
    pub(crate) are_reachable: bool,
}

impl Ends {
    /// Unless they are sure to be reachable, it looks at so many cells to see whether they are shut
    /// in, and leaves `enclosure` to go on from there.
    #[inline]
    pub(super) fn of(
        view: &View<'_>,
        known: Option<Known<'_>>,
        query: &Query,
        enclosure: &mut Enclosure,
        most_enclosed: usize,
    ) -> Result<Ends, GridError> {
        let mut goals = arrivals(view, query)?;
        let settled = |status| Ok(Ends { settled: Some(status), ..Ends::default() });
        goals.retain(|goal| view.is_free(*goal));
        if !view.is_free(query.from) || (goals.is_empty() && !query.partial) {
            return settled(Status::Blocked);
        }
        let reachable = known.map(|known| known.components.reachable_from(query.from));
        let may_reach = |cell| reachable.as_ref().is_none_or(|reachable| reachable.contains(cell));
        goals.retain(|goal| may_reach(*goal));

        let are_reachable = view.blocked().is_empty()
            && known.is_some_and(|known| known.are_own && known.components.are_exact());
        let (mut fall_short, mut enclosures) = (false, 0);
        enclosure.reset(Side::Goals);
        loop {
            if goals.is_empty() && !query.partial {
                return settled(Status::Unreachable);
            } else if goals.is_empty() {
                // If none of these stand-ins can be reached either, the search will flood.
                let accepts = |at| view.is_free(at) && may_reach(at) && !enclosure.contains(at);
                (goals, fall_short) =
                    (nearest(view, Some(query.from), &query.goals, accepts), true);
            }
            // Each new set of stand-ins may take a sweep of the map.
            let is_in_doubt = !are_reachable && known.is_some();
            let most_enclosed = if enclosures < 3 { most_enclosed } else { 0 };
            enclosures += 1;
            if is_in_doubt {
                enclosure.add(view, &goals);
            }
            if !is_in_doubt || !enclosure.is_shut_in(view, &[query.from], most_enclosed) {
                return Ok(Ends { goals, settled: None, fall_short, are_reachable });
            }
            goals.clear();
        }
    }

    /// The status of a path that ends at one of the goals.
    pub(crate) fn arrival(&self) -> Status {
        if self.fall_short { Status::Partial } else { Status::Found }
    }
}
