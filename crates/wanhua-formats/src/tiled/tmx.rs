//! Tiled's XML files (TMX, TSX and TX), as the types of its JSON.

use serde_json::Value;

use super::model::{Chunk, Data, Document, Layer, Object, Property, Tile, Tileset, Vertex};
use super::xml::Element;
use crate::error::{FormatError, Result};

pub(super) fn document(root: Element) -> Result<Document> {
    Ok(Document {
        orientation: root.get("orientation")?,
        width: root.get("width")?,
        height: root.get("height")?,
        tilewidth: root.get("tilewidth")?,
        tileheight: root.get("tileheight")?,
        tilesets: root.all("tileset").map(tileset).collect::<Result<_>>()?,
        layers: layers(&root)?,
        tileset: root
            .child("tileset")
            .filter(|_| root.name == "template")
            .map(tileset)
            .transpose()?,
        object: root.child("object").map(object).transpose()?,
    })
}

pub(super) fn tileset(element: &Element) -> Result<Tileset> {
    Ok(Tileset {
        firstgid: element.get("firstgid")?,
        source: element.optional("source")?,
        name: element.get("name")?,
        objectalignment: element.get("objectalignment")?,
        tiles: element.all("tile").map(tile).collect::<Result<_>>()?,
    })
}

fn tile(element: &Element) -> Result<Tile> {
    Ok(Tile {
        id: element.get("id")?,
        class: class(element)?.unwrap_or_default(),
        properties: properties(element)?,
        objectgroup: element.child("objectgroup").map(layer).transpose()?,
    })
}

fn class(element: &Element) -> Result<Option<String>> {
    Ok(element.optional("type")?.or(element.optional("class")?))
}

fn properties(owner: &Element) -> Result<Vec<Property>> {
    let property = |element: &Element| {
        let members = properties(element)?.into_iter().map(|member| (member.name, member.value));
        let value = match element.get::<String>("type")?.as_str() {
            "class" => Value::Object(members.collect()),
            _ => Value::String(element.optional("value")?.unwrap_or_else(|| element.text.clone())),
        };
        Ok(Property { name: element.get("name")?, value })
    };
    owner.all("properties").flat_map(|list| list.all("property")).map(property).collect()
}

fn layers(parent: &Element) -> Result<Vec<Layer>> {
    let is_layer = |child: &&Element| matches!(&*child.name, "layer" | "objectgroup" | "group");
    parent.children.iter().filter(is_layer).map(layer).collect()
}

fn layer(element: &Element) -> Result<Layer> {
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
        layer.encoding = tiles.get("encoding")?;
        layer.compression = tiles.get("compression")?;
        layer.chunks = tiles.all("chunk").map(chunk).collect::<Result<_>>()?;
        // An empty layer of an infinite map has neither chunks nor data.
        layer.data = Some(data(tiles)?).filter(|data| !data.0.is_empty());
    }
    Ok(layer)
}

fn chunk(element: &Element) -> Result<Chunk> {
    Ok(Chunk {
        x: element.get("x")?,
        y: element.get("y")?,
        width: element.get("width")?,
        height: element.get("height")?,
        data: data(element)?,
    })
}

/// The oldest form has an element for each tile.
fn data(element: &Element) -> Result<Data> {
    let tiles = element.all("tile").map(|tile| Ok(format!("{},", tile.get::<u32>("gid")?)));
    Ok(Data(tiles.collect::<Result<String>>()? + element.text.trim()))
}

fn object(element: &Element) -> Result<Object> {
    Ok(Object {
        template: element.optional("template")?,
        name: element.optional("name")?,
        class: class(element)?,
        properties: properties(element)?,
        gid: element.optional("gid")?,
        x: element.get("x")?,
        y: element.get("y")?,
        width: element.optional("width")?,
        height: element.optional("height")?,
        rotation: element.optional("rotation")?,
        ellipse: element.child("ellipse").is_some(),
        polygon: element.child("polygon").map(vertices).transpose()?,
        polyline: element.child("polyline").map(vertices).transpose()?,
    })
}

fn vertices(element: &Element) -> Result<Vec<Vertex>> {
    let vertex = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vertex { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let points: String = element.get("points")?;
    let vertices: Option<_> = points.split_whitespace().map(vertex).collect();
    vertices
        .ok_or_else(|| FormatError::at(element.line, "`points` must be pairs such as `0,0 8,4`"))
}
