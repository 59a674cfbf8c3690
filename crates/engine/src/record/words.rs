//! The record's own copy of the engine's vocabulary. A name here is a word in the file, for ever.

use serde::{Deserialize, Serialize};

use crate::geometry::{self, Point};
use crate::rules::house::{Force, When};
use crate::scenario::{CommanderId, SideId, UnitId};
use crate::{battle, dice};

/// Declares an enum with the variants of one of the engine's, and the conversions between the two.
macro_rules! mirror {
    ($(#[$meta:meta])* $name:ident of $engine:ty {
        $($variant:ident $(($value:ident: $tuple:ty))? $({ $($field:ident: $type:ty),* })?),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "kebab-case", deny_unknown_fields)]
        pub enum $name {
            $($variant $(($tuple))? $({ $($field: $type),* })?),*
        }

        mirror!(@from $engine => $name { $($variant [$(($value))? $({ $($field),* })?])* });
        mirror!(@from $name => $engine { $($variant [$(($value))? $({ $($field),* })?])* });
    };
    (@from $from:ty => $to:ty { $($variant:ident [$($fields:tt)*])* }) => {
        impl From<$from> for $to {
            fn from(word: $from) -> Self {
                type Source = $from;
                match word {
                    $(Source::$variant $($fields)* => Self::$variant $($fields)*),*
                }
            }
        }
    };
}
pub(super) use mirror;

mirror! {
    #[cfg_attr(feature = "ts", derive(ts_rs::TS))]
    Phase of battle::Phase { Recovery, Initiative, Orders, Commanders, Fire, Melee, BreakingPoint, EnemyFire }
}

mirror! {
    Purpose of battle::Purpose {
        FirstTurn, Order, Rally, Support, Blunder, BlunderMoves, Square, Fire, FireSave, Shock,
        Countercharge, Trench, Blows, MeleeSave, Fraction, BreakAfterFire, BreakOfGuns,
        BreakAfterMelee, Recovery, BreakingPoint, Command, Break, Test, Amount, NextTurn, Arrival,
    }
}

mirror! {
    Verdict of dice::Verdict {
        Pass, Scramble, Fail, Blunder, Steps(steps: u8), Holds, GivesGround, Routs, Face(face: u8),
        Total(total: i16),
        Successes { count: u8, six: bool },
    }
}

mirror! {
    Gait of battle::Gait { Step, Charge, Evade, PullBack, GiveGround, Retreat, Flight, Placement }
}

mirror! {
    /// Why a unit tested, or its morale changed.
    Cause of battle::Cause { Fire, Melee, BreakingPoint, Trapped, LeftTable, Rally, Recovery, Rule }
}

mirror! {
    Impulse of battle::Impulse { Initiative, Order, Blunder, Support, SupportBlunder, SweepOn, Rule }
}

mirror! {
    Consequence of battle::Consequence {
        Cancelled(when: When), Replaced { when: When, result: i32 }, Settled { rule: u16, is_passed: bool },
        Reformed, Halted, Casualties(casualties: i32), Cohesion(change: i32), ArmyBroken,
        Restored(force: Force), Directed { commander: CommanderId, is_finished: bool },
    }
}

mirror! {
    Holder of battle::Holder { Unit(unit: UnitId), Commander(commander: CommanderId) }
}

mirror! {
    Response of battle::Response { Stand, Fire, Square, Meet, Evade }
}

mirror! {
    Quarter of geometry::Quarter { Front, Left, Right, Rear }
}

mirror! {
    Ending of battle::Ending { ArmyBroke, Objectives, Nightfall }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// Who won; `None` for a draw.
    pub winner: Option<SideId>,
    pub ending: Ending,
    pub turns: u16,
}

impl From<battle::Outcome> for Outcome {
    fn from(battle::Outcome { winner, ending, turns }: battle::Outcome) -> Self {
        Self { winner, ending: ending.into(), turns }
    }
}

impl From<Outcome> for battle::Outcome {
    fn from(Outcome { winner, ending, turns }: Outcome) -> Self {
        Self { winner, ending: ending.into(), turns }
    }
}

/// A place and a facing. The facing is a vector, since a bearing would not read back exactly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    pub at: Point,
    pub forward: Point,
}

impl From<geometry::Pose> for Pose {
    fn from(geometry::Pose { at, forward }: geometry::Pose) -> Self {
        Self { at, forward }
    }
}

impl From<Pose> for geometry::Pose {
    fn from(Pose { at, forward }: Pose) -> Self {
        Self { at, forward }
    }
}
