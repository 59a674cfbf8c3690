use std::fmt;
use std::sync::Arc;

use engine::input::{Origin, Source};
use engine::rules::Layers;
use engine::scenario;
use serde::{Deserialize, Serialize};

use super::rules::Rules;
use super::{Facade, facade};
use crate::Problems;

/// Two armies on a table, and the rules that they fight under. It is cheap to clone.
#[derive(Clone)]
pub struct Scenario {
    pub(super) inner: Arc<scenario::Scenario>,
    /// Its file and then any rules on top. `scale` tells what was written from what was left out.
    sources: Arc<[Source]>,
}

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
    pub(super) fn of(inner: &Arc<scenario::Scenario>) -> Self {
        let source = Source::of_any_length("scenario", &inner.to_toml(), Origin::Text);
        Self { inner: Arc::clone(inner), sources: [source].into() }
    }

    fn load(sources: Arc<[Source]>) -> Result<Self, Problems> {
        let layers = sources[1..].iter().cloned().fold(Layers::default(), Layers::with);
        let inner = scenario::Scenario::load(&sources[0], &layers).map_err(Problems::of)?.value;
        Ok(Self { inner, sources })
    }

    /// The built-in scenario of this name, such as `meeting` or `derlon`.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn builtin(name: &str) -> Result<Self, Problems> {
        Self::load([scenario::Scenario::built_in_source(name).map_err(Problems::of)?].into())
    }

    /// Reads a scenario file. An `extends` in it may name built-in sets of rules, but not files.
    ///
    /// # Errors
    ///
    /// Everything that is wrong with the text.
    pub fn from_toml(text: &str) -> Result<Self, Problems> {
        Self::load([Source::new("scenario", text, Origin::Text).map_err(Problems::of)?].into())
    }

    /// The same armies and ground, with `rules` on top of its own.
    ///
    /// # Errors
    ///
    /// If it is not sound under them, as when wider units would overlap.
    pub fn with_rules(&self, rules: &Rules) -> Result<Self, Problems> {
        Self::load(self.sources.iter().chain([&rules.0]).cloned().collect())
    }

    /// All of the rules in force.
    pub fn rules(&self) -> Rules {
        Rules(Source::of_any_length("rules", &self.inner.rules.to_toml(), Origin::Text))
    }

    /// A file that reads back as this scenario, with its rules in full.
    pub fn to_toml(&self) -> String {
        self.inner.to_toml()
    }

    /// Its title.
    pub fn name(&self) -> &str {
        &self.inner.name
    }

    /// What a side is called.
    pub fn side_name(&self, side: SideId) -> &str {
        self.inner.side_name(side.inner())
    }
}

impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(formatter)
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
