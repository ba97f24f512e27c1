//! The tuned searches: the general loop over a flat store, in memory that outlives each run.

use wanhua_search::{
    Bookmark, Budget, CheapestFirst, GoalTest, GraphSearch, Node, Observer, RadixQueue, Status,
    Stepper, Store,
};

use super::jump::Jumps;
use super::problem::{Expander, FreshNeighbours, GridProblem};
use super::scene::Scene;
use super::store::{Slots, Spot};
use super::trail::read_back;
use crate::cpu::accelerated;
use crate::engine::Engine;
use crate::length::Length;
use crate::nearest::nearest;
use crate::{Cell, Grid, GridError, Moves, Path};

#[derive(Default)]
pub(super) struct Memory {
    slots: Slots,
    queue: RadixQueue,
    /// How far the search has come, once it has begun.
    bookmark: Option<Bookmark>,
    /// Whether it has failed, and now looks for the end of a partial path.
    pub(super) is_flooding: bool,
    pub(super) stretch: Vec<Cell>,
}

impl Memory {
    /// Makes the next run the first of a new search.
    pub(super) fn reset(&mut self, grid: &Grid) {
        self.slots.clear(grid.width(), grid.height());
        self.queue.clear();
        (self.bookmark, self.is_flooding) = (None, false);
    }

    /// Goes on with the search, which must be given the same engine and scene each time.
    #[inline]
    pub(super) fn run(
        &mut self,
        engine: Engine,
        scene: impl Scene,
        budget: Budget,
        observer: &mut impl Observer<Spot, Length>,
    ) -> Result<Path, GridError> {
        match (engine, scene.rule().moves) {
            (Engine::Jumps, Moves::Four | Moves::Eight) => {
                self.run_by::<Jumps<false>>(scene, budget, observer)
            }
            (Engine::Jumps, _) => self.run_by::<Jumps<true>>(scene, budget, observer),
            _ => self.run_by::<FreshNeighbours>(scene, budget, observer),
        }
    }

    #[inline(never)]
    fn run_by<E: Expander>(
        &mut self,
        scene: impl Scene,
        budget: Budget,
        observer: &mut impl Observer<Spot, Length>,
    ) -> Result<Path, GridError> {
        let problem = GridProblem::<_, E>::new(scene);
        let (store, open) = (self.slots.store(), CheapestFirst(&mut self.queue));
        let mut search = match self.bookmark {
            Some(bookmark) => GraphSearch::resume(problem, store, open, bookmark),
            None => GraphSearch::new(problem, store, open, GoalTest::Expansion),
        };
        let status = accelerated(
            #[inline(always)]
            || search.advance(budget, observer),
        );
        self.bookmark = Some(search.bookmark());
        let (status, counts) = (status?, search.counts());
        Ok(search.trail().next().map_or(Path::none(status, counts), |goal| {
            read_back(
                &scene,
                goal.g,
                search.trail().map(|node| node.state),
                counts,
                &mut self.stretch,
            )
        }))
    }

    /// The cheapest of the cells that this search has met and that are nearest to any of `aims`.
    pub(super) fn nearest(&mut self, grid: &Grid, aims: &[Cell]) -> Option<Cell> {
        let store = self.slots.store();
        let nearest = nearest(grid, aims, |cell| store.length_to(cell).is_some());
        nearest.into_iter().min_by_key(|&cell| store.length_to(cell))
    }

    /// The way to a cell that it has met, as a partial path.
    pub(super) fn path_to(&mut self, scene: &impl Scene, cell: Cell, so_far: Path) -> Path {
        let store = self.slots.store();
        let end = store.node(cell.pack());
        let (length, has_parent) =
            (end.g, |node: &Node<Spot, Length>| node.parent != Node::<Spot, Length>::NO_PARENT);
        let nodes = std::iter::successors(Some(end), |node| {
            has_parent(node).then(|| store.node(node.parent))
        });
        let path = read_back(
            scene,
            length,
            nodes.map(|node| node.state),
            so_far.counts,
            &mut self.stretch,
        );
        Path { status: Status::Partial, ..path }
    }
}
