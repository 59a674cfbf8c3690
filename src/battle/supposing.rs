//! Positions for "what if" questions. Each is a copy that plays only the beats asked about.

use super::breaking_point::Source;
use super::fire::Volley;
use super::troops::Flags;
use super::turn::Beat;
use super::{Battle, Impulse, Order, Placed, Refusal, Roll, Step, Steps, Table};
use crate::dice::Verdict;
use crate::geometry::Cm;
use crate::rules::Morale;
use crate::scenario::{CommanderId, SideId, UnitId};

/// What is supposed to happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Supposition {
    Charge {
        unit: UnitId,
        target: UnitId,
    },
    /// The melee that this unit is in is fought.
    Melee(UnitId),
    Volley {
        unit: UnitId,
        target: UnitId,
    },
}

impl Battle<'_> {
    /// `unit` charges `target` from where it stands, and one round is fought with its break tests.
    pub fn supposing_charge(&self, unit: UnitId, target: UnitId) -> Result<Self, Refusal> {
        self.direct_approach(unit, target)?;
        let beats = [Supposition::Melee(unit), Supposition::Charge { unit, target }];
        Ok(self.supposing(unit, beats.map(Beat::Suppose)))
    }

    /// `unit` fires at `target`, which then takes any break test that it must.
    pub fn supposing_volley(&self, unit: UnitId, target: UnitId) -> Result<Self, Refusal> {
        self.volley(unit, target)?;
        Ok(self.supposing(
            unit,
            [Beat::TestsForFire, Beat::Suppose(Supposition::Volley { unit, target })],
        ))
    }

    /// The command check, were it their side's turn and `commander` to order `units` to move.
    pub fn supposing_order(
        &self,
        commander: CommanderId,
        units: &[UnitId],
    ) -> Result<Roll, Refusal> {
        let mut battle = self.clone();
        battle.state.active = self.scenario[commander].side;
        let steps = |unit| [Step::Go(self[unit].footprint.pose)].into_iter().collect();
        let moves = units.iter().map(|&unit: &UnitId| (unit, steps(unit))).collect();
        battle.may_give(&Order { commander, moves })?;
        self.order_roll(commander, units.iter().copied()).ok_or(Refusal::BadSteps)
    }

    /// `units` have routed where they stand, and nothing has yet come of it.
    pub fn supposing_routs(&self, units: &[UnitId]) -> Result<Self, Refusal> {
        let mut battle = self.clone();
        battle.state.agenda.clear();
        battle.state.opening = Vec::new();
        for &unit in units {
            self.is_at_least(unit, Morale::Routed)?;
            if battle.state.sources.iter().all(|source| source.unit != unit) {
                battle.add_source(unit);
            }
            battle.break_contacts(unit);
            battle.troops_mut(unit).morale = self.morale_when_broken(unit);
        }
        Ok(battle)
    }

    /// A unit stands as `placed` instead, in whatever formation that is.
    pub fn supposing_placed(&self, placed: &Placed) -> Self {
        let mut battle = self.clone();
        battle.occupy(placed);
        battle
    }

    /// Takes off the table each sound brigade that has nobody within `range` of `unit`, so that the
    /// fight about it can be played alone. Like troops yet to arrive, they still count as sound.
    pub fn suppose_only_near(&mut self, unit: UnitId, range: Cm) {
        let (scenario, centre) = (self.scenario, self[unit].footprint);
        for brigade in SideId::BOTH.into_iter().flat_map(|side| scenario.brigades_of(side)) {
            let mut units = scenario.units_in(brigade);
            if self.state.is_broken(brigade)
                || units.any(|it| {
                    self[it].morale < Morale::Routed && self[it].footprint.is_within(&centre, range)
                })
            {
                continue;
            }
            for absent in scenario.units_in(brigade) {
                if self[absent].morale < Morale::Routed {
                    self.break_contacts(absent);
                    self.state.charges.retain(|it| ![it.unit, it.target].contains(&absent));
                    self.flag(absent, Flags::AWAITED | Flags::SET_ASIDE, true);
                }
            }
        }
    }

    /// The order to `unit` has been passed, and the next beat is its carrying out `steps`.
    pub fn supposing_steps(&self, unit: UnitId, steps: Steps) -> Self {
        let mut battle = self.clone();
        battle.flag(unit, Flags::CHARGED_AT, false);
        battle.state.agenda = vec![Beat::CarryOut(unit, steps)];
        battle
    }

    /// `unit` takes one reactivity test of the breaking point, and nothing follows from it.
    pub fn suppose_test(&mut self, unit: UnitId) {
        self.suppose_next(unit, [Beat::Waver { unit, source: unit }]);
    }

    /// The verdict of `roll`, with any re-roll, were `table` to make it now.
    pub fn supposing_roll<T: Table>(&self, table: &mut T, roll: &Roll) -> Result<Verdict, T::Stop> {
        self.clone().roll(table, roll)
    }

    /// The sources that a breaking point would begin with, were it taken now.
    pub fn opening_sources(&mut self) -> Vec<Source> {
        self.add_standing_routs();
        std::mem::take(&mut self.state.sources)
    }

    /// The tests of a breaking point are taken, up to where units would move.
    #[cfg(test)]
    pub fn supposing_breaking_point(&self) -> Self {
        let mut battle = self.clone();
        battle.begin_breaking_point();
        battle
    }

    /// When all that is supposed has been played, the melee that `unit` is in is fought again.
    #[cfg(test)]
    pub fn suppose_another_round(&mut self, unit: UnitId) {
        self.state.agenda.insert(0, Beat::Suppose(Supposition::Melee(unit)));
    }

    /// Whether all that was supposed has been played.
    pub fn is_played_out(&self) -> bool {
        matches!(self.state.agenda[..], [] | [Beat::Settle])
    }

    fn supposing<const N: usize>(&self, unit: UnitId, last_first: [Beat; N]) -> Self {
        let mut battle = self.clone();
        battle.suppose_next(unit, last_first);
        battle
    }

    fn suppose_next<const N: usize>(&mut self, unit: UnitId, last_first: [Beat; N]) {
        self.state.active = self.side(unit);
        self.state.agenda = last_first.into();
        self.state.opening = Vec::new();
        self.state.fighters.clear();
    }

    pub(super) fn suppose<T: Table>(
        &mut self,
        table: &mut T,
        supposition: Supposition,
    ) -> Result<(), T::Stop> {
        match supposition {
            Supposition::Charge { unit, target } => match self.direct_approach(unit, target) {
                Ok(approach) => self.charge(table, &approach, Impulse::Order),
                Err(_) => Ok(()),
            },
            Supposition::Melee(unit) => {
                self.begin_melees(Some(unit));
                Ok(())
            }
            Supposition::Volley { unit, target } => {
                let distance = Some(self[unit].footprint.distance(&self[target].footprint));
                self.shoot(table, &Volley { unit, target, distance })
            }
        }
    }
}
