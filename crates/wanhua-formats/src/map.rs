//! What every reader gives: a grid, and what its file says about it.

use std::collections::BTreeMap;

use wanhua_grid::generate::far_ends;
use wanhua_grid::{Cell, Grid};

use crate::{Frame, PlaceError};

/// A grid with its ends, named places, objects, origin and scale.
///
/// Every cell here is a cell of the grid, from 0 at the top left. [`Map::to_grid`] and
/// [`Map::to_own`] translate what users read and write.
#[derive(Clone, Debug)]
pub struct Map {
    /// The cells.
    pub grid: Grid,
    /// The start, if the file marks one.
    pub start: Option<Cell>,
    /// The goals that the file marks.
    pub goals: Vec<Cell>,
    /// The named sets of cells, in the file's order.
    pub places: Vec<Place>,
    /// The objects or entities of an editor's level, one by one, in the file's order.
    pub objects: Vec<Object>,
    /// The map's own coordinates.
    pub frame: Frame,
}

/// A named set of cells: a gate, a room, or all the doors of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its name.
    pub name: String,
    /// Its cells, of which there is at least one.
    pub cells: Vec<Cell>,
}

impl Place {
    /// These cells, under this name.
    pub fn new(name: impl Into<String>, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Place {
        Place { name: name.into(), cells: cells.into_iter().map(Into::into).collect() }
    }
}

/// One of Tiled's objects or LDtk's entities, such as a single door.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// Its name or, if it has none of its own, its class.
    pub name: String,
    /// Its class in Tiled, which may be empty, or its identifier in LDtk.
    pub class: String,
    /// The cells that it covers, in reading order; none if it lies off the map.
    pub cells: Vec<Cell>,
    /// Its properties or fields. A string is as it is, any other value is written as in JSON, and
    /// one that is null is left out.
    pub properties: BTreeMap<String, String>,
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Map {
        let (goals, places, objects) = Default::default();
        Map { grid, start: None, goals, places, objects, frame: Frame::default() }
    }
}

impl Map {
    /// A generated grid, with its [`far_ends`] for a start and a goal.
    pub fn with_far_ends(grid: Grid) -> Map {
        let (start, goal) = far_ends(&grid).unzip();
        Map { start, goals: Vec::from_iter(goal), ..Map::from(grid) }
    }

    /// The cell at a point in the map's own coordinates.
    pub fn to_grid(&self, point: impl Into<Cell>) -> Result<Cell, PlaceError> {
        self.frame.to_grid(point, &self.grid)
    }

    /// The map's own coordinates for a cell.
    pub fn to_own(&self, cell: impl Into<Cell>) -> Cell {
        self.frame.to_own(cell)
    }

    /// The cells of a place. Letter case matters only between names that differ in nothing else.
    pub fn place(&self, name: &str) -> Result<&[Cell], PlaceError> {
        Place::find(&self.places, name)
    }

    /// The cell of a place that has only one.
    pub fn only_cell(&self, name: &str) -> Result<Cell, PlaceError> {
        self.frame.only_cell(name, self.place(name)?)
    }

    /// The cells that a user means by typing `X,Y`, in the map's own coordinates, or a place's name.
    #[doc(hidden)]
    pub fn locate(&self, text: &str) -> Result<Vec<Cell>, PlaceError> {
        match (self.place(text.trim()), parse_point(text, self.frame.in_pixels)) {
            (Err(_), Some(point)) => Ok(vec![self.to_grid(point)?]),
            (place, _) => place.map(Vec::from),
        }
    }

    /// As [`Map::locate`], where only one cell will do.
    #[doc(hidden)]
    pub fn locate_one(&self, text: &str) -> Result<Cell, PlaceError> {
        self.frame.only_cell(text, &self.locate(text)?)
    }

    /// The ends that a picture of the map can show, each with whether it is the start.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (Cell, bool)> {
        let goals = self.goals.iter().map(|&goal| (goal, false));
        let ends = goals.chain(self.start.map(|start| (start, true)));
        ends.filter(|&(cell, _)| self.grid.is_free(cell))
    }

    /// Takes the two gaps in a maze's border for the ends that are not marked.
    pub(crate) fn end_at_gaps(&mut self) {
        if self.start.is_some() && !self.goals.is_empty() {
            return;
        }
        let Some([first, second]) = border_gaps(&self.grid) else { return };
        match (self.start, self.goals.as_slice()) {
            (None, []) => (self.start, self.goals) = (Some(middle(&first)), vec![middle(&second)]),
            (Some(start), _) if first.contains(&start) => self.goals = vec![middle(&second)],
            (Some(start), _) if second.contains(&start) => self.goals = vec![middle(&first)],
            (None, [goal]) if first.contains(goal) => self.start = Some(middle(&second)),
            (None, [goal]) if second.contains(goal) => self.start = Some(middle(&first)),
            _ => {}
        }
    }
}

impl Place {
    /// The cells of one of `places`, as [`Map::place`] finds them.
    #[doc(hidden)]
    pub fn find<'a>(places: &'a [Place], name: &str) -> Result<&'a [Cell], PlaceError> {
        let exact = places.iter().find(|place| place.name == name);
        let loose = || places.iter().find(|place| place.name.eq_ignore_ascii_case(name));
        exact.or_else(loose).map(|place| place.cells.as_slice()).ok_or_else(|| {
            PlaceError::Unknown {
                text: name.to_owned(),
                places: places.iter().map(|place| place.name.clone()).collect(),
            }
        })
    }
}

/// Reads `3,4`, `(3, 4)` or `[3,4]`. A game's pixels may have fractions.
fn parse_point(text: &str, fractions: bool) -> Option<Cell> {
    let text: String = text.chars().map(to_ascii).collect();
    let (x, y) = text.trim().trim_matches(['(', ')', '[', ']']).split_once(',')?;
    let number = |text: &str| {
        let number: f64 = text.trim().parse().ok()?;
        let fits = number.abs() <= f64::from(i32::MAX) && (fractions || number.fract() == 0.0);
        fits.then_some(number.floor() as i32)
    };
    Some(Cell::new(number(x)?, number(y)?))
}

/// The ASCII character on the key that gives `symbol` on a Chinese keyboard.
fn to_ascii(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from(b'!' + (symbol as u32 - '！' as u32) as u8),
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '−' => '-',
        _ => symbol,
    }
}

/// The start and the goal that a grid has when none is marked.
pub(crate) fn unmarked_ends(grid: &Grid) -> Option<[Cell; 2]> {
    border_gaps(grid).map(|gaps| gaps.map(|gap| middle(&gap)))
}

fn middle(gap: &[Cell]) -> Cell {
    gap[gap.len() / 2]
}

/// The runs of free cells in the border, in reading order, if it is mostly wall and has just two.
fn border_gaps(grid: &Grid) -> Option<[Vec<Cell>; 2]> {
    let (right, bottom) = (grid.width() as i32 - 1, grid.height() as i32 - 1);
    if right < 2 || bottom < 2 {
        return None;
    }
    let mut border: Vec<Cell> = (0..right)
        .map(|x| Cell::new(x, 0))
        .chain((0..bottom).map(|y| Cell::new(right, y)))
        .chain((1..=right).rev().map(|x| Cell::new(x, bottom)))
        .chain((1..=bottom).rev().map(|y| Cell::new(0, y)))
        .collect();
    let first_wall = border.iter().position(|cell| !grid.is_free(cell))?;
    border.rotate_left(first_wall);
    let gaps = border.split(|cell| !grid.is_free(cell)).filter(|gap| !gap.is_empty());
    let mut gaps: [Vec<Cell>; 2] = gaps.map(Vec::from).collect::<Vec<_>>().try_into().ok()?;
    gaps.sort_by_key(|gap| (gap[0].y, gap[0].x));
    (2 * (gaps[0].len() + gaps[1].len()) < border.len()).then_some(gaps)
}
