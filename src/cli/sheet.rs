//! `sabretache sheet`

use std::path::PathBuf;

use clap::Args;

use super::args::RulesArgs;
use super::{Error, Format, Out, Result};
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
    /// Make a players' pack: the map, only the rules that can come up, and each side's own pages
    #[arg(long)]
    pack: bool,
    /// Write the page to this file, and not to standard output
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
}

impl QuickReference {
    pub fn run(self, out: &mut Out) -> Result {
        let loaded = self.rules.load_over(&self.scenario)?;
        let file = out.file(Format::Html, self.out.as_deref(), &loaded.files)?;
        let of_scenario = if self.pack { sheet::pack } else { sheet::of_scenario };
        let page = match &loaded.value {
            Contents::Scenario(scenario) => of_scenario(scenario),
            Contents::Record(record) => of_scenario(record.scenario()),
            Contents::Rules(_) if self.pack => {
                return Err(Error::usage(
                    format!("`{}` is rules, and a pack is for a battle", self.scenario.display()),
                    "name a scenario, and give the rules with `--rules`",
                ));
            }
            Contents::Rules(rules) => sheet::of_rules(rules),
        };
        out.or_file(file, &page)
    }
}
