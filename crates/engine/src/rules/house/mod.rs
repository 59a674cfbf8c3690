//! House rules: a modifier or a re-roll, for one kind of roll, under some conditions.

mod advice;
pub(super) mod condition;
mod describe;
mod read;
mod sense;
mod write;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

pub use condition::{Condition, Filter};
pub(super) use read::HouseRules;

use self::condition::FILTER;
use super::kinds::DISTANCE;
use super::{MAX_DICE, words};
use crate::geometry::Cm;
use crate::input::{Kind, Part, keys, spellings};

pub(super) const HOUSE_RULE: Part = Part {
    name: "house_rule",
    noun: "a house rule",
    declared: HouseRule::KEYS,
    advice: advice::for_rule,
};

const NEAR: Part =
    Part { name: "near", noun: "a condition", declared: Near::KEYS, advice: advice::for_condition };

const ROLL: Kind = Kind::Word("roll", spellings::<Aspect>);

keys! {
    /// A rule that a user has added. No other among the rules in force has its name.
    pub struct HouseRule {
        /// What logs and reports call it.
        #[required("\"Lancers in the rain\"")]
        pub name: String = Kind::Name,
        /// The roll that it changes.
        #[required("\"melee-hit\"")]
        pub roll: Aspect = Kind::Custom(read::roll, || ROLL.shape()),
        /// What it does to that roll.
        #[serde(flatten)]
        pub effect: Effect = Kind::Flatten(Effect::KEYS),
        /// What must hold of the unit that the roll is for.
        #[serde(default, skip_serializing_if = "is_default")]
        pub unit: Filter = FILTER,
        /// What must hold of its enemy.
        #[serde(default, skip_serializing_if = "is_default")]
        pub enemy: Filter = FILTER,
        /// Other units that must be near.
        #[serde(default, skip_serializing_if = "is_default")]
        pub near: Vec<Near> = Kind::List(&Kind::Table(|| NEAR)),
        /// The scenario must have one of these tags.
        #[serde(default, skip_serializing_if = "is_default")]
        pub scenario: Vec<String> = Kind::AnyOf(&Kind::Name),
        /// Whether each unit has it only once in a battle.
        #[serde(default, skip_serializing_if = "is_default")]
        pub once: bool = Kind::Switch,
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

words! {
    /// What a house rule can change.
    pub enum Aspect {
        /// Every command check: for an order, a rally or a support charge.
        Command,
        /// The check for a support charge.
        Support,
        /// The number of dice in a volley.
        FireDice,
        /// The roll to hit with fire.
        FireHit,
        /// The number of dice in melee.
        MeleeDice,
        /// The roll to hit in melee.
        MeleeHit,
        /// Saves, against fire and blows alike.
        Save,
        /// A side's score in a round of melee.
        Result,
        /// Break tests.
        Break,
        /// The shock test.
        Shock,
        /// The test to countercharge a shock.
        Countercharge,
        /// Reactivity tests, at the breaking point and to recover.
        Reactivity,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Adds this; positive helps the unit.
    Modifier(i32),
    /// Rolls up to this many failed dice again, or a failed test.
    Reroll(u8),
}

keys! {
    impl Effect {
        /// Added to the roll; positive helps the unit.
        modifier = Kind::Whole(-(MAX_DICE as i32), MAX_DICE as i32),
        /// How many failed dice are rolled again, in place of a modifier.
        reroll = read::REROLL,
    }
}

keys! {
    /// Another standing unit that must be near.
    pub struct Near {
        /// Whose the other unit is.
        #[required("\"friend\"")]
        pub who: Who = Kind::Word("`who` called", spellings::<Who>),
        /// How near it must be.
        #[required("9")]
        pub within: Cm = DISTANCE,
        /// What must hold of it.
        #[serde(flatten)]
        pub filter: Filter = Kind::Flatten(Condition::KEYS),
    }
}

impl Near {
    /// Whether any unit that meets this is sure to meet `other`.
    fn implies(&self, other: &Self) -> bool {
        self.who == other.who
            && self.within <= other.within
            && other.filter.0.iter().all(|condition| self.filter.0.contains(condition))
    }
}

words! {
    /// A unit's side, as another sees it.
    pub enum Who {
        Friend,
        Enemy,
    }
}

#[cfg(test)]
mod tests;
