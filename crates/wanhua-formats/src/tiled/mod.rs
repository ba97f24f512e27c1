//! Maps of the Tiled editor, as TMX or JSON.

mod files;
mod model;
mod objects;
mod tiles;
mod tilesets;
mod tmx;
mod xml;

use wanhua_grid::Cell;

use self::files::{Files, parse_document};
use self::model::{Document, Layer, Object};
use self::objects::Projection;
use self::tilesets::{Tilesets, describe, tile_labels};
use crate::error::{FormatError, Result};
use crate::level::shape::Point;
use crate::level::{Label, Level, says_floor, says_solid, says_wall};
use crate::{Companions, Map, ReadOptions, json};

pub(crate) fn read(text: &str, options: &ReadOptions, companions: Companions<'_>) -> Result<Map> {
    let mut map = parse_document(text)?;
    let projection = Projection::of(&map)?;
    let mut files = Files::new(companions);
    let tilesets = files.open_tilesets(std::mem::take(&mut map.tilesets), "")?;
    let mut level = empty_level(&map)?;
    level.scale = projection.scale;
    let size = [map.width, map.height];
    let mut reader = Reader { level, size, projection, tilesets, files };
    reader.add_layers(&map.layers, &[], [0.0, 0.0])?;

    let Reader { mut level, tilesets, .. } = reader;
    // Where a map marks its collisions, its other tiles are only pictures.
    let is_marked = level.things.iter().any(|thing| thing.says(says_solid));
    for tile in level.things.iter_mut().filter(|thing| !thing.is_object) {
        let is_floor = is_marked || tile.says(says_floor);
        tile.is_free = if tile.says(says_wall) { Some(false) } else { is_floor.then_some(true) };
    }
    // Rules may name what the tilesets have and this map does not use.
    for (_, tileset) in &tilesets.0 {
        for unused in &tileset.tiles {
            level.add(tile_labels(tileset, unused.id), Vec::new())?;
        }
    }
    level.add_empty();
    level.into_map(options)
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

struct Reader<'a> {
    level: Level,
    size: [usize; 2],
    projection: Projection,
    tilesets: Tilesets,
    files: Files<'a>,
}

impl Reader<'_> {
    /// Adds layers, whose groups give them these labels and this offset.
    fn add_layers(&mut self, layers: &[Layer], groups: &[Label], offset: Point) -> Result<()> {
        for layer in layers {
            let mut labels = [&[Label::new("layer", &layer.name)], groups].concat();
            describe(&mut labels, "class", &layer.class, &layer.properties);
            let offset = [offset[0] + layer.offsetx, offset[1] + layer.offsety];
            // A tile keeps its cell's numbers wherever its layer is drawn.
            let tiles = tiles::tally(layer, self.size, &mut self.level.workload)?.values;
            for (gid, runs) in tiles.into_iter().filter(|&(gid, _)| gid != 0) {
                let (tileset, id) = self.tilesets.find(gid)?;
                self.level.add([&labels[..], &tile_labels(tileset, id)].concat(), runs)?;
            }
            for object in &layer.objects {
                self.add_object(object, &labels, offset)?;
            }
            if layer.objects.is_empty() && layer.layers.is_empty() {
                self.level.add(labels.clone(), Vec::new())?;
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
        let tile = own_tile.or_else(template_tile).transpose()?;
        let object =
            template.as_deref().map_or_else(|| object.clone(), |(base, _)| object.over(base));

        // An object that has no class has its tile's.
        let mut inherited = tile.map(|(tileset, id)| tile_labels(tileset, id)).unwrap_or_default();
        let tile_class = inherited.extract_if(.., |label| label.kind == "class").next();
        let class = object.class.clone().filter(|class| !class.is_empty());
        let class = class.or(tile_class.map(|label| label.name)).unwrap_or_default();
        let mut labels = Vec::new();
        describe(&mut labels, "object", &class, &[]);
        let name = object.name.as_deref().unwrap_or_default();
        describe(&mut labels, "object", name, &[]);
        labels.extend(layer.iter().cloned().chain(inherited));
        describe(&mut labels, "object", "", &object.properties);

        let alignment = tile.map(|(tileset, _)| tileset.objectalignment.as_str());
        let rows = self.level.rows();
        let runs =
            self.projection.cover(&object, alignment, offset, rows, &mut self.level.workload)?;

        let tile = tile.and_then(|(tileset, id)| tileset.tile(id));
        let properties = tile.iter().flat_map(|tile| &tile.properties).chain(&object.properties);
        let properties = json::properties(properties.map(|one| (&one.name, &one.value)));
        let name = if name.is_empty() { class.clone() } else { name.to_owned() };
        let object = crate::Object { name, class, cells: Vec::new(), properties };
        self.level.add_object(object, labels, runs)
    }
}
