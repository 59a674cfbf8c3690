//! What troops are: arms, formations, traits and the figures of a type.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::MAX_DICE;
use super::kinds::{ARM, COHESION, DICE, DISTANCE, MOVE};
use crate::geometry::Cm;
use crate::input::writing::Line;
use crate::input::{Key, Kind, keys, spellings, values_of};

keys! {
    /// The figures of a troop type, or of one unit once its own changes are applied.
    #[derive(Copy)]
    pub struct Profile {
        /// Its branch of the army.
        pub arm: Arm = ARM,
        /// Dice in melee.
        pub melee: i32 = DICE,
        /// Dice at close range, up to half range and beyond. Only guns have three that differ.
        #[serde(with = "fire_dice")]
        pub fire: [i32; 3] = Kind::FireDice(MAX_DICE as i32),
        /// How far it fires.
        pub range: Cm = DISTANCE,
        /// A hit is saved on a d6 at or over this.
        pub save: i32 = Kind::Whole(1, 10),
        /// The casualties that leave it shaken.
        pub stamina: i32 = Kind::Whole(1, 100),
        /// A reactivity test is a d6 at or under this.
        pub reactivity: i32 = Kind::Whole(0, 10),
        /// The base of its shock and countercharge tests.
        pub discipline: i32 = Kind::Whole(0, 100),
        /// Its cohesion when fresh.
        pub cohesion: i32 = COHESION,
        /// One move, in place of its arm's. For guns it is the limbered move.
        #[serde(default)]
        pub r#move: Option<Cm> = MOVE,
        /// Its special abilities.
        pub traits: Traits = Kind::Words("trait", spellings::<Trait>),
    }
}

impl Profile {
    /// All its keys but `traits`, which a unit adds to and does not replace.
    pub const FIGURES: &[Key] = Self::KEYS.split_at(Self::KEYS.len() - 1).0;

    /// Each of its figures that is not the same in `other`, to be written.
    pub fn figures_unlike(&self, other: &Self) -> Vec<Line> {
        let (own, other) = (values_of(self), values_of(other));
        let changed = Self::FIGURES.iter().filter(|key| own[key.name] != other[key.name]);
        changed.map(|key| key.with(&own[key.name])).collect()
    }

    #[inline]
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(wanted)
    }

    /// Whether it has a trait by which to test for shock.
    pub fn shocks(&self) -> bool {
        self.has(Trait::Charge) || self.has(Trait::Disrupt)
    }

    /// Whether it may try a support charge with no leave from a house rule.
    #[inline]
    pub fn makes_support_charges(&self) -> bool {
        self.arm == Arm::Cavalry || (self.arm == Arm::Infantry && self.has(Trait::Opportunist))
    }

    /// Its fire dice as a rule book prints them, "3" or "3-2-1", if it has any.
    pub fn fire_in_print(&self) -> Option<String> {
        match self.fire {
            [0, 0, 0] => None,
            [close, ..] if self.fire == [close; 3] => Some(close.to_string()),
            [close, middle, far] => Some(format!("{close}-{middle}-{far}")),
        }
    }

    pub fn can_form(&self, formation: Formation) -> bool {
        self.arm.formations().contains(&formation)
            && (formation != Formation::Skirmish || self.has(Trait::Skirmisher))
    }
}

/// Declares an enum whose variants are written as lower-case words in files and in output.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident $variants:tt) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, Display, EnumString, VariantArray)]
        #[cfg_attr(feature = "ts", derive(ts_rs::TS))]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
        $(#[$meta])*
        pub enum $name $variants
    };
}
pub(crate) use words;

words! {
    pub enum Arm {
        Infantry,
        Cavalry,
        Artillery,
        Tank,
    }
}

impl Arm {
    /// The formations open to this arm, the usual one first.
    pub fn formations(self) -> &'static [Formation] {
        use Formation::{Column, Deployed, Limbered, Line, March, Skirmish, Square};
        match self {
            Self::Infantry => &[Line, Column, Square, March, Skirmish],
            Self::Cavalry => &[Line, March],
            Self::Artillery => &[Deployed, Limbered],
            Self::Tank => &[Line],
        }
    }
}

words! {
    pub enum Formation {
        /// Wide and shallow, to fire or to charge.
        Line,
        Column,
        /// Facing every way, against cavalry.
        Square,
        March,
        /// Open order.
        Skirmish,
        /// Guns ready to fire.
        Deployed,
        /// Guns hitched to their teams.
        Limbered,
    }
}

impl Formation {
    /// Whether it is for the road and not for fighting.
    pub fn is_travelling(self) -> bool {
        matches!(self, Self::March | Self::Limbered)
    }

    /// Whether it is so open that a charge sees past it and it is hard to hit.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Skirmish | Self::Deployed)
    }
}

words! {
    /// How wide a unit is for its kind.
    #[derive(Default)]
    pub enum Size {
        Small,
        /// As the rules give it.
        #[default]
        Standard,
        Large,
    }
}

words! {
    /// A rung of the morale ladder, from best to worst.
    #[derive(Default)]
    pub enum Morale {
        /// In good heart.
        #[default]
        Steady,
        /// It fights worse and cannot charge.
        Shaken,
        /// Shaken, and takes no orders.
        Retreating,
        /// In flight.
        Routed,
        /// Out of the battle.
        Eliminated,
    }
}

impl Morale {
    /// What a failed reactivity test leaves.
    pub fn one_rung_down(self) -> Self {
        match self {
            Self::Steady => Self::Shaken,
            Self::Shaken => Self::Retreating,
            _ => self.max(Self::Routed),
        }
    }
}

words! {
    /// A special ability that the rules know by name.
    pub enum Trait {
        /// Tests for shock as cavalry does.
        Charge,
        /// Tests for shock as tanks do, and wears down trenches.
        Disrupt,
        /// May turn a shock back on the attacker.
        Countercharge,
        /// Readier to support charge; infantry needs it to try at all.
        Opportunist,
        /// Its charge is harder to save against.
        Lancer,
        /// Its charge counts towards the result.
        Heavy,
        /// Guns that keep up with cavalry and may evade.
        Horse,
        /// May take up open order.
        Skirmisher,
        Reliable,
        Unreliable,
        /// Takes orders at any distance.
        Marauder,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Trait>", into = "Vec<Trait>")]
pub struct Traits(u16);

impl Traits {
    #[inline]
    pub fn contains(self, wanted: Trait) -> bool {
        self.0 & 1 << wanted as u16 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Trait> {
        Trait::VARIANTS.iter().copied().filter(move |&each| self.contains(each))
    }
}

impl FromIterator<Trait> for Traits {
    fn from_iter<I: IntoIterator<Item = Trait>>(traits: I) -> Self {
        Self(traits.into_iter().fold(0, |bits, each| bits | 1 << each as u16))
    }
}

impl From<Vec<Trait>> for Traits {
    fn from(traits: Vec<Trait>) -> Self {
        traits.into_iter().collect()
    }
}

impl From<Traits> for Vec<Trait> {
    fn from(traits: Traits) -> Self {
        traits.iter().collect()
    }
}

/// Fire dice are written as one figure when all three are the same.
mod fire_dice {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Written {
        Same(i32),
        ByRange([i32; 3]),
    }

    pub fn serialize<S: Serializer>(&dice: &[i32; 3], serializer: S) -> Result<S::Ok, S::Error> {
        let same = dice == [dice[0]; 3];
        if same { Written::Same(dice[0]) } else { Written::ByRange(dice) }.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[i32; 3], D::Error> {
        Ok(match Written::deserialize(deserializer)? {
            Written::Same(dice) => [dice; 3],
            Written::ByRange(dice) => dice,
        })
    }
}
