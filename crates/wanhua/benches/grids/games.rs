//! Terrain, fields, big units and links, on generated maps from 64² to 4,096².

use std::path::Path;

use rand::RngExt;
use wanhua::generate::{Layout, far_ends};
use wanhua::{Cell, Grid, Navigator, Query, Unit};

use crate::Result;
use crate::baseline::Baseline;
use crate::report::*;

const SIDES: [usize; 4] = [64, 256, 1024, 4096];
const CAVES: Layout = Layout::Caves { density: 0.4 };

fn query_count(side: usize) -> usize {
    (24_576 / side).min(200)
}

/// Caves on road, grass and swamp, which grow from two more maps of caves; or with a different
/// cost in each cell.
fn with_terrain(side: usize, in_patches: bool) -> Result<Grid> {
    let (mut grid, mut random) = (generated(CAVES, side)?, seeded());
    let patches = generated(Layout::Caves { density: 0.49 }, side)?;
    let cost = |cell: Cell| {
        let [wet, rough] = [Cell::new(cell.y, cell.x), Cell::new(cell.x / 2, cell.y / 2)]
            .map(|at| !patches.is_free(at));
        match (in_patches, wet, rough) {
            (false, ..) => random.random_range(1.0..5.0),
            (_, true, true) => 5.0,
            (_, false, false) => 1.0,
            _ => 2.0,
        }
    };
    grid.set_costs(grid.cells().zip(grid.cells().map(cost)))?;
    Ok(grid)
}

pub fn terrain(_: &Path) -> Result {
    for (name, in_patches) in [("Patches", true), ("Each cell", false)] {
        let mut table = Table::new(&[name, "Baseline µs", "Wanhua µs", "×"]);
        for side in SIDES {
            let navigator = Navigator::new(with_terrain(side, in_patches)?);
            let queries = random_queries(&navigator, query_count(side));
            let (baseline, costs) = Baseline::new(navigator.grid()).mean_time(&queries);
            let time = checked_time(&navigator, &queries, &costs);
            table.row(format!("{side}²"), &[baseline, time, baseline / time]);
        }
        table.end_with_means();
        println!();
    }
    Ok(())
}

pub fn fields(_: &Path) -> Result {
    let mut table = Table::new(&["Field", "Baseline µs", "Wanhua µs", "×"]);
    for side in SIDES {
        let maps = [
            ("caves", generated(CAVES, side)?),
            ("maze", generated(Layout::Braided { loops: 0.3 }, side)?),
            ("patches", with_terrain(side, true)?),
        ];
        for (name, grid) in maps {
            let ((source, _), peer) =
                (far_ends(&grid).ok_or("the map is all wall")?, Baseline::new(&grid));
            let (baseline, expected) = best_pass(|| peer.field(source));
            let navigator = Navigator::new(grid.clone());
            let (time, field) = best_pass(|| navigator.field([(source, 0.0)], &Unit::new()));
            let (field, mut others) = (field?, grid.cells().filter(|&cell| cell != source));
            assert!(others.all(|cell| field.cost(cell) == expected(cell)), "the field is wrong");
            table.row(format!("{name}, {side}²"), &[baseline, time, baseline / time]);
        }
    }
    table.end_with_means();
    Ok(())
}

/// Each option is timed against jump point search on the same queries with no option.
pub fn units(_: &Path) -> Result {
    let mut table = Table::new(&[
        "Map",
        "JPS µs",
        "Size 2 ÷ JPS",
        "Size 3 ÷ JPS",
        "4 links ÷ JPS",
        "20 avoided ÷ JPS",
    ]);
    for side in SIDES {
        for (name, layout) in
            [("caves", CAVES), ("scattered walls", Layout::Noise { density: 0.01 })]
        {
            let (plain, mut random) = (Navigator::new(generated(layout, side)?), seeded());
            let count = 4 * query_count(side);
            let fits = |query: &Query| {
                plain
                    .find(&query.clone().unit(Unit::new().size(3)))
                    .is_ok_and(|path| path.is_found())
            };
            let queries: Vec<Query> =
                random_queries(&plain, 10 * count).into_iter().filter(fits).take(count).collect();
            let (jumps, _) = mean_time(&plain, &queries);
            let for_unit = |unit: Unit| {
                let queries: Vec<Query> =
                    queries.iter().map(|query| query.clone().unit(unit.clone())).collect();
                mean_time(&plain, &queries).0 / jumps
            };
            let mut linked = plain.clone();
            for link in random_queries(&plain, 10 * count + 4).iter().rev().take(4) {
                linked.link(link.from, link.goals()[0], 2.0)?;
            }
            let avoided: Vec<Cell> = (0..20).map(|_| any_cell(plain.grid(), &mut random)).collect();
            let [two, three, avoiding] =
                [Unit::new().size(2), Unit::new().size(3), Unit::new().avoid(avoided)]
                    .map(for_unit);
            table.row(
                format!("{name}, {side}²"),
                &[jumps, two, three, mean_time(&linked, &queries).0 / jumps, avoiding],
            );
        }
    }
    table.end_with_means();
    Ok(())
}
