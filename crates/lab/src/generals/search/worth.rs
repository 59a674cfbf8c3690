//! How well a battle stands for one side, in sound units.

use engine::battle::Battle;
use engine::rules::{Arm, Morale};
use engine::scenario::{SideId, UnitId};

/// What the end of the battle adds to its winner.
const VICTORY: f64 = 2.0;

pub(super) fn worth(battle: &Battle, side: SideId) -> f64 {
    let (scenario, state) = (battle.scenario(), battle.state());
    // Objectives decide only a battle that lasts, so they weigh more as night comes on.
    let dusk = (f64::from(state.turn()) / f64::from(scenario.turns)).powi(3);
    let standing = |side| {
        let troops: f64 = scenario.units_of(side).map(|unit| fitness(battle, unit)).sum();
        let has_won = state.outcome().is_some_and(|outcome| outcome.winner == Some(side));
        troops + battle.objectives_held(side) as f64 * (0.1 + dusk) + VICTORY * f64::from(has_won)
    };
    standing(side) - standing(side.enemy())
}

fn fitness(battle: &Battle, unit: UnitId) -> f64 {
    let troops = &battle[unit];
    let wear = f64::from(troops.casualties) / f64::from(battle.profile(unit).stamina);
    let heart = match troops.morale {
        Morale::Steady => 1.0 - 0.35 * wear,
        Morale::Shaken => 0.8 - 0.3 * wear,
        Morale::Retreating => 0.3,
        Morale::Routed => 0.05,
        Morale::Eliminated => 0.0,
    };
    let weight = if battle.arm(unit) == Arm::Artillery { 0.6 } else { 1.0 };
    heart * weight * if battle.is_of_broken_brigade(unit) { 0.3 } else { 1.0 }
}
