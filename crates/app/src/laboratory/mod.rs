//! The routes of the laboratory: a battle, a change of rules, and all that can be done with them.

mod balancing;
mod battles;
mod comparing;
mod draft;
mod form;
mod study;
mod typed;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::balancing::balance;
pub(crate) use self::battles::{Scenarios, fight, watch};
pub(crate) use self::comparing::compare;
pub(crate) use self::draft::{cookbook, revise};
pub(crate) use self::study::{Studies, progress, stop, take_in};
use self::typed::Typed;
use crate::balance::Subject;
use crate::club::{RulesPick, built_in};
use crate::failure::{Failure, Result};
use crate::new_game::{self, Begun};
use crate::offer::OWN;
use crate::report::matchup::Grid;
use crate::report::sheet;
use crate::{App, editor};
use engine::battle::Response;
use engine::input::{Loaded, Origin, Source};
use engine::odds::matchup::{Contender, Matchup, Variant};
use engine::rules::{Arm, Layers};
use engine::scenario::{BUILT_IN_SCENARIOS, Scenario};

/// What messages call a [`RuleChange::File`].
const RULE: &str = "the rule";

/// A battle under the rules in force, and perhaps a change to them. Give `scenario` or `text`.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export, optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct Experiment {
    /// An id from the start page.
    scenario: Option<String>,
    text: Option<String>,
    #[serde(default)]
    rules: Vec<RulesPick>,
    change: Option<RuleChange>,
}

/// What goes on top of all other rules.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
enum RuleChange {
    /// The text of a rules file.
    File(String),
    /// Names of built-in sets, settings and a rules file's text, in any mix.
    Typed(String),
}

/// A page that stands alone, to be read, printed or saved.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Paper {
    title: String,
    html: String,
}

impl Experiment {
    fn source(&self, app: &App) -> Result<Source> {
        match (self.scenario.as_deref(), &self.text) {
            (Some(OWN), None) => editor::source(&editor::start(app, OWN)?.text),
            (Some(id), None) => built_in(BUILT_IN_SCENARIOS, "scenario", id),
            (None, Some(text)) => editor::source(text),
            _ => Err(Failure::refused("give either a scenario or the text of a file")),
        }
    }

    /// The battle as it stands.
    fn base(&self, app: &App) -> Result<Arc<Scenario>> {
        Ok(Scenario::load(&self.source(app)?, &app.rules.layers(&self.rules)?)?.value)
    }

    /// The rules in force, and then the change.
    fn layers(&self, app: &App) -> Result<Layers> {
        let change = match &self.change {
            Some(RuleChange::File(text)) => vec![Source::new(RULE, text, Origin::Page)?],
            Some(RuleChange::Typed(text)) => Typed::read(text)?.sources,
            None => Vec::new(),
        };
        Ok(change.into_iter().fold(app.rules.layers(&self.rules)?, Layers::with))
    }

    /// The battle with the change.
    fn changed(&self, app: &App) -> Result<Subject> {
        let (source, layers) = (self.source(app)?, self.layers(app)?);
        let Loaded { value: scenario, .. } = Scenario::load(&source, &layers)?;
        Ok(Subject { source, layers, scenario })
    }

    /// Begins a game of it against the usual opponent.
    pub fn play(&self, app: &App) -> Result<Begun> {
        app.keep(&new_game::unplayed(self.changed(app)?.scenario, app.new_seed()))
    }

    /// The players' pack.
    pub fn pack(&self, app: &App) -> Result<Paper> {
        let scenario = self.changed(app)?.scenario;
        Ok(Paper { title: format!("{}: the pack", scenario.name), html: sheet::pack(&scenario) })
    }

    /// The odds of each of its troop types charging each other.
    pub fn matchup(&self, app: &App) -> Result<Paper> {
        let scenario = self.changed(app)?.scenario;
        let is_present = |name: &String| scenario.units.iter().any(|it| it.troop_type == *name);
        let present = scenario.rules.types.iter().filter(|(name, _)| is_present(name));
        let mut defenders = Vec::from_iter(
            present.map(|(name, &profile)| Contender { name: name.clone(), profile }),
        );
        defenders.sort_by_key(|it| it.profile.arm);
        let attackers = defenders.iter().filter(|it| it.profile.arm != Arm::Artillery).cloned();
        let base = Variant {
            rules: scenario.rules.clone(),
            attackers: attackers.collect(),
            defenders,
            trench: 0,
            offence: 0,
            response: Some(Response::Stand),
        };
        if base.attackers.is_empty() {
            return Err(Failure::refused("no troops in this battle can charge"));
        }
        let matchup = Matchup::new(std::slice::from_ref(&base));
        let html = Grid { matchup: &matchup, base: &base, varied: None }.html();
        Ok(Paper { title: format!("{}: the matchup", scenario.name), html })
    }
}

#[cfg(test)]
mod tests;
