//! One figure, measured twice on each of many trials.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal};

use super::{Estimate, Sample, TAIL, Z};

/// Fewer differing pairs than this all lean one way by luck more than one time in twenty.
const FEWEST_TELLING: u64 = 6;

/// Pairs of values, one from a base and one from a changed trial that shared its luck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paired {
    /// Whether every value is 0 or 1.
    is_share: bool,
    base: Sample,
    changed: Sample,
    differences: Sample,
    rises: u64,
    falls: u64,
}

impl Paired {
    /// No pairs yet, of values that are all 0 or 1 if `is_share`.
    pub fn new(is_share: bool) -> Self {
        Self { is_share, ..Self::default() }
    }

    pub fn add(&mut self, base: f64, changed: f64) {
        self.base.add(base);
        self.changed.add(changed);
        self.differences.add(changed - base);
        self.rises += u64::from(changed > base);
        self.falls += u64::from(changed < base);
    }

    pub fn merge(&mut self, more: &Self) {
        self.base.merge(&more.base);
        self.changed.merge(&more.changed);
        self.differences.merge(&more.differences);
        self.rises += more.rises;
        self.falls += more.falls;
    }

    /// The means of the base and of the changed values.
    pub fn means(&self) -> [f64; 2] {
        [self.base.mean(), self.changed.mean()]
    }

    /// The pairs whose two values differ.
    pub fn differing(&self) -> u64 {
        self.rises + self.falls
    }

    /// The mean of changed − base, which is exactly 0 to 0 if no pair differed.
    ///
    /// The interval is Bonett and Price's for shares, and otherwise Student's.
    pub fn difference(&self) -> Estimate {
        self.difference_with(TAIL)
    }

    /// Whether the difference is more than luck, given that it is one of so many `looks`.
    ///
    /// By Bonferroni's rule, luck passes any of them no more than one time in twenty.
    pub fn is_clear(&self, looks: usize) -> bool {
        let Estimate { low, high, .. } = self.difference_with(TAIL / looks.max(1) as f64);
        self.differing() >= FEWEST_TELLING && (low > 0.0 || high < 0.0)
    }

    /// How far its difference exceeds that of `other`, which is taken to be independent.
    /// The interval allows for its being one of so many `looks`.
    pub fn excess_over(&self, other: &Self, looks: usize) -> Estimate {
        let [(ours, our_variance), (theirs, their_variance)] = [self, other].map(Self::adjusted);
        let margin = normal_quantile(TAIL / looks as f64) * (our_variance + their_variance).sqrt();
        let value = self.differences.mean() - other.differences.mean();
        Estimate { value, low: ours - theirs - margin, high: ours - theirs + margin }
    }

    /// The largest difference, either way, that these pairs leave open.
    pub fn bound(&self) -> f64 {
        match (self.differing(), self.difference()) {
            // Where they differ, counts do so by 1 at the least.
            (0, _) => self.most_differing(),
            (_, Estimate { low, high, .. }) => high.max(-low),
        }
    }

    /// How many pairs would give a difference to within `margin` either way.
    ///
    /// It errs on the side of too many, since the spread is itself only an estimate.
    pub fn pairs_for(&self, margin: f64) -> u64 {
        let variance = match self.is_share {
            true => self.most_differing() - self.differences.mean().powi(2),
            false => {
                self.differences.variance()
                    * (1.0 + Z * (2.0 / self.differences.count as f64).sqrt())
            }
        };
        (variance * (Z / margin).powi(2)).ceil() as u64
    }

    /// How many times as many trials the same interval would take if they shared no luck.
    pub fn saving(&self) -> Option<f64> {
        let ratio = (self.base.variance() + self.changed.variance()) / self.differences.variance();
        ratio.is_finite().then_some(ratio)
    }

    /// The upper limit of the share of pairs that differ.
    fn most_differing(&self) -> f64 {
        Estimate::share(self.differing(), self.differences.count).high
    }

    fn difference_with(&self, tail: f64) -> Estimate {
        if self.differing() == 0 {
            return Estimate { value: 0.0, low: 0.0, high: 0.0 };
        } else if !self.is_share {
            return self.differences.estimate_with(tail);
        }
        let (centre, variance) = self.adjusted();
        let margin = normal_quantile(tail) * variance.sqrt();
        Estimate {
            value: self.differences.mean(),
            low: (centre - margin).max(-1.0),
            high: (centre + margin).min(1.0),
        }
    }

    /// The difference and its variance. For shares, one more pair each way keeps them honest when
    /// few pairs differ.
    fn adjusted(&self) -> (f64, f64) {
        if !self.is_share {
            return (
                self.differences.mean(),
                self.differences.variance() / self.differences.count as f64,
            );
        }
        let pairs = self.differences.count as f64 + 2.0;
        let [rises, falls] = [self.rises, self.falls].map(|count| (count as f64 + 1.0) / pairs);
        let centre = rises - falls;
        (centre, (rises + falls - centre * centre) / pairs)
    }
}

fn normal_quantile(tail: f64) -> f64 {
    Normal::standard().inverse_cdf(1.0 - tail)
}
