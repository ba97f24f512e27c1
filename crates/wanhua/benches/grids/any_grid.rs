//! Hexagons, thin walls, turn costs and limits on cost.

use std::path::Path;

use pathfinding::prelude::astar;
use wanhua::generate::Layout;
use wanhua::{Cell, Engine, Grid, Moves, Navigator, Query, StepEdit, Unit};

use crate::baseline::{STEPS, UNIT, pace};
use crate::report::*;
use crate::{Result, frozen, ground};

/// A map for the `pathfinding` crate, with each cell's legal steps worked out beforehand.
struct Graph<'a> {
    grid: &'a Grid,
    /// A bit for each of `STEPS`, and the straight and diagonal steps into the cell.
    cells: Vec<(u8, [u64; 2])>,
    least: [u64; 2],
}

impl Graph<'_> {
    fn new(grid: &Grid) -> Graph<'_> {
        let entry = |cell: Cell| {
            let legal = STEPS
                .iter()
                .rfold(0, |all, &step| all << 1 | u8::from(grid.can_step(cell, cell + step)));
            let [straight, diagonal] = pace(grid.cost(cell).expect("it is on the map"));
            (legal, [straight, if grid.lattice().is_hexagonal() { straight } else { diagonal }])
        };
        let cells = Vec::from_iter(grid.cells().map(entry));
        let [straight, diagonal] = cells.iter().map(|cell| cell.1).min().expect("it has cells");
        Graph {
            grid,
            cells,
            least: [straight, if grid.moves() == Moves::Four { 2 * straight } else { diagonal }],
        }
    }

    fn successors(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell, u64)> {
        let at = |cell: Cell| self.cells[cell.y as usize * self.grid.width() + cell.x as usize];
        let legal = at(cell).0;
        (0..8)
            .filter(move |step| legal >> step & 1 != 0)
            .map(move |step| (step, cell + STEPS[step], at(cell + STEPS[step]).1[step / 4]))
    }

    fn heuristic(&self, from: Cell, to: Cell) -> u64 {
        if self.grid.lattice().is_hexagonal() {
            return self.grid.lattice().steps(from, to) as u64 * self.least[0];
        }
        let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        dx.abs_diff(dy) * self.least[0] + dx.min(dy) * self.least[1]
    }

    /// The mean microseconds of a query, and the costs. Turns cost something only between squares.
    fn mean_time(&self, queries: &[Query], turn: f64) -> (f64, Costs) {
        let length = |from: Cell, to: Cell| {
            if turn == 0.0 {
                let successors =
                    |&cell: &Cell| self.successors(cell).map(|(_, next, length)| (next, length));
                return Some(
                    astar(&from, successors, |&cell| self.heuristic(cell, to), |&cell| cell == to)?
                        .1,
                );
            }
            let successors = |&(cell, heading): &(Cell, u8)| {
                self.successors(cell).map(move |(step, next, length)| {
                    let turns = heading != 8 && heading != step as u8;
                    ((next, step as u8), length + u64::from(turns) * (turn * UNIT) as u64)
                })
            };
            Some(
                astar(
                    &(from, 8),
                    successors,
                    |state| self.heuristic(state.0, to),
                    |state| state.0 == to,
                )?
                .1,
            )
        };
        let cost =
            |query: &Query| length(query.from, query.goals()[0]).map(|length| length as f64 / UNIT);
        let (total, costs) = best_pass(|| queries.iter().map(cost).collect());
        (total / queries.len() as f64, costs)
    }
}

/// The maps of the part `terrain` that are about 512².
fn terrains(data: &Path) -> impl Iterator<Item = Result<(String, Grid)>> {
    ground::workloads(data).take(12)
}

/// A maze whose walls lie between its 512² cells.
fn thin_maze(layout: Layout) -> Result<Grid> {
    let (thick, mut grid) = (generated(layout, 1025)?, Grid::new(512, 512, Moves::Four)?);
    let steps =
        grid.cells().flat_map(|from| from.neighbours().map(|to| (from, to, StepEdit::Block)));
    let is_walled = |&(from, to, _): &(Cell, Cell, _)| {
        grid.is_free(to) && !thick.is_free(from + (to.x + 1, to.y + 1))
    };
    grid.edit_steps(Vec::from_iter(steps.filter(is_walled)))?;
    Ok(grid)
}

fn compare(table: &mut Table, name: String, grid: Grid) {
    let mut navigator = Navigator::new(grid);
    let all = random_queries(&navigator, 200);
    let (queries, others) = all.split_at(100);
    let (baseline, costs) = Graph::new(navigator.grid()).mean_time(queries, 0.0);
    let unprepared = checked_time(&navigator, queries, &costs);
    let pass = |_| {
        navigator.prepare();
        assert!(
            others
                .iter()
                .all(|query| navigator.find(query).is_ok_and(|path| path.engine == Engine::Index))
        );
        fresh_time(&navigator, queries, &costs)
    };
    let time = (0..3).map(pass).fold(f64::MAX, f64::min);
    table.row(name, &[baseline, baseline / unprepared, time, baseline / time]);
}

/// Squares come first, for the ratio that the others are held to.
pub fn lattices(data: &Path) -> Result {
    let table = |what| Table::new(&[what, "Baseline µs", "Unprepared ×", "Index µs", "×"]);
    for (what, is_hexagonal) in [("Squares", false), ("Hexagons", true)] {
        let mut table = table(what);
        for (workload, &layout) in terrains(data).zip(Moves::ALL[4..].iter().cycle()) {
            let (name, grid) = workload?;
            compare(
                &mut table,
                name,
                grid.with_moves(if is_hexagonal { layout } else { Moves::Eight }),
            );
        }
        table.end_with_means();
        println!();
    }
    let mut table = table("Thin walls");
    for (name, layout) in
        [("perfect maze", Layout::Perfect), ("braided maze", Layout::Braided { loops: 0.3 })]
    {
        compare(&mut table, name.into(), thin_maze(layout)?);
    }
    table.end_with_means();
    Ok(())
}

pub fn turns(data: &Path) -> Result {
    let mut table = Table::new(&["Map", "Baseline µs, 0.5", "×", "Baseline µs, 5", "×"]);
    let mut maps = Vec::new();
    for (name, moves) in [
        ("16room_000", Moves::Eight),
        ("16room_000", Moves::Four),
        ("random512-10-0", Moves::Eight),
        ("maze512-1-0", Moves::Eight),
    ] {
        let (navigator, _) = frozen::load(&data.join(format!("eight/{name}.map.scen")), moves)?;
        maps.push((format!("{name}, moves {moves}"), navigator));
    }
    for workload in terrains(data).take(2) {
        maps.push(workload.map(|(name, grid)| (name, Navigator::new(grid)))?);
    }
    for (name, navigator) in maps {
        let figures = [0.5, 5.0].map(|turn| {
            let queries = Vec::from_iter(
                random_queries(&navigator, 30).into_iter().map(|query| query.turn_cost(turn)),
            );
            let (baseline, costs) = Graph::new(navigator.grid()).mean_time(&queries, turn);
            [baseline, baseline / checked_time(&navigator, &queries, &costs)]
        });
        table.row(name, figures.as_flattened());
    }
    table.end_with_means();
    Ok(())
}

/// A limit of 20 from cells all over maps of three sizes, to goals that are far away.
pub fn limits(_: &Path) -> Result {
    let mut table =
        Table::new(&["Map", "`max_cost` µs", "With `partial`", "With a goal near by", "`range`"]);
    for (has_terrain, side) in
        [false, true].into_iter().flat_map(|one| [256, 1024, 4096].map(|side| (one, side)))
    {
        let mut grid = generated(Layout::Rooms { side: 12 }, side)?;
        if has_terrain {
            ground::patches(&mut grid)?;
        }
        let navigator = Navigator::new(grid);
        let far = Vec::from_iter(
            random_queries(&navigator, 200).into_iter().map(|query| query.max_cost(20.0)),
        );
        let near = |query: &Query| {
            query.between(query.from, Cell::new((query.from.x + 14) % side as i32, query.from.y))
        };
        let sets = [
            far.clone(),
            far.iter().map(|query| query.clone().partial(true)).collect(),
            far.iter().map(near).collect(),
        ];
        let [whole, partial, near] = sets.map(|queries| mean_time(&navigator, &queries).0);
        let ranges =
            || far.iter().flat_map(|query| navigator.range(query.from, 20.0, &Unit::new())).count();
        let name = format!("{side}², {}", if has_terrain { "terrain" } else { "plain" });
        table.row(name, &[whole, partial, near, best_pass(ranges).0 / far.len() as f64]);
    }
    Ok(())
}

/// The turns of the index's paths, beside the fewest that a path as short can have.
pub fn straightness(data: &Path) -> Result {
    let mut table = Table::new(&["Map", "Turns, 4 moves", "Fewest", "Turns, 8 moves", "Fewest"]);
    for (name, path) in scenarios(&data.join("eight"))? {
        let mut figures = Vec::new();
        for moves in [Moves::Four, Moves::Eight] {
            let (mut navigator, _) = frozen::load(&path, moves)?;
            navigator.prepare();
            for turn in [0.0, 0.001] {
                let queries = random_queries(&navigator, 40).into_iter();
                let paths = queries.flat_map(|query| navigator.find(&query.turn_cost(turn)));
                figures.push(paths.map(|path| path.turns()).sum::<usize>() as f64 / 40.0);
            }
        }
        table.row(name, &figures);
    }
    table.end_with_means();
    Ok(())
}
