//! A scenario or some rules, in any of the forms that a program has them in.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::Setup;
use crate::cli::given::Given;
use crate::cli::recipe::Recipe;
use crate::cli::{Error, Result};
use engine::input::{Origin, Source};
use engine::scenario::Scenario;

/// A scenario, some rules, or a change.
pub enum Input {
    /// What the command takes: a file, a built-in's name, or a `key=value`.
    Name(PathBuf),
    /// The text of a file.
    Text(String),
    /// The keys of a file. Among rules, those that are paths are settings.
    Keys(Map<String, Value>),
    /// A scenario that has been read, with its rules.
    Setup(Setup),
}

impl Input {
    /// This scenario, under `rules`.
    pub(super) fn recipe(self, rules: Vec<Self>) -> Result<Recipe> {
        let recipe = match self {
            Self::Name(name) => Recipe::of(Given::scenario(&name)?),
            Self::Text(text) => Recipe::of(of_text("scenario", &text)?),
            Self::Keys(keys) => Recipe::of(of_text("scenario", &to_toml(keys)?)?),
            Self::Setup(setup) => setup.recipe,
        };
        Ok(recipe.under(Self::rules(rules)?))
    }

    /// This scenario under `rules`, without `changes` and with them, and those as a report has them.
    ///
    /// The rules within a scenario stay with it, and lie beneath the rest.
    pub(super) fn both_ways(
        self,
        rules: Vec<Self>,
        changes: Vec<Self>,
    ) -> Result<([Recipe; 2], Vec<Given>)> {
        let (first, rules) = (self.recipe(Vec::new())?, Self::rules(rules)?);
        let before = first.clone().under(rules.clone());
        let changes = Self::given(changes, "--with", Given::change)?;
        let (scenarios, layers): (Vec<_>, Vec<_>) = changes
            .iter()
            .cloned()
            .partition(|parts| parts.first().is_some_and(Given::is_scenario));
        if let [parts] = &scenarios[..]
            && let [second, within @ ..] = &parts[..]
            && (!within.is_empty() || first.parts().count() > 1)
        {
            let layers = layers.concat();
            let after = [within.to_vec(), rules, layers.clone()]
                .into_iter()
                .fold(Recipe::of(second.clone()), Recipe::under);
            // No command says this, so the change has nothing to be typed as.
            let changes = [vec![Given { typed: None, ..second.clone() }], layers].concat();
            return Ok(([before, after], changes));
        }
        let after = before.with(changes.concat())?;
        Ok(([before, after], changes.concat()))
    }

    /// What `--rules` and `--set` would make of `inputs`.
    pub(super) fn rules(inputs: Vec<Self>) -> Result<Vec<Given>> {
        Ok(Self::given(inputs, "--set", |name| Given::layer(name, "--set"))?.concat())
    }

    /// The parts of each of `inputs`, whose settings are those of `option`.
    fn given(
        inputs: Vec<Self>,
        option: &str,
        find: fn(&Path) -> Result<Given>,
    ) -> Result<Vec<Vec<Given>>> {
        let parts = inputs.into_iter().map(|input| match input {
            Self::Name(name) => Ok(vec![find(&name)?]),
            Self::Text(text) => Ok(vec![of_text("rules", &text)?]),
            Self::Keys(keys) if keys.get("side").is_some_and(Value::is_array) => {
                Ok(vec![of_text("scenario", &to_toml(keys)?)?])
            }
            Self::Keys(keys) => of_keys(keys, option),
            Self::Setup(setup) => Ok(setup.recipe.parts().cloned().collect()),
        });
        parts.collect()
    }
}

fn of_text(name: &str, text: &str) -> Result<Given> {
    Ok(Given { typed: None, source: Source::new(name, text, Origin::Text)? })
}

/// A rules file of those `keys` that are no paths, and a setting for each of the rest.
fn of_keys(keys: Map<String, Value>, option: &str) -> Result<Vec<Given>> {
    let is_path =
        |(key, _): &(String, _)| key.contains('.') || Scenario::has_path(std::slice::from_ref(key));
    let (settings, file): (Map<_, _>, Map<_, _>) = keys.into_iter().partition(is_path);
    let file = (!file.is_empty()).then(|| of_text("rules", &to_toml(file)?));
    let settings = settings.into_iter().map(|(key, value)| {
        let typed = match value {
            Value::String(text) => text,
            value => to_value(&key, value)?.to_string(),
        };
        Given::setting(&format!("{key}={typed}"), option)
    });
    file.into_iter().chain(settings).collect()
}

fn to_toml(keys: Map<String, Value>) -> Result<String> {
    let entries = keys.into_iter().map(|(key, value)| to_value(&key, value).map(|it| (key, it)));
    Ok(entries.collect::<Result<toml::Table>>()?.to_string())
}

fn to_value(key: &str, value: Value) -> Result<toml::Value> {
    toml::Value::try_from(value).map_err(|_| {
        Error::usage(
            format!("`{key}` holds `None`, or a number that is too large for a file"),
            "leave a key out to keep its usual value",
        )
    })
}
