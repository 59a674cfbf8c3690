//! What else a unit might do.

use engine::battle::{Battle, Step, Steps};
use engine::planner;
use engine::rules::{Formation, Morale};
use engine::scenario::UnitId;

/// The most enemies that he thinks of charging with one unit.
const MOST_CHARGES: usize = 3;

/// Whether a unit is near enough to the enemy for its next steps to tell within a turn or two.
pub(super) fn is_engaged(battle: &Battle, unit: UnitId) -> bool {
    let reach = 2.0 * battle.one_move(unit).max(battle.rules().movement.infantry)
        + battle.rules().movement.cavalry;
    battle.is_enemy_within(unit, &battle[unit].footprint, reach)
}

/// Steps to try on initiative.
pub(super) fn single_steps(battle: &Battle, unit: UnitId) -> Vec<Step> {
    let charges = planner::charges(battle, unit, 1).take(MOST_CHARGES);
    charges.flatten().chain(manoeuvres(battle, unit)).collect()
}

/// Orders to try.
pub(super) fn orders(battle: &Battle, unit: UnitId) -> Vec<Steps> {
    if !is_engaged(battle, unit) || battle[unit].morale != Morale::Steady {
        return Vec::new();
    }
    let others = manoeuvres(battle, unit).into_iter().map(|step| match step {
        Step::Go(_) => Steps::from_iter([step; 2]),
        _ => Steps::from_iter([step]),
    });
    planner::charges(battle, unit, 2).take(MOST_CHARGES).chain(others).collect()
}

/// Closing to short range, keeping just out of the enemy's, and changing to another fighting formation.
fn manoeuvres(battle: &Battle, unit: UnitId) -> Vec<Step> {
    let is_for_fighting =
        |it: &_| matches!(it, Formation::Line | Formation::Column | Formation::Deployed);
    let formations = planner::formations(battle, unit).filter(is_for_fighting);
    planner::stations(battle, unit).map(Step::Go).chain(formations.map(Step::Form)).collect()
}
