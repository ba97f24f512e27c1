//! Grids from files and from seeds, and grids to files.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyMapping, PySet, PyString, PyTuple};
use wanhua::files::{Draft, FileError};
use wanhua::formats::{Map, Meaning, ReadOptions, Rule, no_companions};
use wanhua::generate::{Layout, LayoutOptions, Recipe};

use crate::arrays::{self, Axes, rows};
use crate::cells::{Any, whole};
use crate::errors::{of_file, of_format, refuse, wrong_type};
use crate::grid::{Grid, Setup, build, is_small};
use crate::options::{Keywords, each_keyword, pairs};
use crate::results::{self, Object};
use crate::threads::in_background;

const GRID: &[&str] = &["moves", "axes", "repair_steps", "memory_cap"];
const READING: &[&str] =
    &["wall", "floor", "cost", "kind", "level", "threshold", "pixels", "thin_walls"];

/// How to read a map, and what sort of grid to make of it.
#[derive(Default)]
struct Reading {
    options: ReadOptions,
    setup: Setup,
}

impl Reading {
    fn new(call: &str, keywords: Option<&Keywords<'_>>, known: &[&[&str]]) -> PyResult<Reading> {
        let mut reading = Reading::default();
        each_keyword(call, keywords, known, |keyword, value| reading.set(keyword, value))?;
        Ok(reading)
    }

    fn set(&mut self, keyword: &str, value: &Any<'_>) -> PyResult<()> {
        let Reading { options, setup } = self;
        match keyword {
            "moves" => (options.moves, options.overrides_moves) = (build::moves(value)?, true),
            "axes" => setup.axes = Axes::named(value.extract()?)?,
            "repair_steps" => setup.repair_steps = Some(value.extract()?),
            "memory_cap" => setup.memory_cap = Some(value.extract()?),
            "level" => options.level = Some(text(value)?),
            "threshold" => options.threshold = Some(crate::cells::whole(value)?),
            "pixels" => options.pixels = value.extract()?,
            "thin_walls" => options.thin_walls = value.extract()?,
            "wall" => options.rules.extend(things(value)?.into_iter().map(Rule::wall)),
            "floor" => options.rules.extend(things(value)?.into_iter().map(Rule::floor)),
            "cost" if !value.is_instance_of::<PyMapping>() => {
                let own_cost = |what| Rule::new(what, Meaning::Cost(None));
                options.rules.extend(things(value)?.into_iter().map(own_cost));
            }
            _ => {
                for [what, number] in pairs(value, "give {what: number}")? {
                    let meaning = match keyword {
                        "cost" => Meaning::Cost(number.extract()?),
                        _ => Meaning::Kind(number.extract()?),
                    };
                    options.rules.push(Rule::new(text(&what)?, meaning));
                }
            }
        }
        Ok(())
    }
}

/// Python's `str` of a value.
pub fn text(value: &Any<'_>) -> PyResult<String> {
    value.str()?.extract()
}

/// One name or number, or several.
fn things(given: &Any<'_>) -> PyResult<Vec<String>> {
    if given.is_instance_of::<PyList>()
        || given.is_instance_of::<PyTuple>()
        || given.is_instance_of::<PySet>()
    {
        return given.try_iter()?.map(|thing| text(&thing?)).collect();
    }
    Ok(vec![text(given)?])
}

/// Reads a map file, or a built-in map such as "huanghua".
///
/// It reads .wanhua files, Moving AI maps, text mazes, CSV, images, Tiled and LDtk. A .wanhua file
/// has its own movement rule, which holds unless `moves` is given. Beside `moves`, `axes`,
/// `repair_steps` and `memory_cap`, as for `Grid`, the options say what the file leaves open:
///     wall, floor: a layer, tile, property, entity, value, symbol or colour, or a list of them.
///     cost: {what: cost}; or the name of a property, or "value", that is itself the cost.
///     kind: {what: kind}.
///     level: the level of an LDtk project, by name or by number from 0.
///     threshold: in an image, shades below this are walls.
///     pixels: take and give positions in the pixels of Tiled or LDtk.
///     thin_walls: read a `+---+` maze with a cell for each of its cells, and thin walls between them.
/// Where rules overlap, the one that is written later holds.
#[pyfunction]
#[pyo3(signature = (file, **options))]
pub fn load(py: Python<'_>, file: PathBuf, options: Option<&Keywords<'_>>) -> PyResult<Grid> {
    let Reading { options, setup } = Reading::new("load", options, &[GRID, READING])?;
    let load = move |_| Ok(setup.grid(wanhua::files::load_with(file, &options).map_err(of_file)?));
    in_background(py, load)
}

/// As `load`, from a file's text or bytes. The extension of `name` settles a format that the
/// content does not.
#[pyfunction]
#[pyo3(signature = (content, name=String::new(), **options), text_signature = "(content, name='', **options)")]
pub fn loads(content: &Any<'_>, name: String, options: Option<&Keywords<'_>>) -> PyResult<Grid> {
    let Reading { options, setup } = Reading::new("loads", options, &[GRID, READING])?;
    let bytes = match (content.cast::<PyString>(), content.cast::<PyBytes>()) {
        (Ok(text), _) => text.to_str()?.as_bytes().to_vec(),
        (_, Ok(bytes)) => bytes.as_bytes().to_vec(),
        _ => return Err(wrong_type("a map's content is str or bytes", content)),
    };
    in_background(content.py(), move |_| {
        let map = wanhua::formats::read(&name, &bytes, &options, &mut no_companions);
        Ok(setup.grid(map.map_err(of_format)?))
    })
}

/// Reads a Moving AI scenario, and its map: `map`, or else the one that it names, beside it.
/// It takes the options of `load`.
#[pyfunction]
#[pyo3(signature = (file, map=None, **options))]
pub fn load_scenario<'py>(
    py: Python<'py>,
    file: PathBuf,
    map: Option<PathBuf>,
    options: Option<&Keywords<'py>>,
) -> Object<'py> {
    let Reading { options, setup } = Reading::new("load_scenario", options, &[GRID, READING])?;
    let (scenario, map) = in_background(py, move |_| {
        wanhua::files::load_scenario(file, map.as_deref(), &options).map_err(of_file)
    })?;
    let tasks = scenario.tasks();
    if tasks.clone().count() < scenario.commands.len() {
        return Err(refuse(
            "this scenario edits its map between queries; run it with `wanhua bench`",
        ));
    }
    let starts = rows(py, tasks.clone().map(|task| map.to_own(task.from)));
    let goals = rows(py, tasks.clone().map(|task| map.to_own(task.to)));
    let costs = arrays::costs(py, tasks.map(|task| task.cost));
    results::make(py, "Scenario", (setup.grid(map), starts, goals, costs))
}

#[pymethods]
impl Grid {
    /// Writes the map in the format of the file's extension: .wanhua, .map, .txt or .png. It warns
    /// of whatever that format cannot hold.
    fn save(&self, py: Python<'_>, file: PathBuf) -> PyResult<()> {
        let map = self.read(py, is_small, |world| Ok(world.level().to_map()))?;
        let failed = |error| of_file(FileError::Write(file.clone(), error));
        let format = wanhua::files::format_of(&file).map_err(of_file)?;
        let draft = py.detach(|| Draft::begin(&file)).map_err(failed)?;
        let write = draft.writer();
        let work = move |stop: Arc<AtomicBool>| {
            let bytes = wanhua::formats::write(&map, format);
            let written = if stop.load(Ordering::Relaxed) { Ok(()) } else { write(&bytes) };
            Ok(written.map(|()| format.losses(&map)))
        };
        let losses = in_background(py, work)?.map_err(failed)?;
        // Only this thread replaces the old file, so after Ctrl-C it is as it was.
        py.check_signals()?;
        py.detach(|| draft.finish()).map_err(failed)?;
        let warn = |loss| {
            py.import("warnings")?.call_method1("warn", (format!("the file does not keep {loss}"),))
        };
        losses.into_iter().try_for_each(|loss| warn(loss).map(drop))
    }
}

/// A map made from a seed, the same on every machine, with a start and a goal far apart.
///
/// `kind` is "perfect", a maze with one path between any two cells; "braided", in which a share
/// `loops` of the dead ends is knocked through; "rooms", of sides up to `room`; "caves" or "noise",
/// which begin with a share `density` of walls; or "empty". The options are `moves`, `axes`,
/// `repair_steps` and `memory_cap`, as for `Grid`.
#[pyfunction]
#[pyo3(signature = (width, height, *, kind="perfect", seed=0, loops=None, room=None, density=None, **options))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn maze(
    py: Python<'_>,
    #[pyo3(from_py_with = whole)] width: usize,
    #[pyo3(from_py_with = whole)] height: usize,
    kind: &str,
    #[pyo3(from_py_with = whole)] seed: u64,
    loops: Option<f64>,
    #[pyo3(from_py_with = whole)] room: Option<usize>,
    density: Option<f64>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Grid> {
    let Reading { options, setup } = Reading::new("maze", options, &[GRID])?;
    let layout = Layout::named(kind, LayoutOptions { loops, room, density }).map_err(refuse)?;
    in_background(py, move |_| {
        let grid = Recipe { layout, width, height, seed }.generate(options.moves);
        Ok(setup.grid(Map::with_far_ends(grid.map_err(refuse)?)))
    })
}
