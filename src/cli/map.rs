//! `sabretache map`

use std::path::PathBuf;

use clap::Args;

use super::args::{self, RulesArgs};
use super::png::Painter;
use super::{Error, Format, Out, Result};
use crate::disk::{self, Battlefield};
use app::report::map::{self, Position};
use engine::record::{Record, Snapshot};
use engine::scenario::Scenario;

/// Draw a scenario's set-up, or a turn of a recorded battle, as a map
#[derive(Args)]
pub(super) struct Map {
    /// A scenario file, a built-in scenario (see `sabretache list`) or a record
    #[arg(default_value = "derlon")]
    scenario: PathBuf,
    #[command(flatten)]
    rules: RulesArgs,
    /// Draw a record after this game turn; 0 is the set-up [default: the end]
    #[arg(long, value_name = "N")]
    turn: Option<u16>,
    /// Write the map to this file, and not as SVG to standard output
    #[arg(long, value_name = "FILE.svg|FILE.png")]
    out: Option<PathBuf>,
}

impl Map {
    pub fn run(self, out: &mut Out) -> Result {
        let loaded = args::heeded(disk::load_battlefield(&self.scenario, &self.rules.layers()?))?;
        let is_png = self.out.as_deref().is_some_and(|it| Format::Png.is_named_by(it));
        let file = out.file(
            if is_png { Format::Png } else { Format::Svg },
            self.out.as_deref(),
            &loaded.files,
        )?;
        let svg = match (&loaded.value, self.turn) {
            (Battlefield::SetUp(scenario), None | Some(0)) => set_up(scenario),
            (Battlefield::SetUp(_), Some(turn)) => {
                return Err(Error::usage(
                    format!("a scenario has no turn {turn} to draw until it is fought"),
                    "write a record with `sabretache fight --record FILE`, and draw that",
                ));
            }
            (Battlefield::Fought(record), turn) => recorded(record, turn)?,
        };
        match file {
            Some(file) if is_png => Ok(file.write(Painter::new().png(&svg))?),
            file => out.or_file(file, &svg),
        }
    }
}

pub(super) fn set_up(scenario: &Scenario) -> String {
    draw(scenario, &Position::set_up(scenario))
}

/// The map after a game `turn`, or else where the record stops.
pub(super) fn recorded(record: &Record, turn: Option<u16>) -> Result<String> {
    let snapshot = match turn {
        None => record.latest(),
        Some(0) => None,
        Some(turn) => Some(after(record, turn)?),
    };
    let scenario = record.scenario();
    Ok(snapshot
        .map_or_else(|| set_up(scenario), |it| draw(scenario, &Position::recorded(scenario, it))))
}

pub(super) fn draw(scenario: &Scenario, position: &Position) -> String {
    format!("{}\n", map::Map::new(scenario, position))
}

fn after(record: &Record, turn: u16) -> Result<&Snapshot> {
    record.snapshots().find(|snapshot| snapshot.turns_played() == Some(turn)).ok_or_else(|| {
        Error::usage(
            format!("the record does not reach the end of turn {turn}"),
            format!("choose a turn from 0 to {}", record.turns_played()),
        )
    })
}
