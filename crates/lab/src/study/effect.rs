//! One metric, with a change and without.

use super::{Metric, Pair, Survey};
use crate::stats::{Estimate, Paired};
use engine::scenario::{PerSide, Scenario, SideId};

/// What a change does to one metric.
#[derive(Clone, Debug)]
pub struct Effect {
    pub key: String,
    pub label: String,
    /// The metric in the base and in the variant. A house rule may be in only one.
    pub metrics: [Option<Metric>; 2],
    pub paired: Paired,
}

impl Effect {
    /// One for each metric of either scenario, with no pairs yet.
    pub(super) fn all(
        base: &Scenario,
        changed: &Scenario,
        counterparts: PerSide<SideId>,
    ) -> Vec<Self> {
        let new = |metric: Metric, scenario, metrics| Self {
            key: metric.key(scenario),
            label: metric.label(scenario),
            metrics,
            paired: Paired::new(metric.is_share()),
        };
        let counterpart = |metric: Metric| match metric {
            Metric::Win(side) => Some(Metric::Win(counterparts[side])),
            Metric::Army(count, side) => Some(Metric::Army(count, side.map(|it| counterparts[it]))),
            _ => (!metric.is_named()).then_some(metric),
        };
        let mut effects: Vec<_> =
            Metric::all(base).map(|it| new(it, base, [Some(it), counterpart(it)])).collect();
        for named in Metric::all(changed).filter(|it| it.is_named()) {
            let key = named.key(changed);
            match effects.iter_mut().find(|effect| effect.key == key) {
                Some(effect) => effect.metrics[1] = Some(named),
                None => effects.push(new(named, changed, [None, Some(named)])),
            }
        }
        effects
    }

    /// What it comes to in each battle of `pair`.
    pub fn values(&self, pair: Pair<'_>) -> [f64; 2] {
        [0, 1].map(|arm| self.metrics[arm].map_or(0.0, |it| pair.battles[arm].measure(it)))
    }

    /// Whether its means are shares of the battles.
    pub fn is_share(&self) -> bool {
        self.metrics[0].is_some_and(Metric::is_share)
    }

    /// Its mean in the variant, whose `survey` this is.
    pub fn changed_mean(&self, survey: &Survey) -> Option<Estimate> {
        self.metrics[1].map(|metric| survey.totals.summary.mean(metric))
    }
}
