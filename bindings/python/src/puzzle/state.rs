//! The class `State`.

use std::sync::Arc;

use pyo3::basic::CompareOp;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, types::IntoPyDict};
use wanhua::draw::Diagram;
use wanhua::puzzle::{self, Party, Scene, Value};

use super::figure::Figure;
use super::problem::Problem;
use super::work::here;
use crate::results::Object;

/// A state of a puzzle file or of sliding tiles. `str` gives its label, as in a trace.
///
/// States can be hashed and sorted. They belong to their `Puzzle`, so one is pickled as its label.
#[pyclass(module = "wanhua", frozen)]
pub struct State {
    pub problem: Arc<Problem>,
    pub state: puzzle::State,
}

impl State {
    fn scene(&self) -> Scene {
        self.problem.puzzle.scene(self.state)
    }

    fn lacks(&self, name: &str) -> PyErr {
        let own = match self.scene() {
            Scene::Tiles(_) => "`tiles` and `rows`",
            Scene::Board(_) => "`rows`",
            Scene::Banks { .. } => "`near`, `far` and `boat_across`",
            _ => "`variables`",
        };
        PyAttributeError::new_err(format!("this puzzle's states have {own}, and no `{name}`"))
    }

    /// How many of each traveller are on one bank, with a 0 for those who are all on the other.
    fn bank<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyDict>> {
        let Scene::Banks { near, far, .. } = self.scene() else { return Err(self.lacks(name)) };
        let (here, there) = if name == "near" { (near, far) } else { (far, near) };
        let absent = there.into_iter().map(|party| (party.id, 0));
        absent.chain(here.into_iter().map(|Party { id, count, .. }| (id, count))).into_py_dict(py)
    }
}

fn value(py: Python<'_>, value: Value) -> Object<'_> {
    match value {
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Name(name) => name.into_bound_py_any(py),
        Value::Array(values) => {
            let values = values.into_iter().map(|one| self::value(py, one));
            PyTuple::new(py, values.collect::<PyResult<Vec<_>>>()?).map(Bound::into_any)
        }
    }
}

#[pymethods]
impl State {
    /// Of sliding tiles: the tiles row by row, with 0 for the blank.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Scene::Tiles(tiles) = self.scene() else { return Err(self.lacks("tiles")) };
        PyTuple::new(py, tiles)
    }

    /// Of a board: each row, as a tuple of tiles or as a string of pieces.
    #[getter]
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        match (self.scene(), self.problem.puzzle.boards()) {
            (Scene::Tiles(tiles), Some([start, _])) => {
                let rows = tiles.chunks(start.width()).map(|row| PyTuple::new(py, row));
                PyTuple::new(py, rows.collect::<PyResult<Vec<_>>>()?)
            }
            (Scene::Board(rows), _) => PyTuple::new(py, rows),
            _ => Err(self.lacks("rows")),
        }
    }

    /// Of a file with [variables]: the value of each. An array is a tuple, and so counts from 0.
    #[getter]
    fn variables<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let variables = self.problem.puzzle.variables(self.state);
        let variables = variables.ok_or_else(|| self.lacks("variables"))?.into_iter();
        let pairs = variables.map(|(name, one)| Ok((name, value(py, one)?)));
        pairs.collect::<PyResult<Vec<_>>>()?.into_py_dict(py)
    }

    /// Of a crossing: how many of each traveller are on the bank where all began.
    #[getter]
    fn near<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.bank(py, "near")
    }

    /// Of a crossing: how many of each traveller have crossed.
    #[getter]
    fn far<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.bank(py, "far")
    }

    /// Of a crossing: whether the boat is at the far bank.
    #[getter]
    fn boat_across(&self) -> PyResult<bool> {
        let Scene::Banks { boat_across, .. } = self.scene() else {
            return Err(self.lacks("boat_across"));
        };
        Ok(boat_across)
    }

    /// A picture of its board, or else its words in a box.
    fn picture(&self) -> PyResult<Figure> {
        self._repr_svg_().map(Figure::svg)
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        let Problem { puzzle, lang, .. } = &*self.problem;
        here(*lang, || Diagram::state_svg(puzzle, self.state, *lang))
    }

    fn __str__(&self) -> String {
        self.problem.puzzle.label(self.state)
    }

    fn __repr__(&self) -> String {
        format!("<State {}>", self.__str__())
    }

    fn __hash__(&self) -> u64 {
        // Python's sets look at the low bits first, and many states differ only in high ones.
        self.state.number().wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes()
    }

    fn __richcmp__(&self, other: &State, op: CompareOp) -> bool {
        let key = |State { problem, state }: &State| {
            (Arc::as_ptr(problem), problem.puzzle.rank(*state), state.number())
        };
        op.matches(key(self).cmp(&key(other)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<PyString>(), (self.__str__(),))
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }
}
