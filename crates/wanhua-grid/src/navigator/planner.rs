//! Paths for routes and batches. Those that share a goal learn from each other, or read one field.

use wanhua_search::{Budget, Limit, Status};

use super::engine::choose_search;
use super::prepared::Resolved;
use super::prices::{self, CELLS_A_STEP};
use crate::bytes::{Decode, Encode};
use crate::index::Learned;
use crate::map::log::Version;
use crate::profile::Profile;
use crate::search::arrival::arrivals;
use crate::search::smooth::follow_line;
use crate::work::Work;
use crate::{Algorithm, Cell, GridError, LiveField, Navigator, Path, Query, SlicedSearch};

/// So many steps are never used up, and need no slices.
const UNCAPPED: u64 = 1 << 62;

/// If the steps that were left did not suffice, the index may expand so many nodes in the next call.
const SECOND_TRY: u64 = 1 << 15;

/// It remembers so many goals, of which so many may have a field.
const MOST_GROUPS: usize = 16;
const MOST_FIELDS: usize = 8;

/// Finds paths within a budget of steps. Over terrain, the index's searches for one goal learn from
/// each other. Once searches have cost as much as a field would, or are about to, it makes that field
/// and keeps it mended.
#[derive(Clone, Default, Encode, Decode)]
pub struct Planner {
    /// The one that was used last comes last.
    groups: Vec<Group>,
    /// It is kept for its memory, also when it is not under way.
    search: Option<Box<SlicedSearch>>,
    is_under_way: bool,
}

/// The queries that differ only in their start.
#[derive(Clone, Encode, Decode)]
struct Group {
    query: Query,
    /// The steps of the latest search, and of all since the field was last used.
    latest: u64,
    spent: u64,
    field: Option<Box<LiveField>>,
    learned: Learned,
    /// The map of which that is true.
    version: Version,
    is_retrying: bool,
}

impl Query {
    /// Whether a search for another query could serve this one.
    pub(super) fn can_share(&self) -> bool {
        self.algorithm == Algorithm::Auto
            && self.budget == Budget::UNLIMITED
            && self.unit.avoid.is_empty()
            && !self.has_moving_ends()
            && (self.turn_cost, self.max_cost) == (0.0, f64::INFINITY)
    }

    pub(super) fn has_goals_of(&self, other: &Query) -> bool {
        self.goals == other.goals && (self.within, &self.unit) == (other.within, &other.unit)
    }
}

impl Planner {
    /// The answer to a query, or `None` if `steps` ran out or `go_on` said no; then ask again.
    /// `others` is how many more queries with the same goals and unit are known to follow.
    pub fn find(
        &mut self,
        navigator: &Navigator,
        query: &Query,
        others: usize,
        steps: &mut u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Option<Path>, GridError> {
        query.check(navigator.grid())?;
        if !query.can_share() {
            let unit = &navigator.resolve(&query.unit.class);
            return Ok(self.search(navigator, unit, query, steps, &mut go_on)?.0);
        }
        let known = self.groups.iter().rposition(|group| group.query.has_goals_of(query));
        let (learned, version) = (Learned::default(), navigator.grid.map.log.version());
        let new = || Group {
            query: query.clone(),
            latest: 0,
            spent: 0,
            field: None,
            learned,
            version,
            is_retrying: false,
        };
        let mut group = known.map_or_else(new, |place| self.groups.remove(place));
        let found = self.find_in(&mut group, navigator, (query, others), steps, &mut go_on);
        match known {
            _ if found.is_ok() => self.remember(group),
            Some(place) => self.groups.insert(place, group),
            None => {}
        }
        found
    }

    fn find_in(
        &mut self,
        group: &mut Group,
        navigator: &Navigator,
        (query, others): (&Query, usize),
        steps: &mut u64,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Path>, GridError> {
        let (is_resumed, unit) = (self.is_searching(query), &navigator.resolve(&query.unit.class));
        if group.latest == 0 && unit.profile.plain_walls().is_none() {
            // Over terrain, even the index takes some steps for each cell of the path.
            let moves = query.goals.iter().map(|goal| goal.chebyshev_distance(query.from)).min();
            group.latest = 2 * moves.unwrap_or(0) as u64;
        }
        let whole = prices::of_field(navigator.grid().free_count());
        let price = match &group.field {
            None => whole,
            Some(field) if field.has_missed_edits(navigator) => whole / prices::MENDINGS_A_FIELD,
            Some(_) => 0,
        };
        let has_given_way =
            is_resumed && self.search.as_ref().is_some_and(|one| one.has_index_failed());
        let can_learn =
            unit.regions.is_some() && !has_given_way && (others > 0 || !group.learned.is_empty());
        let is_field_cheaper = if can_learn {
            group.field.as_ref().is_some_and(|field| !field.is_pending(navigator))
                || others as u64 * prices::LEARNED_SEARCH >= whole
        } else {
            group.spent.max(group.latest.saturating_mul(others as u64)) >= price
        };
        if is_field_cheaper {
            match group.read_field(navigator, query.from, steps, go_on) {
                Ok(None) => return Ok(None),
                Ok(Some(mut path)) if path.is_found() || !query.partial => {
                    if query.follows_line() {
                        navigator.with_view(&query.unit, query.cells(), |view| {
                            follow_line(view, &mut path)
                        })?;
                    }
                    return Ok(Some(path));
                }
                // A search knows where a partial path ends, and holds greater totals in less memory.
                Ok(Some(_)) => {}
                Err(_) => group.field = None,
            }
        }
        if can_learn && let Some(path) = group.ask_index(navigator, unit, query, steps)? {
            (group.spent, self.is_under_way) = (0, self.is_under_way && !is_resumed);
            return Ok(Some(path));
        }
        if can_learn && group.is_retrying {
            return Ok(None);
        }
        let (path, spent) = self.search(navigator, unit, query, steps, go_on)?;
        // A field would not have spared the search for a partial path.
        if path.as_ref().is_none_or(|path| path.status != Status::Partial) {
            group.latest = spent + if is_resumed { group.latest } else { 0 };
            group.spent += spent;
        }
        Ok(path)
    }

    /// Whether it has begun a search for this query, which would be lost if the start moved.
    pub fn is_searching(&self, query: &Query) -> bool {
        self.is_under_way && self.search.as_ref().is_some_and(|search| search.query() == query)
    }

    fn remember(&mut self, group: Group) {
        let (groups, has_field) = (&mut self.groups, |group: &Group| group.field.is_some());
        groups.push(group);
        let has_most = groups.iter().filter(|group| has_field(group)).count() > MOST_FIELDS;
        if has_most || groups.len() > MOST_GROUPS {
            groups
                .remove(groups.iter().position(|group| has_field(group) == has_most).unwrap_or(0));
        }
    }

    /// The answer if there is one yet, and the steps that this call took.
    fn search(
        &mut self,
        navigator: &Navigator,
        unit: &Resolved<'_>,
        query: &Query,
        steps: &mut u64,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(Option<Path>, u64), GridError> {
        let is_sliced = *steps < UNCAPPED
            && query.budget == Budget::UNLIMITED
            && !query.choices().are_given()
            && choose_search(&unit.profile, query)?.can_be_sliced();
        let (path, expanded) = if is_sliced {
            let is_resumed = self.is_searching(query);
            let search = self.search.get_or_insert_with(|| SlicedSearch::new(query.clone()).into());
            if !is_resumed {
                search.set_query(query.clone());
            }
            self.is_under_way = true;
            search.slice(navigator, (*steps / 2).max(1), &mut Work::asking(go_on))?
        } else {
            let path = navigator.find_while(query, go_on)?;
            let expanded = path.counts.expanded;
            (path, expanded)
        };
        let spent = prices::of_search(&path, expanded, query.goals.len());
        *steps = steps.saturating_sub(spent);
        let is_unfinished = path.limit() == Some(Limit::Time)
            || is_sliced && path.status == Status::Stopped(Limit::Steps);
        self.is_under_way &= is_unfinished || !self.is_searching(query);
        Ok(((!is_unfinished).then_some(path), spent))
    }
}

impl Group {
    /// `None` if the index gives way to a search.
    fn ask_index(
        &mut self,
        navigator: &Navigator,
        unit: &Resolved<'_>,
        query: &Query,
        steps: &mut u64,
    ) -> Result<Option<Path>, GridError> {
        let log = &navigator.grid.map.log;
        if !log.is_current(std::mem::replace(&mut self.version, log.version())) {
            self.learned.clear();
        }
        let (searcher, is_first) = (&mut navigator.searchers.take(), self.learned.is_empty());
        let budget = Budget::steps(if self.is_retrying { SECOND_TRY.max(*steps) } else { *steps });
        let path =
            searcher.ask_with_options(unit, query, budget, usize::MAX, Some(&mut self.learned))?;
        let has_run_out = path.is_none() && searcher.index_expanded >= budget.steps;
        self.is_retrying = has_run_out && budget.steps < SECOND_TRY;
        let spent = path.as_ref().map_or(searcher.index_expanded, |path| {
            prices::of_learning(path, query.goals.len(), is_first)
        });
        *steps = steps.saturating_sub(spent);
        Ok(path)
    }

    fn read_field(
        &mut self,
        navigator: &Navigator,
        from: Cell,
        steps: &mut u64,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Path>, GridError> {
        self.spent = 0;
        let field = match &mut self.field {
            Some(field) => field,
            none => {
                let goals = arrivals(&Profile::bare(&navigator.grid.map).into(), &self.query)?;
                let (sources, unit) =
                    (goals.into_iter().map(|goal| (goal, 0.0)), self.query.unit.clone());
                none.insert(LiveField::new(navigator, sources, unit, f64::INFINITY)?.into())
            }
        };
        let work = &mut Work::asking(go_on).at_most(steps.saturating_mul(CELLS_A_STEP));
        let path = field.path(navigator, from, work);
        *steps = steps.saturating_sub(prices::READING + work.spent() / CELLS_A_STEP);
        path
    }
}
