//! What a unit may do about a charge.

use strum::{Display, EnumString, VariantArray};

use super::refusal::ensure;
use super::troops::Flags;
use super::{Answer, Approach, Battle, Question, Refusal, Table};
use crate::geometry::Quarter;
use crate::rules::house::{Action, Actions, Bar, When};
use crate::rules::{Arm, Formation, Morale, Trait};
use crate::scenario::UnitId;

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

impl Response {
    /// What house rules call it.
    fn action(self) -> Option<Action> {
        match self {
            Self::Stand => None,
            Self::Fire => Some(Action::ClosingFire),
            Self::Square => Some(Action::FormSquare),
            Self::Meet => Some(Action::Meet),
            Self::Evade => Some(Action::Evade),
        }
    }

    /// That, with all else that it is.
    pub(super) fn actions(self) -> Actions {
        let own = self.action().map_or(Actions::NONE, |it| it | Action::Respond);
        match self {
            Self::Fire => own | Action::Fire,
            Self::Square => own | Action::Form,
            _ => own,
        }
    }
}

impl Battle {
    /// Has the target of `approach` settle on its response.
    pub(super) fn choose_response<T: Table>(
        &mut self,
        table: &mut T,
        approach: &Approach,
    ) -> Result<Response, T::Stop> {
        let &Approach { unit: charger, target: unit, .. } = approach;
        self.flag(unit, Flags::OUTFLANKED, self.outflanks(approach));
        let mut open = self.responses(unit, charger);
        let (mut response, has_choice) =
            (open.next().unwrap_or(Response::Stand), open.next().is_some());
        drop(open);
        if has_choice
            && let Answer::Respond(chosen) =
                self.ask(table, Question::Response { unit, charger })?
        {
            response = chosen;
        }
        self.flag(unit, Flags::OUTFLANKED, false);
        let Some(action) = response.action() else { return Ok(response) };
        if let Some(rule) = self.requires(action, || self.between(unit, charger)) {
            self.tell_required(table, unit, rule, action);
        }
        let upshot = self.interrupt(table, When::Responding, |it| {
            it.between(unit, charger).doing(response.actions())
        })?;
        Ok(if upshot.is_cancelled { Response::Stand } else { response })
    }

    /// Whether `approach` strikes a flank or a rear. A square has neither.
    pub(super) fn outflanks(&self, approach: &Approach) -> bool {
        approach.face != Quarter::Front && self[approach.target].formation != Formation::Square
    }

    /// The responses open to `unit` when `charger` charges it: in front, unless such a charge is
    /// under way. The first is to stand, unless a house rule requires another.
    pub fn responses(&self, unit: UnitId, charger: UnitId) -> impl Iterator<Item = Response> {
        let all = Response::VARIANTS.iter().copied();
        all.filter(move |&response| self.may_respond(unit, charger, response).is_ok())
    }

    /// Whether that is one of them.
    pub fn may_respond(
        &self,
        unit: UnitId,
        charger: UnitId,
        response: Response,
    ) -> Result<(), Refusal> {
        self.may_answer(unit, charger, response, self.is_outflanked(unit))
    }

    /// Whether the charge that `unit` is to respond to strikes its flank or rear.
    pub fn is_outflanked(&self, unit: UnitId) -> bool {
        self[unit].flags.contains(Flags::OUTFLANKED)
    }

    /// Whether the target of `approach` could respond so to it.
    pub fn may_respond_to(&self, approach: &Approach, response: Response) -> Result<(), Refusal> {
        self.may_answer(approach.target, approach.unit, response, self.outflanks(approach))
    }

    fn may_answer(
        &self,
        unit: UnitId,
        charger: UnitId,
        response: Response,
        is_outflanked: bool,
    ) -> Result<(), Refusal> {
        self.can_answer(unit, charger, response, is_outflanked)?;
        if self.hooks.actions == Actions::NONE {
            return Ok(());
        }
        let demand = |other: Response| {
            let action = other.action()?;
            let rule = self.requires(action, || self.between(unit, charger))?;
            self.can_answer(unit, charger, other, is_outflanked).ok()?;
            Some(Refusal::Required { unit, rule, action })
        };
        match Response::VARIANTS.iter().find_map(|&other| demand(other)) {
            Some(refusal) if demand(response).is_none() => Err(refusal),
            _ => Ok(()),
        }
    }

    /// The same, were nothing required.
    fn can_answer(
        &self,
        unit: UnitId,
        charger: UnitId,
        response: Response,
        is_outflanked: bool,
    ) -> Result<(), Refusal> {
        let Some(action) = response.action() else { return Ok(()) };
        let (troops, arm, situation) =
            (&self[unit], self.arm(unit), || self.between(unit, charger));
        let holds = |is_so: bool, bar| is_so || self.excuses(action, bar, situation);
        let is_free = troops.morale < Morale::Retreating && !troops.is_in_melee();
        ensure(is_free && holds(!is_outflanked, Bar::Flank), Refusal::CanOnlyStand(unit))?;
        let is_formed = matches!(troops.formation, Formation::Line | Formation::Column);
        match response {
            Response::Stand => {}
            Response::Fire => {
                self.is_ready(unit, troops.formation, situation)?;
                ensure(
                    holds(!troops.flags.contains(Flags::GAVE_CLOSING_FIRE), Bar::Repeat),
                    Refusal::FiredAlready(unit),
                )?;
            }
            Response::Square => {
                let can_form = arm == Arm::Infantry
                    && troops.formation != Formation::Square
                    && holds(is_formed, Bar::Formation);
                ensure(
                    can_form && holds(self.arm(charger) == Arm::Cavalry, Bar::Troops),
                    Refusal::NoSquare,
                )?;
                self.may_stand(&self.in_formation(&self.placed(unit), Formation::Square))?;
            }
            Response::Meet => {
                let is_fit = holds(troops.morale == Morale::Steady, Bar::Morale)
                    && holds(!troops.is_disordered(), Bar::Disorder);
                ensure(
                    is_formed && holds(arm == Arm::Cavalry, Bar::Troops) && is_fit,
                    Refusal::NoMeeting,
                )?;
                ensure(!self.is_of_broken_brigade(unit), Refusal::BrokenBrigade(unit))?;
            }
            Response::Evade => {
                let is_nimble = troops.formation == Formation::Skirmish
                    || (arm == Arm::Artillery && self.profile(unit).has(Trait::Horse));
                ensure(
                    holds(is_nimble, Bar::Troops) && holds(!troops.is_disordered(), Bar::Disorder),
                    Refusal::NoEvasion,
                )?;
            }
        }
        self.permits(response.actions(), situation)
    }
}
