//! What many battles add up to, in enough detail for a report.

use std::collections::BTreeMap;
use std::iter::zip;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use super::{Account, Metric, Summary};
use crate::stats::Sum;
use engine::battle::Purpose;
use engine::geometry::{Cm, Point};
use engine::rules::Morale;
use engine::scenario::{Scenario, SideId};

/// The squares along the longer side of the table, in a count of [`Places`].
const SQUARES: f64 = 40.0;

/// A [`Summary`] with the particulars. Its size does not grow with the number of battles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Totals {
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UnitTotals {
    /// The battles that it ended at each morale, from steady to eliminated.
    pub ended: [u64; Morale::VARIANTS.len()],
    /// The men that it lost in them all.
    pub men_lost: Sum,
}

/// How often something befell each side in each square of the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Places {
    table: Point,
    counts: BTreeMap<(SideId, [u8; 2]), u64>,
}

impl Totals {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let nowhere = Places { table: scenario.table, counts: BTreeMap::new() };
        Self {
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
            fate.men_lost.add(men_lost);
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

    /// Takes in `later` battles of the same scenario.
    pub(super) fn merge(&mut self, later: &Self) {
        self.summary.merge(&later.summary);
        add_by_key(&mut self.cascades, &later.cascades);
        for (fate, more) in zip(&mut self.fates, &later.fates) {
            add_in_step(&mut fate.ended, &more.ended);
            fate.men_lost.merge(more.men_lost);
        }
        add_by_key(&mut self.support_charges.counts, &later.support_charges.counts);
        add_by_key(&mut self.routs.counts, &later.routs.counts);
        add_in_step(&mut self.house_rules_used, &later.house_rules_used);
        add_in_step(&mut self.rolls, &later.rolls);
    }

    /// The mean number of rolls in a battle for any of these purposes.
    pub fn rolls_for(&self, purposes: &[Purpose]) -> f64 {
        let rolls: u64 = purposes.iter().map(|&purpose| self.rolls[purpose as usize]).sum();
        rolls as f64 / self.summary.battles() as f64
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

fn add_in_step(counts: &mut [u64], more: &[u64]) {
    zip(counts, more).for_each(|(count, more)| *count += more);
}

fn add_by_key<K: Copy + Ord>(counts: &mut BTreeMap<K, u64>, more: &BTreeMap<K, u64>) {
    more.iter().for_each(|(&key, more)| *counts.entry(key).or_default() += more);
}
