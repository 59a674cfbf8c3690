//! Many battles under one set of rules, in enough detail for a report.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use strum::{EnumCount, VariantArray};

use super::account::Account;
use super::{Control, Fought, Metric, Simulation, Summary};
use crate::generals::General;
use engine::battle::Purpose;
use engine::geometry::{Cm, Point};
use engine::parallel::try_in_order;
use engine::rules::Morale;
use engine::scenario::{PerSide, Scenario, SideId};

/// The squares along the longer side of the table, in a count of [`Places`].
const SQUARES: f64 = 40.0;

/// A [`Summary`] with the particulars. Its size does not grow with the number of battles.
#[derive(Clone, Debug)]
pub struct Survey {
    scenario: Arc<Scenario>,
    generals: PerSide<General>,
    seed: u64,
    pub summary: Summary,
    /// How many breaking points routed each number of further units.
    pub cascades: BTreeMap<u16, u64>,
    /// In step with the scenario's units.
    pub fates: Vec<UnitTotals>,
    pub support_charges: Places,
    pub routs: Places,
    /// For each house rule, the battles in which it applied.
    pub house_rules_used: Vec<u64>,
    rolls: [u64; Purpose::COUNT],
}

/// What became of one unit over all the battles.
#[derive(Clone, Copy, Debug, Default)]
pub struct UnitTotals {
    /// The battles that it ended at each morale, from steady to eliminated.
    pub ended: [u64; Morale::VARIANTS.len()],
    /// The men that it lost in them all.
    pub men_lost: f64,
}

/// How often something befell each side in each square of the table.
#[derive(Clone, Debug)]
pub struct Places {
    table: Point,
    counts: BTreeMap<(SideId, [u8; 2]), u64>,
}

impl Survey {
    /// Fights the battles with these numbers, and shows each in turn to `take`.
    pub fn run<E: Send>(
        simulation: Simulation<'_>,
        numbers: RangeInclusive<u64>,
        control: Control<'_>,
        mut take: impl FnMut(&Fought) -> Result<(), E> + Send,
    ) -> Result<Self, E> {
        let mut survey = Self::new(simulation);
        let planned = numbers.end().saturating_sub(*numbers.start()).saturating_add(1);
        let fight = |number| Account::of(&simulation, number);
        try_in_order(control.allow(numbers), fight, |account| {
            survey.add(&account);
            (control.progress)(survey.battles(), planned);
            take(&account.fought)
        })?;
        Ok(survey)
    }

    pub(super) fn new(Simulation { scenario, generals, seed }: Simulation<'_>) -> Self {
        let nowhere = Places { table: scenario.table, counts: BTreeMap::new() };
        Self {
            scenario: scenario.clone(),
            generals,
            seed,
            summary: Summary::new(scenario),
            cascades: BTreeMap::new(),
            fates: vec![UnitTotals::default(); scenario.units.len()],
            support_charges: nowhere.clone(),
            routs: nowhere,
            house_rules_used: vec![0; scenario.rules.house_rules.len()],
            rolls: [0; Purpose::COUNT],
        }
    }

    pub(super) fn add(&mut self, Account { fought, particulars, .. }: &Account) {
        self.summary.add(fought);
        for &size in &particulars.cascades {
            *self.cascades.entry(size).or_default() += 1;
        }
        for (fate, &(morale, men_lost)) in self.fates.iter_mut().zip(&particulars.fates) {
            fate.ended[morale as usize] += 1;
            fate.men_lost += men_lost;
        }
        self.support_charges.add(&particulars.support_charges);
        self.routs.add(&particulars.routs);
        for (rule, battles) in (0..).zip(&mut self.house_rules_used) {
            *battles += u64::from(fought.measure(Metric::HouseRule(rule)) > 0.0);
        }
        for (total, count) in self.rolls.iter_mut().zip(particulars.rolls) {
            *total += u64::from(count);
        }
    }

    /// What its battles come from.
    pub fn simulation(&self) -> Simulation<'_> {
        Simulation { scenario: &self.scenario, generals: self.generals, seed: self.seed }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn battles(&self) -> u64 {
        self.summary.battles()
    }

    /// The mean number of rolls in a battle for any of these purposes.
    pub fn rolls_for(&self, purposes: &[Purpose]) -> f64 {
        let rolls: u64 = purposes.iter().map(|&purpose| self.rolls[purpose as usize]).sum();
        rolls as f64 / self.battles() as f64
    }
}

impl Places {
    /// The side of a square.
    pub fn square(&self) -> Cm {
        self.table.max_element() / SQUARES
    }

    /// The centre of each square in which it befell a side, and how often it did.
    pub fn counts(&self) -> impl Iterator<Item = (SideId, Point, u64)> {
        self.counts.iter().map(|(&(side, square), &count)| {
            (side, (Point::from(square.map(f64::from)) + 0.5) * self.square(), count)
        })
    }

    fn add(&mut self, places: &[(SideId, Point)]) {
        let last = (self.table / self.square()).round() - 1.0;
        for &(side, at) in places {
            // What happens beyond the edge counts in the nearest square; a cast stops at 0.
            let square = (at / self.square()).min(last).to_array().map(|index| index as u8);
            *self.counts.entry((side, square)).or_default() += 1;
        }
    }
}
