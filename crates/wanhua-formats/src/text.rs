//! Text mazes with a character for each cell.

use wanhua_grid::{Cell, Grid};

use crate::error::{FormatError, Result};
use crate::{Map, ReadOptions, lines};

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Map> {
    let rows: Vec<_> = lines::all(text).filter(|line| !line.text.is_empty()).collect();
    let width = rows.iter().map(|row| row.text.len()).max();
    let width = width.ok_or_else(|| FormatError::new("the file is empty"))?;
    Grid::check_size(width, rows.len())?;
    let (mut start, mut goals) = (None, Vec::new());
    for (row, y) in rows.iter().zip(0..) {
        for (symbol, x) in row.text.chars().zip(0..) {
            match symbol.to_ascii_uppercase() {
                '#' | '.' | ' ' => {}
                'S' if start.is_none() => start = Some(Cell::new(x, y)),
                'S' => return Err(row.error("a second start; mark only one cell `S`")),
                'G' | 'E' => goals.push(Cell::new(x, y)),
                _ => return Err(row.error(format!("{symbol:?} is none of `#`, `.`, `S`, `G`"))),
            }
        }
    }
    let is_free = |c: Cell| rows[c.y as usize].text.as_bytes().get(c.x as usize) != Some(&b'#');
    let grid = Grid::from_fn(width, rows.len(), options.moves, is_free)?;
    let mut map = Map { start, goals, ..Map::from(grid) };
    map.end_at_gaps();
    Ok(map)
}

pub(crate) fn write(map: &Map) -> Vec<u8> {
    let mut bytes = draw(&map.grid, b'#');
    let ends = map.goals.iter().map(|goal| (goal, b'G')).chain(map.start.iter().map(|s| (s, b'S')));
    for (cell, mark) in ends.filter(|(cell, _)| map.grid.is_free(*cell)) {
        bytes[cell.y as usize * (map.grid.width() + 1) + cell.x as usize] = mark;
    }
    bytes
}

/// A line for each row, with `.` for a free cell.
pub(crate) fn draw(grid: &Grid, wall: u8) -> Vec<u8> {
    let mut bytes = Vec::with_capacity((grid.width() + 1) * grid.height());
    for y in 0..grid.height() as i32 {
        let symbol = |x| if grid.is_free((x, y)) { b'.' } else { wall };
        bytes.extend((0..grid.width() as i32).map(symbol));
        bytes.push(b'\n');
    }
    bytes
}
