//! The JSON Schema of `[[house_rule]]`.

use serde_json::{Value, json};

use super::read::{FILTER_KEYS, KEYS, NEAR_KEYS};
use super::{Aspect, Who};
use crate::input::shape::{
    defined, described, each, length, name, one_of, switch, table, whole, word,
};
use crate::rules::{Arm, Formation, MAX_DICE, Morale, TerrainKind, Trait};

/// One house rule.
pub(in crate::rules) fn rule() -> Value {
    table(KEYS.iter().map(|&key| (key, of_rule(key))), &["name", "roll"])
}

/// What may be asked of one unit.
pub(in crate::rules) fn conditions() -> Value {
    table(FILTER_KEYS.iter().map(|&key| (key, of_condition(key))), &[])
}

fn of_rule(key: &str) -> Value {
    let most = i32::from(MAX_DICE);
    let (shape, meaning) = match key {
        "name" => (name(), "What logs and reports call it."),
        "roll" => (word::<Aspect>(), "The roll that it changes."),
        "modifier" => (whole(-most..=most), "Added to the roll; positive helps the unit."),
        "reroll" => (
            json!({ "anyOf": [whole(1..=most), one_of(&["all"])] }),
            "How many failed dice are rolled again, in place of a modifier.",
        ),
        "once" => (switch(), "Whether each unit has it only once in a battle."),
        "unit" => (defined("conditions"), "What must hold of the unit that the roll is for."),
        "enemy" => (defined("conditions"), "What must hold of its enemy."),
        "near" => {
            let keys = NEAR_KEYS.iter().map(|&key| (key, of_condition(key)));
            (each(table(keys, &["who", "within"])), "Other units that must be near.")
        }
        "scenario" => (each(name()), "The scenario must have one of these tags."),
        _ => unreachable!("a house rule's `{key}` has no shape"),
    };
    described(shape, meaning)
}

fn of_condition(key: &str) -> Value {
    let (shape, meaning) = match key {
        "who" => (word::<Who>(), "Whose the other unit is."),
        "within" => (length(), "How near it must be."),
        "side" => (each(name()), "Its side has one of these names."),
        "name" => (each(name()), "It has one of these names."),
        "type" => (each(defined("type_name")), "It is of one of these types."),
        "arm" => (each(word::<Arm>()), "It is of one of these arms."),
        "formation" => (each(word::<Formation>()), "It is in one of these formations."),
        "morale" => (each(word::<Morale>()), "Its morale is one of these."),
        "trait" => (each(word::<Trait>()), "It has one of these traits."),
        "tag" => (each(name()), "It, its brigade or its side has one of these tags."),
        "terrain" => (each(word::<TerrainKind>()), "It is in one of these kinds of terrain."),
        "charging" => (switch(), "Whether it is charging."),
        "disordered" => (switch(), "Whether it is disordered."),
        "flanked" => (switch(), "Whether it is engaged in flank or rear."),
        "unhurt" => (switch(), "Whether it carries no casualties."),
        "not" => (each(defined("conditions")), "Conditions that exclude it."),
        _ => unreachable!("a condition's `{key}` has no shape"),
    };
    described(shape, meaning)
}
