//! A scenario of the user's that the application was started with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::club::{ClubRules, RulesPick};
use crate::failure;
use engine::input::{Document, Log, Problems, Source};
use engine::rules::{Layers, Rules};
use engine::scenario::Scenario;
use engine::scenario::keys::ScenarioKeys;

/// The id of the [`Offer`], unless it is simply a built-in scenario.
pub(crate) const OWN: &str = "opened";

/// A scenario under the club's rules, and the means of reading it again.
pub struct Offer {
    pub scenario: Arc<Scenario>,
    pub name: PathBuf,
    /// Those that are for it alone, such as `turns=6`.
    pub settings: Vec<Source>,
    /// Gives the text of the scenario that has a name.
    pub source: fn(&Path) -> Result<Source, Problems>,
    /// Gives the bytes of its file, if it has one that can be read twice.
    pub bytes: fn(&Path) -> Option<Vec<u8>>,
}

impl Offer {
    /// The scenario, with the ticked `sets` of rules as well.
    pub(crate) fn under(
        &self,
        sets: &[RulesPick],
        club: &ClubRules,
    ) -> failure::Result<Arc<Scenario>> {
        if sets.is_empty() {
            return Ok(self.scenario.clone());
        }
        Ok(Scenario::load(&(self.source)(&self.name)?, &self.layers(sets, club)?)?.value)
    }

    fn layers(&self, sets: &[RulesPick], club: &ClubRules) -> failure::Result<Layers> {
        Ok(self.settings.iter().cloned().fold(club.layers(sets)?, Layers::with))
    }

    /// Only its rules, which are sound even if its units would not fit their places under them.
    pub(crate) fn rules_under(
        &self,
        sets: &[RulesPick],
        club: &ClubRules,
    ) -> failure::Result<Rules> {
        if sets.is_empty() {
            return Ok(self.scenario.rules.clone());
        }
        let (layers, log) = (self.layers(sets, club)?.split(Scenario::has_path).1, Log::default());
        let document = Document::parse((self.source)(&self.name)?, &log);
        let file = document.as_ref().and_then(|it| it.root(&log).with_header());
        let rules = file.map(|file| Rules::read(file.get(ScenarioKeys::rules), &layers, &log));
        Ok(log.finish(rules)?.value)
    }
}
