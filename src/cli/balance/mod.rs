//! `sabretache balance`

mod json;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::Value;

use super::args::ScenarioArgs;
use super::recipe::{Inputs, Recipe};
use super::study::terminal::{Files, StudyArgs};
use super::study::{Connect, Findings, Lineup, Study};
use super::table::Rows;
use super::vary::{self, Vary};
use super::{Error, Format, Out, Result, console};
use crate::disk::OutputFile;
use app::balance::{Rewritten, Subject};
use app::report::lab::{Report, balance};
use engine::input::{Origin, Source};
use lab::balance::{Balance, Dial, Goal, Setting};
use lab::study::{Control, Simulation};

/// Find the smallest change that makes a battle even
#[derive(Args)]
pub(super) struct BalanceScenario {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    plan: Plan,
    /// Write the scenario with the smallest change to this file, with its comments kept
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    study: StudyArgs,
}

#[derive(Args)]
pub(super) struct Plan {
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
}

pub(super) struct Prepared {
    plan: Plan,
    recipe: Recipe,
    subject: Subject,
    dials: Vec<Dial>,
}

/// A search that has finished or been interrupted.
pub(super) struct Run {
    prepared: Prepared,
    lineup: Lineup,
    found: Balance,
}

impl BalanceScenario {
    pub fn run(self, out: &mut Out, connect: Option<Connect>) -> Result {
        let recipe = Recipe::new(&self.scenario)?;
        let (study, mut inputs) =
            Inputs::with_warnings_shown(|inputs| self.plan.prepare(recipe, inputs))?;
        let file = out.own_work(self.out.as_deref(), &inputs, self.force)?;
        inputs.extend(file.as_ref().and_then(OutputFile::target).map(PathBuf::from));
        let page = out.file(Format::Html, self.study.report.as_deref(), &inputs)?;
        let has_rules = !self.scenario.rules.files.is_empty();
        self.study.conduct(study, Files { page, ..Files::default() }, connect, out, |run| {
            file.zip(self.out).map_or(Ok(()), |(file, name)| run.save(file, &name, has_rules))
        })
    }
}

impl Plan {
    pub fn prepare(self, recipe: Recipe, inputs: &mut Inputs) -> Result<Prepared> {
        let scenario = inputs.load(&recipe, &recipe.layers())?;
        let subject =
            Subject { source: recipe.scenario().clone(), layers: recipe.layers(), scenario };
        let dials = self.dials(&subject)?;
        Ok(Prepared { plan: self, recipe, subject, dials })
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
}

impl Study for Prepared {
    type Findings = Run;

    fn run(self, lineup: Lineup, control: Control<'_>, _: Option<&mut dyn Rows>) -> Result<Run> {
        let Self { plan, subject, dials, .. } = &self;
        let goal = Goal { share: plan.target, within: plan.within };
        let load = |settings: &[Setting]| subject.with(settings).ok();
        let found = Balance::search(lineup.over(&subject.scenario), dials, &load, goal, control);
        Ok(Run { prepared: self, lineup, found: found.ok_or(Error::Interrupted)? })
    }
}

impl Run {
    fn base(&self) -> Simulation<'_> {
        self.lineup.over(&self.prepared.subject.scenario)
    }

    /// The command that fights the battles which confirmed `settings`.
    fn check(&self, settings: &[Setting]) -> Option<String> {
        let mut options = vec!["-n".into(), self.found.goal.battles().to_string()];
        options.extend(
            settings.iter().flat_map(|(path, value)| ["--set".into(), format!("{path}={value}")]),
        );
        let fresh = Simulation { seed: self.found.fresh_seed, ..self.base() };
        self.prepared.recipe.command("simulate", fresh, &options)
    }

    fn save(&self, file: OutputFile, name: &Path, has_rules: bool) -> Result {
        let (found, subject, name) = (&self.found, &self.prepared.subject, name.display());
        if !found.is_found() && !found.was_cancelled {
            return Err(Error::failed(format!(
                "`{name}` was not written, since no setting will do"
            )));
        }
        let origin = file.target().map_or(Origin::Text, |it| Origin::File(it.into()));
        let place = |text: &str| Source::of_any_length("", text, origin.clone());
        let (text, how) = match subject.rewritten(&found.offers[0].settings, place)? {
            Rewritten::Edited(text) if !has_rules => (text, ""),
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

impl Findings for Run {
    fn report(&self) -> Report<'_> {
        let check = |settings: &[Setting]| self.check(settings).unwrap_or_default();
        let check = self.command().map(|_| &check as balance::Check<'_>);
        balance::report(&self.found, &self.prepared.subject, self.base(), check)
    }

    fn command(&self) -> Option<String> {
        self.prepared.recipe.command("balance", self.base(), &self.prepared.plan.options())
    }

    fn json(&self, report: &Report<'_>, seconds: f64) -> Value {
        json::of(self, report, seconds)
    }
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
