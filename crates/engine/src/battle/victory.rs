//! Broken brigades, objectives, and who has won.

use serde::{Deserialize, Serialize};

use std::cmp::Ordering;

use super::troops::Flags;
use super::{Battle, Event, Table, Troops};
use crate::rules::house::{SetTable, When};
use crate::rules::{Arm, Loss, Morale, Victory};
use crate::scenario::{BrigadeId, PerSide, SideId, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// Who won; `None` for a draw.
    pub winner: Option<SideId>,
    pub ending: Ending,
    pub turns: u16,
}

/// What decided a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Ending {
    /// The loser's army broke; in a draw, both did.
    ArmyBroke,
    /// The winner held the greater worth of objectives at nightfall.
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
            if self.slack(brigade) < 0.0 {
                self.break_brigade(table, brigade);
            }
        }
    }

    /// The weight of units that `brigade` can still lose without breaking.
    pub fn slack(&self, brigade: BrigadeId) -> f64 {
        let (lost, all) =
            self.weigh(self.scenario.units_in(brigade), |unit| self.is_lost_to_brigade(unit));
        (all * f64::from(self.rules().victory.brigade_percent) - lost * 100.0) / 100.0
    }

    /// What `unit` counts for in its brigade.
    #[inline]
    pub fn weight(&self, unit: UnitId) -> f64 {
        let comrades = self.scenario.units_in(self.scenario[unit].brigade);
        if self.counts_among(unit, comrades) { self.victory_rules(unit).weight } else { 0.0 }
    }

    pub(super) fn break_brigade<T: Table>(&mut self, table: &mut T, brigade: BrigadeId) {
        if !std::mem::replace(&mut self.state.broken[brigade.index()], true) {
            table.tell(self, Event::BrigadeBroke(brigade));
            self.raise_for(When::BrigadeBroken, self.scenario.units_in(brigade));
        }
    }

    #[inline]
    pub fn is_lost_to_brigade(&self, unit: UnitId) -> bool {
        let Troops { morale, casualties, .. } = self[unit];
        match self.victory_rules(unit).lost_when {
            Loss::Shaken => morale >= Morale::Shaken,
            Loss::Spent => morale >= Morale::Retreating || casualties >= self.profile(unit).stamina,
            Loss::Retreating => morale >= Morale::Retreating,
            Loss::Routed => morale >= Morale::Routed,
            Loss::Eliminated => morale == Morale::Eliminated,
        }
    }

    fn is_lost_to_army(&self, unit: UnitId) -> bool {
        self[unit].morale >= Morale::Routed || self.is_of_broken_brigade(unit)
    }

    #[inline]
    fn victory_rules(&self, unit: UnitId) -> &Victory {
        &self.figures(SetTable::Victory, unit).victory
    }

    /// How many units of an army are out of the fight, and how many count at all.
    pub fn army_losses(&self, side: SideId) -> (i32, i32) {
        let counted = self.those_that_count(self.scenario.units_of(side));
        counted.fold((0, 0), |(lost, all), unit| {
            (lost + i32::from(!self[unit].is_awaited() && self.is_lost_to_army(unit)), all + 1)
        })
    }

    /// The weight of the lost among `units`, and of all of them. Those yet to arrive are sound.
    fn weigh(
        &self,
        units: impl Iterator<Item = UnitId> + Clone,
        is_lost: impl Fn(UnitId) -> bool,
    ) -> (f64, f64) {
        self.those_that_count(units).fold((0.0, 0.0), |(lost, all), unit| {
            let weight = self.victory_rules(unit).weight;
            (lost + weight * f64::from(!self[unit].is_awaited() && is_lost(unit)), all + weight)
        })
    }

    fn those_that_count(
        &self,
        units: impl Iterator<Item = UnitId> + Clone,
    ) -> impl Iterator<Item = UnitId> {
        units.clone().filter(move |&unit| self.counts_among(unit, units.clone()))
    }

    /// Guns count only where there is nothing else, unless the rules say that they do.
    #[inline]
    fn counts_among(&self, unit: UnitId, mut units: impl Iterator<Item = UnitId>) -> bool {
        let is_guns = |unit| self.arm(unit) == Arm::Artillery;
        !is_guns(unit) || self.victory_rules(unit).guns_count || units.all(is_guns)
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

    /// The worth of the objectives that `side` holds.
    pub fn objectives_held(&self, side: SideId) -> u32 {
        self.scenario.worth_held(&self.state.objectives, side)
    }

    /// The outcome, if the game turn that is ending is the last.
    pub(super) fn judge(&self) -> Option<Outcome> {
        let turns = self.state.turn;
        let broke = PerSide::from_fn(|side| {
            let (lost, all) =
                self.weigh(self.scenario.units_of(side), |it| self.is_lost_to_army(it));
            self.state.ledger.beaten[side]
                || (lost > 0.0 && lost * 100.0 >= all * f64::from(self.scenario.break_point(side)))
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
