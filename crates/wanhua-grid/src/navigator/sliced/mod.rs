//! A search that is spread over frames.
//!
//! It runs on through edits, and notes those that are near what it has read. When it ends, it checks
//! that its path is still legal, and that none of those edits could have opened a shorter one.

mod edits;

use std::collections::BTreeMap;

use wanhua_search::{Budget, Limit, Strategy};

use super::engine::{asks_index, choose_search};
use super::prepared::Resolved;
use crate::bytes::{Decode, Encode};
use crate::map::Map;
use crate::map::length::Length;
use crate::map::log::Version;
use crate::profile::Profile;
use crate::search::Workspace;
use crate::work::Work;
use crate::{Algorithm, Cell, Engine, GridError, Navigator, Path, Query};

/// After so many restarts, each one doubles the length of its slices, so that it ends on any map.
const FREE_RESTARTS: u64 = 3;

/// A search that takes a few steps each frame, while the game goes on editing the map.
///
/// ```
/// use wanhua_grid::{Grid, Moves, Navigator, Query, SlicedSearch};
///
/// let mut navigator = Navigator::new(Grid::new(50, 50, Moves::Four)?);
/// navigator.set_costs([((9, 9), 5.0)])?;
/// let mut search = SlicedSearch::new(Query::new((0, 0), (49, 0)));
/// assert!(!search.advance(&navigator, 10)?.is_found());
///
/// navigator.block([(5, 0)])?;
/// assert_eq!(search.advance(&navigator, 1000)?.cost, Some(51.0));
/// assert_eq!(search.restarts(), 1);
/// assert!(search.advance(&navigator, 0)?.is_found());
/// # Ok::<(), wanhua_grid::GridError>(())
/// ```
#[derive(Clone, Encode, Decode)]
pub struct SlicedSearch {
    query: Query,
    workspace: Workspace,
    attempt: Option<Attempt>,
    /// The latest path that was found and could not be proved shortest.
    candidate: Option<Path>,
    /// Its answer, and the map of which that is true.
    answer: Option<(Version, Path)>,
    /// The longest slice in which the index has given way, since the last edit.
    index_failed_in: Option<u64>,
    disturbed: u64,
    /// The restarts since its last answer, and all of them.
    setbacks: u64,
    restarts: u64,
}

/// What is known of the search under way, beside its workspace.
#[derive(Clone, Encode, Decode)]
struct Attempt {
    /// The map at its last slice.
    version: Version,
    least_step: Length,
    expanded: u64,
    /// Whether its heuristic may now promise too much.
    is_misled: bool,
    /// Jumps read far and keep no record of where, so after their first slice they run on a copy of
    /// the walls.
    jumps: bool,
    frozen: Option<Box<Map>>,
    /// The cells that changed after it may have read them, each with the most that it read.
    #[borsh(deserialize_with = "crate::bytes::decode_tree")]
    changed: BTreeMap<Cell, f64>,
    has_missed_edits: bool,
    has_ended: bool,
}

fn has_ended(path: &Path) -> bool {
    !matches!(path.limit(), Some(Limit::Steps | Limit::Time))
}

impl SlicedSearch {
    /// A search that has yet to take a step.
    pub fn new(query: Query) -> SlicedSearch {
        let (workspace, attempt, candidate, index_failed_in, disturbed, setbacks, restarts) =
            Default::default();
        SlicedSearch {
            query,
            workspace,
            attempt,
            candidate,
            answer: None,
            index_failed_in,
            disturbed,
            setbacks,
            restarts,
        }
    }

    /// Turns to another query, keeping the memory.
    pub fn set_query(&mut self, query: Query) {
        let workspace = std::mem::take(&mut self.workspace);
        *self = SlicedSearch { workspace, ..SlicedSearch::new(query) };
    }

    /// What it looks for.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// Takes up to `steps` more steps; until the search ends, its status is `Stopped`. The index is
    /// asked first, as under a [budget](Query::budget) of so many steps. With 0 steps, a search that has
    /// ended gives its answer again until the map is edited.
    ///
    /// Its answer is true of the map as it is now. It begins again if an edit may have changed that
    /// answer, but where such edits keep coming it gives a legal path that promises `AnyPath`. If
    /// they leave it none, its slices double in length with each restart after the third.
    pub fn advance(&mut self, navigator: &Navigator, steps: u64) -> Result<Path, GridError> {
        self.advance_while(navigator, steps, || true)
    }

    /// [`SlicedSearch::advance`], or else `Stopped(Limit::Time)` if `go_on`, asked every millisecond
    /// or so, says no.
    pub fn advance_while(
        &mut self,
        navigator: &Navigator,
        steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Path, GridError> {
        let log = &navigator.grid.map.log;
        match &self.answer {
            Some((version, path)) if steps == 0 && log.is_current(*version) => Ok(path.clone()),
            _ => {
                let (path, _) = self.slice(navigator, steps, &mut Work::asking(&mut go_on))?;
                self.answer = has_ended(&path).then(|| (log.version(), path.clone()));
                Ok(path)
            }
        }
    }

    /// How often an edit has made it begin again.
    pub fn restarts(&self) -> u64 {
        self.restarts
    }

    pub(super) fn has_index_failed(&self) -> bool {
        self.index_failed_in.is_some()
    }

    /// The answer so far, and the nodes that this slice has expanded.
    pub(super) fn slice(
        &mut self,
        navigator: &Navigator,
        steps: u64,
        work: &mut Work<'_>,
    ) -> Result<(Path, u64), GridError> {
        let (map, class) = (&navigator.grid.map, self.query.unit.class.clone());
        self.query.check_on(map)?;
        let (unit, mut expanded) = (navigator.resolve(&class), 0);
        // What is stored for a unit may come or go between two slices, so none of it is read.
        let profile = Profile::new(map, &class);
        if self.attempt.as_ref().is_some_and(|attempt| !map.log.is_current(attempt.version)) {
            self.index_failed_in = None;
            if self.take_in_edits(&profile).is_none() {
                self.restart();
            }
        }
        if asks_index(&unit, &self.query)? && Some(steps) > self.index_failed_in {
            let (searcher, budget) = (&mut navigator.searchers.take(), Budget::steps(steps));
            if let Some(path) = searcher.ask_index(&unit, &self.query, budget, usize::MAX)? {
                let expanded = path.counts.expanded;
                return Ok((path, expanded));
            }
            self.index_failed_in = Some(steps);
        }

        let steps = steps.saturating_mul(1 << self.setbacks.saturating_sub(FREE_RESTARTS).min(32));
        loop {
            let before = self.attempt.as_ref().map_or(0, |attempt| attempt.expanded);
            let path = self.run(&unit, profile, steps.saturating_sub(expanded), work)?;
            expanded += path.counts.expanded.saturating_sub(before);
            let has_ended = has_ended(&path);
            if has_ended {
                match self.prove(navigator, &unit, &path)? {
                    Some(path) => return Ok((path, expanded)),
                    None => self.restart(),
                }
            }
            if path.is_found() {
                self.candidate = Some(path.clone());
            }
            if let Some(path) = self.settle(navigator)? {
                // A search that settles at once has not begun again.
                self.restarts -= u64::from(has_ended);
                return Ok((path, expanded));
            } else if !has_ended {
                return Ok((path, expanded));
            }
        }
    }

    fn restart(&mut self) {
        // The map may well change after an answer, and that is no sign of a search that cannot end.
        if self.attempt.take().is_some_and(|attempt| attempt.has_ended) {
            (self.disturbed, self.setbacks, self.candidate) = (0, 0, None);
        }
        self.setbacks += 1;
        self.restarts += 1;
    }

    fn run(
        &mut self,
        unit: &Resolved<'_>,
        profile: Profile<'_>,
        steps: u64,
        work: &mut Work<'_>,
    ) -> Result<Path, GridError> {
        let (map, query) = (profile.map, &self.query);
        let attempt = match &mut self.attempt {
            Some(attempt) => attempt,
            none => {
                let engine = match choose_search(&profile, query)? {
                    // A* knows which edits it may pass over.
                    Engine::Jps if self.setbacks > 1 && query.algorithm != Algorithm::Jps => {
                        Strategy::Astar.into()
                    }
                    Engine::Flood => Strategy::Astar.into(),
                    _ if query.choices().are_given() => {
                        let algorithm = "a chosen heuristic or tie rule";
                        return Err(GridError::Combination { algorithm, option: "slicing" });
                    }
                    engine if engine.can_be_sliced() => engine,
                    engine => {
                        return Err(GridError::Combination {
                            algorithm: engine.name(),
                            option: "slicing",
                        });
                    }
                };
                self.workspace.plan(profile, Some(unit.known()), query)?;
                self.workspace.begin_lasting(profile, engine);
                none.insert(Attempt {
                    version: map.log.version(),
                    least_step: profile.least_pace().straight,
                    expanded: 0,
                    jumps: engine == Engine::Jps,
                    frozen: None,
                    is_misled: false,
                    changed: BTreeMap::new(),
                    has_missed_edits: false,
                    has_ended: false,
                })
            }
        };
        let even = query.unit.class.without_prices();
        let profile = attempt.frozen.as_ref().map_or(profile, |map| Profile::new(map, &even));
        let path = self.workspace.resume(profile).run_within(Budget::steps(steps), work)?;
        attempt.expanded = path.counts.expanded;
        if attempt.jumps && attempt.frozen.is_none() && path.limit().is_some() {
            attempt.frozen = Some(map.without_terrain().into());
        }
        Ok(path)
    }
}
