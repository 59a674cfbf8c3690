//! `sabretache check`

mod age;
mod json;
mod roster;
mod text;
mod unmatched;

use std::path::PathBuf;

use clap::Args;

use super::args::{JsonArg, RulesArgs};
use super::{Out, Result, console};
use crate::disk::{self, Contents};

/// Say what a file was understood to mean, or all that is wrong with it
#[derive(Args)]
pub(super) struct Check {
    /// A scenario, rules, a record, a roster, an AGE file, a folder of models, or a built-in
    file: PathBuf,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    json: JsonArg,
}

impl Check {
    pub fn run(self, out: &mut Out) -> Result {
        if disk::holds_models(&self.file) {
            return self.models(out);
        } else if disk::is_options(&self.file) {
            return self.options(out);
        } else if disk::is_roster(&self.file) {
            return self.roster(out);
        }
        let mut loaded = self.rules.load_over(&self.file)?;
        if let Contents::Scenario(scenario) = &loaded.value {
            let warnings = unmatched::warnings(scenario);
            console::show(&warnings);
            loaded.warnings.merge(warnings);
        }
        match &loaded.value {
            _ if self.json.wanted => out.json(&json::describe(&loaded)),
            Contents::Scenario(scenario) => text::print_scenario(scenario, out),
            Contents::Rules(rules) => text::print_rules(rules, out),
            Contents::Record(record) => text::print_record(record, out),
        }
    }
}
