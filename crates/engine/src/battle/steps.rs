//! Carrying out the steps of an order.

use smallvec::SmallVec;

use super::refusal::ensure;
use super::support_charge::Passage;
use super::troops::Flags;
use super::{Battle, Event, Gait, Impulse, Placed, Refusal, Steps, Table};
use crate::geometry::{Motion, Pose};
use crate::rules::Formation;
use crate::scenario::UnitId;

/// One step of an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Go towards this place and facing, as far as one move allows.
    Go(Pose),
    /// Change formation on the spot.
    Form(Formation),
    /// Charge this enemy, which ends the order.
    Charge(UnitId),
}

/// One unit's order, while it is being carried out.
#[derive(Clone, Debug)]
pub(super) struct Errand {
    /// The unit as the order began.
    pub start: Placed,
    pub impulse: Impulse,
    /// The steps that it is to take.
    pub steps: Steps,
    /// The enemies that have had their chance to support charge it.
    pub offered: SmallVec<[UnitId; 8]>,
}

impl Errand {
    pub fn new(start: Placed, impulse: Impulse, steps: &[Step]) -> Self {
        Self { start, impulse, steps: steps.iter().copied().collect(), offered: SmallVec::new() }
    }
}

/// What a step would come to, if nothing interrupted it.
#[derive(Clone, Copy, Debug)]
pub struct Rehearsal {
    /// The unit after the step.
    pub end: Placed,
    /// What would cut the step short, or prevent it.
    pub hindrance: Option<Refusal>,
}

impl Battle {
    pub(super) fn carry_out<T: Table>(
        &mut self,
        table: &mut T,
        unit: UnitId,
        steps: &[Step],
    ) -> Result<(), T::Stop> {
        let mut errand = Errand::new(self.placed(unit), Impulse::Order, steps);
        // The target of a charge that will reach it responds, and so lets the steps before it pass.
        if let [_, .., Step::Charge(target)] = *steps
            && self.may_support(target).is_ok()
            && self.rehearse(unit, steps).last().is_some_and(|charge| charge.hindrance.is_none())
        {
            errand.offered.push(target);
        }
        for &step in steps {
            if self.take_step(table, &mut errand, step)? == Passage::Stopped {
                break;
            }
        }
        Ok(())
    }

    /// Takes one step, giving the enemy its chances to support charge.
    pub(super) fn take_step<T: Table>(
        &mut self,
        table: &mut T,
        errand: &mut Errand,
        mut step: Step,
    ) -> Result<Passage, T::Stop> {
        let unit = errand.start.unit;
        // An enemy's blunder can change the ground ahead, and then the rest is planned afresh.
        loop {
            // A unit of a group may have been charged while it waited for its turn to move.
            let was_charged =
                errand.impulse.provokes() && self[unit].flags.contains(Flags::CHARGED_AT);
            if was_charged || !self[unit].is_standing() || self[unit].is_in_melee() {
                return Ok(Passage::Stopped);
            }
            let passage = match step {
                Step::Go(ref mut goal) => self.go(table, errand, goal)?,
                Step::Form(formation) => self.form(table, errand, formation)?,
                Step::Charge(target) => self.charge_step(table, errand, target)?,
            };
            if passage != Passage::Disturbed {
                return Ok(passage);
            }
        }
    }

    /// Brings `goal` in to where this step ends, so that taking it up again gains no ground.
    fn go<T: Table>(
        &mut self,
        table: &mut T,
        errand: &mut Errand,
        goal: &mut Pose,
    ) -> Result<Passage, T::Stop> {
        let unit = errand.start.unit;
        let stride = self.stride(&self.placed(unit), *goal, errand.impulse);
        *goal = stride.motion.to;
        if stride.motion.to == stride.motion.from.pose {
            if let Some(refusal) = stride.hindrance {
                table.tell(self, Event::Balked { unit, refusal });
            }
            return Ok(Passage::Clear);
        }
        let passage = self.run_gauntlet(table, errand, stride.motion, None)?;
        if passage == Passage::Clear {
            self.relocate(table, unit, stride.motion.to, Gait::Step);
        }
        Ok(passage)
    }

    fn form<T: Table>(
        &mut self,
        table: &mut T,
        errand: &mut Errand,
        formation: Formation,
    ) -> Result<Passage, T::Stop> {
        let placed = self.placed(errand.start.unit);
        let on_the_spot = Motion { from: placed.footprint, to: placed.footprint.pose };
        let passage = self.run_gauntlet(table, errand, on_the_spot, None)?;
        if passage == Passage::Clear {
            match self.reformed(&placed, formation) {
                Ok(formed) => self.take_formation(table, &formed),
                Err(refusal) => table.tell(self, Event::Balked { unit: placed.unit, refusal }),
            }
        }
        Ok(passage)
    }

    fn charge_step<T: Table>(
        &mut self,
        table: &mut T,
        errand: &mut Errand,
        target: UnitId,
    ) -> Result<Passage, T::Stop> {
        let unit = errand.start.unit;
        let origin = errand.start.footprint.nose();
        let approach = match self.approach(&self.placed(unit), &self.placed(target), origin) {
            Ok(approach) => approach,
            Err(refusal) => {
                table.tell(self, Event::Balked { unit, refusal });
                return Ok(Passage::Stopped);
            }
        };
        let passage = self.run_gauntlet(table, errand, approach.motion, Some(target))?;
        if passage != Passage::Clear {
            return Ok(passage);
        }
        self.charge(table, &approach, errand.impulse)?;
        Ok(Passage::Stopped)
    }

    /// What each of `steps` would come to, were `unit` to take them all now and nobody else move.
    pub fn rehearse(&self, unit: UnitId, steps: &[Step]) -> impl Iterator<Item = Rehearsal> {
        let start = self.placed(unit);
        steps.iter().scan(start, move |placed, &step| {
            let done = |end| (end, None);
            let (end, hindrance) = match step {
                Step::Go(goal) => {
                    let stride = self.stride(placed, goal, Impulse::Order);
                    Ok((placed.at(stride.motion.end()), stride.hindrance))
                }
                Step::Form(formation) => self.reformed(placed, formation).map(done),
                Step::Charge(target) => self
                    .approach(placed, &self.placed(target), start.footprint.nose())
                    .map(|approach| done(placed.at(approach.motion.end()))),
            }
            .unwrap_or_else(|refusal| (*placed, Some(refusal)));
            *placed = end;
            Some(Rehearsal { end, hindrance })
        })
    }

    /// Whether `steps` make sense for `unit`, wherever it and the enemy may be by then.
    pub(super) fn may_intend(&self, unit: UnitId, steps: &[Step]) -> Result<(), Refusal> {
        ensure(!steps.is_empty(), Refusal::BadSteps)?;
        let mut formation = self[unit].formation;
        for (index, &step) in steps.iter().enumerate() {
            match step {
                Step::Go(_) => {}
                Step::Form(new) => {
                    let can_form = new != formation && self.profile(unit).can_form(new);
                    ensure(can_form, Refusal::CannotForm(new))?;
                    formation = new;
                }
                Step::Charge(target) => {
                    ensure(index + 1 == steps.len(), Refusal::BadSteps)?;
                    self.may_charge(unit, formation)?;
                    self.is_target(unit, target)?;
                }
            }
        }
        Ok(())
    }
}
