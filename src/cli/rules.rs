//! `sabretache rules`

use std::path::PathBuf;

use clap::Args;

use super::args::{JsonArg, RulesArgs};
use super::{Out, Result, console};
use engine::input::MAX_FILE_BYTES;

/// Print the rules in force, as a rules file that gives every key
#[derive(Args)]
pub(super) struct Rules {
    /// A scenario or a rules file to start from [default: the standard rules]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    changes: RulesArgs,
    #[command(flatten)]
    json: JsonArg,
}

impl Rules {
    pub fn run(self, out: &mut Out) -> Result {
        let rules = match &self.scenario {
            Some(name) => self.changes.load_over(name)?.value.into_rules(),
            None => self.changes.load()?.value,
        };
        if self.json.wanted {
            return out.json(&rules.to_json());
        }
        let text = rules.to_toml();
        // Several files, each within the limit, can add up to more.
        if text.len() > MAX_FILE_BYTES {
            console::note(format_args!(
                "Warning: as one file these rules are over the limit of {} MiB, so keep the files \
                 that they came from.",
                MAX_FILE_BYTES >> 20
            ));
        }
        write!(out, "{text}")
    }
}
