//! `simulate`, `compare`, `sweep` and `balance`.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::cluster::PythonScheduler;
use crate::convert::{Input, raise, table};
use crate::waiting::Task;
use sabretache::cli::embed::{self, Request, Results, Scheduler, StudyKind, Venue, Warned};

/// The `Call` of `_studies.py`.
#[derive(FromPyObject)]
pub struct Call {
    command: String,
    scenario: Input,
    rules: Vec<Input>,
    changes: Vec<Input>,
    options: Vec<String>,
    programs: [bool; 2],
    keeps_battles: bool,
}

#[derive(IntoPyObject)]
pub struct Findings<'py> {
    json: String,
    text: String,
    html: String,
    battles: Option<Bound<'py, PyDict>>,
    totals: Bound<'py, PyDict>,
    warnings: Vec<String>,
}

/// What the caller's thread and the study's both see.
#[derive(Default)]
struct Shared {
    done: AtomicU64,
    planned: AtomicU64,
    cancel: AtomicBool,
    scheduler: Option<PythonScheduler>,
}

/// Runs a study, and gives its findings with whatever exception cut it short.
///
/// After Ctrl-C it calls `on_stop`, and waits for the battles that have begun, unless a second one comes.
#[pyfunction]
pub fn study<'py>(
    py: Python<'py>,
    call: Call,
    progress: Bound<'py, PyAny>,
    shards: Option<Py<PyAny>>,
    on_stop: Bound<'py, PyAny>,
) -> PyResult<(Findings<'py>, Option<PyErr>)> {
    let shared =
        Arc::new(Shared { scheduler: shards.map(PythonScheduler::new), ..Shared::default() });
    let mut task = Task::spawn(Arc::clone(&shared).work(call)?)?;
    let report =
        || progress.call1((shared.done.load(Relaxed), shared.planned.load(Relaxed))).map(drop);
    let (outcome, stop) = match task.wait(py, report) {
        Ok(outcome) => (outcome, report().err()),
        Err(stop) => {
            shared.cancel.store(true, Relaxed);
            on_stop.call0()?;
            (task.wait(py, || Ok(()))?, Some(stop))
        }
    };
    let stop = stop.or_else(|| shared.scheduler.as_ref()?.error(py));
    match outcome {
        Ok(results) => Ok((Findings::of(py, results)?, stop)),
        Err(error) => Err(stop.unwrap_or_else(|| raise(error))),
    }
}

impl Shared {
    /// The study that `call` asks for, to be run on another thread.
    fn work(
        self: Arc<Self>,
        call: Call,
    ) -> PyResult<impl FnOnce() -> Result<Warned<Results>, embed::Error>> {
        let Call { command, scenario, rules, changes, options, programs, keeps_battles } = call;
        let kind = match command.as_str() {
            "simulate" => StudyKind::Simulate,
            "compare" => StudyKind::Compare(Input::all(changes)?),
            "sweep" => StudyKind::Sweep,
            "balance" => StudyKind::Balance,
            _ => return Err(PyValueError::new_err(format!("there is no study `{command}`"))),
        };
        let (scenario, rules) = (scenario.one()?, Input::all(rules)?);
        Ok(move || {
            let progress = |done, planned| {
                self.planned.store(planned, Relaxed);
                self.done.store(done, Relaxed);
            };
            let scheduler = self.scheduler.as_ref().map(|it| it as &dyn Scheduler);
            let venue = Venue { progress: &progress, cancel: &self.cancel, scheduler };
            Request { options, programs, keeps_battles }.run(kind, scenario, rules, venue)
        })
    }
}

impl<'py> Findings<'py> {
    fn of(py: Python<'py>, Warned { value, warnings }: Warned<Results>) -> PyResult<Self> {
        let Results { json, text, html, battles, totals } = value;
        let (battles, totals) = (battles.map(|it| table(py, it)).transpose()?, table(py, totals)?);
        Ok(Self { json: json.to_string(), text, html, battles, totals, warnings })
    }
}
