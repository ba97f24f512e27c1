//! Prepared maps with one thing that is not plain: a cost, players to avoid, links or a big unit.

use std::path::Path;

use rand::seq::IndexedRandom;
use wanhua::generate::Layout;
use wanhua::{Cell, Engine, Grid, Navigator, Query, Status, Strategy, Unit};

use crate::baseline::Baseline;
use crate::report::*;
use crate::{Result, frozen};

fn free_cells(grid: &Grid, count: usize) -> Vec<Cell> {
    let mut random = seeded();
    let cells = std::iter::repeat_with(|| any_cell(grid, &mut random));
    cells.filter(|&cell| grid.is_free(cell)).take(count).collect()
}

fn link_both_ways(navigator: &mut Navigator, count: usize) -> Result {
    for ends in free_cells(navigator.grid(), 2 * count).chunks(2) {
        navigator.link(ends[0], ends[1], 2.0)?;
        navigator.link(ends[1], ends[0], 2.0)?;
    }
    Ok(())
}

/// The time of queries that the index meets for the first time. Every tenth is checked against A*.
fn indexed_time(mut navigator: Navigator, unit: &Unit, queries: &[Query]) -> Result<f64> {
    let mut best = f64::MAX;
    for _ in 0..3 {
        navigator.prepare_unit(unit)?;
        let answer = |query| navigator.find(query).map(|path| (path.cost, path.engine));
        let (time, answers) = timed(|| queries.iter().map(answer).collect::<Vec<_>>());
        for (query, answer) in queries.iter().zip(answers).step_by(10) {
            let expected = navigator.find(&query.clone().algorithm(Strategy::Astar))?.cost;
            assert_eq!(answer?, (expected, Engine::Index));
        }
        best = best.min(time / queries.len() as f64);
    }
    Ok(best)
}

/// Each figure is the baseline's time with no option, over ours with it.
pub fn each(data: &Path) -> Result {
    let headings =
        ["Map", "A cost of 2", "A cost of 0.1", "20 avoided", "7 links", "250 links", "Size 2"];
    let mut table = Table::new(&headings);
    for (name, path) in scenarios(&data.join("eight"))? {
        let (plain, queries) = frozen::load_turned(&path)?;
        let queries: Vec<Query> = queries.into_iter().step_by(2).collect();
        let (baseline, _) = Baseline::new(plain.grid()).mean_time(&queries);
        let (cells, mut random) = (free_cells(plain.grid(), 18), seeded());
        let edited = |edit: &dyn Fn(&mut Navigator) -> Result| {
            let mut navigator = plain.clone();
            edit(&mut navigator)?;
            indexed_time(navigator, &Unit::new(), &queries)
        };

        let mut indexed = plain.clone();
        indexed.prepare();
        let mut avoiding = Vec::new();
        for query in &queries {
            let path: Vec<Cell> = indexed.find(query)?.cells().collect();
            let unit = Unit::new().avoid(&cells).avoid(path.sample(&mut random, 2));
            avoiding.push(query.clone().unit(unit));
        }
        let big = Unit::new().size(2);
        let of_big: Vec<Query> =
            queries.iter().map(|query| query.clone().unit(big.clone())).collect();
        let times = [
            edited(&|navigator| Ok(navigator.set_costs([(cells[0], 2.0)])?))?,
            edited(&|navigator| Ok(navigator.set_costs([(cells[0], 0.1)])?))?,
            indexed_time(plain.clone(), &Unit::new(), &avoiding)?,
            edited(&|navigator| link_both_ways(navigator, 7))?,
            edited(&|navigator| link_both_ways(navigator, 250))?,
            indexed_time(plain.clone(), &big, &of_big)?,
        ];
        table.row(name, &times.map(|time| baseline / time));
    }
    table.end_with_means();
    Ok(())
}

/// Short answers that once took a search of the whole map, on rooms of 512².
pub fn cliffs(_: &Path) -> Result {
    let mut table = Table::new(&["Query, µs", "Plain", "Over terrain", "Over terrain, unprepared"]);
    let mut plain = Navigator::new(generated(Layout::Rooms { side: 24 }, 512)?);
    let vault = (0..81).map(|n| Cell::new(250 + n % 9, 250 + n / 9));
    plain.open(vault.clone())?;
    plain.set_kinds(vault.filter(|at| at.x % 8 == 2 || at.y % 8 == 2).map(|at| (at, 1)))?;
    let mut rough = plain.clone();
    rough
        .set_costs(plain.grid().cells().map(|at| (at, f64::from(1 + (at.x / 9 + at.y / 7) % 3))))?;
    let mut row = |name, links, unit: &Unit, queries: &[Query], status| -> Result {
        let mut times = Vec::new();
        for (map, is_prepared) in [(&plain, true), (&rough, true), (&rough, false)] {
            let mut map = map.clone();
            link_both_ways(&mut map, links)?;
            if is_prepared {
                map.prepare_unit(unit)?;
            }
            let is_right = |query: &&Query| map.find(query).is_ok_and(|path| path.status == status);
            let queries: Vec<Query> = queries.iter().filter(is_right).cloned().collect();
            assert!(queries.len() > 50);
            times.push(mean_time(&map, &queries).0);
        }
        table.row(name, &times);
        Ok(())
    };

    let (cells, inside) = (free_cells(plain.grid(), 700), Cell::new(254, 254));
    let (starts, goals, keyless) =
        (&cells[500..], &cells[..500], Unit::new().price(1, f64::INFINITY));
    let from_each =
        |query: &dyn Fn(Cell) -> Query| Vec::from_iter(starts.iter().copied().map(query));
    let into = from_each(&|from| Query::new(from, inside).unit(keyless.clone()));
    row("Into a locked room, with 7 links", 7, &keyless, &into, Status::Unreachable)?;
    let out = from_each(&|to| Query::new(inside, to).unit(keyless.clone()));
    row("Out of it", 7, &keyless, &out, Status::Unreachable)?;
    let nearest = from_each(&|from| Query::nearest(from, goals));
    row("The nearest of 500 goals", 0, &Unit::new(), &nearest, Status::Found)?;
    let step = from_each(&|from| Query::new(from, from + (1, 0)));
    row("One step among 30,000 links", 15_000, &Unit::new(), &step, Status::Found)
}

/// One call that flips a cell in a hundred, on prepared maps of 250,000 and 2,500,000 cells.
pub fn batches(_: &Path) -> Result {
    let mut table = Table::new(&["Map", "500², ms", "1,581², ms", "Ratio"]);
    let layouts = [
        ("rooms", Layout::Rooms { side: 24 }),
        ("caves", Layout::Caves { density: 0.45 }),
        ("braided maze", Layout::Braided { loops: 0.3 }),
    ];
    for (name, layout) in layouts {
        let mut times = Vec::new();
        for side in [500, 1581] {
            let mut navigator = Navigator::new(generated(layout, side)?);
            navigator.prepare();
            let (grid, mut random) = (navigator.grid(), seeded());
            let cells = (0..side * side / 100).map(|_| any_cell(grid, &mut random));
            let flips: Vec<_> = cells.map(|cell| (cell, !grid.is_free(cell))).collect();
            let pass = |_| {
                let mut navigator = navigator.clone();
                timed(|| navigator.edit(flips.iter().copied())).0 / 1e3
            };
            times.push((0..3).map(pass).fold(f64::MAX, f64::min));
        }
        table.row(name, &[times[0], times[1], times[1] / times[0]]);
    }
    table.end_with_means();
    Ok(())
}
