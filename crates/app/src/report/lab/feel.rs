//! How a changed game feels different, in a sentence.

use crate::report::figures::to_places;
use engine::input::joined;
use engine::scenario::Scenario;
use lab::study::{Count, Effect, Metric, Variant};

/// The most changes that are named.
const MOST_NAMED: usize = 3;

/// A change by less than this share of the larger figure is not felt at the table.
const FAINTEST: f64 = 0.03;

/// The largest changes that are more than luck, if `variant` is one of so many `variants`.
pub(super) fn sentence(base: &Scenario, variant: &Variant, variants: usize) -> Option<String> {
    let mut felt = Vec::from_iter(felt(base, variant, variants));
    // What the user has asked to have counted comes first, and then the length of the game.
    let rank = |it: &Effect| match it.metrics[0] {
        Some(Metric::Measure(_)) => 2.0 + size(it),
        Some(Metric::Turns) => 1.5,
        _ => size(it),
    };
    felt.sort_by(|one, other| rank(other.0).total_cmp(&rank(one.0)));
    let clauses = felt.iter().take(MOST_NAMED).map(|(effect, subject)| {
        let [before, after] = effect.paired.means();
        match effect.metrics[0] {
            Some(Metric::Turns) => format!("{subject} are {}", length(after - before)),
            _ => format!("{subject} {}", movement(before, after)),
        }
    });
    (!felt.is_empty()).then(|| format!("The game feels different: {}.", joined(clauses, "and")))
}

/// The same for whichever of some `points` is felt most.
pub(super) fn strongest<'a, T>(
    base: &Scenario,
    points: impl Iterator<Item = (T, &'a Variant)>,
    variants: usize,
) -> Option<(T, String)> {
    let strength = |point| felt(base, point, variants).map(|(it, _)| size(it)).sum::<f64>();
    let (name, point) =
        points.max_by(|one, other| strength(one.1).total_cmp(&strength(other.1)))?;
    Some((name, sentence(base, point, variants)?))
}

/// Each effect that a player would notice, with what it counts.
fn felt<'a>(
    base: &Scenario,
    variant: &'a Variant,
    variants: usize,
) -> impl Iterator<Item = (&'a Effect, String)> {
    let clear =
        variant.telling().filter(move |it| variant.is_clear(it, variants) && size(it) >= FAINTEST);
    clear.filter_map(|it| Some((it, subject(it.metrics[0]?, base)?)))
}

/// From 0 for no change to 1 for all or nothing, and less for what seldom happens at all.
fn size(effect: &Effect) -> f64 {
    let [before, after] = effect.paired.means();
    (after - before).abs() / (before.max(after) + 0.5)
}

/// What `metric` counts, in the plural. There is none for one that only goes with another, or that
/// is the change itself.
fn subject(metric: Metric, scenario: &Scenario) -> Option<String> {
    let noun = match metric {
        Metric::Turns => "battles",
        Metric::Army(Count::MenLost, _) => "losses",
        Metric::Army(Count::Routs, _) => "routs",
        Metric::Army(Count::Charges, _) => "charges",
        Metric::Army(Count::SquaresFormed, _) => "squares",
        Metric::Army(Count::DisorderedTurns, _) => "turns in disorder",
        Metric::Army(Count::IdleTurns, _) => "idle turns",
        Metric::MeleeRounds => "rounds of melee",
        Metric::SupportCharges => "support charges",
        Metric::Shocks => "shocks",
        Metric::Countercharges => "countercharged shocks",
        Metric::TrenchLevelsLost => "breaches of trenches",
        Metric::CascadeRouts => "routs at the breaking point",
        Metric::Measure(_) => return Some(format!("cases of {}", metric.label(scenario))),
        _ => return None,
    };
    Some(metric.subject(scenario).map_or(noun.into(), |side| format!("{side} {noun}")))
}

/// As in "half a turn shorter".
fn length(change: f64) -> String {
    let amount = match to_places(change.abs(), 1).as_str() {
        "0.5" => "half a turn".into(),
        "0.9" | "1.0" | "1.1" => "a turn".into(),
        figure => format!("{} turns", figure.trim_end_matches(".0")),
    };
    format!("{amount} {}", if change < 0.0 { "shorter" } else { "longer" })
}

/// As in "fall by a third".
fn movement(before: f64, after: f64) -> String {
    const FRACTIONS: [(f64, &str); 6] = [
        (0.2, "a fifth"),
        (0.25, "a quarter"),
        (1.0 / 3.0, "a third"),
        (0.5, "half"),
        (2.0 / 3.0, "two thirds"),
        (0.75, "three quarters"),
    ];
    let share = (after / before - 1.0).abs();
    let amount = match FRACTIONS.iter().find(|(fraction, _)| (share - fraction).abs() < 0.025) {
        Some((_, words)) => (*words).into(),
        None => format!("{:.0}%", share * 100.0),
    };
    match after / before {
        0.0 => "vanish".into(),
        ..0.05 => "all but vanish".into(),
        ..1.0 => format!("fall by {amount}"),
        ..1.9 => format!("rise by {amount}"),
        ..2.1 => "double".into(),
        times @ ..20.0 => {
            format!("are {} times as many", to_places(times, 1).trim_end_matches(".0"))
        }
        _ => format!("go from {} to {} a battle", to_places(before, 2), to_places(after, 2)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_put_in_the_nearest_plain_words() {
        let said =
            [0.0, 0.1, 2.02, 2.6, 4.5, 6.1, 9.0].map(|after| movement(3.0, after)).join("; ");
        assert_eq!(
            said,
            "vanish; all but vanish; fall by a third; fall by 13%; rise by half; double; are 3 times as many"
        );
        assert_eq!(movement(0.0, 1.5), "go from 0.00 to 1.50 a battle");
        let said = [-0.96, 0.52, -0.3, 2.0].map(length).join("; ");
        assert_eq!(said, "a turn shorter; half a turn longer; 0.3 turns shorter; 2 turns longer");
    }
}
