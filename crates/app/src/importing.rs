//! The import page: other programs' files, made into a scenario or into rules.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::App;
use crate::call::Upload;
use crate::club::RulesPick;
use crate::failure::{FileProblem, Result};
use crate::import::Import;
use crate::import::age::{self, ModelReader, Options};
use crate::import::roster::Roster;
use engine::input::{Log, Origin, Source};
use engine::rules::Rules;
use engine::scenario::Scenario;

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(deny_unknown_fields)]
pub(crate) struct ImportOptions {
    /// Make troop types even of two armies.
    types: bool,
    rules: Vec<RulesPick>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Imported {
    text: String,
    /// There is none if it is rules.
    scenario: Option<String>,
    summary: String,
    /// What was read, left out or supposed, as a paragraph for each file.
    accounts: Vec<String>,
    warnings: Vec<FileProblem>,
}

pub(crate) fn import(
    app: &App,
    (files, options): (Vec<Upload>, ImportOptions),
) -> Result<Imported> {
    let (log, mut layers) = (Log::default(), app.rules.layers(&options.rules)?);
    let (mut models, mut lists) = (ModelReader::new(&log), Vec::new());
    let mut beneath = Vec::new();
    for Upload { name, bytes } in &files {
        if age::is_model(Path::new(name)) {
            let source = log.take(Source::decode(name, bytes, Origin::Page));
            source.and_then(|it| models.add(Path::new(name), it));
        } else if age::holds_options(Path::new(name), bytes) {
            let options = log.take(Options::decode(name, bytes, Origin::Page));
            beneath.extend(options.map(Options::into_source));
        } else {
            lists.push((name, bytes));
        }
    }
    let models = models.models;
    layers.sources.splice(..0, [models.source()?].into_iter().chain(beneath));
    let rules = Rules::load(&layers)?;
    let read =
        |(name, bytes): &(&String, &&[u8])| log.take(Roster::read(name, bytes, &rules.value));
    let rosters = Vec::from_iter(lists.iter().filter_map(read));
    let mut warnings = log.finish(Some(()))?.warnings;
    warnings.merge(rules.warnings);

    let make = if options.types { Import::types } else { Import::new };
    let Import { text, summary, account } = make(&rosters, &rules.value)?;
    let of_models = (!models.is_empty()).then(|| format!("AGE models: {}.", models.account()));
    let of_rosters = rosters.iter().zip(&lists).map(|(it, (name, _))| it.report(Path::new(name)));
    let accounts = of_models.into_iter().chain(of_rosters).chain([account.text()]);
    Ok(Imported {
        scenario: Scenario::from_toml(&text).ok().map(|it| it.name.clone()),
        text,
        summary,
        accounts: accounts.filter(|it| !it.trim().is_empty()).collect(),
        warnings: warnings.warnings().iter().map(Into::into).collect(),
    })
}
