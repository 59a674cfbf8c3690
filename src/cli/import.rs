//! `sabretache import`

use std::path::PathBuf;

use clap::Args;

use super::args::{RulesArgs, heeded};
use super::{Out, Result, console};
use crate::disk;
use app::import::Import;
use engine::input::{Loaded, Log, Problems};
use engine::rules::Rules;

/// Turn two armies' rosters into a scenario, or other rosters and AGE files into rules
#[derive(Args)]
pub(super) struct ImportFiles {
    /// Spreadsheets (.csv, .tsv, .xlsx, .ods), BattleScribe files, or AGE options and models
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Make troop types even of two armies
    #[arg(long)]
    types: bool,
    /// Write to this file, and not to standard output
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

impl ImportFiles {
    pub fn run(self, out: &mut Out) -> Result {
        let (models, others): (Vec<_>, Vec<_>) =
            self.paths.iter().partition(|it| disk::holds_models(it));
        let (options, lists): (Vec<_>, Vec<_>) =
            others.into_iter().cloned().partition(|it| disk::is_options(it));
        let Loaded { value: models, files: mut inputs, .. } = heeded(disk::load_models(&models))?;
        let mut layers = disk::layers(&options, &[])?.on(models.source()?);
        layers.sources.extend(self.rules.layers()?.sources);
        let Loaded { value: rules, files, warnings } = Rules::load(&layers)?;
        console::show(&once_each(&warnings));
        inputs.extend(files);

        let (log, mut rosters) = (Log::default(), Vec::new());
        for loaded in lists.iter().filter_map(|file| log.take(disk::load_roster(file, &rules))) {
            rosters.push(loaded.value);
            inputs.extend(loaded.files);
        }
        log.finish(Some(()))?;
        let file = out.own_work(self.out.as_deref(), &inputs, self.force)?;

        let make = if self.types { Import::types } else { Import::new };
        let import = make(&rosters, &rules)?;
        out.or_file(file, &import.text)?;
        out.flush()?;
        if !models.is_empty() {
            let account = models.account();
            console::note(format_args!("AGE models: {account}. `check` names what is not used."));
        }
        rosters.iter().zip(&lists).for_each(|(roster, file)| console::note(roster.report(file)));
        console::note(format!("{}\n{}", import.summary, import.account.text()).trim_end());
        Ok(())
    }
}

/// An `.opt` file may be named among the files, and again by `--rules` or by an `extends`.
fn once_each(all: &Problems) -> Problems {
    let mut unique = Problems::default();
    for warning in all.warnings() {
        if !unique.warnings().contains(warning) {
            unique.warn(warning.clone());
        }
    }
    unique
}
