//! Cells, and numbers for them, as users write them.

use numpy::prelude::*;
use numpy::{PyReadonlyArray2, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use wanhua::world::{Location, PerCell};

use crate::arrays::{Axes, convert};
use crate::errors::{refuse, wrong_type};
use crate::grid::{Grid, size_of};

pub type Any<'py> = Bound<'py, PyAny>;

/// `(x, y)` or a place's name.
#[inline(always)]
pub fn location(cell: &Any<'_>) -> PyResult<Location> {
    if let Ok(pair) = cell.cast_exact::<PyTuple>()
        && pair.len() == 2
        && let Some(x) = number(&*pair.get_borrowed_item(0)?)
        && let Some(y) = number(&*pair.get_borrowed_item(1)?)
    {
        return Ok(Location::Point([x, y]));
    }
    other_location(cell)
}

fn other_location(cell: &Any<'_>) -> PyResult<Location> {
    if let Ok(name) = cell.cast::<PyString>() {
        return Ok(name.to_str()?.into());
    }
    two_numbers(cell, "a cell is (x, y) or a place's name").map(Location::Point)
}

/// Any sequence of two numbers, or else an error that says what is `wanted`.
pub fn two_numbers(given: &Any<'_>, wanted: &str) -> PyResult<[f64; 2]> {
    let is_pair = !given.is_instance_of::<PyBytes>()
        && !given.is_instance_of::<PyDict>()
        && given.len().is_ok_and(|len| len == 2);
    let coordinate = |axis: usize| number(&given.get_item(axis).ok()?);
    let point = is_pair.then(|| Some([coordinate(0)?, coordinate(1)?]));
    point.flatten().ok_or_else(|| wrong_type(wanted, given))
}

/// An end of a path, which may be left out.
#[inline(always)]
pub fn end(cell: Option<&Any<'_>>) -> PyResult<Location> {
    cell.map_or(Ok(Location::Omitted), location)
}

#[inline(always)]
fn number(value: &Any<'_>) -> Option<f64> {
    // Reading an integer as a float would make a float object first.
    match value.cast_exact::<PyInt>().map(|whole| whole.extract::<i64>()) {
        Ok(Ok(whole)) => Some(whole as f64),
        _ => value.extract().ok(),
    }
}

/// A count, or a number of steps. One that is negative or too large is a bad value like any other.
pub fn whole<'py, T: FromPyObjectOwned<'py>>(given: &Any<'py>) -> PyResult<T> {
    given.extract::<T>().map_err(|error| match error.into() {
        error if error.is_instance_of::<PyOverflowError>(given.py()) => {
            refuse(format!("{given} is out of range; give a whole number, 0 or more"))
        }
        error => error,
    })
}

/// One number, or a row of them.
pub fn per_cell(values: &Any<'_>, what: &str) -> PyResult<PerCell> {
    if values.is_instance_of::<PyFloat>() || values.is_instance_of::<PyInt>() {
        return values.extract().map(PerCell::All);
    }
    let row: PyReadonlyArrayDyn<f64> = convert(values.py(), "row", (values, what))?.extract()?;
    Ok(if row.ndim() == 0 { row.as_slice()?[0].into() } else { row.as_slice()?.to_vec().into() })
}

impl Grid {
    /// One cell, any iterable of cells, an array with a row for each, or a mask.
    pub fn locations(&self, cells: &Any<'_>) -> PyResult<Vec<Location>> {
        let is_builtin = cells.is_instance_of::<PyTuple>() || cells.is_instance_of::<PyList>();
        let is_number = |item: Any<'_>| !item.is_instance_of::<PyTuple>() && item.len().is_err();
        let is_array = |item: Any<'_>| item.is_instance_of::<PyUntypedArray>();
        if is_builtin && cells.len()? > 0 && is_number(cells.get_item(0)?)
            || cells.is_instance_of::<PyString>()
        {
            return Ok(vec![location(cells)?]);
        } else if cells
            .cast::<PyTuple>()
            .is_ok_and(|two| two.len() == 2 && two.iter().all(is_array))
        {
            return Err(refuse(
                "two arrays in a tuple may be two cells, or the indices of np.where; \
                 give a list of cells, or the mask itself",
            ));
        } else if !is_builtin
            && let Ok(array) = cells.cast::<PyUntypedArray>()
            && b"biuf".contains(&array.dtype().kind())
        {
            return self.array_locations(array);
        }
        let each = cells.try_iter();
        let each = each.map_err(|_| wrong_type("give cells as a list or an array", cells))?;
        each.map(|cell| location(&cell?)).collect()
    }

    fn array_locations(&self, array: &Bound<'_, PyUntypedArray>) -> PyResult<Vec<Location>> {
        let (size, frame) = self.get(array.py(), |world| (size_of(world), world.level().frame))?;
        let rows: PyReadonlyArray2<f64> =
            convert(array.py(), "pairs", (array, size, self.axes == Axes::Xy))?.extract()?;
        let pairs = rows.as_slice()?.as_chunks::<2>().0.iter();
        Ok(match array.dtype().kind() {
            b'b' => pairs.map(|&[x, y]| frame.to_own((x as i32, y as i32)).into()).collect(),
            _ => pairs.copied().map(Location::Point).collect(),
        })
    }
}
