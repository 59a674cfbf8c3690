//! A house rule as TOML and as JSON.

use std::fmt::Display;

use serde_json::{Map, Value, json};

use super::{Condition, Effect, Filter, HouseRule, Near};
use crate::input::{Measure, writing};
use crate::rules::MAX_DICE;

impl HouseRule {
    /// Its keys and their values, with lengths in centimetres.
    pub fn to_json(&self) -> Value {
        let mut rule = json!({ "name": self.name, "roll": self.roll });
        match self.effect {
            Effect::Modifier(value) => rule["modifier"] = value.into(),
            Effect::Reroll(MAX_DICE) => rule["reroll"] = "all".into(),
            Effect::Reroll(dice) => rule["reroll"] = dice.into(),
        }
        for (key, filter) in [("unit", &self.unit), ("enemy", &self.enemy)] {
            if !filter.0.is_empty() {
                rule[key] = filter.to_json(Map::new());
            }
        }
        if !self.near.is_empty() {
            rule["near"] = one_or_list(self.near.iter().map(Near::to_json));
        }
        if !self.scenario.is_empty() {
            rule["scenario"] = words(&self.scenario);
        }
        if self.once {
            rule["once"] = true.into();
        }
        rule
    }

    /// Its lines of TOML, without the heading.
    pub fn to_toml(&self, measure: Measure) -> String {
        let rule = self.to_json();
        let keys = rule.as_object().into_iter().flatten();
        keys.map(|(key, value)| format!("{key} = {}\n", inline(key, value, measure))).collect()
    }
}

impl Near {
    fn to_json(&self) -> Value {
        let own = [("who".to_owned(), json!(self.who)), ("within".to_owned(), json!(self.within))];
        self.filter.to_json(own.into_iter().collect())
    }
}

impl Filter {
    fn to_json(&self, mut table: Map<String, Value>) -> Value {
        let mut exclusions = Vec::new();
        for condition in &self.0 {
            let (key, value) = match condition {
                Condition::Side(names) => ("side", words(names)),
                Condition::Name(names) => ("name", words(names)),
                Condition::Type(names) => ("type", words(names)),
                Condition::Tag(names) => ("tag", words(names)),
                Condition::Arm(arms) => ("arm", words(arms)),
                Condition::Formation(formations) => ("formation", words(formations)),
                Condition::Morale(rungs) => ("morale", words(rungs)),
                Condition::Trait(traits) => ("trait", words(traits)),
                Condition::Terrain(kinds) => ("terrain", words(kinds)),
                Condition::Charging(is) => ("charging", json!(is)),
                Condition::Disordered(is) => ("disordered", json!(is)),
                Condition::Flanked(is) => ("flanked", json!(is)),
                Condition::Unhurt(is) => ("unhurt", json!(is)),
                Condition::Not(filter) => {
                    exclusions.push(filter.to_json(Map::new()));
                    ("not", one_or_list(exclusions.iter().cloned()))
                }
            };
            table.insert(key.to_owned(), value);
        }
        table.into()
    }
}

fn words(items: &[impl Display]) -> Value {
    one_or_list(items.iter().map(|item| item.to_string().into()))
}

fn one_or_list(items: impl Iterator<Item = Value>) -> Value {
    let mut items: Vec<_> = items.collect();
    if items.len() == 1 { items.remove(0) } else { items.into() }
}

fn inline(key: &str, value: &Value, measure: Measure) -> String {
    match (value, value.as_f64()) {
        (_, Some(length)) if key == "within" => measure.write(length),
        (Value::String(text), _) => writing::string(text),
        (Value::Array(items), _) => {
            writing::list(items.iter().map(|item| inline(key, item, measure)))
        }
        (Value::Object(table), _) => {
            let pairs =
                table.iter().map(|(key, value)| format!("{key} = {}", inline(key, value, measure)));
            format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}
