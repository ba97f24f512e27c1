//! Tiled's files, in the shape of their JSON. The TMX reader fills the same types.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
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
    pub(super) hexsidelength: u32,
    pub(super) staggeraxis: String,
    pub(super) staggerindex: String,
    pub(super) skewx: f64,
    pub(super) skewy: f64,
    pub(super) infinite: bool,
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
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) tileoffset: Vertex,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
    #[serde(deserialize_with = "tiles")]
    pub(super) tiles: Vec<Tile>,
    /// Where JSON had the properties of tiles before Tiled 1.2.
    pub(super) tileproperties: BTreeMap<u32, BTreeMap<String, Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    /// Tiled 1.9 alone calls it `class`.
    #[serde(alias = "type")]
    pub(super) class: String,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
    /// The shapes drawn in the collision editor.
    pub(super) objectgroup: Option<Layer>,
    /// In a collection of images, the part of its image that it shows, if not all.
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) imagewidth: f64,
    pub(super) imageheight: f64,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub(super) name: String,
    /// A list holds a `type` and a `value` for each element.
    pub(super) value: Value,
    /// The class or enum of the project that it is of, if any.
    #[serde(alias = "propertyType")]
    pub(super) propertytype: String,
}

impl From<(String, Value)> for Property {
    fn from((name, value): (String, Value)) -> Property {
        Property { name, value, ..Property::default() }
    }
}

/// What is now a list had keys before Tiled 1.2, and still has in the `json1` format.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of tiles or properties")]
enum Listed<T, V> {
    List(Vec<T>),
    Keyed(BTreeMap<String, V>),
}

fn properties<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Property>, D::Error> {
    Ok(match Listed::deserialize(json)? {
        Listed::List(properties) => properties,
        Listed::Keyed(values) => values.into_iter().map(Property::from).collect(),
    })
}

fn tiles<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Tile>, D::Error> {
    let numbered = |(id, tile): (String, Tile)| {
        Ok(Tile { id: id.parse().map_err(serde::de::Error::custom)?, ..tile })
    };
    match Listed::deserialize(json)? {
        Listed::List(tiles) => Ok(tiles),
        Listed::Keyed(tiles) => tiles.into_iter().map(numbered).collect(),
    }
}

/// A layer of tiles, of objects or of other layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) class: String,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
    /// Where its tiles start, in cells. Old maps could move and size each layer.
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<usize>,
    pub(super) height: Option<usize>,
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

/// What is empty, 0 or `None` comes from the template, if there is one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) template: Option<String>,
    pub(super) name: String,
    #[serde(alias = "type")]
    pub(super) class: String,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
    pub(super) gid: u32,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) rotation: Option<f64>,
    pub(super) ellipse: bool,
    pub(super) capsule: bool,
    pub(super) point: bool,
    pub(super) polygon: Option<Vec<Vertex>>,
    pub(super) polyline: Option<Vec<Vertex>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Vertex {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Object {
    /// This object, with what it leaves out taken from a template. Its `gid` is then of no use,
    /// since the template numbers its tile in a tileset of its own.
    pub(super) fn over(&self, template: &Object) -> Object {
        let has_shape = [self.ellipse, self.capsule, self.point].contains(&true)
            || self.polygon.is_some()
            || self.polyline.is_some();
        let either = |is_own: bool| if is_own { self } else { template };
        let (shape, size) = (either(has_shape), either(self.width > 0.0 && self.height > 0.0));
        Object {
            name: either(!self.name.is_empty()).name.clone(),
            class: either(!self.class.is_empty()).class.clone(),
            properties: [&template.properties[..], &self.properties].concat(),
            x: self.x,
            y: self.y,
            width: size.width,
            height: size.height,
            rotation: self.rotation.or(template.rotation),
            ..shape.clone()
        }
    }
}
