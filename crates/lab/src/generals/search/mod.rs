//! The general who looks ahead.
//!
//! He starts from what `drill` would do, and for each unit near the enemy tries a few other
//! things. Each is played forward by the engine, with `drill` on both sides and dice of his own.
//! All are given the same dice, so a few trials are enough to tell them apart.

mod options;
mod trial;
mod worth;

use self::trial::Trials;
use super::{drill, sequence};
use engine::battle::{Answer, Battle, Order, Question, Step, Steps};
use engine::dice::Stream;
use engine::scenario::UnitId;

/// How hard he thinks: the work of one turn for each unit in the scenario. Work is counted in turns
/// played forward, times the units in them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort(pub usize);

/// The work of the usual level.
pub(super) const USUAL_WORK: usize = 3_500;

pub(super) fn answer(
    battle: &Battle,
    question: Question,
    effort: Effort,
    policy_rng: Stream,
) -> Answer {
    let trials = || Trials::new(battle, question, effort, policy_rng);
    match question {
        Question::Initiative => initiative(battle, &trials()),
        Question::Orders => order(battle, &trials()),
        _ => drill::answer(battle, question),
    }
}

/// He goes through the units in drill's order, and stops at the first that is to take a step.
fn initiative(battle: &Battle, trials: &Trials<'_>) -> Answer {
    let usual = drill::answer(battle, Question::Initiative);
    for unit in sequence::awaiting_initiative(battle) {
        let is_due = matches!(usual, Answer::Initiative(due, _) if due == unit);
        let mut steps = options::single_steps(battle, unit);
        steps.extend(is_due.then(|| stand_still(battle, unit)));
        let others = steps.into_iter().map(|step| Answer::Initiative(unit, step));
        let chosen = trials.best(unit, usual.clone(), others);
        if is_due || chosen != usual {
            return chosen;
        }
    }
    usual
}

/// He improves each commander's first order one unit at a time, and leaves the rest to drill.
fn order(battle: &Battle, trials: &Trials<'_>) -> Answer {
    let usual = drill::answer(battle, Question::Orders);
    let speaker = match &usual {
        Answer::Order(Order { commander, .. }) | Answer::Rally(commander, _) => Some(*commander),
        _ => None,
    };
    for (brigade, commander) in sequence::awaiting_orders(battle) {
        let is_due = speaker == Some(commander);
        let mut chosen = usual.clone();
        let is_first = battle.state().ordering() != Some(commander);
        for unit in battle
            .scenario()
            .units_in(brigade)
            .filter(|&it| is_first && battle.may_order(commander, it).is_ok())
        {
            let mut moves = match &chosen {
                Answer::Order(order) if order.commander == commander => order.moves.clone(),
                _ => Vec::new(),
            };
            let mut plans = options::orders(battle, unit);
            let place = moves.iter().position(|&(other, _)| other == unit);
            if place.is_some() && !plans.is_empty() {
                plans.push(Steps::from_iter([stand_still(battle, unit)]));
            }
            let place = place.unwrap_or_else(|| {
                moves.push((unit, Steps::new()));
                moves.len() - 1
            });
            let others = plans.into_iter().map(|steps| {
                moves[place].1 = steps;
                Answer::Order(Order { commander, moves: moves.clone() })
            });
            chosen = trials.best(unit, chosen, others);
        }
        if is_due || chosen != usual {
            return chosen;
        }
    }
    usual
}

/// A step that goes nowhere. It uses up the unit's action, so that drill does not move it later.
fn stand_still(battle: &Battle, unit: UnitId) -> Step {
    Step::Go(battle[unit].footprint.pose)
}

#[cfg(test)]
mod tests;
