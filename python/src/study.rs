//! `simulate`, `compare`, `sweep` and `balance`.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::cluster::Shards;
use crate::convert::{Input, raise, table};
use crate::waiting::Task;
use sabretache::cli::embed::{self, Question, Results, Scheduler, Venue, Warned};

/// The `Request` of `_studies.py`.
#[derive(FromPyObject)]
pub struct Request {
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
    shards: Option<Shards>,
}

/// Runs a study, and gives its findings with whatever exception cut it short.
///
/// After Ctrl-C it waits for the battles that have begun, unless a second one comes.
#[pyfunction]
pub fn study<'py>(
    py: Python<'py>,
    request: Request,
    progress: Bound<'py, PyAny>,
    shards: Option<Py<PyAny>>,
) -> PyResult<(Findings<'py>, Option<PyErr>)> {
    let (request, question) = request.into_parts()?;
    let shared = Arc::new(Shared { shards: shards.map(Shards::new), ..Shared::default() });
    let mut task = Task::spawn({
        let shared = Arc::clone(&shared);
        move || shared.run(request, question)
    })?;
    let report =
        || progress.call1((shared.done.load(Relaxed), shared.planned.load(Relaxed))).map(drop);
    let (outcome, stop) = match task.wait(py, report) {
        Ok(outcome) => (outcome, report().err()),
        Err(stop) => {
            shared.cancel.store(true, Relaxed);
            (task.wait(py, || Ok(()))?, Some(stop))
        }
    };
    let stop = stop.or_else(|| shared.shards.as_ref()?.error(py));
    match outcome {
        Ok(results) => Ok((Findings::of(py, results)?, stop)),
        Err(error) => Err(stop.unwrap_or_else(|| raise(error))),
    }
}

impl Request {
    fn into_parts(self) -> PyResult<(embed::Request, Question)> {
        let Self { command, scenario, rules, changes, options, programs, keeps_battles } = self;
        let question = match command.as_str() {
            "simulate" => Question::Simulate,
            "compare" => Question::Compare(Input::all(changes)?),
            "sweep" => Question::Sweep,
            "balance" => Question::Balance,
            _ => return Err(PyValueError::new_err(format!("there is no study `{command}`"))),
        };
        let (scenario, rules) = (scenario.one()?, Input::all(rules)?);
        Ok((embed::Request { scenario, rules, options, programs, keeps_battles }, question))
    }
}

impl Shared {
    fn run(
        &self,
        request: embed::Request,
        question: Question,
    ) -> Result<Warned<Results>, embed::Error> {
        let progress = |done, planned| {
            self.planned.store(planned, Relaxed);
            self.done.store(done, Relaxed);
        };
        let scheduler = self.shards.as_ref().map(|it| it as &dyn Scheduler);
        request.run(question, Venue { progress: &progress, cancel: &self.cancel, scheduler })
    }
}

impl<'py> Findings<'py> {
    fn of(py: Python<'py>, Warned { value, warnings }: Warned<Results>) -> PyResult<Self> {
        let Results { json, text, html, battles, totals } = value;
        let (battles, totals) = (battles.map(|it| table(py, it)).transpose()?, table(py, totals)?);
        Ok(Self { json: json.to_string(), text, html, battles, totals, warnings })
    }
}
