//! What troops are worth in each state, where a fresh unit is 1, and how well a battle stands.

use super::stance;
use engine::battle::Battle;
use engine::rules::Morale;
use engine::scenario::{BrigadeId, SideId, UnitId};

/// What a steady unit has lost by the time that it is all but shaken.
const WEAR: f64 = 0.45;

/// What a unit loses by counting against its brigade.
const SPENT: f64 = 0.15;

/// The share of its worth that a unit has if it counts for nothing in its brigade, and if that is broken.
const UNCOUNTED: f64 = 0.6;
const BROKEN: f64 = 0.3;

/// The chance that a brigade which has lost too much is not rallied in time.
const DOOMED: f64 = 0.4;

/// What the end of the battle adds to its winner.
const VICTORY: f64 = 1.5;

pub(super) fn worth(battle: &Battle, unit: UnitId) -> f64 {
    let wear = || f64::from(battle[unit].casualties) / f64::from(battle.profile(unit).stamina);
    let heart = match battle[unit].morale {
        Morale::Steady if battle[unit].casualties == 0 => return 1.0,
        Morale::Steady => 1.0 - WEAR * wear(),
        Morale::Shaken => 0.85 - 0.3 * wear().min(1.0),
        Morale::Retreating => 0.4,
        Morale::Routed => return 0.03,
        Morale::Eliminated => return 0.0,
    };
    heart - SPENT * f64::from(battle.is_lost_to_brigade(unit))
}

/// By how much `side` is ahead.
pub(crate) fn lead(battle: &Battle, side: SideId) -> f64 {
    // Objectives decide only a battle that lasts, so they weigh more as night comes on.
    let objective = 0.05 + stance::progress(battle).powi(4);
    let standing = |side| {
        let brigades = battle.scenario().brigades_of(side).map(|it| strength(battle, it));
        let has_won = battle.state().outcome().is_some_and(|it| it.winner == Some(side));
        brigades.sum::<f64>()
            + objective * stance::in_objectives(battle.scenario(), battle.objectives_held(side))
            + VICTORY * f64::from(has_won)
    };
    standing(side) - standing(side.enemy())
}

fn strength(battle: &Battle, brigade: BrigadeId) -> f64 {
    let each = battle
        .scenario()
        .units_in(brigade)
        .map(|unit| worth(battle, unit) * if battle.weight(unit) > 0.0 { 1.0 } else { UNCOUNTED });
    let broken = match battle.state().is_broken(brigade) {
        true => 1.0,
        false => DOOMED * f64::from(battle.slack(brigade) < 0.0),
    };
    each.sum::<f64>() * (1.0 - broken * (1.0 - BROKEN))
}
