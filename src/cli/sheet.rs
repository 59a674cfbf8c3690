//! `sabretache sheet`

use std::path::PathBuf;

use clap::Args;

use super::args::RulesArgs;
use super::{Format, Out, Result};
use crate::disk::Contents;
use app::report::sheet;

/// Make a two-page quick reference of the rules in force, with roster cards, to print
#[derive(Args)]
pub(super) struct QuickReference {
    /// A scenario or a record; or a rules file or set, such as `standard`, for no cards
    #[arg(default_value = "derlon")]
    scenario: PathBuf,
    #[command(flatten)]
    rules: RulesArgs,
    /// Write the page to this file, and not to standard output
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
}

impl QuickReference {
    pub fn run(self, out: &mut Out) -> Result {
        let loaded = self.rules.load_over(&self.scenario)?;
        let file = out.file(Format::Html, self.out.as_deref(), &loaded.files)?;
        let page = match &loaded.value {
            Contents::Scenario(scenario) => sheet::of_scenario(scenario),
            Contents::Record(record) => sheet::of_scenario(record.scenario()),
            Contents::Rules(rules) => sheet::of_rules(rules),
        };
        out.or_file(file, &page)
    }
}
