//! How the rules in force differ from the standard ones, as every page tells it.

use serde::Serialize;

use super::guide::{Paragraph, paragraph};
use engine::input::listed;
use engine::rules::Rules;

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct Departures {
    house_rules: Vec<Paragraph>,
    keys: Vec<ChangedKey>,
    new_types: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct ChangedKey {
    name: String,
    meaning: &'static str,
    value: String,
    standard: String,
}

impl Departures {
    pub fn of(rules: &Rules) -> Self {
        let measure = rules.display_measure;
        let house_rules = rules.house_rules.iter();
        let house_rules = house_rules.map(|rule| paragraph(&rule.name, rule.describe(measure)));
        let (mut keys, mut new_types) = (Vec::new(), Vec::new());
        for change in rules.changes() {
            match change.troop_type() {
                Some(name) if change.standard.is_null() => new_types.push(name.to_owned()),
                _ => keys.push(ChangedKey {
                    name: change.name(),
                    meaning: change.key.doc,
                    value: change.key.show(&change.value, measure),
                    standard: change.key.show(&change.standard, measure),
                }),
            }
        }
        new_types.dedup();
        Self { house_rules: house_rules.collect(), keys, new_types }
    }

    /// Each in one line.
    pub fn in_brief(&self) -> Vec<String> {
        let keys = self.keys.iter().map(|ChangedKey { name, value, standard, .. }| {
            format!("{name} is {value}, in place of {standard}")
        });
        let types = (!self.new_types.is_empty())
            .then(|| format!("New troop types: {}", listed(&self.new_types, "and")));
        let house_rules = self.house_rules.iter().map(|it| format!("{}: {}", it.name, it.text));
        keys.chain(types).chain(house_rules).collect()
    }
}
