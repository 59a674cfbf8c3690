//! A sweep as a table and as JSON.

use serde_json::{Map, Value, json};

use crate::cli::compare::json::effects;
use crate::cli::simulate::json::generals;
use crate::cli::table::{Cell, Rows};
use crate::cli::{Result, vary};
use app::report::lab::Report;
use lab::study::{Sweep, Variant};

/// What goes before a metric's name in each of its columns.
const COLUMNS: [&str; 6] =
    ["", "low.", "high.", "difference.", "difference_low.", "difference_high."];

/// Gives a row for each point: its settings, and then each of [`COLUMNS`] for every metric.
pub(super) fn tabulate(rows: &mut dyn Rows, sweep: &Sweep) -> Result {
    let mut groups = [Vec::new(), Vec::new()];
    for effect in sweep.points.iter().flat_map(|point| &point.effects) {
        let is_appended = effect.metrics.iter().flatten().any(|it| it.is_appended());
        let metrics = &mut groups[usize::from(is_appended)];
        if !metrics.contains(&effect.key.as_str()) {
            metrics.push(&effect.key);
        }
    }
    let columns = groups.iter().flat_map(|metrics| {
        (0..COLUMNS.len()).flat_map(move |at| metrics.iter().map(move |&metric| (at, metric)))
    });
    let keys = sweep.axes.iter().map(|axis| axis.key.clone());
    let names = columns.clone().map(|(at, metric)| format!("{}{metric}", COLUMNS[at]));
    rows.head(keys.chain(["battles", "seed", "altered"].map(String::from)).chain(names).collect())?;
    for (values, point) in sweep.rows() {
        let settings =
            values.into_iter().map(|it| number(it).map_or_else(|| it.into(), Cell::Figure));
        let counts = [point.survey.battles(), point.survey.simulation().seed, point.altered];
        let cells = columns.clone().map(|(at, metric)| Cell::Figure(figures(point, metric)[at]));
        rows.add(settings.chain(counts.map(Cell::from)).chain(cells).collect())?;
    }
    Ok(())
}

fn figures(point: &Variant, metric: &str) -> [f64; COLUMNS.len()] {
    let Some(effect) = point.effects.iter().find(|effect| effect.key == metric) else {
        return [0.0; COLUMNS.len()];
    };
    let mean = effect.changed_mean(&point.survey);
    let [mean, low, high] = mean.map_or([0.0; 3], |it| [it.value, it.low, it.high]);
    let difference = effect.paired.difference();
    [mean, low, high, difference.value, difference.low, difference.high]
}

pub(super) fn json(sweep: &Sweep, report: &Report<'_>, seconds: f64) -> Value {
    let (base, looks) = (&sweep.base, sweep.looks());
    let points = sweep.rows().map(|(values, point)| {
        let settings = sweep
            .axes
            .iter()
            .zip(values)
            .map(|(axis, value)| (axis.key.clone(), vary::as_json(value)));
        let means = point.effects.iter().map(|it| (it.key.clone(), it.paired.means()[1].into()));
        json!({
            "settings": Map::from_iter(settings),
            "altered": point.altered,
            "means": Map::from_iter(means),
            "effects": effects(point, looks),
        })
    });
    json!({
        "scenario": base.scenario().name(),
        "generals": generals(base.simulation()),
        "seed": base.simulation().seed,
        "battles": base.battles(),
        "interrupted": base.battles() < sweep.planned,
        "verdict": report.verdict,
        "metric": sweep.points[0].decider.map(|it| &sweep.points[0].effects[it].key),
        "warnings": report.warnings,
        "points": Vec::from_iter(points),
        "seconds": seconds,
    })
}

fn number(value: &str) -> Option<f64> {
    value.parse().ok().filter(|number: &f64| number.is_finite())
}
