//! What a program gives for a goal and a heuristic, and what its callables return.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyTuple};

use crate::errors::wrong_type;
use crate::results::Object;

pub const WANTED: &str = "successors must give (state, cost) pairs, or a dict of them";

pub enum Goal<State, Test> {
    State(State),
    Test(Test),
}

impl<'py> Goal<Bound<'py, PyAny>, Bound<'py, PyAny>> {
    /// From the keywords `goal` and `is_goal`.
    pub fn read(
        call: &str,
        start: &Bound<'py, PyAny>,
        goal: Option<Bound<'py, PyAny>>,
        is_goal: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        match (goal, is_goal) {
            (Some(goal), None) if goal.is_callable() && !start.is_callable() => {
                Err(PyTypeError::new_err("goal= takes a state; give a function as is_goal="))
            }
            (Some(goal), None) => Ok(Goal::State(goal)),
            (None, Some(test)) => Ok(Goal::Test(test)),
            _ => Err(PyTypeError::new_err(format!("{call}() needs either goal= or is_goal="))),
        }
    }
}

#[inline(always)]
pub fn number_of(number: &Bound<'_, PyAny>, wanted: &str) -> PyResult<f64> {
    if let Ok(float) = number.cast_exact::<PyFloat>() {
        Ok(float.value())
    } else if number.is_exact_instance_of::<PyInt>()
        && let Ok(whole) = number.extract::<i64>()
    {
        Ok(whole as f64)
    } else {
        let explain = |error: PyErr| match error.is_instance_of::<PyTypeError>(number.py()) {
            true => wrong_type(wanted, number),
            false => error,
        };
        number.extract().map_err(explain)
    }
}

/// A heuristic that is a function of a state or a mapping from states, as a function.
pub fn guesser<'py>(given: &Bound<'py, PyAny>, wanted: &str) -> Object<'py> {
    match is_mapping(given) {
        true => given.getattr("__getitem__"),
        false if given.is_callable() => Ok(given.clone()),
        false => Err(wrong_type(wanted, given)),
    }
}

/// What `successors` has given, as something to iterate.
#[inline(always)]
pub fn listed(given: Bound<'_, PyAny>) -> Object<'_> {
    match given.is_exact_instance_of::<PyList>() || given.is_exact_instance_of::<PyTuple>() {
        false if given.is_none() => Err(wrong_type(WANTED, &given)),
        false if is_mapping(&given) => given.call_method0(pyo3::intern!(given.py(), "items")),
        _ => Ok(given),
    }
}

/// The keys of a mapping could pass for pairs, so one must never be iterated.
#[inline]
fn is_mapping(given: &Bound<'_, PyAny>) -> bool {
    given.is_instance_of::<PyDict>()
        || (!given.is_instance_of::<pyo3::types::PyIterator>()
            && given.is_instance_of::<pyo3::types::PyMapping>())
}
