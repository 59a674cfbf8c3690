//! The umpire's changes, as they are recorded.

use serde::{Deserialize, Serialize};

use super::is_default;
use super::words::Pose;
use crate::battle;
use crate::geometry::Point;
use crate::rules::{Formation, Morale};
use crate::scenario::{CommanderId, UnitId};

/// The record's form of [`battle::UnitEdit`]. What is left out stayed as it was.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    pub unit: UnitId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pose: Option<Pose>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Option<Formation>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: Option<Morale>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub casualties: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cohesion: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub disordered: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommanderEdit {
    pub commander: CommanderId,
    pub to: Point,
}

macro_rules! convert {
    ($($from:path => $to:ty),*) => {$(
        impl From<$from> for $to {
            fn from(edit: $from) -> Self {
                let $from { unit, pose, formation, morale, casualties, cohesion, disordered } = edit;
                let pose = pose.map(Into::into);
                Self { unit, pose, formation, morale, casualties, cohesion, disordered }
            }
        }
    )*};
}

convert!(battle::UnitEdit => Edit, Edit => battle::UnitEdit);
