//! What many battles add up to.

use std::collections::BTreeMap;
use std::iter::zip;

use serde::{Deserialize, Serialize};

use super::{Fought, Metric};
use crate::stats::{Estimate, Sample};
use engine::battle::Ending;
use engine::scenario::{Scenario, SideId};

/// What many battles add up to. Its size does not depend on how many there were.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    samples: Vec<(Metric, Sample)>,
    endings: BTreeMap<(Option<SideId>, Ending), Ended>,
    ended_on_turn: Vec<u64>,
}

/// The battles that had one winner and one ending.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ended {
    pub winner: Option<SideId>,
    pub ending: Ending,
    pub battles: u64,
    /// The number of the first of them.
    pub example: u64,
}

impl Summary {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            samples: Metric::all(scenario).map(|metric| (metric, Sample::default())).collect(),
            endings: BTreeMap::new(),
            ended_on_turn: vec![0; scenario.turns.into()],
        }
    }

    pub fn add(&mut self, fought: &Fought) {
        for (metric, sample) in &mut self.samples {
            sample.add(fought.measure(*metric));
        }
        let (winner, ending) = (fought.outcome.winner, fought.outcome.ending);
        let first = Ended { winner, ending, battles: 0, example: fought.number };
        self.endings.entry((winner, ending)).or_insert(first).battles += 1;
        self.ended_on_turn[usize::from(fought.outcome.turns) - 1] += 1;
    }

    /// Takes in `later` battles of the same scenario.
    pub(super) fn merge(&mut self, later: &Self) {
        zip(&mut self.samples, &later.samples).for_each(|((_, all), (_, more))| all.merge(more));
        for (&key, &more) in &later.endings {
            self.endings.entry(key).or_insert(Ended { battles: 0, ..more }).battles += more.battles;
        }
        zip(&mut self.ended_on_turn, &later.ended_on_turn).for_each(|(all, more)| *all += more);
    }

    pub fn battles(&self) -> u64 {
        self.count(|_| true)
    }

    pub fn wins(&self, side: SideId) -> u64 {
        self.count(|ended| ended.winner == Some(side))
    }

    pub fn draws(&self) -> u64 {
        self.count(|ended| ended.winner.is_none())
    }

    /// The mean of `metric` for each battle. For a win or a draw that is its chance, from 0 to 1.
    ///
    /// The interval is Wilson's for a chance, and otherwise Student's. A house rule that the
    /// scenario lacks has the mean of an empty sample.
    pub fn mean(&self, metric: Metric) -> Estimate {
        match metric {
            Metric::Win(side) => self.share(self.wins(side)),
            Metric::Draw => self.share(self.draws()),
            _ => {
                let found = self.samples.iter().find(|(each, _)| *each == metric);
                found.map_or_else(Sample::default, |&(_, sample)| sample).estimate().at_least(0.0)
            }
        }
    }

    /// So many battles as a share of them all.
    pub fn share(&self, battles: u64) -> Estimate {
        Estimate::share(battles, self.battles())
    }

    /// How many battles ended in a way that `is_wanted`.
    pub fn count(&self, is_wanted: impl Fn(&Ended) -> bool) -> u64 {
        self.endings().filter(is_wanted).map(|ended| ended.battles).sum()
    }

    pub fn endings(&self) -> impl Iterator<Item = Ended> {
        self.endings.values().copied()
    }

    /// How many battles ended on each of the scenario's turns, from the first.
    pub fn ended_on_turn(&self) -> &[u64] {
        &self.ended_on_turn
    }
}
