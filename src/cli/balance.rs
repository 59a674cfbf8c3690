//! `sabretache balance`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use serde_json::{Map, Value, json};

use super::args::ScenarioArgs;
use super::interrupt::Interrupt;
use super::recipe::{Inputs, Recipe};
use super::simulate::json::generals;
use super::study::{self, StudyArgs};
use super::vary::{self, Vary};
use super::{Error, Format, Out, Result, console};
use crate::disk::OutputFile;
use app::balance::{Rewritten, Subject};
use app::report::lab::{Report, balance};
use engine::input::{Origin, Source};
use lab::balance::{Balance, Dial, Goal, Offer, Score, Setting};
use lab::study::Simulation;

/// Find the smallest change that makes a battle even
#[derive(Args)]
pub(super) struct BalanceScenario {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Change only these, as in `turns=6..12` or `brigade.Reserve.arrives=1..5` [default: turns,
    /// arrivals, staff ratings, break points, and units more or less]
    #[arg(long, value_name = "PATH=RANGE", num_args = 1..)]
    vary: Vec<Vary>,
    /// The percentage of the decided battles that the first side is to win
    #[arg(long, value_name = "PERCENT", default_value = "50", value_parser = |it: &str| share(it, 2.0..=98.0))]
    target: f64,
    /// How many points from that will do; twice as many take a quarter of the time
    #[arg(long, value_name = "POINTS", default_value = "3", value_parser = |it: &str| share(it, 0.5..=25.0))]
    within: f64,
    /// Write the scenario with the smallest change to this file, with its comments kept
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    study: StudyArgs,
}

impl BalanceScenario {
    pub fn run(self, out: &mut Out) -> Result {
        let (mut inputs, recipe) = (Inputs::default(), Recipe::new(&self.scenario)?);
        let scenario = inputs.load(&recipe, &recipe.layers())?;
        let subject =
            Subject { source: recipe.scenario().clone(), layers: recipe.layers(), scenario };
        let dials = self.dials(&subject)?;
        let file = out.own_work(self.out.as_deref(), &inputs.files, self.force)?;
        inputs.files.extend(file.as_ref().and_then(OutputFile::target).map(PathBuf::from));
        let page = out.file(Format::Html, self.study.report.as_deref(), &inputs.files)?;
        let (simulation, pool) = self.study.set_up(&subject.scenario)?;
        let goal = Goal { share: self.target, within: self.within };

        let interrupt = Interrupt::defer();
        let (found, seconds) = study::run(&pool, &interrupt, |control| {
            Balance::search(
                simulation,
                &dials,
                &|settings| subject.with(settings).ok(),
                goal,
                control,
            )
        });
        let found = found.ok_or(Error::Interrupted)?;

        let check = |settings: &[Setting]| {
            let settings = settings
                .iter()
                .flat_map(|(path, value)| ["--set".into(), format!("{path}={value}")]);
            let options = Vec::from_iter(
                ["-n".into(), goal.battles().to_string()].into_iter().chain(settings),
            );
            recipe.command(
                "simulate",
                Simulation { seed: found.fresh_seed, ..simulation },
                &options,
            )
        };
        let report = balance::report(&found, &subject, simulation, Some(&check));
        let saved =
            study::save(page, &report, &recipe.command("balance", simulation, &self.options()));
        let shown = if self.study.json.wanted {
            study::warn(&report);
            out.json(&describe(&found, &subject, simulation, &report, seconds))
        } else {
            study::print(out, &report).and_then(|()| writeln!(out, "\nFought in {seconds:.1} s."))
        };
        let shown = shown.and(out.flush());
        saved.and(file.map_or(Ok(()), |file| self.save(file, &found, &subject)))?;
        interrupt.check().and(shown)
    }

    fn dials(&self, subject: &Subject) -> Result<Vec<Dial>> {
        if self.vary.is_empty() {
            return Ok(Dial::usual(&subject.scenario));
        }
        vary::check_distinct(&self.vary)?;
        let dials = self.vary.iter().map(|it| Ok(subject.dials(&it.key, &it.values)?));
        Ok(dials.collect::<Result<Vec<_>>>()?.concat())
    }

    fn options(&self) -> Vec<String> {
        let figures = [("--target", self.target), ("--within", self.within)];
        let figures = figures
            .into_iter()
            .flat_map(|(option, it)| [option.into(), ((it * 1e8).round() / 1e6).to_string()]);
        figures.chain(self.vary.iter().flat_map(|it| ["--vary".into(), it.to_string()])).collect()
    }

    fn save(&self, file: OutputFile, found: &Balance, subject: &Subject) -> Result {
        let name = self.out.as_deref().unwrap_or_else(|| "".as_ref()).display();
        if !found.is_found() && !found.was_cancelled {
            return Err(Error::failed(format!(
                "`{name}` was not written, since no setting will do"
            )));
        }
        let origin = file.target().map_or(Origin::Text, |it| Origin::File(it.into()));
        let place = |text: &str| Source::of_any_length("", text, origin.clone());
        let (text, how) = match subject.rewritten(&found.offers[0].settings, place)? {
            Rewritten::Edited(text) if self.scenario.rules.files.is_empty() => (text, ""),
            Rewritten::Edited(text) => (text, " Play it with the same `--rules`."),
            Rewritten::Whole(text) => (
                text,
                " Its own text would not have meant the same there, so it is written anew, with all \
                 its rules and without its comments. Play it with no `--rules`.",
            ),
        };
        file.write(text)?;
        let which = if found.offers.len() > 1 { ", with the first of these changes" } else { "" };
        console::note(format_args!("Wrote `{name}`{which}.{how}"));
        Ok(())
    }
}

fn describe(
    found: &Balance,
    subject: &Subject,
    base: Simulation<'_>,
    report: &Report<'_>,
    seconds: f64,
) -> Value {
    let score = |score: &Score| {
        let share = score.share();
        json!({ "share": share.value, "low": share.low, "high": share.high, "draws": score.draws(), "battles": score.battles })
    };
    let offer = |Offer { settings, score: own, is_confirmed }: &Offer| {
        let mut offer = score(own);
        offer["settings"] =
            Map::from_iter(settings.iter().map(|(path, it)| (path.clone(), vary::as_json(it))))
                .into();
        offer["changes"] = subject.describe(settings).into();
        offer["confirmed"] = (*is_confirmed).into();
        offer
    };
    let mut object = offer(&found.offers[0]);
    let rest = json!({
        "balanced": found.is_found(),
        "alternatives": Vec::from_iter(found.offers[1..].iter().map(offer)),
        "base": score(&found.base),
        "target": found.goal.share,
        "within": found.goal.within,
        "scenario": base.scenario.name(),
        "generals": generals(base),
        "seed": base.seed,
        "fresh_seed": found.fresh_seed,
        "interrupted": found.was_cancelled,
        "verdict": report.verdict,
        "seconds": seconds,
    });
    rest.as_object().into_iter().flatten().for_each(|(key, value)| object[key] = value.clone());
    object
}

/// Reads a percentage as a share.
fn share(text: &str, range: RangeInclusive<f64>) -> std::result::Result<f64, String> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|it| range.contains(it));
    percent.map(|it: f64| it / 100.0).ok_or(format!(
        "give a percentage from {} to {}",
        range.start(),
        range.end()
    ))
}
