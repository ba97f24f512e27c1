//! What a map's tilesets say of each tile.

use std::rc::Rc;

use super::model::{Property, Tile, Tileset};
use super::tiles;
use crate::error::{FormatError, Result};
use crate::json;
use crate::level::Label;

/// Tilesets, each with the number of its first tile, in order.
pub(super) struct Tilesets(pub(super) Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    /// A tile's tileset, and its number there.
    pub(super) fn find(&self, gid: u32) -> Result<(&Tileset, u32)> {
        let gid = gid & tiles::UNFLIPPED;
        let earlier = &self.0[..self.0.partition_point(|&(first, _)| first <= gid)];
        let missing = || FormatError::new(format!("tile {gid} is in none of the map's tilesets"));
        let (first, tileset) = earlier.last().ok_or_else(missing)?;
        Ok((tileset, gid - first))
    }
}

impl Tileset {
    /// What it says of a tile, if anything.
    pub(super) fn tile(&self, id: u32) -> Option<&Tile> {
        self.tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|found| &self.tiles[found])
    }
}

/// `id` is the number that the editor shows, which starts at 0 in each tileset.
pub(super) fn tile_labels(tileset: &Tileset, id: u32) -> Vec<Label> {
    let mut labels = vec![Label::new("tile", id), Label::new("tileset", &tileset.name)];
    if let Some(tile) = tileset.tile(id) {
        describe(&mut labels, "class", &tile.class, &tile.properties);
        let has_shape = tile.objectgroup.as_ref().is_some_and(|shapes| !shapes.objects.is_empty());
        labels.extend(has_shape.then(|| Label::new("tile", "shaped")));
    }
    labels
}

pub(super) fn describe(
    labels: &mut Vec<Label>,
    kind: &'static str,
    name: &str,
    properties: &[Property],
) {
    labels.extend((!name.is_empty()).then(|| Label::new(kind, name)));
    for property in properties {
        json::add_property(labels, &property.name, &property.value);
    }
}
