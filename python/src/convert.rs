//! Inputs from Python, and tables and errors for it.

use std::fmt::Display;
use std::path::PathBuf;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pyo3::{IntoPyObjectExt, import_exception};

use crate::setup::Setup;
use sabretache::cli::embed::{self, Cell, Columns};

import_exception!(sabretache._errors, InputError);
import_exception!(sabretache._errors, Refusal);

pub fn raise(error: embed::Error) -> PyErr {
    match error {
        embed::Error::Input(message) => InputError::new_err(message),
        embed::Error::Failed(message) => PyRuntimeError::new_err(message),
    }
}

pub fn bad_input(why: impl Display) -> PyErr {
    InputError::new_err(why.to_string())
}

pub fn refuse(why: impl Display) -> PyErr {
    Refusal::new_err(why.to_string())
}

/// A scenario or rules, as `_scenario.py` has sorted it.
#[derive(FromPyObject)]
pub enum Input {
    Name {
        #[pyo3(item)]
        name: PathBuf,
    },
    Text {
        #[pyo3(item)]
        text: String,
    },
    Keys {
        #[pyo3(item)]
        json: String,
    },
    Setup(Py<Setup>),
}

impl Input {
    pub fn one(self) -> PyResult<embed::Input> {
        Ok(match self {
            Self::Name { name } => embed::Input::Name(name),
            Self::Text { text } => embed::Input::Text(text),
            Self::Keys { json } => {
                embed::Input::Keys(serde_json::from_str(&json).map_err(bad_input)?)
            }
            Self::Setup(setup) => embed::Input::Setup(setup.get().0.clone()),
        })
    }

    pub fn all(inputs: Vec<Self>) -> PyResult<Vec<embed::Input>> {
        inputs.into_iter().map(Self::one).collect()
    }
}

/// A list for each column, by its name.
pub fn table(py: Python<'_>, columns: Columns) -> PyResult<Bound<'_, PyDict>> {
    let value = |cell| match cell {
        Cell::Empty => Ok(py.None()),
        Cell::Flag(flag) => flag.into_py_any(py),
        Cell::Whole(number) => number.into_py_any(py),
        Cell::Figure(number) => number.into_py_any(py),
        Cell::Text(text) => (&*text).into_py_any(py),
    };
    let table = PyDict::new(py);
    for (mut name, cells) in columns {
        // A sweep of `turns` has a metric of that name too. This is what pandas makes of its CSV.
        if table.contains(&name)? {
            name += ".1";
        }
        let values = cells.into_iter().map(value).collect::<PyResult<Vec<_>>>()?;
        table.set_item(name, PyList::new(py, values)?)?;
    }
    Ok(table)
}
