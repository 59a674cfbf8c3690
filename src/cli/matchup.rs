//! `sabretache matchup`

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::RangedI64ValueParser;

use super::args::{JsonArg, RulesArgs, ThreadsArg, heeded};
use super::contenders::{self, Pick, Rosters};
use super::vary::Vary;
use super::{Error, Format, Out, Result, console, odds};
use crate::disk::{self, CsvFile, as_text};
use app::import::age::Models;
use app::report::matchup::Grid;
use engine::battle::Response;
use engine::input::{Loaded, fold};
use engine::odds::matchup::{self, Variant};
use engine::rules::{Arm, Layers, MAX_TRENCH_LEVEL, Rules};

const TRENCH: (&str, i64, i64) = ("trench", 0, MAX_TRENCH_LEVEL as i64);
const OFFENCE: (&str, i64, i64) = ("offence", -100, 100);

/// Work out the exact odds of each troop type charging each other, with no scenario
#[derive(Args)]
pub(super) struct Matchup {
    /// Who charges: types, rosters, AGE `.mdl` files or folders [default: all but artillery]
    #[arg(long, value_name = "TYPE", num_args = 1.., value_delimiter = ',')]
    attackers: Vec<String>,
    /// Who is charged, likewise [default: all]
    #[arg(long, value_name = "TYPE", num_args = 1.., value_delimiter = ',')]
    defenders: Vec<String>,
    /// Repeat for each value of a rule, `trench` or `offence`: `KEY=a,b,c` or `KEY=FROM..TO:STEP`
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Option<Vary>,
    /// The level of the defender's trench, or 0 for open ground
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = within::<u8>(TRENCH))]
    trench: u8,
    /// The offence of both commanders
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = within::<i32>(OFFENCE))]
    #[arg(allow_negative_numbers = true)]
    offence: i32,
    /// What each defender does, if it may: stand, fire, square, meet, evade, or its `best`
    #[arg(long, default_value = "stand", value_parser = response)]
    response: Wanted,
    /// Write a row for each charge to this file
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    /// Write heat maps to this file
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    json: JsonArg,
}

/// A response, or `None` for the best. The name keeps clap from taking the option as optional.
type Wanted = Option<Response>;

fn response(word: &str) -> std::result::Result<Wanted, String> {
    if fold(word) == "best" { Ok(None) } else { odds::response(word).map(Some) }
}

fn within<T: TryFrom<i64> + Clone + Send + Sync>(
    (_, least, most): (&str, i64, i64),
) -> RangedI64ValueParser<T> {
    RangedI64ValueParser::new().range(least..=most)
}

impl Matchup {
    pub fn run(self, out: &mut Out) -> Result {
        self.run_under(self.rules.layers()?, out)
    }

    /// The same, with `layers` in place of its options' own.
    pub fn run_under(&self, layers: Layers, out: &mut Out) -> Result {
        let Loaded { value: models, mut files, .. } = self.models()?;
        let layers = layers.on(models.source()?);
        let Loaded { value: rules, files: more, .. } = heeded(Rules::load(&layers))?;
        let Loaded { value: rosters, files: lists, .. } =
            contenders::rosters(self.names(), &rules)?;
        files.extend(more.into_iter().chain(lists));
        rosters.iter().for_each(|(name, roster)| console::note(roster.report(Path::new(name))));
        let [csv, page] =
            out.files([(Format::Csv, &self.out), (Format::Html, &self.report)], &files)?;
        let mut picks = [
            contenders::named(&self.attackers, &models, &rosters)?,
            contenders::named(&self.defenders, &models, &rosters)?,
        ];
        if self.attackers.is_empty() {
            picks[0] = contenders::all(&rules, |arm| arm != Arm::Artillery);
        }
        if self.defenders.is_empty() {
            picks[1] = contenders::all(&rules, |_| true);
        }
        let base = self.variant(&picks, rules, &rosters)?;
        let variants = match &self.vary {
            Some(vary) => self.variants(vary, &picks, &base, &layers)?,
            None => vec![base.clone()],
        };
        let matchup = self.threads.pool()?.install(|| matchup::Matchup::new(&variants));

        let varied = self.vary.as_ref().map(|vary| (vary.key.as_str(), &vary.values[..]));
        let grid = Grid { matchup: &matchup, base: &base, varied };
        if let Some(file) = csv {
            let mut file = CsvFile::begin(file)?;
            grid.records(as_text).into_iter().try_for_each(|record| file.row(record))?;
            file.finish()?;
        }
        if let Some(file) = page {
            file.write(grid.html())?;
        }
        if self.json.wanted {
            return out.json(&grid.json());
        }
        let (headings, rows) = grid.table();
        writeln!(out, "{}\n", grid.conditions().join("\n"))?;
        out.table(&headings, rows)?;
        writeln!(out, "\n{}", grid.notes().join("\n"))
    }

    /// Reads the models among the contenders, and says what was made of them.
    fn models(&self) -> Result<Loaded<Models>> {
        let names = self.names().map(Path::new);
        let paths: Vec<_> = names.filter(|path| disk::holds_models(path)).collect();
        let models = heeded(disk::load_models(&paths))?;
        if !paths.is_empty() {
            let account = models.value.account();
            console::note(format_args!("AGE models: {account}. `check` names what is not used."));
        }
        Ok(models)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.attackers.iter().chain(&self.defenders).map(String::as_str)
    }

    fn variant(&self, picks: &Picks<'_>, rules: Rules, rosters: &Rosters<'_>) -> Result<Variant> {
        let [attackers, defenders] = picks.each_ref().map(|picks| {
            picks.iter().map(|pick| pick.contender(&rules, rosters)).collect::<Result<_>>()
        });
        let Self { trench, offence, response, .. } = *self;
        let (attackers, defenders) = (attackers?, defenders?);
        Ok(Variant { rules, attackers, defenders, trench, offence, response })
    }

    fn variants(
        &self,
        vary: &Vary,
        picks: &Picks<'_>,
        base: &Variant,
        layers: &Layers,
    ) -> Result<Vec<Variant>> {
        let variant = |value: &String| {
            let whole = |(key, least, most): (&str, i64, i64)| {
                value.parse().ok().filter(|it| (least..=most).contains(it)).ok_or_else(|| {
                    let help = format!("give whole numbers from {least} to {most}");
                    Error::usage(format!("`{key}` cannot be `{value}`"), help)
                })
            };
            if vary.key == TRENCH.0 {
                return Ok(Variant { trench: whole(TRENCH)? as u8, ..base.clone() });
            } else if vary.key == OFFENCE.0 {
                return Ok(Variant { offence: whole(OFFENCE)? as i32, ..base.clone() });
            }
            let rules = Rules::load(&vary.lay(value, layers)?)?.value;
            let rosters = contenders::rosters(self.names(), &rules)?.value;
            self.variant(picks, rules, &rosters)
        };
        vary.values.iter().map(variant).collect()
    }
}

/// The attackers and the defenders.
type Picks<'a> = [Vec<Pick<'a>>; 2];
