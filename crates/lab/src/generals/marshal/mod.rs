//! The general who has read the rules.

mod bench;
mod estimate;
mod field;
mod goals;
mod options;
mod orders;
mod outlook;
mod piece;
mod plan;
mod posture;
mod reactions;
mod value;
mod weights;

pub use self::plan::Script;
pub use self::weights::Weights;

use self::field::Field;
use super::{Asked, Policy, staff};
use engine::battle::{Answer, Question};
use engine::scenario::BrigadeId;

#[derive(Clone, Copy, Debug)]
pub struct Marshal<'a> {
    pub weights: &'a Weights,
    /// Scripts that some brigades are given in place of those of his own plan.
    pub scripts: &'a [(BrigadeId, Script)],
}

impl Marshal<'_> {
    pub const TUNED: Self = Self { weights: &Weights::TUNED, scripts: &[] };
}

impl Policy for Marshal<'_> {
    fn answer(&self, asked: &Asked<'_>) -> Answer {
        let battle = asked.battle;
        let field = || Field::new(battle, self.weights);
        let answer = match asked.question {
            Question::Initiative => self.initiative(battle),
            Question::Orders => self.next_order(battle),
            Question::Commanders => staff::next_ride(battle),
            Question::SupportCharge { unit, mover } => {
                field().is_worth_a_support_charge(unit, mover).then_some(Answer::Try)
            }
            Question::Rule { .. } => Some(Answer::Try),
            Question::Response { unit, charger } => {
                field().response(unit, charger).map(Answer::Respond)
            }
            Question::FireTarget { unit } => field().fire_target(unit).map(Answer::Target),
            Question::BlowTarget { unit } => field().blow_target(unit).map(Answer::Target),
            Question::SweepOn { unit } => field().sweep_target(unit).map(Answer::Target),
        };
        answer.unwrap_or(Answer::Pass)
    }
}
