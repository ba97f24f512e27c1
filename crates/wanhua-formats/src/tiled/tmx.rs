//! Tiled's XML files (TMX, TSX and TX), as the types of its JSON.

use serde_json::{Value, json};

use super::model::{Chunk, Data, Document, Layer, Object, Property, Tile, Tileset, Vertex};
use super::xml::Element;
use crate::error::Result;

pub(super) fn document(root: Element) -> Result<Document> {
    Ok(Document {
        orientation: root.get("orientation")?,
        width: root.get("width")?,
        height: root.get("height")?,
        tilewidth: root.get("tilewidth")?,
        tileheight: root.get("tileheight")?,
        hexsidelength: root.get("hexsidelength")?,
        staggeraxis: root.get("staggeraxis")?,
        staggerindex: root.get("staggerindex")?,
        skewx: root.get("skewx")?,
        skewy: root.get("skewy")?,
        infinite: root.get::<u8>("infinite")? != 0,
        tilesets: root.all("tileset").map(tileset).collect::<Result<_>>()?,
        layers: layers(root)?,
        tileset: root
            .child("tileset")
            .filter(|_| root.name() == "template")
            .map(tileset)
            .transpose()?,
        object: root.child("object").map(object).transpose()?,
    })
}

pub(super) fn tileset(element: Element) -> Result<Tileset> {
    let [x, y] = pair(element.child("tileoffset"), ["x", "y"])?;
    Ok(Tileset {
        firstgid: element.get("firstgid")?,
        source: element.optional("source")?,
        name: element.get("name")?,
        objectalignment: element.get("objectalignment")?,
        tilewidth: element.get("tilewidth")?,
        tileheight: element.get("tileheight")?,
        tileoffset: Vertex { x, y },
        properties: properties(element)?,
        tiles: element.all("tile").map(tile).collect::<Result<_>>()?,
        ..Tileset::default()
    })
}

fn tile(element: Element) -> Result<Tile> {
    let [imagewidth, imageheight] = pair(element.child("image"), ["width", "height"])?;
    Ok(Tile {
        id: element.get("id")?,
        class: class(element)?,
        properties: properties(element)?,
        objectgroup: element.child("objectgroup").map(layer).transpose()?,
        width: element.get("width")?,
        height: element.get("height")?,
        imagewidth,
        imageheight,
    })
}

/// Two numbers of an element, which are 0 if it is absent.
fn pair(element: Option<Element>, [first, second]: [&str; 2]) -> Result<[f64; 2]> {
    element.map_or(Ok([0.0; 2]), |element| Ok([element.get(first)?, element.get(second)?]))
}

fn class(element: Element) -> Result<String> {
    let class: String = element.get("class")?;
    if class.is_empty() { element.get("type") } else { Ok(class) }
}

fn properties(owner: Element) -> Result<Vec<Property>> {
    owner.all("properties").flat_map(|list| list.all("property")).map(property).collect()
}

/// A property, or an item of one that is a list.
fn property(element: Element) -> Result<Property> {
    let item = |item: Element| {
        let (kind, item) = (item.get::<String>("type")?, property(item)?);
        Ok(json!({ "type": kind, "propertytype": item.propertytype, "value": item.value }))
    };
    let value = match element.get::<String>("type")?.as_str() {
        "class" => properties(element)?.into_iter().map(|one| (one.name, one.value)).collect(),
        "list" => element.all("item").map(item).collect::<Result<_>>()?,
        _ => Value::String(element.optional("value")?.unwrap_or_else(|| element.text())),
    };
    Ok(Property { name: element.get("name")?, value, propertytype: element.get("propertytype")? })
}

fn layers(parent: Element) -> Result<Vec<Layer>> {
    let is_layer = |child: &Element| matches!(child.name(), "layer" | "objectgroup" | "group");
    parent.children().filter(is_layer).map(layer).collect()
}

fn layer(element: Element) -> Result<Layer> {
    let mut layer = Layer {
        name: element.get("name")?,
        class: element.get("class")?,
        properties: properties(element)?,
        offsetx: element.get("offsetx")?,
        offsety: element.get("offsety")?,
        objects: element.all("object").map(object).collect::<Result<_>>()?,
        layers: layers(element)?,
        ..Layer::default()
    };
    if let Some(tiles) = element.child("data") {
        (layer.x, layer.y) = (element.get("x")?, element.get("y")?);
        (layer.width, layer.height) = (element.optional("width")?, element.optional("height")?);
        layer.encoding = tiles.get("encoding")?;
        layer.compression = tiles.get("compression")?;
        layer.chunks = tiles.all("chunk").map(chunk).collect::<Result<_>>()?;
        // An empty layer of an infinite map has neither chunks nor data.
        layer.data = Some(data(tiles)?).filter(|data| !data.0.is_empty());
    }
    Ok(layer)
}

fn chunk(element: Element) -> Result<Chunk> {
    Ok(Chunk {
        x: element.get("x")?,
        y: element.get("y")?,
        width: element.get("width")?,
        height: element.get("height")?,
        data: data(element)?,
    })
}

/// The oldest form has an element for each tile.
fn data(element: Element) -> Result<Data> {
    let tiles = element.all("tile").map(|tile| Ok(format!("{},", tile.get::<u32>("gid")?)));
    Ok(Data(tiles.collect::<Result<String>>()? + element.text().trim()))
}

fn object(element: Element) -> Result<Object> {
    Ok(Object {
        template: element.optional("template")?,
        name: element.get("name")?,
        class: class(element)?,
        properties: properties(element)?,
        gid: element.get("gid")?,
        x: element.get("x")?,
        y: element.get("y")?,
        width: element.get("width")?,
        height: element.get("height")?,
        rotation: element.optional("rotation")?,
        ellipse: element.child("ellipse").is_some(),
        capsule: element.child("capsule").is_some(),
        point: element.child("point").is_some(),
        polygon: element.child("polygon").map(vertices).transpose()?,
        polyline: element.child("polyline").map(vertices).transpose()?,
    })
}

fn vertices(element: Element) -> Result<Vec<Vertex>> {
    let vertex = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vertex { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let points: String = element.get("points")?;
    let vertices: Option<_> = points.split_whitespace().map(vertex).collect();
    vertices.ok_or_else(|| element.error("`points` must be pairs such as `0,0 8,4`"))
}
