//! Reading the files of today. Every cell in them is a cell of the grid, from 0 at the top left.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use wanhua_grid::{Cell, Grid, GridError, Moves};

use super::source::{Part, Source};
use super::steps;
use crate::error::{Result, list, quote};
use crate::{Frame, Hexagons, Map, Object, Place, ReadOptions, Scale, memory};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(borrow)]
    size: Part<'a>,
    moves: Part<'a>,
    frame: Option<Part<'a>>,
    start: Option<Part<'a>>,
    #[serde(default)]
    goals: Vec<Part<'a>>,
    #[serde(default)]
    places: Vec<Part<'a>>,
    #[serde(default)]
    objects: Vec<Part<'a>>,
    #[serde(default)]
    links: Vec<Part<'a>>,
    #[serde(default)]
    steps: Vec<Part<'a>>,
    #[serde(default)]
    costs: Vec<Part<'a>>,
    #[serde(default)]
    kinds: Vec<Part<'a>>,
    walls: Vec<Part<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `origin`, `corner`, `across` and more")]
struct FrameEntry {
    origin: [i32; 2],
    corner: [f64; 2],
    across: [f64; 2],
    down: [f64; 2],
    hexagons: Option<HexagonsEntry>,
    pixels: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `layout` and `overlap`")]
struct HexagonsEntry {
    layout: String,
    overlap: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `name` and `cells`")]
struct PlaceEntry<'a> {
    name: String,
    #[serde(borrow)]
    cells: Vec<Part<'a>>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with `name`, `class`, `properties` and `cells`"
)]
struct ObjectEntry<'a> {
    name: String,
    class: String,
    properties: BTreeMap<String, String>,
    #[serde(borrow)]
    cells: Vec<Part<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `from`, `to` and `cost`")]
struct Link {
    from: [i32; 2],
    to: [i32; 2],
    cost: f64,
}

/// The costs or kinds of cells side by side, from `at` to the right.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `at` and `values`")]
struct Strip<T> {
    at: [i32; 2],
    values: Vec<T>,
}

/// A row is copied only if it has escapes.
#[derive(Deserialize)]
struct Row<'a>(#[serde(borrow)] Cow<'a, str>);

pub(super) fn read(source: Source, options: &ReadOptions) -> Result<Map> {
    let file: File = source.whole()?;
    let own_moves = moves(source, file.moves)?;
    let moves = options.moves_over(own_moves).map_err(|error| source.error(file.moves, error))?;
    let size: [usize; 2] = source.part(file.size, "the size")?;
    options.check_size(size[0], size[1]).map_err(|error| source.error(file.size, error))?;
    let frame = file.frame.map_or(Ok(Frame::default()), |part| frame(source, part, size))?;
    let mut grid = walls(source, &file, size, frame.recount(moves))?;
    grid.set_costs(layer(source, &file.costs, &grid, 1.0, Grid::check_cost)?)?;
    grid.set_kinds(layer(source, &file.kinds, &grid, 0, |_| Ok(()))?)?;
    add_links(source, &file.links, &mut grid)?;
    steps::add(source, &file.steps, &mut grid)?;
    let map = Map {
        frame,
        start: source.cells(file.start.as_slice(), &grid)?.pop(),
        goals: source.cells(&file.goals, &grid)?,
        places: file.places.iter().map(|part| place(source, part, &grid)).collect::<Result<_>>()?,
        objects: (file.objects.iter().map(|part| object(source, part, &grid)))
            .collect::<Result<_>>()?,
        grid,
    };
    Ok(map.padded()?)
}

fn moves<'a>(source: Source<'a>, part: Part<'a>) -> Result<Moves> {
    // As on the command line, 4 and 8 need no quotes.
    let name = source.part(part, "the movement rule").unwrap_or_else(|_| part.get().to_owned());
    name.parse().map_err(|_| {
        let (name, known) = (quote(&name), list(Moves::ALL));
        let problem = format!(
            "{name} is no movement rule; give one of {known} or, if a later release wrote it, upgrade"
        );
        source.error(part, problem)
    })
}

fn walls<'a>(
    source: Source<'a>,
    file: &File<'a>,
    [width, height]: [usize; 2],
    moves: Moves,
) -> Result<Grid> {
    if file.walls.len() != height {
        let found = file.walls.len();
        let problem = format!("the height is {height}, but `walls` has {found} rows; correct one");
        return Err(source.error(file.size, problem));
    }
    let rows = file.walls.iter().map(|&part| {
        let Row(row) = source.part(part, "a row of walls")?;
        let problem = match row.chars().find(|symbol| !matches!(symbol, '#' | '.')) {
            Some(symbol) => {
                format!("{} is no cell; write `#` for a wall, or `.`", quote(&symbol.to_string()))
            }
            None if row.len() == width => return Ok(row),
            None => {
                format!("the width is {width}, but this row has {} cells; correct one", row.len())
            }
        };
        Err(source.error(part, problem))
    });
    let rows: Vec<Cow<str>> = rows.collect::<Result<_>>()?;
    let is_free = |cell: Cell| rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.';
    Ok(Grid::from_fn(width, height, moves, is_free)?)
}

/// The cells to which some strips give another value than the `usual` one.
fn layer<'a, T: DeserializeOwned + Copy + PartialEq>(
    source: Source<'a>,
    strips: &[Part<'a>],
    grid: &Grid,
    usual: T,
    check: impl Fn(T) -> std::result::Result<(), GridError>,
) -> Result<Vec<(Cell, T)>> {
    if strips.is_empty() {
        return Ok(Vec::new());
    }
    let most = strips.iter().map(|part| part.get().matches(',').count()).sum();
    memory::check_layer(grid, size_of::<T>() + 1, most)?;
    let (mut values, mut is_given) = (Vec::new(), vec![false; grid.width() * grid.height()]);
    for &part in strips {
        let strip: Strip<T> = source.part(part, "a strip of costs or kinds")?;
        let first = source.check(part, strip.at, grid)?;
        for (value, x) in strip.values.into_iter().zip(first.x..) {
            let cell = source.check(part, [x, first.y], grid)?;
            check(value).map_err(|error| source.error(part, error))?;
            if std::mem::replace(&mut is_given[cell.y as usize * grid.width() + x as usize], true) {
                return Err(source.error(part, format!("cell {cell} has two values; remove one")));
            }
            values.extend((value != usual).then_some((cell, value)));
        }
    }
    Ok(values)
}

fn add_links<'a>(source: Source<'a>, links: &[Part<'a>], grid: &mut Grid) -> Result<()> {
    let mut seen = HashSet::new();
    for &part in links {
        let Link { from, to, cost } = source.part(part, "a link")?;
        if !seen.insert((from, to)) {
            return Err(source.error(part, "this link is given twice; remove one"));
        }
        grid.link(from, to, cost).map_err(|error| source.error(part, error))?;
    }
    Ok(())
}

fn frame<'a>(source: Source<'a>, part: Part<'a>, size: [usize; 2]) -> Result<Frame> {
    let FrameEntry { origin, corner, across, down, hexagons, pixels } =
        source.part(part, "the frame")?;
    let fits = |start: i32, length: usize| start.checked_add(length as i32).is_some();
    if !fits(origin[0], size[0]) || !fits(origin[1], size[1]) {
        return Err(source.error(part, "the origin is too far out; give one nearer to 0,0"));
    }
    if !(across[0] * down[1] - across[1] * down[0]).is_normal() {
        return Err(source.error(part, "`across` and `down` must span a cell; correct one"));
    }
    let hexagons = hexagons.map(|HexagonsEntry { layout, overlap }| {
        let lattice = layout.parse().map(Moves::lattice).unwrap_or_default();
        let problem =
            "`hexagons` needs a `layout` such as `hex-odd-r`, and an `overlap` from 0 to 1";
        let is_sound = lattice.is_hexagonal() && (0.0..=1.0).contains(&overlap);
        is_sound.then_some(Hexagons { lattice, overlap }).ok_or_else(|| source.error(part, problem))
    });
    let scale = Scale { corner, across, down, hexagons: hexagons.transpose()? };
    Ok(Frame { origin: origin.into(), scale, in_pixels: pixels })
}

fn place<'a>(source: Source<'a>, part: Part<'a>, grid: &Grid) -> Result<Place> {
    let PlaceEntry { name, cells } = source.part(part, "a place")?;
    if cells.is_empty() {
        let problem = format!("the place {} has no cell; give it one, or remove it", quote(&name));
        return Err(source.error(part, problem));
    }
    Ok(Place { name, cells: source.cells(&cells, grid)? })
}

fn object<'a>(source: Source<'a>, part: Part<'a>, grid: &Grid) -> Result<Object> {
    let ObjectEntry { name, class, properties, cells } = source.part(part, "an object")?;
    Ok(Object { name, class, properties, cells: source.cells(&cells, grid)? })
}
