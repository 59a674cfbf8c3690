//! Which parts of the rules a sheet gives.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use strum::VariantArray;

use engine::rules::{Arm, Rules, Size, TerrainKind, Trait};
use engine::scenario::Scenario;

#[derive(Serialize)]
pub(super) struct Scope<'a> {
    /// Whether each arm, trait and built-in kind of terrain is there, by its name.
    #[serde(flatten)]
    things: BTreeMap<String, bool>,
    /// The names of the kinds of terrain.
    grounds: BTreeSet<&'a str>,
    shock: bool,
    support_charge: bool,
    objectives: bool,
    /// Whether any unit is small or large.
    sizes: bool,
}

impl<'a> Scope<'a> {
    /// All that `rules` have switched on.
    pub fn whole(rules: &'a Rules) -> Self {
        Self {
            things: things(|_| true, |_| true, |_| true),
            grounds: rules.terrain.names().into_iter().collect(),
            shock: rules.shock.enabled,
            support_charge: rules.support_charge.enabled,
            objectives: true,
            sizes: true,
        }
    }

    /// What can come up in `scenario`.
    pub fn of(scenario: &'a Scenario) -> Self {
        let profiles = Vec::from_iter(scenario.possible_profiles());
        Self {
            things: things(
                |arm| profiles.iter().any(|it| it.arm == arm),
                |wanted| profiles.iter().any(|it| it.has(wanted)),
                |kind| scenario.terrain.iter().any(|it| it.kind == kind),
            ),
            grounds: scenario
                .terrain
                .iter()
                .map(|it| scenario.rules.terrain.name(it.ground))
                .collect(),
            shock: scenario.may_see_shock(),
            support_charge: scenario.may_see_support_charges(),
            objectives: !scenario.objectives.is_empty(),
            sizes: scenario.units.iter().any(|it| it.size != Size::Standard),
        }
    }
}

fn things(
    has_arm: impl Fn(Arm) -> bool,
    has_trait: impl Fn(Trait) -> bool,
    has_terrain: impl Fn(TerrainKind) -> bool,
) -> BTreeMap<String, bool> {
    let arms = Arm::VARIANTS.iter().map(|&it| (it.to_string(), has_arm(it)));
    let traits = Trait::VARIANTS.iter().map(|&it| (it.to_string(), has_trait(it)));
    let terrain = TerrainKind::VARIANTS.iter().map(|&it| (it.to_string(), has_terrain(it)));
    arms.chain(traits).chain(terrain).collect()
}
