//! What to say of a word that a house rule does not take.

use super::Aspect;
use crate::input::{fold, listed, spellings, suggest};
use crate::rules::schema::{self, is_scenario_key};
use crate::rules::{Arm, Formation, Morale, Profile, TerrainKind, Trait};

/// Things of the game that have no key in any file.
const UNKEYED: &[&str] = &["turn", "phase", "time", "rank", "target", "army", "nation", "role"];

/// Advice for a `key` that is not among the `known` conditions.
///
/// A word of the game is meant as it stands, and is no slip for one that is spelt like it.
pub(super) fn for_condition(key: &str, known: &[&str]) -> String {
    let word = fold(key);
    let values = [
        ("arm", spellings::<Arm>()),
        ("formation", spellings::<Formation>()),
        ("morale", spellings::<Morale>()),
        ("trait", spellings::<Trait>()),
        ("terrain", spellings::<TerrainKind>()),
    ];
    let is_of_the_game = is_scenario_key(key)
        || schema::find(Profile::KEYS, key).is_some()
        || UNKEYED.contains(&key);
    if let Some((condition, _)) = values.iter().find(|(_, values)| values.contains(&word)) {
        format!("write `{condition} = \"{word}\"`")
    } else if ["who", "within"].contains(&key) {
        format!("`{key}` goes in `near`, as in `near = {{ who = \"friend\", within = 9 }}`")
    } else if is_of_the_game && !known.contains(&key.trim_end_matches('s')) {
        format!(
            "house rules cannot test `{key}`. They test {}; to pick units by anything else, give \
             them a tag in the scenario",
            listed(known, "and")
        )
    } else {
        suggest(key, known)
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
