//! `sabretache export`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::args::{JsonArg, RulesArgs, heeded};
use super::{Format, Out, Result};
use crate::disk;
use app::import::age::Difference;
use engine::input::{Loaded, counted, printable};
use engine::rules::{AGE_NAMES, Change, Rules};

/// Write an AGE `.opt` file again with other shock values, and every other byte as it was
#[derive(Args)]
pub(super) struct Export {
    /// The game's file. Its own values stand unless `--rules` or `--set` changes them
    #[arg(long, value_name = "FILE.opt")]
    opt: PathBuf,
    /// Write the new file here
    #[arg(long, value_name = "NEW.opt")]
    out: PathBuf,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    json: JsonArg,
}

impl Export {
    pub fn run(self, out: &mut Out) -> Result {
        let options = heeded(disk::load_options(&self.opt))?.value;
        let Loaded { value: rules, files, .. } = self.rules.load_on(options.source())?;
        let (bytes, differences) = options.export(&rules);
        out.required_file(Format::AgeOptions, &self.out, &files)?.write(bytes)?;

        let left_behind = without_variable(&rules);
        if self.json.wanted {
            return out.json(&json!({ "changes": differences, "not_exported": left_behind }));
        }
        let name = printable(&self.out.to_string_lossy());
        if differences.is_empty() {
            writeln!(out, "Wrote {name}, an exact copy: no shock variable was changed.")?;
        } else {
            writeln!(out, "Wrote {name}, with {} changed:", counted(differences.len(), "value"))?;
            out.table(&["variable", "line", "was", "now"], differences.iter().map(row))?;
        }
        if !left_behind.is_empty() {
            writeln!(out, "\nAGE has no key for these changes, so they are not in the file:")?;
            out.table(&[], left_behind.iter().map(|name| [name]))?;
        }
        Ok(())
    }
}

fn row(&Difference { name, line, old, new }: &Difference) -> [String; 4] {
    let line = line.map_or("added".to_owned(), |line| line.to_string());
    [name.to_owned(), line, old.map_or("-".to_owned(), |old| old.to_string()), new.to_string()]
}

/// The names of the settings that are not standard, and that no variable stands for.
fn without_variable(rules: &Rules) -> Vec<String> {
    let has_variable = |change: &Change| {
        change.table == ["shock"] && AGE_NAMES.iter().any(|&(_, key)| key.name == change.key.name)
    };
    let changes = rules.changes().into_iter().filter(|change| !has_variable(change));
    let mut names: Vec<_> = changes
        .map(|it| it.troop_type().map_or_else(|| it.name(), |name| format!("types.{name}")))
        .chain(rules.house_rules.iter().map(|rule| format!("house_rule.{}", rule.name)))
        .collect();
    names.dedup();
    names
}
