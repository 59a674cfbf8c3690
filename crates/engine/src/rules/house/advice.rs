//! What to say of a word that a house rule does not take.

use super::{Aspect, Condition, NEAR};
use crate::input::{Part, fold, listed, spellings};
use crate::rules::Profile;
use crate::rules::schema::{self, is_scenario_key};

/// Things of the game that have no key in any file.
const UNKEYED: &[&str] = &["turn", "phase", "time", "rank", "target", "army", "nation", "role"];

/// Advice for a `key` that a house `rule` does not have.
pub(super) fn for_rule(rule: Part, key: &str) -> String {
    match schema::find(Condition::KEYS, key) {
        Some(_) => format!("say whom it is about, as in `unit = {{ {key} = … }}`"),
        None => rule.suggest(key),
    }
}

/// Advice for a `key` that is not among the `conditions`.
///
/// A word of the game is meant as it stands, and is no slip for one that is spelt like it.
pub(super) fn for_condition(conditions: Part, key: &str) -> String {
    let word = fold(key);
    let takes_word = |words: Option<Vec<_>>| words.is_some_and(|words| words.contains(&word));
    let is_of_the_game = is_scenario_key(key)
        || schema::find(Profile::KEYS, key).is_some()
        || UNKEYED.contains(&key);
    if let Some(condition) = Condition::KEYS.iter().find(|it| takes_word(it.kind.words())) {
        format!("write `{} = \"{word}\"`", condition.name)
    } else if NEAR.has(key) {
        format!("`{key}` goes in `near`, as in `near = {{ who = \"friend\", within = 9 }}`")
    } else if is_of_the_game && !conditions.has(key.trim_end_matches('s')) {
        format!(
            "house rules cannot test `{key}`. They test {}; to pick units by anything else, give \
             them a tag in the scenario",
            listed(&conditions.names(), "and")
        )
    } else {
        conditions.suggest(key)
    }
}

/// Advice for a `word` that names something real, but no roll that a house rule changes.
pub(super) fn for_roll(word: &str) -> Option<String> {
    let (rolls, what): (&[Aspect], _) = match fold(word).as_str() {
        "order" | "orders" | "rally" => (&[Aspect::Command], "orders and rallies"),
        "charge" => (&[Aspect::Command, Aspect::Support, Aspect::Shock], "a charge"),
        "fire" => (&[Aspect::FireDice, Aspect::FireHit], "fire"),
        "melee" => (&[Aspect::MeleeDice, Aspect::MeleeHit, Aspect::Result], "melee"),
        "hit" => (&[Aspect::FireHit, Aspect::MeleeHit], "hits"),
        "morale" => (&[Aspect::Break, Aspect::Reactivity], "morale"),
        "move" | "movement" | "range" | "square" | "blunder" | "trench" => {
            let rolls = listed(&spellings::<Aspect>(), "and");
            return Some(format!("a house rule cannot change that; it changes one of {rolls}"));
        }
        _ => return None,
    };
    let rolls: Vec<_> = rolls.iter().map(Aspect::to_string).collect();
    Some(format!("for {what}, write {}", listed(&rolls, "or")))
}
