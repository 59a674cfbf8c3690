//! How some battles went, and how near that is to what is wanted.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::stats::{Estimate, Sum};
use crate::study::{Fought, Shard};
use engine::scenario::{PerSide, SideId};

/// The share of the decided battles that the first side is to win.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Between 0 and 1.
    pub share: f64,
    /// How far from that will do.
    pub within: f64,
}

/// The results of some battles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub battles: u64,
    pub wins: PerSide<u64>,
    /// The second side's share of the men lost, summed over the battles.
    pub(super) toll: Sum,
}

impl Score {
    pub fn add(&mut self, fought: &Fought) {
        self.battles += 1;
        self.toll.add(fought.toll());
        if let Some(winner) = fought.outcome.winner {
            self.wins[winner] += 1;
        }
    }

    pub(super) fn merge(&mut self, shard: &Shard) {
        let summary = &shard.base.summary;
        self.battles += summary.battles();
        self.toll.merge(shard.toll);
        self.wins = PerSide::from_fn(|side| self.wins[side] + summary.wins(side));
    }

    pub fn decided(&self) -> u64 {
        self.wins.0.iter().sum()
    }

    /// The first side's, of the decided battles.
    pub fn share(&self) -> Estimate {
        Estimate::share(self.wins[SideId::A], self.decided())
    }

    /// The share of all the battles that were drawn.
    pub fn draws(&self) -> f64 {
        1.0 - self.decided() as f64 / self.battles as f64
    }

    /// The share with one more battle, which is divided as the losses were. So of two settings
    /// under which a side never wins, it still shows which is the nearer.
    pub(super) fn leaning(&self) -> f64 {
        (self.wins[SideId::A] as f64 + self.toll.value() / self.battles as f64)
            / (self.decided() + 1) as f64
    }
}

impl Goal {
    /// The battles that confirm a setting: enough for an interval of about half the tolerance.
    pub fn battles(&self) -> u64 {
        (((1.9 / self.within).powi(2) / 100.0).round() as u64 * 100).max(100)
    }

    pub fn is_met_by(&self, score: &Score) -> bool {
        (score.share().value - self.share).abs() <= self.within
    }

    /// How far `score` is from it, as a share of the tolerance.
    pub(super) fn miss(&self, score: &Score) -> f64 {
        (score.leaning() - self.share).abs() / self.within
    }

    /// The same in the logarithm of the odds, in which changes roughly add up.
    pub(super) fn gap(&self, score: &Score) -> f64 {
        let odds = |share: f64| libm::log(share / (1.0 - share));
        (odds(score.leaning()) - odds(self.share)).abs()
    }

    /// The side that needs help.
    pub(super) fn behind(&self, score: &Score) -> SideId {
        if score.leaning() < self.share { SideId::A } else { SideId::B }
    }

    /// The chance that the true share behind `score` is within this `part` of the tolerance.
    pub(super) fn chance_within(&self, score: &Score, part: f64) -> f64 {
        let error = (self.share * (1.0 - self.share) / (score.decided() + 1) as f64).sqrt();
        let below = |bound: f64| Normal::standard().cdf((bound - score.leaning()) / error);
        below(self.share + part * self.within) - below(self.share - part * self.within)
    }

    /// Whether `score` shows which side is behind.
    pub(super) fn is_plain(&self, score: &Score) -> bool {
        let Estimate { low, high, .. } = score.share();
        score.decided() > 0 && !(low..=high).contains(&self.share)
    }
}
