//! The module `henka._core`. It converts values and errors; `henka-env` and `henka-lab` hold the logic.

mod batch;
mod bot;
mod game;
mod lab;

use std::sync::{Arc, LazyLock};

use henka_catalogue::Catalogue;
use henka_game::Refusal;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    henka,
    Error,
    PyValueError,
    "Something that Henka has refused. `reason` is the protocol's word for why."
);

/// Shared by all games, so that each script is compiled once.
static CATALOGUE: LazyLock<Arc<Catalogue>> = LazyLock::new(Catalogue::new);

/// A refusal on its way to being an [`Error`].
struct Refused(PyErr);

type Outcome<T> = Result<T, Refused>;

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        let error = Error::new_err(refusal.message);
        let noted = Python::attach(|py| error.value(py).setattr("reason", refusal.reason.name()));
        Self(noted.err().unwrap_or(error))
    }
}

impl From<PyErr> for Refused {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Refused> for PyErr {
    fn from(refused: Refused) -> Self {
        refused.0
    }
}

/// JSON as Python's own dicts and lists.
fn plain<'py>(py: Python<'py>, json: &serde_json::Value) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json.to_string(),))
}

fn new_game(setup: &str) -> Result<henka_game::Game, Refusal> {
    henka_game::Game::new(CATALOGUE.clone(), henka_record::parse_setup(setup)?)
}

/// The names of the built-in variants.
#[pyfunction]
fn variants() -> Vec<String> {
    CATALOGUE.list().into_iter().map(|listing| listing.about.name).collect()
}

#[pymodule]
fn _core(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("Error", module.py().get_type::<Error>())?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<bot::Bot>()?;
    module.add_class::<game::Game>()?;
    module.add_function(wrap_pyfunction!(lab::run_lab, module)?)?;
    module.add_function(wrap_pyfunction!(variants, module)?)
}
