//! A scenario, two generals and a seed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::fought::Tally;
use super::{Fought, Summary};
use crate::generals::{Duel, General, Policy, Watcher};
use engine::SeededDice;
use engine::battle::{Outcome, Playable};
use engine::parallel::in_order;
use engine::scenario::{PerSide, Scenario};

/// The battles that two generals fight over a scenario with the dice of one seed.
///
/// Battles are numbered from 1. In one version of this crate, a seed and a number give the same
/// battle on any machine, whether it is fought alone or among others.
#[derive(Clone, Copy, Debug)]
pub struct Simulation<'a> {
    pub scenario: &'a Arc<Scenario>,
    pub generals: PerSide<General>,
    pub seed: u64,
}

impl<'a> Simulation<'a> {
    /// The battles of `seed`, with `generals` in the order of the scenario's sides.
    pub fn new(scenario: &'a Arc<Scenario>, generals: [General; 2], seed: u64) -> Self {
        Self { scenario, generals: PerSide(generals), seed }
    }

    pub fn fight(&self, number: u64) -> Fought {
        let mut tally = Tally::default();
        let outcome = self.watch(number, &mut tally);
        Fought { number, outcome, tally }
    }

    /// Fights the battles with these numbers, and sums them up.
    ///
    /// It works on all cores, or in the `rayon` pool that it is called from. The summary is the
    /// same to the last bit on any number of threads.
    pub fn run(&self, numbers: RangeInclusive<u64>) -> Summary {
        let mut summary = Summary::new(self.scenario);
        in_order(numbers, |number| self.fight(number), |fought| summary.add(&fought));
        summary
    }

    /// Fights the battle with this number before `watcher`.
    pub fn watch(&self, number: u64, watcher: &mut dyn Watcher) -> Outcome {
        self.watch_with(&self.generals, number, watcher)
    }

    /// The same with others in place of its generals.
    pub(super) fn watch_with(
        &self,
        players: &PerSide<impl Policy>,
        number: u64,
        watcher: &mut dyn Watcher,
    ) -> Outcome {
        let dice = SeededDice::new(self.scenario, self.seed, number);
        Duel::new(players, dice, watcher).play(&mut Playable::new(self.scenario.measured()))
    }
}
