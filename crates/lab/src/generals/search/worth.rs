//! How well a battle stands for one side, in sound units.

use engine::battle::Battle;
use engine::rules::Arm;
use engine::scenario::SideId;
use crate::generals::worth::worth;

/// What the end of the battle adds to its winner.
const VICTORY: f64 = 1.0;

pub(super) fn standing(battle: &Battle, side: SideId) -> f64 {
    let (scenario, state) = (battle.scenario(), battle.state());
    // Objectives decide only a battle that lasts, so they weigh more as night comes on.
    let dusk = (f64::from(state.turn()) / f64::from(scenario.turns)).powi(3);
    let standing = |side| {
        let troops: f64 = scenario.units_of(side).map(|unit| worth(battle, unit) * if battle.arm(unit) == Arm::Artillery { 0.6 } else { 1.0 } * if battle.is_of_broken_brigade(unit) { 0.3 } else { 1.0 }).sum();
        let has_won = state.outcome().is_some_and(|outcome| outcome.winner == Some(side));
        troops + battle.objectives_held(side) as f64 * (0.1 + dusk) + VICTORY * f64::from(has_won)
    };
    standing(side) - standing(side.enemy())
}
