//! Running totals that come out the same however the values are divided among machines.
//!
//! Floating-point addition depends on its order, so these count whole millionths. Every metric is
//! a whole number of them, men lost included.

use serde::{Deserialize, Serialize};

use super::{Estimate, TAIL};

const PARTS: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sum(i128);

impl Sum {
    fn of(value: f64) -> Self {
        Self(((value * PARTS).round() as i64).into())
    }

    pub fn add(&mut self, value: f64) {
        self.merge(Self::of(value));
    }

    pub fn merge(&mut self, more: Self) {
        self.0 += more.0;
    }

    pub fn value(self) -> f64 {
        self.0 as f64 / PARTS
    }
}

/// A mean and a spread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub(super) count: u64,
    sum: Sum,
    /// The sum of the squares of the values, each in millionths.
    squares: i128,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        let sum = Sum::of(value);
        self.merge(&Self { count: 1, sum, squares: sum.0 * sum.0 });
    }

    pub fn merge(&mut self, more: &Self) {
        self.count += more.count;
        self.sum.merge(more.sum);
        self.squares += more.squares;
    }

    /// The mean, with Student's interval.
    pub fn estimate(&self) -> Estimate {
        self.estimate_with(TAIL)
    }

    pub(super) fn estimate_with(&self, tail: f64) -> Estimate {
        Estimate::mean(self.mean(), self.variance(), self.count, tail)
    }

    pub(super) fn mean(&self) -> f64 {
        self.sum.value() / self.count as f64
    }

    pub(super) fn variance(&self) -> f64 {
        // Distances are taken from the whole part of the mean first, so that no digits cancel.
        let (count, Sum(sum)) = (i128::from(self.count.max(1)), self.sum);
        let (whole, rest) = (sum / count, sum % count);
        let from_whole = (self.squares - whole * (sum + rest)) as f64;
        let from_mean = from_whole - (rest as f64).powi(2) / count as f64;
        from_mean / (PARTS * PARTS) / (self.count as f64 - 1.0)
    }
}
