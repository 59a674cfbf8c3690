//! Broken brigades, objectives, and who has won.

use std::cmp::Ordering;

use super::troops::Flags;
use super::{Battle, Event, Table};
use crate::rules::{Arm, Morale};
use crate::scenario::{PerSide, SideId, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Who won; `None` for a draw.
    pub winner: Option<SideId>,
    pub ending: Ending,
    pub turns: u16,
}

/// What decided a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ending {
    /// The loser's army broke; in a draw, both did.
    ArmyBroke,
    /// The winner held more objectives at nightfall.
    Objectives,
    /// Objectives were level at nightfall, so the holder won if there is one.
    Nightfall,
}

impl Ending {
    /// Every way in which a battle can end.
    pub const ALL: [Self; 3] = [Self::ArmyBroke, Self::Objectives, Self::Nightfall];

    /// Its name in JSON and CSV, which never changes.
    pub fn key(self) -> &'static str {
        match self {
            Self::ArmyBroke => "army-broke",
            Self::Objectives => "objectives",
            Self::Nightfall => "nightfall",
        }
    }
}

impl Battle {
    pub(super) fn break_brigades<T: Table>(&mut self, table: &mut T) {
        for brigade in self.scenario.brigades_of(self.state.active) {
            let (lost, all) = self.count(self.scenario.units_in(brigade), |unit| {
                self[unit].morale >= Morale::Retreating
                    || self[unit].casualties >= self.profile(unit).stamina
            });
            if lost * 100 > all * self.rules().victory.brigade_percent
                && !self.state.is_broken(brigade)
            {
                self.state.broken[brigade.index()] = true;
                table.tell(self, Event::BrigadeBroke(brigade));
            }
        }
    }

    /// How many units of an army are out of the fight, and how many count at all.
    pub fn army_losses(&self, side: SideId) -> (i32, i32) {
        self.count(self.scenario.units_of(side), |unit| {
            self[unit].morale >= Morale::Routed || self.is_of_broken_brigade(unit)
        })
    }

    /// Counts the lost among `units`, and all of them. Guns count only where there is nothing else,
    /// and those yet to arrive are sound.
    fn count(
        &self,
        units: impl Iterator<Item = UnitId> + Clone,
        is_lost: impl Fn(UnitId) -> bool,
    ) -> (i32, i32) {
        let is_guns = |unit| self.arm(unit) == Arm::Artillery;
        let only_guns = units.clone().all(is_guns);
        units.filter(|&unit| only_guns || !is_guns(unit)).fold((0, 0), |(lost, all), unit| {
            (lost + i32::from(!self[unit].is_awaited() && is_lost(unit)), all + 1)
        })
    }

    pub(super) fn take_objectives<T: Table>(&mut self, table: &mut T) {
        let range = self.rules().victory.objective_range;
        for (index, objective) in self.scenario.objectives.iter().enumerate() {
            let is_there = |side| {
                self.standing_near(side, objective.at, range)
                    .any(|(_, it)| it.morale == Morale::Steady)
            };
            let side = match SideId::BOTH.map(is_there) {
                [true, false] => SideId::A,
                [false, true] => SideId::B,
                _ => continue,
            };
            if self.state.objectives[index].replace(side) != Some(side) {
                table.tell(self, Event::ObjectiveTaken { objective: index as u16, side });
            }
        }
    }

    pub fn objectives_held(&self, side: SideId) -> usize {
        self.state.objectives.iter().filter(|&&holder| holder == Some(side)).count()
    }

    /// The outcome, if the game turn that is ending is the last.
    pub(super) fn judge(&self) -> Option<Outcome> {
        let turns = self.state.turn;
        let broke = PerSide::from_fn(|side| {
            let (lost, all) = self.army_losses(side);
            lost * 100 >= all * self.rules().victory.army_percent
        });
        if broke.0.contains(&true) {
            let winner = SideId::BOTH.into_iter().find(|&side| !broke[side]);
            return Some(Outcome { winner, ending: Ending::ArmyBroke, turns });
        }
        let (winner, ending) =
            match self.objectives_held(SideId::A).cmp(&self.objectives_held(SideId::B)) {
                Ordering::Greater => (Some(SideId::A), Ending::Objectives),
                Ordering::Less => (Some(SideId::B), Ending::Objectives),
                Ordering::Equal => (self.scenario.holder, Ending::Nightfall),
            };
        (turns >= self.scenario.turns).then_some(Outcome { winner, ending, turns })
    }

    /// The men that a unit has lost. This is for reports, and decides nothing.
    pub fn men_lost(&self, unit: UnitId) -> f64 {
        let (rules, troops) = (&self.rules().losses, &self[unit]);
        let in_rout =
            if troops.flags.contains(Flags::EVER_ROUTED) { rules.rout_percent } else { 0 };
        let mut percent =
            f64::from((self.casualties_ever(unit) * rules.casualty_percent + in_rout).min(100));
        if troops.morale == Morale::Eliminated && !troops.flags.contains(Flags::LEFT_TABLE) {
            percent += (100.0 - percent) * f64::from(rules.elimination_percent) / 100.0;
        }
        f64::from(self.scenario[unit].men) * percent / 100.0
    }
}
