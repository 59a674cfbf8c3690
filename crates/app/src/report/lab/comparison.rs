//! What one change does.

use super::chart::{self, Span};
use super::involvement::Involvement;
use super::{Block, Figure, INTERVAL, Report, TextTable, feel, many};
use crate::report::figures::{self, percent, thousands};
use engine::scenario::{Scenario, SideId};
use lab::study::{Comparison, Effect, Finding, Metric, Variant};

/// What the two arms are called. "Without" and "with" would be misread when a rule is turned off.
const ARMS: [&str; 2] = ["baseline", "changed"];

/// The report on a comparison.
///
/// `change` is its name. `replay` gives any commands that fight a battle without it and with it.
pub fn report<'a>(
    comparison: &'a Comparison,
    change: &str,
    replay: &dyn Fn(u64) -> Vec<String>,
) -> Report<'a> {
    let Comparison { base, changed, planned } = comparison;
    let scenario = base.scenario();
    let Involvement { summary, details, warnings } = Involvement::of(comparison);
    let results = changed.results();
    let spans = std::iter::zip(Metric::RESULTS, results).map(|(metric, effect)| Span {
        label: effect.label.clone(),
        colour: chart::colour_of(scenario, metric),
        estimate: effect.paired.difference(),
    });
    let chart = Figure {
        caption: "What the change does, in percentage points, with its 95% interval".into(),
        svg: chart::spans(&Vec::from_iter(spans)),
    };
    let others = changed.telling().filter(|effect| effect.paired.means() != [0.0; 2]);
    let mut blocks = vec![
        Block::Paragraph(summary),
        Block::List(details),
        Block::Section("What the change does"),
        Block::Paragraph(format!(
            "The {0} is the game as it stood, and the {1} game has {change}. Each difference is \
             {1} less {0}.",
            ARMS[0], ARMS[1]
        )),
        Block::Figures(vec![chart]),
        Block::Table(table("Result", changed, results)),
        Block::Table(table("In each battle", changed, others)),
        Block::Note(method(changed)),
    ];
    blocks.extend(turned(comparison, replay));
    Report {
        title: format!("{}, with {change}", scenario.name()),
        heading: super::heading(base, "battle", ", each fought both ways", *planned),
        verdict: whole_verdict(comparison),
        warnings: warnings.into_iter().chain(super::caveat(base.simulation())).collect(),
        blocks,
        arms: std::iter::zip(ARMS.map(String::from), [base, &changed.survey]).collect(),
    }
}

/// What a comparison found, and how the game feels unless a metric was named.
pub fn whole_verdict(Comparison { base, changed, .. }: &Comparison) -> String {
    with_feel(verdict(base.scenario(), changed, changed.finding(1)), base.scenario(), changed, 1)
}

/// A `finding` about a `variant` of `base`, as a sentence.
pub fn verdict(base: &Scenario, variant: &Variant, finding: Finding) -> String {
    let (effect, by) = match finding {
        Finding::Shift { effect, by } => (&variant.effects[effect], by),
        Finding::Within(bound) => {
            let judged = variant.decider.map(|it| {
                let effect = &variant.effects[it];
                let (scale, places) = scale_of(effect);
                let base = figures::to_places(effect.paired.means()[0] * scale, places);
                let unit = if effect.is_share() { "%" } else { "" };
                format!("{}, from a baseline of {base}{unit}", quoted(&effect.label))
            });
            let judged = judged.unwrap_or_else(|| "who wins".into());
            return format!("No difference larger than {} in {judged}.", at_most(variant, bound));
        }
    };
    let (scale, places) = scale_of(effect);
    let [size, one, other] = [by.value, by.low, by.high].map(|it| it * scale * by.value.signum());
    let [size, low, high] =
        [size, one.min(other), one.max(other)].map(|it| figures::to_places(it, places));
    let often = if by.value > 0.0 { "more often" } else { "less often" };
    match effect.metrics[0] {
        Some(Metric::Win(side)) => {
            format!("{} win {size} points {often} ({low} to {high}).", base.side_name(side))
        }
        Some(Metric::Draw) => format!("Battles are drawn {size} points {often} ({low} to {high})."),
        _ => {
            let way = if by.value > 0.0 { "more" } else { "fewer" };
            let [before, after] = effect.paired.means().map(|it| figures::to_places(it, places));
            format!(
                "{}: {size} {way} a battle ({low} to {high}), from {before} to {after}.",
                effect.label
            )
        }
    }
}

/// A `verdict` on who wins, and then how the game feels under `variant`, one of so many `variants`.
pub(super) fn with_feel(
    verdict: String,
    base: &Scenario,
    variant: &Variant,
    variants: usize,
) -> String {
    match feel::sentence(base, variant, variants).filter(|_| variant.decider.is_none()) {
        Some(feel) => format!("{verdict} {feel}"),
        None => verdict,
    }
}

/// A metric's label in quotes, unless it is a name that has them already.
pub(super) fn quoted(label: &str) -> String {
    if label.starts_with('“') { label.into() } else { format!("“{label}”") }
}

/// A `bound` on what `variant` is judged by, rounded up: "1.5 points" or "0.12 a battle".
pub(super) fn at_most(variant: &Variant, bound: f64) -> String {
    let effect = &variant.effects[variant.judged().start];
    let (scale, places) = scale_of(effect);
    let places = if effect.is_share() { places } else { places.max(figures::places_for(bound)) };
    let (fineness, bound) =
        (libm::exp10(places as f64), if effect.is_share() { bound.min(1.0) } else { bound });
    match (bound * scale * fineness).ceil() / fineness {
        figure if figure.is_finite() => {
            format!("{} {}", figures::to_places(figure, places), unit_of(effect))
        }
        _ => "one pair can show".into(),
    }
}

/// What the differences of `effect` are given in.
pub(super) fn unit_of(effect: &Effect) -> &'static str {
    if effect.is_share() { "points" } else { "a battle" }
}

/// What they are multiplied by for that, and their decimal places.
fn scale_of(effect: &Effect) -> (f64, usize) {
    if effect.is_share() { (100.0, 1) } else { (1.0, places_for(effect)) }
}

/// One of the means of `effect`.
pub(super) fn mean(effect: &Effect, mean: f64) -> String {
    if effect.is_share() { percent(mean) } else { figures::to_places(mean, places_for(effect)) }
}

/// A difference with its sign, and its interval. That of a share is in points.
pub(super) fn difference(effect: &Effect) -> [String; 2] {
    let estimate = effect.paired.difference();
    let (value, low, high) = (estimate.value, estimate.low, estimate.high);
    let (scale, places) = scale_of(effect);
    let show = |figure: f64| figures::signed(figure * scale, places);
    match effect.paired.differing() {
        0 => ["0".into(), String::new()],
        _ if high.is_finite() => [show(value), format!("{} to {}", show(low), show(high))],
        _ => [show(value), String::new()],
    }
}

fn places_for(effect: &Effect) -> usize {
    let [base, changed] = effect.paired.means();
    figures::places_for(base.max(changed))
}

/// The figures of some of a variant's `effects`, under the heading `name`.
pub(super) fn table<'a>(
    name: &str,
    variant: &Variant,
    effects: impl IntoIterator<Item = &'a Effect>,
) -> TextTable {
    let rows = effects.into_iter().map(|effect| {
        let [base, changed] = effect.paired.means().map(|it| mean(effect, it));
        let [size, interval] = difference(effect);
        [effect.label.clone(), base, changed, size, interval, star(variant.is_clear(effect, 1))]
    });
    TextTable::new([name, ARMS[0], ARMS[1], "difference", INTERVAL, ""], rows)
}

/// The mark of a difference that is more than luck.
pub(super) fn star(is_clear: bool) -> String {
    if is_clear { "*" } else { "" }.into()
}

/// What that mark means.
pub(super) const STAR: &str = "* More than luck, even allowing for the number of figures here.";

fn method(variant: &Variant) -> String {
    let saving =
        variant.effects[variant.judged().start].paired.saving().filter(|&saving| saving >= 1.05);
    let saving = saving.map(|saving| {
        format!(" Without shared dice, these intervals would take {saving:.1} times the battles.")
    });
    format!(
        "{STAR} A count is of both sides together, unless the change treats them differently.{}",
        saving.unwrap_or_default()
    )
}

/// How often the change came into play, in sentences.
pub(crate) fn involvement(comparison: &Comparison) -> Vec<String> {
    let Involvement { summary, details, .. } = Involvement::of(comparison);
    [summary].into_iter().chain(details).collect()
}

/// The number of a battle that the change turned, and how that stands to the others.
pub(crate) fn turned_in_words(comparison: &Comparison) -> Option<(u64, String)> {
    let telling = comparison.changed.telling_turn()?;
    let scenario = comparison.base.scenario();
    let result = |winner: Option<SideId>| {
        winner.map_or("a draw".into(), |side| format!("a win for {}", scenario.side_name(side)))
    };
    let pairs: u64 = comparison.changed.turned().map(|turned| turned.pairs).sum();
    let [before, after] = telling.winners;
    let back = comparison.changed.turned().find(|turned| turned.winners == [after, before]);
    let text = format!(
        "The result changed in {}. The change turned {} into {} in {}, and did the opposite in {}. \
         Battle {} is one of the first kind.",
        many(pairs, "pair"),
        result(before),
        result(after),
        thousands(telling.pairs),
        thousands(back.map_or(0, |turned| turned.pairs)),
        telling.example,
    );
    Some((telling.example, text))
}

fn turned(comparison: &Comparison, replay: &dyn Fn(u64) -> Vec<String>) -> Vec<Block> {
    let Some((battle, mut text)) = turned_in_words(comparison) else { return Vec::new() };
    let commands = Some(replay(battle)).filter(|commands| !commands.is_empty());
    if commands.is_some() {
        text += " The first command fights its baseline, and the second the changed game.";
    }
    let blocks = [Block::Section("A battle that it turned"), Block::Paragraph(text)];
    blocks.into_iter().chain(commands.map(Block::Commands)).collect()
}
