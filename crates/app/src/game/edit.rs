//! The umpire's changes, as the page gives them.

use serde::Deserialize;

use super::frame::{Placement, Xy};
use engine::battle::{self, UnitEdit};
use engine::rules::{Formation, Morale};
use engine::scenario::{CommanderId, UnitId};

/// What the umpire does. What is left out of a unit stays as it is.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(untagged, deny_unknown_fields)]
pub enum UmpireEdit {
    #[cfg_attr(feature = "ts", ts(optional_fields))]
    Unit {
        unit: UnitId,
        pose: Option<Placement>,
        formation: Option<Formation>,
        morale: Option<Morale>,
        casualties: Option<i32>,
        cohesion: Option<i32>,
        disordered: Option<bool>,
    },
    Commander {
        commander: CommanderId,
        to: Xy,
    },
}

impl From<UmpireEdit> for battle::Edit {
    fn from(edit: UmpireEdit) -> Self {
        match edit {
            UmpireEdit::Unit {
                unit,
                pose,
                formation,
                morale,
                casualties,
                cohesion,
                disordered,
            } => {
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
            UmpireEdit::Commander { commander, to } => Self::Commander(commander, to.into()),
        }
    }
}
