//! The umpire's changes, as the page gives them.

use serde::Deserialize;

use super::frame::Spot;
use crate::battle::{self, UnitEdit};
use crate::geometry::Point;
use crate::rules::{Formation, Morale};
use crate::scenario::{CommanderId, UnitId};

/// The page's form of [`battle::Edit`].
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum Edit {
    Unit {
        unit: UnitId,
        pose: Option<Spot>,
        formation: Option<Formation>,
        morale: Option<Morale>,
        casualties: Option<i32>,
        cohesion: Option<i32>,
        disordered: Option<bool>,
    },
    Commander {
        commander: CommanderId,
        to: Point,
    },
}

impl From<Edit> for battle::Edit {
    fn from(edit: Edit) -> Self {
        match edit {
            Edit::Unit { unit, pose, formation, morale, casualties, cohesion, disordered } => {
                let pose = pose.map(Into::into);
                Self::Unit(UnitEdit {
                    unit,
                    pose,
                    formation,
                    morale,
                    casualties,
                    cohesion,
                    disordered,
                })
            }
            Edit::Commander { commander, to } => Self::Commander(commander, to),
        }
    }
}
