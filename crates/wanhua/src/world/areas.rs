//! Ranges, fields, and the live fields that follow edits.

use wanhua_grid::{Cell, Field, LiveField, Reached, Repair};

use super::handles::{Item, hash_of};
use super::{Call, FieldId, Location, Name, Options, PerCell, Result, World};

/// What a range takes for each cell: in its search, its lists and a binding's copy.
const RANGE_BYTES: usize = 144;

/// What a flood keeps for each cell.
const FIELD_BYTES: usize = 10;

/// The cells that a unit can reach, the cheapest first. It is empty if the unit cannot stand on its start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Range {
    /// The cells.
    pub cells: Vec<Cell>,
    /// The cost of each.
    pub costs: Vec<f64>,
    /// The cell before each on its shortest path; `None` for the start.
    pub parents: Vec<Option<Cell>>,
}

impl Range {
    /// `ok`, or `blocked` if the unit cannot stand on its start.
    pub fn status(&self) -> &'static str {
        if self.cells.is_empty() { "blocked" } else { "ok" }
    }

    /// The cell before each. The start gives itself.
    pub fn parents_or_start(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().zip(&self.parents).map(|(&cell, parent)| parent.unwrap_or(cell))
    }

    /// Every cell of the path from the start to one of its cells, or `None` for any other.
    pub fn path_to(&self, cell: impl Into<Cell>) -> Option<Vec<Cell>> {
        // A parent comes before its children, so one pass from the end finds them all.
        let (mut wanted, mut path) = (Some(cell.into()), Vec::new());
        for (&cell, &parent) in self.cells.iter().zip(&self.parents).rev() {
            if wanted == Some(cell) {
                path.push(cell);
                wanted = parent;
            }
        }
        path.reverse();
        wanted.is_none().then_some(path)
    }
}

/// What a field holds for some cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldValues {
    /// The cells.
    pub cells: Vec<Cell>,
    /// The cost from each to the best source, with that source's value; `None` if there is no path.
    pub costs: Vec<Option<f64>>,
    /// Where to go from each; `None` if there is no path, or if it is best to stay.
    pub next: Vec<Option<Cell>>,
    /// Whether a live field has yet to be filled or mended. Its costs may then be missing or out of
    /// date, but each `next` is a legal move.
    pub pending: bool,
}

impl FieldValues {
    /// Where to go from each cell. One with nowhere to go gives itself.
    pub fn flow(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().zip(&self.next).map(|(&cell, next)| next.unwrap_or(cell))
    }
}

impl Item for LiveField {
    const NOUN: &str = "field";
    const MOST_NAMED: usize = 64;

    fn progress(&self) -> [u64; 2] {
        [self.steps(), 0]
    }
}

impl World {
    /// Every cell that a unit can reach for at most `budget`.
    pub fn range(
        &self,
        from: impl Into<Location>,
        budget: f64,
        options: &Options,
    ) -> Result<Range> {
        let (from, options) =
            (self.to_grid(from.into())?, &*self.options_for(Call::Range, options)?);
        let (unit, stop_at) = (
            self.unit(options)?,
            self.all_to_grid(options.stop_at.iter().flat_map(|cells| &cells.0))?,
        );
        self.room
            .check(self.navigator().most_in_range(budget, &unit).saturating_mul(RANGE_BYTES))?;
        let range = self.navigator().range_with_parents(from, budget, &unit, &stop_at)?;
        let own = |one: Reached| {
            (self.to_own(one.cell), one.cost, one.parent.map(|cell| self.to_own(cell)))
        };
        let (cells, costs, parents) = range.into_iter().map(own).collect();
        Ok(Range { cells, costs, parents })
    }

    /// The nearest cell on which a unit can stand, if there is any.
    pub fn nearest_free(&self, at: impl Into<Location>, options: &Options) -> Result<Option<Cell>> {
        let (at, unit) = (self.to_grid(at.into())?, self.unit_for(Call::NearestFree, options)?);
        Ok(self.navigator().nearest_free(at, &unit)?.map(|cell| self.to_own(cell)))
    }

    /// The cost from every cell to the best of some sources, on the map as it is now. The field is in
    /// cells of the grid, and [`World::field_values`] reads it in the map's own coordinates.
    pub fn field(
        &self,
        sources: impl IntoIterator<Item: Into<Location>>,
        options: &Options,
    ) -> Result<Field> {
        let mut field = self.new_field(sources, &*self.options_for(Call::Field, options)?)?;
        self.settings.watched(|go_on| field.advance_while(self.navigator(), u64::MAX, go_on))?;
        Ok(field.freeze())
    }

    /// What a field holds at some locations, or else at every cell in reading order.
    pub fn field_values(&self, field: &Field, at: Option<&[Location]>) -> Result<FieldValues> {
        let entry = |cell| (field.cost(cell), field.next(cell).map(|next| self.to_own(next)));
        let mut cells = self.cells_or_all(at)?;
        let (costs, next) = cells.iter().copied().map(entry).unzip();
        self.all_to_own(&mut cells);
        Ok(FieldValues { cells, costs, next, pending: false })
    }

    /// A field that follows edits, and has yet to take a step.
    pub fn start_field(
        &mut self,
        sources: impl IntoIterator<Item: Into<Location>>,
        options: &Options,
    ) -> Result<FieldId> {
        let options = &*self.options_for(Call::StartField, options)?;
        let mut field = self.new_field(sources, options)?;
        self.fields.check_name(options.id.as_ref())?;
        self.room.take(self.cell_count().saturating_mul(FIELD_BYTES))?;
        // A slice of no steps takes its memory, so that a later one cannot fail for want of it.
        field.advance(&self.level.navigator, 0)?;
        let seed = hash_of(&field.definition());
        Ok(FieldId(self.fields.add(options.id.clone(), seed, field)))
    }

    /// Fills a live field, or mends what edits have changed, for about so many cells. Says whether
    /// work is left.
    pub fn advance_field(&mut self, field: FieldId, steps: u64) -> Result<bool> {
        let World { fields, settings, level, .. } = self;
        let advance = |field: &mut LiveField| {
            settings.watched(|go_on| field.advance_while(&level.navigator, steps, go_on))
        };
        Ok(fields.change(field.0, advance)?? == Repair::Pending)
    }

    /// What a live field holds at some locations, or else at every cell in reading order.
    pub fn read_field(&self, field: FieldId, at: Option<&[Location]>) -> Result<FieldValues> {
        let (field, mut cells) = (self.fields.get(field.0)?, self.cells_or_all(at)?);
        let (mut costs, mut next) =
            (Vec::with_capacity(cells.len()), Vec::with_capacity(cells.len()));
        field.read(self.navigator(), cells.iter().copied(), |cost, to| {
            costs.push(cost);
            next.push(to.map(|to| self.to_own(to)));
        })?;
        self.all_to_own(&mut cells);
        Ok(FieldValues { cells, costs, next, pending: field.is_pending(self.navigator()) })
    }

    /// The cost and the next cell that a live field holds at a point, or at a place of one cell.
    pub fn read_field_at(
        &self,
        field: FieldId,
        at: impl Into<Location>,
    ) -> Result<(Option<f64>, Option<Cell>)> {
        let (cell, mut entry) = (self.to_grid(at.into())?, (None, None));
        self.fields.get(field.0)?.read(self.navigator(), [cell], |cost, to| {
            entry = (cost, to.map(|to| self.to_own(to)));
        })?;
        Ok(entry)
    }

    /// Whether a live field has yet to be filled or mended.
    pub fn is_field_pending(&self, field: FieldId) -> Result<bool> {
        Ok(self.fields.get(field.0)?.is_pending(self.navigator()))
    }

    /// The live field that was started with this `id`.
    pub fn field_named(&self, name: impl Into<Name>) -> Result<FieldId> {
        self.fields.named(&name.into()).map(FieldId)
    }

    fn new_field(
        &self,
        sources: impl IntoIterator<Item: Into<Location>>,
        options: &Options,
    ) -> Result<LiveField> {
        let sources = self.with_numbers(
            sources,
            "values",
            options.values.as_ref().unwrap_or(&PerCell::All(0.0)),
        )?;
        self.room.check(self.cell_count().saturating_mul(FIELD_BYTES))?;
        let most = options.max_cost.unwrap_or(f64::INFINITY);
        Ok(LiveField::new(self.navigator(), sources, self.unit(options)?, most)?)
    }

    fn cells_or_all(&self, at: Option<&[Location]>) -> Result<Vec<Cell>> {
        at.map_or_else(
            || {
                self.room
                    .check(self.cell_count().saturating_mul(48))
                    .map(|()| self.grid().cells().collect())
            },
            |at| self.all_to_grid(at),
        )
    }
}
