//! A drawing with a cell for each of its cells, and its lines as thin walls.

use wanhua_grid::{Cell, Grid, StepEdit};

use crate::error::{FormatError, Result};
use crate::lines::Line;
use crate::{Map, memory};

pub(crate) const REFUSAL: &str = "--thin-walls is for mazes that are drawn with `+---+`";

/// Takes the map in which each post and each line is a cell, and the `rows` that it was read from.
pub(super) fn shrink(thick: &Map, rows: &[Line]) -> Result<Map> {
    let old = &thick.grid;
    if old.lattice().is_hexagonal() {
        return Err(FormatError::new(format!(
            "--thin-walls does not combine with --moves {}, as the drawing's cells are squares",
            old.moves()
        )));
    }
    check_openings(thick, rows)?;
    let (width, height) = (old.width() / 2, old.height() / 2);
    let drawn = |cell: Cell| Cell::new(2 * cell.x + 1, 2 * cell.y + 1);
    let mut grid = Grid::from_fn(width, height, old.moves(), |cell| old.is_free(drawn(cell)))?;
    if old.has_costs() {
        grid.set_costs(grid.cells().flat_map(|cell| old.cost(drawn(cell)).map(|it| (cell, it))))?;
    }
    let kinds = Vec::from_iter(grid.cells().flat_map(|cell| old.kind(drawn(cell))));
    if kinds.iter().any(|&kind| kind != 0) {
        grid.set_all_kinds(&kinds)?;
    }

    let lattice = grid.lattice();
    let steps = grid.cells().flat_map(|from| lattice.neighbours(from).map(move |to| (from, to)));
    let walls = steps.filter(|&(from, to)| {
        grid.check(to).is_ok() && !old.is_free((from.x + to.x + 1, from.y + to.y + 1))
    });
    let walls = Vec::from_iter(walls);
    memory::check_steps(&grid, walls.len())?;
    grid.edit_steps(walls.into_iter().map(|(from, to)| (from, to, StepEdit::Block)))?;

    // An end in a gap of the border goes to the cell inside it.
    let end = |cell: &Cell| {
        Cell::new((cell.x / 2).min(width as i32 - 1), (cell.y / 2).min(height as i32 - 1))
    };
    let (start, goals) = (thick.start.as_ref().map(end), thick.goals.iter().map(end).collect());
    Ok(Map { start, goals, ..Map::from(grid) })
}

/// Refuses an end or terrain between two cells, since no cell would have it.
fn check_openings(thick: &Map, rows: &[Line]) -> Result<()> {
    let grid = &thick.grid;
    let is_between = |cell: Cell| {
        (1..grid.width() as i32 - 1).contains(&cell.x)
            && (1..grid.height() as i32 - 1).contains(&cell.y)
            && cell.x & cell.y & 1 == 0
    };
    let symbols = rows.iter().zip(0..).flat_map(|(row, y)| {
        row.text.chars().zip(0..).map(move |(symbol, x)| (Cell::new(x, y), symbol))
    });
    let terrain = symbols.filter(|&(cell, symbol)| {
        symbol != ' '
            && grid.is_free(cell)
            && (grid.cost(cell), grid.kind(cell)) != (Ok(1.0), Ok(0))
    });
    let ends = thick.start.iter().chain(&thick.goals).copied();
    match ends.chain(terrain.map(|(cell, _)| cell)).find(|&cell| is_between(cell)) {
        Some(cell) => Err(rows[cell.y as usize].error(
            "a symbol stands between two cells; move it into one, or leave out --thin-walls",
        )),
        None => Ok(()),
    }
}
