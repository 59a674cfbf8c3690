//! A search for a balance as JSON.

use serde_json::{Map, Value, json};

use super::Run;
use crate::cli::simulate::json::generals;
use crate::cli::vary;
use app::report::lab::Report;
use lab::balance::{Offer, Score};

pub(super) fn of(run: &Run, report: &Report<'_>, seconds: f64) -> Value {
    let (found, subject, base) = (&run.found, &run.prepared.subject, run.base());
    let score = |score: &Score| {
        let share = score.share();
        json!({ "share": share.value, "low": share.low, "high": share.high, "draws": score.draws(), "battles": score.battles })
    };
    let offer = |Offer { settings, score: own, is_confirmed }: &Offer| {
        let mut offer = score(own);
        offer["settings"] =
            Map::from_iter(settings.iter().map(|(path, it)| (path.clone(), vary::as_json(it))))
                .into();
        offer["changes"] = subject.describe(settings).into();
        offer["confirmed"] = (*is_confirmed).into();
        offer
    };
    let mut object = offer(&found.offers[0]);
    let rest = json!({
        "balanced": found.is_found(),
        "alternatives": Vec::from_iter(found.offers[1..].iter().map(offer)),
        "base": score(&found.base),
        "target": found.goal.share,
        "within": found.goal.within,
        "scenario": base.scenario.name(),
        "generals": generals(base),
        "seed": base.seed,
        "fresh_seed": found.fresh_seed,
        "interrupted": found.was_cancelled,
        "verdict": report.verdict,
        "seconds": seconds,
    });
    rest.as_object().into_iter().flatten().for_each(|(key, value)| object[key] = value.clone());
    object
}
