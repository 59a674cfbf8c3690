//! Who is at a screen, and so what he may see and do.

use serde::Serialize;

use engine::battle::{Battle, Prompt};
use engine::scenario::{PerSide, SideId, UnitId};
use lab::generals::General;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
pub enum Seat {
    /// The players share one screen.
    All,
    /// He who started a game that has seats. He watches, and is its umpire if it has one.
    Host,
    Watcher,
    #[serde(untagged, serialize_with = "by_place")]
    Side(#[cfg_attr(feature = "ts", ts(type = "number"))] SideId),
}

/// Whose a reply is: a side's, or else the host's.
pub(super) type Author = Option<SideId>;

impl Seat {
    pub(super) fn speaks_for(self, author: Author) -> bool {
        match self {
            Self::All => true,
            Self::Host => author.is_none(),
            Self::Watcher => false,
            Self::Side(side) => author == Some(side),
        }
    }
}

/// The side that must answer `prompt`.
pub(super) fn asked(battle: &Battle, prompt: &Prompt) -> SideId {
    match prompt {
        Prompt::Roll(roll) => roller(battle, roll.unit),
        &Prompt::Question(question) => battle.asked(question),
    }
}

/// Who answers for `side`. A general's real dice are rolled by his opponent, if that is a person.
pub(super) fn author(generals: &PerSide<Option<General>>, side: SideId) -> Author {
    [side, side.enemy()].into_iter().find(|&it| generals[it].is_none())
}

/// The side that rolls for `unit`. The first makes the rolls that are for no unit.
pub(super) fn roller(battle: &Battle, unit: Option<UnitId>) -> SideId {
    unit.map_or(SideId::A, |it| battle.side(it))
}

fn by_place<S: serde::Serializer>(&side: &SideId, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u8(side as u8)
}
