//! Maps of the Tiled editor, as TMX or JSON.

mod model;
mod objects;
mod tiles;
mod tmx;
mod xml;

use std::collections::HashMap;
use std::rc::Rc;

use wanhua_grid::Cell;

use self::model::{Document, Layer, Object, Property, Tile, Tileset};
use self::objects::Projection;
use crate::error::{FormatError, Result};
use crate::level::shape::Point;
use crate::level::{Label, Level, Thing, Workload, says_floor, says_solid, says_wall};
use crate::reading::{Companions, fetch};
use crate::{Map, ReadOptions, json, lines};

pub(crate) fn read(text: &str, options: &ReadOptions, companions: Companions<'_>) -> Result<Map> {
    let mut map = parse_document(text)?;
    let projection = Projection::of(&map)?;
    let mut files = Files { companions, tilesets: HashMap::new(), templates: HashMap::new() };
    let tilesets = files.open_tilesets(std::mem::take(&mut map.tilesets), "")?;
    let mut level = empty_level(&map)?;
    level.scale = projection.scale;
    let size = [map.width, map.height];
    let mut reader =
        Reader { level, size, projection, tilesets, files, workload: Workload::default() };
    reader.add_layers(&map.layers, &[], [0.0, 0.0])?;

    let Reader { mut level, tilesets, mut workload, .. } = reader;
    // Where a map marks its collisions, its other tiles are only pictures.
    let is_marked = level.things.iter().any(|thing| thing.says(says_solid));
    for tile in level.things.iter_mut().filter(|thing| !thing.is_object) {
        let is_floor = is_marked || tile.says(says_floor);
        tile.is_free = if tile.says(says_wall) { Some(false) } else { is_floor.then_some(true) };
    }
    // Rules may name what the tilesets have and this map does not use.
    for (_, tileset) in &tilesets.0 {
        let unused = |tile: &Tile| Thing::new(tile_labels(tileset, tile.id), Vec::new());
        level.things.extend(tileset.tiles.iter().map(unused));
    }
    level.add_empty();
    level.into_map(options, &mut workload)
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

fn parse_document(text: &str) -> Result<Document> {
    if is_xml(text) { tmx::document(xml::parse(text)?) } else { json::parse("Tiled file", text) }
}

fn parse_tileset(text: &str) -> Result<Tileset> {
    if is_xml(text) { tmx::tileset(&xml::parse(text)?) } else { json::parse("tileset", text) }
}

/// A level of the map's size or, if the map is infinite, one that holds all its chunks.
fn empty_level(map: &Document) -> Result<Level> {
    let mut layers: Vec<&Layer> = map.layers.iter().collect();
    let (mut least, mut past) = ([i64::MAX; 2], [i64::MIN; 2]);
    while let Some(layer) = layers.pop() {
        layers.extend(&layer.layers);
        for chunk in &layer.chunks {
            let sides = [(chunk.x, chunk.width), (chunk.y, chunk.height)];
            for (axis, (start, length)) in sides.into_iter().enumerate() {
                if start.unsigned_abs() > 1 << 29 {
                    return Err(FormatError::new(format!("a chunk at {start} is too far from 0")));
                }
                least[axis] = least[axis].min(start.into());
                past[axis] = past[axis].max(i64::from(start) + i64::from(length));
            }
        }
    }
    if least > past {
        return Level::new(Cell::default(), map.width, map.height);
    }
    let [width, height] = [0, 1].map(|axis| (past[axis] - least[axis]) as usize);
    Level::new(least.map(|start| start as i32).into(), width, height)
}

/// Tilesets, each with the number of its first tile, in order.
struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    /// A tile's tileset, and its labels.
    fn find(&self, gid: u32) -> Result<(&Tileset, Vec<Label>)> {
        let gid = gid & tiles::UNFLIPPED;
        let earlier = &self.0[..self.0.partition_point(|&(first, _)| first <= gid)];
        let missing = || FormatError::new(format!("tile {gid} is in none of the map's tilesets"));
        let (first, tileset) = earlier.last().ok_or_else(missing)?;
        Ok((tileset, tile_labels(tileset, gid - first)))
    }
}

/// `id` is the number that the editor shows, which starts at 0 in each tileset.
fn tile_labels(tileset: &Tileset, id: u32) -> Vec<Label> {
    let mut labels = vec![Label::new("tile", id), Label::new("tileset", &tileset.name)];
    if let Ok(found) = tileset.tiles.binary_search_by_key(&id, |tile| tile.id) {
        let tile = &tileset.tiles[found];
        describe(&mut labels, "class", &tile.class, &tile.properties);
        let has_shape = tile.objectgroup.as_ref().is_some_and(|shapes| !shapes.objects.is_empty());
        labels.extend(has_shape.then(|| Label::new("tile", "shaped")));
    }
    labels
}

fn describe(labels: &mut Vec<Label>, kind: &'static str, name: &str, properties: &[Property]) {
    labels.extend((!name.is_empty()).then(|| Label::new(kind, name)));
    for property in properties {
        json::add_property(labels, &property.name, &property.value);
    }
}

/// The files that a map names, each read once.
struct Files<'a> {
    companions: Companions<'a>,
    tilesets: HashMap<String, Rc<Tileset>>,
    templates: HashMap<String, Rc<(Object, Tilesets)>>,
}

impl Files<'_> {
    fn parse<T>(&mut self, what: &str, path: &str, parse: fn(&str) -> Result<T>) -> Result<T> {
        let bytes = fetch(self.companions, what, path)?;
        parse(&lines::decode(&bytes)).map_err(|error| error.within(path))
    }

    /// Reads the tilesets that are files, in the folder of the file that names them.
    fn open_tilesets(&mut self, tilesets: Vec<Tileset>, folder: &str) -> Result<Tilesets> {
        let sorted = |mut tileset: Tileset| {
            tileset.tiles.sort_by_key(|tile| tile.id);
            Rc::new(tileset)
        };
        let mut opened = Vec::new();
        for tileset in tilesets {
            let Some(path) = tileset.source.as_ref().map(|source| format!("{folder}{source}"))
            else {
                opened.push((tileset.firstgid, sorted(tileset)));
                continue;
            };
            if !self.tilesets.contains_key(&path) {
                let parsed = self.parse("tileset", &path, parse_tileset)?;
                self.tilesets.insert(path.clone(), sorted(parsed));
            }
            opened.push((tileset.firstgid, self.tilesets[&path].clone()));
        }
        opened.sort_by_key(|&(first, _)| first);
        Ok(Tilesets(opened))
    }

    fn template(&mut self, path: &str) -> Result<Rc<(Object, Tilesets)>> {
        if !self.templates.contains_key(path) {
            let template = self.parse("template", path, parse_document)?;
            let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
            let tilesets = self.open_tilesets(template.tileset.into_iter().collect(), folder)?;
            let empty = || FormatError::new("the template has no object").within(path);
            let object = template.object.ok_or_else(empty)?;
            self.templates.insert(path.to_owned(), Rc::new((object, tilesets)));
        }
        Ok(self.templates[path].clone())
    }
}

struct Reader<'a> {
    level: Level,
    size: [usize; 2],
    projection: Projection,
    tilesets: Tilesets,
    files: Files<'a>,
    workload: Workload,
}

impl Reader<'_> {
    /// Adds layers, whose groups give them these labels and this offset.
    fn add_layers(&mut self, layers: &[Layer], groups: &[Label], offset: Point) -> Result<()> {
        for layer in layers {
            let mut labels = [&[Label::new("layer", &layer.name)], groups].concat();
            describe(&mut labels, "class", &layer.class, &layer.properties);
            let offset = [offset[0] + layer.offsetx, offset[1] + layer.offsety];
            // A tile keeps its cell's numbers wherever its layer is drawn.
            let tiles = tiles::tally(layer, self.size, &mut self.workload)?.values;
            for (gid, runs) in tiles.into_iter().filter(|&(gid, _)| gid != 0) {
                let labels = overlay(&labels, self.tilesets.find(gid)?.1);
                self.add(Thing::new(labels, runs))?;
            }
            for object in &layer.objects {
                self.add_object(object, &labels, offset)?;
            }
            if layer.objects.is_empty() && layer.layers.is_empty() {
                self.add(Thing::new(labels.clone(), Vec::new()))?;
            }
            self.add_layers(&layer.layers, &labels, offset)?;
        }
        Ok(())
    }

    fn add_object(&mut self, object: &Object, layer: &[Label], offset: Point) -> Result<()> {
        let template =
            object.template.as_ref().map(|path| self.files.template(path)).transpose()?;
        let own_tile = object.gid.map(|gid| self.tilesets.find(gid));
        let template_tile =
            || template.as_deref().and_then(|(base, tiles)| Some(tiles.find(base.gid?)));
        let (tileset, tile_labels) = own_tile.or_else(template_tile).transpose()?.unzip();
        let object =
            template.as_deref().map_or_else(|| object.clone(), |(base, _)| object.over(base));

        // An object that has no class has its tile's.
        let mut inherited = tile_labels.unwrap_or_default();
        let tile_class = inherited.extract_if(.., |label| label.kind == "class").next();
        let class = object.class.clone().filter(|class| !class.is_empty());
        let class = class.or(tile_class.map(|label| label.name)).unwrap_or_default();
        let mut labels = Vec::new();
        describe(&mut labels, "object", &class, &[]);
        describe(&mut labels, "object", object.name.as_deref().unwrap_or_default(), &[]);
        labels.extend(overlay(layer, inherited));
        describe(&mut labels, "object", "", &object.properties);

        let alignment = tileset.map(|tileset| tileset.objectalignment.as_str());
        let rows = self.level.rows();
        let runs = self.projection.cover(&object, alignment, offset, rows, &mut self.workload)?;
        self.add(Thing::object(labels, runs))
    }

    fn add(&mut self, thing: Thing) -> Result<()> {
        // Each thing has its own copy of what it inherits.
        let bytes = |label: &Label| {
            size_of::<Label>() + label.name.len() + label.value.as_ref().map_or(0, String::len)
        };
        self.workload.add(thing.labels.iter().map(bytes).sum())?;
        self.level.things.push(thing);
        Ok(())
    }
}

/// A layer's labels and a tile's. Where both have a property, the tile's holds.
fn overlay(layer: &[Label], tile: Vec<Label>) -> Vec<Label> {
    let is_hidden = |label: &Label| {
        label.kind == "property"
            && tile.iter().any(|own| (own.kind, &own.name) == (label.kind, &label.name))
    };
    let mut labels: Vec<Label> = layer.iter().filter(|label| !is_hidden(label)).cloned().collect();
    labels.extend(tile);
    labels
}
