//! The scenarios that are embedded in the program.

use std::sync::Arc;

use super::Scenario;
use crate::input::{BuiltIn, Problem, Problems, Source};
use crate::rules::Layers;

/// Embeds `assets/scenarios/NAME.toml` for each name.
macro_rules! embed {
    ($($name:literal),*) => {
        &[$(BuiltIn {
            name: $name,
            text: include_str!(concat!("../../assets/scenarios/", $name, ".toml")),
        }),*]
    };
}

pub const BUILT_IN_SCENARIOS: &[BuiltIn] = embed![
    "derlon",
    "meeting",
    "flesquieres",
    "waterloo",
    "ney",
    "guard",
    "quatre-bras",
    "albuera"
];

impl Scenario {
    /// The built-in scenario of this name, such as `derlon`.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn builtin(name: &str) -> Result<Arc<Self>, Problems> {
        Ok(Self::load(&Self::built_in_source(name)?, &Layers::default())?.value)
    }

    /// Its file.
    pub fn built_in_source(name: &str) -> Result<Source, Problems> {
        let built_in = BuiltIn::find(BUILT_IN_SCENARIOS, name).ok_or_else(|| {
            Problem::error(format!("there is no built-in scenario `{name}`"))
                .help(BuiltIn::suggest(BUILT_IN_SCENARIOS, name))
        })?;
        Ok(built_in.source())
    }
}

#[cfg(test)]
mod tests {
    use std::iter::zip;

    use super::*;
    use crate::geometry::Point;
    use crate::scenario::{SideId, Terrain, Unit};

    #[test]
    fn meeting_is_the_same_under_a_half_turn() {
        let meeting = Scenario::builtin("meeting").unwrap();
        let turned = |at: Point| meeting.table - at;
        let [blue, red] = &meeting.sides.0;
        assert_eq!((meeting.first, meeting.holder), (None, None));
        assert_eq!((blue.units.len(), red.units.len()), (12, 12));
        assert_eq!(blue.edge.outward(), -red.edge.outward());

        for (ours, theirs) in zip(meeting.units_of(SideId::A), meeting.units_of(SideId::B)) {
            let (ours, theirs) = (&meeting[ours], &meeting[theirs]);
            assert_eq!(turned(ours.pose.at), theirs.pose.at);
            assert_eq!(-ours.pose.forward, theirs.pose.forward);
            let Unit { name, side, brigade, pose, bearing, .. } = theirs.clone();
            assert_eq!(&Unit { name, side, brigade, pose, bearing, ..ours.clone() }, theirs);
        }
        let brigades = |side| {
            let brigades = meeting.brigades_of(side).map(|id| &meeting[id]);
            brigades.map(|it| (it.stance, it.arrives, it.units.len())).collect::<Vec<_>>()
        };
        assert_eq!(brigades(SideId::A), brigades(SideId::B));
        let commanders = |side| meeting.commanders_of(side).map(|id| &meeting[id]);
        assert!(
            commanders(SideId::A)
                .map(|it| (it.staff, it.offence, turned(it.at)))
                .eq(commanders(SideId::B).map(|it| (it.staff, it.offence, it.at)))
        );

        for objective in &meeting.objectives {
            assert!(meeting.objectives.iter().any(|twin| twin.at == turned(objective.at)));
        }
        for piece in &meeting.terrain {
            let is_twin = |twin: &Terrain| {
                let mut edges = piece.outline.edges().map(|(from, to)| (turned(from), turned(to)));
                (twin.kind, twin.level) == (piece.kind, piece.level)
                    && edges.all(|edge| twin.outline.edges().any(|other| other == edge))
            };
            assert!(meeting.terrain.iter().any(is_twin), "{piece:?} has no twin");
        }
    }
}
