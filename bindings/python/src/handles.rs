//! Routes, searches, live fields and crowds with no `id` live as long as an object claims them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;
use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use wanhua::world::{CrowdId, Error, Handle, Name, World};

use crate::cells::Any;
use crate::grid::Grid;
use crate::results::Object;
use crate::{options, pickle};

/// The claims on one grid. Its locks are held for one look-up, so a destructor may take them.
#[derive(Default)]
pub struct Claims {
    /// After `restore`, the same call gives a handle again that an older object may still hold.
    counts: Mutex<BTreeMap<Handle, usize>>,
    /// Those whose last object may have gone. They wait here while the world is in use.
    released: Mutex<Vec<Handle>>,
    has_released: AtomicBool,
}

impl Claims {
    fn release(&self, handles: impl IntoIterator<Item = Handle>) {
        self.released.lock().extend(handles);
        self.has_released.store(true, Relaxed);
    }

    /// Abandons what was released, and has no claim.
    #[inline]
    pub fn collect(&self, world: &mut World) {
        if self.has_released.load(Relaxed) && self.has_released.swap(false, Relaxed) {
            let mut released = std::mem::take(&mut *self.released.lock());
            released.retain(|handle| !self.counts.lock().contains_key(handle));
            released.into_iter().for_each(|handle| world.abandon(handle));
        }
    }

    /// Drops the further crowds that have no claim, in a world that was copied or restored. Nothing
    /// could move their agents, who would refuse edits for ever.
    pub fn collect_crowds(&self, world: &mut World) {
        self.release(world.further_crowds().into_iter().map(Handle::from));
        self.collect(world);
    }
}

/// A handle, with the grid that it belongs to.
pub struct Claim<Id: Copy + Into<Handle>> {
    pub grid: Py<Grid>,
    pub id: Id,
}

impl<Id: Copy + Into<Handle> + Send + Sync> Claim<Id> {
    pub fn new(grid: Py<Grid>, id: Id) -> Claim<Id> {
        *grid.get().claims.counts.lock().entry(id.into()).or_default() += 1;
        Claim { grid, id }
    }

    /// Makes a handle, and claims it before another thread can collect it.
    pub fn start(
        grid: &Bound<'_, Grid>,
        is_brief: impl FnOnce(&World) -> bool,
        start: impl FnOnce(&mut World) -> Result<Id, Error> + Send,
    ) -> PyResult<Claim<Id>> {
        let owner = grid.clone().unbind();
        grid.get().write(grid.py(), is_brief, |world| Ok(Claim::new(owner, start(world)?)))
    }

    /// The one that was started with this `id`.
    pub fn named(grid: &Bound<'_, Grid>, id: &Any<'_>, find: Find<Id>) -> PyResult<Claim<Id>> {
        let name = options::name(id)?;
        let id = grid.get().try_get(grid.py(), |world| find(world, name))?;
        Ok(Claim::new(grid.clone().unbind(), id))
    }

    /// A brief read of what it stands for.
    #[inline]
    pub fn get<T: Send>(
        &self,
        py: Python<'_>,
        get: impl FnOnce(&World, Id) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.grid.get().try_get(py, |world| get(world, self.id))
    }

    /// Its pickle is its grid's, and its number there.
    pub fn reduce<'py, Class: PyTypeInfo>(&self, py: Python<'py>, number: u64) -> Object<'py> {
        pickle::reduce::<Class>(py, (&self.grid, number))
    }
}

impl<Id: Copy + Into<Handle>> Drop for Claim<Id> {
    fn drop(&mut self) {
        let (grid, handle) = (self.grid.get(), self.id.into());
        let mut counts = grid.claims.counts.lock();
        let others = counts.remove(&handle).filter(|&count| count > 1);
        counts.extend(others.map(|count| (handle, count - 1)));
        drop(counts);
        grid.claims.release([handle]);
        // To take the world collects. If it is in use, the next change does.
        drop(grid.try_write());
    }
}

type Find<Id> = fn(&World, Name) -> Result<Id, Error>;

impl Grid {
    /// Frees the one that was started with this `id`, and says whether it was there.
    pub fn drop_named<Id: Into<Handle>>(&self, id: &Any<'_>, find: Find<Id>) -> PyResult<bool> {
        let name = options::name(id)?;
        self.change(id.py(), |world| Ok(find(world, name).is_ok_and(|handle| world.drop(handle))))
    }
}

/// Claims on a grid's crowds, while the rest of its pickle is loaded.
#[pyclass(module = "wanhua", frozen)]
pub struct Loading(
    #[expect(dead_code, reason = "it is kept to be dropped")] pub Vec<Claim<CrowdId>>,
);
