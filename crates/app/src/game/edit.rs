//! The umpire's changes, as the page gives them.

use serde::Deserialize;

use super::frame::Spot;
use engine::battle::{self, UnitEdit};
use engine::geometry::Point;
use engine::rules::{Formation, Morale};
use engine::scenario::{CommanderId, UnitId};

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
