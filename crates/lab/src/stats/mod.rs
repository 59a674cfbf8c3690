//! Shares and means with their 95% intervals.

mod batched;
mod paired;
mod sample;

use statrs::distribution::{ContinuousCDF, StudentsT};

pub use batched::Batched;
pub use paired::Paired;
pub use sample::{Sample, Sum};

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

    /// The `mean` of `count` values, with Student's interval that misses by `tail` on each side.
    fn mean(mean: f64, variance: f64, count: u64, tail: f64) -> Self {
        let freedom = count.saturating_sub(1).min(MOST_DEGREES_OF_FREEDOM);
        let Ok(student) = StudentsT::new(0.0, 1.0, freedom as f64) else {
            return Self { value: mean, low: f64::NEG_INFINITY, high: f64::INFINITY };
        };
        let margin = student.inverse_cdf(1.0 - tail) * (variance / count as f64).sqrt();
        Self { value: mean, low: mean - margin, high: mean + margin }
    }

    /// This one, for a figure that cannot be under `floor`.
    pub fn at_least(self, floor: f64) -> Self {
        Self { low: self.low.max(floor), ..self }
    }
}

#[cfg(test)]
mod tests;
