//! Charges, and riding to where one can be made.

use smallvec::SmallVec;

use super::Tactics;
use crate::generals::drill::appraisal::charge_value;
use engine::battle::{Phase, Response, Step, Steps};
use engine::geometry::{Point, Pose, Quarter, best};
use engine::planner;
use engine::rules::{Arm, Formation};
use engine::scenario::UnitId;

impl Tactics<'_> {
    /// The best charge of at most so many `steps`, if it is worth more than `threshold`.
    pub(super) fn charge(&self, steps: usize, threshold: f64) -> Option<Steps> {
        let (battle, me) = (self.battle, &self.me);
        let steps = if battle.state().phase() == Phase::Initiative { 1 } else { steps };
        let one_move = battle.one_move(me.unit);
        if self.gap > steps as f64 * one_move || battle.may_charge(me.unit, me.formation).is_err() {
            return None;
        }
        let weigh = |target: UnitId| {
            let there = &battle[target].footprint;
            let value =
                charge_value(battle, me.unit, target, there.quarter_of(me.footprint.nose()));
            let gap = (value > threshold).then(|| me.footprint.distance(there))?;
            let worth = value - (0.3 * f64::from((gap / one_move) as u8) + 0.1 * gap / one_move);
            (worth > threshold).then_some((target, worth))
        };
        let mut targets = SmallVec::<[_; 8]>::new();
        planner::targets(battle, me.unit, steps).filter_map(weigh).for_each(|it| targets.push(it));
        while let Some(index) = best(0..targets.len(), |&index| targets[index].1) {
            if let Ok(steps) = planner::charge(battle, me.unit, targets.remove(index).0, steps) {
                return Some(steps);
            }
        }
        None
    }

    /// A charge that the nearest enemy will meet in square, which stops his volleys and his advance.
    pub(super) fn force_square(&self) -> Option<Steps> {
        let (battle, unit) = (self.battle, self.me.unit);
        let is_worth_it = battle[self.enemy].is_in_good_order()
            && battle.may_respond(self.enemy, unit, Response::Square).is_ok()
            && battle.direct_approach(unit, self.enemy).is_ok();
        is_worth_it.then(|| Steps::from_iter([Step::Charge(self.enemy)]))
    }

    /// Horse with no infantry to wait for goes in by waves: each fresh regiment rides up to the foot
    /// in front of it, whether or not that is in square.
    pub(super) fn ride_at_foot(&self) -> Option<Steps> {
        let (battle, scenario) = (self.battle, self.battle.scenario());
        let has_come_up = self.gap < 2.0 * battle.rules().movement.halt_short;
        let is_worn = 2 * battle[self.me.unit].casualties > battle.profile(self.me.unit).stamina;
        let mut army = scenario.units_of(self.side());
        if has_come_up || is_worn || army.any(|unit| battle.arm(unit) == Arm::Infantry) {
            return None;
        }
        self.charge(2, f64::NEG_INFINITY)
    }

    /// Horse that is already beyond the end of a line rides on to where it can strike the flank.
    pub(super) fn work_round(&self) -> Option<Steps> {
        let (line, one_move) = (self.enemy_footprint(), self.battle.one_move(self.me.unit));
        let seen = line.pose.local(self.me.footprint.centre());
        let is_wide = seen.x.abs() > line.width() / 2.0 + self.me.footprint.width() / 2.0;
        if !is_wide
            || self.gap > 1.5 * one_move
            || self.battle[self.enemy].formation == Formation::Square
            || line.quarter_of(self.me.footprint.nose()) != Quarter::Front
        {
            return None;
        }
        let at = line.pose.world(Point::new(
            (line.width() / 2.0 + 0.75 * one_move).copysign(seen.x),
            0.1 * one_move,
        ));
        let there =
            self.me.at(self.me.footprint.placed(Pose { at, ..line.pose }.facing(line.centre())));
        let is_open = self.battle.going(&self.me, at).cost(one_move) < 1.1 * one_move;
        let is_quiet = !self.battle.is_enemy_within(self.me.unit, &there.footprint, 0.6 * one_move);
        (is_quiet && is_open && self.battle.may_stand(&there).is_ok())
            .then(|| self.go(there.footprint.pose, 3))?
    }
}
