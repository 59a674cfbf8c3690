//! What each of many settings does.

use super::chart::{self, Line};
use super::comparison::{self, STAR, quoted, star};
use super::{Block, Figure, INTERVAL, Report, TextTable, feel};
use crate::report::figures::percent;
use lab::stats::Estimate;
use lab::study::{Axis, Effect, Finding, Metric, Sweep, Variant};

/// The report on a sweep.
pub fn report(sweep: &Sweep) -> Report<'_> {
    let scenario = sweep.base.scenario();
    let keys: Vec<_> = sweep.axes.iter().map(|axis| axis.key.as_str()).collect();
    let mut arms: Vec<_> =
        sweep.rows().map(|(values, it)| (Axis::name(&sweep.axes, &values), &it.survey)).collect();
    if arms.len() > 2 {
        arms.drain(1..arms.len() - 1);
    }
    let shares = Metric::RESULTS.map(|metric| {
        format!(
            "{} {}",
            metric.label(scenario),
            percent(sweep.base.totals.summary.mean(metric).value)
        )
    });
    // The table follows what the verdict is about.
    let first = &sweep.points[0];
    let followed = largest_shift(sweep).map_or(first.judged().start, |it| it.effect);
    let effect = &first.effects[followed];
    let (unit, mean) = match effect.is_share() {
        true => ("points of ", None),
        false => (
            "",
            Some(format!(
                "{} {}",
                effect.label,
                comparison::mean(effect, effect.paired.means()[0])
            )),
        ),
    };
    let note = format!(
        "Differences are in {unit}{}, against the rules in force ({}). \
         “Altered” is the share of battles in which a setting changed a roll or an event.",
        quoted(&effect.label),
        Vec::from_iter(shares.into_iter().chain(mean)).join(", "),
    );
    let idle = "No setting came into play: every battle went as it does under the rules in force.";
    let (results, others) = charts(sweep);
    Report {
        title: format!("{}, by {}", scenario.name(), keys.join(" and ")),
        heading: super::heading(&sweep.base, "battle", " at each setting", sweep.planned),
        verdict: verdict(sweep),
        warnings: (sweep.looks() == 0)
            .then(|| idle.into())
            .into_iter()
            .chain(super::caveat(sweep.base.simulation()))
            .collect(),
        blocks: vec![
            Block::Section(if first.decider.is_some() {
                "What each setting does"
            } else {
                "Who wins"
            }),
            Block::Figures(results),
            Block::Table(table(sweep, followed)),
            Block::Note(format!("{STAR} {note}")),
            Block::Section("In each battle"),
            Block::Figures(others),
        ],
        arms,
    }
}

/// The largest shift that is more than luck among so many settings, or else a bound on them all.
pub fn verdict(sweep: &Sweep) -> String {
    let scenario = sweep.base.scenario();
    match largest_shift(sweep) {
        Some(Shift { values, point, effect, by }) => {
            let shift = comparison::verdict(scenario, point, Finding::Shift { effect, by });
            format!(
                "The largest change from the rules in force is at {}: {}",
                Axis::name(&sweep.axes, &values),
                comparison::with_feel(shift, scenario, point, sweep.looks())
            )
        }
        None => {
            let bound = sweep.points.iter().map(Variant::bound).fold(0.0, f64::max);
            let within = comparison::verdict(scenario, &sweep.points[0], Finding::Within(bound));
            let within = format!("No setting stands out. {within}");
            let felt = sweep.rows().filter(|(_, point)| point.decider.is_none());
            match feel::strongest(scenario, felt, sweep.looks()) {
                Some((values, feel)) => {
                    format!("{within} {feel} That is at {}.", Axis::name(&sweep.axes, &values))
                }
                None => within,
            }
        }
    }
}

/// A setting that clearly moved one of its effects.
struct Shift<'a> {
    values: Vec<&'a str>,
    point: &'a Variant,
    effect: usize,
    by: Estimate,
}

fn largest_shift(sweep: &Sweep) -> Option<Shift<'_>> {
    let looks = sweep.looks();
    let shifts = sweep.rows().filter_map(|(values, point)| match point.finding(looks) {
        Finding::Shift { effect, by } => Some(Shift { values, point, effect, by }),
        Finding::Within(_) => None,
    });
    shifts.max_by(|one, other| one.by.value.abs().total_cmp(&other.by.value.abs()))
}

/// A row for each setting, with its results and the difference in the effect at `followed`.
fn table(sweep: &Sweep, followed: usize) -> TextTable {
    let (looks, effects) = (sweep.looks(), &sweep.points[0].effects);
    let shown =
        (0..Metric::RESULTS.len()).chain((followed >= Metric::RESULTS.len()).then_some(followed));
    let keys = sweep.axes.iter().map(|axis| axis.key.clone());
    let labels = shown.clone().map(|it| effects[it].label.clone());
    let difference = format!("difference in {}", quoted(&effects[followed].label));
    let rest = ["altered", &difference, INTERVAL, ""].map(String::from);
    let rows = sweep.rows().map(|(values, point)| {
        let shown = shown.clone().map(|it| &point.effects[it]);
        let (means, effect) =
            (shown.map(|it| comparison::mean(it, it.paired.means()[1])), &point.effects[followed]);
        (values.into_iter().map(String::from).chain(means))
            .chain([percent(point.survey.totals.summary.share(point.altered).value)])
            .chain(comparison::difference(effect))
            .chain([star(point.is_clear(effect, looks))])
    });
    TextTable::new(keys.chain(labels).chain(rest), rows)
}

/// The charts of the results, and those of the other metrics. The first key runs along each.
fn charts(sweep: &Sweep) -> (Vec<Figure>, Vec<Figure>) {
    let (along, across) = sweep.axes.split_first().expect("a sweep has a key");
    let groups = Axis::grid(across);
    let line = |group: usize, key: &str, name: String, colour| {
        let points = sweep.points.iter().skip(group).step_by(groups.len());
        let means = points.map(|point| {
            point.effects.iter().find(|it| it.key == key)?.changed_mean(&point.survey)
        });
        Line { name, colour, means: means.collect() }
    };
    let (results, others) = sweep.points[0].effects.split_at(Metric::RESULTS.len());
    let by_group = |effect: &Effect| {
        let lines = groups.iter().enumerate().map(|(group, values)| {
            let colour = chart::colour_among(group, groups.len());
            line(group, &effect.key, Axis::name(across, values), colour)
        });
        let lines: Vec<_> = lines.collect();
        let has_any = lines.iter().flat_map(|it| &it.means).flatten().any(|it| it.value > 0.0);
        let unit = if effect.is_share() { ", in percent" } else { "" };
        has_any.then(|| Figure {
            caption: format!("{}{unit}", effect.label),
            svg: chart::lines(along, &lines, effect.is_share()),
        })
    };
    let results = if across.is_empty() {
        let lines = std::iter::zip(Metric::RESULTS, results).map(|(metric, effect)| {
            line(
                0,
                &effect.key,
                effect.label.clone(),
                chart::colour_of(sweep.base.scenario(), metric),
            )
        });
        let caption = "The share of the battles, in percent, with its 95% interval".into();
        vec![Figure { caption, svg: chart::lines(along, &Vec::from_iter(lines), true) }]
    } else {
        results.iter().filter_map(by_group).collect()
    };
    // The chart of the metric that decides the verdict goes with the results.
    let decider =
        sweep.points[0].decider.and_then(|it| others.get(it.checked_sub(Metric::RESULTS.len())?));
    let others = others.iter().filter(|it| !it.metrics[0].is_some_and(Metric::is_total));
    (
        decider.and_then(by_group).into_iter().chain(results).collect(),
        others.filter_map(by_group).collect(),
    )
}
