//! The keys of a rules file that are in none of its tables, and the other names of its keys.

use strum::VariantArray;

use super::house::HOUSE_RULE;
use super::{BUILT_IN_RULES, Profile, Shock, TABLES, TerrainKind};
use crate::input::{Entry, Header, Key, Kind, closest, keys, shape, suggest};

keys! {
    /// The rules that are in no table. `scale` must be settled before any length can be read.
    pub(super) enum TopKeys {
        /// Multiplies every length of the built-in rules and scenarios.
        scale = Kind::Number(0.1, 10.0),
        /// The measure in which reports give lengths.
        display_measure = Kind::Measure,
    }
}

keys! {
    /// The keys of a rules file that each have a reader of their own.
    pub enum FileKeys {
        /// Built-in rules, or files, to lay just beneath these.
        extends = Kind::Other(|| {
            shape::each(shape::name_like(BUILT_IN_RULES.iter().map(|it| it.name)))
        }),
        /// What each kind of terrain does.
        terrain = Kind::Other(super::shape::terrain),
        /// Troop types, new or changed.
        types = Kind::Other(super::shape::types),
        /// Rules of your own.
        house_rule = Kind::Tables(|| HOUSE_RULE),
    }
}

keys! {
    /// What `[types.NAME]` has beside the keys of a [`Profile`].
    pub enum TypeKeys {
        /// The type whose figures it starts from.
        based_on = Kind::TypeName,
    }
}

/// The keys that say how to read a file, and are no rules themselves.
pub(super) const HEADER_KEYS: [&str; 3] =
    [Header::format.name, Header::measure.name, FileKeys::extends.name];

/// The table whose keys AGE's variables are.
pub(super) const SHOCK: &str = "shock";

/// The variables of an AGE `.opt` file, and the keys of `[shock]` that they are.
pub const AGE_NAMES: [(&str, Key); 7] = [
    ("cbtChargeDmgIncCoeff", Shock::damage_percent),
    ("cbtCounterChargeDmgIncCoeff", Shock::countercharge_percent),
    ("cbtChargeTQModTrench", Shock::charge_per_trench_level),
    ("cbtChargePenCohChunk", Shock::charge_cohesion_step),
    ("cbtDisruptTQModTrench", Shock::disrupt_per_trench_level),
    ("cbtDisruptPenCohChunk", Shock::disrupt_cohesion_step),
    ("cbtDisruptRemTrenchPerc", Shock::trench_removal_percent),
];

/// The keys of a scenario and its parts, which are easily taken for rules. Scenarios stand
/// on the rules, so they cannot be asked; a test of theirs holds this list to their keys.
const SCENARIO_KEYS: &str = "name briefing table turns tags first holder objective side kind level \
    outline edge general brigade commander stance arrives unit staff offence at type facing \
    formation size men without morale casualties disordered cohesion_lost worth colour break_point \
    later arrival_roll";

/// What to do about one of [`SCENARIO_KEYS`].
pub(super) const EDIT_THE_SCENARIO: &str = "change it in the scenario's file or, where a command \
    has a scenario, by a path such as `--set turns=8` or `--set brigade.NAME.arrives=3`";

/// Whether a scenario or one of its parts has a key called `name`.
pub(crate) fn is_scenario_key(name: &str) -> bool {
    SCENARIO_KEYS.split(' ').any(|key| key == name)
}

/// The key of a scenario that `entry`, which is no rule, is meant to change, if it seems to be.
pub(super) fn scenario_key(entry: Entry<'_>) -> Option<&str> {
    // As in `units` or `side[0]`.
    let stem = entry.key.split('[').next().unwrap_or_default();
    let own = [stem, stem.trim_end_matches('s')].into_iter().find(|it| is_scenario_key(it));
    let is_table_of_rules = |key| top_names().any(|name| name.trim_end_matches('s') == key);
    // `commander = 54` is a rule out of its table, and `commander.Ney.staff = 9` is not.
    let is_rule = |key| is_table_of_rules(key) || !(entry.is_table() || homes(key).is_empty());
    // As in `British.arrives`, unless the first word is a slip for a table of the rules.
    let inner = || {
        let is_slip = closest(entry.key, &Vec::from_iter(top_names())).is_some();
        entry.children().find_map(scenario_key).filter(|_| !is_slip)
    };
    own.filter(|&key| !is_rule(key)).or_else(inner)
}

/// Every table and key at the top level of a rules file, but for the AGE variables.
pub(super) fn top_names<'a>() -> impl Iterator<Item = &'a str> {
    let names = |keys: &'static [Key]| keys.iter().map(|key| key.name);
    let tables = TABLES.iter().map(|(table, _)| *table).chain(names(&FileKeys::KEYS[1..]));
    tables.chain(HEADER_KEYS).chain(names(TopKeys::KEYS))
}

/// The key of `[shock]` that an AGE variable stands for.
pub(super) fn age_key(variable: &str) -> Option<&'static Key> {
    AGE_NAMES.iter().find(|(age, _)| age.eq_ignore_ascii_case(variable)).map(|(_, key)| key)
}

/// The key among `keys` that is called `name`.
pub(super) fn find(keys: &'static [Key], name: &str) -> Option<&'static Key> {
    keys.iter().find(|key| key.name == name)
}

/// Advice for a key that is not among those `known` where it stands. It may belong elsewhere.
pub(super) fn advice<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    if name.to_lowercase().starts_with("cbt") {
        return suggest(name, AGE_NAMES.map(|(age, _)| age));
    }
    if name == "rules" {
        return "only a scenario has `rules`; a rules file has `[shock]`, not `[rules.shock]`"
            .into();
    }
    let (known, homes) = (Vec::from_iter(known), homes(name));
    let is_other_number_of_known =
        known.contains(&name.trim_end_matches('s')) || known.contains(&format!("{name}s").as_str());
    if !homes.is_empty() {
        format!("did you mean {}?", homes.join(" or "))
    } else if is_scenario_key(name) && !is_other_number_of_known {
        format!("`{name}` belongs to the scenario: {EDIT_THE_SCENARIO}")
    } else {
        suggest(name, known)
    }
}

/// The places in the rules where a key called `name` may stand.
fn homes(name: &str) -> Vec<String> {
    let homes = TABLES.iter().filter(|(_, keys)| find(keys, name).is_some());
    let mut homes: Vec<_> = homes.map(|(table, _)| format!("`{table}.{name}`")).collect();
    if HEADER_KEYS.contains(&name) || find(TopKeys::KEYS, name).is_some() {
        homes.push(format!("to put `{name}` above the first `[heading]` of the rules"));
    }
    if TerrainKind::VARIANTS.iter().any(|kind| kind.to_string() == name) {
        homes.push(format!("`terrain.{name}`"));
    }
    if find(Profile::KEYS, name).is_some() {
        homes.push(format!("`types.NAME.{name}`"));
    }
    homes
}
