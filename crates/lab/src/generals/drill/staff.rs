//! Where the commanders ride, and whom they rally.

use crate::generals::sequence::awaiting_rides;
use engine::battle::{Answer, Battle};
use engine::geometry::best;
use engine::planner::centre_of;
use engine::rules::Morale;
use engine::scenario::{CommanderId, UnitId};

pub(super) fn next_ride(battle: &Battle) -> Option<Answer> {
    awaiting_rides(battle).find_map(|commander| ride(battle, commander))
}

/// He keeps just behind the middle of his troops, but within reach of one that needs him.
fn ride(battle: &Battle, commander: CommanderId) -> Option<Answer> {
    let (scenario, rules) = (battle.scenario(), battle.rules());
    let from = battle.state().commander_at(commander)?;
    let units = scenario.units_under(commander);
    let rear = scenario.sides[scenario[commander].side].edge.outward();
    let mut post = centre_of(battle, units.clone())? + rear * rules.command.band / 3.0;
    let in_reach =
        units.filter(|&unit| battle.distance_from(commander, unit) < rules.movement.commander);
    if let Some(unit) = rally_candidate(battle, in_reach) {
        let at = battle[unit].footprint.centre();
        post = at + (post - at).clamp_length_max(rules.command.rally_range * 0.6);
    }
    let posts = [post, post + rear * rules.command.band / 3.0].into_iter();
    posts
        .map(|post| {
            from + (post.clamp(Default::default(), scenario.table) - from)
                .clamp_length_max(rules.movement.commander)
        })
        .take_while(|to| to.distance(from) > rules.command.band / 6.0)
        .find(|&to| battle.may_ride(commander, to).is_ok())
        .map(|to| Answer::MoveCommander(commander, to))
}

/// Which of `units` most needs a rally: the shaken first, then the nearly shaken.
pub(super) fn rally_candidate(
    battle: &Battle,
    units: impl Iterator<Item = UnitId>,
) -> Option<UnitId> {
    let needy = units.filter(|&unit| {
        let troops = &battle[unit];
        troops.is_standing() && (troops.morale != Morale::Steady || troops.casualties > 1)
    });
    best(needy, |&unit| {
        let urgency = match battle[unit].morale {
            Morale::Shaken => 2.0,
            Morale::Retreating => 1.0,
            _ => 0.0,
        };
        urgency - if battle.is_of_broken_brigade(unit) { 3.0 } else { 0.0 }
    })
}
