//! `sabretache simulate`

pub(super) mod json;
mod rows;
mod text;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use self::rows::Rows;
use super::args::{self, ScenarioArgs};
use super::interrupt::Interrupt;
use super::recipe::{Inputs, Recipe};
use super::study::{self, StudyArgs};
use super::{Error, Format, Out, Result, fates};
use app::report::lab::simulation;
use lab::study::Survey;

/// Fight many battles, and say who wins and how
#[derive(Args)]
pub(super) struct Simulate {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// How many battles to fight
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1000, value_parser = args::from_one)]
    battles: u64,
    /// Start at this battle of the seed, as when adding to an earlier run
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = args::from_one)]
    first_battle: u64,
    /// Write a row for each battle to this file
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    /// Write a row for each unit, with how it fared, to this file
    #[arg(long, value_name = "FILE.csv")]
    fates: Option<PathBuf>,
    #[command(flatten)]
    study: StudyArgs,
}

/// A run that has finished or been interrupted.
struct Run {
    survey: Survey,
    first_battle: u64,
    /// The battles that were asked for.
    wanted: u64,
    seconds: f64,
}

impl Simulate {
    pub fn run(self, out: &mut Out) -> Result {
        let numbers = self.numbers()?;
        let (mut inputs, recipe) = (Inputs::default(), Recipe::new(&self.scenario)?);
        let scenario = inputs.load(&recipe, &recipe.layers())?;
        let wanted = [
            (Format::Csv, &self.out),
            (Format::Csv, &self.fates),
            (Format::Html, &self.study.report),
        ];
        let [rows, units, page] = out.files(wanted, &inputs.files)?;
        let (simulation, pool) = self.study.set_up(&scenario)?;

        let interrupt = Interrupt::defer();
        let mut rows = rows.map(|file| Rows::begin(file, simulation)).transpose()?;
        let (survey, seconds) = study::run(&pool, &interrupt, |control| {
            Survey::run(simulation, numbers, control, |fought| {
                rows.as_mut().map_or(Ok(()), |rows| rows.add(fought))
            })
        });
        let Self { first_battle, battles: wanted, .. } = self;
        let run = Run { survey: survey?, first_battle, wanted, seconds };
        if run.survey.battles() == 0 {
            return Err(Error::Interrupted);
        }

        let report = simulation::report(&run.survey, first_battle, wanted);
        let mut options = vec!["-n".into(), run.survey.battles().to_string()];
        if first_battle > 1 {
            options.extend(["--first-battle".into(), first_battle.to_string()]);
        }
        let command = recipe.command("simulate", simulation, &options);
        let saved = rows.map_or(Ok(()), Rows::finish).map_err(Error::from);
        let saved = saved.and(fates::write(units, &[("", &run.survey)]));
        let saved = saved.and(study::save(page, &report, &command));
        let shown = if self.study.json.wanted {
            out.json(&json::of(&run))
        } else {
            text::print(out, &run, &report)
        };
        saved?;
        interrupt.check().and(shown.and(out.flush()))
    }

    fn numbers(&self) -> Result<RangeInclusive<u64>> {
        let last = self.first_battle.checked_add(self.battles - 1).ok_or_else(|| {
            Error::usage(
                format!("battles are numbered no higher than {}", u64::MAX),
                "lower `--first-battle` or `-n`",
            )
        })?;
        Ok(self.first_battle..=last)
    }
}
