//! A house rule as JSON and as TOML.

use serde_json::Value;
use toml_edit::Table;

use super::read::ALL;
use super::{Effect, HOUSE_RULE, HouseRule};
use crate::input::{Measure, values_of, writing};
use crate::rules::MAX_DICE;

impl HouseRule {
    /// Its keys and their values, with lengths in centimetres.
    pub fn to_json(&self) -> Value {
        let mut rule = Value::Object(values_of(self));
        if self.effect == Effect::Reroll(MAX_DICE) {
            rule[Effect::reroll.name] = ALL.into();
        }
        drop_brackets(&mut rule);
        rule
    }

    /// The same as TOML, for a file in `measure`.
    pub(in crate::rules) fn to_table(&self, measure: Measure) -> Table {
        let rule = self.to_json();
        writing::table(HOUSE_RULE.keys().map(|key| key.line(rule.get(key.name)?, measure)))
    }
}

/// Puts its item in the place of each list of one, as people write it.
fn drop_brackets(value: &mut Value) {
    match value {
        Value::Array(items) if items.len() == 1 => {
            *value = items.remove(0);
            drop_brackets(value);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_brackets),
        Value::Object(table) => table.values_mut().for_each(drop_brackets),
        _ => {}
    }
}
