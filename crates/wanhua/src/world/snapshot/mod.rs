//! Snapshots and checksums.
//!
//! A snapshot is a head, the *state*, the *derived* data, and an XXH3 hash of all those. The state is
//! what users have said and can see, in a format that has a version. The derived data is the engine's
//! own memory, which only an engine with the same stamp reads.

mod additions;
mod crowds;
mod held;
mod map;

use twox_hash::XxHash3_64;
use wanhua_formats::Map;
use wanhua_grid::bytes::{self, Decode, Encode};
use wanhua_grid::{LiveField, Navigator};

use self::additions::Additions;
use self::crowds::Movement;
use self::held::HeldState;
use self::map::{GridState, Labels};
use super::crowds::Crowds;
use super::handles::{Held, hash_of, hash_words};
use super::routes::Routes;
use super::searches::Search;
use super::{Error, Result, World};

const MAGIC: [u8; 8] = *b"WANHUA\x1a\n";

/// The version of the head and the state.
const FORMAT: u32 = 3;

/// A hash of the derived data of a test's world, so it changes whenever their layout or meaning does.
/// That test says what it must be.
const STAMP: u64 = 0xf2bd_fb65_93d3_d83d;

#[derive(Encode, Decode)]
struct Head {
    magic: [u8; 8],
    format: u32,
    /// 0 if there is no derived data.
    stamp: u64,
}

#[derive(Encode)]
struct State {
    grid: GridState,
    labels: Labels,
    held: HeldState,
    additions: Additions,
    /// One for each crowd, from version 3 on.
    movements: Vec<Movement>,
}

type Derived = (Navigator, Routes, Held<Search>, Held<LiveField>, Crowds);

/// Arrays are in the machine's byte order.
fn stamp() -> u64 {
    hash_of(&(STAMP.to_ne_bytes(), env!("CARGO_PKG_VERSION"))) | 1
}

fn damaged(cause: impl ToString) -> Error {
    Error::Snapshot(cause.to_string())
}

/// Its head, its state, and the bytes of its derived data.
fn open(snapshot: &[u8]) -> Result<(Head, State, &[u8])> {
    if !snapshot.starts_with(&MAGIC) {
        return Err(damaged("these bytes are not a snapshot of a world"));
    }
    let is_whole =
        |&(body, hash): &(&[u8], &[u8; 8])| XxHash3_64::oneshot(body).to_le_bytes() == *hash;
    let whole = snapshot.split_last_chunk().filter(is_whole);
    let rest = &mut whole.ok_or_else(|| damaged("it is damaged, or cut short"))?.0;
    let head = Head::deserialize(rest).map_err(damaged)?;
    if !(1..=FORMAT).contains(&head.format) {
        return Err(damaged(format!(
            "it is of version {}, and this release reads 1 to {FORMAT}; upgrade Wanhua",
            head.format
        )));
    }
    World::check_bytes(snapshot.len().saturating_add(snapshot.len() / 4))?;
    let (grid, labels, held) = Decode::deserialize(rest).map_err(damaged)?;
    let (additions, movements) = (part(head.format >= 2, rest)?, part(head.format >= 3, rest)?);
    Ok((head, State { grid, labels, held, additions, movements }, rest))
}

/// A part of the state that earlier versions lack.
fn part<T: Decode + Default>(is_there: bool, rest: &mut &[u8]) -> Result<T> {
    if is_there { T::deserialize(rest).map_err(damaged) } else { Ok(T::default()) }
}

impl World {
    /// The whole world: its map, indexes, pending repair, routes, searches, fields and crowds.
    ///
    /// Restored by the same release, on any machine, it gives the very answers that this one would.
    /// A later release restores its [state](World::snapshot_state).
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        self.write(stamp(), &self.derived())
    }

    /// A much smaller snapshot, for a saved game. On restoring it, indexes are built anew, searches and
    /// fields begin again, and later paths may be others that are as short.
    pub fn snapshot_state(&self) -> Result<Vec<u8>> {
        self.write(0, &())
    }

    /// Becomes the world of a snapshot. If that is damaged, nothing changes.
    ///
    /// A hash finds damage, but derived data that was forged with its hash may cause a panic. For a
    /// snapshot from a stranger, use [`World::restore_state`].
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        self.read(snapshot, true)
    }

    /// [`World::restore`] from the state alone, of which every part is checked.
    pub fn restore_state(&mut self, snapshot: &[u8]) -> Result<()> {
        self.read(snapshot, false)
    }

    /// [`World::snapshot`], or with `state_only` [`World::snapshot_state`].
    pub fn snapshot_with(&self, state_only: bool) -> Result<Vec<u8>> {
        if state_only { self.snapshot_state() } else { self.snapshot() }
    }

    /// [`World::restore`], or with `state_only` [`World::restore_state`]. It says whether this world
    /// now gives the very answers of the original.
    pub fn restore_with(&mut self, snapshot: &[u8], state_only: bool) -> Result<bool> {
        if state_only { self.restore_state(snapshot) } else { self.restore(snapshot) }?;
        Ok(!state_only && World::restores_exactly(snapshot))
    }

    /// A new world from a snapshot. See [`World::restore`].
    pub fn from_snapshot(snapshot: &[u8]) -> Result<World> {
        let mut world = World::new(wanhua_grid::Grid::new(1, 1, Default::default())?);
        world.restore(snapshot).map(|()| world)
    }

    /// The map in a snapshot. No index is built, and all else is passed over.
    pub fn map_in(snapshot: &[u8]) -> Result<Map> {
        let (_, State { grid, labels, additions, .. }, _) = open(snapshot)?;
        Ok(labels.level(grid.navigator(&additions)?, &additions)?.to_map())
    }

    /// A number that is equal in two worlds that are in step, under one release. It covers the map,
    /// the prepared units, the cap on repair, pending repair, and where each route, search, field and agent has come to.
    ///
    /// The first call reads the whole map. Later ones take a moment for each agent.
    pub fn checksum(&self) -> u64 {
        let units =
            self.navigator().indexes().map(|index| hash_of(&(index.unit, index.state as u8)));
        let chain = |all, one| hash_words([all, one]);
        hash_words([
            self.navigator().repair_steps().into_iter().fold(self.grid().digest(), chain),
            units.fold(self.is_repair_pending().into(), chain),
            self.routes.held.digest(),
            self.searches.digest(),
            self.fields.digest(),
            self.crowds.digest(),
        ])
    }

    /// Whether `restore` would use the engine's own data of a snapshot, and so give the very answers
    /// of its original.
    pub fn restores_exactly(mut snapshot: &[u8]) -> bool {
        Head::deserialize(&mut snapshot).is_ok_and(|head| head.stamp == stamp())
    }

    /// About the memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        borsh::object_length(&self.derived()).unwrap_or(usize::MAX)
    }

    fn derived(&self) -> impl Encode {
        (self.navigator(), &self.routes, &self.searches, &self.fields, &self.crowds)
    }

    fn write(&self, stamp: u64, derived: &impl Encode) -> Result<Vec<u8>> {
        // So that the bytes do not depend on whether a checksum has been asked for.
        self.grid().digest();
        self.room.check(self.grid().bytes())?;
        let state = State {
            grid: GridState::of(self.navigator()),
            labels: Labels::of(&self.level),
            held: HeldState::of(self),
            additions: Additions::of(self),
            movements: self.crowds.all().map(Movement::of).collect(),
        };
        let all = (Head { magic: MAGIC, format: FORMAT, stamp }, state, derived);
        let length = borsh::object_length(&all).map_err(damaged)?;
        self.room.check(length)?;
        let mut snapshot = bytes::output(length + 8).map_err(|_| Error::OutOfMemory)?;
        all.serialize(&mut snapshot).map_err(damaged)?;
        snapshot.extend(XxHash3_64::oneshot(&snapshot).to_le_bytes());
        Ok(snapshot)
    }

    fn read(&mut self, snapshot: &[u8], trusts_derived: bool) -> Result<()> {
        let (head, State { grid, labels, held, additions, movements }, rest) = open(snapshot)?;
        let build = || {
            if trusts_derived && head.stamp == stamp() {
                let (navigator, routes, searches, fields, crowds) =
                    Derived::try_from_slice(rest).map_err(damaged)?;
                return Ok(World {
                    routes,
                    searches,
                    fields,
                    crowds,
                    ..World::of(labels.level(navigator, &additions)?)
                });
            }
            let mut world = World::of(labels.level(grid.navigator(&additions)?, &additions)?);
            world.settings.clone_from(&self.settings);
            grid.prepare(&mut world)?;
            held.restore(&mut world, &additions, movements).map(|()| world)
        };
        let world = build().map_err(|error: Error| match error {
            Error::OutOfMemory | Error::Interrupted | Error::Snapshot(_) => error,
            error => damaged(error),
        })?;
        *self = World { settings: std::mem::take(&mut self.settings), ..world };
        Ok(())
    }
}

#[cfg(test)]
mod tests;
