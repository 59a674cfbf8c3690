//! What else a unit might do.

use smallvec::SmallVec;

use engine::battle::{Battle, Step, Steps};
use engine::geometry::{Footprint, Pose};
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
    let charges = targets(battle, unit, 1.0).filter(|&it| battle.direct_approach(unit, it).is_ok());
    charges.take(MOST_CHARGES).map(Step::Charge).chain(manoeuvres(battle, unit)).collect()
}

/// Orders to try.
pub(super) fn orders(battle: &Battle, unit: UnitId) -> Vec<Steps> {
    if !is_engaged(battle, unit) || battle[unit].morale != Morale::Steady {
        return Vec::new();
    }
    let charges = targets(battle, unit, 2.0).filter_map(|target| {
        let run_up =
            Step::Go(towards(battle, unit, &battle[target].footprint, 0.3 * battle.one_move(unit)));
        let plans = [&[Step::Charge(target)][..], &[run_up, Step::Charge(target)]];
        let arrives = |steps: &&[Step]| {
            battle.rehearse(unit, steps).last().is_some_and(|it| it.hindrance.is_none())
        };
        plans.into_iter().find(arrives).map(|steps| steps.iter().copied().collect())
    });
    let others = manoeuvres(battle, unit).into_iter().map(|step| match step {
        Step::Go(_) => Steps::from_iter([step; 2]),
        _ => Steps::from_iter([step]),
    });
    charges.take(MOST_CHARGES).chain(others).collect()
}

/// The enemies to its front and within so many moves, the nearest first.
fn targets(battle: &Battle, unit: UnitId, moves: f64) -> impl Iterator<Item = UnitId> {
    let (me, reach) = (battle.placed(unit), moves * battle.one_move(unit));
    let near = battle.enemies_in(unit, me.footprint.reach(reach)).filter(|(_, it)| {
        battle.may_charge(unit, me.formation).is_ok()
            && me.footprint.is_within(&it.footprint, reach)
            && me.has_in_front(&it.footprint)
    });
    let mut near: SmallVec<[UnitId; 8]> = near.map(|(enemy, _)| enemy).collect();
    near.sort_by_key(|&enemy| battle.nearness(&me.footprint, enemy));
    near.into_iter()
}

/// Closing to short range, keeping just out of the enemy's, and changing to another fighting formation.
fn manoeuvres(battle: &Battle, unit: UnitId) -> Vec<Step> {
    let is_for_fighting =
        |it: &_| matches!(it, Formation::Line | Formation::Column | Formation::Deployed);
    let formations = planner::formations(battle, unit).filter(is_for_fighting);
    planner::stations(battle, unit).map(Step::Go).chain(formations.map(Step::Form)).collect()
}

/// The pose that faces `target` from `gap` away, on the line between them.
fn towards(battle: &Battle, unit: UnitId, target: &Footprint, gap: f64) -> Pose {
    let footprint = &battle[unit].footprint;
    let from_front = target.distance_to_point(footprint.centre()) - footprint.depth() / 2.0;
    footprint.advanced_on(target, from_front - gap)
}
