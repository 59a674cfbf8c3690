//! A comparison as JSON.

use serde_json::{Map, Value, json};

use super::Run;
use super::rows::ARMS;
use crate::cli::fates;
use crate::cli::simulate::json::generals;
use app::report::lab::Report;
use app::report::lab::comparison::whole_verdict;
use lab::study::{Accord, Comparison, CrossCheck, Variant};

pub(super) fn of(run: &Run, report: &Report<'_>, seconds: f64) -> Value {
    let comparison = &run.comparison;
    let Comparison { base, changed, planned } = comparison;
    let scenario = base.scenario();
    let turned = changed.telling_turn().map(|turned| {
        let [base, changed] = turned.winners.map(|it| it.map(|side| scenario.side_name(side)));
        let battle = turned.example;
        json!({ "battle": battle, "base": base, "changed": changed, "commands": run.replay(battle) })
    });
    json!({
        "scenario": scenario.name(),
        "generals": generals(base.simulation()),
        "seed": base.simulation().seed,
        "battles": comparison.pairs(),
        "interrupted": comparison.pairs() < *planned,
        "verdict": report.verdict,
        "metric": changed.decider.map(|it| &changed.effects[it].key),
        "warnings": report.warnings,
        "altered": changed.altered,
        "effects": effects(changed, 1),
        "pairing_saving": changed.effects[changed.judged().start].paired.saving(),
        "turned": turned,
        "fates": { ARMS[0]: fates::json(base), ARMS[1]: fates::json(&changed.survey) },
        "cross_check": run.check().map(cross_check),
        "seconds": seconds,
    })
}

fn cross_check(check: CrossCheck<'_>) -> Value {
    let Comparison { base, changed, planned } = check.second;
    json!({
        "general": check.general().to_string(),
        "battles": base.battles(),
        "interrupted": base.battles() < *planned,
        "verdict": whole_verdict(check.second),
        "accord": match check.accord() {
            Accord::Agree => "agree",
            Accord::Disagree { .. } => "disagree",
            Accord::Open(_) => "open",
        },
        "altered": changed.altered,
        "effects": effects(changed, 1),
    })
}

/// What `variant`, which is one of so many `variants`, does to each metric.
pub(in crate::cli) fn effects(variant: &Variant, variants: usize) -> Map<String, Value> {
    let effects = variant.effects.iter().map(|effect| {
        let ([base, changed], difference) = (effect.paired.means(), effect.paired.difference());
        let figures = json!({
            "base": base,
            "changed": changed,
            "difference": difference.value,
            "low": difference.low,
            "high": difference.high,
            "clear": variant.is_clear(effect, variants),
        });
        (effect.key.clone(), figures)
    });
    effects.collect()
}
