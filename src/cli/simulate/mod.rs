//! `sabretache simulate`

pub(super) mod json;
mod rows;
mod text;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde_json::Value;

use self::rows::Layout;
use super::args::{self, ScenarioArgs};
use super::recipe::{Inputs, Recipe};
use super::study::terminal::{Files, StudyArgs};
use super::study::{Connect, Findings, Lineup, Study};
use super::table::Rows;
use super::{Error, Format, Out, Result, fates};
use app::report::lab::{Report, simulation};
use engine::scenario::Scenario;
use lab::study::{Control, Survey};

/// Fight many battles, and say who wins and how
#[derive(Args)]
pub(super) struct Simulate {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    plan: Plan,
    /// Write a row for each battle to this file
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    /// Write a row for each unit, with how it fared, to this file
    #[arg(long, value_name = "FILE.csv")]
    fates: Option<PathBuf>,
    #[command(flatten)]
    study: StudyArgs,
}

#[derive(Args)]
pub(super) struct Plan {
    /// How many battles to fight
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1000, value_parser = args::from_one)]
    battles: u64,
    /// Start at this battle of the seed, as when adding to an earlier run
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = args::from_one)]
    first_battle: u64,
}

pub(super) struct Prepared {
    recipe: Recipe,
    scenario: Arc<Scenario>,
    numbers: RangeInclusive<u64>,
}

/// A run that has finished or been interrupted.
pub(super) struct Run {
    recipe: Recipe,
    survey: Survey,
    first_battle: u64,
    /// The battles that were asked for.
    wanted: u64,
}

impl Simulate {
    pub fn run(self, out: &mut Out, connect: Option<Connect>) -> Result {
        let recipe = Recipe::new(&self.scenario)?;
        let (study, inputs) =
            Inputs::with_warnings_shown(|inputs| self.plan.prepare(recipe, inputs))?;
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
    pub fn prepare(self, recipe: Recipe, inputs: &mut Inputs) -> Result<Prepared> {
        let last = self.first_battle.checked_add(self.battles - 1).ok_or_else(|| {
            Error::usage(
                format!("battles are numbered no higher than {}", u64::MAX),
                "lower `--first-battle` or `-n`",
            )
        })?;
        let scenario = inputs.load(&recipe, &recipe.layers())?;
        Ok(Prepared { recipe, scenario, numbers: self.first_battle..=last })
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
        let Self { recipe, scenario, numbers } = self;
        let (first_battle, wanted) = (*numbers.start(), numbers.end() - numbers.start() + 1);
        let layout = Layout::new(lineup.over(&scenario));
        if let Some(rows) = &mut rows {
            rows.head(layout.names())?;
        }
        let survey = Survey::run(lineup.over(&scenario), numbers, control, |fought| {
            rows.as_mut().map_or(Ok(()), |rows| rows.add(layout.row(fought)))
        })?;
        if survey.battles() == 0 {
            return Err(Error::Interrupted);
        }
        Ok(Run { recipe, survey, first_battle, wanted })
    }
}

impl Findings for Run {
    fn report(&self) -> Report<'_> {
        simulation::report(&self.survey, self.first_battle, self.wanted)
    }

    fn command(&self) -> Option<String> {
        let mut options = vec!["-n".into(), self.survey.battles().to_string()];
        if self.first_battle > 1 {
            options.extend(["--first-battle".into(), self.first_battle.to_string()]);
        }
        self.recipe.command("simulate", self.survey.simulation(), &options)
    }

    fn json(&self, _: &Report<'_>, seconds: f64) -> Value {
        json::of(self, seconds)
    }

    /// Its JSON has no verdict to be wary of.
    fn cautions<'a>(&self, _: &'a Report<'_>) -> &'a [String] {
        &[]
    }

    fn print(&self, out: &mut Out, report: &Report<'_>, seconds: f64) -> Result {
        text::print(out, self, report, seconds)
    }

    fn tabulate(&self, rows: &mut dyn Rows) -> Result {
        fates::tabulate(rows, &[("", &self.survey)])
    }
}
