use lab::stats::Paired;
use lab::study::{self, Control, Effect, Extent};

use super::measure::Estimate;
use super::simulation::Summary;
use crate::{Metric, Scenario, Simulation};

/// What one change does: the same battles with it and without, on the same dice.
///
/// ```
/// use sabretache::{Comparison, General, Metric, Rules, Scenario, Simulation};
///
/// let base = Scenario::builtin("meeting")?;
/// let changed = base.with_rules(&Rules::from_toml("breaking_point.enabled = false")?)?;
/// let comparison = Comparison::run(Simulation::new(&base, [General::Drill; 2], 1), &changed, 40);
///
/// assert_eq!(comparison.changed().mean(Metric::CascadeRouts).value(), 0.0);
/// assert!(comparison.difference(Metric::CascadeRouts).high() < 0.0);
/// # Ok::<(), sabretache::Problems>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    summaries: [Summary; 2],
    effects: Vec<Effect>,
}

impl Comparison {
    /// Fights so many battles of `base`, from the first, and each again in the `changed` scenario.
    ///
    /// Sides go together by name where they can, and otherwise by their order.
    pub fn run(base: Simulation<'_>, changed: &Scenario, pairs: u64) -> Self {
        let control = Control::unattended();
        let comparison =
            study::Comparison::new(base.0, &changed.inner, None).run(Extent::Pairs(pairs), control);
        let summaries = comparison.arms().map(|it| Summary(it.totals.summary.clone()));
        Self { summaries, effects: comparison.changed.effects }
    }

    /// The battles without the change.
    pub fn base(&self) -> &Summary {
        &self.summaries[0]
    }

    /// The battles with it.
    pub fn changed(&self) -> &Summary {
        &self.summaries[1]
    }

    /// What the change adds to the mean of `metric`, whose sides and house rules are the base's.
    ///
    /// Its interval is narrower than the two summaries would give, since each pair shares its luck.
    pub fn difference(&self, metric: Metric) -> Estimate {
        let effect = self.effects.iter().find(|it| it.metrics[0] == Some(metric.inner()));
        Estimate(effect.map_or(&Paired::default(), |it| &it.paired).difference())
    }
}
