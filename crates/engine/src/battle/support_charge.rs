//! The support charge: a charge in the opponent's turn, at an enemy that is advancing.

use super::blunder::Blunder;
use super::command::CommandFacts;
use super::gauntlet::Passage;
use super::house::Situation;
use super::refusal::ensure;
use super::scene::test;
use super::troops::Flags;
use super::{
    Answer, Approach, Battle, Event, Factor, Impulse, Placed, Purpose, Question, Refusal, Roll,
    Scene, Table,
};
use crate::dice::Verdict;
use crate::rules::house::{Action, Bar, SetTable};
use crate::rules::{Arm, Rules, Trait};
use crate::scenario::UnitId;

/// All that the check for a support charge depends on. A player with no positions can supply it.
#[derive(Clone, Copy, Debug)]
pub struct SupportFacts {
    /// Those of an ordinary command check by the unit's brigade commander.
    pub command: CommandFacts,
    pub arm: Arm,
    /// Whether the enemy was not to the unit's front when the enemy's turn began.
    pub outside_arc: bool,
}

/// What comes of trying a support charge.
#[derive(Clone, Copy, Debug)]
pub enum Attempt {
    Charges,
    /// It makes this blunder, and may try no more in this turn.
    Blunders(Blunder),
    Fails,
}

impl SupportFacts {
    /// `unit` tries to support charge `mover`.
    pub fn attempt<S: Scene>(
        &self,
        scene: &mut S,
        unit: UnitId,
        mover: UnitId,
    ) -> Result<Attempt, S::Stop> {
        let verdict = test(scene, unit, |rules| self.roll(rules, unit, mover))?;
        scene.tell(Event::SupportTried { unit, mover, verdict });
        Ok(match verdict {
            Verdict::Pass => Attempt::Charges,
            Verdict::Blunder => Attempt::Blunders(Blunder::roll(scene, unit)?),
            _ => Attempt::Fails,
        })
    }

    fn roll(&self, rules: &Rules, unit: UnitId, mover: UnitId) -> Roll {
        let support = &rules.support_charge;
        let has_bonus = self.command.traits.contains(Trait::Opportunist)
            && (self.arm != Arm::Infantry || support.opportunist_infantry_bonus);
        let mut check = self.command.check(rules, support.distance_factor);
        check.add_if(self.outside_arc, Factor::OutsideArc, support.outside_arc);
        check.add_if(has_bonus, Factor::Opportunist, support.opportunist);
        Roll::new(Purpose::Support, unit, check)
            .against(mover)
            .doing(Action::Charge | Action::SupportCharge)
    }
}

impl Battle {
    pub(super) fn offer_support_charge<T: Table>(
        &mut self,
        table: &mut T,
        unit: UnitId,
        mover: UnitId,
    ) -> Result<Passage, T::Stop> {
        let Ok(approach) = self.support_approach(unit, &self.placed(mover)) else {
            return Ok(Passage::Clear);
        };
        if let Some(rule) = self.requires(Action::SupportCharge, || self.between(unit, mover)) {
            self.tell_required(table, unit, rule, Action::SupportCharge);
        } else if self.ask(table, Question::SupportCharge { unit, mover })? != Answer::Try {
            return Ok(Passage::Clear);
        }
        match self.support_facts(unit, mover).attempt(&mut self.at(table), unit, mover)? {
            Attempt::Charges => {
                self.charge(table, &approach, Impulse::Support)?;
                Ok(Passage::Stopped)
            }
            Attempt::Blunders(blunder) => {
                self.flag(unit, Flags::BLUNDERED_SUPPORT, true);
                self.flag(mover, Flags::CHARGED_AT, false);
                self.blunder(table, unit, blunder, Impulse::SupportBlunder)?;
                let was_charged = self[mover].flags.contains(Flags::CHARGED_AT);
                Ok(if was_charged { Passage::Stopped } else { Passage::Disturbed })
            }
            Attempt::Fails => Ok(Passage::Clear),
        }
    }

    /// The command check for `unit` to support charge `mover`, where both now stand.
    pub fn support_roll(&self, unit: UnitId, mover: UnitId) -> Roll {
        self.prepared(unit, |rules, _| self.support_facts(unit, mover).roll(rules, unit, mover))
    }

    fn support_facts(&self, unit: UnitId, mover: UnitId) -> SupportFacts {
        SupportFacts {
            command: self.command_facts(self.commander_of(unit), unit),
            arm: self.arm(unit),
            outside_arc: !self.began_ahead_of(unit, mover),
        }
    }

    /// Whether `unit` is of a kind and in a state to support charge anyone.
    #[inline]
    pub fn may_support(&self, unit: UnitId) -> Result<(), Refusal> {
        ensure(
            self.figures(SetTable::SupportCharge, unit).support_charge.enabled,
            Refusal::SupportDisabled,
        )?;
        self.is_eager(unit, || self.situation(unit))?;
        ensure(
            !self[unit].flags.contains(Flags::BLUNDERED_SUPPORT),
            Refusal::BlunderedAlready(unit),
        )?;
        self.may_charge(unit, self[unit].formation)
    }

    #[inline]
    fn is_eager(&self, unit: UnitId, situation: impl Fn() -> Situation) -> Result<(), Refusal> {
        let is_eager = self.profile(unit).makes_support_charges()
            || self.excuses(Action::SupportCharge, Bar::Troops, &situation);
        ensure(is_eager, Refusal::NotOpportunist(unit))?;
        self.permits(Action::SupportCharge, situation)
    }

    /// The support charge that `unit` could make on an advancing enemy that had got to `mover`.
    pub fn support_approach(&self, unit: UnitId, mover: &Placed) -> Result<Approach, Refusal> {
        ensure(!self.is_held_off(unit, mover), Refusal::FirmSquare(mover.unit))?;
        if self.hooks.actions.meets(Action::SupportCharge) {
            self.is_eager(unit, || self.situation(unit).facing(Some(*mover)))?;
        }
        self.approach(&self.placed(unit), mover, self[unit].footprint.nose())
    }
}
