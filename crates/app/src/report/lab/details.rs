//! How and when battles end, the sizes of cascades, each unit's fate, and where things happen.

use std::collections::BTreeMap;

use serde::Serialize;
use strum::VariantArray;

use super::{Figure, places};
use crate::report::figures::{self, percent};
use engine::battle::Ending;
use engine::rules::Morale;
use engine::scenario::{Scenario, SideId};
use lab::stats::Estimate;
use lab::study::{Summary, Survey, UnitTotals};

/// The most rows in the chart of turns. A longer game has several turns to a row.
const MOST_BANDS: usize = 16;

/// Cascades of this many routs or more share a row.
const LONG_CASCADE: u16 = 10;

/// The details of one arm of a study, or of two side by side.
#[derive(Serialize)]
pub(super) struct Details {
    arms: Vec<String>,
    endings: Vec<Row<Bar>>,
    turns: Vec<Row<Bar>>,
    cascades: Vec<Row<Bar>>,
    morales: Vec<String>,
    armies: Vec<Army>,
    support_charges: Vec<Figure>,
    routs: Vec<Figure>,
}

/// A cell for each arm that has one.
#[derive(Serialize)]
struct Row<T> {
    label: String,
    cells: Vec<Option<T>>,
}

/// A share, drawn as a bar.
#[derive(Serialize)]
struct Bar {
    share: String,
    interval: String,
    /// In percent of the longest in its table.
    length: f64,
}

#[derive(Serialize)]
struct Army {
    name: String,
    units: Vec<Row<UnitFate>>,
}

#[derive(Serialize)]
struct UnitFate {
    /// The percentage of the battles that it ended at each morale.
    shares: Vec<f64>,
    /// How often it ended routed or eliminated.
    lost: String,
    men_lost: String,
}

/// A count's place in its table, its label and itself.
type Count = (usize, String, u64);

impl Details {
    pub fn of(arms: &[(String, &Survey)]) -> Self {
        let surveys: Vec<_> = arms.iter().map(|&(_, survey)| survey).collect();
        Self {
            arms: arms.iter().map(|(name, _)| name.clone()).collect(),
            endings: bars(&surveys, endings),
            turns: bars(&surveys, |survey| turns(&survey.totals.summary)),
            cascades: bars(&surveys, cascades),
            morales: Morale::VARIANTS.iter().map(Morale::to_string).collect(),
            armies: armies(&surveys),
            support_charges: places::maps(arms, "Support charges", |it| &it.totals.support_charges),
            routs: places::maps(arms, "Routs", |it| &it.totals.routs),
        }
    }
}

/// How a battle ended, in a few words.
pub fn ending(scenario: &Scenario, winner: Option<SideId>, ending: Ending) -> String {
    match (winner.map(|side| scenario.side_name(side)), ending) {
        (Some(winner), Ending::ArmyBroke) => format!("{winner} broke the enemy army"),
        (Some(winner), Ending::Objectives) => format!("{winner} held more objectives"),
        (Some(winner), Ending::Nightfall) => format!("{winner} held out until nightfall"),
        (None, Ending::ArmyBroke) => "Both armies broke".into(),
        (None, _) => "Night fell with neither ahead".into(),
    }
}

fn endings(survey: &Survey) -> Vec<Count> {
    let counts = survey.totals.summary.endings().map(|ended| {
        let label = ending(survey.scenario(), ended.winner, ended.ending);
        (ended.winner.is_none().into(), label, ended.battles)
    });
    counts.collect()
}

/// When armies broke, and how often night came first.
pub fn turns(summary: &Summary) -> Vec<Count> {
    let at_nightfall = summary.count(|ended| ended.ending != Ending::ArmyBroke);
    let mut broke: Vec<(usize, _)> = (1..).zip(summary.ended_on_turn().iter().copied()).collect();
    if let Some((_, on_last_turn)) = broke.last_mut() {
        *on_last_turn -= at_nightfall;
    }
    let bands = broke.chunks(broke.len().div_ceil(MOST_BANDS)).map(|band| {
        let when = match band {
            [(first, _), .., (last, _)] => format!("Turns {first} to {last}"),
            _ => format!("Turn {}", band[0].0),
        };
        (band[0].0, when, band.iter().map(|(_, count)| count).sum())
    });
    let bands = bands.skip_while(|&(.., count)| count == 0);
    bands.chain([(usize::MAX, "Nightfall".into(), at_nightfall)]).collect()
}

fn cascades(survey: &Survey) -> Vec<Count> {
    let longest = survey.totals.cascades.keys().next_back().map(|&size| size.min(LONG_CASCADE));
    let counts = longest.into_iter().flat_map(|longest| 0..=longest).map(|size| {
        let (label, last) = match size {
            0 => ("None".into(), size),
            LONG_CASCADE => (format!("{size} or more"), u16::MAX),
            _ => (size.to_string(), size),
        };
        (
            size.into(),
            label,
            survey.totals.cascades.range(size..=last).map(|(_, count)| count).sum(),
        )
    });
    counts.collect()
}

/// The `counts` of each survey as shares of their sum, with like labels in one row.
fn bars(surveys: &[&Survey], counts: impl Fn(&Survey) -> Vec<Count>) -> Vec<Row<Bar>> {
    let (mut rows, mut totals) = (BTreeMap::new(), vec![0; surveys.len()]);
    for (arm, survey) in surveys.iter().enumerate() {
        for (place, label, count) in counts(survey) {
            rows.entry((place, label)).or_insert_with(|| vec![0; surveys.len()])[arm] += count;
            totals[arm] += count;
        }
    }
    let shares = |counts: &[u64]| -> Vec<_> {
        let share = |(&count, &total)| (total > 0).then(|| Estimate::share(count, total));
        counts.iter().zip(&totals).map(share).collect()
    };
    let all = rows.values().flat_map(|counts| shares(counts)).flatten();
    let longest = all.map(|share| share.value).fold(0.0, f64::max);
    let bar = |estimate: Estimate| {
        let [share, interval] = figures::share(estimate);
        Bar { share, interval, length: (estimate.value / longest * 100.0).round() }
    };
    let rows = rows.iter().map(|((_, label), counts)| Row {
        label: label.clone(),
        cells: shares(counts).into_iter().map(|share| share.map(bar)).collect(),
    });
    rows.collect()
}

/// The units of every survey, with those of one name and side in one row.
fn armies(surveys: &[&Survey]) -> Vec<Army> {
    let mut armies: Vec<Army> = Vec::new();
    for (arm, survey) in surveys.iter().enumerate() {
        for (unit, fate) in survey.scenario().units.iter().zip(&survey.totals.fates) {
            let name = survey.scenario().side_name(unit.side);
            let new = || Army { name: name.into(), units: Vec::new() };
            let army = find_or_add(&mut armies, |army| army.name == name, new);
            let cells = || surveys.iter().map(|_| None).collect();
            let new = || Row { label: unit.name.clone(), cells: cells() };
            let row = find_or_add(&mut army.units, |row| row.label == unit.name, new);
            row.cells[arm] = Some(UnitFate::of(fate, survey.battles() as f64));
        }
    }
    armies
}

fn find_or_add<T>(items: &mut Vec<T>, is_it: impl Fn(&T) -> bool, new: impl Fn() -> T) -> &mut T {
    let index = items.iter().position(is_it).unwrap_or_else(|| {
        items.push(new());
        items.len() - 1
    });
    &mut items[index]
}

impl UnitFate {
    fn of(fate: &UnitTotals, battles: f64) -> Self {
        let lost: u64 = fate.ended[Morale::Routed as usize..].iter().sum();
        Self {
            shares: fate.ended.map(|count| (count as f64 / battles * 1000.0).round() / 10.0).into(),
            lost: percent(lost as f64 / battles),
            men_lost: figures::to_places(fate.men_lost.value() / battles, 0),
        }
    }
}
