//! Tiled's files, in the shape of their JSON. The TMX reader fills the same types.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

/// A map, or the template of an object.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Document {
    pub(super) orientation: String,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<Layer>,
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Option<Object>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) name: String,
    pub(super) objectalignment: String,
    pub(super) tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    /// Tiled 1.9 alone calls it `class`.
    #[serde(alias = "type")]
    pub(super) class: String,
    pub(super) properties: Vec<Property>,
    /// The shapes drawn in the collision editor.
    pub(super) objectgroup: Option<Layer>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub(super) name: String,
    pub(super) value: Value,
}

/// A layer of tiles, of objects or of other layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) class: String,
    pub(super) properties: Vec<Property>,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) encoding: String,
    pub(super) compression: String,
    pub(super) data: Option<Data>,
    /// The tiles of an infinite map.
    pub(super) chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) data: Data,
}

/// Tiles as text: numbers apart by commas, or Base64.
#[derive(Deserialize)]
#[serde(from = "Box<RawValue>")]
pub(super) struct Data(pub(super) String);

impl From<Box<RawValue>> for Data {
    fn from(json: Box<RawValue>) -> Data {
        let list = |_| json.get().trim_matches(['[', ']']).to_owned();
        Data(serde_json::from_str(json.get()).unwrap_or_else(list))
    }
}

/// What is `None` comes from the template, if there is one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) template: Option<String>,
    pub(super) name: Option<String>,
    #[serde(alias = "type")]
    pub(super) class: Option<String>,
    pub(super) properties: Vec<Property>,
    pub(super) gid: Option<u32>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) rotation: Option<f64>,
    pub(super) ellipse: bool,
    pub(super) polygon: Option<Vec<Vertex>>,
    pub(super) polyline: Option<Vec<Vertex>>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Vertex {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Object {
    /// This object, with what it leaves out taken from a template. The tile is left out too, since
    /// the template numbers it in a tileset of its own.
    pub(super) fn over(&self, template: &Object) -> Object {
        let (own, template) = (self.clone(), template.clone());
        Object {
            name: own.name.or(template.name),
            class: own.class.or(template.class),
            properties: [template.properties, own.properties].concat(),
            width: own.width.or(template.width),
            height: own.height.or(template.height),
            rotation: own.rotation.or(template.rotation),
            ellipse: own.ellipse || template.ellipse,
            polygon: own.polygon.or(template.polygon),
            polyline: own.polyline.or(template.polyline),
            ..own
        }
    }
}
