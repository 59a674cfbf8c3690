//! The kinds of value that several keys take.

use super::{Arm, Formation, MAX_COHESION, MAX_DICE, MAX_TABLE, Morale, Phase, TerrainKind, Trait};
use crate::input::{Key, Kind, fold, shape, spellings};

pub const MODIFIER: Kind = Kind::Whole(-100, 100);
pub const PERCENT: Kind = Kind::Whole(0, 100);
pub const DICE: Kind = Kind::Whole(0, MAX_DICE as i32);
pub const COHESION: Kind = Kind::Whole(0, MAX_COHESION);
pub const DISTANCE: Kind = Kind::Length(0.0, MAX_TABLE);
pub const MOVE: Kind = Kind::Length(0.5, 1000.0);
pub const DIMENSIONS: Kind = Kind::Pair("a width and a depth", "[12, 2]", 0.1, 200.0);
pub const ARM: Kind = Kind::Word("arm", spellings::<Arm>);
pub const FORMATION: Kind = Kind::Word("formation", spellings::<Formation>);
pub const MORALE: Kind = Kind::Word("morale", spellings::<Morale>);
pub const TRAIT: Kind = Kind::Word("trait", spellings::<Trait>);
/// The name of a kind of terrain, which can be checked only when all the kinds are known.
pub const TERRAIN: Kind = Kind::Custom(
    |entry| Some(fold(entry.name()?).into()),
    || shape::name_like(spellings::<TerrainKind>()),
);
pub const PHASE: Kind = Kind::Word("phase", spellings::<Phase>);

impl Key {
    /// Whether its value is added to a roll, and so is printed with its sign.
    pub fn is_modifier(&self) -> bool {
        matches!((self.kind, MODIFIER), (Kind::Whole(least, _), Kind::Whole(own, _)) if least == own)
    }
}
