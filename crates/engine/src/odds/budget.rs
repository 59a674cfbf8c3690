//! How much work an answer may take. Work is counted, never timed, so an answer is the same on any
//! machine.

use crate::battle::Battle;
use crate::scenario::UnitId;

/// How much work an answer may take before it is sampled instead.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The most work for the rule code, in beats of a small battle with no house rules. Each stage
    /// that has to be sampled may take as much again.
    pub beats: usize,
    /// The most positions for the breaking-point solver to visit.
    pub positions: usize,
    /// The most trials to sample past either limit.
    pub trials: usize,
}

impl Budget {
    /// For a question on the command line.
    pub const THOROUGH: Self = Self { beats: 1_500_000, positions: 1_200_000, trials: 200_000 };

    /// For a question asked as a pointer moves. It is enough for one unit against another.
    pub const QUICK: Self = Self { beats: 60_000, positions: 30_000, trials: 4_000 };
}

/// The budget is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OverBudget;

/// Counts the work of the rule code against [`Budget::beats`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Meter {
    /// In hundredths of a beat, as are the prices.
    spent: usize,
    limit: usize,
    beat_price: usize,
}

impl Meter {
    /// A meter for beats about `units`, which cost more in a large battle or under many house rules.
    pub fn new(battle: &Battle, units: &[UnitId], beats: usize) -> Self {
        let looks = units.iter().map(|&unit| battle.house_rule_looks(unit)).max().unwrap_or(0);
        let beat_price = 100 + battle.scenario().units.len() / 16 + 5 * looks;
        Self { spent: 0, limit: beats.saturating_mul(100), beat_price }
    }

    /// Counts beats, or things that cost as much, such as working out a roll.
    pub fn count_beats(&mut self, beats: usize) {
        self.spent += beats * self.beat_price;
    }

    /// Counts pairs of units whose distance was taken.
    pub fn count_pairs(&mut self, pairs: usize) {
        self.spent += 10 * pairs;
    }

    /// Whether more work may be begun.
    pub fn check(&self) -> Result<(), OverBudget> {
        if self.spent <= self.limit { Ok(()) } else { Err(OverBudget) }
    }

    /// Begins the allowance for sampling, which is as large again.
    pub fn renew(&mut self) {
        self.spent = 0;
    }
}
