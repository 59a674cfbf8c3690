//! `sabretache compare`

pub(super) mod json;

use std::path::Path;

use clap::Args;

use super::args::{self, ScenarioArgs};
use super::interrupt::Interrupt;
use super::recipe::{Inputs, Recipe};
use super::study::{self, StudyArgs};
use super::{Error, Format, Out, Result};
use app::report::lab::{comparison, cross_check};
use engine::input::printable;
use lab::generals::General;
use lab::study::{Comparison, CrossCheck, Extent};

/// Fight the same battles with and without a change, and say what it does
#[derive(Args)]
pub(super) struct Compare {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A `key=value`, a rules file or built-in set, or a second scenario; several make one change
    #[arg(long = "with", value_name = "CHANGE", required = true, num_args = 1..)]
    changes: Vec<String>,
    /// How many battles to fight each way
    #[arg(short = 'n', long, value_name = "N", default_value_t = 2000, value_parser = args::from_one)]
    battles: u64,
    /// Fight as many as it takes to know the change in wins to this many points either way
    #[arg(long, value_name = "POINTS", conflicts_with = "battles", value_parser = points)]
    precision: Option<f64>,
    /// Fight it again with another general on both sides, and say if the verdicts disagree
    /// [default: `search`, or `marshal` if `search` fought it first]
    #[arg(long, value_name = "GENERAL", value_parser = args::general)]
    cross_check: Option<Option<General>>,
    /// How many battles to fight each way for the cross-check
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = args::from_one, requires = "cross_check")]
    cross_check_battles: u64,
    #[command(flatten)]
    study: StudyArgs,
}

impl Compare {
    pub fn run(self, out: &mut Out) -> Result {
        let checker = self.checker()?;
        let mut inputs = Inputs::default();
        let before = Recipe::new(&self.scenario)?;
        let base = inputs.load(&before, &before.layers())?;
        let after = before.with(&self.changes)?;
        let changed = inputs.load(&after, &after.layers())?;
        let page = out.file(Format::Html, self.study.report.as_deref(), &inputs.files)?;
        let (simulation, pool) = self.study.set_up(&base)?;
        let extent = self.precision.map_or(Extent::Pairs(self.battles), Extent::Precision);

        let interrupt = Interrupt::defer();
        let ((comparison, second), seconds) = study::run(&pool, &interrupt, |control| {
            let first = Comparison::run(simulation, &changed, extent, control);
            let second = checker.map(|it| first.under(it, self.cross_check_battles, control));
            (first, second.filter(|it| it.pairs() > 0))
        });
        if comparison.pairs() == 0 {
            return Err(Error::Interrupted);
        }

        let replay = |battle: u64| {
            let options = ["--battle".into(), battle.to_string()];
            let arms = [&before, &after].into_iter().zip(comparison.arms());
            arms.map(|(recipe, arm)| recipe.command("fight", arm.simulation(), &options)).collect()
        };
        let check = second.as_ref().map(|second| CrossCheck { first: &comparison, second });
        let mut report = comparison::report(&comparison, &self.change_name(), &replay);
        let mut options = vec!["-n".into(), comparison.pairs().to_string()];
        if let Some(check) = check {
            cross_check::add_to(&mut report, check);
            options.extend(["--cross-check".into(), check.general().to_string()]);
            options.extend(["--cross-check-battles".into(), check.second.pairs().to_string()]);
        }
        options.extend(["--with".into()].into_iter().chain(self.changes.clone()));
        let command = before.command("compare", simulation, &options);
        let saved = study::save(page, &report, &command);
        let shown = if self.study.json.wanted {
            study::warn(&report);
            out.json(&json::of(&comparison, check, &report, &replay, seconds))
        } else {
            study::print(out, &report).and_then(|()| writeln!(out, "\nFought in {seconds:.1} s."))
        };
        saved?;
        interrupt.check().and(shown.and(out.flush()))
    }

    /// The general of the cross-check, if one is wanted.
    fn checker(&self) -> Result<Option<General>> {
        let commands_both = |general| self.study.generals.generals.0 == [general; 2];
        let usual = if commands_both(General::Search) { General::Marshal } else { General::Search };
        match self.cross_check.map(|named| named.unwrap_or(usual)) {
            Some(general) if commands_both(general) => Err(Error::usage(
                format!("`{general}` cannot cross-check his own verdict"),
                format!("name another general, as in `--cross-check {usual}`"),
            )),
            checker => Ok(checker),
        }
    }

    /// The change for a title, in which a file needs no folder.
    fn change_name(&self) -> String {
        let names = self.changes.iter().map(|change| {
            let file = Some(Path::new(change)).filter(|path| path.is_file());
            printable(file.and_then(|path| path.file_name()?.to_str()).unwrap_or(change))
        });
        names.collect::<Vec<_>>().join(" and ")
    }
}

/// Reads percentage points as a chance.
fn points(text: &str) -> std::result::Result<f64, &'static str> {
    let points = text.trim_end_matches('%').parse().ok().filter(|it| (0.1..=50.0).contains(it));
    points.map(|it: f64| it / 100.0).ok_or("give percentage points from 0.1 to 50, such as 1.5")
}
