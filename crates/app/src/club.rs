//! The rules that `play` was given or a browser keeps, and how the pages are told which rules are in force.

use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::game::Departures;
use engine::input::{BuiltIn, Origin, Source};
use engine::rules::{BUILT_IN_RULES, Layers, Rules};

/// `--rules` and `--set`. They lie on top of every scenario and of the pocket umpire's rules, above
/// any that are ticked on a page. Only a record keeps the rules that it has.
pub(crate) struct ClubRules(pub Layers);

/// The most sets of rules that a page can have in force.
const MOST_PICKED: usize = 100;

/// A set of rules that is ticked on a page.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(untagged, expecting = "the name of a built-in set of rules, or a name and a text")]
pub(crate) enum RulesPick {
    BuiltIn(String),
    /// A rules file that the browser keeps.
    Kept {
        name: String,
        text: String,
    },
}

/// A built-in set of rules that a page can tick.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct RuleSet {
    id: &'static str,
    summary: &'static str,
    /// Whether the club's rules include it, so that it cannot be taken off.
    given: bool,
}

/// The rules in force.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct InForce {
    /// Where they come from, the lowest layer first.
    names: Vec<String>,
    /// Each way in which they differ from the standard rules.
    differences: Vec<String>,
}

impl ClubRules {
    /// The ticked `sets` and then the club's rules.
    pub fn layers(&self, sets: &[RulesPick]) -> Result<Layers> {
        if sets.len() > MOST_PICKED {
            return Err(Failure::refused(format!("tick {MOST_PICKED} sets of rules at most")));
        }
        let mut sources = sets.iter().rev().map(RulesPick::source);
        sources.try_fold(self.0.clone(), |layers, source| Ok(layers.on(source?)))
    }

    /// The sets that a page can tick. The standard rules, which are beneath all, are not among them.
    pub fn sets(&self) -> Vec<RuleSet> {
        let rules = |layers: &Layers| Rules::load(layers).ok().map(|it| it.value);
        let own = (!self.0.sources.is_empty()).then(|| rules(&self.0)).flatten();
        let describe = |set: &BuiltIn| {
            let source = set.source();
            let is_named = self.0.sources.iter().any(|it| it.name == source.name);
            let given = is_named || (own.is_some() && own == rules(&self.0.clone().with(source)));
            let is_overruled = own.is_some() && own == rules(&self.0.clone().on(set.source()));
            let summary = match (given, is_overruled) {
                (true, _) => "It is among the rules that sabretache was started with.",
                (_, true) => "The rules that sabretache was started with overrule all of it.",
                _ => set.summary(),
            };
            RuleSet { id: set.name, summary, given }
        };
        BUILT_IN_RULES[1..].iter().map(describe).collect()
    }

    /// Describes the `rules` that came of laying `sets` and the club's rules on a scenario.
    pub fn in_force(&self, rules: &Rules, sets: &[RulesPick]) -> Result<InForce> {
        let has_own = !Rules::load(&self.layers(sets)?).is_ok_and(|it| it.value == *rules);
        let own = has_own.then(|| "the scenario's own".to_owned());
        Ok(InForce::new(own.into_iter().chain(self.names(sets)).collect(), rules))
    }

    /// The names of `sets` and of the club's rules, the lowest layer first.
    pub fn names(&self, sets: &[RulesPick]) -> Vec<String> {
        let club: Vec<_> = self.0.sources.iter().map(name_of).collect();
        let ticked = sets.iter().map(RulesPick::name).filter(|name| !club.contains(name));
        ticked.chain(&club).cloned().collect()
    }
}

impl RulesPick {
    fn name(&self) -> &String {
        let (Self::BuiltIn(name) | Self::Kept { name, .. }) = self;
        name
    }

    fn source(&self) -> Result<Source> {
        match self {
            Self::BuiltIn(id) => built_in(BUILT_IN_RULES, "set of rules", id),
            Self::Kept { name, text } => Ok(Source::new(name, text, Origin::Page)?),
        }
    }
}

impl InForce {
    pub fn recorded(rules: &Rules) -> Self {
        Self::new(vec!["those of the record".to_owned()], rules)
    }

    fn new(names: Vec<String>, rules: &Rules) -> Self {
        Self { names, differences: Departures::of(rules).in_brief() }
    }
}

/// The one of `all`, which are built-in `what`s, that a page has named.
pub(crate) fn built_in(all: &[BuiltIn], what: &str, id: &str) -> Result<Source> {
    let found = BuiltIn::find(all, id).map(BuiltIn::source);
    found.ok_or_else(|| Failure::refused(format!("there is no {what} `{id}`")))
}

/// As in `28mm`, `ours.toml` or `breaking_point.radius = 25`.
fn name_of(source: &Source) -> String {
    let name = match &source.origin {
        Origin::BuiltIn => source.name.split(' ').next(),
        Origin::File(_) => source.name.rsplit(std::path::is_separator).next(),
        Origin::Text | Origin::Page => {
            source.name.starts_with("--").then_some(source.text.as_str())
        }
    };
    name.unwrap_or(&source.name).to_owned()
}
