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
mod riding;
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

/// What the units of `side` could gain in their next turn, each from the enemy that suits it best.
pub(super) fn prospects(&self, battle: &engine::battle::Battle, side: engine::scenario::SideId) -> f64 {
let field = Field::new(battle, self.weights);
let best = |(unit, troops): (_, &engine::battle::Troops)| {
let me = field.piece(unit);
let reach = (2.0 * me.one_move).max(me.one_move + me.ranges.map_or(0.0, |[.., long]| long));
let each = battle.enemies_in(unit, troops.footprint.reach(reach)).filter(|(_, it)| !it.is_in_melee()).map(|(enemy, _)| {
let other = field.piece(enemy);
let threat = field.threat(me, other, me.bearings(other)[0]);
threat.fire.max(threat.charge)
});
each.fold(0.0, f64::max)
};
battle.standing(side).map(best).sum()
}
}

impl Policy for Marshal<'_> {
    fn answer(&self, asked: &Asked<'_>) -> Answer {
        let battle = asked.battle;
        let field = || Field::new(battle, self.weights);
        let answer = match asked.question {
            Question::Initiative => self.initiative(battle),
            Question::Orders => self.next_order(battle),
            Question::Commanders if self.weights.riding > 0.0 => { let field = field(); crate::generals::sequence::awaiting_rides(battle).find_map(|it| field.ride(it)) }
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
