//! What one change does.

use std::convert::Infallible;
use std::slice;
use std::sync::Arc;

use super::variant::{self, Pair, Variant};
use super::{Account, Control, Simulation, Survey};
use crate::generals::General;
use engine::scenario::Scenario;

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
    /// For as many as a pilot run says will give what it is judged by to within this, either way.
    Precision(f64),
}

impl Comparison {
    /// No battles yet, and none planned. Both arms count the measures of either. It is judged by
    /// the `metric` with that [key](super::Metric::find), or else by who wins.
    pub fn new(base: Simulation<'_>, changed: &Arc<Scenario>, metric: Option<&str>) -> Self {
        let base = Survey::new(base, slice::from_ref(changed));
        Self { changed: Variant::new(base.simulation(), changed, metric), base, planned: 0 }
    }

    /// Fights the battles of the base from the first, and each again with the change.
    pub fn run(mut self, extent: Extent, control: Control<'_>) -> Self {
        let Ok(()) = self.try_run(extent, control, |_| Ok::<_, Infallible>(()));
        self
    }

    /// The same, and shows each pair in turn to `take`, for as long as that does not fail.
    pub fn try_run<E: Send>(
        &mut self,
        extent: Extent,
        control: Control<'_>,
        mut take: impl FnMut(Pair<'_>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.planned = match extent {
            Extent::Pairs(pairs) => pairs,
            Extent::Precision(margin) => {
                self.planned = PILOT;
                self.fight(PILOT, control, &mut take)?;
                let judged = self.changed.effects[self.changed.judged()].iter();
                let needed = judged.map(|it| it.paired.pairs_for(margin)).fold(PILOT, u64::max);
                needed.checked_next_multiple_of(10).unwrap_or(needed)
            }
        };
        self.fight(self.planned, control, take)
    }

    /// The same comparison for so many `pairs`, with `general` on both sides.
    pub fn under(&self, general: General, pairs: u64, control: Control<'_>) -> Self {
        let base = Simulation::new(&self.base.given, [general; 2], self.base.simulation().seed);
        let metric = self.changed.decider.map(|it| self.changed.effects[it].key.as_str());
        Self::new(base, &self.changed.survey.given, metric).run(Extent::Pairs(pairs), control)
    }

    /// Takes in the next pair, which has been fought elsewhere.
    pub fn add(&mut self, [base, changed]: &[Account; 2]) {
        self.base.totals.add(base);
        self.changed.add(base, changed);
    }

    fn fight<E: Send>(
        &mut self,
        last: u64,
        control: Control<'_>,
        take: impl FnMut(Pair<'_>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let numbers = self.pairs() + 1..=last;
        variant::fight(&mut self.base, slice::from_mut(&mut self.changed), numbers, control, take)
    }

    pub fn pairs(&self) -> u64 {
        self.base.battles()
    }

    /// The battles without the change, and those with it.
    pub fn arms(&self) -> [&Survey; 2] {
        [&self.base, &self.changed.survey]
    }
}
