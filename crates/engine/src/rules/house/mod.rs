//! House rules: a modifier or a re-roll, for one kind of roll, under some conditions.

mod advice;
mod describe;
mod read;
mod sense;
pub(super) mod shape;
mod write;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

pub(super) use read::HouseRules;

use super::{Arm, Formation, Morale, TerrainKind, Trait, words};
use crate::geometry::Cm;

/// A rule that a user has added.
#[derive(Clone, Debug, PartialEq)]
pub struct HouseRule {
    /// What logs, odds and metrics call it; unique among the rules in force.
    pub name: String,
    /// The roll that it changes.
    pub roll: Aspect,
    /// What it does to that roll.
    pub effect: Effect,
    /// Whether each unit has it only once in a battle.
    pub once: bool,
    /// What must hold of the unit that the roll is for.
    pub unit: Filter,
    /// What must hold of the enemy that the roll concerns.
    pub enemy: Filter,
    /// Others that must be near the unit.
    pub near: Vec<Near>,
    /// Unless it is empty, the scenario must have one of these tags.
    pub scenario: Vec<String>,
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

/// What a house rule does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Adds this; positive helps the unit.
    Modifier(i32),
    /// Rolls up to this many failed dice again, or a failed test.
    Reroll(u8),
}

/// Conditions on one unit, all of which must hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter(pub Vec<Condition>);

/// One condition on a unit. A list is met by any of its items.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(strum::EnumDiscriminants))]
#[cfg_attr(test, strum_discriminants(name(ConditionKind), derive(VariantArray)))]
pub enum Condition {
    Side(Vec<String>),
    Name(Vec<String>),
    Type(Vec<String>),
    /// A tag of the unit, its brigade or its side.
    Tag(Vec<String>),
    Arm(Vec<Arm>),
    Formation(Vec<Formation>),
    /// `Shaken` is met by a retreating unit too.
    Morale(Vec<Morale>),
    Trait(Vec<Trait>),
    Terrain(Vec<TerrainKind>),
    Charging(bool),
    Disordered(bool),
    /// Whether it is engaged in flank or rear.
    Flanked(bool),
    /// Whether it carries no casualties.
    Unhurt(bool),
    Not(Filter),
}

/// Another standing unit that must be near.
#[derive(Clone, Debug, PartialEq)]
pub struct Near {
    /// Whose it is.
    pub who: Who,
    /// How near.
    pub within: Cm,
    /// What must hold of it.
    pub filter: Filter,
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
        /// The same.
        Friend,
        /// The other.
        Enemy,
    }
}

#[cfg(test)]
mod tests;
