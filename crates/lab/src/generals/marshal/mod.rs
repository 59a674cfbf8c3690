//! The general who has read the rules.
//!
//! He knows no figure of the rules. What a volley, a charge or a rout does he [estimates](estimate)
//! by having the engine play it, and all else he asks of the battle. His [plan] gives each brigade a
//! task. Each unit then takes the best of its [options], by the [value] of where they would leave
//! it. Only the [weights] of that value are his own.
//!
//! Lengths are reckoned in moves, and directions come from the troops, so he plays alike at any
//! scale and however the table is turned.

mod bench;
mod estimate;
mod field;
mod goals;
mod optional;
mod options;
mod orders;
mod outlook;
mod piece;
mod plan;
mod posture;
mod reactions;
mod riding;
mod threat;
mod value;
mod weights;

pub use self::weights::Weights;

use self::field::Field;
use super::{Asked, Policy, sequence};
use engine::battle::{Answer, Battle, Question};
use engine::scenario::{Scenario, SideId};

#[derive(Clone, Copy, Debug)]
pub struct Marshal<'a> {
    weights: &'a Weights,
    care: Care,
}

/// How much he thinks about each unit.
#[derive(Clone, Copy, Debug)]
struct Care {
    /// How many of the nearest enemies it minds.
    foes: usize,
    /// How many of those it thinks of closing with.
    marks: usize,
    /// How many it thinks of facing, from each of twenty places round it.
    faced: usize,
    /// The most ideas that are put to the rules.
    checks: usize,
    /// The most pairs of playouts for an optional rule. With none, he uses the rule.
    playouts: u64,
}

impl<'a> Marshal<'a> {
    pub const USUAL: Self = Self::with(&Weights::TUNED);

    /// For `search` to start from.
    pub(super) const THOROUGH: Self = Self {
        weights: &Weights::SOBER,
        care: Care { foes: 8, marks: 4, faced: 3, checks: 8, playouts: 24 },
    };

    /// For playouts, which must be cheap and can have none of their own.
    pub(super) const HASTY: Self = Self {
        weights: &Weights::SOBER,
        care: Care { foes: 3, marks: 1, faced: 0, checks: 2, playouts: 0 },
    };

    pub const fn with(weights: &'a Weights) -> Self {
        Self { weights, care: Care { foes: 5, marks: 2, faced: 0, checks: 4, playouts: 8 } }
    }

    /// What the units of `side` could gain in their next turn, each from the enemy that suits it best.
    pub(super) fn threats(&self, battle: &Battle, side: SideId) -> f64 {
        let field = self.survey(battle);
        battle.standing(side).map(|(unit, _)| field.best_threat(unit)).sum()
    }

    fn survey(&self, battle: &'a Battle) -> Field<'a> {
        Field::new(battle, *self)
    }
}

impl Policy for Marshal<'_> {
    fn answer(&self, asked: &Asked<'_>) -> Answer {
        let mut field = self.survey(asked.battle);
        let answer = match asked.question {
            Question::Initiative => field.initiative(),
            Question::Orders => field.next_order(asked.battle),
            Question::Commanders => {
                sequence::awaiting_rides(asked.battle).find_map(|it| field.ride(it))
            }
            Question::SupportCharge { unit, mover } => {
                field.is_worth_a_charge(unit, mover).then_some(Answer::Try)
            }
            Question::Rule { rule, unit, other } => {
                let is_worth_it = match other
                    .filter(|_| optional::is_charge(asked.battle.rules().house_rule(rule)))
                {
                    Some(target) => field.is_worth_a_charge(unit, target),
                    None => optional::does_no_harm(asked, unit, self.care.playouts),
                };
                is_worth_it.then_some(Answer::Try)
            }
            Question::Response { unit, charger } => {
                field.response(unit, charger).map(Answer::Respond)
            }
            Question::FireTarget { unit } => field.fire_target(unit).map(Answer::Target),
            Question::BlowTarget { unit } => field.blow_target(unit).map(Answer::Target),
            Question::SweepOn { unit } => field.sweep_target(unit).map(Answer::Target),
        };
        answer.unwrap_or(Answer::Pass)
    }

    fn looks_back(&self, scenario: &Scenario) -> bool {
        let mut rules = scenario.rule_index().live.iter().map(|&it| scenario.rules.house_rule(it));
        self.care.playouts > 0 && rules.any(|it| it.optional && !optional::is_charge(it))
    }
}
