//! The second kind of rule: a figure of the rules has another value for some troops.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use strum::{Display, EnumCount, EnumString};

use super::read::advice;
use crate::input::{Key, Kind, Part, keys, typed, values_of};
use crate::rules::ground::Ground;
use crate::rules::kinds::TRAIT;
use crate::rules::{
    BreakTest, BreakingPoint, Cohesion, Command, Fire, Melee, Movement, Profile, Rules, Shock,
    SupportCharge, Trait, Victory,
};

pub(super) const SET: Kind = Kind::Table(|| SET_PART);

const SET_PART: Part =
    Part { name: "set", noun: "`set`", declared: SetKeys::KEYS, advice: advice::for_set };

/// The part of `set` that has these keys.
macro_rules! table {
    ($name:literal, $keys:expr) => {
        Kind::Table(|| Part::new(concat!("set_", $name), concat!("`", $name, "`"), $keys))
    };
}

keys! {
    pub(super) enum SetKeys {
        /// The unit's own figures.
        #[says("their own {}")]
        unit = table!("unit", UnitKeys::KEYS),
        /// Keys of `[support_charge]`.
        #[says("in a support charge, {}")]
        support_charge = table!("support_charge", SupportCharge::KEYS),
        /// Keys of `[shock]`.
        #[says("in shock, {}")]
        shock = table!("shock", Shock::KEYS),
        /// Keys of `[breaking_point]`.
        #[says("in the breaking point, {}")]
        breaking_point = table!("breaking_point", BreakingPoint::KEYS),
        /// Keys of `[movement]`.
        #[says("in movement, {}")]
        movement = table!("movement", Movement::KEYS),
        /// Keys of `[command]`.
        #[says("in command, {}")]
        command = table!("command", Command::KEYS),
        /// Keys of `[fire]`.
        #[says("in fire, {}")]
        fire = table!("fire", Fire::KEYS),
        /// Keys of `[melee]`.
        #[says("in melee, {}")]
        melee = table!("melee", Melee::KEYS),
        /// Keys of `[break_test]`.
        #[says("in a break test, {}")]
        break_test = table!("break_test", BreakTest::KEYS),
        /// Keys of `[cohesion]`.
        #[says("in cohesion, {}")]
        cohesion = table!("cohesion", Cohesion::KEYS),
        /// Keys of `[victory]`.
        #[says("in victory, {}")]
        victory = table!("victory", Victory::KEYS),
        /// Keys of each `[terrain.KIND]`.
        #[says("in terrain, {}")]
        terrain = Kind::ByName(&table!("terrain", Ground::KEYS)),
    }
}

keys! {
    enum UnitKeys {
        /// The figures of its type.
        figures = Kind::Flatten(Profile::FIGURES),
        /// Traits that it gains.
        #[says("traits gain {}")]
        traits = Kind::List(&TRAIT),
        /// Traits that it loses.
        #[says("traits lose {}")]
        without = Kind::List(&TRAIT),
    }
}

/// A table of figures that a rule can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, EnumCount)]
#[strum(serialize_all = "snake_case")]
pub enum SetTable {
    Unit,
    SupportCharge,
    Shock,
    BreakingPoint,
    Movement,
    Command,
    Fire,
    Melee,
    BreakTest,
    Cohesion,
    Victory,
    Terrain,
}

/// Tables of keys and their values, each sound by itself. Lengths are in centimetres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting(Map<String, Value>);

/// One key of a [`Setting`].
pub struct SetKey<'a> {
    pub table: SetTable,
    /// The kind of terrain, if it is a key of one.
    pub ground: Option<&'a str>,
    pub key: &'static Key,
    pub value: &'a Value,
}

impl Setting {
    pub fn keys(&self) -> Vec<SetKey<'_>> {
        fn entries(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
            table.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
        }
        let mut keys = Vec::new();
        for (name, values) in &self.0 {
            let table = name.parse().expect("each key of `set` is a table");
            let part = SET_PART.key(name).and_then(|it| it.kind.part()).expect("it has keys");
            let tables = match table {
                SetTable::Terrain => entries(values).map(|(name, it)| (Some(name), it)).collect(),
                _ => vec![(None, values)],
            };
            for (ground, values) in tables {
                let known =
                    entries(values).filter_map(|(name, value)| Some((part.key(name)?, value)));
                keys.extend(known.map(|(key, value)| SetKey { table, ground, key, value }));
            }
        }
        keys
    }

    /// The figures of `rules` with these values. It has no troop types and no house rules.
    fn change(&self, rules: &Rules) -> Rules {
        let mut tree = json!(rules);
        tree["types"] = json!({});
        for SetKey { table, ground, key, value } in self.keys() {
            match (table, ground) {
                (SetTable::Unit, _) => {}
                (_, Some(ground)) => tree[table.to_string()][ground][key.name] = value.clone(),
                _ => tree[table.to_string()][key.name] = value.clone(),
            }
        }
        typed(tree)
    }

    /// `profile` with these values.
    pub fn change_profile(&self, profile: &Profile) -> Profile {
        let mut given = self.0.get(SetKeys::unit.name).map(values_of).unwrap_or_default();
        let [gained, lost] = [UnitKeys::traits, UnitKeys::without]
            .map(|key| given.remove(key.name).map_or(Vec::new(), typed::<Vec<Trait>>));
        let mut values = values_of(profile);
        values.extend(given);
        let traits = profile.traits.iter().chain(gained).filter(|it| !lost.contains(it)).collect();
        Profile { traits, ..typed(values.into()) }
    }
}

impl SetKey<'_> {
    /// Why it is the same for all troops, if it must be.
    pub(in crate::rules) fn why_shared(&self) -> Option<&'static str> {
        let is = |keys: &[Key]| keys.iter().any(|it| it.name == self.key.name);
        let is_footprint = matches!(self.key.kind, Kind::Pair(..))
            || is(&[Movement::small_factor, Movement::large_factor]);
        Some(match self.table {
            SetTable::Unit if is(&[Profile::arm, Profile::cohesion]) => {
                "it is settled when the battle is set up"
            }
            SetTable::Movement if is_footprint => {
                "the ground that a unit covers is settled when the battle is set up"
            }
            SetTable::Movement if is(&[Movement::keep_off]) => {
                "it lies between two units, and belongs to neither"
            }
            SetTable::Movement if is(&[Movement::commander]) => {
                "a commander moves on behalf of no unit"
            }
            SetTable::Terrain if is(&[Ground::based_on, Ground::blocks_sight]) => {
                "it belongs to the ground, and is the same for all"
            }
            SetTable::BreakingPoint if is(&[BreakingPoint::enabled, BreakingPoint::sources]) => {
                "it decides how the whole phase goes"
            }
            SetTable::Cohesion if is(&[Cohesion::enabled]) => {
                "it decides whether the game has cohesion at all"
            }
            SetTable::Victory if is(&[Victory::brigade_percent, Victory::army_percent]) => {
                "it belongs to a whole brigade or army"
            }
            SetTable::Victory if is(&[Victory::objective_range]) => {
                "it belongs to the objective, and is the same for all"
            }
            _ => return None,
        })
    }
}

impl Rules {
    /// Its figures for a unit to which these `set` rules apply. The later rule wins.
    ///
    /// Unless there are none, what it gives has no troop types and no house rules.
    #[inline(always)]
    pub fn under(&self, settings: impl IntoIterator<Item = u16>) -> &Self {
        self.variants.get(self, self.house_rules.len(), settings, |rules, index| {
            self.house_rule(index).as_setting().expect("it is a `set` rule").change(rules)
        })
    }
}
