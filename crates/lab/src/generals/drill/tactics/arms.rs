//! How each arm fights: which manoeuvre it wants, and when.

use super::Tactics;
use crate::generals::drill::mission::Mission;
use crate::generals::stance::progress;
use engine::battle::{Step, Steps};
use engine::geometry::{Footprint, Quarter};
use engine::planner;
use engine::rules::{Arm, Formation};

impl Tactics<'_> {
    pub(super) fn foot(&self) -> Option<Steps> {
        let formation = self.me.formation;
        let is_advancing = matches!(self.mission, Mission::Advance { .. });
        // Foot that has no need to move, nor any for its muskets, takes no chances with horse.
        let is_wary =
            !is_advancing && !self.is_foot_at_hand(self.side().enemy(), &self.me.footprint);
        if formation == Formation::Square {
            let mut horse = self.horse_within(if is_wary { 2.0 } else { 1.0 });
            return horse.next().is_none().then(|| self.form_up())?;
        }
        let is_outflanked =
            |horse: &Footprint| self.me.footprint.quarter_of(horse.nose()) != Quarter::Front;
        if self.horse_within(if is_wary { 1.5 } else { 1.0 }).any(is_outflanked)
            && !self.is_sheltered()
            && let Some(square) = self.form(Formation::Square)
        {
            return Some(square);
        }
        if !self.is_fit() {
            return self.retire();
        }
        if !is_advancing {
            return self
                .charge(1, if self.is_sheltered() { 2.5 } else { 1.2 })
                .or_else(|| self.stand_fast());
        }
        let is_column = formation == Formation::Column;
        let boldness = 0.5 - 1.2 * progress(self.battle) - if is_column { 0.5 } else { 0.0 };
        if let Some(charge) = self.charge(2, boldness) {
            return Some(charge);
        }
        let range = self.battle.profile(self.me.unit).range;
        let must_deploy = (is_column && self.gap < 0.75 * self.pace)
            || (formation == Formation::March && self.gap < 3.0 * self.pace);
        if must_deploy
            && planner::is_dry(self.battle, &self.me, self.enemy_footprint().centre())
            && let Some(line) = self.form_up()
        {
            return Some(line);
        }
        let stand_off = match formation {
            Formation::Skirmish => 0.7 * range,
            Formation::Column => 0.6 * self.pace,
            _ => 0.85 * self.battle.rules().fire.close_range.clamp(0.3 * self.pace, self.pace),
        };
        self.advance(stand_off)
    }

    pub(super) fn horse(&self) -> Option<Steps> {
        if !self.is_fit() {
            return self.retire();
        }
        let is_advancing = matches!(self.mission, Mission::Advance { .. });
        if self.me.formation == Formation::March
            && self.gap < 4.0 * self.pace
            && planner::is_dry(self.battle, &self.me, self.enemy_footprint().centre())
            && let Some(line) = self.form_up()
        {
            return Some(line);
        }
        let charge = if is_advancing {
            self.charge(2, 0.3 - progress(self.battle))
        } else {
            self.charge(1, 0.5)
        };
        if charge.is_some() {
            return charge;
        }
        // Just beyond musket shot it is safe, and an enemy who comes on is within its support charge.
        let is_foot = self.gap.is_finite() && self.battle.arm(self.enemy) != Arm::Cavalry;
        let post = self.battle.rules().movement.cavalry + 0.1 * self.pace;
        let attack = || self.work_round().or_else(|| self.ride_at_foot());
        if let Some(steps) = (is_foot && is_advancing).then(attack).flatten() {
            Some(steps)
        } else if is_foot
            && self.gap < 0.85 * post
            && self.battle.placed(self.enemy).has_in_front(&self.me.footprint)
        {
            let is_supported = self.is_foot_at_hand(self.side(), self.enemy_footprint());
            let pin = is_supported.then(|| self.force_square()).flatten();
            pin.or_else(|| self.back_off(post - self.gap)).or_else(|| self.force_square())
        } else if is_advancing {
            self.advance(post)
        } else {
            self.stand_fast()
        }
    }

    pub(super) fn guns(&self) -> Option<Steps> {
        let range = self.battle.profile(self.me.unit).range;
        let is_advancing = matches!(self.mission, Mission::Advance { .. });
        if self.me.formation == Formation::Limbered {
            let may_deploy = self.gap < range * if is_advancing { 0.65 } else { 1.0 };
            let deploy = may_deploy.then(|| self.form(Formation::Deployed)).flatten();
            return deploy.or_else(|| {
                let mut steps = self.advance(0.55 * range)?;
                let is_near = self.gap < 0.55 * range + 2.0 * self.battle.one_move(self.me.unit);
                if is_near
                    && planner::is_dry(self.battle, &self.me, self.enemy_footprint().centre())
                {
                    steps.truncate(2);
                    steps.push(Step::Form(Formation::Deployed));
                }
                Some(steps)
            });
        }
        if self.battle.has_fire_target(self.me.unit) || !self.is_fit() {
            None
        } else if self.gap < range && !self.me.has_in_front(self.enemy_footprint()) {
            self.go(self.me.footprint.advanced_on(self.enemy_footprint(), 0.0), 1)
        } else if !is_advancing {
            None
        } else if self.gap > range {
            let mut steps = self.form(Formation::Limbered)?;
            let onward = self.advance(0.55 * range)?.into_iter();
            steps.extend(onward.filter(|step| matches!(step, Step::Go(_))).take(2));
            Some(steps)
        } else {
            self.advance(self.pace)
        }
    }
}
