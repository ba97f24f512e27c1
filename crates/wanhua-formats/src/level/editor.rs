//! Levels whose format does not say what a wall is: tables of numbers, and editors' files.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use wanhua_grid::{Cell, Grid};

use super::paint::{Area, paint};
use super::select::{holdings, names, select};
use super::words::{GOALS, STARTS, says_wall};
use super::{Label, Run, Tally, Thing, Workload};
use crate::error::{FormatError, Result};
use crate::{Frame, Map, Meaning, Object, Place, ReadOptions, Rule, Scale};

/// What a file holds.
pub(crate) struct Level {
    area: Area,
    pub(crate) scale: Scale,
    pub(crate) things: Vec<Thing>,
    /// One for each thing that is an object, in the same order. Their cells are filled in last.
    objects: Vec<Object>,
    pub(crate) workload: Workload,
}

impl Level {
    pub(crate) fn new(origin: Cell, width: usize, height: usize) -> Result<Level> {
        Grid::check_size(width, height)?;
        let area = Area { origin, width, height };
        Ok(Level {
            area,
            scale: Scale::default(),
            things: Vec::new(),
            objects: Vec::new(),
            workload: Workload::default(),
        })
    }

    /// Adds a thing. Of two properties with one name the later holds, as a tile's does over its
    /// layer's.
    pub(crate) fn add(&mut self, mut labels: Vec<Label>, runs: Vec<Run>) -> Result<&mut Thing> {
        // Each thing has its own copy of what it inherits.
        let bytes = |label: &Label| {
            size_of::<Label>() + label.name.len() + label.value.as_ref().map_or(0, String::len)
        };
        self.workload.add(labels.iter().map(bytes).sum())?;
        let mut later = HashSet::new();
        labels.reverse();
        labels.retain(|label| label.kind != "property" || later.insert(label.name.clone()));
        labels.reverse();
        let last = self.things.len();
        self.things.push(Thing::new(labels, runs));
        Ok(&mut self.things[last])
    }

    /// Adds an object or an entity.
    pub(crate) fn add_object(
        &mut self,
        object: Object,
        labels: Vec<Label>,
        runs: Vec<Run>,
    ) -> Result<()> {
        let bytes =
            |(name, value): (&String, &String)| 2 * size_of::<String>() + name.len() + value.len();
        self.workload.add(object.properties.iter().map(bytes).sum())?;
        self.add(labels, runs)?.make_object();
        self.objects.push(object);
        Ok(())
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

    pub(crate) fn into_map(mut self, options: &ReadOptions) -> Result<Map> {
        let workload = &mut std::mem::take(&mut self.workload);
        self.heed(&options.rules);
        if options.rules.iter().all(Rule::is_terrain) {
            self.check_walls_are_plain(&options.rules)?;
        }
        // This comes first, as it refuses objects that would take too long to paint.
        let places = self.places(workload)?;
        let grid = paint(self.area, None, &self.things, options)?;
        let frame =
            Frame { origin: self.area.origin, scale: self.scale, in_pixels: options.pixels };
        let mut objects = std::mem::take(&mut self.objects);
        for (object, thing) in objects.iter_mut().zip(self.object_things()) {
            object.cells = self.cells([thing].into_iter());
        }
        let mut map = Map { frame, places, objects, ..Map::from(grid) };
        if let [start] = self.things.iter().filter(|t| t.marks(STARTS)).collect::<Vec<_>>()[..] {
            map.start = self.middle(start);
        }
        let goals = self.things.iter().filter(|thing| thing.marks(GOALS));
        map.goals = self.cells(goals);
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

    fn object_things(&self) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(|thing| thing.is_object)
    }

    /// A place for each name and class of object, and for each layer of them.
    fn places(&self, workload: &mut Workload) -> Result<Vec<Place>> {
        let mut order = Vec::new();
        let mut members: HashMap<&str, Vec<&Thing>> = HashMap::new();
        for object in self.object_things() {
            let layers = object.labels.iter().filter(|label| label.kind == "layer");
            for name in object.own_names().chain(layers.map(|label| label.name.as_str())) {
                let members = members.entry(name).or_insert_with(|| {
                    order.push(name);
                    Vec::new()
                });
                members.push(object);
            }
        }
        // All are counted before any takes memory, and each object once more for its own cells.
        let copies = members.values().flatten().copied().chain(self.object_things());
        for run in copies.flat_map(|object| &object.runs) {
            workload.add(size_of::<Cell>() * self.area.span(run).len().max(1))?;
        }
        let place = |name| Place::new(name, self.cells(members[name].iter().copied()));
        Ok(order.into_iter().map(place).filter(|place| !place.cells.is_empty()).collect())
    }

    /// The grid's cells under some things, each once, in reading order.
    fn cells<'a>(&self, things: impl Iterator<Item = &'a Thing>) -> Vec<Cell> {
        let runs = things.flat_map(|thing| &thing.runs);
        let mut spans: Vec<_> = runs.map(|run| self.area.span(run)).collect();
        spans.sort_by_key(|span| span.start);
        let (mut cells, mut done) = (Vec::new(), 0);
        for span in spans {
            cells.extend((span.start.max(done)..span.end).map(|place| self.area.cell(place)));
            done = done.max(span.end);
        }
        cells
    }

    fn middle(&self, thing: &Thing) -> Option<Cell> {
        let spans = thing.runs.iter().map(|run| self.area.span(run));
        let spans: Vec<_> = spans.filter(|span| !span.is_empty()).collect();
        spans.get(spans.len() / 2).map(|span| self.area.cell(span.start + span.len() / 2))
    }
}
