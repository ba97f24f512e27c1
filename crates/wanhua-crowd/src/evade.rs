//! One player among patrols whose routes are known, or barriers that will go.

use std::cmp::Reverse;

use wanhua_grid::{Cell, Grid, Unit};
use wanhua_search::{Limit, Status};

use crate::CrowdError;
use crate::graph::{Graph, Node};
use crate::roadmap::{Roadmap, sides};
use crate::sipp::{Failure, IntervalSearch, Trip};
use crate::tables::{TableId, Tables};
use crate::timetable::{Booking, FOREVER, Stay, Timetable, each_tick};

/// Looping patrols are followed for at most so many ticks, summed over all of them.
const MOST_PATROL_TICKS: usize = 1 << 22;

/// A mover whose route is known. It steps and takes links as the player does, but on any kind of ground.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patrol {
    /// Its cell at each tick, from 0. Patrols may cross and share cells with each other.
    pub cells: Vec<Cell>,
    /// Whether it goes on from its last cell to its first, for ever. If not, it stays on its last.
    pub loops: bool,
}

impl Patrol {
    /// Walks these cells once, and stays on the last.
    pub fn once(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Patrol {
        Patrol { cells: cells.into_iter().map(Into::into).collect(), loops: false }
    }

    /// Walks these cells round and round.
    pub fn looping(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Patrol {
        Patrol { loops: true, ..Patrol::once(cells) }
    }

    /// Its cells as nodes, and whether it never comes to rest.
    fn nodes(
        &self,
        grid: &Grid,
        graph: &Graph,
        patrol: usize,
    ) -> Result<(Vec<Node>, bool), CrowdError> {
        let first = self.cells.first().ok_or(CrowdError::EmptyPatrol { patrol })?;
        let (anyone, mut nodes, mut last) = (Unit::new(), Vec::new(), *first);
        let arcs = grid.arcs(&anyone)?;
        for (tick, &cell) in self.cells.iter().chain(self.loops.then_some(first)).enumerate() {
            let bearing = || graph.bearing(graph.node_of(last), graph.node_of(cell));
            let follows = arcs.can_stand(cell)
                && (cell == last
                    || arcs.steps(last) & sides(grid) & bearing() != 0
                    || arcs.links(last).any(|(to, _)| to == cell));
            if !follows {
                return Err(CrowdError::BadPatrol { patrol, tick, cell });
            }
            nodes.push(graph.node_of(cell));
            last = cell;
        }
        nodes.truncate(self.cells.len());
        Ok((nodes, self.loops && self.cells.iter().any(|cell| cell != first)))
    }
}

/// The answer of [`evade`], and of an [`Evader`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evasion {
    /// `Found`; `Unreachable`, which is a proof; `Blocked`, if an end is in a wall or on
    /// forbidden ground, or a patrol begins on the start; or `Stopped`.
    pub status: Status,
    /// The player's cell at each tick, up to its arrival. Empty unless found.
    pub cells: Vec<Cell>,
    /// The states expanded, each a cell and a stretch of time in which it is safe.
    pub expanded: u64,
}

impl Evasion {
    /// The tick of arrival, if a path was found.
    pub fn arrival(&self) -> Option<usize> {
        self.cells.len().checked_sub(1)
    }
}

/// The earliest arrival at `to` that never shares a cell with a patrol or swaps with one. The
/// player moves as in a [`plan`](crate::plan), and waits where that is best. At most `steps` states
/// are expanded.
///
/// ```
/// use wanhua_crowd::{Patrol, evade};
/// use wanhua_grid::{Grid, Moves};
///
/// // A guard comes down the corridor, and turns into a side pocket.
/// let grid = Grid::from_fn(5, 2, Moves::Four, |cell| cell.y == 0 || cell.x == 2)?;
/// let guard = Patrol::once([(4, 0), (3, 0), (2, 0), (2, 1)]);
/// assert_eq!(evade(&grid, (0, 0), (4, 0), &[guard], u64::MAX)?.arrival(), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evade(
    grid: &Grid,
    from: impl Into<Cell>,
    to: impl Into<Cell>,
    patrols: &[Patrol],
    steps: u64,
) -> Result<Evasion, CrowdError> {
    evade_for(grid, &Unit::new(), from.into(), to.into(), patrols, steps)
}

/// [`evade`] for a player that may not stand on the kinds that `unit` prices at infinity. It refuses
/// what [`plan_for`](crate::plan_for) refuses.
pub fn evade_for(
    grid: &Grid,
    unit: &Unit,
    from: Cell,
    to: Cell,
    patrols: &[Patrol],
    steps: u64,
) -> Result<Evasion, CrowdError> {
    let roadmap = Roadmap::new(grid, unit)?;
    let node = |cell| roadmap.node(cell).ok_or(CrowdError::Outside { cell });
    let (start, goal) = (node(from)?, node(to)?);
    let patrols =
        patrols.iter().enumerate().map(|(number, patrol)| patrol.nodes(grid, &roadmap, number));
    let patrols = patrols.collect::<Result<Vec<_>, _>>()?;
    let failed = |status, expanded| Ok(Evasion { status, cells: Vec::new(), expanded });
    if !roadmap.is_free(start)
        || !roadmap.is_free(goal)
        || patrols.iter().any(|(nodes, _)| nodes[0] == start)
    {
        return failed(Status::Blocked, 0);
    }
    let (mut tables, mut search) = (Tables::new(grid, &roadmap), IntervalSearch::default());
    let table = tables.add(&roadmap, goal);
    let Some(distance) = tables.distance(&roadmap, table, start) else {
        return failed(Status::Unreachable, 0);
    };

    // A timetable cannot hold loops for ever, so it is unrolled to a horizon that doubles.
    let restless = patrols.iter().filter(|(_, loops)| *loops).count();
    let mut horizon = distance + 64;
    loop {
        let deadline = if restless == 0 { FOREVER - 1 } else { horizon };
        let (start, effort) = (Stay { node: start, from: 0 }, steps - search.expanded);
        let trip = Trip { start, goal, table, distance, rests: false, deadline, effort, noise: 0 };
        let status = match search.run(
            &roadmap,
            &mut tables,
            &unroll(&roadmap, &patrols, horizon),
            &trip,
            None,
        ) {
            Ok(route) => {
                let cells = each_tick(&route).map(|node| roadmap.cell(node)).collect();
                return Ok(Evasion { status: Status::Found, cells, expanded: search.expanded });
            }
            Err(Failure::Caught | Failure::WalledOff) => Status::Unreachable,
            Err(Failure::CutShort) if search.expanded >= steps => Status::Stopped(Limit::Steps),
            Err(Failure::CutShort) if restless * horizon as usize * 2 > MOST_PATROL_TICKS => {
                Status::Stopped(Limit::Depth)
            }
            Err(Failure::CutShort) => {
                horizon *= 2;
                continue;
            }
        };
        return failed(status, search.expanded.min(steps));
    }
}

fn unroll(graph: &Graph, patrols: &[(Vec<Node>, bool)], horizon: u32) -> Timetable {
    let (mut timetable, mut bookings) = (Timetable::new(graph), Vec::new());
    for (nodes, loops) in patrols {
        let last_tick = if *loops { horizon } else { nodes.len() as u32 - 1 };
        let (mut node, mut from) = (nodes[0], 0);
        for (tick, &next) in (0..=last_tick).zip(nodes.iter().cycle()) {
            if next != node {
                let exits = timetable.leave(graph, node, Stay { node: next, from: tick });
                bookings.push((node, Booking { from, to: tick - 1, agent: 0, exits }));
                (node, from) = (next, tick);
            }
        }
        bookings.push((
            node,
            Booking { from, to: if *loops { horizon } else { FOREVER }, agent: 0, exits: 0 },
        ));
    }
    bookings.sort_by_key(|(_, booking)| booking.from);
    bookings.into_iter().for_each(|(node, booking)| timetable.append(node, booking));
    timetable
}

/// Finds the earliest arrivals at one goal, past barriers that stand for a time. It keeps the
/// distances to the goal and its scratch memory, so it suits a player who plans anew in every turn.
///
/// ```
/// use wanhua_crowd::Evader;
/// use wanhua_grid::{Cell, Grid, Moves};
///
/// let mut evader = Evader::new(&Grid::new(4, 2, Moves::Four)?, (3, 0))?;
/// let (start, door) = (Cell::new(0, 0), Cell::new(1, 0));
/// let mut arrival = |last_tick| evader.evade(start, &[(door, last_tick)], 0);
/// assert_eq!(arrival(1)?.arrival(), Some(4)); // it waits
/// assert_eq!(arrival(9)?.arrival(), Some(5)); // it goes round
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Evader {
    roadmap: Roadmap,
    goal: Node,
    tables: Tables,
    table: TableId,
    /// Empty between calls.
    timetable: Timetable,
    search: IntervalSearch,
}

impl Evader {
    /// For paths to `to`, on the map as it is now.
    pub fn new(grid: &Grid, to: impl Into<Cell>) -> Result<Evader, CrowdError> {
        let (roadmap, cell) = (Roadmap::new(grid, &Unit::new())?, to.into());
        let goal = roadmap.node(cell).ok_or(CrowdError::Outside { cell })?;
        let (mut tables, timetable) = (Tables::new(grid, &roadmap), Timetable::new(&roadmap));
        let table = tables.add(&roadmap, goal);
        Ok(Evader { roadmap, goal, tables, table, timetable, search: IntervalSearch::default() })
    }

    /// The earliest arrival from a cell. Each barrier is a cell and the last tick at which it is
    /// closed; one on `from` is ignored. The `seed` chooses among equally early paths.
    pub fn evade(
        &mut self,
        from: Cell,
        barriers: &[(Cell, u16)],
        seed: u32,
    ) -> Result<Evasion, CrowdError> {
        let Evader { ref roadmap, goal, ref mut tables, table, ref mut timetable, ref mut search } =
            *self;
        let node = |cell| roadmap.node(cell).ok_or(CrowdError::Outside { cell });
        let start = node(from)?;
        let closed = barriers.iter().map(|&(cell, last_tick)| Ok((node(cell)?, last_tick)));
        let mut closed = closed.collect::<Result<Vec<_>, CrowdError>>()?;
        closed.retain(|&(node, last_tick)| last_tick > 0 && node != start);
        closed.sort_unstable_by_key(|&(node, last_tick)| (node, Reverse(last_tick)));
        closed.dedup_by_key(|&mut (node, _)| node);

        let failed = |status| Ok(Evasion { status, cells: Vec::new(), expanded: 0 });
        if !roadmap.is_free(start) || !roadmap.is_free(goal) {
            return failed(Status::Blocked);
        }
        let Some(distance) = tables.distance(roadmap, table, start) else {
            return failed(Status::Unreachable);
        };
        for &(node, last_tick) in &closed {
            timetable.book(node, Booking { from: 1, to: last_tick.into(), agent: 0, exits: 0 });
        }
        let (start, deadline, effort) = (Stay { node: start, from: 0 }, FOREVER - 1, u64::MAX);
        let trip =
            Trip { start, goal, table, distance, rests: false, deadline, effort, noise: seed };
        search.expanded = 0;
        let route =
            search.run(roadmap, tables, timetable, &trip, None).expect("every barrier goes");
        closed.iter().for_each(|&(node, _)| timetable.remove(&[Stay { node, from: 1 }]));
        let cells = each_tick(&route).map(|node| roadmap.cell(node)).collect();
        Ok(Evasion { status: Status::Found, cells, expanded: search.expanded })
    }
}
