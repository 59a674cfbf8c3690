//! A battle in progress.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::choices;
use crate::convert::{bad_input, raise, refuse};
use crate::record::Record;
use crate::setup::Setup;
use crate::view::View;
use sabretache::SideId;
use sabretache::cli::embed;

/// It shares its state with its views and copies, until it moves on.
#[pyclass(module = "sabretache._native")]
pub struct Game(Arc<sabretache::Game>);

impl Game {
    pub fn of(game: sabretache::Game) -> Self {
        Self(Arc::new(game))
    }

    pub fn to_inner(&self) -> sabretache::Game {
        sabretache::Game::clone(&self.0)
    }

    fn asked_view(&self) -> PyResult<sabretache::View<'_>> {
        Ok(self.0.view(self.0.asked().ok_or_else(|| refuse("the battle is over"))?))
    }

    fn take(&mut self, answer: &sabretache::Answer) -> PyResult<()> {
        Arc::make_mut(&mut self.0).apply(answer).map_err(refuse)
    }
}

#[pymethods]
impl Game {
    #[new]
    fn resume(record: &Record) -> PyResult<Self> {
        sabretache::Game::resume(&record.0).map(Self::of).map_err(bad_input)
    }

    fn __getnewargs__(&self) -> (Record,) {
        (self.record(),)
    }

    #[staticmethod]
    fn begin(setup: &Setup, options: Vec<String>, programs: [bool; 2]) -> PyResult<Self> {
        embed::begin(&setup.0, &options, programs).map(Self::of).map_err(raise)
    }

    fn copy(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    fn asked(&self) -> Option<usize> {
        self.0.asked().map(|side| side as usize)
    }

    fn winner(&self) -> Option<usize> {
        self.0.winner().map(|side| side as usize)
    }

    pub fn view(&self, side: usize) -> View {
        View { game: Arc::clone(&self.0), side: SideId::BOTH[side] }
    }

    fn apply(&mut self, answer: &Bound<'_, PyAny>) -> PyResult<()> {
        self.take(&choices::answer_from(answer, &self.asked_view()?)?)
    }

    /// Applies the answer of the built-in `general` of this name.
    fn leave_to(&mut self, py: Python<'_>, general: &str) -> PyResult<()> {
        py.detach(|| self.take(&embed::answer(general, &self.asked_view()?).map_err(raise)?))
    }

    fn record(&self) -> Record {
        Record(self.0.record())
    }
}
