//! `sabretache compare`

pub(super) mod json;
mod rows;

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde_json::Value;

use self::rows::ARMS;
use super::args::{self, ScenarioArgs};
use super::given::Given;
use super::recipe::{Inputs, Recipe};
use super::study::terminal::{Files, StudyArgs};
use super::study::{Connect, Findings, Lineup, MetricArg, Study};
use super::table::Rows;
use super::{Error, Format, Out, Result, fates};
use app::report::lab::{Report, comparison, cross_check};
use engine::scenario::{PerSide, Scenario};
use lab::generals::General;
use lab::study::{Comparison, Control, CrossCheck, Extent, Variant};

/// Fight the same battles with and without a change, and say what it does
#[derive(Args)]
pub(super) struct Compare {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A `key=value` of the rules or the scenario, a rules file or built-in set, or a second scenario; several make one change
    #[arg(long = "with", value_name = "CHANGE", required = true, num_args = 1..)]
    changes: Vec<String>,
    #[command(flatten)]
    plan: Plan,
    /// Write a row for each pair of battles to this file
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    /// Write a row for each unit, with how it fared each way, to this file
    #[arg(long, value_name = "FILE.csv")]
    fates: Option<PathBuf>,
    #[command(flatten)]
    study: StudyArgs,
}

#[derive(Args)]
pub(super) struct Plan {
    /// How many battles to fight each way
    #[arg(short = 'n', long, value_name = "N", default_value_t = 2000, value_parser = args::from_one)]
    battles: u64,
    /// Fight as many as it takes to know the change to this much either way: points of wins, or
    /// the units of `--metric`
    #[arg(long, value_name = "MARGIN", conflicts_with = "battles", value_parser = margin)]
    precision: Option<f64>,
    #[command(flatten)]
    metric: MetricArg,
    /// Fight it again with another general on both sides, and say if the verdicts disagree
    /// [default: `search`, or `marshal` if `search` fought it first]
    #[arg(long, value_name = "GENERAL", value_parser = args::general)]
    cross_check: Option<Option<General>>,
    /// How many battles to fight each way for the cross-check
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = args::from_one, requires = "cross_check")]
    cross_check_battles: u64,
}

pub(super) struct Prepared {
    plan: Plan,
    changes: Vec<Given>,
    /// Without the change and with it, as are the `scenarios`.
    recipes: [Recipe; 2],
    scenarios: [Arc<Scenario>; 2],
    metric: Option<String>,
}

/// A comparison that has finished or been interrupted.
pub(super) struct Run {
    prepared: Prepared,
    comparison: Comparison,
    /// The same under the general of the cross-check.
    second: Option<Comparison>,
}

impl Compare {
    pub fn run(self, out: &mut Out, connect: Option<Connect>) -> Result {
        self.plan.checker(self.study.generals.generals)?;
        let before = Recipe::new(&self.scenario)?;
        let changes = self.changes.iter().map(|it| Given::change(it.as_ref()));
        let changes = changes.collect::<Result<Vec<_>>>()?;
        let after = before.with(changes.clone())?;
        let (study, inputs) = Inputs::with_warnings_shown(|inputs| {
            self.plan.prepare([before, after], changes, inputs)
        })?;
        let wanted = [
            (Format::Csv, &self.out),
            (Format::Csv, &self.fates),
            (Format::Html, &self.study.report),
        ];
        let [battles, totals, page] = out.files(wanted, &inputs)?;
        self.study.conduct(study, Files { battles, totals, page }, connect, out, |_| Ok(()))
    }
}

impl Plan {
    /// The `changes` are what reports call the difference between the two `recipes`.
    pub fn prepare(
        self,
        recipes: [Recipe; 2],
        changes: Vec<Given>,
        inputs: &mut Inputs,
    ) -> Result<Prepared> {
        let [before, after] = &recipes;
        let base = inputs.load(before, &before.layers())?;
        let changed = inputs.load(after, &after.layers())?;
        let metric = self.metric.key(&base, &changed)?;
        Ok(Prepared { plan: self, changes, recipes, scenarios: [base, changed], metric })
    }

    fn extent(&self, variant: &Variant) -> Result<Extent> {
        let is_share = variant.effects[variant.judged().start].is_share();
        match self.precision {
            None => Ok(Extent::Pairs(self.battles)),
            Some(margin) if !is_share => Ok(Extent::Precision(margin)),
            Some(points @ 0.1..=50.0) => Ok(Extent::Precision(points / 100.0)),
            Some(points) => Err(Error::usage(
                format!("`--precision` cannot be {points} for a share of the battles"),
                "give percentage points from 0.1 to 50, such as 1.5",
            )),
        }
    }

    /// The general of the cross-check, if one is wanted.
    fn checker(&self, generals: PerSide<General>) -> Result<Option<General>> {
        let commands_both = |general| generals.0 == [general; 2];
        let usual = if commands_both(General::Search) { General::Marshal } else { General::Search };
        match self.cross_check.map(|named| named.unwrap_or(usual)) {
            Some(general) if commands_both(general) => Err(Error::usage(
                format!("`{general}` cannot cross-check his own verdict"),
                format!("name another general, as in `--cross-check {usual}`"),
            )),
            checker => Ok(checker),
        }
    }
}

impl Study for Prepared {
    type Findings = Run;

    fn run(
        self,
        lineup: Lineup,
        control: Control<'_>,
        mut rows: Option<&mut dyn Rows>,
    ) -> Result<Run> {
        let Self { plan, scenarios: [base, changed], metric, .. } = &self;
        let blank = Comparison::new(lineup.over(base), changed, metric.as_deref());
        let (extent, checker) = (plan.extent(&blank.changed)?, plan.checker(lineup.generals)?);
        if let Some(rows) = &mut rows {
            rows.head(rows::names(&blank))?;
        }
        let mut comparison = blank.clone();
        comparison.try_run(extent, control, |pair| {
            rows.as_mut().map_or(Ok(()), |rows| rows.add(rows::row(&blank, pair)))
        })?;
        if comparison.pairs() == 0 {
            return Err(Error::Interrupted);
        }
        let second = checker.map(|it| comparison.under(it, plan.cross_check_battles, control));
        Ok(Run { prepared: self, comparison, second: second.filter(|it| it.pairs() > 0) })
    }
}

impl Run {
    fn check(&self) -> Option<CrossCheck<'_>> {
        self.second.as_ref().map(|second| CrossCheck { first: &self.comparison, second })
    }

    /// The commands that fight one `battle` each way, or else none.
    fn replay(&self, battle: u64) -> Vec<String> {
        let options = ["--battle".into(), battle.to_string()];
        let arms = self.prepared.recipes.iter().zip(self.comparison.arms());
        let commands =
            arms.map(|(recipe, arm)| recipe.command("fight", arm.simulation(), &options));
        commands.collect::<Option<_>>().unwrap_or_default()
    }
}

impl Findings for Run {
    fn report(&self) -> Report<'_> {
        let name = Vec::from_iter(self.prepared.changes.iter().map(Given::title)).join(" and ");
        let mut report = comparison::report(&self.comparison, &name, &|it| self.replay(it));
        if let Some(check) = self.check() {
            cross_check::add_to(&mut report, check);
        }
        report
    }

    fn command(&self) -> Option<String> {
        let Prepared { plan, changes, recipes: [before, _], .. } = &self.prepared;
        let mut options = vec!["-n".into(), self.comparison.pairs().to_string()];
        if let Some(check) = self.check() {
            options.extend(["--cross-check".into(), check.general().to_string()]);
            options.extend(["--cross-check-battles".into(), check.second.pairs().to_string()]);
        }
        options.extend(plan.metric.words().chain(["--with".into()]));
        for change in changes {
            options.push(change.typed.clone()?);
        }
        before.command("compare", self.comparison.base.simulation(), &options)
    }

    fn json(&self, report: &Report<'_>, seconds: f64) -> Value {
        json::of(self, report, seconds)
    }

    fn tabulate(&self, rows: &mut dyn Rows) -> Result {
        fates::tabulate(rows, &Vec::from_iter(ARMS.into_iter().zip(self.comparison.arms())))
    }
}

fn margin(text: &str) -> std::result::Result<f64, &'static str> {
    let margin =
        text.trim_end_matches('%').parse().ok().filter(|it: &f64| *it > 0.0 && it.is_finite());
    margin.ok_or("give a number above 0, such as 1.5")
}
