//! Who is next to be thought about.
//!
//! A general keeps nothing between questions. He goes through units and commanders in a fixed
//! order, and finds his place again from who has acted.

use engine::battle::Battle;
use engine::scenario::{BrigadeId, CommanderId, UnitId};

/// The units that he has yet to consider for a step on initiative.
pub fn awaiting_initiative(battle: &Battle) -> impl Iterator<Item = UnitId> {
    let own = battle.scenario().units_of(battle.state().active());
    let last = own.clone().rfind(|&unit| battle[unit].has_acted());
    own.filter(move |&unit| Some(unit) > last && battle.may_use_initiative(unit).is_ok())
}

/// The brigades whose own commanders he has yet to finish with.
pub fn awaiting_orders(battle: &Battle) -> impl Iterator<Item = (BrigadeId, CommanderId)> {
    let (scenario, side) = (battle.scenario(), battle.state().active());
    let (general, speaking) = (scenario.sides[side].general, battle.state().ordering());
    let brigades = scenario.brigades_of(side).map(|brigade| (brigade, scenario[brigade].commander));
    brigades.filter(move |&(_, commander)| {
        speaking.is_none_or(|it| Some(it) != general && it <= commander)
            && battle.is_free(commander).is_ok()
    })
}

/// The commanders that he has yet to consider for a move.
pub fn awaiting_rides(battle: &Battle) -> impl Iterator<Item = CommanderId> {
    let own = battle.scenario().commanders_of(battle.state().active());
    let has_ridden = |&it: &CommanderId| {
        battle.state().commander_at(it).is_some() && battle.is_free(it).is_err()
    };
    let last = own.clone().rfind(has_ridden);
    own.filter(move |&commander| Some(commander) > last)
}
