//! A query that a unit's indexes answer.

use wanhua_search::{Budget, Counts, Limit, Status, Strategy};

use super::Searcher;
use super::prepared::Resolved;
use crate::index::{Answer, Effort, Learned};
use crate::map::cell::Direction;
use crate::profile::View;
use crate::search::legs::join_legs;
use crate::search::path::extend_path;
use crate::search::straighten::straighten;
use crate::work::Work;
use crate::{Cell, Engine, GridError, Moves, Path, Query};

/// With more goals than this, one is likely to be so near that a search finds it soonest.
const MANY_GOALS: usize = 16;

/// So is a goal at most so many columns and rows away, if the search takes at most so many steps.
const NEAR: usize = 4;
const STEPS_TO_NEAR: u64 = 24;

impl Searcher {
    /// `None` if the indexes give way to a search.
    #[inline]
    pub(super) fn ask_index(
        &mut self,
        unit: &Resolved<'_>,
        query: &Query,
        budget: Budget,
        wanted: usize,
    ) -> Result<Option<Path>, GridError> {
        let (from, to, mut counts) = (query.from, query.goals[0], Counts::default());
        // The usual query goes straight to the index, which asks the components only if it must.
        if let (Some(index), Some(walls)) = (unit.subgoals, unit.profile.plain_walls())
            && query.is_plain()
            && !walls.is_wall(from)
            && !walls.is_wall(to)
        {
            let is_sealed = || !unit.known().components.reachable_from(from).contains(to);
            let path = match self.subgoals.find(index, from, &[to], &is_sealed, wanted, &mut counts)
            {
                Some((length, waypoints)) => Path::new(Status::Found, length, waypoints, counts),
                None => Path::none(Status::Unreachable, counts),
            };
            return Ok(Some(Path { engine: Engine::Index, ..path }));
        }
        self.ask_with_options(unit, query, budget, wanted, None)
    }

    /// `learned` is of earlier queries that differ only in their start, on the map as it is now.
    #[inline(never)]
    pub(super) fn ask_with_options(
        &mut self,
        unit: &Resolved<'_>,
        query: &Query,
        budget: Budget,
        wanted: usize,
        mut learned: Option<&mut Learned>,
    ) -> Result<Option<Path>, GridError> {
        self.workspace.plan(unit.profile, Some(unit.known()), query)?;
        let mut path = self.ask_as_planned(unit, budget, wanted, learned.as_deref_mut())?;
        let falls_short = |path: &Path| {
            query.partial
                && matches!(path.status, Status::Unreachable | Status::Stopped(Limit::Cost))
        };
        if path.as_ref().is_some_and(|path| query.partial && path.status == Status::Unreachable)
            && self.workspace.plan_again(unit.profile, unit.known(), query)?
        {
            path = self.ask_as_planned(unit, budget, wanted, learned)?;
        }
        // Only a search that meets every cell knows where a partial path then ends.
        Ok(path
            .filter(|path| !falls_short(path))
            .map(|path| Path { engine: Engine::Index, ..path }))
    }

    fn ask_as_planned(
        &mut self,
        unit: &Resolved<'_>,
        budget: Budget,
        wanted: usize,
        learned: Option<&mut Learned>,
    ) -> Result<Option<Path>, GridError> {
        let mut counts = Counts::default();
        self.index_expanded = 0;
        if let Some(status) = self.workspace.plan.ends.settled {
            return Ok(Some(Path::none(status, counts)));
        } else if let Some(path) = self.search_briefly(unit)? {
            if path.limit() != Some(Limit::Steps) {
                return Ok(Some(path));
            }
            counts = path.counts;
        }

        let (plan, mut are_goals_shut_in) = self.workspace.with_enclosure(unit.profile);
        let effort = &mut Effort::new(counts, budget, plan.longest, &mut are_goals_shut_in);
        let (view, from, goals) = (&plan.view(unit.profile), plan.from, &plan.ends.goals[..]);
        let wanted = if plan.follows_line { usize::MAX } else { wanted };
        let (mut answer, mut has_searched) = (Answer::Unknown, false);
        if let Some(index) = unit.subgoals {
            // Its path is the shortest wherever it misses all that is not plain ground.
            let is_plain = view.plain_walls().is_some();
            let wanted = if is_plain { wanted } else { usize::MAX };
            answer =
                match self.subgoals.find(index, from, goals, &|| false, wanted, &mut effort.counts)
                {
                    None => Answer::Unreachable,
                    Some((length, _)) if length > plan.longest => Answer::TooLong,
                    // A detour does not go round rules on steps.
                    Some((length, waypoints)) if !view.map().steps.is_empty() => {
                        let is_as_short = view.walk(&waypoints) == Some(length);
                        if is_as_short {
                            Answer::Found(length, waypoints, Vec::new())
                        } else {
                            Answer::Unknown
                        }
                    }
                    Some((length, waypoints)) if is_plain => {
                        Answer::Found(length, waypoints, Vec::new())
                    }
                    Some((length, waypoints)) => match self.detour.keep_length(view, waypoints) {
                        Some(waypoints) => Answer::Found(length, waypoints, Vec::new()),
                        None if unit.regions.is_some() => Answer::Unknown,
                        None => {
                            has_searched = true;
                            self.detour.find(index, view, from, goals, effort)
                        }
                    },
                };
        }
        if let (Answer::Unknown, Some(index)) = (&answer, unit.regions) {
            answer = walk_cheapest(view, from, goals).unwrap_or_else(|| {
                has_searched = true;
                // Goals that stand in for the query's are others from each start.
                let learned = learned.filter(|_| !plan.ends.fall_short);
                self.regions.find(index, view, (from, goals), wanted > 0, learned, effort)
            });
        }
        self.index_expanded = effort.counts.expanded;
        Ok(match answer {
            _ if has_searched && effort.is_spent() => None,
            Answer::Found(length, ..) if length > plan.longest => {
                Some(Path::none(Status::Stopped(Limit::Cost), effort.counts))
            }
            Answer::TooLong => Some(Path::none(Status::Stopped(Limit::Cost), effort.counts)),
            Answer::Found(length, waypoints, links) => {
                let mut path = Path {
                    links,
                    ..Path::new(plan.ends.arrival(), length, waypoints, effort.counts)
                };
                if has_searched && unit.regions.is_some() && !view.map().lattice().is_hexagonal() {
                    join_legs(view, &mut path, &mut self.waypoints);
                }
                straighten(view, &mut path);
                plan.follow_line(view, &mut path);
                Some(path)
            }
            Answer::Unreachable => Some(Path::none(Status::Unreachable, effort.counts)),
            Answer::Unknown => None,
        })
    }

    /// A few steps of a search, where they are likely to be quicker than the index.
    fn search_briefly(&mut self, unit: &Resolved<'_>) -> Result<Option<Path>, GridError> {
        let (profile, plan) = (unit.profile, &self.workspace.plan);
        let (from, goals) = (plan.from, &plan.ends.goals[..]);
        let is_near = |goal: &Cell| goal.chebyshev_distance(from) <= NEAR;
        let (engine, steps) = if goals.contains(&from) {
            (Strategy::Astar.into(), 1)
        } else if unit.subgoals.is_none() && goals.iter().any(is_near) {
            (Strategy::Astar.into(), STEPS_TO_NEAR)
        } else if unit.subgoals.is_some() && goals.len() > MANY_GOALS {
            let is_even =
                profile.uneven_costs().is_none() && plan.view(profile).surcharged().is_empty();
            (if is_even { Engine::Jps } else { Strategy::Astar.into() }, goals.len() as u64)
        } else {
            return Ok(None);
        };
        self.workspace
            .search(profile, engine, Budget::steps(steps), &mut Work::capped(None))
            .map(Some)
    }
}

/// A path by one bend to the nearest goal, if all of it is on the cheapest ground that there is.
fn walk_cheapest(view: &View<'_>, from: Cell, goals: &[Cell]) -> Option<Answer> {
    let (pace, moves) = (view.profile.least_pace(), view.profile.moves());
    let least = |to: &Cell| pace.across(to.x.abs_diff(from.x), to.y.abs_diff(from.y));
    let is_simple = view.map().links.is_empty() && !view.map().lattice().is_hexagonal();
    let to = goals.iter().copied().filter(|_| is_simple).min_by_key(least)?;
    let is_least = |step: Direction| view.pace(to).of(step) == pace.of(step);
    if !is_least(Direction::new(0)) || (moves != Moves::Four && !is_least(Direction::new(1))) {
        return None;
    }
    let is_cheapest =
        |start: Cell, end: Cell| view.costs_as(start, end, to) && view.is_clear(start, end);
    let bends = [moves.bend(from, to), moves.bend(to, from)];
    let bend = bends.into_iter().find(|&bend| is_cheapest(from, bend) && is_cheapest(bend, to))?;
    let mut waypoints = Vec::with_capacity(3);
    [from, bend, to].into_iter().for_each(|cell| extend_path(&mut waypoints, cell));
    Some(Answer::Found(least(&to), waypoints, Vec::new()))
}
