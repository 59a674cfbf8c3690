//! A run as JSON.

use serde_json::{Map, Value, json};

use super::Run;
use crate::cli::fates;
use engine::battle::Ending;
use engine::scenario::SideId;
use lab::stats::Estimate;
use lab::study::{Metric, Simulation};

pub(super) fn of(run: &Run, seconds: f64) -> Value {
    let (simulation @ Simulation { scenario, seed, .. }, summary) =
        (run.survey.simulation(), &run.survey.totals.summary);
    let by_side = |value: &dyn Fn(SideId) -> Value| {
        Map::from_iter(SideId::BOTH.map(|side| (scenario.side_name(side).into(), value(side))))
    };
    let by_metric = |value: fn(Estimate) -> Value| {
        Map::from_iter(Metric::all(scenario).map(|it| (it.key(scenario), value(summary.mean(it)))))
    };
    let endings = Ending::ALL.map(|ending| {
        let count = |winner| summary.count(|it| (it.winner, it.ending) == (winner, ending));
        let counts = json!({
            "battles": summary.count(|it| it.ending == ending),
            "wins": by_side(&|side| count(Some(side)).into()),
            "draws": count(None),
        });
        (ending.key().into(), counts)
    });
    json!({
        "scenario": scenario.name(),
        "generals": generals(simulation),
        "seed": seed,
        "first_battle": run.first_battle,
        "battles": summary.battles(),
        "interrupted": summary.battles() < run.wanted,
        "wins": by_side(&|side| summary.wins(side).into()),
        "draws": summary.draws(),
        "endings": Map::from_iter(endings),
        "ended_on_turn": summary.ended_on_turn(),
        "means": by_metric(|mean| mean.value.into()),
        "intervals": by_metric(|mean| json!({ "low": mean.low, "high": mean.high })),
        "fates": fates::json(&run.survey),
        "seconds": seconds,
    })
}

/// Who commands each side, by its name.
pub(in crate::cli) fn generals(Simulation { scenario, generals, .. }: Simulation<'_>) -> Value {
    SideId::BOTH
        .map(|side| (scenario.side_name(side), generals[side].to_string()))
        .into_iter()
        .collect()
}
