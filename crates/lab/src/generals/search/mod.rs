//! The general who looks ahead.

mod trial;
mod worth;

use self::trial::Trials;
use super::{Asked, Marshal, Policy, sequence};
use engine::battle::{Answer, Battle, Order, Question, Step, Steps};
use engine::scenario::UnitId;

#[derive(Clone, Copy, Debug)]
pub(super) struct Effort(pub usize);

pub(super) const USUAL_WORK: usize = 1_000;

pub fn knob(name: &str, usual: f64) -> f64 { std::env::var(name).map_or(usual, |it| it.parse().unwrap()) }

pub(super) fn answer(asked: &Asked<'_>, effort: Effort) -> Answer {
    let (battle, usual) = (asked.battle, Marshal::TUNED.answer(asked));
    let trials = || Trials::new(battle, asked.question, effort, asked.rng);
    match asked.question {
        Question::Initiative if knob("INI", 1.0) > 0.0 => initiative(battle, usual, &trials()),
        Question::Orders if knob("ORD", 1.0) > 0.0 => order(battle, usual, &trials()),
        _ => usual,
    }
}

fn initiative(battle: &Battle, usual: Answer, trials: &Trials<'_>) -> Answer {
    for unit in sequence::awaiting_initiative(battle) {
        let is_due = matches!(usual, Answer::Initiative(due, _) if due == unit);
        let mut steps = Marshal::TUNED.alternatives(battle, unit, None, knob("K", 4.0) as usize);
        steps.extend(is_due.then(|| (Steps::from_iter([stand_still(battle, unit)]), 0.0)));
        let top = steps.iter().map(|it| it.1).fold(0.0, f64::max);
        let others = steps.into_iter().map(|(steps, gain)| (Answer::Initiative(unit, steps[0]), gain - top));
        let chosen = trials.best(unit, usual.clone(), others);
        if is_due || chosen != usual {
            return chosen;
        }
    }
    usual
}

fn order(battle: &Battle, usual: Answer, trials: &Trials<'_>) -> Answer {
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
            .filter(|&it| is_first && battle.may_order(commander, it).is_ok() && trial::is_engaged(battle, it) && battle.may_use_initiative(it).is_err())
        {
            let mut moves = match &chosen {
                Answer::Order(order) if order.commander == commander => order.moves.clone(),
                _ => Vec::new(),
            };
            let mut plans = Marshal::TUNED.alternatives(battle, unit, Some(commander), knob("K", 4.0) as usize);
            let place = moves.iter().position(|&(other, _)| other == unit);
            if place.is_some() {
                plans.push((Steps::from_iter([stand_still(battle, unit)]), 0.0));
            }
            let place = place.unwrap_or_else(|| {
                moves.push((unit, Steps::new()));
                moves.len() - 1
            });
            let top = plans.iter().map(|it| it.1).fold(0.0, f64::max);
            let others = plans.into_iter().map(|(steps, gain)| {
                moves[place].1 = steps;
                (Answer::Order(Order { commander, moves: moves.clone() }), gain - top)
            });
            chosen = trials.best(unit, chosen, others);
        }
        if is_due || chosen != usual {
            return chosen;
        }
    }
    usual
}

fn stand_still(battle: &Battle, unit: UnitId) -> Step {
    Step::Go(battle[unit].footprint.pose)
}

#[cfg(test)]
mod tests;
