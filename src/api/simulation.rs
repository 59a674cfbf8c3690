use std::ops::RangeInclusive;

use engine::battle;
use lab::study;

use super::measure::Estimate;
use super::{Facade, facade};
use crate::{General, Metric, Scenario, SideId};

/// The battles that two generals fight over a scenario with the dice of one seed.
///
/// Battles are numbered from 1. In one version of this crate, a seed and a number give the same
/// battle on any machine, whether it is fought alone or among others.
#[derive(Clone, Copy, Debug)]
pub struct Simulation<'a>(pub(super) study::Simulation<'a>);

/// A battle that has been fought to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Fought(study::Fought);

/// What many battles add up to. Its size does not depend on how many there were.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary(pub(super) study::Summary);

facade! {
    /// What decided a battle.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Ending for battle::Ending {
        /// The loser's army broke; in a draw, both did.
        ArmyBroke,
        /// The winner held more objectives at nightfall.
        Objectives,
        /// Objectives were level at nightfall, so the holder won if there is one.
        Nightfall,
    }
}

impl<'a> Simulation<'a> {
    /// The battles of `seed`, with `generals` in the order of the scenario's sides.
    pub fn new(scenario: &'a Scenario, generals: [General; 2], seed: u64) -> Self {
        Self(study::Simulation::new(&scenario.inner, generals.map(General::inner), seed))
    }

    /// Fights the battle with this number.
    pub fn fight(&self, number: u64) -> Fought {
        Fought(self.0.fight(number))
    }

    /// Fights the battles with these numbers, and sums them up.
    ///
    /// It works on all cores, or in the `rayon` pool that it is called from. The summary is the
    /// same to the last bit on any number of threads.
    pub fn run(&self, numbers: RangeInclusive<u64>) -> Summary {
        Summary(self.0.run(numbers))
    }
}

impl Fought {
    /// Its number among the battles of its seed.
    pub fn number(&self) -> u64 {
        self.0.number
    }

    /// Who won; `None` for a draw.
    pub fn winner(&self) -> Option<SideId> {
        self.0.outcome.winner.map(SideId::of)
    }

    /// What decided it.
    pub fn ending(&self) -> Ending {
        Ending::of(self.0.outcome.ending)
    }

    /// The game turns that were played.
    pub fn turns(&self) -> u16 {
        self.0.outcome.turns
    }

    /// The value of `metric` in this battle.
    pub fn measure(&self, metric: Metric) -> f64 {
        self.0.measure(metric.inner())
    }
}

impl Summary {
    /// How many battles were fought.
    pub fn battles(&self) -> u64 {
        self.0.battles()
    }

    /// How many of them `side` won.
    pub fn wins(&self, side: SideId) -> u64 {
        self.0.wins(side.inner())
    }

    /// How many of them were drawn.
    pub fn draws(&self) -> u64 {
        self.0.draws()
    }

    /// The mean of `metric` for each battle. For a win or a draw that is its chance, from 0 to 1.
    ///
    /// The interval is Wilson's for a chance, and otherwise Student's. A house rule that the
    /// scenario lacks has the mean of an empty sample.
    pub fn mean(&self, metric: Metric) -> Estimate {
        Estimate(self.0.mean(metric.inner()))
    }
}
