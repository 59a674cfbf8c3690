//! A charge going in, and the target's response.

use strum::{Display, EnumString, VariantArray};

use super::refusal::ensure;
use super::troops::Flags;
use super::{
    Answer, Approach, Battle, Check, Event, Gait, Purpose, Question, Refusal, Roll, Table,
};
use crate::dice::Verdict;
use crate::geometry::{Cm, EPSILON, Exact, Motion, Pose, Quarter};
use crate::rules::{Arm, Formation, Morale, Trait};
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
}

impl Impulse {
    /// Whether a unit that advances so can be support charged.
    pub(super) fn provokes(self) -> bool {
        matches!(self, Self::Order | Self::Blunder)
    }

    pub(super) fn is_blunder(self) -> bool {
        matches!(self, Self::Blunder | Self::SupportBlunder)
    }
}

/// What a unit does about a charge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Response {
    Stand,
    /// Give closing fire.
    Fire,
    Square,
    /// Ride out to meet it.
    Meet,
    /// Fall back out of its way.
    Evade,
}

/// A charge that has gone in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Charge {
    pub unit: UnitId,
    pub target: UnitId,
    /// Where the charger's centre was as it set off.
    pub from: Exact,
}

impl Battle {
    pub(super) fn charge<T: Table>(
        &mut self,
        table: &mut T,
        approach: &Approach,
        impulse: Impulse,
    ) -> Result<(), T::Stop> {
        let &Approach { unit, target, .. } = approach;
        let is_square = self[target].formation == Formation::Square;
        let face = if is_square { Quarter::Front } else { approach.face };
        self.flag(target, Flags::CHARGED_AT, true);
        table.tell(self, Event::Charged { unit, target, face, impulse });

        let mut response = Response::Stand;
        if face == Quarter::Front
            && impulse != Impulse::SweepOn
            && self.responses(target, unit).nth(1).is_some()
            && let Answer::Respond(chosen) =
                self.ask(table, Question::Response { unit: target, charger: unit })?
        {
            response = chosen;
        }
        table.tell(self, Event::Responded { unit: target, charger: unit, response });

        match response {
            Response::Stand => self.close(table, approach),
            Response::Fire => {
                if self.closing_fire(table, target, unit)? {
                    self.close(table, approach);
                }
            }
            Response::Square => self.form_square(table, approach)?,
            Response::Meet => self.meet(table, approach),
            Response::Evade => self.evade(table, approach),
        }
        Ok(())
    }

    /// The responses open to `unit` when `charger` charges its front. The first is to stand.
    pub fn responses(&self, unit: UnitId, charger: UnitId) -> impl Iterator<Item = Response> {
        let all = Response::VARIANTS.iter().copied();
        all.filter(move |&response| self.may_respond(unit, charger, response).is_ok())
    }

    /// Whether `unit` may respond so when `charger` charges its front.
    pub fn may_respond(
        &self,
        unit: UnitId,
        charger: UnitId,
        response: Response,
    ) -> Result<(), Refusal> {
        let (troops, profile) = (&self[unit], self.profile(unit));
        let is_free = troops.morale < Morale::Retreating && !troops.is_in_melee();
        ensure(is_free || response == Response::Stand, Refusal::CanOnlyStand(unit))?;
        match response {
            Response::Stand => Ok(()),
            Response::Fire => {
                self.may_fire(unit)?;
                ensure(
                    !troops.flags.contains(Flags::GAVE_CLOSING_FIRE),
                    Refusal::FiredAlready(unit),
                )
            }
            Response::Square => {
                let is_formed = matches!(troops.formation, Formation::Line | Formation::Column);
                let arms = (profile.arm, self.arm(charger));
                ensure(is_formed && arms == (Arm::Infantry, Arm::Cavalry), Refusal::NoSquare)?;
                self.may_stand(&self.in_formation(&self.placed(unit), Formation::Square))
            }
            Response::Meet => {
                let is_formed = profile.arm == Arm::Cavalry && troops.formation == Formation::Line;
                ensure(is_formed && troops.is_in_good_order(), Refusal::NoMeeting)?;
                ensure(!self.is_of_broken_brigade(unit), Refusal::BrokenBrigade(unit))
            }
            Response::Evade => {
                let is_nimble = troops.formation == Formation::Skirmish
                    || (profile.arm == Arm::Artillery && profile.has(Trait::Horse));
                ensure(is_nimble && !troops.is_disordered(), Refusal::NoEvasion)
            }
        }
    }

    /// The charger goes in, unless it is cavalry and its target a firm square.
    fn close<T: Table>(&mut self, table: &mut T, approach: &Approach) {
        let &Approach { unit, target, motion, .. } = approach;
        let is_horse = self.arm(unit) == Arm::Cavalry;
        if is_horse && self[target].is_firm_square() {
            return self.halt_short(table, approach);
        }
        self.relocate(table, unit, motion.to, Gait::Charge);
        if !(is_horse && self[target].formation == Formation::Square) {
            self.count_as_charging(Charge { unit, target, from: Exact(motion.from.centre()) });
        }
        table.tell(self, Event::Closed { unit, target });
    }

    fn count_as_charging(&mut self, charge: Charge) {
        self.flag(charge.unit, Flags::CHARGING, true);
        self.state.charges.retain(|earlier| earlier.unit != charge.unit);
        self.state.charges.push(charge);
    }

    fn halt_short<T: Table>(&mut self, table: &mut T, approach: &Approach) {
        const CLOSE_ENOUGH: Cm = 0.01;
        let &Approach { unit, target, .. } = approach;
        let motion = Motion { from: self[unit].footprint, to: approach.motion.to };
        let (short, speed) =
            (self.rules().movement.halt_short.max(CLOSE_ENOUGH), motion.top_speed());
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
        table.tell(self, Event::HaltedShort { unit, target });
    }

    fn form_square<T: Table>(&mut self, table: &mut T, approach: &Approach) -> Result<(), T::Stop> {
        let &Approach { unit, target, face, motion } = approach;
        let verdict =
            self.roll(table, &Roll::new(Purpose::Square, target, Check::new(0)).against(unit))?;
        if verdict != Verdict::Fail {
            self.take_formation(table, &self.in_formation(&self.placed(target), Formation::Square));
        }
        if verdict != Verdict::Pass {
            self.disorder(table, target);
        }
        match self.line_up(&self.placed(unit), &self.placed(target), face) {
            Some(to) => {
                self.close(table, &Approach { motion: Motion { to, ..motion }, ..*approach })
            }
            None => self.halt_short(table, approach),
        }
        Ok(())
    }

    /// The two meet half way, or as near to it as there is room.
    fn meet<T: Table>(&mut self, table: &mut T, approach: &Approach) {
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
        if self.arm(unit) == Arm::Infantry {
            self.disorder(table, unit);
        } else {
            self.count_as_charging(Charge { unit, target, from: Exact(motion.from.centre()) });
        }
        table.tell(self, Event::Closed { unit, target });
    }

    fn evade<T: Table>(&mut self, table: &mut T, approach: &Approach) {
        let &Approach { unit, target, motion, .. } = approach;
        let vacated = Pose { at: self[target].footprint.centre(), ..motion.to };
        self.fall_back(table, target, self.way_back(target, Some(unit)), Gait::Evade);
        let charger = self.placed(unit);
        let fits =
            |&pose: &Pose| self.may_stand(&charger.at(charger.footprint.placed(pose))).is_ok();
        if let Some(to) = [vacated, motion.to].into_iter().find(fits) {
            self.relocate(table, unit, to, Gait::Charge);
        }
    }
}
