//! Turning the units' wishes into initiative, orders and rallies.

use smallvec::SmallVec;

use super::mission::Mission;
use super::staff::rally_candidate;
use super::tactics::Tactics;
use crate::generals::sequence::{awaiting_initiative, awaiting_orders};

use engine::battle::{Answer, Battle, Order, Step, Steps};
use engine::geometry::{Footprint, rank};
use engine::scenario::{BrigadeId, CommanderId, UnitId};

pub(super) fn initiative(battle: &Battle) -> Option<Answer> {
    let mut known: Option<(BrigadeId, Mission)> = None;
    awaiting_initiative(battle).find_map(|unit| {
        let brigade = battle.scenario()[unit].brigade;
        known.take_if(|(other, _)| *other != brigade);
        let (_, mission) = *known.get_or_insert_with(|| (brigade, Mission::of(battle, brigade)));
        let step = *Tactics::new(battle, unit, mission, &[])?.steps()?.first()?;
        Some(Answer::Initiative(unit, step))
    })
}

/// Each brigade's commander in turn moves his units and then rallies. The general comes last.
pub(super) fn next_order(battle: &Battle) -> Option<Answer> {
    let (scenario, side) = (battle.scenario(), battle.state().active());
    let general = scenario.sides[side].general;
    let rally = |commander| {
        let is_his = |&unit: &UnitId| battle.may_rally(commander, unit).is_ok();
        rally_candidate(battle, scenario.units_under(commander).filter(is_his))
            .map(|unit| Answer::Rally(commander, unit))
    };

    let own_order = awaiting_orders(battle).find_map(|(brigade, commander)| {
        order(battle, commander, brigade).or_else(|| rally(commander))
    });
    own_order.or_else(|| {
        let general = general.filter(|&general| battle.is_free(general).is_ok())?;
        let mut neglected = scenario.brigades_of(side).filter(|&brigade| {
            battle.is_free(scenario[brigade].commander).is_err()
                && scenario.units_in(brigade).any(|unit| {
                    battle.may_act(unit).is_ok()
                        && battle.distance_from(general, unit) < 2.0 * battle.rules().command.band
                })
        });
        rally(general).or_else(|| neglected.find_map(|brigade| order(battle, general, brigade)))
    })
}

/// One order for as many of a brigade's units as want to move and are chained together.
fn order(battle: &Battle, commander: CommanderId, brigade: BrigadeId) -> Option<Answer> {
    let free = battle
        .scenario()
        .units_in(brigade)
        .filter(|&unit| battle.may_order(commander, unit).is_ok());
    let mut units: SmallVec<[UnitId; 16]> = free.collect();
    if units.is_empty() {
        return None;
    }
    let mission = Mission::of(battle, brigade);
    if let Mission::Advance { shift, .. } = mission {
        // The front rank goes first, and the rest dress on where it means to be.
        let lead = battle[units[0]].footprint.centre();
        let way = shift.normalize_or_zero();
        units.sort_by_key(|&unit| rank((lead - battle[unit].footprint.centre()).dot(way)));
    }
    let mut moves = Vec::<(UnitId, Steps)>::new();
    let mut planned = SmallVec::<[(UnitId, Footprint); 8]>::new();
    for unit in units {
        let Some(steps) = Tactics::new(battle, unit, mission, &planned).and_then(|it| it.steps())
        else {
            continue;
        };
        let goal = steps.iter().rev().find_map(|step| match step {
            Step::Go(pose) => Some(*pose),
            _ => None,
        });
        planned.extend(goal.map(|pose| (unit, battle[unit].footprint.placed(pose))));
        moves.push((unit, steps));
    }
    let mut group: SmallVec<[UnitId; 16]> = moves.iter().map(|&(unit, _)| unit).collect();
    let chained = battle.gather_chain(&mut group);
    moves.retain(|(unit, _)| group[..chained].contains(unit));
    (!moves.is_empty()).then_some(Answer::Order(Order { commander, moves }))
}
