//! The record of a battle.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{bad_input, raise, table};
use crate::setup::Setup;
use sabretache::cli::embed::{self, Warned};

#[pyclass(frozen, eq, module = "sabretache._native")]
#[derive(PartialEq)]
pub struct Record(pub sabretache::Record);

#[pymethods]
impl Record {
    #[new]
    fn from_text(py: Python<'_>, text: &str) -> PyResult<Self> {
        py.detach(|| sabretache::Record::from_text(text)).map(Self).map_err(bad_input)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.to_text(),)
    }

    #[staticmethod]
    fn open(py: Python<'_>, name: PathBuf) -> PyResult<(Self, Vec<String>)> {
        let Warned { value, warnings } = py.detach(|| embed::open_record(&name)).map_err(raise)?;
        Ok((Self(value), warnings))
    }

    fn to_text(&self) -> String {
        self.0.to_text()
    }

    fn setup(&self) -> Setup {
        Setup(embed::Setup::of_record(&self.0))
    }

    fn verify(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.0.verify()).map_err(bad_input)
    }

    fn describe(&self) -> String {
        embed::describe(&self.0).to_string()
    }

    fn tell(&self, dice: bool) -> String {
        embed::tell(&self.0, dice)
    }

    fn events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        table(py, embed::events(&self.0))
    }

    fn draw(&self, turn: Option<u16>) -> PyResult<String> {
        embed::draw_record(&self.0, turn).map_err(raise)
    }
}
