//! The table with a row for each pair of battles.

use crate::cli::table::Cell;
use lab::study::{Comparison, Effect, Pair};

/// What goes before the name of a column, for each battle of a pair.
pub(super) const ARMS: [&str; 2] = ["base", "changed"];

pub(super) fn names(comparison: &Comparison) -> Vec<String> {
    let metrics = comparison.changed.effects.iter().map(|it| it.key.as_str());
    let paired = ["winner", "ending"].into_iter().chain(metrics);
    let paired = paired.flat_map(|key| ARMS.map(|arm| format!("{arm}.{key}")));
    ["battle", "seed", "altered"].map(String::from).into_iter().chain(paired).collect()
}

/// The comparison need have no battles: it names the sides and the metrics.
pub(super) fn row(Comparison { base, changed, .. }: &Comparison, pair: Pair<'_>) -> Vec<Cell> {
    let facts =
        [pair.battles[0].number.into(), base.simulation().seed.into(), Cell::Flag(pair.is_altered)];
    let name = |side| base.scenario().side_name(side);
    let winners = changed.winners(pair).map(|it| it.map(name).into());
    let endings = pair.battles.map(|it| it.outcome.ending.key().into());
    let figures = |effect: &Effect| {
        let metric = effect.metrics[0].or(effect.metrics[1]).expect("one scenario has it");
        effect.values(pair).map(|value| Cell::measured(metric, value))
    };
    let figures = changed.effects.iter().flat_map(figures);
    facts.into_iter().chain(winners).chain(endings).chain(figures).collect()
}
