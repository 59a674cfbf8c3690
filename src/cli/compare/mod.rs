//! `sabretache compare`

pub(super) mod json;
mod rows;

use std::path::{Path, PathBuf};

use clap::Args;

use self::rows::{ARMS, Rows};
use super::args::{self, ScenarioArgs};
use super::interrupt::Interrupt;
use super::recipe::{Inputs, Recipe};
use super::study::{self, MetricArg, StudyArgs};
use super::{Error, Format, Out, Result, fates};
use app::report::lab::{comparison, cross_check};
use engine::input::printable;
use lab::generals::General;
use lab::study::{Comparison, CrossCheck, Extent, Pair, Variant};

/// Fight the same battles with and without a change, and say what it does
#[derive(Args)]
pub(super) struct Compare {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A `key=value` of the rules or the scenario, a rules file or built-in set, or a second scenario; several make one change
    #[arg(long = "with", value_name = "CHANGE", required = true, num_args = 1..)]
    changes: Vec<String>,
    /// How many battles to fight each way
    #[arg(short = 'n', long, value_name = "N", default_value_t = 2000, value_parser = args::from_one)]
    battles: u64,
    /// Fight as many as it takes to know the change to this much either way: points of wins, or
    /// the units of `--metric`
    #[arg(long, value_name = "MARGIN", conflicts_with = "battles", value_parser = margin)]
    precision: Option<f64>,
    #[command(flatten)]
    metric: MetricArg,
    /// Write a row for each pair of battles to this file
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    /// Write a row for each unit, with how it fared each way, to this file
    #[arg(long, value_name = "FILE.csv")]
    fates: Option<PathBuf>,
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
        let metric = self.metric.key(&base, &changed)?;
        let wanted = [
            (Format::Csv, &self.out),
            (Format::Csv, &self.fates),
            (Format::Html, &self.study.report),
        ];
        let [rows, units, page] = out.files(wanted, &inputs.files)?;
        let (simulation, pool) = self.study.set_up(&base)?;
        let mut comparison = Comparison::new(simulation, &changed, metric.as_deref());
        let extent = self.extent(&comparison.changed)?;

        let interrupt = Interrupt::defer();
        let mut rows = rows.map(|file| Rows::begin(file, &comparison)).transpose()?;
        let (second, seconds) = study::run(&pool, &interrupt, |control| {
            let write = |pair: Pair<'_>| rows.as_mut().map_or(Ok(()), |rows| rows.add(pair));
            let fought = comparison.try_run(extent, control, write);
            fought
                .map(|()| checker.map(|it| comparison.under(it, self.cross_check_battles, control)))
        });
        let second = second?.filter(|it| it.pairs() > 0);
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
        options.extend(self.metric.words());
        options.extend(["--with".into()].into_iter().chain(self.changes.clone()));
        let command = before.command("compare", simulation, &options);
        let saved = rows.map_or(Ok(()), Rows::finish).map_err(Error::from);
        let arms = Vec::from_iter(ARMS.into_iter().zip(comparison.arms()));
        let saved = saved.and(fates::write(units, &arms)).and(study::save(page, &report, &command));
        let shown = if self.study.json.wanted {
            study::warn(&report);
            out.json(&json::of(&comparison, check, &report, &replay, seconds))
        } else {
            study::print(out, &report).and_then(|()| writeln!(out, "\nFought in {seconds:.1} s."))
        };
        saved?;
        interrupt.check().and(shown.and(out.flush()))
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

fn margin(text: &str) -> std::result::Result<f64, &'static str> {
    let margin =
        text.trim_end_matches('%').parse().ok().filter(|it: &f64| *it > 0.0 && it.is_finite());
    margin.ok_or("give a number above 0, such as 1.5")
}
