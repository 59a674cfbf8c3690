//! What each of many settings does.

use super::chart::{self, Line};
use super::comparison::{self, STAR, star};
use super::{Block, Figure, INTERVAL, Report, TextTable};
use crate::report::figures::percent;
use engine::scenario::SideId;
use lab::stats::Estimate;
use lab::study::{Axis, Effect, Finding, Metric, Sweep, Variant, WINNERS};

/// The report on a sweep.
pub fn report<'a>(sweep: &'a Sweep<'a>) -> Report<'a> {
    let scenario = sweep.base.scenario();
    let keys: Vec<_> = sweep.axes.iter().map(|axis| axis.key.as_str()).collect();
    let mut arms: Vec<_> =
        sweep.rows().map(|(values, it)| (Axis::name(sweep.axes, &values), &it.survey)).collect();
    if arms.len() > 2 {
        arms.drain(1..arms.len() - 1);
    }
    let shares = Metric::RESULTS.map(|metric| {
        format!("{} {}", metric.label(scenario), percent(sweep.base.summary.mean(metric).value))
    });
    // The table follows the result that the verdict is about.
    let winner = largest_shift(sweep).map_or(Some(SideId::A), |(_, winner, _)| winner);
    let followed = WINNERS.iter().position(|&it| it == winner).unwrap_or_default();
    let note = format!(
        "Differences are in points of “{}”, against the rules in force ({}). \
         “Altered” is the share of battles in which a setting changed a roll or an event.",
        Metric::RESULTS[followed].label(scenario),
        shares.join(", "),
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
            .chain(super::caveat(&sweep.base))
            .collect(),
        blocks: vec![
            Block::Section("Who wins"),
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
pub fn verdict(sweep: &Sweep<'_>) -> String {
    let scenario = sweep.base.scenario();
    match largest_shift(sweep) {
        Some((values, winner, by)) => format!(
            "The largest change from the rules in force is at {}: {}",
            Axis::name(sweep.axes, &values),
            comparison::verdict(scenario, Finding::Shift { winner, by })
        ),
        None => {
            let bound = sweep.points.iter().map(Variant::bound).fold(0.0, f64::max);
            let within = comparison::verdict(scenario, Finding::Within(bound));
            format!("No setting stands out. {within}")
        }
    }
}

/// The setting that clearly moved a result furthest, whose wins those were, and how far.
fn largest_shift<'a>(sweep: &Sweep<'a>) -> Option<(Vec<&'a str>, Option<SideId>, Estimate)> {
    let looks = sweep.looks();
    let shifts = sweep.rows().filter_map(|(values, point)| match point.finding(looks) {
        Finding::Shift { winner, by } => Some((values, winner, by)),
        Finding::Within(_) => None,
    });
    shifts.max_by(|one, other| one.2.value.abs().total_cmp(&other.2.value.abs()))
}

/// A row for each setting, with the difference in the result at `followed` in [`Metric::RESULTS`].
fn table(sweep: &Sweep<'_>, followed: usize) -> TextTable {
    let looks = sweep.looks();
    let keys = sweep.axes.iter().map(|axis| axis.key.clone());
    let results = Metric::RESULTS.map(|metric| metric.label(sweep.base.scenario()));
    let difference = format!("difference in “{}”", results[followed]);
    let rest = ["altered", &difference, INTERVAL, ""].map(String::from);
    let rows = sweep.rows().map(|(values, point)| {
        let shares = point.results().iter().map(|effect| percent(effect.paired.means()[1]));
        let wins = &point.results()[followed];
        (values.into_iter().map(String::from).chain(shares))
            .chain([percent(point.survey.summary.share(point.altered).value)])
            .chain(comparison::difference(wins))
            .chain([star(point.is_clear(wins, looks))])
    });
    TextTable::new(keys.chain(results).chain(rest), rows)
}

/// The charts of the results, and those of the other metrics. The first key runs along each.
fn charts(sweep: &Sweep<'_>) -> (Vec<Figure>, Vec<Figure>) {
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
    (results, others.iter().filter_map(by_group).collect())
}
