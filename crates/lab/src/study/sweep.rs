//! What each of many settings does.

use std::convert::Infallible;
use std::sync::Arc;

use super::variant::{self, Variant};
use super::{Control, Simulation, Survey};
use engine::scenario::Scenario;

/// The same battles at every point of a grid of settings, each compared with the base.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub base: Survey,
    /// Never empty.
    pub axes: Vec<Axis>,
    /// In the order of [`Axis::grid`].
    pub points: Vec<Variant>,
    /// The battles that were to be fought at each point.
    pub planned: u64,
}

/// A key, and the values that it takes in turn.
#[derive(Clone, Debug)]
pub struct Axis {
    pub key: String,
    /// Never empty.
    pub values: Vec<String>,
}

impl Sweep {
    /// Fights so many `battles` of `base`, and each again in the scenario of every point. Each is
    /// judged by the `metric` of the base that has that key, or else by who wins.
    pub fn run(
        base: Simulation<'_>,
        axes: Vec<Axis>,
        scenarios: &[Arc<Scenario>],
        battles: u64,
        metric: Option<&str>,
        control: Control<'_>,
    ) -> Self {
        let mut base = Survey::new(base, scenarios);
        let mut points: Vec<_> =
            scenarios.iter().map(|it| Variant::new(base.simulation(), it, metric)).collect();
        let Ok(()) = variant::fight(&mut base, &mut points, 1..=battles, control, |_| {
            Ok::<_, Infallible>(())
        });
        Self { base, axes, points, planned: battles }
    }

    /// Each point, with the value that each key has there.
    pub fn rows(&self) -> impl Iterator<Item = (Vec<&str>, &Variant)> {
        Axis::grid(&self.axes).into_iter().zip(&self.points)
    }

    /// How many points were real changes, and so had a chance to differ by luck.
    pub fn looks(&self) -> usize {
        self.points.iter().filter(|point| point.altered > 0).count()
    }
}

impl Axis {
    /// Every combination of a value from each of `axes`. The first changes slowest.
    pub fn grid(axes: &[Self]) -> Vec<Vec<&str>> {
        axes.iter().fold(vec![Vec::new()], |points, axis| {
            let longer = points.iter().flat_map(|point| {
                axis.values.iter().map(move |value| [point, &[value.as_str()][..]].concat())
            });
            longer.collect()
        })
    }

    /// One such combination in full, as in `shock.reach=5, shock.die=8`.
    pub fn name(axes: &[Self], values: &[&str]) -> String {
        let settings = axes.iter().zip(values).map(|(axis, value)| format!("{}={value}", axis.key));
        settings.collect::<Vec<_>>().join(", ")
    }
}
