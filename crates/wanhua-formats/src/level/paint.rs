//! Applying the user's rules to the things in a file.

use std::ops::Range;

use wanhua_grid::{Cell, Grid};

use super::select::select;
use super::{Label, Run, Thing};
use crate::error::{FormatError, Result, quote};
use crate::{Map, Meaning, ReadOptions, Rule, memory, moves};

/// The cells of a map, in the editor's numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub(crate) origin: Cell,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Area {
    /// The part of a run that is on the map, as places in reading order.
    pub(super) fn span(&self, run: &Run) -> Range<usize> {
        let y = i64::from(run.first.y) - i64::from(self.origin.y);
        if !(0..self.height as i64).contains(&y) {
            return 0..0;
        }
        let x = i64::from(run.first.x) - i64::from(self.origin.x);
        let place = |x: i64| y as usize * self.width + x.clamp(0, self.width as i64) as usize;
        place(x)..place(x + i64::from(run.length))
    }

    /// The grid's cell at a place in reading order.
    pub(super) fn cell(&self, place: usize) -> Cell {
        Cell::new((place % self.width) as i32, (place / self.width) as i32)
    }

    fn cells(self, thing: &Thing) -> impl Iterator<Item = Cell> {
        thing.runs.iter().flat_map(move |run| self.span(run)).map(move |place| self.cell(place))
    }

    pub(super) fn fill<V: Copy>(&self, cells: &mut [V], thing: &Thing, value: V) {
        thing.runs.iter().for_each(|run| cells[self.span(run)].fill(value));
    }
}

/// Applies the rules to a map whose format has already said what is free. `things` is called only
/// if there are any.
pub(crate) fn repaint(
    map: Map,
    options: &ReadOptions,
    things: impl FnOnce() -> Vec<Thing>,
) -> Result<Map> {
    if options.rules.is_empty() {
        return Ok(map);
    }
    let (width, height) = (map.grid.width(), map.grid.height());
    let area = Area { origin: Cell::default(), width, height };
    Ok(Map { grid: paint(area, Some(&map.grid), &things(), options)?, ..map })
}

/// Applies rules that name a map's places.
pub(crate) fn repaint_places(map: Map, options: &ReadOptions) -> Result<Map> {
    if options.rules.is_empty() {
        return Ok(map);
    }
    // A cost or a kind must not open these.
    let cells = map.places.iter().flat_map(|place| &place.cells);
    let walls =
        cells.filter(|&cell| !map.grid.is_free(cell)).map(|&first| Run { first, length: 1 });
    let walls = Thing { is_free: Some(false), ..Thing::new(Vec::new(), walls.collect()) };
    let things = map.places.iter().map(Thing::from).chain([walls]).collect();
    repaint(map, options, || things)
}

/// Paints in three coats: the ground that rules name, the file's own walls, and the other rules in
/// their order. So naming the ground does not open the walls that stand on it. What no rule names
/// stays as it is on the `old` grid, if there is one.
pub(super) fn paint(
    area: Area,
    old: Option<&Grid>,
    things: &[Thing],
    options: &ReadOptions,
) -> Result<Grid> {
    let chosen = options.rules.iter().map(|rule| Ok((rule, select(rule, things)?)));
    let chosen: Vec<Chosen> = chosen.collect::<Result<_>>()?;
    let (terrain, walls): (Vec<_>, Vec<_>) = chosen.iter().partition(|(rule, _)| rule.is_terrain());
    let lays_floor = |(rule, things): &&&Chosen| {
        rule.meaning == Meaning::Floor && things.iter().any(|(thing, _)| !thing.is_object)
    };
    let (floors, walls) = walls.split_at(walls.iter().take_while(lays_floor).count());

    let mut free = match old {
        Some(old) => old.cells().map(|cell| old.is_free(cell)).collect(),
        None => vec![floors.is_empty(); area.width * area.height],
    };
    let ground = || floors.iter().chain(&terrain).flat_map(|(_, things)| things);
    ground().for_each(|(thing, _)| area.fill(&mut free, thing, true));
    for wall in things.iter().filter(|thing| thing.is_free == Some(false)) {
        area.fill(&mut free, wall, false);
    }
    for (rule, things) in walls {
        let is_free = rule.meaning == Meaning::Floor;
        things.iter().for_each(|(thing, _)| area.fill(&mut free, thing, is_free));
    }

    let is_free = |cell: Cell| free[cell.y as usize * area.width + cell.x as usize];
    let moves = old.map_or(options.moves, Grid::moves);
    let mut grid = Grid::from_fn(area.width, area.height, moves, is_free)?;
    if let Some(old) = old {
        moves::check_copy(old)?;
        moves::copy_layers(old, &mut grid, (0, 0))?;
    }
    terrain.into_iter().try_for_each(|chosen| add_terrain(&mut grid, area, chosen))?;
    Ok(grid)
}

/// A rule, and the things that it names.
type Chosen<'a> = (&'a Rule, Vec<(&'a Thing, &'a Label)>);

fn add_terrain(grid: &mut Grid, area: Area, (rule, things): &Chosen) -> Result<()> {
    let cells = || things.iter().flat_map(|(thing, _)| area.cells(thing));
    let runs = things.iter().flat_map(|(thing, _)| &thing.runs);
    let changes = runs.map(|run| area.span(run).len()).fold(0, usize::saturating_add);
    let kept = if matches!(rule.meaning, Meaning::Cost(_)) { size_of::<f64>() } else { 1 };
    memory::check_layer(grid, kept, changes)?;
    let set = match rule.meaning {
        Meaning::Wall | Meaning::Floor => Ok(()),
        Meaning::Kind(kind) => grid.set_kinds(cells().map(|cell| (cell, kind))),
        Meaning::Cost(Some(cost)) => grid.set_costs(cells().map(|cell| (cell, cost))),
        Meaning::Cost(None) => grid.set_costs(own_costs(grid, area, things)?),
    };
    set.map_err(|error| {
        let is_own = rule.meaning == Meaning::Cost(None);
        let remedy = if is_own { "; if it marks walls, pass it to --wall" } else { "" };
        FormatError::new(format!("in {}, {error}{remedy}", quote(&rule.what)))
    })
}

/// The numbers that things hold, as the costs of their free cells. A wall's number may be anything.
fn own_costs(grid: &Grid, area: Area, things: &[(&Thing, &Label)]) -> Result<Vec<(Cell, f64)>> {
    let mut costs = Vec::new();
    for (thing, label) in things {
        let held = label.value.as_ref().unwrap_or(&label.name);
        let number = held.parse().ok().filter(|_| label.is_on()).ok_or_else(|| {
            let (name, shown) = (&label.name, quote(held));
            FormatError::new(if label.is_on() {
                format!("{shown} is no cost; give one, as in `--cost {name}=2`")
            } else {
                format!(
                    "in `{name}`, a cost of {shown} is out of range; if it marks walls, pass \
                     `--wall {name}={held}`"
                )
            })
        });
        for cell in area.cells(thing).filter(|cell| grid.is_free(cell)) {
            costs.push((cell, number.clone()?));
        }
    }
    Ok(costs)
}
