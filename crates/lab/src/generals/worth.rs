//! What troops are worth in each state, where a fresh unit is 1.

use engine::battle::Battle;
use engine::rules::Morale;
use engine::scenario::UnitId;

/// What a steady unit has lost by the time that it is all but shaken.
const WEAR: f64 = 0.45;

/// What a unit loses by counting against its brigade.
const SPENT: f64 = 0.15;

pub(super) fn worth(battle: &Battle, unit: UnitId) -> f64 {
    let wear = f64::from(battle[unit].casualties) / f64::from(battle.profile(unit).stamina);
    let heart = match battle.morale_after_tests(unit) {
        Morale::Steady => 1.0 - WEAR * wear,
        Morale::Shaken => 0.85 - 0.3 * wear.min(1.0),
        Morale::Retreating => 0.4,
        Morale::Routed => return 0.03,
        Morale::Eliminated => return 0.0,
    };
    heart - SPENT * f64::from(battle.is_lost_to_brigade(unit))
}
