//! Rolls and checks in a player's words.
//!
//! For a roll that is yet to be made, print `Terms::new(&roll, rules)`.

use engine::input::counted;
use engine::record::sums::{figure, signed};
use engine::record::{Event, Line, Purpose, Roll, Terms, Verdict};
use engine::scenario::{Scenario, SideId, UnitId};

/// What the dice log says of `line`: it has every roll, and how each melee was scored.
pub fn log_entry(line: &Line, scenario: &Scenario) -> Option<String> {
    Some(match line {
        Line::Roll(roll) => log_line(roll, scenario),
        Line::Event(Event::ScoreModified { side, name, value }) => {
            format!("{}, to the result: {name} {}.", scenario.side_name(*side), signed(*value))
        }
        Line::Event(Event::RoundFought { scores, .. }) => {
            let [one, other] =
                SideId::BOTH.map(|it| format!("{} {}", scenario.side_name(it), figure(scores[it])));
            format!("Result, with the casualties caused: {one}, {other}.")
        }
        _ => return None,
    })
}

/// A line of the dice log: whose roll it was, its terms, the faces and what came of them.
pub fn log_line(roll: &Roll, scenario: &Scenario) -> String {
    let Roll { unit, enemy, terms, faces, .. } = roll;
    let purpose = terms.title();
    let who = roller(scenario, terms.purpose, *unit);
    let link = match terms.purpose {
        Purpose::Fire => "at",
        Purpose::Blows | Purpose::Support | Purpose::Fraction | Purpose::Trench => "on",
        Purpose::FireSave | Purpose::MeleeSave | Purpose::BreakAfterFire => "from",
        Purpose::BreakAfterMelee => "with",
        Purpose::BreakOfGuns => "under fire from",
        _ => "against",
    };
    let enemy = enemy.map(|it| format!(" {link} {}", scenario[it].name)).unwrap_or_default();
    let shown: Vec<_> = faces.iter().map(u8::to_string).collect();
    let rolled = match faces[..] {
        [_, _, ..] if terms.pool.is_none() => {
            format!("{} = {}", shown.join("+"), faces.iter().copied().map(u32::from).sum::<u32>())
        }
        _ => shown.join(" "),
    };
    format!("{who}, {purpose}{enemy}: {terms}. Rolled {rolled}: {}.", result(terms, roll.verdict))
}

/// Whom a roll for `unit` is said to be for.
pub fn roller(scenario: &Scenario, purpose: Purpose, unit: Option<UnitId>) -> &str {
    match unit {
        Some(unit) if purpose == Purpose::Arrival => &scenario[scenario[unit].brigade].name,
        Some(unit) => &scenario[unit].name,
        None => scenario.side_name(SideId::A),
    }
}

/// What came of a roll, as in "2 hits".
pub fn result(terms: &Terms, verdict: Verdict) -> String {
    let words = match (terms.purpose, verdict) {
        (Purpose::FireSave | Purpose::MeleeSave, Verdict::Successes { count, .. }) => {
            return format!("{count} of {} saved", terms.dice);
        }
        (_, Verdict::Successes { count, six }) => {
            return counted(count, "hit") + if six { ", and a 6 disorders" } else { "" };
        }
        (_, Verdict::Total(total)) => return format!("a total of {}", figure(total.into())),
        (_, Verdict::Steps(steps)) => return counted(steps, "step"),
        (Purpose::Blunder, Verdict::Face(face)) => match face {
            1 => "back two moves",
            2 => "back one move",
            3 => "one move to the left",
            4 => "one move to the right",
            5 => "forward one move",
            _ => "at the nearest enemy",
        },
        (_, Verdict::Face(moves)) => return counted(moves, "move"),
        (Purpose::FirstTurn | Purpose::NextTurn, Verdict::Pass) => "moves first",
        (Purpose::FirstTurn | Purpose::NextTurn, _) => "moves second",
        (Purpose::Arrival, Verdict::Pass) => "it arrives",
        (Purpose::Arrival, _) => "it is delayed",
        (Purpose::Fraction, Verdict::Pass) => "one more casualty",
        (Purpose::Fraction, _) => "no more casualties",
        (Purpose::Trench, Verdict::Pass) => "it loses a level",
        (Purpose::Trench, _) => "no damage",
        (Purpose::BreakOfGuns, Verdict::Routs) => "eliminated",
        (_, Verdict::Pass) => "passed",
        (_, Verdict::Scramble) => "passed, in disorder",
        (_, Verdict::Fail) => "failed",
        (_, Verdict::Blunder) => "a blunder",
        (_, Verdict::Holds) => "holds",
        (_, Verdict::GivesGround) => "gives ground",
        (_, Verdict::Routs) => "routs",
    };
    words.to_owned()
}
