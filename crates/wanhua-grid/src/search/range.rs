//! Dijkstra's algorithm from one cell: for a movement budget, and for paths to many goals.

use wanhua_search::{Budget, Event, EventKind, Problem, Status, Store, Strategy};

use super::Workspace;
use super::general::General;
use super::problem::{FreshNeighbours, GridProblem};
use super::store::State;
use super::straighten::straighten;
use crate::map::cell_set::CellSet;
use crate::map::length::{self, Length};
use crate::profile::Profile;
use crate::work::Work;
use crate::{Cell, GridError, Path, Unit};

/// A cell of a range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reached {
    /// The cell.
    pub cell: Cell,
    /// The cost of the shortest path to it.
    pub cost: f64,
    /// The cell before it on that path; `None` at the start.
    pub parent: Option<Cell>,
}

impl Workspace {
    pub(crate) fn begin_tree(&mut self, profile: Profile<'_>, from: Cell, unit: &Unit) {
        self.plan.set_aimless(profile, from, unit);
        self.memory.reset(profile.map, Strategy::Astar.into());
    }

    /// Grows the tree as far as a cell. `None` if it never gets there, or the work is spent.
    pub(crate) fn path_in_tree(
        &mut self,
        profile: Profile<'_>,
        to: Cell,
        work: &mut Work<'_>,
    ) -> Result<Option<Path>, GridError> {
        const SLICE: usize = 256;
        let domain = self.plan.general(profile);
        if !domain.view.is_free(self.plan.from) || !domain.view.is_free(to) {
            return Ok(None);
        }
        while !self.memory.slots.is_closed(to) {
            let slice = self.memory.run(false, domain, Budget::steps(SLICE as u64), &mut ())?;
            work.spend(SLICE);
            if work.is_spent()
                || slice.status == Status::Unreachable && !self.memory.slots.is_closed(to)
            {
                return Ok(None);
            }
        }
        let mut path = self.memory.path_to(&domain, to, Path::default());
        straighten(&domain.view, &mut path);
        Ok(Some(Path { status: Status::Found, engine: Strategy::Dijkstra.into(), ..path }))
    }

    /// See [`Navigator::range_with_parents`](crate::Navigator::range_with_parents). The cells and the
    /// unit have been checked.
    pub(crate) fn range(
        &mut self,
        profile: Profile<'_>,
        (from, stop_at): (Cell, &[Cell]),
        budget: f64,
        unit: &Unit,
    ) -> Result<Vec<Reached>, GridError> {
        GridError::check_not_negative("a movement budget", budget)?;
        self.begin_tree(profile, from, unit);
        let (domain, map) = (self.plan.general(profile), &profile.map.walls);
        self.stops.clear();
        for &cell in stop_at {
            let places = unit.class.places_over(cell.into()).intersection(map.bounds());
            places
                .cells()
                .filter(|&place| place != from)
                .for_each(|place| _ = self.stops.insert(map, place));
        }
        let (mut cells, mut is_done) = (Vec::new(), !domain.view.is_free(from));
        let longest = length::of_cost(budget + length::SLACK);
        let mut gather = |event: Event<'_, State, Length>| {
            if event.kind == EventKind::Expanded && event.node.g <= longest {
                cells.push(Reached {
                    cell: event.node.state.cell,
                    cost: length::to_cost(event.node.g),
                    parent: None,
                });
            }
        };
        while !is_done {
            let problem = Stopping { problem: GridProblem::new(domain), stops: &self.stops };
            let (slice, _) = self.memory.advance_by_f(problem, Budget::steps(8), &mut gather)?;
            is_done = slice.status == Status::Unreachable || self.memory.least_key() > longest;
        }
        let slots = &mut self.memory.slots;
        for reached in cells.iter_mut().skip(1) {
            reached.parent = Some(Cell::unpack(slots.node(reached.cell.pack()).parent));
        }
        Ok(cells)
    }
}

/// A problem in which nothing leads on from some cells.
struct Stopping<'a> {
    problem: GridProblem<General<'a>, FreshNeighbours>,
    stops: &'a CellSet,
}

impl Problem for Stopping<'_> {
    type State = State;
    type Cost = Length;

    fn start(&self) -> State {
        self.problem.start()
    }

    #[inline(always)]
    fn successors(&self, state: &State, visit: impl FnMut(State, Length)) {
        if !self.stops.contains(state.cell) {
            self.problem.successors(state, visit);
        }
    }

    fn is_goal(&self, _: &State) -> bool {
        false
    }
}
