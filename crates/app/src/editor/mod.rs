//! The routes of the set-up editor.
//!
//! The page holds the scenario as text. That is read under the club's rules, and with no
//! other file open to it, as it will be when it is played.

mod draft;

use serde::{Deserialize, Serialize};

use self::draft::Draft;
use crate::app::{App, Opening};
use crate::call::Upload;
use crate::club::{ClubRules, RulesPick, built_in};
use crate::failure::{Failure, Result};
use crate::offer::{OWN, Offer};
use engine::input::edit::{self, Edit};
use engine::input::{Origin, Source, decode};
use engine::scenario::{BUILT_IN_SCENARIOS, Scenario};

const EMPTY_TABLE: &str = include_str!("../../assets/empty-table.toml");

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(deny_unknown_fields)]
pub(crate) struct Revision {
    text: String,
    #[serde(default)]
    edits: Vec<Edit>,
    #[serde(default)]
    rules: Vec<RulesPick>,
}

/// A file's text, with its line endings and any byte-order mark as they are.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct FileText {
    pub text: String,
}

pub(crate) fn decoded(Upload { name, bytes }: Upload) -> Result<FileText> {
    Source::check_size(&name, bytes.len())?;
    Ok(FileText { text: decode(&name, bytes)?.text.into_owned() })
}

pub(crate) fn start(app: &App, id: &str) -> Result<FileText> {
    let text = match (id, &app.opening) {
        ("empty", _) => EMPTY_TABLE.to_owned(),
        (OWN, Some(Opening::Scenario(offer))) => own_text(offer, &app.rules)?,
        _ => built_in_text(id, &app.rules)?,
    };
    Ok(FileText { text })
}

/// The scenario of the command line, as it is written in its file.
fn own_text(offer: &Offer, club: &ClubRules) -> Result<String> {
    match (offer.bytes)(&offer.name).as_deref().map(|bytes| decode("", bytes)) {
        Some(Ok(written)) => standing_alone(written.text.into_owned(), &offer.scenario, club),
        _ => Ok(offer.scenario.to_toml()),
    }
}

/// A built-in scenario, whose lengths follow the `scale` of the club's rules as a file's do not.
fn built_in_text(id: &str, club: &ClubRules) -> Result<String> {
    let written = built_in(BUILT_IN_SCENARIOS, "scenario", id)?;
    match Scenario::load(&written, &club.layers(&[])?) {
        Ok(scenario) => standing_alone(written.text, &scenario.value, club),
        Err(_) => Ok(written.text),
    }
}

/// The `text` of `scenario` if the editor would read it as that, or else the scenario in full.
fn standing_alone(text: String, scenario: &Scenario, club: &ClubRules) -> Result<String> {
    let source = source(&text)?;
    let read = Scenario::load(&source, &club.layers(&[])?);
    Ok(if read.is_ok_and(|it| *it.value == *scenario) { text } else { scenario.to_toml() })
}

pub(crate) fn revise(club: &ClubRules, Revision { text, edits, rules }: Revision) -> Result<Draft> {
    let text = edit::apply(&source(&text)?.text, &edits)
        .ok_or_else(|| Failure::refused("that does not fit the file; mend it under Text"))?;
    Draft::read(&source(&text)?, club, &rules)
}

pub(crate) fn source(text: &str) -> Result<Source> {
    Ok(Source::new("the scenario", text, Origin::Page)?)
}

#[cfg(test)]
mod tests;
