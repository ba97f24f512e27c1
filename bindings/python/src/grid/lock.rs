//! Many threads read a world, or one changes it. Work on it must touch no Python object.
//!
//! Brief work keeps the interpreter lock, since getting that back from a busy thread takes
//! milliseconds.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use parking_lot::{RwLockReadGuard, RwLockWriteGuard};
use pyo3::prelude::*;
use wanhua::world::Request;
use wanhua::{Error, Location, Options, Unit, World};

use super::Grid;
use crate::errors::of_world;
use crate::threads::{Work, run_as, run_long, wait};

/// Whether a pass over the map is over before another thread could make use of the time.
pub fn is_small(world: &World) -> bool {
    world.grid().width() * world.grid().height() <= 128 * 128
}

/// Whether a query with no options needs no search. Only on plain ground does the index never give way.
pub fn has_brief_index(world: &World) -> bool {
    let is_plain = !world.grid().has_costs() && world.grid().links().next().is_none();
    is_plain && world.navigator().has_index_for(&Unit::new())
}

impl Grid {
    #[inline]
    fn try_read(&self) -> Option<RwLockReadGuard<'_, World>> {
        if self.turn.is_locked() { None } else { self.world.try_read() }
    }

    #[inline]
    pub fn try_write(&self) -> Option<RwLockWriteGuard<'_, World>> {
        let mut world = self.world.try_write()?;
        self.claims.collect(&mut world);
        Some(world)
    }

    fn in_turn<T>(&self, may_wait: bool, lock: impl Fn(Duration) -> Option<T>) -> PyResult<T> {
        let _turn = wait(may_wait, |time| self.turn.try_lock_for(time))?;
        wait(may_wait, lock)
    }

    /// For a thread that does not hold the interpreter lock.
    pub fn wait_to_read(&self, may_wait: bool) -> PyResult<RwLockReadGuard<'_, World>> {
        self.in_turn(may_wait, |time| self.world.try_read_for(time))
    }

    #[inline]
    pub fn read<T: Send>(
        &self,
        py: Python<'_>,
        is_brief: impl FnOnce(&World) -> bool,
        work: impl FnOnce(&World) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        match self.try_read().filter(|world| is_brief(world)) {
            Some(world) => work(&world).map_err(of_world),
            None => run_long(py, |may_wait| work(&*self.wait_to_read(may_wait)?).map_err(of_world)),
        }
    }

    #[inline]
    pub fn write<T: Send>(
        &self,
        py: Python<'_>,
        is_brief: impl FnOnce(&World) -> bool,
        work: impl FnOnce(&mut World) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        if let Some(mut world) = self.try_write().filter(|world| is_brief(world)) {
            return work(&mut world).map_err(of_world);
        }
        run_long(py, |may_wait| {
            let mut world = self.in_turn(may_wait, |time| self.world.try_write_for(time))?;
            self.claims.collect(&mut world);
            work(&mut world).map_err(of_world)
        })
    }

    /// Asks about one path. The index keeps the interpreter lock, and a long search in its place does not.
    #[inline]
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        Request { from, to, options }: &Request,
        ask: impl Fn(&World, &Location, &Location, &Options) -> Result<T, Error> + Sync,
    ) -> PyResult<T> {
        let ask = |world: &World| ask(world, from, to, options);
        if let Some(world) = self.try_read() {
            if is_small(&world) && options.algo.is_none() {
                return ask(&world).map_err(of_world);
            } else if options.is_empty()
                && world.navigator().has_index_for(&Unit::new())
                && let answer = run_as(Work::Trial, || ask(&world))
                && !matches!(answer, Err(Error::Interrupted))
            {
                return answer.map_err(of_world);
            }
        }
        self.read(py, |_| false, ask)
    }

    /// A brief read.
    pub fn get<T: Send>(&self, py: Python<'_>, get: impl Fn(&World) -> T + Sync) -> PyResult<T> {
        self.try_get(py, |world| Ok(get(world)))
    }

    /// A brief read that may be refused.
    pub fn try_get<T: Send>(
        &self,
        py: Python<'_>,
        get: impl FnOnce(&World) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.read(py, |_| true, get)
    }

    /// A brief change.
    #[inline]
    pub fn change<T: Send>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut World) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.write(py, |_| true, change)
    }

    /// It differs once the map does. A door that shuts behind a crowd shows in the count of free cells.
    #[inline]
    pub fn version(&self, world: &World) -> (u64, usize) {
        (self.edits.load(Relaxed), world.grid().free_count())
    }

    /// Only for the thread that holds the world.
    pub(super) fn count_edit(&self) {
        self.edits.store(self.edits.load(Relaxed) + 1, Relaxed);
    }
}
