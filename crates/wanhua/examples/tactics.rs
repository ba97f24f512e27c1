//! A tactics game on hexagons: a river, a cliff and an enemy's zone of control shape a unit's move.
//!
//! Run it with `cargo run -p wanhua --features draw --example tactics -- tactics.svg`. Without a
//! file's name, it draws in the terminal alone.

use wanhua::draw::{Picture, Screen};
use wanhua::{Cell, Grid, Moves, Options, World};

/// West of the river is `.`, and east of it `,`. The hill `^` has one ramp `/`, and `#` is rock.
const LEVEL: [&str; 9] = [
    ".^^^..,,,,,,",
    ".^^^..,,,,#,",
    "..^/...,,,#,",
    "......,,,,,,",
    "......,,,,,,",
    ".#...,,,,,,,",
    ".#....,,,,,,",
    "......,,,#,,",
    ".......,,,,,",
];
const UNIT: Cell = Cell::new(3, 4);
const ENEMY: Cell = Cell::new(7, 3);
const POINTS: f64 = 7.0;
const FORDING: f64 = 2.0;

fn tile(cell: Cell) -> u8 {
    LEVEL[cell.y as usize].as_bytes()[cell.x as usize]
}

fn height(cell: Cell) -> f64 {
    match tile(cell) {
        b'^' => 2.0,
        b'/' => 1.0,
        _ => 0.0,
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let is_free = |cell| tile(cell) != b'#';
    let grid = Grid::from_fn(LEVEL[0].len(), LEVEL.len(), Moves::HexOddR, is_free)?;
    let (lattice, mut world) = (grid.lattice(), World::new(grid.clone()));

    // The river runs between cells, so it is a cost on the steps that cross it.
    let steps = grid.cells().flat_map(|from| lattice.neighbours(from).map(move |to| (from, to)));
    let crosses = |&(from, to): &(Cell, Cell)| {
        grid.is_free(from) && grid.is_free(to) && (tile(from) == b',') != (tile(to) == b',')
    };
    world.set_step_cost(steps.filter(crosses), FORDING)?;

    // A unit climbs one level at a step, and jumps down any.
    let heights: Vec<f64> = grid.cells().map(height).collect();
    world.block_steps(world.steep_steps(&heights, 1.0, None)?)?;

    // A unit that comes next to the enemy must stop there.
    let zone: Vec<Cell> = lattice.neighbours(ENEMY).collect();
    let range = world.range(UNIT, POINTS, &Options::new().stop_at(zone).avoid([ENEMY]))?;
    let target = Cell::new(7, 6);
    let path = range.path_to(target).ok_or("the target is out of range")?;

    let costs: Vec<(Cell, f64)> = range.cells.iter().copied().zip(range.costs).collect();
    let screen = Screen { columns: 80, rows: 24, colour: false };
    print!("{}", screen.draw_costs(world.grid(), &costs, &[UNIT]));
    println!("To {target}: {}", Vec::from_iter(path.iter().map(Cell::to_string)).join(" → "));

    let mut picture = Picture::new(world.grid(), 1);
    picture.add_map("tactics", &format!("{} cells within {POINTS} points", costs.len()));
    picture.add_costs(costs.iter().copied());
    picture.add_ways(&[vec![ENEMY], path]);
    if let Some(file) = std::env::args().nth(1) {
        let is_png = file.ends_with(".png");
        std::fs::write(file, if is_png { picture.png() } else { picture.svg().into_bytes() })?;
    }

    // The hill at 2,2 is reached by its ramp, and 8,4 is one step past a cell of the zone.
    let cost = |at: (i32, i32)| costs.iter().find(|it| it.0 == at.into()).map(|it| it.1);
    assert_eq!([(2, 2), (7, 4), (8, 4)].map(cost), [Some(3.0), Some(6.0), None]);
    Ok(())
}
