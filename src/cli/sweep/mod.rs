//! `sabretache sweep`

mod data;
mod text;

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde_json::Value;

use super::args::{self, ScenarioArgs};
use super::recipe::{Inputs, Recipe};
use super::study::terminal::{Files, StudyArgs};
use super::study::{Connect, Findings, Lineup, MetricArg, Study};
use super::table::Rows;
use super::vary::{self, Vary};
use super::{Error, Format, Out, Result};
use app::report::lab::{Report, sweep};
use engine::scenario::Scenario;
use lab::study::{self, Axis, Control};

const MAX_POINTS: usize = 1000;

/// Fight the same battles at each value of a key, or over a grid of several
#[derive(Args)]
pub(super) struct Sweep {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    plan: Plan,
    /// Write a row for each setting to this file
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    #[command(flatten)]
    study: StudyArgs,
}

#[derive(Args)]
pub(super) struct Plan {
    /// A key and its values, as in `turns=6,8` or `shock.reach=0..10:2`; more make a grid
    #[arg(long, value_name = "KEY=VALUES", required = true, num_args = 1..)]
    vary: Vec<Vary>,
    /// How many battles to fight at each setting
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1000, value_parser = args::from_one)]
    battles: u64,
    #[command(flatten)]
    metric: MetricArg,
}

pub(super) struct Prepared {
    plan: Plan,
    recipe: Recipe,
    base: Arc<Scenario>,
    axes: Vec<Axis>,
    /// One for each point of the grid.
    scenarios: Vec<Arc<Scenario>>,
    metric: Option<String>,
}

/// A sweep that has finished or been interrupted.
pub(super) struct Run {
    plan: Plan,
    recipe: Recipe,
    sweep: study::Sweep,
}

impl Sweep {
    pub fn run(self, out: &mut Out, connect: Option<Connect>) -> Result {
        let recipe = Recipe::new(&self.scenario)?;
        let (study, inputs) =
            Inputs::with_warnings_shown(|inputs| self.plan.prepare(recipe, inputs))?;
        let [totals, page] =
            out.files([(Format::Csv, &self.out), (Format::Html, &self.study.report)], &inputs)?;
        self.study.conduct(study, Files { battles: None, totals, page }, connect, out, |_| Ok(()))
    }
}

impl Plan {
    pub fn prepare(self, recipe: Recipe, inputs: &mut Inputs) -> Result<Prepared> {
        let axes = self.axes()?;
        let base = inputs.load(&recipe, &recipe.layers())?;
        let scenarios = Axis::grid(&axes).into_iter().map(|values| {
            let mut settings = self.vary.iter().zip(values);
            let layers =
                settings.try_fold(recipe.layers(), |it, (key, value)| key.lay(value, &it))?;
            inputs.load(&recipe, &layers)
        });
        let scenarios = scenarios.collect::<Result<Vec<_>>>()?;
        let metric = self.metric.key(&base, &base)?;
        Ok(Prepared { plan: self, recipe, base, axes, scenarios, metric })
    }

    fn axes(&self) -> Result<Vec<Axis>> {
        vary::check_distinct(&self.vary)?;
        let axes = Vec::from_iter(
            self.vary.iter().cloned().map(|Vary { key, values }| Axis { key, values }),
        );
        if axes.iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul) > MAX_POINTS {
            let message = format!("this grid is past the limit of {MAX_POINTS} settings");
            return Err(Error::usage(message, "take longer steps, or vary fewer keys"));
        }
        Ok(axes)
    }
}

impl Study for Prepared {
    type Findings = Run;

    fn run(self, lineup: Lineup, control: Control<'_>, _: Option<&mut dyn Rows>) -> Result<Run> {
        let Self { plan, recipe, base, axes, scenarios, metric } = self;
        let (base, metric) = (lineup.over(&base), metric.as_deref());
        let sweep = study::Sweep::run(base, axes, &scenarios, plan.battles, metric, control);
        if sweep.base.battles() == 0 {
            return Err(Error::Interrupted);
        }
        Ok(Run { plan, recipe, sweep })
    }
}

impl Findings for Run {
    fn report(&self) -> Report<'_> {
        sweep::report(&self.sweep)
    }

    fn command(&self) -> Option<String> {
        let mut options = vec!["-n".into(), self.sweep.base.battles().to_string()];
        options.extend(self.plan.metric.words().chain(["--vary".into()]));
        options.extend(self.plan.vary.iter().map(Vary::to_string));
        self.recipe.command("sweep", self.sweep.base.simulation(), &options)
    }

    fn json(&self, report: &Report<'_>, seconds: f64) -> Value {
        data::json(&self.sweep, report, seconds)
    }

    fn print(&self, out: &mut Out, report: &Report<'_>, seconds: f64) -> Result {
        text::print(out, &self.sweep, report, seconds)
    }

    fn tabulate(&self, rows: &mut dyn Rows) -> Result {
        data::tabulate(rows, &self.sweep)
    }
}
