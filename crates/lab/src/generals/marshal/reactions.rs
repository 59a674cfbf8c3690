//! The choices that come in the middle of things: responses, targets and charges out of turn.

use super::field::Field;
use super::outlook::Outlook;
use super::plan::{Planner, Script};
use engine::battle::{Approach, Response};
use engine::geometry::{Quarter, best};
use engine::scenario::UnitId;

impl Field<'_> {
    pub fn response(&self, unit: UnitId, charger: UnitId) -> Option<Response> {
        let (me, enemy) = (self.piece(unit), self.piece(charger));
        let face = if self.battle.is_outflanked(unit) { Quarter::Left } else { Quarter::Front };
        best(self.battle.responses(unit, charger), |&it| -self.charge(enemy, me, face, Some(it)))
    }

    pub fn fire_target(&self, unit: UnitId) -> Option<UnitId> {
        let me = self.piece(unit);
        let volley = best(self.battle.fire_targets(unit).take(6), |volley| {
            let target = self.piece(volley.target);
            let face = target.placed.footprint.quarter_of(me.placed.footprint.nose());
            let range = me.range_at(volley.distance.unwrap_or(0.0));
            range.map_or(0.0, |range| self.volley(me, target, face, range))
        });
        volley.map(|it| it.target)
    }

    /// The opponent that would lose the most to its blows.
    pub fn blow_target(&self, unit: UnitId) -> Option<UnitId> {
        best(self.battle.opponents(unit), |&it| {
            self.piece(it).stake - crate::generals::worth::worth(&self.battle, it)
        })
    }

    pub fn sweep_target(&self, unit: UnitId) -> Option<UnitId> {
        let gain = |it: Approach| {
            let (me, target) = (self.piece(unit), self.piece(it.target));
            // Its target cannot respond.
            let surprise = self.charge(me, target, it.face, Some(Response::Stand))
                - self.charge(me, target, it.face, None);
            Some((it.target, self.gain_by(&it)? + self.weights.charge * surprise))
        };
        let (target, gain) = best(self.battle.sweep_targets(unit).filter_map(gain), |it| it.1)?;
        (gain > self.weights.sweep_threshold).then_some(target)
    }

    /// Whether `unit` does better to charge `mover` in the enemy's turn than to stay.
    pub fn is_worth_a_support_charge(&self, unit: UnitId, mover: UnitId) -> bool {
        let gain = self.battle.direct_approach(unit, mover).ok().and_then(|it| self.gain_by(&it));
        gain.is_some_and(|gain| gain > self.weights.support_threshold)
    }

    fn gain_by(&self, approach: &Approach) -> Option<f64> {
        let planner = Planner::new(self, self.battle.scenario()[approach.unit].brigade)?;
        let task = planner.task(Script::Refuse);
        let (outlook, placed) =
            (Outlook::new(self, &task, approach.unit), self.battle.placed(approach.unit));
        Some(outlook.value_of_charge(approach, placed) - outlook.value(outlook.me, None).rest)
    }
}
