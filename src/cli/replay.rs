//! `sabretache replay`

use std::path::PathBuf;

use clap::Args;
use serde_json::{Map, Value, json};

use super::args::{self, JsonArg};
use super::{Error, Format, Out, Result};
use crate::disk;
use crate::server::web;
use app::replay_page;
use app::report::dice;
use app::report::narrative::{self, Narrative};
use engine::input::{Problem, counted};
use engine::record::{Line, Record};

/// Tell a recorded battle again, or check it against the rules
#[derive(Args)]
pub(super) struct Replay {
    /// A file that `fight --record` or `play` wrote
    record: PathBuf,
    /// Play it again from its dice and choices, and report the first difference
    #[arg(long, conflicts_with = "dice")]
    verify: bool,
    /// Write it as one web page, with a map and a timeline, that needs no server
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dice", "wanted"])]
    html: Option<PathBuf>,
    #[command(flatten)]
    telling: Telling,
}

impl Replay {
    pub fn run(self, out: &mut Out) -> Result {
        let loaded = args::heeded(disk::load_record(&self.record))?;
        let (page, record) =
            (out.file(Format::Html, self.html.as_deref(), &loaded.files)?, loaded.value);
        if let Some(page) = page {
            if self.verify {
                self.verify(&record)?;
            }
            page.write(replay_page(&record, &web::find))?;
            return writeln!(out, "{}", narrative::result(&record));
        }
        if !self.verify {
            return self.telling.tell(&record, out);
        }
        self.verify(&record)?;
        if self.telling.json.wanted {
            let mut object = describe(&record);
            object["verified"] = true.into();
            return out.json(&object);
        }
        let choices = record.lines().iter().filter(|it| matches!(it, Line::Choice(_))).count();
        let [rolls, choices] =
            [counted(record.rolls().count(), "roll"), counted(choices, "choice")];
        writeln!(
            out,
            "Verified: played again from {rolls} and {choices}, every line is the same."
        )?;
        writeln!(out, "{}", narrative::result(&record))
    }

    fn verify(&self, record: &Record) -> Result {
        let Err(difference) = record.verify() else { return Ok(()) };
        let problem = Problem::error(format!(
            "`{}` parts from the rules at line {}, in turn {}: {}",
            self.record.display(),
            difference.line,
            difference.turn,
            difference.detail
        ));
        let (theirs, ours) = (&record.provenance().version, env!("CARGO_PKG_VERSION"));
        let help = if theirs == ours {
            "without `--verify` it is told as it stands".to_owned()
        } else {
            format!("version {theirs} wrote it and this is {ours}, so a rule may have changed")
        };
        Err(Error::Failed(problem.help(help).into()))
    }
}

/// `[--dice] [--json]`
#[derive(Args)]
pub(super) struct Telling {
    /// Show every roll, with what it needed and why
    #[arg(long)]
    dice: bool,
    #[command(flatten)]
    json: JsonArg,
}

impl Telling {
    /// Prints the battle as these options ask.
    pub fn tell(&self, record: &Record, out: &mut Out) -> Result {
        if !self.json.wanted {
            return write!(out, "{}", Narrative { record, dice: self.dice });
        }
        let mut object = describe(record);
        if self.dice {
            object["dice"] =
                record.rolls().map(|it| dice::log_line(it, record.scenario())).collect();
        }
        out.json(&object)
    }
}

/// How the battle ended, or stood at its latest snapshot.
pub(super) fn describe(record: &Record) -> Value {
    let (scenario, provenance, latest) = (record.scenario(), record.provenance(), record.latest());
    let outcome = latest.and_then(|latest| latest.outcome);
    let states = latest.iter().flat_map(|latest| &latest.units);
    let units = scenario.units.iter().zip(states).map(|(unit, state)| {
        let state = json!({
            "side": scenario.sides[unit.side].name,
            "morale": state.morale,
            "casualties": state.casualties,
            "cohesion": state.cohesion,
            "men_lost": state.men_lost,
        });
        (unit.name.clone(), state)
    });
    json!({
        "scenario": scenario.name,
        "finished": outcome.is_some(),
        "winner": outcome.and_then(|it| it.winner).map(|side| &scenario.sides[side].name),
        "ending": outcome.map(|it| it.ending),
        "turns": record.turns_played(),
        "seed": provenance.seed,
        "battle": provenance.battle,
        "generals": provenance.generals,
        "units": units.collect::<Map<_, _>>(),
    })
}
