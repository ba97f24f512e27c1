//! Projects and levels of the LDtk editor.

use serde::Deserialize;
use serde_json::Value;
use wanhua_grid::Cell;

use crate::error::{FormatError, Result, list, quote};
use crate::level::shape::{self, Point};
use crate::level::{Label, Level, Run, Tally, Thing, Workload, says_floor, says_wall};
use crate::reading::{Companions, fetch};
use crate::{Map, ReadOptions, Scale, json, lines};

/// A project or a world. A level's own file is read as a project that has layers.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    identifier: String,
    defs: Definitions,
    worlds: Vec<Node>,
    levels: Vec<Node>,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<Definition>,
    entities: Vec<Definition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    identifier: Option<String>,
    int_grid_values: Vec<Definition>,
    field_defs: Vec<Definition>,
    value: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    cell_size: std::num::NonZeroU32,
    #[serde(default, rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(default)]
    int_grid_csv: Vec<u32>,
    #[serde(default)]
    grid_tiles: Vec<Tile>,
    #[serde(default)]
    auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: Point,
    #[serde(rename = "t")]
    id: u32,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    /// Where its pivot is on the layer.
    px: Point,
    #[serde(default, rename = "__pivot")]
    pivot: Point,
    #[serde(default)]
    width: f64,
    #[serde(default)]
    height: f64,
    #[serde(default, rename = "__tags")]
    tags: Vec<String>,
    #[serde(default, rename = "fieldInstances")]
    fields: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(default, rename = "__value")]
    value: Value,
}

pub(crate) fn read(text: &str, options: &ReadOptions, companions: Companions<'_>) -> Result<Map> {
    let project: Node = json::parse("LDtk file", text)?;
    let mut chosen = choose(&project, options.level.as_deref())?;
    let separate: Node;
    if let (None, Some(path)) = (&chosen.layer_instances, &chosen.external_rel_path) {
        let bytes = fetch(companions, "level file", path)?;
        separate = json::parse("level", &lines::decode(&bytes)).map_err(|e| e.within(path))?;
        chosen = &separate;
    }
    let layers = chosen.layer_instances.as_deref().unwrap_or_default();
    // Layers may have cells of different sizes. The map takes the finest that can hold walls.
    let base = layers.iter().min_by_key(|layer| (!layer.is_int_grid(), layer.cell_size));
    let base = base.ok_or_else(|| FormatError::new("the level has no layers"))?;
    let mut level = Level::new(Cell::default(), base.width, base.height)?;
    level.scale = base.scale();

    let mut reader = Reader { level, workload: Workload::default() };
    for layer in layers {
        match layer.kind.as_str() {
            "IntGrid" => reader.add_values(layer, &project.defs)?,
            "Entities" => reader.add_entities(layer)?,
            _ => reader.add_tiles(layer, base.is_int_grid())?,
        }
    }
    let Reader { mut level, mut workload } = reader;
    // Rules may name what the project has and this level does not use.
    let Definitions { layers, entities } = &project.defs;
    let fields = entities.iter().flat_map(|entity| &entity.field_defs);
    let defined = (layers.iter().map(|layer| ("layer", layer)))
        .chain(entities.iter().map(|entity| ("entity", entity)))
        .chain(fields.map(|field| ("property", field)));
    let labels =
        defined.flat_map(|(kind, d)| d.identifier.as_ref().map(|name| Label::new(kind, name)));
    level.things.extend(labels.map(|label| Thing::new(vec![label], Vec::new())));
    level.into_map(options, &mut workload)
}

/// The level that `asked` names, as `Name`, as `World/Name` or by its number.
fn choose<'a>(project: &'a Node, asked: Option<&str>) -> Result<&'a Node> {
    let own =
        project.layer_instances.is_some().then_some(project).into_iter().chain(&project.levels);
    let mut levels: Vec<(String, &Node)> =
        own.map(|level| (level.identifier.clone(), level)).collect();
    for world in &project.worlds {
        let name = |level: &Node| format!("{}/{}", world.identifier, level.identifier);
        levels.extend(world.levels.iter().map(|level| (name(level), level)));
    }
    let is_asked = |(number, (name, level)): &(usize, &(String, &Node))| {
        asked.is_none_or(|asked| {
            asked.parse() == Ok(*number)
                || [name, &level.identifier].iter().any(|name| name.eq_ignore_ascii_case(asked))
        })
    };
    let problem = match (&levels.iter().enumerate().filter(is_asked).collect::<Vec<_>>()[..], asked)
    {
        ([(_, (_, level))], _) => return Ok(level),
        _ if levels.is_empty() => return Err(FormatError::new("the project has no levels")),
        (_, None) => format!("the project has {} levels", levels.len()),
        ([], Some(asked)) => format!("there is no level {}", quote(asked)),
        (_, Some(asked)) => format!("several worlds have a level {}", quote(asked)),
    };
    let names = list(levels.iter().map(|(name, _)| name));
    Err(FormatError::new(format!("{problem}; pass --level with a number from 0 or one of {names}")))
}

impl Layer {
    fn is_int_grid(&self) -> bool {
        self.kind == "IntGrid"
    }

    fn scale(&self) -> Scale {
        let size = f64::from(self.cell_size.get());
        Scale { corner: [self.offset_x, self.offset_y], ..Scale::new(size, size) }
    }
}

struct Reader {
    level: Level,
    workload: Workload,
}

impl Reader {
    /// The map's cells under a rectangle that is given in a layer's pixels.
    fn cover(&mut self, layer: &Layer, [x, y]: Point, size: Point) -> Result<Vec<Run>> {
        let corners = shape::rectangle([x + layer.offset_x, y + layer.offset_y], size);
        let corners: Vec<Point> =
            corners.into_iter().map(|c| self.level.scale.cell_at(c)).collect();
        shape::fill(&corners, self.level.rows(), &mut self.workload)
    }

    fn add_values(&mut self, layer: &Layer, definitions: &Definitions) -> Result<()> {
        let (width, height, count) = (layer.width, layer.height, layer.int_grid_csv.len());
        if count == 0 || Some(count) != width.checked_mul(height) {
            return Err(FormatError::new(format!(
                "layer {} has {count} values in `intGridCsv`, not {width} × {height}; \
                 save the project again from LDtk",
                quote(&layer.name)
            )));
        }
        let mut tally = Tally::of_rows(layer.int_grid_csv.chunks(width));
        let is_sole = tally.values.iter().filter(|(value, _)| *value != 0).count() == 1;
        let definition =
            definitions.layers.iter().find(|d| d.identifier.as_ref() == Some(&layer.name));
        let defined = definition.map_or(&[][..], |definition| &definition.int_grid_values);
        for unused in defined {
            tally.runs_of(unused.value);
        }
        for (value, mut runs) in tally.values {
            if layer.scale() != self.level.scale {
                runs = self.rescale(layer, &runs)?;
            }
            let name =
                defined.iter().find(|d| d.value == value).and_then(|d| d.identifier.as_deref());
            let names = name.into_iter().map(str::to_owned).chain([value.to_string()]);
            let mut labels: Vec<Label> = names.map(|name| Label::new("value", name)).collect();
            // 0 is the absence of a value, so naming the layer does not name it.
            labels.extend((value != 0).then(|| Label::new("layer", &layer.name)));
            let is_free = match name {
                _ if value == 0 => Some(true),
                Some(name) if says_wall(name) => Some(false),
                Some(name) if says_floor(name) => Some(true),
                _ => (is_sole && says_wall(&layer.name)).then_some(false),
            };
            self.level.things.push(Thing { is_free, ..Thing::new(labels, runs) });
        }
        Ok(())
    }

    /// The map's cells under runs of a layer's own cells.
    fn rescale(&mut self, layer: &Layer, runs: &[Run]) -> Result<Vec<Run>> {
        let pixels =
            |cells: [i32; 2]| cells.map(|n| f64::from(n) * f64::from(layer.cell_size.get()));
        let cover =
            |run: &Run| self.cover(layer, pixels(run.first.into()), pixels([run.length, 1]));
        Ok(runs.iter().map(cover).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Beside a layer of values, tiles are only pictures.
    fn add_tiles(&mut self, layer: &Layer, has_int_grid: bool) -> Result<()> {
        let mut tally = Tally::new();
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            let runs = self.cover(layer, tile.px, [f64::from(layer.cell_size.get()); 2])?;
            tally.runs_of(tile.id).extend(runs);
        }
        let is_free = match (has_int_grid || says_floor(&layer.name), says_wall(&layer.name)) {
            (true, _) => Some(true),
            (false, is_wall) => is_wall.then_some(false),
        };
        self.level.things.extend(tally.values.into_iter().map(|(id, runs)| {
            let labels = vec![Label::new("layer", &layer.name), Label::new("tile", id)];
            Thing { is_free, ..Thing::new(labels, runs) }
        }));
        Ok(())
    }

    fn add_entities(&mut self, layer: &Layer) -> Result<()> {
        for entity in &layer.entity_instances {
            let mut labels =
                vec![Label::new("entity", &entity.name), Label::new("layer", &layer.name)];
            labels.extend(entity.tags.iter().map(|tag| Label::new("tag", tag)));
            for field in &entity.fields {
                json::add_property(&mut labels, &field.name, &field.value);
            }
            let size = [entity.width, entity.height];
            let corner = [0, 1].map(|axis| entity.px[axis] - entity.pivot[axis] * size[axis]);
            let runs = self.cover(layer, corner, size)?;
            self.level.things.push(Thing::object(labels, runs));
        }
        Ok(())
    }
}
