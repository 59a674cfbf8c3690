//! Shares and means with their 95% intervals.

mod batched;
mod paired;

use statrs::distribution::{ContinuousCDF, StudentsT};

pub use batched::Batched;
pub use paired::Paired;

/// The chance that an interval misses the truth on one given side.
const TAIL: f64 = 0.025;

/// The normal quantile that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;

/// Past this, Student's quantile moves only in its fourth decimal, and is ever harder to compute.
const MOST_DEGREES_OF_FREEDOM: u64 = 10_000;

/// A figure measured on a sample, with a 95% confidence interval for its true value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// NaN if the sample was empty.
    pub value: f64,
    pub low: f64,
    /// Infinite for a mean of fewer than two values.
    pub high: f64,
}

impl Estimate {
    /// `count` as a share of `total`, with Wilson's interval, which holds up near 0 and 1.
    pub fn share(count: u64, total: u64) -> Self {
        let (hits, all) = (count as f64, total as f64);
        let centre = (hits + Z * Z / 2.0) / (all + Z * Z);
        let margin = Z * (hits * (all - hits) / all + Z * Z / 4.0).sqrt() / (all + Z * Z);
        Self {
            value: hits / all,
            low: if count == 0 { 0.0 } else { centre - margin },
            high: if count == total { 1.0 } else { centre + margin },
        }
    }

    /// The same, for a figure that cannot be under `floor`.
    pub fn at_least(self, floor: f64) -> Self {
        Self { low: self.low.max(floor), ..self }
    }
}

/// A running mean and spread. The same values in the same order give the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    count: u64,
    /// Kept in place of the mean, because a sum of whole numbers is exact.
    sum: f64,
    /// The sum of squared distances from the mean, by Welford's method.
    squares: f64,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        let before = if self.count == 0 { value } else { self.mean() };
        self.count += 1;
        self.sum += value;
        self.squares += (value - before) * (value - self.mean());
    }

    /// The mean, with Student's interval.
    pub fn estimate(&self) -> Estimate {
        self.estimate_with(TAIL)
    }

    fn estimate_with(&self, tail: f64) -> Estimate {
        let freedom = self.count.saturating_sub(1);
        let student = StudentsT::new(0.0, 1.0, freedom.min(MOST_DEGREES_OF_FREEDOM) as f64);
        let Ok(student) = student else {
            return Estimate { value: self.mean(), low: f64::NEG_INFINITY, high: f64::INFINITY };
        };
        let margin = student.inverse_cdf(1.0 - tail) * (self.variance() / self.count as f64).sqrt();
        Estimate { value: self.mean(), low: self.mean() - margin, high: self.mean() + margin }
    }

    fn mean(&self) -> f64 {
        self.sum / self.count as f64
    }

    fn variance(&self) -> f64 {
        self.squares.max(0.0) / (self.count as f64 - 1.0)
    }
}

#[cfg(test)]
mod tests;
