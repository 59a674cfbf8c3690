//! The umpire's changes, as the page gives them.

use serde::Deserialize;

use super::frame::{Placement, Xy};
use engine::battle::{self, UnitEdit};
use engine::rules::{Formation, Morale};
use engine::scenario::{CommanderId, UnitId};

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(untagged, deny_unknown_fields)]
pub enum UmpireEdit {
    Unit(UnitChange),
    Commander { commander: CommanderId, to: Xy },
}

/// What is left out stays as it is.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export, optional_fields))]
#[serde(deny_unknown_fields)]
pub struct UnitChange {
    unit: UnitId,
    pose: Option<Placement>,
    formation: Option<Formation>,
    morale: Option<Morale>,
    casualties: Option<i32>,
    cohesion: Option<i32>,
    disordered: Option<bool>,
}

impl From<UmpireEdit> for battle::Edit {
    fn from(edit: UmpireEdit) -> Self {
        let UnitChange { unit, pose, formation, morale, casualties, cohesion, disordered } =
            match edit {
                UmpireEdit::Unit(change) => change,
                UmpireEdit::Commander { commander, to } => {
                    return Self::Commander(commander, to.into());
                }
            };
        let pose = pose.map(Into::into);
        Self::Unit(UnitEdit { unit, pose, formation, morale, casualties, cohesion, disordered })
    }
}
