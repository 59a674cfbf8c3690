//! Long work that a page drives, so that it needs no thread or clock.
//!
//! A study says which battles it wants. The page has them [fought](super::fight) on as many cores as
//! it can reach, and hands their accounts in. They are taken in order, so the figures are the command's.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::Paper;
use super::battles::{Arms, LARGEST_BATCH};
use crate::app::{App, lock};
use crate::failure::{Failure, Result};
use crate::recent::Recent;
use crate::report::lab::Report;
use engine::parallel;
use lab::study::Account;

/// Seeds are kept short enough to type.
const SEEDS: u64 = 1_000_000_000;

pub(crate) type Studies = Recent<String, Arc<Mutex<Run>>>;

pub(super) trait Study: Send {
    /// What it is fighting now.
    fn arms(&self) -> &Arms;

    /// The numbers of the battles that it wants in those, unless it has finished.
    fn wanted(&self) -> Option<RangeInclusive<u64>>;

    /// Takes in the first of them, from each arm.
    fn add(&mut self, accounts: &[Account]);

    /// How many numbers it means to want in all.
    fn planned(&self) -> u64;

    /// What the battles so far show, if anything. Once it `is_over` that has all the trimmings.
    fn finding(&self, is_over: bool) -> Option<Finding>;
}

pub(crate) struct Run {
    id: String,
    study: Box<dyn Study>,
    done: u64,
    is_stopped: bool,
}

/// How far a study has got.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Progress {
    id: String,
    done: u64,
    planned: u64,
    arms: Arms,
    /// There is none once it is over.
    work: Option<Work>,
    /// Whether it was stopped before it had finished.
    stopped: bool,
    finding: Option<Finding>,
}

/// The battles that are wanted, and how they may be divided.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct Work {
    first: u64,
    count: u64,
    /// A smaller batch would leave cores idle.
    least: u64,
    most: u64,
}

/// What came of a batch.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(deny_unknown_fields)]
pub(crate) struct BatchResult {
    /// What the study had done when these were the next. At any other point they are not taken.
    after: u64,
    accounts: String,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(super) struct Finding {
    pub title: String,
    pub heading: String,
    pub verdict: String,
    pub warnings: Vec<String>,
    /// What the change was understood to mean.
    pub differences: Vec<String>,
    pub notes: Vec<String>,
    pub shifts: Vec<Shift>,
    pub turned: Option<TurnedBattle>,
    pub report: Option<Paper>,
    /// A balanced scenario, with all of its rules.
    pub scenario: Option<String>,
}

/// What a change does to the chance of one result.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(super) struct Shift {
    pub label: String,
    /// Its chance each way.
    pub text: String,
    pub colour: String,
    /// The low end of its interval, the difference and the high end, from −1 to 1.
    pub span: [f64; 3],
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(super) struct TurnedBattle {
    pub battle: u64,
    pub text: String,
}

impl Finding {
    /// The headlines of `report`.
    pub fn of(Report { title, heading, verdict, warnings, .. }: Report<'_>) -> Self {
        Self { title, heading, verdict, warnings, ..Self::default() }
    }
}

/// The seed that was asked for, or else a new one.
pub(super) fn seed(app: &App, given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| (app.secret)() % SEEDS)
}

pub(super) fn begin(app: &App, study: impl Study + 'static) -> Progress {
    let id = format!("{:x}", (app.secret)());
    let run = Run { id: id.clone(), study: Box::new(study), done: 0, is_stopped: false };
    lock(&app.studies.keep(id, Arc::new(run.into()))).progress()
}

pub(crate) fn progress(app: &App, id: &str) -> Result<Progress> {
    Ok(lock(&*find(app, id)?).progress())
}

pub(crate) fn take_in(
    app: &App,
    id: &str,
    BatchResult { after, accounts }: BatchResult,
) -> Result<Progress> {
    let accounts: Vec<Account> = serde_json::from_str(&accounts).map_err(Failure::malformed)?;
    let run = find(app, id)?;
    let mut run = lock(&run);
    if after == run.done {
        for battle in accounts.chunks_exact(run.study.arms().scenarios.len()) {
            let next = run.wanted().map(|it| *it.start());
            if battle.iter().any(|it| Some(it.fought.number) != next) {
                break;
            }
            run.study.add(battle);
            run.done += 1;
        }
    }
    Ok(run.progress())
}

pub(crate) fn stop(app: &App, id: &str) -> Result<Progress> {
    let run = find(app, id)?;
    let mut run = lock(&run);
    run.is_stopped = run.study.wanted().is_some();
    Ok(run.progress())
}

fn find(app: &App, id: &str) -> Result<Arc<Mutex<Run>>> {
    let run = app.studies.get(&id.to_owned());
    run.ok_or_else(|| Failure::missing("trace of those battles any more; run them again"))
}

impl Run {
    fn wanted(&self) -> Option<RangeInclusive<u64>> {
        self.study.wanted().filter(|_| !self.is_stopped)
    }

    fn progress(&self) -> Progress {
        let work = self.wanted().map(|numbers| Work {
            first: *numbers.start(),
            count: numbers.end() - numbers.start() + 1,
            least: parallel::threads() as u64,
            most: LARGEST_BATCH,
        });
        Progress {
            id: self.id.clone(),
            done: self.done,
            planned: self.study.planned().max(self.done),
            arms: self.study.arms().clone(),
            stopped: self.is_stopped,
            finding: self.study.finding(work.is_none()),
            work,
        }
    }
}
