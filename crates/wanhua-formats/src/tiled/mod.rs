//! Maps of the Tiled editor, as TMX or JSON.

mod files;
mod hexagons;
mod layout;
mod model;
mod objects;
mod project;
mod tiles;
mod tilesets;
mod tmx;
mod xml;

use self::files::{Files, parse_map};
use self::layout::Layout;
use self::model::{Layer, Object, Tile, Tileset};
use self::project::{Description, Project};
use self::tilesets::Tilesets;
use crate::error::{Result, quote};
use crate::level::shape::Point;
use crate::level::{
    Doubt, Label, Level, Run, Thing, hints_at_walls, says_floor, says_solid, says_wall,
};
use crate::{Companions, Map, ReadOptions, json};

pub(crate) fn read(text: &str, options: &ReadOptions, companions: Companions<'_>) -> Result<Map> {
    let mut map = parse_map(text)?;
    let (layout, level) = Layout::of(&map, options)?;
    let mut files = Files::new(companions);
    let tilesets = &files.open_tilesets(std::mem::take(&mut map.tilesets), "")?;
    let project = options.project.as_ref().map(|path| files.project(path)).transpose()?;
    let project = project.unwrap_or_default();
    let mut reader = Reader { level, layout, tilesets, project, files };
    reader.add_layers(&map.layers, &Inherited::default())?;

    // Rules may name what the tilesets have and this map does not use.
    for (_, tileset) in &tilesets.0 {
        for unused in &tileset.tiles {
            let labels = reader.describe_tile(tileset, unused.id)?.labels;
            reader.level.add(labels, Vec::new())?;
        }
    }
    let mut level = reader.level;
    // Where a map has a layer for its collisions, its other tiles are only pictures.
    if level.things.iter().any(|thing| !thing.runs.is_empty() && thing.lies_on(says_solid)) {
        level.things.iter_mut().filter(|thing| !thing.is_object).for_each(Thing::presume_free);
        let may_be_picture =
            |tile: &Thing| !tile.is_object && tile.lies_on(says_wall) && !tile.says(says_solid);
        level.doubt_walls(may_be_picture, Doubt::firm);
    }
    level.add_empty()?;
    level.into_map(options)
}

struct Reader<'a> {
    level: Level,
    layout: Layout<'a>,
    tilesets: &'a Tilesets,
    project: Project,
    files: Files<'a>,
}

/// What a layer or a group gives to all that is in it.
#[derive(Default)]
struct Inherited {
    labels: Vec<Label>,
    undefined: Option<Label>,
    offset: Point,
}

fn named(kind: &'static str, name: &str) -> Option<Label> {
    (!name.is_empty()).then(|| Label::new(kind, name))
}

/// `id` is the number that the editor shows, which starts at 0 in each tileset.
fn tile_names(tileset: &Tileset, id: u32) -> Vec<Label> {
    let mut labels = vec![Label::new("tile", id), Label::new("tileset", &tileset.name)];
    labels.extend(tileset.tile(id).is_some_and(Tile::is_shaped).then(shaped));
    labels
}

fn shaped() -> Label {
    Label::new("tile", "shaped")
}

impl Reader<'_> {
    fn add_layers(&mut self, layers: &[Layer], group: &Inherited) -> Result<()> {
        for layer in layers {
            let class = (&*layer.class, &["layer"][..]);
            let own = self.project.describe(class, &layer.properties, &mut self.level.workload)?;
            let mut labels = [&[Label::new("layer", &layer.name)], &group.labels[..]].concat();
            labels.extend(named("class", &layer.class).into_iter().chain(own.labels));
            self.level.workload.count(labels.iter().map(Label::bytes).sum())?;
            let undefined = own.undefined.or_else(|| group.undefined.clone());
            let inherited = Inherited { labels, undefined, offset: layer.offset_in(group.offset) };

            self.add_tiles(layer, &inherited)?;
            let offset = self.layout.displacement(inherited.offset, &mut self.level.workload)?;
            for object in &layer.objects {
                self.add_object(object, &inherited.labels, offset)?;
            }
            if layer.objects.is_empty() && layer.layers.is_empty() {
                self.level.add(inherited.labels.clone(), Vec::new())?.judge();
            }
            self.add_layers(&layer.layers, &inherited)?;
        }
        Ok(())
    }

    fn add_tiles(&mut self, layer: &Layer, inherited: &Inherited) -> Result<()> {
        let blocks = self.layout.blocks(layer, inherited.offset)?;
        let tiles = tiles::tally(layer, &blocks, &mut self.level.workload)?.values;
        let first = self.level.things.len();
        for (gid, runs) in tiles.into_iter().filter(|&(gid, _)| gid != 0) {
            let runs = self.layout.settle(runs, inherited.offset, &mut self.level.workload)?;
            self.add_tile(gid, runs, inherited)?;
        }
        // Where some tiles of a layer are marked as solid, its others are not.
        let tiles = &mut self.level.things[first..];
        if tiles.iter().any(|tile| tile.lies_on(says_floor) || tile.says(says_solid)) {
            tiles.iter_mut().for_each(Thing::presume_free);
        }
        Ok(())
    }

    fn add_tile(&mut self, gid: u32, runs: Vec<Run>, layer: &Inherited) -> Result<()> {
        let (tileset, id) = self.tilesets.find(gid)?;
        let own = self.describe_tile(tileset, id)?;
        let undefined = own.undefined.or_else(|| layer.undefined.clone());
        self.note(undefined.as_ref());
        // Tiled gives a tileset's properties to none of its tiles, but a game may.
        self.level.workload.count(tileset.properties.iter().map(|one| one.name.len() + 1).sum())?;
        let is_hinted = tileset.properties.iter().any(|property| hints_at_walls(&property.name));
        let of_tileset = || is_hinted.then(|| Label::new("tileset", &tileset.name));
        // A game gives its tiles properties in order to act on them, and perhaps to block.
        let is_set = |label: &&Label| {
            label.kind == "property" && !label.says_no() && !says_wall(&label.name)
        };
        let unclear =
            undefined.or_else(|| own.labels.iter().find(is_set).cloned().or_else(of_tileset));

        let tile = self.level.add([&layer.labels[..], &own.labels].concat(), runs)?;
        tile.judge();
        let shape = tileset.tile(id).is_some_and(Tile::is_shaped).then(shaped);
        let reason = shape.or(unclear.filter(|_| tile.is_free.is_none()));
        if let Some(reason) = reason.filter(|_| tile.is_free != Some(false)) {
            tile.is_free = None;
            tile.doubt.get_or_insert_with(|| Doubt::mild(&reason));
        }
        Ok(())
    }

    fn describe_tile(&mut self, tileset: &Tileset, id: u32) -> Result<Description> {
        let tile = tileset.tile(id);
        let class = tile.map_or("", |tile| &tile.class);
        let properties = tile.into_iter().flat_map(|tile| &tile.properties);
        let own =
            self.project.describe((class, &["tile"]), properties, &mut self.level.workload)?;
        let names = tile_names(tileset, id).into_iter().chain(named("class", class));
        Ok(Description { labels: names.chain(own.labels).collect(), ..own })
    }

    /// Has a question say that something on the map lacks its defaults.
    fn note(&mut self, undefined: Option<&Label>) {
        if let Some(Label { name, .. }) = undefined {
            self.level.unseen.get_or_insert_with(|| {
                format!("No Tiled project was found that gives the defaults of {}.", quote(name))
            });
        }
    }

    fn add_object(&mut self, object: &Object, layer: &[Label], offset: Point) -> Result<()> {
        let template =
            object.template.as_ref().map(|path| self.files.template(path)).transpose()?;
        let template = template.as_deref();
        let tile = match template {
            _ if object.gid != 0 => Some(self.tilesets.find(object.gid)?),
            Some((base, tilesets)) if base.gid != 0 => Some(tilesets.find(base.gid)?),
            _ => None,
        };
        let object = template.map_or_else(|| object.clone(), |(base, _)| object.over(base));

        // An object that has no class has its tile's.
        let described = tile.and_then(|(tileset, id)| tileset.tile(id));
        let (class, roles) = match described {
            Some(tile) if object.class.is_empty() => (&*tile.class, &["object", "tile"][..]),
            _ => (&*object.class, &["object"][..]),
        };
        let given =
            described.into_iter().flat_map(|tile| &tile.properties).chain(&object.properties);
        let own = self.project.describe((class, roles), given, &mut self.level.workload)?;
        self.note(own.undefined.as_ref());
        let mut labels = Vec::from_iter(named("object", class));
        labels.extend(named("object", &object.name).into_iter().chain(layer.iter().cloned()));
        labels.extend(tile.into_iter().flat_map(|(tileset, id)| tile_names(tileset, id)));
        labels.extend(own.labels);

        let outline = self.layout.projection.outline(&object, tile, offset);
        let is_line = object.polyline.is_some() && tile.is_none();
        let runs = self.layout.cover(&mut self.level, &outline, is_line)?;

        // A click without a drag leaves a rectangle with no size, which games pass over.
        let is_stray = object.name.is_empty()
            && !object.point
            && tile.is_none()
            && outline.iter().all(|&corner| corner == outline[0]);
        // The class says what an object is. A tutorial that is called `collisions` blocks nothing.
        let name = named("object", &object.name).filter(|_| !class.is_empty() && !says_wall(class));
        let object = crate::Object {
            name: if object.name.is_empty() { class } else { &object.name }.to_owned(),
            class: class.to_owned(),
            cells: Vec::new(),
            properties: json::properties(own.values.iter().map(|(name, value)| (name, value))),
        };
        let thing = self.level.add_object(object, labels, runs)?;
        if is_stray && thing.is_free == Some(false) && thing.lies_on(says_wall) {
            thing.is_free = None;
        } else if let Some(name) = name.filter(|name| thing.is_wall_only_by(name)) {
            (thing.is_free, thing.doubt) = (None, Some(Doubt::firm(&name)));
        }
        Ok(())
    }
}
