//! The maps that come with Wanhua.

use wanhua_formats::{Map, Place};
use wanhua_grid::{Grid, Moves};

/// The names that [`map`] knows.
pub const NAMES: [&str; 1] = ["huanghua"];

/// The built-in map of this name, in any letter case, with the default moves.
pub fn map(name: &str) -> Option<Map> {
    name.eq_ignore_ascii_case("huanghua").then(huanghua)
}

/// The garden maze of Yuanmingyuan, at a metre a cell: 59 from west to east and 89 from north to
/// south. The layout is our own, in the spirit of its fret patterns; it is not a survey.
///
/// Its places are the gates `north`, `east`, `south` and `west`, and the `pavilion`, a cell each.
/// With four moves, all gates are equally far from the pavilion. Its ends are `north` and
/// `pavilion`.
pub fn huanghua() -> Map {
    let rows: Vec<&[u8]> = include_str!("huanghua.txt").lines().map(str::as_bytes).collect();
    let symbol = |cell: wanhua_grid::Cell| rows[cell.y as usize][cell.x as usize];
    let grid =
        Grid::from_fn(rows[0].len(), rows.len(), Moves::default(), |cell| symbol(cell) != b'#')
            .expect("the drawing has a sound size");
    let places = ["north", "east", "south", "west", "pavilion"].map(|name| {
        let initial = name.as_bytes()[0].to_ascii_uppercase();
        Place::new(name, grid.cells().find(|&cell| symbol(cell) == initial))
    });
    let [north, .., pavilion] = &places;
    let (start, goals) = (Some(north.cells[0]), pavilion.cells.clone());
    Map { start, goals, places: places.into(), ..Map::from(grid) }
}
