//! The two ends of a study whose battles Python shares out, and the command that can ask for one.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::game::Game;
use sabretache::cli::{self, embed};

/// A `Shards` of `_shards.py`, as a scheduler.
pub struct PythonScheduler {
    source: Py<PyAny>,
    error: OnceLock<PyErr>,
}

impl PythonScheduler {
    pub fn new(source: Py<PyAny>) -> Self {
        Self { source, error: OnceLock::new() }
    }

    /// What it raised, if anything.
    pub fn error(&self, py: Python<'_>) -> Option<PyErr> {
        self.error.get().map(|it| it.clone_ref(py))
    }

    /// The value of `result`, or else keeps its error and cancels the study.
    fn or_cancel<T>(&self, result: PyResult<T>, cancel: &AtomicBool) -> Option<T> {
        let fail = |error| {
            _ = self.error.set(error);
            cancel.store(true, Ordering::Relaxed);
        };
        result.map_err(fail).ok()
    }
}

impl embed::Scheduler for PythonScheduler {
    fn shards<'a>(
        &'a self,
        job: Vec<u8>,
        numbers: RangeInclusive<u64>,
        cancel: &'a AtomicBool,
    ) -> Box<dyn Iterator<Item = Vec<u8>> + 'a> {
        let (first, last) = numbers.into_inner();
        let generator = Python::attach(|py| {
            Ok(self.source.bind(py).call1((job, first, last))?.try_iter()?.unbind())
        });
        let generator = self.or_cancel(generator, cancel).map(Generator);
        let arrivals = std::iter::from_fn(move || {
            let generator = generator.as_ref().filter(|_| !cancel.load(Ordering::Relaxed))?;
            self.or_cancel(generator.next()?, cancel)
        });
        Box::new(arrivals.flatten())
    }

    fn failure(&self) -> Option<String> {
        Python::attach(|py| self.error(py).map(|it| message(py, &it)))
    }
}

/// It is closed as soon as it is dropped, so that it withdraws the work that it has handed out.
struct Generator(Py<PyIterator>);

impl Generator {
    /// A shard, or `None` if it has nothing yet.
    fn next(&self) -> Option<PyResult<Option<Vec<u8>>>> {
        Python::attach(|py| Some(self.0.bind(py).clone().next()?.and_then(|it| it.extract())))
    }
}

impl Drop for Generator {
    fn drop(&mut self) {
        Python::try_attach(|py| _ = self.0.call_method0(py, "close"));
    }
}

#[pyclass(frozen, module = "sabretache._native")]
pub struct Job(embed::Job);

#[pymethods]
impl Job {
    #[new]
    fn new(py: Python<'_>, job: &[u8]) -> Self {
        Self(py.detach(|| embed::Job::new(job)))
    }

    fn fight(&self, py: Python<'_>, first: u64, last: u64, play: Py<PyAny>) -> PyResult<Vec<u8>> {
        let play = |game, places: [usize; 2]| {
            Python::attach(|py| {
                let game = Bound::new(py, Game::of(game))?;
                play.call1(py, (&game, places))?;
                Ok(game.borrow().to_inner())
            })
        };
        py.detach(|| self.0.fight(first..=last, play))
    }
}

/// Runs the `sabretache` command, and gives its exit status.
#[pyfunction]
pub fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| cli::run(words, Some(connect)))
}

fn connect(address: &str) -> Result<Box<dyn embed::Scheduler>, String> {
    Python::attach(|py| {
        let source =
            py.import("sabretache._dask").and_then(|it| it.call_method1("connect", (address,)));
        Ok(Box::new(PythonScheduler::new(source.map_err(|it| message(py, &it))?.unbind())) as _)
    })
}

/// What an exception says, on the one line that the command gives to an error.
fn message(py: Python<'_>, error: &PyErr) -> String {
    error.value(py).to_string().lines().collect::<Vec<_>>().join(" ")
}
