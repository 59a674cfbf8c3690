use lab::stats;
use lab::study::{self, Count};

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
    /// The charges that this side's units set off on, support charges among them.
    Charges(SideId),
    /// Rounds of melee.
    MeleeRounds,
    /// The times that this side's units formed square.
    SquaresFormed(SideId),
    /// This side's turns that a unit of it began in disorder, summed over its units.
    DisorderedTurns(SideId),
    /// Likewise those by whose end a unit had not moved, changed formation, fired or fought since
    /// the one before.
    IdleTurns(SideId),
    /// The times that this side's units routed, or were eliminated without routing first.
    Routs(SideId),
    /// The count of a `[[measure]]`. They are numbered from 0, in the order of the rules.
    Measure(u16),
}

impl Metric {
    pub(super) fn inner(self) -> study::Metric {
        let of = |count, side: SideId| study::Metric::Army(count, Some(side.inner()));
        match self {
            Self::Win(side) => study::Metric::Win(side.inner()),
            Self::MenLost(side) => of(Count::MenLost, side),
            Self::Charges(side) => of(Count::Charges, side),
            Self::SquaresFormed(side) => of(Count::SquaresFormed, side),
            Self::DisorderedTurns(side) => of(Count::DisorderedTurns, side),
            Self::IdleTurns(side) => of(Count::IdleTurns, side),
            Self::Routs(side) => of(Count::Routs, side),
            Self::MeleeRounds => study::Metric::MeleeRounds,
            Self::Measure(measure) => study::Metric::Measure(measure),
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
