//! The questions about paths, one at a time and in batches.

use wanhua_grid::bytes::Decode;
use wanhua_grid::{Batch, Cell, Path, Query};

use super::error::each_entry;
use super::searches::Extras;
use super::{Answer, Call, Distance, Error, Location, NextWaypoint, Options, Result, World};

/// One query of a batch, with options of its own.
#[derive(Clone, Debug, Default, PartialEq, Decode)]
pub struct Request {
    /// The start.
    pub from: Location,
    /// The goal.
    pub to: Location,
    /// Those of [`World::path`].
    pub options: Options,
}

impl World {
    /// The shortest path, unless the options name an algorithm that promises less.
    #[inline]
    pub fn path(
        &self,
        from: impl Into<Location>,
        to: impl Into<Location>,
        options: &Options,
    ) -> Result<Answer> {
        let options = &*self.options_for(Call::Path, options)?;
        self.lend_query(&from.into(), &to.into(), options, |query| {
            self.answer(query, self.find(query, usize::MAX)?, options)
        })
    }

    /// The cost of the shortest path.
    #[inline]
    pub fn distance(
        &self,
        from: impl Into<Location>,
        to: impl Into<Location>,
        options: &Options,
    ) -> Result<Distance> {
        let options = &*self.options_for(Call::Distance, options)?;
        self.lend_query(&from.into(), &to.into(), options, |query| {
            self.find(query, 0).map(|path| Distance { status: path.status, cost: path.cost })
        })
    }

    /// Where the shortest path turns first.
    #[inline]
    pub fn next_waypoint(
        &self,
        from: impl Into<Location>,
        to: impl Into<Location>,
        options: &Options,
    ) -> Result<NextWaypoint> {
        let options = &*self.options_for(Call::NextWaypoint, options)?;
        let path =
            self.lend_query(&from.into(), &to.into(), options, |query| self.find(query, 2))?;
        Ok(NextWaypoint {
            status: path.status,
            waypoint: path.next_waypoint().map(|cell| self.to_own(cell)),
        })
    }

    /// Whether any path leads to the goal.
    #[inline]
    pub fn is_reachable(
        &self,
        from: impl Into<Location>,
        to: impl Into<Location>,
        options: &Options,
    ) -> Result<bool> {
        let options = &*self.options_for(Call::IsReachable, options)?;
        self.lend_query(&from.into(), &to.into(), options, |query| {
            self.check_room_to_search(query)?;
            self.settings.watched(|go_on| self.navigator().reaches_while(query, go_on))
        })
    }

    /// Whether the straight line between two cells meets only cells on which the unit may stand.
    pub fn line_of_sight(
        &self,
        from: impl Into<Location>,
        to: impl Into<Location>,
        options: &Options,
    ) -> Result<bool> {
        let (from, to) = (self.to_grid(from.into())?, self.to_grid(to.into())?);
        Ok(self.navigator().line_of_sight(from, to, &self.unit_for(Call::LineOfSight, options)?)?)
    }

    /// The path from each start to the goal in the same position. One start, or one goal, serves for all.
    pub fn paths(
        &self,
        starts: impl IntoIterator<Item: Into<Location>>,
        goals: impl IntoIterator<Item: Into<Location>>,
        options: &Options,
    ) -> Result<Vec<Answer>> {
        let options = &*self.options_for(Call::Paths, options)?;
        let (count, query) =
            self.batch(self.each_to_grid(starts)?, self.each_to_grid(goals)?, options)?;
        let paths = self.find_batch(count, &query, options, usize::MAX)?;
        (0..).zip(paths).map(|(number, path)| self.answer(&query(number), path, options)).collect()
    }

    /// [`World::paths`] for queries that each have options of their own. `options` fills their gaps.
    pub fn paths_for(&self, requests: &[Request], options: &Options) -> Result<Vec<Answer>> {
        let common = &*self.options_for(Call::Paths, options)?;
        let queries = each_entry("queries", requests, |Request { from, to, options }| {
            let options = options.clone().or(common, Call::Path);
            let query = self.query(from, to, &options)?;
            query.check(self.grid())?;
            Ok((query, Extras::of(&options)))
        })?;
        let paths =
            self.find_batch(queries.len(), &|at| queries[at].0.clone(), common, usize::MAX)?;
        queries
            .iter()
            .zip(paths)
            .map(|((query, extras), path)| self.answer_with(query, path, *extras))
            .collect()
    }

    /// As [`World::paths`], but only the costs. Queries with a common end may share a search.
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item: Into<Location>>,
        goals: impl IntoIterator<Item: Into<Location>>,
        options: &Options,
    ) -> Result<Vec<Distance>> {
        let options = &self.options_for(Call::Distances, options)?.into_owned().share(true);
        let (count, query) =
            self.batch(self.each_to_grid(starts)?, self.each_to_grid(goals)?, options)?;
        let paths = self.find_batch(count, &query, options, 0)?;
        Ok(paths.iter().map(|path| Distance { status: path.status, cost: path.cost }).collect())
    }

    /// A path that the navigator gave for a query, with what the options `cells` and `smooth` add.
    #[inline(always)]
    pub fn answer(&self, query: &Query, path: Path, options: &Options) -> Result<Answer> {
        self.answer_with(query, path, Extras::of(options))
    }

    #[inline(always)]
    pub(super) fn answer_with(&self, query: &Query, path: Path, extras: Extras) -> Result<Answer> {
        let Extras([wants_cells, wants_line]) = extras;
        let line_in_grid = wants_line.then(|| self.navigator().smooth(query, &path)).transpose()?;
        let goal_in_grid = self.navigator().goal_of(query, &path)?;
        Ok(Answer {
            in_grid: path,
            line_in_grid,
            goal_in_grid,
            frame: self.level.frame,
            wants_cells,
        })
    }

    /// Answers one of the engine's queries. The path may leave out all but so many waypoints.
    #[inline(always)]
    pub fn find(&self, query: &Query, waypoints: usize) -> Result<Path> {
        self.check_room_to_search(query)?;
        self.settings.watched(|go_on| self.navigator().find_start_while(query, waypoints, go_on))
    }

    /// How many queries a batch has, and the one of each number.
    fn batch(
        &self,
        starts: Vec<Cell>,
        goals: Vec<Cell>,
        options: &Options,
    ) -> Result<(usize, impl Fn(usize) -> Query + Send + Sync + use<>)> {
        let count = match (starts.len(), goals.len()) {
            (1, count) | (count, 1) => count,
            (starts, goals) if starts == goals => starts,
            (starts, goals) => return Err(Error::Ends { starts, goals }),
        };
        let model = self.model_query(options)?;
        model.check(self.grid())?;
        Ok((count, move |at: usize| {
            model.between(starts[at % starts.len()], goals[at % goals.len()])
        }))
    }

    fn find_batch(
        &self,
        count: usize,
        query: &(dyn Fn(usize) -> Query + Sync),
        options: &Options,
        waypoints: usize,
    ) -> Result<Vec<Path>> {
        if options.threads == Some(0) {
            return Err(Error::Value { option: "threads", wanted: "1 or more" });
        } else if count > 0 {
            self.check_room_to_search(&query(0))?;
            self.room.check(count.saturating_mul(3 * size_of::<Answer>()))?;
        }
        let threads = options.threads.map_or(usize::MAX, |threads| threads as usize);
        let batch = Batch { waypoints, threads, share: options.share == Some(true) };
        let paths = self
            .settings
            .watched(|go_on| self.navigator().find_batch(count, query, batch, go_on))?;
        paths.ok_or(Error::Interrupted)
    }
}
