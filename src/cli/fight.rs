//! `sabretache fight`

use std::path::PathBuf;

use clap::Args;

use super::args::{GeneralsArg, ScenarioArgs, SeedArg};
use super::replay::Telling;
use super::{Format, Out, Result};
use lab::generals::record_battle;

/// Fight one battle between two computer generals, and tell it turn by turn
#[derive(Args)]
pub(super) struct Fight {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Keep the battle in this file, for `replay` and `map`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    plan: Plan,
    #[command(flatten)]
    telling: Telling,
}

#[derive(Args)]
pub(super) struct Plan {
    /// Fight the battle that `simulate` gives this number with the same seed
    #[arg(long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=u64::MAX))]
    pub battle: u64,
    #[command(flatten)]
    pub generals: GeneralsArg,
    #[command(flatten)]
    pub seed: SeedArg,
}

impl Fight {
    pub fn run(self, out: &mut Out) -> Result {
        let loaded = self.scenario.load()?;
        let file = out.file(Format::Record, self.record.as_deref(), &loaded.files)?;
        let Plan { battle, generals, seed } = self.plan;
        let record = record_battle(&loaded.value, generals.generals, seed.choose(), battle);
        // The record comes first, so that it is kept even if nobody reads the report to its end.
        if let Some(file) = file {
            file.write(record.to_text())?;
        }
        self.telling.tell(&record, out)
    }
}
