//! What each kind of terrain does.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::{Display, EnumCount, EnumString, VariantArray};

use super::kinds::MODIFIER;
use super::troops::words;
use super::{Arm, MAX_TRENCH_LEVEL};
use crate::geometry::Cm;
use crate::input::{Key, Kind, keys, spellings};

words! {
    #[derive(EnumCount)]
    pub enum TerrainKind {
        /// Broken or boggy ground.
        Rough,
        Woods,
        /// High ground; it blunts only a charge that began off it.
        Hill,
        Hedge,
        Building,
        /// Entrenchments, which have a level.
        Trench,
        /// A river or a pond; it drowns those who flee into it.
        Water,
        /// March columns and limbered guns ignore the terrain beneath it.
        Road,
    }
}

/// The rules of every kind of terrain, in the order of [`TerrainKind`].
#[derive(Clone, Debug, PartialEq)]
pub struct Grounds(pub [Ground; TerrainKind::COUNT]);

impl std::ops::Index<TerrainKind> for Grounds {
    type Output = Ground;

    #[inline]
    fn index(&self, kind: TerrainKind) -> &Ground {
        &self.0[kind as usize]
    }
}

keys! {
    /// `[terrain.KIND]`: the rules of one kind of terrain.
    pub struct Ground {
        /// The share of the usual pace that troops keep in it.
        pub pace: f64 = Kind::Number(0.05, 1.0),
        /// What entering it takes off a move. Tanks do not pay.
        pub crossing: Cm = Kind::Length(0.0, 1000.0),
        /// The arms that cannot enter it, nor charge a unit that is in it.
        pub closed_to: Vec<Arm> = Kind::Words("arm", spellings::<Arm>),
        /// Whether it blocks sight when it holds neither end of the line.
        pub blocks_sight: bool = Kind::Switch,
        /// Added to the saves of a unit in it.
        pub save: i32 = MODIFIER,
        /// Added to the shock test of a charge at a unit in it.
        pub shock: i32 = MODIFIER,
        /// Trenches only: the level from which `deep_save` replaces `save`.
        #[serde(default = "never_deep")]
        pub deep_level: i32 = Kind::Whole(1, MAX_TRENCH_LEVEL),
        /// Trenches only: added to the saves of a unit in a deep trench.
        #[serde(default)]
        pub deep_save: i32 = MODIFIER,
    }
}

impl TerrainKind {
    /// The keys of its table. Only trenches have the last two.
    pub fn keys(self) -> &'static [Key] {
        &Ground::KEYS[..Ground::KEYS.len() - if self == Self::Trench { 0 } else { 2 }]
    }
}

fn never_deep() -> i32 {
    MAX_TRENCH_LEVEL + 1
}

impl Serialize for Grounds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(TerrainKind::VARIANTS.iter().zip(&self.0))
    }
}

impl<'de> Deserialize<'de> for Grounds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let by_kind = BTreeMap::<TerrainKind, Ground>::deserialize(deserializer)?;
        let grounds = by_kind.into_values().collect::<Vec<_>>().try_into();
        grounds.map(Self).map_err(|_| de::Error::custom("a kind of terrain is missing"))
    }
}
