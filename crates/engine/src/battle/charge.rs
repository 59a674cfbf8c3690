//! A charge going in, and the target's response.

use super::troops::Flags;
use super::{Approach, Battle, Cause, Check, Event, Gait, Placed, Purpose, Response, Roll, Table};
use crate::dice::Verdict;
use crate::geometry::{Cm, EPSILON, Exact, Motion, Point, Pose, Quarter};
use crate::rules::house::{Action, Actions, Bar, Hook, SetTable, When};
use crate::rules::{Arm, Formation, Morale};
use crate::scenario::UnitId;

/// What sets a unit moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Impulse {
    Initiative,
    Order,
    Blunder,
    Support,
    SupportBlunder,
    SweepOn,
    /// A house rule.
    Rule,
}

impl Impulse {
    /// Whether a unit that advances so can be support charged.
    pub(super) fn provokes(self) -> bool {
        matches!(self, Self::Order | Self::Blunder)
    }

    /// Whether the move is not of its owner's choosing, and so goes any way at a full pace.
    pub(super) fn is_forced(self) -> bool {
        matches!(self, Self::Blunder | Self::SupportBlunder | Self::Rule)
    }

    /// What house rules call a charge that it sets going.
    fn of_charge(self) -> Actions {
        let charge = Actions::charging();
        match self {
            Self::Initiative => charge | Action::Initiative,
            Self::Order => charge | Action::Order,
            Self::Support => charge | Action::SupportCharge,
            Self::SweepOn => charge | Action::SweepOn,
            Self::Blunder | Self::SupportBlunder | Self::Rule => charge,
        }
    }
}

/// A charge that has gone in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Charge {
    pub unit: UnitId,
    pub target: UnitId,
    /// Where the charger's centre was as it set off.
    pub from: Exact,
}

/// A charge that is under way.
struct Onset {
    approach: Approach,
    /// The charger as it set off, which may be part of the way if it halted for a support charge.
    charger: Placed,
    /// Its target as that was planned.
    target: Placed,
}

impl Battle {
    pub(super) fn charge<T: Table>(
        &mut self,
        table: &mut T,
        approach: &Approach,
        impulse: Impulse,
    ) -> Result<(), T::Stop> {
        let &Approach { unit, target, .. } = approach;
        let face = if self.outflanks(approach) { approach.face } else { Quarter::Front };
        self.flag(target, Flags::CHARGED_AT, true);
        self.note_step(unit, impulse.of_charge());
        table.tell(self, Event::Charged { unit, target, face, impulse });
        let mut onset = self.onset(*approach);
        if !self.sets_off(table, &onset.approach, impulse)?
            || !self.presses_on(table, &mut onset)?
        {
            return Ok(());
        }

        let is_free = impulse != Impulse::SweepOn;
        let mut response =
            if is_free { self.choose_response(table, &onset.approach)? } else { Response::Stand };
        if !self.state.ledger.raised.is_empty() {
            if !self.presses_on(table, &mut onset)? {
                return Ok(());
            }
            response = if self.may_respond_to(&onset.approach, response).is_ok() {
                response
            } else {
                Response::Stand
            };
        }
        self.note(target, response.actions());
        table.tell(self, Event::Responded { unit: target, charger: unit, response });

        match response {
            Response::Stand => self.close(table, &onset.approach)?,
            Response::Fire => {
                if self.closing_fire(table, target, unit)? && self.can_go_in(table, &mut onset) {
                    self.close(table, &onset.approach)?;
                }
            }
            Response::Square => self.form_square(table, &onset.approach)?,
            Response::Meet => self.meet(table, &onset.approach)?,
            Response::Evade => self.evade(table, &onset.approach),
        }
        Ok(())
    }

    fn onset(&self, approach: Approach) -> Onset {
        Onset {
            approach,
            charger: self.placed(approach.unit),
            target: self.placed(approach.target),
        }
    }

    /// Sets off the house rules for a charge that has begun, and says whether none has cancelled it.
    #[inline]
    fn sets_off<T: Table>(
        &mut self,
        table: &mut T,
        approach: &Approach,
        impulse: Impulse,
    ) -> Result<bool, T::Stop> {
        let &Approach { unit, target, ref motion, .. } = approach;
        for (when, one, other) in [(When::Charging, unit, target), (When::Charged, target, unit)] {
            if self
                .interrupt(table, when, |it| it.between(one, other).doing(impulse.of_charge()))?
                .is_cancelled
            {
                return Ok(false);
            }
        }
        Ok(self.face_hazards(table, unit, motion, || impulse.of_charge())?.is_none())
    }

    /// Plays out all that house rules have in hand, and says whether the charge can still go in.
    #[inline]
    fn presses_on<T: Table>(&mut self, table: &mut T, onset: &mut Onset) -> Result<bool, T::Stop> {
        Ok(!self.catch_up(table)? || self.can_go_in(table, onset))
    }

    /// Whether the charge can go in after whatever house rules have done. A charger whose target has
    /// gone follows it if it can, and otherwise takes its ground.
    fn can_go_in<T: Table>(&mut self, table: &mut T, onset: &mut Onset) -> bool {
        let Approach { unit, target, motion, .. } = onset.approach;
        let charger = &self[unit];
        if charger.morale > Morale::Shaken
            || charger.is_in_melee()
            || self.placed(unit) != onset.charger
        {
            return false;
        }
        if self[target].is_standing() && self.placed(target) == onset.target {
            return self.rules().house_rules.is_empty()
                || self.has_room(unit, &motion.end()).is_ok();
        }
        let renewed = self.direct_approach(unit, target);
        match renewed {
            Ok(approach) => *onset = self.onset(approach),
            Err(_) => self.take_ground(table, &onset.approach, onset.target.footprint.centre()),
        }
        renewed.is_ok()
    }

    /// The charger goes in, unless it is cavalry and its target a firm square.
    fn close<T: Table>(&mut self, table: &mut T, approach: &Approach) -> Result<(), T::Stop> {
        let (&Approach { unit, target, .. }, mut onset) = (approach, self.onset(*approach));
        let is_horse = self.arm(unit) == Arm::Cavalry;
        if self.has_rules_at(Hook::When(When::Closing)) && !self.is_held_off(unit, &onset.target) {
            if self.interrupt(table, When::Closing, |it| it.between(unit, target))?.is_cancelled {
                self.pull_up(table, approach);
                return Ok(());
            }
            let has_rules = !self.rules_at(Hook::When(When::Closing)).is_empty();
            if has_rules && !self.presses_on(table, &mut onset)? {
                return Ok(());
            }
        }
        if self.is_held_off(unit, &onset.target) {
            self.halt_short(table, &onset.approach);
            return Ok(());
        }
        let motion = onset.approach.motion;
        self.relocate(table, unit, motion.to, Gait::Charge);
        if !(is_horse && self[target].formation == Formation::Square) {
            self.count_as_charging(Charge { unit, target, from: Exact(motion.from.centre()) });
        }
        table.tell(self, Event::Closed { unit, target });
        Ok(())
    }

    /// Whether `unit` is cavalry that will not close with `target`.
    #[inline]
    pub(super) fn is_held_off(&self, unit: UnitId, target: &Placed) -> bool {
        self.arm(unit) == Arm::Cavalry
            && self[target.unit].is_firm_square()
            && !self
                .excuses(Action::Charge, Bar::Square, || self.situation(unit).facing(Some(*target)))
    }

    fn count_as_charging(&mut self, charge: Charge) {
        self.flag(charge.unit, Flags::CHARGING, true);
        self.state.charges.retain(|earlier| earlier.unit != charge.unit);
        self.state.charges.push(charge);
    }

    fn halt_short<T: Table>(&mut self, table: &mut T, approach: &Approach) {
        self.pull_up(table, approach);
        table.tell(self, Event::HaltedShort { unit: approach.unit, target: approach.target });
    }

    fn pull_up<T: Table>(&mut self, table: &mut T, approach: &Approach) {
        const CLOSE_ENOUGH: Cm = 0.01;
        let &Approach { unit, target, .. } = approach;
        let motion = Motion { from: self[unit].footprint, to: approach.motion.to };
        let (short, speed) = (
            self.figures(SetTable::Movement, unit).movement.halt_short.max(CLOSE_ENOUGH),
            motion.top_speed(),
        );
        let mut share = 0.0;
        while share < 1.0 {
            let spare = motion.at(share).distance(&self[target].footprint) - short;
            if spare < CLOSE_ENOUGH {
                break;
            }
            share += spare / speed;
        }
        while share > EPSILON && self.may_stand(&self.placed(unit).at(motion.at(share))).is_err() {
            share -= 0.5 / speed;
        }
        if share > EPSILON {
            self.relocate(table, unit, motion.at(share).pose, Gait::Charge);
        }
    }

    fn form_square<T: Table>(&mut self, table: &mut T, approach: &Approach) -> Result<(), T::Stop> {
        let &Approach { unit, target, face, motion } = approach;
        let roll = self.prepared(target, |_, _| {
            Roll::new(Purpose::Square, target, Check::new(0)).against(unit)
        });
        let verdict = self.roll(table, &roll)?;
        if verdict != Verdict::Fail {
            self.take_formation(table, &self.in_formation(&self.placed(target), Formation::Square));
        }
        if verdict != Verdict::Pass {
            self.disorder(table, target, Cause::Melee, Some(unit))?;
        }
        match self.line_up(&self.placed(unit), &self.placed(target), face) {
            Some(to) => {
                self.close(table, &Approach { motion: Motion { to, ..motion }, ..*approach })?
            }
            None => self.halt_short(table, approach),
        }
        Ok(())
    }

    /// The two meet half way, or as near to it as there is room.
    fn meet<T: Table>(&mut self, table: &mut T, approach: &Approach) -> Result<(), T::Stop> {
        let &Approach { unit, target, motion, .. } = approach;
        let (charger, met) = (self.placed(unit).at(motion.end()), self.placed(target));
        let way = self[unit].footprint.centre() - motion.to.at;
        let fits = |share: &f64| {
            [charger, met].iter().all(|placed| {
                let footprint = placed.footprint.shifted(way * *share);
                let mut others = self
                    .others_in(unit, footprint.reach(0.0))
                    .filter(|&(other, _)| other != target);
                footprint.is_on(self.scenario.table)
                    && self.going(placed, footprint.centre()).barrier().is_none()
                    && !others.any(|(_, other)| other.footprint.overlaps(&footprint))
            })
        };
        let shift = way * [0.5, 0.25].into_iter().find(fits).unwrap_or(0.0);
        self.relocate(table, unit, motion.to.shifted(shift), Gait::Charge);
        self.relocate(table, target, met.footprint.pose.shifted(shift), Gait::Charge);

        let from = Exact(met.footprint.centre());
        self.count_as_charging(Charge { unit: target, target: unit, from });
        if (self.arm(unit), self.arm(target)) == (Arm::Infantry, Arm::Cavalry) {
            self.disorder(table, unit, Cause::Melee, Some(target))?;
        } else {
            self.count_as_charging(Charge { unit, target, from: Exact(motion.from.centre()) });
        }
        table.tell(self, Event::Closed { unit, target });
        Ok(())
    }

    fn evade<T: Table>(&mut self, table: &mut T, approach: &Approach) {
        let &Approach { unit, target, .. } = approach;
        let vacated = self[target].footprint.centre();
        self.fall_back(table, target, self.way_back(target, Some(unit)), Gait::Evade);
        self.take_ground(table, approach, vacated);
    }

    /// The charger goes on to where its target was, or as far as it would have, if it has room.
    fn take_ground<T: Table>(&mut self, table: &mut T, approach: &Approach, vacated: Point) {
        let &Approach { unit, motion, .. } = approach;
        let charger = self.placed(unit);
        let fits =
            |&pose: &Pose| self.may_stand(&charger.at(charger.footprint.placed(pose))).is_ok();
        if let Some(to) = [Pose { at: vacated, ..motion.to }, motion.to].into_iter().find(fits) {
            self.relocate(table, unit, to, Gait::Charge);
        }
    }
}
