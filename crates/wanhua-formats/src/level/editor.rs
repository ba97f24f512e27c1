//! Levels whose format does not say what a wall is: tables of numbers, and editors' files.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use wanhua_grid::{Cell, Grid};

use super::paint::{Area, paint};
use super::select::{holdings, names, select};
use super::{Label, Run, Tally, Thing};
use crate::error::{FormatError, Result};
use crate::{Frame, Map, Meaning, Place, ReadOptions, Rule, Scale};

/// What a file holds.
pub(crate) struct Level {
    area: Area,
    pub(crate) scale: Scale,
    pub(crate) things: Vec<Thing>,
}

/// Counts the cells that a file asks us to unpack or draw, since a small file can ask for any number.
#[derive(Default)]
pub(crate) struct Workload(usize);

impl Workload {
    const LIMIT: usize = 2 * Grid::MAX_SIDE * Grid::MAX_SIDE;

    pub(crate) fn add(&mut self, cells: usize) -> Result<()> {
        self.0 = self.0.saturating_add(cells);
        if self.0 <= Self::LIMIT {
            return Ok(());
        }
        Err(FormatError::new(format!(
            "the layers and objects cover more than {} cells in all; split the level",
            Self::LIMIT
        )))
    }
}

/// Whether a name is one of some words, apart from letter case, a plural and the word `layer`.
fn is_among(name: &str, words: &[&str]) -> bool {
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    let name = name.to_ascii_lowercase();
    let is_word = |name: &str| words.contains(&name.strip_suffix('s').unwrap_or(name));
    is_word(&name) || name.strip_suffix("layer").is_some_and(is_word)
}

/// Whether a name is meant to mark all that blocks, as `Collisions` is and `Walls` may not be.
pub(crate) fn says_solid(name: &str) -> bool {
    is_among(name, &["collision", "collider", "collide", "solid", "blocked", "impassable"])
}

pub(crate) fn says_wall(name: &str) -> bool {
    says_solid(name) || is_among(name, &["wall", "obstacle"])
}

pub(crate) fn says_floor(name: &str) -> bool {
    is_among(name, &["floor", "ground", "background"])
}

const STARTS: &[&str] = &["start", "player", "playerstart", "spawn", "playerspawn"];
const GOALS: &[&str] = &["goal", "end", "exit", "finish"];

impl Thing {
    /// An object or an entity. One that marks an end blocks nothing.
    pub(crate) fn object(labels: Vec<Label>, runs: Vec<Run>) -> Thing {
        let mut thing = Thing { is_object: true, ..Thing::new(labels, runs) };
        if thing.marks(STARTS) || thing.marks(GOALS) {
            thing.is_free = Some(true);
        } else if thing.says(says_wall) {
            thing.is_free = Some(false);
        }
        thing
    }

    /// Whether its layer, its class or a property that is on has such a name.
    pub(crate) fn says(&self, is_such: fn(&str) -> bool) -> bool {
        let counts = |label: &&Label| label.kind != "tileset" && label.is_on();
        self.labels.iter().filter(counts).any(|label| is_such(&label.name))
    }

    fn own_names(&self) -> impl Iterator<Item = &str> {
        let is_own = |label: &&Label| matches!(label.kind, "object" | "entity");
        self.labels.iter().filter(is_own).map(|label| label.name.as_str())
    }

    fn marks(&self, words: &[&str]) -> bool {
        self.is_object && self.own_names().any(|name| is_among(name, words))
    }
}

impl Level {
    pub(crate) fn new(origin: Cell, width: usize, height: usize) -> Result<Level> {
        Grid::check_size(width, height)?;
        let area = Area { origin, width, height };
        Ok(Level { area, scale: Scale::default(), things: Vec::new() })
    }

    /// The editor's numbers for the rows.
    pub(crate) fn rows(&self) -> Range<i32> {
        self.area.origin.y..self.area.origin.y + self.area.height as i32
    }

    /// Adds the cells that have no tile on any layer, as `empty`.
    pub(crate) fn add_empty(&mut self) {
        let mut is_empty = vec![true; self.area.width * self.area.height];
        for tile in self.things.iter().filter(|thing| !thing.is_object) {
            self.area.fill(&mut is_empty, tile, false);
        }
        let mut tally = Tally::new();
        for (row, y) in is_empty.chunks(self.area.width).zip(self.rows()) {
            tally.add_row(Cell::new(self.area.origin.x, y), row);
        }
        let empty =
            Thing::new(vec![Label::new("tile", "empty")], std::mem::take(tally.runs_of(true)));
        self.things.push(Thing { is_free: Some(true), ..empty });
    }

    pub(crate) fn into_map(
        mut self,
        options: &ReadOptions,
        workload: &mut Workload,
    ) -> Result<Map> {
        self.heed(&options.rules);
        if options.rules.iter().all(Rule::is_terrain) {
            self.check_walls_are_plain(&options.rules)?;
        }
        // This comes first, as it refuses objects that would take too long to paint.
        let places = self.places(workload)?;
        let grid = paint(self.area, None, &self.things, options)?;
        let frame =
            Frame { origin: self.area.origin, scale: self.scale, in_pixels: options.pixels };
        let mut map = Map { frame, places, ..Map::from(grid) };
        if let [start] = self.things.iter().filter(|t| t.marks(STARTS)).collect::<Vec<_>>()[..] {
            map.start = self.middle(start);
        }
        let goals = self.things.iter().filter(|thing| thing.marks(GOALS));
        map.goals = self.cells(goals, workload)?;
        map.end_at_gaps();
        Ok(map)
    }

    /// Whoever calls `Obstacles` a floor, or gives it a cost, does not mean it for a wall.
    fn heed(&mut self, rules: &[Rule]) {
        let is_opened = |label: &Label| {
            let opens = |rule: &Rule| rule.meaning != Meaning::Wall && names(&rule.what, label);
            says_wall(&label.name) && rules.iter().any(opens)
        };
        for wall in self.things.iter_mut().filter(|thing| thing.is_free == Some(false)) {
            wall.is_free = Some(wall.labels.iter().any(is_opened));
        }
    }

    /// Asks the user about whatever neither the file's own names nor the terrain rules explain.
    fn check_walls_are_plain(&self, terrain: &[Rule]) -> Result<()> {
        let mut priced = HashSet::new();
        for rule in terrain {
            let things = select(rule, &self.things)?;
            priced.extend(things.into_iter().map(|(thing, _)| std::ptr::from_ref(thing)));
        }
        let has_walls = self.things.iter().any(|thing| thing.is_free == Some(false));
        // A level of one layer called `Ground` has its walls somewhere.
        let doubts_all = !has_walls && terrain.is_empty();
        let is_open = |thing: &&Thing| {
            (thing.is_free.is_none() || doubts_all)
                && !thing.runs.is_empty()
                && !priced.contains(&std::ptr::from_ref(*thing))
        };
        let likeliest = |thing: &&Thing| (thing.is_free.is_some(), thing.is_object);
        let Some(open) = self.things.iter().filter(is_open).min_by_key(likeliest) else {
            return Ok(());
        };
        let Label { kind, name, .. } = &open.labels[0];
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
        let example =
            if is_plain { format!("{kind}:{name}") } else { format!("\"{kind}:{name}\"") };
        let question = match (has_walls, open.is_object) {
            (true, true) => "say what else blocks the way, besides the walls",
            (true, false) => "say what else is wall, besides what is named so",
            (false, _) => "say what is wall",
        };
        Err(FormatError::new(format!(
            "{question}: pass --wall with any name below, as in `--wall {example}`, or \
             `--wall none`; --floor names what is free. {}",
            holdings(&self.things)
        )))
    }

    /// A place for each name and class of object, and for each layer of them.
    fn places(&self, workload: &mut Workload) -> Result<Vec<Place>> {
        let mut order = Vec::new();
        let mut members: HashMap<&str, Vec<&Thing>> = HashMap::new();
        for object in self.things.iter().filter(|thing| thing.is_object) {
            let layers = object.labels.iter().filter(|label| label.kind == "layer");
            for name in object.own_names().chain(layers.map(|label| label.name.as_str())) {
                let members = members.entry(name).or_insert_with(|| {
                    order.push(name);
                    Vec::new()
                });
                members.push(object);
            }
        }
        let mut places = Vec::new();
        for name in order {
            let cells = self.cells(members[name].iter().copied(), workload)?;
            places.extend((!cells.is_empty()).then(|| Place { name: name.to_owned(), cells }));
        }
        Ok(places)
    }

    /// The grid's cells under some things, each once, in reading order.
    fn cells<'a>(
        &self,
        things: impl Iterator<Item = &'a Thing>,
        workload: &mut Workload,
    ) -> Result<Vec<Cell>> {
        let runs = things.flat_map(|thing| &thing.runs);
        let mut spans: Vec<_> = runs.map(|run| self.area.span(run)).collect();
        workload.add(spans.iter().map(Range::len).sum())?;
        spans.sort_by_key(|span| span.start);
        let (mut cells, mut done) = (Vec::new(), 0);
        for span in spans {
            cells.extend((span.start.max(done)..span.end).map(|place| self.area.cell(place)));
            done = done.max(span.end);
        }
        Ok(cells)
    }

    fn middle(&self, thing: &Thing) -> Option<Cell> {
        let spans = thing.runs.iter().map(|run| self.area.span(run));
        let spans: Vec<_> = spans.filter(|span| !span.is_empty()).collect();
        spans.get(spans.len() / 2).map(|span| self.area.cell(span.start + span.len() / 2))
    }
}
