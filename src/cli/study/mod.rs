//! What the laboratory's commands share.
//!
//! Each is a [`Study`], which prints nothing and writes no file. So it can be run from the
//! [`terminal`], or [by a program](super::embed).

mod cluster;
pub(super) mod terminal;
pub(super) mod text;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use clap::Args;
use rayon::ThreadPool;
use serde_json::Value;

use self::cluster::Remote;
pub use self::cluster::{Connect, Job, Scheduler};
use super::table::Rows;
use super::{Out, Result};
use app::report::lab::Report;
use engine::input::{Problems, printable};
use engine::scenario::{PerSide, Scenario};
use lab::generals::General;
use lab::study::{Cluster, Control, Metric, Simulation};

/// A study whose inputs have been read, and found sound.
pub(super) trait Study: Send {
    type Findings: Findings;

    /// Fights its battles, and gives `rows` their table if it has one.
    ///
    /// If it is cancelled, it gives the findings of those that were finished. With none, it fails.
    fn run(
        self,
        lineup: Lineup,
        control: Control<'_>,
        rows: Option<&mut dyn Rows>,
    ) -> Result<Self::Findings>;
}

pub(super) trait Findings: Send {
    fn report(&self) -> Report<'_>;

    /// The line that reproduces them, if there is one.
    fn command(&self) -> Option<String>;

    fn json(&self, report: &Report<'_>, seconds: f64) -> Value;

    /// What must not be missed by someone who reads only the JSON.
    fn cautions<'a>(&self, report: &'a Report<'_>) -> &'a [String] {
        &report.warnings
    }

    fn print(&self, out: &mut Out, report: &Report<'_>, seconds: f64) -> Result {
        text::print(out, report)?;
        writeln!(out, "\nFought in {seconds:.1} s.")
    }

    /// Gives `rows` the table of what became of each unit, or at each setting, if there is one.
    fn tabulate(&self, _rows: &mut dyn Rows) -> Result {
        Ok(())
    }
}

/// Who fights a study's battles, and with which dice.
#[derive(Clone, Copy)]
pub(super) struct Lineup {
    pub generals: PerSide<General>,
    pub seed: u64,
}

impl Lineup {
    pub fn over(self, scenario: &Arc<Scenario>) -> Simulation<'_> {
        Simulation { scenario, generals: self.generals, seed: self.seed }
    }
}

/// Where a study's battles are fought, and who follows them.
#[derive(Clone, Copy)]
pub struct Venue<'a> {
    /// Told the battles that are done, and those that are planned.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
    /// Once this is set, the study finishes what it has begun and gives what it has.
    pub cancel: &'a AtomicBool,
    /// With none, they are fought on this machine.
    pub scheduler: Option<&'a dyn Scheduler>,
}

impl Venue<'_> {
    /// Runs `study` in `pool`, and gives its seconds too.
    pub(super) fn run<S: Study>(
        self,
        study: S,
        lineup: Lineup,
        pool: &ThreadPool,
        rows: Option<&mut dyn Rows>,
    ) -> Result<(S::Findings, f64)> {
        let Self { progress, cancel, scheduler } = self;
        let keeps_battles = rows.is_some();
        let remote = scheduler.map(|scheduler| Remote { scheduler, keeps_battles, cancel });
        let cluster = remote.as_ref().map(|it| it as &dyn Cluster);
        let start = Instant::now();
        let findings =
            pool.install(|| study.run(lineup, Control { progress, cancel, cluster }, rows))?;
        Ok((findings, start.elapsed().as_secs_f64()))
    }
}

/// `[--metric M]`
#[derive(Args)]
pub(super) struct MetricArg {
    /// Let this decide the verdict in place of who wins, as in `turns`, `charges` or `measure.NAME`
    #[arg(long, value_name = "M")]
    metric: Option<String>,
}

impl MetricArg {
    /// Its key, if one was given.
    pub fn key(&self, base: &Scenario, changed: &Scenario) -> Result<Option<String>> {
        let found =
            self.metric.as_ref().map(|typed| Metric::find(&printable(typed), base, changed));
        Ok(found.transpose().map_err(Problems::from)?)
    }

    /// The option as it would be typed again.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.metric.iter().flat_map(|metric| ["--metric".into(), metric.clone()])
    }
}
