//! Levels whose format does not say what a wall is: tables of numbers, and editors' files.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use wanhua_grid::{Cell, Grid};

use super::paint::{Area, paint};
use super::question::check_walls_are_plain;
use super::select::names;
use super::words::{GOALS, says_wall};
use super::{Doubt, Label, Run, Thing, Workload};
use crate::error::Result;
use crate::{Frame, Map, Meaning, Object, Place, ReadOptions, Rule, Scale, moves};

/// What a file holds.
pub(crate) struct Level {
    pub(crate) area: Area,
    pub(crate) scale: Scale,
    pub(crate) things: Vec<Thing>,
    /// One for each thing that is an object, in the same order. Their cells are filled in last.
    objects: Vec<Object>,
    pub(crate) workload: Workload,
    /// What a missing project would have told, for a question to end with.
    pub(crate) unseen: Option<String>,
}

impl Label {
    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        let texts = self.name.len() + self.value.as_ref().map_or(0, String::len);
        size_of::<Label>() + texts + self.parts.iter().map(Label::bytes).sum::<usize>()
    }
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
            unseen: None,
        })
    }

    /// Adds a thing. Of two properties with one name the later holds, as a tile's does over its
    /// layer's.
    pub(crate) fn add(&mut self, mut labels: Vec<Label>, runs: Vec<Run>) -> Result<&mut Thing> {
        // Each thing has its own copy of what it inherits.
        self.workload.add(labels.iter().map(Label::bytes).sum())?;
        let mut later = HashSet::new();
        labels.reverse();
        labels.retain(|label| label.kind != "property" || later.insert(label.name.clone()));
        labels.reverse();
        let mut next = 0;
        while let Some(label) = labels.get_mut(next) {
            let parts = std::mem::take(&mut label.parts);
            labels.extend(parts);
            next += 1;
        }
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
    ) -> Result<&mut Thing> {
        let bytes =
            |(name, value): (&String, &String)| 2 * size_of::<String>() + name.len() + value.len();
        self.workload.add(object.properties.iter().map(bytes).sum())?;
        let has_properties = !object.properties.is_empty();
        self.objects.push(object);
        let thing = self.add(labels, runs)?;
        thing.make_object(has_properties);
        Ok(thing)
    }

    /// The editor's numbers for the rows.
    pub(crate) fn rows(&self) -> Range<i32> {
        self.area.origin.y..self.area.origin.y + self.area.height as i32
    }

    /// For each cell in reading order, whether such a thing lies on it.
    fn covered(&self, is_such: impl Fn(&Thing) -> bool) -> Vec<bool> {
        let mut is_covered = vec![false; self.area.width * self.area.height];
        for thing in self.things.iter().filter(|thing| is_such(thing)) {
            self.area.fill(&mut is_covered, thing, true);
        }
        is_covered
    }

    /// Takes some walls for what may be pictures of walls. Those that lie on other walls are
    /// settled by that, and the rest are asked about.
    pub(crate) fn doubt_walls(
        &mut self,
        is_such: impl Fn(&Thing) -> bool,
        doubt: fn(&Label) -> Doubt,
    ) {
        let is_doubted = |thing: &Thing| thing.is_free == Some(false) && is_such(thing);
        let places = (0..self.things.len()).filter(|&place| is_doubted(&self.things[place]));
        let places: Vec<usize> = places.collect();
        if places.is_empty() {
            return;
        }
        places.iter().for_each(|&place| self.things[place].is_free = None);
        let is_wall = self.covered(|thing| thing.is_free == Some(false));
        for place in places {
            let thing = &mut self.things[place];
            if thing.runs.iter().all(|run| !is_wall[self.area.span(run)].contains(&false)) {
                thing.is_free = Some(false);
            } else {
                thing.doubt = thing.labels.iter().find(|label| says_wall(&label.name)).map(doubt);
            }
        }
    }

    /// Adds the cells that have no tile on any layer, as `empty`.
    pub(crate) fn add_empty(&mut self) -> Result<()> {
        let has_tile = self.covered(|thing| !thing.is_object);
        let mut runs = Vec::new();
        for (row, y) in has_tile.chunks(self.area.width).zip(self.rows()) {
            let mut first = Cell::new(self.area.origin.x, y);
            for run in row.chunk_by(bool::eq) {
                if !run[0] {
                    self.workload.hold(size_of::<Run>())?;
                    runs.push(Run { first, length: run.len() as i32 });
                }
                first.x += run.len() as i32;
            }
        }
        self.add(vec![Label::new("tile", "empty")], runs)?.is_free = Some(true);
        Ok(())
    }

    pub(crate) fn into_map(mut self, options: &ReadOptions) -> Result<Map> {
        let workload = &mut std::mem::take(&mut self.workload);
        self.heed(&options.rules);
        let cells = self.area.width * self.area.height;
        check_walls_are_plain(&self.things, &options.rules, cells).map_err(|mut error| {
            error.message.extend(self.unseen.iter().flat_map(|unseen| ["\n", unseen]));
            error
        })?;
        // This comes first, as it refuses objects that would take too long to paint.
        let places = self.places(workload)?;
        let mut objects = std::mem::take(&mut self.objects);
        for (object, thing) in objects.iter_mut().zip(self.object_things()) {
            object.cells = self.cells([thing].into_iter());
        }
        options.check_size(self.area.width, self.area.height)?;
        let frame =
            Frame { origin: self.area.origin, scale: self.scale, in_pixels: options.pixels };
        let own = self.scale.hexagons.map(|hexagons| moves::of_lattice(hexagons.lattice));
        let moves = frame.recount(own.map_or(Ok(options.moves), |own| options.moves_over(own))?);
        let grid = paint(self.area, None, &self.things, &ReadOptions { moves, ..options.clone() })?;
        let mut map = Map { frame, places, objects, ..Map::from(grid) };
        let starts: Vec<&Thing> = self.things.iter().filter(|thing| thing.is_start).collect();
        if let [start] = starts[..] {
            map.start = self.middle(start);
        }
        let goals = || self.things.iter().filter(|thing| thing.marks(GOALS));
        map.goals = self.cells(goals());
        // A gap in the border does not stand in for an end that is marked off the map, or twice.
        if starts.is_empty() == map.start.is_none()
            && goals().next().is_none() == map.goals.is_empty()
        {
            map.end_at_gaps();
        }
        Ok(map.padded()?)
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
