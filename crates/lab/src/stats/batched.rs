//! A mean that keeps its error through sums and differences.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub};

use super::{Estimate, TAIL};

const BATCHES: usize = 20;

/// A mean of trials, as the means of some batches of them. Figures whose trials share their luck
/// can be added and subtracted batch by batch, and the spread of the result is its true error.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Batched([f64; BATCHES]);

impl Batched {
    /// The fewest trials, from `wanted` up, that fill the batches evenly.
    pub fn trials(wanted: u64) -> u64 {
        wanted.max(1).next_multiple_of(BATCHES as u64)
    }

    /// That of the `values` of [such a number](Self::trials) of trials.
    pub fn of(values: &[f64]) -> Self {
        let size = values.len() / BATCHES;
        Self(std::array::from_fn(|batch| {
            values[batch * size..][..size].iter().sum::<f64>() / size as f64
        }))
    }

    pub fn exactly(value: f64) -> Self {
        Self([value; BATCHES])
    }

    pub fn value(&self) -> f64 {
        self.0.iter().sum::<f64>() / BATCHES as f64
    }

    pub fn estimate(&self) -> Estimate {
        let mean = self.value();
        let squares: f64 = self.0.iter().map(|it| (it - mean).powi(2)).sum();
        Estimate::mean(mean, squares / (BATCHES - 1) as f64, BATCHES as u64, TAIL)
    }

    /// Half the width of its interval.
    pub fn error(&self) -> f64 {
        let Estimate { low, high, .. } = self.estimate();
        (high - low) / 2.0
    }
}

impl Add for Batched {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|batch| self.0[batch] + other.0[batch]))
    }
}

impl Mul<f64> for Batched {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|mean| mean * factor))
    }
}

impl Sub for Batched {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|batch| self.0[batch] - other.0[batch]))
    }
}

impl AddAssign for Batched {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Batched {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}
