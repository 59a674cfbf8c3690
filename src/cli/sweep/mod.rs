//! `sabretache sweep`

mod data;
mod text;

use std::path::PathBuf;

use clap::Args;

use super::args::{self, ScenarioArgs};
use super::interrupt::Interrupt;
use super::recipe::{Inputs, Recipe};
use super::study::{self, MetricArg, StudyArgs};
use super::vary::{self, Vary};
use super::{Error, Format, Out, Result};
use app::report::lab::sweep;
use lab::study::Axis;

const MAX_POINTS: usize = 1000;

/// Fight the same battles at each value of a key, or over a grid of several
#[derive(Args)]
pub(super) struct Sweep {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A key and its values, as in `turns=6,8` or `shock.reach=0..10:2`; more make a grid
    #[arg(long, value_name = "KEY=VALUES", required = true, num_args = 1..)]
    vary: Vec<Vary>,
    /// How many battles to fight at each setting
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1000, value_parser = args::from_one)]
    battles: u64,
    /// Write a row for each setting to this file
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    #[command(flatten)]
    metric: MetricArg,
    #[command(flatten)]
    study: StudyArgs,
}

impl Sweep {
    pub fn run(self, out: &mut Out) -> Result {
        let axes = self.axes()?;
        let (mut inputs, recipe) = (Inputs::default(), Recipe::new(&self.scenario)?);
        let base = inputs.load(&recipe, &recipe.layers())?;
        let scenarios = Axis::grid(&axes).into_iter().map(|values| {
            let mut settings = self.vary.iter().zip(values);
            let layers =
                settings.try_fold(recipe.layers(), |it, (key, value)| key.lay(value, &it))?;
            inputs.load(&recipe, &layers)
        });
        let scenarios = scenarios.collect::<Result<Vec<_>>>()?;
        let metric = self.metric.key(&base, &base)?;
        let [rows, page] = out
            .files([(Format::Csv, &self.out), (Format::Html, &self.study.report)], &inputs.files)?;
        let (simulation, pool) = self.study.set_up(&base)?;

        let interrupt = Interrupt::defer();
        let (sweep, seconds) = study::run(&pool, &interrupt, |control| {
            lab::study::Sweep::run(
                simulation,
                &axes,
                &scenarios,
                self.battles,
                metric.as_deref(),
                control,
            )
        });
        if sweep.base.battles() == 0 {
            return Err(Error::Interrupted);
        }

        let report = sweep::report(&sweep);
        let mut options = vec!["-n".into(), sweep.base.battles().to_string()];
        options.extend(self.metric.words().chain(["--vary".into()]));
        options.extend(self.vary.iter().map(Vary::to_string));
        let saved = rows.map_or(Ok(()), |file| data::write_csv(file, &sweep));
        let saved =
            saved.and(study::save(page, &report, &recipe.command("sweep", simulation, &options)));
        let shown = if self.study.json.wanted {
            study::warn(&report);
            out.json(&data::json(&sweep, &report, seconds))
        } else {
            text::print(out, &sweep, &report, seconds)
        };
        saved?;
        interrupt.check().and(shown.and(out.flush()))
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
