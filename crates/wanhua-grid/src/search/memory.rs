//! The tuned searches: the general loop over a flat store, in memory that outlives each run.

use std::cell::RefCell;

use wanhua_search::{
    Bookmark, Budget, CheapestFirst, GoalTest, GraphSearch, Node, Observer, Open, Problem,
    RadixQueue, Stepper, Store, Strategy,
};

use super::blind::Blind;
use super::domain::Domain;
use super::general::General;
use super::jump::Jumps;
use super::problem::{Expander, FreshNeighbours, GridProblem, Neighbours};
use super::store::{Slots, State};
use super::trail::read_back;
use super::turns::{Headings, Turning};
use crate::bytes::{Decode, Encode};
use crate::cpu::accelerated;
use crate::map::Map;
use crate::map::length::Length;
use crate::profile::View;
use crate::search::nearest::nearest;
use crate::{Cell, Engine, GridError, Moves, Path};

#[derive(Clone, Default, Encode, Decode)]
pub(super) struct Memory {
    pub(super) engine: Engine,
    pub(super) slots: Slots,
    queue: Option<RadixQueue>,
    /// See [`Blind`], which is never sliced.
    #[borsh(skip)]
    opened: u64,
    headings: Option<Box<Headings>>,
    /// How far the search has come, once it has begun.
    bookmark: Option<Bookmark>,
    /// Whether it has failed, and now looks for the end of a partial path.
    pub(super) is_exhausting: bool,
    #[borsh(skip)]
    pub(super) stretch: Vec<Cell>,
}

impl Memory {
    /// Makes the next run the first of a new search.
    pub(super) fn reset(&mut self, map: &Map, engine: Engine) {
        self.slots.clear(map.walls.width() as usize, map.walls.height() as usize);
        self.queue.iter_mut().for_each(RadixQueue::clear);
        (self.engine, self.opened, self.bookmark, self.is_exhausting) = (engine, 0, None, false);
    }

    /// Goes on with the search, by jumps or by A*. It must be given the same each time.
    #[inline]
    pub(super) fn run(
        &mut self,
        jumps: bool,
        domain: impl Domain,
        budget: Budget,
        observer: &mut impl Observer<State, Length>,
    ) -> Result<Path, GridError> {
        match (jumps, domain.rule().moves) {
            (true, Moves::Four | Moves::Eight) => {
                self.run_by::<Jumps<false>>(domain, budget, observer)
            }
            (true, _) => self.run_by::<Jumps<true>>(domain, budget, observer),
            _ => self.run_by::<FreshNeighbours>(domain, budget, observer),
        }
    }

    #[inline(never)]
    fn run_by<E: Expander>(
        &mut self,
        domain: impl Domain,
        budget: Budget,
        observer: &mut impl Observer<State, Length>,
    ) -> Result<Path, GridError> {
        let (path, goal) = self.advance_by_f(GridProblem::<_, E>::new(domain), budget, observer)?;
        Ok(self.read_store(&domain, goal, path))
    }

    /// Goes on with breadth-first search, or else with Dijkstra's algorithm.
    #[inline(never)]
    pub(super) fn run_blind(
        &mut self,
        domain: General<'_>,
        budget: Budget,
        observer: &mut impl Observer<State, Length>,
    ) -> Result<Path, GridError> {
        let Memory { engine, slots, queue, opened, bookmark, .. } = self;
        let opened = (*engine == Strategy::Bfs.into()).then_some(opened);
        let open = Blind { queue: queue.get_or_insert_default(), opened };
        let problem = GridProblem::<_, Neighbours>::new(domain);
        let (path, goal) = advance(problem, slots, open, bookmark, budget, observer)?;
        Ok(self.read_store(&domain, goal, path))
    }

    /// Goes on with A*, which pays for turns if the domain does.
    #[inline]
    pub(super) fn run_astar(
        &mut self,
        domain: General<'_>,
        budget: Budget,
        observer: &mut impl Observer<State, Length>,
    ) -> Result<Path, GridError> {
        if domain.turn == 0 {
            return self.run(false, domain, budget, observer);
        }
        let mut headings = self.headings.take().unwrap_or_default();
        if self.bookmark.is_none() {
            headings.begin(&domain);
        }
        let ended = self.advance_by_f(
            Turning { domain, headings: RefCell::new(&mut headings) },
            budget,
            observer,
        );
        if headings.lacks_memory {
            self.reset(domain.view.map(), self.engine);
            return Err(GridError::OutOfMemory);
        }
        self.headings = Some(headings);
        let (path, goal) = ended?;
        Ok(match goal {
            Some(goal) => self.path_to(&domain, goal, path),
            None => path,
        })
    }

    #[inline(always)]
    pub(super) fn advance_by_f(
        &mut self,
        problem: impl Problem<State = State, Cost = Length>,
        budget: Budget,
        observer: &mut impl Observer<State, Length>,
    ) -> Result<(Path, Option<Cell>), GridError> {
        let open = CheapestFirst(self.queue.get_or_insert_default());
        advance(problem, &mut self.slots, open, &mut self.bookmark, budget, observer)
    }

    /// No node that is yet to be expanded has a lower `f`, unless the search is breadth-first.
    pub(super) fn least_key(&self) -> Length {
        self.queue.as_ref().map_or(0, RadixQueue::last_key)
    }

    /// Of the cells that this search has met within some length, the cheapest of those that are
    /// nearest to any of `aims`.
    pub(super) fn nearest(
        &self,
        view: &View<'_>,
        from: Cell,
        aims: &[Cell],
        longest: Length,
    ) -> Option<Cell> {
        let (store, lattice) = (&self.slots, view.map().lattice());
        if store.count().saturating_mul(aims.len()) <= view.map().walls.cell_count() / 16 {
            let gap =
                |cell: Cell| aims.iter().map(|&aim| lattice.squared_distance(aim, cell)).min();
            let met = store.met().filter(|&(_, length)| length <= longest);
            return met
                .min_by_key(|&(cell, length)| (gap(cell), length, cell))
                .map(|(cell, _)| cell);
        }
        let is_met = |cell| store.length_to(cell).is_some_and(|length| length <= longest);
        nearest(view, Some(from), aims, is_met)
            .into_iter()
            .min_by_key(|&cell| store.length_to(cell))
    }

    /// The path to a cell that it has met, with the status and the counts of `so_far`.
    pub(super) fn path_to(&mut self, domain: &General<'_>, cell: Cell, so_far: Path) -> Path {
        let Some(headings) =
            self.headings.as_mut().filter(|_| domain.turn > 0 && self.bookmark.is_some())
        else {
            return self.read_store(domain, Some(cell), so_far);
        };
        let (length, states) =
            (self.slots.length_to(cell).unwrap_or(0), headings.trail(domain, cell));
        Path {
            status: so_far.status,
            ..read_back(domain, length, states, so_far.counts, &mut self.stretch)
        }
    }

    #[inline]
    fn read_store(&mut self, domain: &impl Domain, end: Option<Cell>, so_far: Path) -> Path {
        let Some(cell) = end else { return so_far };
        let store = &mut self.slots;
        let end = store.node(cell.pack());
        let (length, has_parent) =
            (end.g, |node: &Node<State, Length>| node.parent != Node::<State, Length>::NO_PARENT);
        let nodes = std::iter::successors(Some(end), |node| {
            has_parent(node).then(|| store.node(node.parent))
        });
        let states = nodes.map(|node| node.state);
        Path {
            status: so_far.status,
            ..read_back(domain, length, states, so_far.counts, &mut self.stretch)
        }
    }
}

/// Goes on with a search. Returns how it stands, with no waypoints, and the goal if it has found one.
#[inline(always)]
fn advance<P: Problem<State = State, Cost = Length>>(
    problem: P,
    store: &mut Slots,
    open: impl Open<P>,
    bookmark: &mut Option<Bookmark>,
    budget: Budget,
    observer: &mut impl Observer<State, Length>,
) -> Result<(Path, Option<Cell>), GridError> {
    let mut search = match *bookmark {
        Some(bookmark) => GraphSearch::resume(problem, store, open, bookmark),
        None => GraphSearch::new(problem, store, open, GoalTest::Expansion),
    };
    let status = accelerated(
        #[inline(always)]
        || search.advance(budget, observer),
    );
    *bookmark = Some(search.bookmark());
    if search.nodes_held() > Budget::MOST_NODES {
        return Err(GridError::OutOfMemory);
    }
    Ok((Path::none(status?, search.counts()), search.trail().next().map(|goal| goal.state.cell)))
}
