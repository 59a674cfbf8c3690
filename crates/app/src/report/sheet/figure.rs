//! The value of a key as the sheet prints it.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use strum::VariantArray;

use engine::input::{Key, Kind, Measure, places_apart, values_of};
use engine::rules::{Arm, Profile, Rules};

/// The tables of a rules file, with a [`figure`] in place of each value.
pub(super) fn tables(rules: &Rules) -> Value {
    let changes = rules.changes().into_iter().filter(|change| !change.standard.is_null());
    let standard: BTreeMap<_, _> =
        changes.map(|change| ((change.table, change.key.name), change.standard)).collect();
    let mut tree = json!({});
    for section in rules.sections().into_iter().filter(|section| is_of_play(&section.path)) {
        let table = section.path.iter().fold(&mut tree, |tree, name| &mut tree[name]);
        for (key, value) in &section.values {
            let standard = standard.get(&(section.path.clone(), key.name));
            table[key.name] = figure(key, value, standard, rules.display_measure);
        }
    }
    tree
}

/// Whether the table at `path` bears on play. The rest only say how things are measured and reported.
pub(super) fn is_of_play(path: &[String]) -> bool {
    path.first().is_some_and(|table| table != "losses")
}

/// A [`figure`] for each key of a unit.
pub(super) fn profile(profile: &Profile, measure: Measure) -> Value {
    let values = values_of(profile);
    let entry = |key: &Key| (key.name, figure(key, &values[key.name], None, measure));
    Profile::KEYS.iter().map(entry).collect()
}

/// Its `value` to test, its `text` to print, and the text of the `standard` value if that differs.
fn figure(key: &Key, value: &Value, standard: Option<&Value>, measure: Measure) -> Value {
    let places = places_apart([value, standard.unwrap_or(value)], measure);
    let text = |value| text(key, value, measure, places);
    json!({ "value": value, "text": text(value), "standard": standard.map(text) })
}

fn text(key: &Key, value: &Value, measure: Measure, places: u8) -> String {
    let number = |value: &Value| value.as_f64().unwrap_or_default();
    let length = |value| measure.figure_to(number(value), places);
    match (key.kind, value) {
        (Kind::Length(..), _) => match measure {
            Measure::Centimetres => format!("{}\u{a0}{measure}", length(value)),
            Measure::Inches => format!("{}″", length(value)),
        },
        (Kind::Number(..), _) => format!("{}%", (number(value) * 1000.0).round() / 10.0),
        (Kind::Whole(..), _) if key.is_modifier() && number(value) > 0.0 => format!("+{value}"),
        (Kind::Pair(..), _) => format!("{}×{}", length(&value[0]), length(&value[1])),
        (Kind::FireDice(_), Value::Array(_)) => format!("{}-{}-{}", value[0], value[1], value[2]),
        (_, Value::Array(words)) if words.is_empty() => "none".to_owned(),
        (_, Value::Array(_)) if *value == json!(Arm::VARIANTS) => "all".to_owned(),
        (_, Value::Array(_)) if *value == json!(Arm::VARIANTS[1..]) => "all but foot".to_owned(),
        (_, Value::Array(words)) => {
            words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", ")
        }
        (_, Value::String(word)) => word.clone(),
        _ => value.to_string().replace('-', "−"),
    }
}
