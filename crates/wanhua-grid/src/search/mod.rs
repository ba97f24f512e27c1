//! Searching a grid with no index: the general loop, with a store and successors made for grids.

mod jump;
mod problem;
mod store;
mod watch;

use wanhua_search::{
    Budget, CheapestFirst, Counts, GoalTest, GraphSearch, Observer, Promise, RadixQueue, Search,
    Status, Stepper, Strategy,
};

use self::jump::{Jumps, retrace};
use self::problem::{Expander, FreshNeighbours, GridProblem, Neighbours, Trip};
use self::store::{FlatStore, Slots, Spot};
pub use self::watch::CellEvent;
use self::watch::Watcher;
use crate::length::Length;
use crate::{Algorithm, Cell, Grid, GridError, Moves, Path, Query};

/// The scratch memory of grid searches. Keep one for each thread, and use it on any grid.
///
/// It reserves 16 bytes for each cell, and touches only those that a search visits. Once warm, A*
/// and jump point search allocate nothing but their answer.
///
/// ```
/// use wanhua_grid::{Grid, Moves, Query, Searcher};
///
/// let grid = Grid::new(10, 10, Moves::Eight)?;
/// let path = Searcher::new().find(&grid, &Query::new((0, 0), (7, 0)))?;
/// assert_eq!((path.cost, path.waypoints.len()), (Some(7.0), 2));
/// # Ok::<(), wanhua_grid::GridError>(())
/// ```
#[derive(Default)]
pub struct Searcher {
    slots: Slots,
    queue: RadixQueue,
    waypoints: Vec<Cell>,
}

impl Searcher {
    /// A searcher that has yet to take its memory.
    pub fn new() -> Searcher {
        Searcher::default()
    }

    /// Answers a query.
    pub fn find(&mut self, grid: &Grid, query: &Query) -> Result<Path, GridError> {
        self.start(grid, query)?.run(query.budget)
    }

    /// Begins a search that can be watched, or run a slice at a time. Each run brings its own
    /// budget, in place of the query's.
    pub fn start<'a>(
        &'a mut self,
        grid: &'a Grid,
        query: &Query,
    ) -> Result<GridSearch<'a>, GridError> {
        let trip = Trip::new(grid, grid.check(query.from)?, grid.check(query.to)?);
        let (slots, queue) = (&mut self.slots, &mut self.queue);
        let (engine, promise) = match query.algorithm {
            Algorithm::Navigator => return Err(GridError::Unprepared),
            Algorithm::Strategy(Strategy::Astar) => {
                (Engine::Astar(tuned(trip, slots, queue)), Promise::Shortest)
            }
            Algorithm::Strategy(strategy) => {
                (Engine::General(Search::new(trip.by(), strategy)?), strategy.promise())
            }
            Algorithm::Auto | Algorithm::Jps => match grid.moves() {
                Moves::Four | Moves::Eight => {
                    (Engine::Jumps(tuned(trip, slots, queue)), Promise::Shortest)
                }
                _ => (Engine::CuttingJumps(tuned(trip, slots, queue)), Promise::Shortest),
            },
        };
        let settled = grid.rule_out(trip.from, trip.to);
        Ok(GridSearch { engine, trip, settled, promise, waypoints: &mut self.waypoints })
    }
}

type Tuned<'a, E> = GraphSearch<GridProblem<'a, E>, FlatStore<'a>, CheapestFirst<'a>>;

fn tuned<'a, E: Expander>(
    trip: Trip<'a>,
    slots: &'a mut Slots,
    queue: &'a mut RadixQueue,
) -> Tuned<'a, E> {
    let store = slots.empty_store(trip.walls.width() as usize, trip.walls.height() as usize);
    GraphSearch::new(trip.by(), store, CheapestFirst::new(queue), GoalTest::Expansion)
}

enum Engine<'a> {
    Astar(Tuned<'a, FreshNeighbours>),
    Jumps(Tuned<'a, Jumps<false>>),
    CuttingJumps(Tuned<'a, Jumps<true>>),
    General(Search<GridProblem<'a, Neighbours>>),
}

/// A search of a grid that is under way. See [`Searcher::start`].
pub struct GridSearch<'a> {
    engine: Engine<'a>,
    trip: Trip<'a>,
    /// The answer, if walls or labels gave it without a search.
    settled: Option<Status>,
    promise: Promise,
    waypoints: &'a mut Vec<Cell>,
}

impl GridSearch<'_> {
    /// Searches until the end or until the budget runs out. Call it again to resume.
    pub fn run(&mut self, budget: Budget) -> Result<Path, GridError> {
        self.drive(budget, &mut ())
    }

    /// [`GridSearch::run`], showing each event to `watch`.
    pub fn run_watched(
        &mut self,
        budget: Budget,
        mut watch: impl FnMut(CellEvent<'_>),
    ) -> Result<Path, GridError> {
        self.drive(budget, &mut Watcher::new(self.trip, &mut watch))
    }

    fn drive(
        &mut self,
        budget: Budget,
        observer: &mut impl Observer<Spot, Length>,
    ) -> Result<Path, GridError> {
        let (trip, waypoints) = (&self.trip, &mut *self.waypoints);
        let path = match (self.settled, &mut self.engine) {
            (Some(status), _) => Path::none(status, Counts::default()),
            (_, Engine::Astar(search)) => drive_tuned(search, budget, observer, trip, waypoints)?,
            (_, Engine::Jumps(search)) => drive_tuned(search, budget, observer, trip, waypoints)?,
            (_, Engine::CuttingJumps(search)) => {
                drive_tuned(search, budget, observer, trip, waypoints)?
            }
            (_, Engine::General(search)) => {
                let outcome = search.run_observed(budget, observer)?;
                outcome.cost.map_or(Path::none(outcome.status, outcome.counts), |length| {
                    let spots = outcome.path.into_iter().rev();
                    Path::found(length, read_back(trip, spots, waypoints), outcome.counts)
                })
            }
        };
        Ok(Path { promise: self.promise, ..path })
    }
}

#[inline(never)]
fn drive_tuned<E: Expander>(
    search: &mut Tuned<'_, E>,
    budget: Budget,
    observer: &mut impl Observer<Spot, Length>,
    trip: &Trip<'_>,
    waypoints: &mut Vec<Cell>,
) -> Result<Path, GridError> {
    let status = search.advance(budget, observer)?;
    Ok(search.trail().next().map_or(Path::none(status, search.counts()), |goal| {
        let spots = search.trail().map(|node| node.state);
        Path::found(goal.g, read_back(trip, spots, waypoints), search.counts())
    }))
}

/// The waypoints of a path whose spots come from the goal back to the start.
fn read_back(
    trip: &Trip<'_>,
    spots: impl Iterator<Item = Spot>,
    scratch: &mut Vec<Cell>,
) -> Vec<Cell> {
    scratch.clear();
    scratch.push(trip.to);
    spots.reduce(|spot, parent| {
        retrace(trip.walls, trip.rule.moves, &spot, parent.cell, scratch);
        parent
    });
    scratch.iter().rev().copied().collect()
}
