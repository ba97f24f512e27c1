//! The native half of the Python package. It converts, calls [`wanhua::World`] and converts back.
//!
//! - Arguments become plain Rust data first, since reading them may run any Python code.
//! - The work then runs under the grid's lock, and without the interpreter's unless it is brief.
//! - Answers become arrays only when they are asked for.

/// The read-only attributes of a class. Each may use `?`.
macro_rules! getters {
    ($class:ty, |$this:ident, $py:ident| $($(#[$doc:meta])+ $name:ident: $type:ty = $value:expr;)*) => {
        #[pymethods]
        impl $class {$(
            $(#[$doc])+
            #[getter]
            #[allow(clippy::needless_question_mark, clippy::needless_lifetimes)]
            fn $name<'py>(&'py self, $py: Python<'py>) -> PyResult<$type> {
                let ($this, _) = (self, $py);
                Ok($value)
            }
        )*}
    };
}

mod arrays;
mod batch;
mod callables;
mod cells;
mod crowd;
mod errors;
mod field;
mod files;
mod grid;
mod handles;
mod live_field;
mod options;
mod path;
mod pickle;
mod picture;
mod plans;
mod puzzle;
mod results;
mod route;
mod search;
mod sliced;
mod threads;

use pyo3::prelude::*;

#[pymodule]
mod _wanhua {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::Paths,
        crowd::Crowd,
        field::Field,
        files::{load, load_scenario, loads, maze},
        grid::Grid,
        live_field::LiveField,
        path::Path,
        puzzle::{Figure, Frame, Frames, Puzzle, Recorder, Review, State, Trace, tiles},
        route::Route,
        search::search,
        sliced::SlicedSearch,
    };

    /// Runs a command line, the program's name first, and returns its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| wanhua_cli::run(arguments));
        // Python's exit knows nothing of Rust's buffer.
        _ = std::io::stdout().flush();
        status
    }

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.setattr("__version__", env!("CARGO_PKG_VERSION"))
    }
}
