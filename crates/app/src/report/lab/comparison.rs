//! What one change does.

use super::chart::{self, Span};
use super::involvement::Involvement;
use super::{Block, Figure, INTERVAL, Report, TextTable, many};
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
    let (results, others) = changed.effects.split_at(Metric::RESULTS.len());
    let spans = std::iter::zip(Metric::RESULTS, results).map(|(metric, effect)| Span {
        label: effect.label.clone(),
        colour: chart::colour_of(scenario, metric),
        estimate: effect.paired.difference(),
    });
    let chart = Figure {
        caption: "What the change does, in percentage points, with its 95% interval".into(),
        svg: chart::spans(&Vec::from_iter(spans)),
    };
    let others = others.iter().filter(|effect| effect.paired.means() != [0.0; 2]);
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
        verdict: verdict(scenario, changed.finding(1)),
        warnings: warnings.into_iter().chain(super::caveat(base)).collect(),
        blocks,
        arms: std::iter::zip(ARMS.map(String::from), [base, &changed.survey]).collect(),
    }
}

/// A finding as a sentence.
pub fn verdict(scenario: &Scenario, finding: Finding) -> String {
    match finding {
        Finding::Shift { winner, by } => {
            let subject = winner.map_or("Battles are drawn".into(), |side| {
                format!("{} win", scenario.side_name(side))
            });
            let (way, sign) = if by.value > 0.0 { ("more", 100.0) } else { ("less", -100.0) };
            let [size, one, other] = [by.value, by.low, by.high].map(|it| it * sign);
            let [size, low, high] =
                [size, one.min(other), one.max(other)].map(|it| figures::to_places(it, 1));
            format!("{subject} {size} points {way} often ({low} to {high}).")
        }
        Finding::Within(bound) => {
            format!("No difference larger than {} in who wins.", points_at_most(bound))
        }
    }
}

/// A bound on a chance, rounded up: "1.5 points".
pub(super) fn points_at_most(bound: f64) -> String {
    format!("{:.1} points", (bound * 1000.0).ceil() / 10.0)
}

/// A difference with its sign, and its interval. That of a share is in points.
pub(super) fn difference(effect: &Effect) -> [String; 2] {
    let estimate = effect.paired.difference();
    let (value, low, high) = (estimate.value, estimate.low, estimate.high);
    let (scale, places) = if effect.is_share() { (100.0, 1) } else { (1.0, places_for(effect)) };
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
        let show = |mean| match effect.is_share() {
            true => percent(mean),
            false => figures::to_places(mean, places_for(effect)),
        };
        let [base, changed] = effect.paired.means().map(show);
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
    let saving = variant.result(Some(SideId::A)).saving().filter(|&saving| saving >= 1.05);
    let saving = saving.map(|saving| {
        format!(" Without shared dice, these intervals would take {saving:.1} times the battles.")
    });
    format!(
        "{STAR} The verdict rests on who wins, and on nothing else.{}",
        saving.unwrap_or_default()
    )
}

fn turned(comparison: &Comparison, replay: &dyn Fn(u64) -> Vec<String>) -> Vec<Block> {
    let Some(telling) = comparison.changed.telling_turn() else { return Vec::new() };
    let scenario = comparison.base.scenario();
    let result = |winner: Option<SideId>| {
        winner.map_or("a draw".into(), |side| format!("a win for {}", scenario.side_name(side)))
    };
    let pairs: u64 = comparison.changed.turned().map(|turned| turned.pairs).sum();
    let [before, after] = telling.winners;
    let back = comparison.changed.turned().find(|turned| turned.winners == [after, before]);
    let mut text = format!(
        "The result changed in {}. The change turned {} into {} in {}, and did the opposite in {}. \
         Battle {} is one of the first kind.",
        many(pairs, "pair"),
        result(before),
        result(after),
        thousands(telling.pairs),
        thousands(back.map_or(0, |turned| turned.pairs)),
        telling.example,
    );
    let commands = Some(replay(telling.example)).filter(|commands| !commands.is_empty());
    if commands.is_some() {
        text += " The first command fights its baseline, and the second the changed game.";
    }
    let blocks = [Block::Section("A battle that it turned"), Block::Paragraph(text)];
    blocks.into_iter().chain(commands.map(Block::Commands)).collect()
}
