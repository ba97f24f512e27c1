//! All that leads one agent: the start of its path, and a window that slides along it.
//!
//! While the agent meets nobody, the window shows the path alone. Otherwise it is flooded from the last
//! of the path's cells that it holds, so that every cell near the agent has its best steps.

use wanhua_grid::bytes::{Decode, Encode};
use wanhua_grid::{Arcs, Cell};
use wanhua_search::prefetch::prefetch_one;

use super::plane::SIDE;
use super::window::{Window, WindowCells};
use crate::graph::{Graph, Node};

/// An agent keeps so many steps of its path, and then asks again.
const MOST_STEPS: usize = 1000;
/// A window holds at most so many of them, over at most so many columns or rows.
const MOST_IN_WINDOW: usize = 64;
const SPAN: i32 = 26;
/// It slides on when so few are left, or a third of them.
const LEAST_AHEAD: usize = 10;

/// The corner of a window that holds no cell.
const NOWHERE: Cell = Cell::new(i32::MIN / 2, 0);

/// What comes after the steps that are kept.
#[derive(Clone, Copy, Default, PartialEq, Encode, Decode)]
pub(in crate::live) enum Ending {
    #[default]
    Nothing,
    MoreSteps,
    /// From one node to another.
    Link(Node, Node),
}

/// Steps from a cell, each by its direction.
#[derive(Clone, Default, Encode, Decode)]
pub(in crate::live) struct Steps {
    pub(in crate::live) start: Cell,
    pub(in crate::live) directions: Vec<u8>,
    pub(in crate::live) ending: Ending,
}

impl Steps {
    #[inline(always)]
    fn cells(&self, skipped: usize, from: Cell) -> impl Iterator<Item = Cell> + Clone {
        let step = |at: &mut Cell, &direction: &u8| {
            *at = *at + Arcs::offset(direction.into());
            Some(*at)
        };
        std::iter::once(from).chain(self.directions[skipped..].iter().scan(from, step))
    }

    pub(in crate::live) fn is_full(&self) -> bool {
        self.directions.len() > MOST_STEPS
    }

    /// Drops the steps before a cell, and says whether they come to it.
    pub(in crate::live) fn skip_to(&mut self, cell: Cell) -> bool {
        let place = self.cells(0, self.start).position(|at| at == cell);
        if let Some(place) = place {
            self.directions.drain(..place);
            self.start = cell;
        }
        place.is_some()
    }
}

#[derive(Clone, Default, Encode, Decode)]
pub(in crate::live) struct Guide {
    window: Option<Box<Window>>,
    corner: Cell,
    /// The last of the path's cells in the window.
    target: Cell,
    is_flooded: bool,
    /// The steps after which the window should slide on, unless it holds the path's end.
    pub(in crate::live) steps_left: Option<u8>,
    /// The path's `start` moves on with the window, over so many of its directions.
    path: Steps,
    walked: u16,
}

/// The part of a path that fits a window.
#[derive(Clone, Copy)]
pub(in crate::live) struct Stretch {
    pub(in crate::live) corner: Cell,
    target: Cell,
    steps: usize,
}

impl Guide {
    pub(in crate::live) fn follow(&mut self, mut path: Steps) {
        if path.is_full() {
            path.directions.truncate(MOST_STEPS);
            path.ending = Ending::MoreSteps;
        }
        path.directions.shrink_to_fit();
        (self.path, self.walked) = (path, 0);
    }

    /// Leads nowhere from now on.
    pub(in crate::live) fn clear(&mut self, at: Cell) {
        let (path, corner) = (Steps { start: at, ..Steps::default() }, NOWHERE);
        *self = Guide { window: self.window.take(), path, corner, target: at, ..Guide::default() };
    }

    pub(in crate::live) fn is_flooded(&self) -> bool {
        self.is_flooded
    }

    pub(in crate::live) fn target(&self) -> Cell {
        self.target
    }

    /// Where its steps end, if they go on by a link.
    pub(in crate::live) fn link_start(&self) -> Option<Node> {
        if let Ending::Link(from, _) = self.path.ending { Some(from) } else { None }
    }

    /// What comes next for an agent on a cell, if the steps end there.
    #[inline(always)]
    pub(in crate::live) fn ending_at(&self, at: Cell) -> Option<Ending> {
        (at == self.target && self.steps_left.is_none()).then_some(self.path.ending)
    }

    /// The directions that lead on from a cell. A flood tells of diagonals only if it is asked to.
    #[inline(always)]
    pub(in crate::live) fn downhill(&self, at: Cell, diagonals: bool) -> u8 {
        let place = at + (-self.corner.x, -self.corner.y);
        match &self.window {
            None => 0,
            Some(window) if !self.is_flooded => window.drawn(place),
            Some(window) if diagonals => window.with_diagonals(place),
            Some(window) => window.straight(place),
        }
    }

    #[inline(always)]
    pub(in crate::live) fn prefetch(&self, y: i32) {
        if let Some(window) = &self.window {
            window.prefetch(y - self.corner.y);
        }
    }

    /// Asks for the memory that a slide reads and writes.
    #[inline(always)]
    pub(in crate::live) fn prefetch_slide(&self) {
        let ahead = self.path.directions.iter().skip(self.walked.into());
        ahead.step_by(MOST_IN_WINDOW).take(2).for_each(prefetch_one);
        (1..SIDE as i32).step_by(8).for_each(|y| self.prefetch(self.corner.y + y + 2));
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.path.cells(self.walked.into(), self.path.start)
    }

    /// The cell of the path ahead that is nearest to an agent, and the steps before it.
    fn nearest(&self, at: Cell) -> (usize, Cell) {
        let mut nearest = (u32::MAX, 0, at);
        for (steps, cell) in self.cells().take(MOST_IN_WINDOW + 1).enumerate() {
            let distance = cell.x.abs_diff(at.x) + cell.y.abs_diff(at.y);
            if distance <= nearest.0 {
                nearest = (distance, steps, cell);
            }
        }
        (usize::from(self.walked) + nearest.1, nearest.2)
    }

    /// That cell, and the directions from there, if they lead all the way.
    pub(in crate::live) fn rest(&self, at: Cell) -> Option<(Cell, &[u8])> {
        let (walked, cell) = self.nearest(at);
        (self.path.ending == Ending::Nothing).then(|| (cell, &self.path.directions[walked..]))
    }

    /// Moves the path's start to that cell, and says whether the agent is on it.
    pub(in crate::live) fn catch_up(&mut self, at: Cell) -> bool {
        let (walked, start) = self.nearest(at);
        (self.walked, self.path.start) = (walked as u16, start);
        start == at
    }

    /// As much of the path as fits one window with an agent; `None` if it is too far off.
    pub(in crate::live) fn stretch(&self, at: Cell) -> Option<Stretch> {
        let (mut low, mut high, mut stretch) = (at, at, None);
        for (steps, target) in self.cells().take(MOST_IN_WINDOW + 1).enumerate() {
            low = Cell::new(low.x.min(target.x), low.y.min(target.y));
            high = Cell::new(high.x.max(target.x), high.y.max(target.y));
            if (high.x - low.x).max(high.y - low.y) > SPAN {
                // A few steps would give another target from each cell, and might lead to and fro.
                return stretch.filter(|_| steps > LEAST_AHEAD);
            }
            let [x, y] = [low.x + high.x, low.y + high.y].map(|sum| (sum + 1 - SIDE as i32) >> 1);
            stretch = Some(Stretch { corner: Cell::new(x, y), target, steps });
        }
        stretch
    }

    /// The cells of a stretch.
    pub(in crate::live) fn cells_of(&self, stretch: Stretch) -> impl Iterator<Item = Cell> {
        self.cells().take(stretch.steps + 1)
    }

    /// Whether edits have left all the steps of a stretch.
    pub(in crate::live) fn is_open(&self, graph: &Graph, stretch: Stretch) -> bool {
        let directions = &self.path.directions[self.walked.into()..][..stretch.steps];
        self.cells()
            .zip(directions)
            .all(|(at, step)| graph.steps(graph.node_of(at)) >> step & 1 != 0)
    }

    /// Shows a stretch alone.
    pub(in crate::live) fn draw(&mut self, stretch: Stretch) {
        let mut window = Window::BLANK;
        let directions = &self.path.directions[self.walked.into()..][..stretch.steps];
        for (at, &direction) in self.cells().zip(directions) {
            window.draw(at + (-stretch.corner.x, -stretch.corner.y), direction.into());
        }
        *self.slide_to(stretch, false) = window;
    }

    /// See [`Window::flood`].
    #[inline(always)]
    pub(in crate::live) fn flood(
        &mut self,
        stretch: Stretch,
        ground: &WindowCells,
        at: Cell,
    ) -> Result<u32, u32> {
        let [target, at] =
            [stretch.target, at].map(|cell| cell + (-stretch.corner.x, -stretch.corner.y));
        self.slide_to(stretch, true).flood(ground, target, at)
    }

    fn slide_to(
        &mut self,
        Stretch { corner, target, steps }: Stretch,
        is_flooded: bool,
    ) -> &mut Window {
        let has_more = usize::from(self.walked) + steps < self.path.directions.len();
        self.steps_left = has_more.then_some((steps - LEAST_AHEAD.min(steps / 3)) as u8);
        (self.corner, self.target, self.is_flooded) = (corner, target, is_flooded);
        self.window.get_or_insert_with(|| Box::new(Window::BLANK))
    }
}
