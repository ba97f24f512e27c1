//! A cell's neighbours, its axial coordinates, and its place on a screen.

use pyo3::prelude::*;

use super::Grid;
use crate::arrays::{Point, point};
use crate::cells::{Any, location, two_numbers};

#[pymethods]
impl Grid {
    /// The cells of the map that share a side with one, free or not: up to four, or six on hexagons.
    fn neighbours(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<Vec<Point>> {
        let cell = location(cell)?;
        Ok(self.try_get(py, |world| world.neighbours(cell))?.into_iter().map(point).collect())
    }

    /// A cell's axial coordinates q and r. A square has its column and its row.
    fn to_axial(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<Point> {
        let cell = location(cell)?;
        self.try_get(py, |world| world.to_axial(cell)).map(point)
    }

    /// The cell that has these axial coordinates, or None if it is off the map.
    #[pyo3(name = "from_axial")]
    fn cell_at_axial(&self, py: Python<'_>, axial: &Any<'_>) -> PyResult<Option<Point>> {
        let axial = two_numbers(axial, "`axial` is (q, r)")?;
        Ok(self.try_get(py, |world| world.from_axial(axial))?.map(point))
    }

    /// The pixel at a cell's centre. `size` is the width and the height of the box round a cell.
    fn to_pixel(&self, py: Python<'_>, cell: &Any<'_>, size: &Any<'_>) -> PyResult<(f64, f64)> {
        let (cell, size) = (location(cell)?, two_numbers(size, SIZE)?);
        self.try_get(py, |world| world.to_pixel(cell, size)).map(Into::into)
    }

    /// The cell that holds a pixel, or None if it is off the map. See `to_pixel`.
    #[pyo3(name = "from_pixel")]
    fn cell_at_pixel(&self, pixel: &Any<'_>, size: &Any<'_>) -> PyResult<Option<Point>> {
        let (py, pixel) = (pixel.py(), two_numbers(pixel, "`pixel` is (x, y)")?);
        let size = two_numbers(size, SIZE)?;
        Ok(self.try_get(py, |world| world.from_pixel(pixel, size))?.map(point))
    }
}

const SIZE: &str = "`size` is (width, height)";
