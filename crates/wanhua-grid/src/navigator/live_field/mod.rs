//! A field that is filled in slices, and mended after edits.

mod mending;

use wanhua_search::{Counts, Status};

use super::field::CostRange;
use super::prices;
use crate::bytes::{Decode, Encode};
use crate::cpu::accelerated;
use crate::map::length;
use crate::map::log::Version;
use crate::profile::View;
use crate::search::flood::Flood;
use crate::search::path::extend_path;
use crate::search::straighten::straighten;
use crate::search::tree::TAKES_LINK;
use crate::work::Work;
use crate::{Cell, Engine, Field, GridError, Navigator, Path, Repair, Unit};

/// The greatest size of a source's starting value.
const MOST_START: f64 = 1e9;

/// A [`Field`] that follows edits. A step is about one cell, and a unit that is big or has prices takes
/// several for each unless it is prepared.
///
/// ```
/// use wanhua_grid::{Grid, LiveField, Moves, Navigator, Repair, Unit};
///
/// let mut map = Navigator::new(Grid::new(3, 2, Moves::Four)?);
/// let mut field = LiveField::new(&map, [((0, 0), 0.0)], Unit::new(), f64::INFINITY)?;
/// while field.advance(&map, 100)? == Repair::Pending {}
/// map.block([(1, 0)])?;
/// while field.advance(&map, 100)? == Repair::Pending {}
/// assert_eq!(field.cost((2, 0)), Some(4.0));
/// # Ok::<(), wanhua_grid::GridError>(())
/// ```
#[derive(Clone, Encode, Decode)]
pub struct LiveField {
    sources: Vec<(Cell, f64)>,
    /// They are by the first mending.
    are_sources_sorted: bool,
    unit: Unit,
    range: CostRange,
    flood: Flood,
    /// The map that it has taken in, once it has begun.
    version: Option<Version>,
    /// The places whose paths may be spoiled, and those that are to be seeded once none is left.
    doubted: Vec<Cell>,
    unseeded: Vec<Cell>,
    is_filled: bool,
    steps: u64,
}

impl LiveField {
    /// A field as [`Navigator::field`] makes it, that has yet to take a step. Cells that cost more
    /// than `max_cost` are left out.
    pub fn new(
        navigator: &Navigator,
        sources: impl IntoIterator<Item = (impl Into<Cell>, f64)>,
        unit: Unit,
        max_cost: f64,
    ) -> Result<LiveField, GridError> {
        let checked = |(cell, value): (_, f64)| match navigator.grid().check(cell)? {
            cell if value.abs() <= MOST_START => Ok((cell, value)),
            _ => Err(GridError::StartingValue(value)),
        };
        let sources: Vec<_> = sources.into_iter().map(checked).collect::<Result<_, _>>()?;
        unit.check(&navigator.grid.map)?;
        if max_cost.is_nan() {
            return Err(GridError::Negative { what: "`max_cost`", value: max_cost });
        }
        let base = sources.iter().map(|&(_, value)| value).fold(0.0, f64::min).floor();
        let (flood, version, doubted, unseeded, is_filled) = Default::default();
        Ok(LiveField {
            sources,
            are_sources_sorted: false,
            steps: 0,
            unit,
            range: CostRange { base, max_cost },
            flood,
            version,
            doubted,
            unseeded,
            is_filled,
        })
    }

    /// Fills it, or mends what edits have changed, for about so many steps.
    pub fn advance(&mut self, navigator: &Navigator, steps: u64) -> Result<Repair, GridError> {
        self.advance_while(navigator, steps, || true)
    }

    /// [`LiveField::advance`], which stops early if `go_on`, asked every millisecond or so, says no.
    pub fn advance_while(
        &mut self,
        navigator: &Navigator,
        steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Repair, GridError> {
        let work = &mut Work::asking(&mut go_on).at_most(steps);
        self.work(navigator, None, work)?;
        self.steps += work.spent();
        Ok(Repair::done_if(self.is_filled))
    }

    /// Whether it has yet to be filled or mended. Until then a cost may be missing, or out of date.
    pub fn is_pending(&self, navigator: &Navigator) -> bool {
        !self.is_filled || self.has_missed_edits(navigator)
    }

    /// The steps that [`LiveField::advance`] has taken in all.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// See [`Field::cost`].
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        self.range.cost_of(self.flood.tree.settled_length(cell.into())?)
    }

    /// The cost from each of some cells, and [where to go](Field::next). Even while it is pending, that
    /// is a legal move on the map as it is now.
    pub fn read(
        &self,
        navigator: &Navigator,
        cells: impl IntoIterator<Item = Cell>,
        mut visit: impl FnMut(Option<f64>, Option<Cell>),
    ) -> Result<(), GridError> {
        let is_pending = self.is_pending(navigator);
        navigator.with_view(&self.unit, self.sources.iter().map(|source| source.0), |view| {
            for cell in cells {
                let is_legal = |_: &Cell| {
                    !is_pending
                        || view.is_free(cell) && self.flood.tree.first_move(view, cell).is_some()
                };
                let cost = self.cost(cell);
                visit(cost, cost.and_then(|_| self.flood.tree.next(cell)).filter(is_legal));
            }
        })
    }

    /// What it was made with: its sources, its unit and its `max_cost`.
    pub fn definition(&self) -> (&[(Cell, f64)], &Unit, f64) {
        (&self.sources, &self.unit, self.range.max_cost)
    }

    /// The field as it stands, which follows no more edits.
    pub fn freeze(self) -> Field {
        Field { tree: self.flood.tree, range: self.range }
    }

    pub(super) fn has_missed_edits(&self, navigator: &Navigator) -> bool {
        self.version.is_none_or(|version| !navigator.grid.map.log.is_current(version))
    }

    /// The shortest path from a cell, unless the work is spent before that is known.
    pub(super) fn path(
        &mut self,
        navigator: &Navigator,
        from: Cell,
        work: &mut Work<'_>,
    ) -> Result<Option<Path>, GridError> {
        self.work(navigator, Some(from), work)?;
        let tree = &self.flood.tree;
        if !self.is_filled && !self.has_settled(from) {
            return Ok(None);
        }
        navigator.with_view(&self.unit, std::iter::empty(), |view| {
            let Some(length) = tree.length(from) else {
                let can_begin =
                    view.is_free(from) && self.sources.iter().any(|one| view.is_free(one.0));
                let status = if can_begin { Status::Unreachable } else { Status::Blocked };
                return Some(Path {
                    engine: Engine::Flood,
                    ..Path::none(status, Counts::default())
                });
            };
            let mut path = Path::new(Status::Found, length, Vec::new(), Counts::default());
            let (mut at, mut stretch, mut moves) = (from, vec![from], 0);
            while let Some(next) = tree.next(at) {
                if tree.flow(at) == TAKES_LINK {
                    path.waypoints.append(&mut stretch);
                    path.links.push(path.waypoints.len() - 1);
                }
                extend_path(&mut stretch, next);
                (at, moves) = (next, moves + 1);
            }
            path.waypoints.append(&mut stretch);
            work.spend(moves);
            straighten(view, &mut path);
            Some(Path { engine: Engine::Flood, ..path })
        })
    }

    fn has_settled(&self, cell: Cell) -> bool {
        self.doubted.is_empty() && self.unseeded.is_empty() && self.flood.has_settled(cell)
    }

    /// Works until it is filled, or the path from `wanted` is known.
    fn work(
        &mut self,
        navigator: &Navigator,
        wanted: Option<Cell>,
        work: &mut Work<'_>,
    ) -> Result<(), GridError> {
        if !self.is_pending(navigator) {
            return Ok(());
        }
        // Only a unit that avoids cells has a use for its ends.
        let ends = self.sources.iter().take_while(|_| !self.unit.avoid.is_empty());
        let (unit, ends) = (self.unit.clone(), Vec::from_iter(ends.map(|source| source.0)));
        let outcome = navigator.with_view(&unit, ends.into_iter(), |view| {
            if self.has_missed_edits(navigator) {
                self.take_in_edits(view, work)?;
            }
            if !self.clear_spoiled(view, work) {
                self.version = None;
                self.take_in_edits(view, work)?;
            }
            self.seed(view, work);
            self.spread(view, wanted, work)
        })?;
        outcome.inspect_err(|_| self.version = None)
    }

    fn spread(
        &mut self,
        view: &View<'_>,
        wanted: Option<Cell>,
        work: &mut Work<'_>,
    ) -> Result<(), GridError> {
        let CostRange { base, max_cost } = self.range;
        let longest = length::of_cost((max_cost + length::SLACK - base).max(0.0));
        let (has_links, flood) = (!view.map().links.is_empty(), &mut self.flood);
        let is_stored = view.profile.stored_arcs().is_some();
        let weight = if is_stored { 1 } else { prices::of_unstored_cell(self.unit.class.size) };
        accelerated(
            #[inline(always)]
            || {
                while !work.is_spent() && !wanted.is_some_and(|cell| flood.has_settled(cell)) {
                    if !flood.next_wave(longest) {
                        self.is_filled = true;
                        break;
                    }
                    if view.has_free_swerves() {
                        flood.cells.iter().for_each(|&cell| {
                            flood.tree.prefer_straight_step(view, Cell::unpack(cell))
                        });
                    }
                    flood.spread(view)?;
                    if has_links {
                        flood.follow(view);
                        work.spend(flood.cells.len() / prices::FOLLOWED_A_CELL);
                    }
                    work.spend(weight * flood.cells.len());
                }
                Ok(())
            },
        )
    }
}
