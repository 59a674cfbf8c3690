//! The general who looks ahead.
//!
//! He starts from what the marshal would do, given time to think of many more places for each unit.
//! Then for each unit near the enemy he plays the best few ideas forward, through the enemy's reply
//! and on dice of his own. So he also finds what the marshal's estimates leave out.

mod race;

use self::race::{Race, Runner};
use super::{Asked, Marshal, Policy, sequence};
use engine::battle::{Answer, Battle, Order, Question, Step, Steps};
use engine::planner;
use engine::scenario::{CommanderId, Scenario, UnitId};

/// The most other courses that are played forward for one unit.
const MOST_RIVALS: usize = 4;

/// How hard he thinks: the work of one turn for each unit in the scenario. Work is counted in turns
/// played forward, times the units in them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Search(pub usize);

impl Search {
    pub const USUAL_WORK: usize = 390;
}

impl Policy for Search {
    fn answer(&self, asked: &Asked<'_>) -> Answer {
        let (usual, race) = (Marshal::THOROUGH.answer(asked), Race::new(asked, self.0));
        match asked.question {
            Question::Initiative => initiative(asked.battle, usual, &race),
            Question::Orders => order(asked.battle, usual, &race),
            Question::SupportCharge { unit, .. }
            | Question::SweepOn { unit }
            | Question::Response { unit, .. } => {
                let all = planner::candidates(asked.battle, asked.question);
                race.winner(unit, Runner::usual(usual), all.into_iter().map(Runner::outsider))
            }
            _ => usual,
        }
    }

    fn looks_back(&self, _: &Scenario) -> bool {
        true
    }
}

/// He goes through the units in the marshal's order, and stops at the first that is to take a step.
fn initiative(battle: &Battle, usual: Answer, race: &Race<'_>) -> Answer {
    for unit in sequence::awaiting_initiative(battle) {
        let own = match usual {
            Answer::Initiative(due, step) if due == unit => Some(Steps::from_iter([step])),
            _ => None,
        };
        let is_due = own.is_some();
        let chosen = improve(battle, race, (unit, None), own, usual.clone(), |steps| {
            Answer::Initiative(unit, steps[0])
        });
        if is_due || chosen != usual {
            return chosen;
        }
    }
    usual
}

/// He improves each commander's first order one unit at a time, and leaves the rest to the marshal.
fn order(battle: &Battle, usual: Answer, race: &Race<'_>) -> Answer {
    let speaker = match &usual {
        Answer::Order(Order { commander, .. }) | Answer::Rally(commander, _) => Some(*commander),
        _ => None,
    };
    for (brigade, commander) in sequence::awaiting_orders(battle) {
        let is_first = battle.state().ordering() != Some(commander);
        let is_open = |&unit: &UnitId| {
            is_first
                && Marshal::may_order(battle, commander, unit)
                && race::is_engaged(battle, unit)
        };
        let mut chosen = usual.clone();
        for unit in battle.scenario().units_in(brigade).filter(is_open) {
            let moves = match &chosen {
                Answer::Order(order) if order.commander == commander => order.moves.clone(),
                _ => Vec::new(),
            };
            let place = moves.iter().position(|&(other, _)| other == unit);
            let own = place.map(|it| moves[it].1.clone());
            chosen = improve(battle, race, (unit, Some(commander)), own, chosen, |steps| {
                let mut moves = moves.clone();
                match place {
                    Some(place) => moves[place].1 = steps,
                    None => moves.push((unit, steps)),
                }
                Answer::Order(Order { commander, moves })
            });
        }
        if speaker == Some(commander) || chosen != usual {
            return chosen;
        }
    }
    usual
}

/// The `usual` answer, in which a unit takes its `own` steps if any, or else a better one that
/// `with` makes of other steps. They are on initiative unless it has a commander.
fn improve(
    battle: &Battle,
    race: &Race<'_>,
    (unit, commander): (UnitId, Option<CommanderId>),
    own: Option<Steps>,
    usual: Answer,
    with: impl Fn(Steps) -> Answer,
) -> Answer {
    let (first, courses) =
        Marshal::THOROUGH.shortlist(battle, unit, commander, own.as_ref(), MOST_RIVALS);
    // A step that goes nowhere uses up the unit's action, so that the playout does not move it later.
    let stay = own.map(|_| Runner {
        answer: with(Steps::from_iter([Step::Go(battle[unit].footprint.pose)])),
        gain: 0.0,
        progress: 0.0,
    });
    let others = courses.into_iter().map(|it| Runner {
        gain: it.gain,
        progress: it.progress,
        answer: with(it.steps),
    });
    let (gain, progress) = first.map_or((0.0, 0.0), |it| (it.gain, it.progress));
    race.winner(unit, Runner { answer: usual, gain, progress }, others.chain(stay))
}

#[cfg(test)]
mod tests;
