//! What one change does.

use std::slice;
use std::sync::Arc;

use super::variant::{self, Variant};
use super::{Control, Simulation, Survey};
use crate::generals::General;
use engine::scenario::{PerSide, Scenario};

/// The pairs from which the length of a run is judged. They count towards it.
const PILOT: u64 = 400;

/// The same battles with and without a change, on the same dice.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub base: Survey,
    pub changed: Variant,
    /// The pairs that were to be fought, which is more than were if it was cancelled.
    pub planned: u64,
}

/// How long a comparison goes on.
#[derive(Clone, Copy, Debug)]
pub enum Extent {
    /// For this many pairs.
    Pairs(u64),
    /// For as many as a pilot run says will give each result's chance to within this, either way.
    Precision(f64),
}

impl Comparison {
    /// No battles yet, of so many `planned` pairs.
    pub fn new(base: Simulation<'_>, changed: &Arc<Scenario>, planned: u64) -> Self {
        Self { base: Survey::new(base), changed: Variant::new(base, changed), planned }
    }

    /// Fights the battles of `base` from the first, and each again in the `changed` scenario.
    pub fn run(
        base: Simulation<'_>,
        changed: &Arc<Scenario>,
        extent: Extent,
        control: Control<'_>,
    ) -> Self {
        let mut comparison = Self::new(base, changed, 0);
        match extent {
            Extent::Pairs(pairs) => comparison.extend_to(pairs, control),
            Extent::Precision(margin) => {
                comparison.extend_to(PILOT, control);
                let results = comparison.changed.results().iter();
                let needed = results.map(|it| it.paired.pairs_for(margin)).fold(PILOT, u64::max);
                comparison.extend_to(needed.next_multiple_of(10), control);
            }
        }
        comparison
    }

    /// The same comparison for so many `pairs`, with `general` on both sides.
    pub fn under(&self, general: General, pairs: u64, control: Control<'_>) -> Self {
        let base = Simulation { generals: PerSide([general; 2]), ..self.base.simulation() };
        Self::run(base, self.changed.survey.simulation().scenario, Extent::Pairs(pairs), control)
    }

    fn extend_to(&mut self, pairs: u64, control: Control<'_>) {
        self.planned = pairs;
        self.advance(pairs, control);
    }

    /// Fights up to so many more of the planned `pairs`. How they are divided changes no result.
    pub fn advance(&mut self, pairs: u64, control: Control<'_>) {
        let numbers = self.pairs() + 1..=self.planned.min(self.pairs().saturating_add(pairs));
        variant::fight(&mut self.base, slice::from_mut(&mut self.changed), numbers, control);
    }

    pub fn pairs(&self) -> u64 {
        self.base.battles()
    }

    /// The battles without the change, and those with it.
    pub fn arms(&self) -> [&Survey; 2] {
        [&self.base, &self.changed.survey]
    }
}
