//! The general who plays by fixed rules of thumb. He is the yardstick, and never changes.
//!
//! Each brigade has a [mission](mission), from which each unit's [tactics](tactics) give its steps.
//! Lengths are reckoned in moves, so he plays alike at any scale, and directions come from the
//! troops and their table edge, so he plays alike however the table is turned.

mod appraisal;
mod mission;
mod orders;
mod staff;
mod tactics;

use self::appraisal::charge_value;
use super::{Asked, Policy};
use engine::battle::{Answer, Approach, Battle, Question, Response};
use engine::geometry::best;
use engine::rules::{Arm, Formation, TerrainKind};
use engine::scenario::UnitId;

pub(super) struct Drill;

impl Policy for Drill {
    fn answer(&self, asked: &Asked<'_>) -> Answer {
        answer(asked.battle, asked.question)
    }
}

fn answer(battle: &Battle, question: Question) -> Answer {
    let worth = |it: &Approach| charge_value(battle, it.unit, it.target, it.face);
    let answer = match question {
        Question::Initiative => orders::initiative(battle),
        Question::Orders => orders::next_order(battle),
        Question::Commanders => staff::next_ride(battle),
        Question::SupportCharge { unit, mover } => {
            is_worth_a_charge(battle, unit, mover).then_some(Answer::Try)
        }
        // He uses whatever a rule offers, but weighs a charge as he does any other out of turn.
        Question::Rule { rule, unit, other } => {
            let charges =
                battle.rules().house_rule(rule).as_trigger().is_some_and(|it| it.charges());
            other
                .filter(|_| charges)
                .is_none_or(|it| is_worth_a_charge(battle, unit, it))
                .then_some(Answer::Try)
        }
        Question::Response { unit, charger } => {
            Some(Answer::Respond(response(battle, unit, charger)))
        }
        Question::FireTarget { unit } => {
            let nearest = battle.fire_targets(unit).take(3).map(|volley| volley.target);
            best(nearest, |&target| gun_bait(battle, target)).map(Answer::Target)
        }
        Question::BlowTarget { unit } => {
            best(battle.opponents(unit), |&it| appraisal::wear(battle, it)).map(Answer::Target)
        }
        Question::SweepOn { unit } => best(battle.sweep_targets(unit), worth)
            .filter(|approach| worth(approach) > 0.5)
            .map(|approach| Answer::Target(approach.target)),
    };
    answer.unwrap_or(Answer::Pass)
}

fn is_worth_a_charge(battle: &Battle, unit: UnitId, mover: UnitId) -> bool {
    // Foot that forms square has been stopped, which is what the charge is for.
    let pins = battle.responses(mover, unit).any(|it| it == Response::Square);
    pins || battle
        .direct_approach(unit, mover)
        .is_ok_and(|it| charge_value(battle, unit, mover, it.face) > -0.5)
}

fn response(battle: &Battle, unit: UnitId, charger: UnitId) -> Response {
    use Response::{Evade, Fire, Meet, Square, Stand};
    let is_dug_in = matches!(
        appraisal::cover(battle, unit),
        Some((_, TerrainKind::Trench | TerrainKind::Building))
    );
    let faces_horse = battle.arm(charger) == Arm::Cavalry;
    let preference: &[_] = match battle.arm(unit) {
        _ if is_dug_in => &[Fire],
        Arm::Artillery if !faces_horse => &[Fire, Evade],
        _ => &[Meet, Square, Evade, Fire],
    };
    let is_open = |&response: &Response| battle.may_respond(unit, charger, response).is_ok();
    let first = || battle.responses(unit, charger).next().unwrap_or(Stand);
    preference.iter().copied().find(is_open).unwrap_or_else(first)
}

/// How well a target repays long-range gunfire.
fn gun_bait(battle: &Battle, target: UnitId) -> f64 {
    let exposure = match battle[target].formation {
        Formation::Column | Formation::Square | Formation::March => 1.0,
        Formation::Line | Formation::Limbered => 0.0,
        Formation::Skirmish | Formation::Deployed => -1.0,
    };
    exposure + appraisal::wear(battle, target)
}
