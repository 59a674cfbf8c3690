//! Many battles under one set of rules.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Account, Control, Fought, Simulation, Totals};
use crate::generals::General;
use engine::parallel::try_in_order;
use engine::scenario::{PerSide, Scenario};

/// Some battles of a [`Simulation`], and what they add up to.
#[derive(Clone, Debug)]
pub struct Survey {
    /// As it was given. With the measures of others, its text might not be sound.
    pub(super) given: Arc<Scenario>,
    scenario: Arc<Scenario>,
    generals: PerSide<General>,
    seed: u64,
    pub totals: Totals,
}

impl Survey {
    /// Fights the battles with these numbers, and shows each in turn to `take`.
    pub fn run<E: Send>(
        simulation: Simulation<'_>,
        numbers: RangeInclusive<u64>,
        control: Control<'_>,
        mut take: impl FnMut(&Fought) -> Result<(), E> + Send,
    ) -> Result<Self, E> {
        let mut survey = Self::new(simulation, &[]);
        let planned = numbers.end().saturating_sub(*numbers.start()).saturating_add(1);
        if let Some(cluster) = control.cluster {
            for shard in cluster.fight(simulation, &[], numbers) {
                survey.totals.merge(&shard.base);
                (control.progress)(survey.battles(), planned);
                shard.battles.iter().try_for_each(|kept| take(&kept.base))?;
            }
            return Ok(survey);
        }
        let fight = |number| Account::of(&simulation, number);
        try_in_order(control.allow(numbers), fight, |account| {
            survey.totals.add(&account);
            (control.progress)(survey.battles(), planned);
            take(&account.fought)
        })?;
        Ok(survey)
    }

    /// No battles yet. It counts the measures of `others` too.
    pub(super) fn new(simulation: Simulation<'_>, others: &[Arc<Scenario>]) -> Self {
        let Simulation { scenario: given, generals, seed } = simulation;
        let scenario = others.iter().fold(given.clone(), |it, other| it.with_measures_of(other));
        Self { given: given.clone(), totals: Totals::new(&scenario), scenario, generals, seed }
    }

    /// What its battles come from.
    pub fn simulation(&self) -> Simulation<'_> {
        Simulation { scenario: &self.scenario, generals: self.generals, seed: self.seed }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn battles(&self) -> u64 {
        self.totals.summary.battles()
    }
}
