//! The choices that come in the middle of things: responses, targets and charges out of turn.

use super::field::Field;
use super::outlook::Outlook;
use super::plan::Task;
use engine::battle::{Approach, Response};
use engine::geometry::{Quarter, best};
use engine::scenario::UnitId;

/// The most targets that a battery chooses among.
const MOST_TARGETS: usize = 5;

impl Field<'_> {
    pub fn response(&self, unit: UnitId, charger: UnitId) -> Option<Response> {
        let (me, enemy) = (self.piece(unit), self.piece(charger));
        let face = if self.battle.is_outflanked(unit) { Quarter::Left } else { Quarter::Front };
        best(self.battle.responses(unit, charger), |&it| {
            -self.charge(enemy, me, face, Some(it)).gain
        })
    }

    pub fn fire_target(&self, unit: UnitId) -> Option<UnitId> {
        let me = self.piece(unit);
        let volley = best(self.battle.fire_targets(unit).take(MOST_TARGETS), |volley| {
            let (target, range) =
                (self.piece(volley.target), me.range_at(volley.distance.unwrap_or(0.0)));
            let face = target.placed.footprint.quarter_of(me.placed.footprint.nose());
            range.map_or(0.0, |range| self.volley(me, target, face, range))
        });
        volley.map(|it| it.target)
    }

    /// The opponent whose army would lose the most by a hit on it.
    pub fn blow_target(&self, unit: UnitId) -> Option<UnitId> {
        best(self.battle.opponents(unit), |&it| {
            let opponent = self.piece(it);
            opponent.stake * opponent.softness.by_wear * opponent.softness.by_ground
        })
    }

    pub fn sweep_target(&self, unit: UnitId) -> Option<UnitId> {
        let gain = |it: Approach| {
            // Its target has no time to respond.
            let charge = |response| {
                self.charge(self.piece(unit), self.piece(it.target), it.face, response).gain
            };
            let surprise = charge(Some(Response::Stand)) - charge(None);
            (it.target, self.gain_by(&it) + self.weights.charge * surprise)
        };
        let (target, gain) = best(self.battle.sweep_targets(unit).map(gain), |it| it.1)?;
        (gain > self.weights.sweep_threshold).then_some(target)
    }

    /// Whether `unit` does better to charge `target` out of its turn than to stay.
    pub fn is_worth_a_charge(&self, unit: UnitId, target: UnitId) -> bool {
        let approach = self.battle.direct_approach(unit, target);
        approach.is_ok_and(|it| self.gain_by(&it) > self.weights.support_threshold)
    }

    fn gain_by(&self, approach: &Approach) -> f64 {
        let placed = self.battle.placed(approach.unit);
        let task = Task::idle(placed.footprint.pose);
        let outlook = Outlook::new(self, &task, approach.unit);
        let stay = outlook.value(outlook.me, None);
        let charge = outlook.value_of_charge(approach, placed, stay);
        charge.fight + charge.errand - stay.fight - stay.errand
    }
}
