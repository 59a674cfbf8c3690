use std::sync::Arc;

use engine::input::{Origin, Source};
use engine::rules::Layers;
use engine::scenario;
use serde::{Deserialize, Serialize};

use super::rules::Rules;
use super::{Facade, facade};
use crate::Problems;

/// Two armies on a table, and the rules that they fight under. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario(pub(super) Arc<scenario::Scenario>);

facade! {
    /// One of the two sides, by its place in the scenario's file.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum SideId for scenario::SideId {
        /// The side that is listed first.
        A,
        /// The side that is listed second.
        B,
    }
}

impl Scenario {
    /// The built-in scenario of this name, such as `meeting` or `derlon`.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn builtin(name: &str) -> Result<Self, Problems> {
        scenario::Scenario::builtin(name).map(Self).map_err(Problems::of)
    }

    /// Reads a scenario file. An `extends` in it may name built-in sets of rules, but not files.
    ///
    /// # Errors
    ///
    /// Everything that is wrong with the text.
    pub fn from_toml(text: &str) -> Result<Self, Problems> {
        scenario::Scenario::from_toml(text).map(Self).map_err(Problems::of)
    }

    /// The same armies and ground, with `rules` on top of its own.
    ///
    /// # Errors
    ///
    /// If it is not sound under them, as when wider units would overlap.
    pub fn with_rules(&self, rules: &Rules) -> Result<Self, Problems> {
        let source = Source::of_any_length("scenario", &self.to_toml(), Origin::Text);
        let loaded = scenario::Scenario::load(&source, &Layers::default().with(rules.0.clone()));
        loaded.map(|it| Self(it.value)).map_err(Problems::of)
    }

    /// All of the rules in force.
    pub fn rules(&self) -> Rules {
        Rules(Source::of_any_length("rules", &self.0.rules.to_toml(), Origin::Text))
    }

    /// A file that reads back as this scenario, with its rules in full.
    pub fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    /// Its title.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What a side is called.
    pub fn side_name(&self, side: SideId) -> &str {
        self.0.side_name(side.inner())
    }
}

impl SideId {
    /// Both, in the order of the file.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// The other side.
    pub fn enemy(self) -> Self {
        Self::of(self.inner().enemy())
    }
}
