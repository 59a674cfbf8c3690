use lab::{stats, study};

use super::Facade;
use crate::SideId;

/// A figure that every battle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// 1 if this side won, and otherwise 0.
    Win(SideId),
    /// 1 if neither side won, and otherwise 0.
    Draw,
    /// The game turns that were played.
    Turns,
    /// The men that this side lost.
    MenLost(SideId),
    /// Rolls to support charge.
    SupportAttempts,
    /// Those rolls that passed. A charge made in a blunder is not one.
    SupportCharges,
    /// Shock tests that passed, countered or not.
    Shocks,
    /// Shocks that were countered.
    Countercharges,
    /// The levels that trenches lost.
    TrenchLevelsLost,
    /// Reactivity tests at breaking points.
    ReactivityTests,
    /// Units that those tests routed, or eliminated if they could not run.
    CascadeRouts,
    /// The times that a house rule applied. They are numbered from 0, in the order of the rules.
    HouseRule(u16),
}

impl Metric {
    pub(super) fn inner(self) -> study::Metric {
        match self {
            Self::Win(side) => study::Metric::Win(side.inner()),
            Self::MenLost(side) => study::Metric::MenLost(side.inner()),
            Self::HouseRule(rule) => study::Metric::HouseRule(rule),
            Self::Draw => study::Metric::Draw,
            Self::Turns => study::Metric::Turns,
            Self::SupportAttempts => study::Metric::SupportAttempts,
            Self::SupportCharges => study::Metric::SupportCharges,
            Self::Shocks => study::Metric::Shocks,
            Self::Countercharges => study::Metric::Countercharges,
            Self::TrenchLevelsLost => study::Metric::TrenchLevelsLost,
            Self::ReactivityTests => study::Metric::ReactivityTests,
            Self::CascadeRouts => study::Metric::CascadeRouts,
        }
    }
}

/// A figure measured on a sample, with a 95% confidence interval for its true value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate(pub(super) stats::Estimate);

impl Estimate {
    /// The figure in the sample; NaN if the sample was empty.
    pub fn value(&self) -> f64 {
        self.0.value
    }

    /// The lower end of the interval.
    pub fn low(&self) -> f64 {
        self.0.low
    }

    /// The upper end of the interval. A mean of fewer than two values has an infinite one.
    pub fn high(&self) -> f64 {
        self.0.high
    }
}
