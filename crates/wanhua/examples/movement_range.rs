//! A tactics game: where three units can move this turn, each pricing the same map its own way.
//!
//! Run it with `cargo run -p wanhua --example movement_range`.

use std::collections::HashMap;

use wanhua::{Cell, Grid, GridError, Moves, Navigator, Unit};

const LEVEL: [&str; 7] = [
    "..^^...~~....",
    ".^^^...~~..#.",
    "..^....~~..#.",
    ".......~~....",
    "..##.E.~~.^^.",
    "..#.......^^.",
    ".......~~....",
];
const FOREST: u8 = 1;
const WATER: u8 = 2;
const START: Cell = Cell::new(5, 3);
const ENEMY: Cell = Cell::new(5, 4);

fn tile(cell: Cell) -> char {
    char::from(LEVEL[cell.y as usize].as_bytes()[cell.x as usize])
}

/// Draws the cost of each cell in range, and returns those costs.
fn show(
    map: &Navigator,
    name: &str,
    points: f64,
    unit: Unit,
) -> Result<HashMap<Cell, f64>, GridError> {
    let range: HashMap<_, _> =
        map.range(START, points, &unit.avoid([ENEMY]))?.into_iter().collect();
    println!("The {name} has {points} points, and reaches {} cells:", range.len());
    for cell in map.grid().cells() {
        match range.get(&cell) {
            _ if cell == START => print!(" @"),
            Some(cost) => print!(" {cost}"),
            None => print!(" {}", tile(cell)),
        }
        if cell.x as usize + 1 == map.grid().width() {
            println!();
        }
    }
    println!();
    assert!(!range.contains_key(&ENEMY));
    Ok(range)
}

fn main() -> Result<(), GridError> {
    let mut grid =
        Grid::from_fn(LEVEL[0].len(), LEVEL.len(), Moves::Four, |cell| tile(cell) != '#')?;
    for (symbol, kind) in [('^', FOREST), ('~', WATER)] {
        grid.set_kinds(grid.cells().filter(|&cell| tile(cell) == symbol).map(|cell| (cell, kind)))?;
    }
    let map = Navigator::new(grid);

    let soldier = show(&map, "soldier", 5.0, Unit::new().price(FOREST, 2.0).price(WATER, 3.0))?;
    let rider =
        show(&map, "rider", 8.0, Unit::new().price(FOREST, 4.0).price(WATER, f64::INFINITY))?;
    let hawk = show(&map, "hawk", 5.0, Unit::new())?;

    // The soldier cannot wade so far, the rider goes round by the bridge, and the hawk flies over.
    let far_bank = Cell::new(9, 3);
    assert_eq!(
        [soldier, rider, hawk].map(|range| range.get(&far_bank).copied()),
        [None, Some(8.0), Some(4.0)]
    );
    Ok(())
}
