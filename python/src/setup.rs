//! Scenarios, and the odds that need no game.

use pyo3::prelude::*;

use crate::convert::{Input, raise};
use crate::waiting::wait_for;
use sabretache::cli::embed::{self, Warned};

#[pyclass(frozen, module = "sabretache._native")]
pub struct Setup(pub embed::Setup);

#[pymethods]
impl Setup {
    #[new]
    fn unpack(packed: &str) -> PyResult<Self> {
        embed::Setup::unpack(packed).map(Self).map_err(raise)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.pack(),)
    }

    #[staticmethod]
    fn read(py: Python<'_>, scenario: Input, rules: Vec<Input>) -> PyResult<(Self, Vec<String>)> {
        let (scenario, rules) = (scenario.one()?, Input::all(rules)?);
        let Warned { value, warnings } =
            py.detach(|| embed::Setup::new(scenario, rules)).map_err(raise)?;
        Ok((Self(value), warnings))
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn sides(&self) -> (&str, &str) {
        self.0.sides().into()
    }

    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    fn draw(&self) -> String {
        self.0.draw()
    }

    fn odds(&self, py: Python<'_>, words: Vec<String>) -> PyResult<String> {
        let setup = self.0.clone();
        wait_for(py, move || embed::odds(&setup, &words))?.map_err(raise)
    }
}

#[pyfunction]
pub fn matchup(py: Python<'_>, rules: Vec<Input>, options: Vec<String>) -> PyResult<String> {
    let rules = Input::all(rules)?;
    wait_for(py, move || embed::matchup(rules, &options))?.map_err(raise)
}
