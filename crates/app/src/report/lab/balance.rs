//! The changes that would make a battle even.

use super::{Block, INTERVAL, Report, many};
use crate::balance::Subject;
use crate::report::figures::{self, percent, to_places};
use engine::scenario::SideId;
use lab::balance::{Balance, Goal, Offer, Score, Setting};
use lab::study::Simulation;

pub type Check<'a> = &'a dyn Fn(&[Setting]) -> String;

/// The report on a search of `subject` with the battles of `base`. `check` gives the command that
/// fights an offer's fresh battles again, for a reader who has the command line.
pub fn report(
    balance: &Balance,
    subject: &Subject,
    base: Simulation<'_>,
    check: Option<Check<'_>>,
) -> Report<'static> {
    let (scenario, Balance { goal, offers, .. }) = (&subject.scenario, balance);
    let first = scenario.side_name(SideId::A);
    let result = |score: &Score| {
        let [share, interval] = figures::share(score.share());
        let drawn = (score.decided() < score.battles)
            .then(|| format!(", and {} of all are drawn", percent(score.draws())));
        match score.decided() {
            0 => "every battle is drawn".into(),
            _ => format!(
                "{first} win {share} of the decided battles ({interval}){}",
                drawn.unwrap_or_default()
            ),
        }
    };
    let change = |offer: &Offer| match subject.describe(&offer.settings).join("; ") {
        words if words.is_empty() => "the scenario as it stands".into(),
        words => words,
    };
    let (best, is_unchanged) = (&offers[0], offers[0].settings.is_empty());
    let verdict = match (balance.is_found(), balance.was_cancelled) {
        (true, _) if is_unchanged => format!("It needs no change: {}.", result(&best.score)),
        (true, _) => {
            format!("The smallest change found: {}. Then {}.", change(best), result(&best.score))
        }
        (false, true) => format!(
            "Stopped early. The best so far: {}. Then {}.",
            change(best),
            result(&best.score)
        ),
        (false, false) => format!(
            "No setting that was tried gives {first} {}. The nearest: {}. Then {}.",
            wanted(goal),
            change(best),
            result(&best.score)
        ),
    };

    let command = |offer: &Offer| check.map(|check| Block::Commands(vec![check(&offer.settings)]));
    let mut blocks = Vec::from_iter(command(best));
    if !is_unchanged {
        blocks.push(Block::Paragraph(format!(
            "As it stands, over {} battles, {}.",
            figures::thousands(balance.base.battles),
            result(&balance.base)
        )));
    }
    for offer in &offers[1..] {
        blocks.push(Block::Paragraph(format!(
            "Or else: {}. Then {}.",
            change(offer),
            result(&offer.score)
        )));
        blocks.extend(command(offer));
    }
    blocks.push(Block::Note(match best.is_confirmed {
        true => format!(
            "The figures of each change, with their {INTERVAL}, are from {} of seed {}, which the search did not use.{}",
            many(goal.battles(), "battle"),
            balance.fresh_seed,
            check.map_or("", |_| " The command beneath it fights them again.")
        ),
        false => format!(
            "It has not been confirmed on fresh dice. Its figures are from {} of the search itself, and flatter it.",
            many(best.score.battles, "battle")
        ),
    }));
    if !balance.is_found() && !balance.was_cancelled && check.is_some() {
        blocks.push(Block::Note(
            "Name other dials or wider ranges with `--vary`, or allow more with `--within`.".into(),
        ));
    }
    Report {
        title: format!("{}, balanced for {first} to win {}", scenario.name(), wanted(goal)),
        heading: format!(
            "{}: {} tried in {} of seed {}",
            super::contestants(base.scenario, &base.generals),
            many(balance.tried as u64, "setting"),
            many(balance.battles, "battle"),
            base.seed
        ),
        verdict,
        warnings: super::caveat(base).into_iter().collect(),
        blocks,
        arms: Vec::new(),
    }
}

/// As in "50% ± 3".
fn wanted(goal: &Goal) -> String {
    let [share, within] = [goal.share, goal.within]
        .map(|it| to_places(it * 100.0, 1).trim_end_matches(".0").to_owned());
    format!("{share}% ± {within}")
}
