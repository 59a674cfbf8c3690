//! Who wins, and how.

use super::chart::{self, Span};
use super::{Block, Figure, INTERVAL, Report, TextTable};
use crate::report::figures::{self, thousands};
use engine::scenario::SideId;
use lab::stats::Estimate;
use lab::study::{Metric, Survey};

/// The report on a run that began at `first_battle` and was to have `planned` battles.
pub fn report(survey: &Survey, first_battle: u64, planned: u64) -> Report<'_> {
    let scenario = survey.scenario();
    let from = if first_battle > 1 { format!(", from number {first_battle}") } else { "".into() };
    let spans = Metric::RESULTS.map(|metric| Span {
        label: metric.label(scenario),
        colour: chart::colour_of(scenario, metric),
        estimate: survey.totals.summary.mean(metric),
    });
    let caption = "The share of the battles, in percent, with its 95% interval".into();
    Report {
        title: scenario.name().into(),
        heading: super::heading(survey, "battle", &from, planned),
        verdict: verdict(survey),
        warnings: super::caveat(survey.simulation()).into_iter().collect(),
        blocks: vec![
            Block::Section("The results"),
            Block::Figures(vec![Figure { caption, svg: chart::spans(&spans) }]),
            Block::Table(winners(survey)),
            Block::Table(means(survey)),
        ],
        arms: vec![(String::new(), survey)],
    }
}

/// Whether the battles show either side to be the stronger.
fn verdict(survey: &Survey) -> String {
    let summary = &survey.totals.summary;
    let decided = summary.battles() - summary.draws();
    if decided == 0 {
        return "Neither side won a battle.".into();
    }
    let is_behind = summary.wins(SideId::A) < summary.wins(SideId::B);
    let leader = if is_behind { SideId::B } else { SideId::A };
    let lead = Estimate::share(summary.wins(leader), decided);
    let (name, [share, interval]) = (survey.scenario().side_name(leader), figures::share(lead));
    let opening = if lead.low > 0.5 { "More than luck" } else { "Too close to call" };
    format!("{opening}: {name} won {share} of the decided battles ({interval}).")
}

fn winners(survey: &Survey) -> TextTable {
    let summary = &survey.totals.summary;
    let wins = SideId::BOTH.map(|side| (Metric::Win(side), summary.wins(side)));
    let rows = wins.into_iter().chain([(Metric::Draw, summary.draws())]).map(|(metric, count)| {
        let [share, interval] = figures::share(summary.share(count));
        [metric.label(survey.scenario()), thousands(count), share, interval]
    });
    TextTable::new(["Result", "battles", "share", INTERVAL], rows)
}

fn means(survey: &Survey) -> TextTable {
    let scenario = survey.scenario();
    let has_trenches = scenario.terrain.iter().any(|piece| piece.level > 0);
    let metrics = Metric::all(scenario).filter(|&metric| {
        !metric.is_share()
            && !metric.is_total()
            && (has_trenches || metric != Metric::TrenchLevelsLost)
    });
    let rows = metrics.map(|metric| {
        let [mean, interval] = figures::mean(survey.totals.summary.mean(metric));
        [metric.label(scenario), mean, interval]
    });
    TextTable::new(["In each battle", "mean", INTERVAL], rows)
}
