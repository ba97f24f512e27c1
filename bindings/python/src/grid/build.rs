//! From arrays to a grid. `wanhua._arrays.layers` checks and converts those that need it.

use numpy::prelude::*;
use numpy::{Element, PyArray2, PyReadonlyArray2, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use wanhua::{Grid, GridError, Moves, World};

use crate::arrays::{Axes, convert};
use crate::cells::Any;
use crate::errors::of_world;

/// Building more cells than this is worth giving up the interpreter lock for.
const BRIEF_CELLS: usize = 1 << 18;

type Built = Result<Grid, GridError>;
type Bytes<'py> = Option<PyReadonlyArray2<'py, u8>>;

/// `4`, `8`, or the name of a rule.
pub fn moves(given: &Any<'_>) -> PyResult<Moves> {
    World::moves_named(given.str()?.to_str()?).map_err(of_world)
}

/// Builds a grid from the arguments `free`, `cost` and `kinds`.
pub fn grid(
    py: Python<'_>,
    given: [Option<&Any<'_>>; 3],
    moves: Moves,
    axes: Axes,
) -> PyResult<Grid> {
    let in_place = match (given, axes) {
        ([Some(free), None, None], Axes::Yx) => of_free(free, moves),
        ([None, Some(cost), None], Axes::Yx) => of_costs(cost, moves),
        _ => None,
    };
    if let Some(Ok(grid)) = in_place {
        return Ok(grid);
    }
    let (free, cost, kinds): (Bytes, Option<Any>, Bytes) =
        convert(py, "layers", (given, axes == Axes::Xy, Grid::MAX_SIDE))?.extract()?;
    let built = match &cost {
        Some(cost) => of_costs(cost, moves),
        None => free.as_ref().and_then(|free| of_free(free, moves)),
    };
    let mut grid = built.expect("`layers` gives what can be read in place").map_err(of_world)?;
    if let Some(free) = free.filter(|_| cost.is_some()) {
        let walls = grid.cells().zip(free.as_slice()?).filter(|&(_, &free)| free == 0);
        grid.block(walls.map(|(cell, _)| cell)).map_err(of_world)?;
    }
    if let Some(kinds) = kinds {
        grid.set_all_kinds(kinds.as_slice()?).map_err(of_world)?;
    }
    Ok(grid)
}

fn of_free(free: &Any<'_>, moves: Moves) -> Option<Built> {
    let (py, build) = (free.py(), |x, y, free: &[u8]| Grid::from_free(x, y, moves, free));
    if free.is_instance_of::<PyArray2<bool>>() {
        let bytes = free.call_method1(intern!(py, "view"), (numpy::dtype::<u8>(py),));
        return in_place(&bytes.ok()?, build);
    }
    in_place(free, build)
}

fn of_costs(cost: &Any<'_>, moves: Moves) -> Option<Built> {
    in_place::<u8>(cost, |x, y, costs| Grid::from_costs(x, y, moves, costs))
        .or_else(|| in_place::<f32>(cost, |x, y, costs| Grid::from_costs(x, y, moves, costs)))
        .or_else(|| in_place::<f64>(cost, |x, y, costs| Grid::from_costs(x, y, moves, costs)))
}

/// Builds from the width, the height and the values of an array of this type in reading order.
fn in_place<T: Element + Sync>(
    array: &Any<'_>,
    build: impl FnOnce(usize, usize, &[T]) -> Built + Send,
) -> Option<Built> {
    // A subclass may mean more than its numbers say, as a masked array does.
    let is_plain = array.get_type().is(array.py().get_type::<PyUntypedArray>());
    let array = array.cast::<PyArray2<T>>().ok();
    let array = array.filter(|array| is_plain && array.is_c_contiguous() && array.is_aligned())?;
    let (borrowed, width, height) =
        (array.try_readonly().ok()?, array.shape()[1], array.shape()[0]);
    let values = borrowed.as_slice().ok()?;
    let build = || build(width, height, values);
    Some(if values.len() > BRIEF_CELLS { array.py().detach(build) } else { build() })
}
