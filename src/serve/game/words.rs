//! A line of a record as an entry of the log, in the present tense.

use std::fmt::Display;

use super::chronicle::{Entry, Kind};
use super::figures::RollMade;
use super::frame::{Frame, Ground};
use crate::battle;
use crate::battle::record::{
    Answer, Cause, Choice, Event, Gait, Impulse, Line, Quarter, Question, Response, Verdict,
};
use crate::input::counted;
use crate::report::{dice, narrative};
use crate::rules::{Formation, Morale};
use crate::scenario::{Scenario, UnitId};

/// A clause with a capital and a full stop.
pub fn sentence(clause: impl Display) -> String {
    let clause = clause.to_string();
    capital(&clause) + if clause.ends_with(['.', '?']) { "" } else { "." }
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What a unit does to take `formation`, as in "form square".
pub fn forming(formation: Formation) -> &'static str {
    match formation {
        Formation::Line => "form line",
        Formation::Column => "form column",
        Formation::Square => "form square",
        Formation::March => "form march column",
        Formation::Skirmish => "open into skirmish order",
        Formation::Deployed => "unlimber",
        Formation::Limbered => "limber up",
    }
}

/// The entry for `line`, if it is worth one. `frame` is how things stood before it.
pub fn entry(line: &Line, scenario: &Scenario, frame: &Frame) -> Option<Entry> {
    match *line {
        Line::Roll(ref roll) => {
            let units: Vec<_> = roll.unit.into_iter().chain(roll.enemy).collect();
            let entry = said(Kind::Roll, &units, dice::log_line(roll, scenario));
            Some(Entry { roll: Some(RollMade::new(roll).into()), ..entry })
        }
        Line::Choice(Choice {
            question: Question::SupportCharge { unit, mover },
            answer: Answer::Pass,
        }) => {
            let text = format!("{} lets {} pass.", scenario[unit].name, scenario[mover].name);
            Some(said(Kind::Note, &[unit, mover], text))
        }
        Line::Edit(edit) => Some(said(Kind::Edit, &[edit.unit], narrative::edit(scenario, &edit))),
        Line::CommanderEdit(edit) => {
            Some(said(Kind::Edit, &[], narrative::commander_edit(scenario, &edit)))
        }
        Line::Event(Event::ScoreModified { .. }) => {
            Some(said(Kind::Note, &[], dice::log_entry(line, scenario)?))
        }
        Line::Event(ref event) => manoeuvre(event, scenario)
            .or_else(|| combat(event, scenario))
            .or_else(|| nerve(event, scenario, frame))
            .or_else(|| progress(event, scenario)),
        Line::Choice(_) | Line::Snapshot(_) => None,
    }
}

fn manoeuvre(event: &Event, scenario: &Scenario) -> Option<Entry> {
    let name = |unit: UnitId| &scenario[unit].name;
    Some(match *event {
        Event::Ordered { commander, unit, units, verdict } => {
            let whom = match units {
                0 | 1 => name(unit).clone(),
                _ => format!("{} and {}", name(unit), counted(units - 1, "other")),
            };
            let result = match verdict {
                Verdict::Steps(steps) => counted(steps, "step"),
                Verdict::Blunder => "a blunder".into(),
                _ => "the order fails".into(),
            };
            let text = format!("{} orders {whom}: {result}.", scenario[commander].name);
            said(Kind::Order, &[unit], text).passed(matches!(verdict, Verdict::Steps(_)))
        }
        Event::Rallied { commander, unit, verdict } => {
            let verb = if verdict == Verdict::Pass { "rallies" } else { "fails to rally" };
            let text = format!("{} {verb} {}.", scenario[commander].name, name(unit));
            said(Kind::Order, &[unit], text).passed(verdict == Verdict::Pass)
        }
        Event::Blundered { unit, .. } => {
            said(Kind::Note, &[unit], format!("{} blunders.", name(unit)))
        }
        Event::Moved { unit, gait, .. } => {
            let verb = match gait {
                Gait::Step | Gait::Charge | Gait::Placement | Gait::Evade => None,
                Gait::PullBack => Some("pulls back"),
                Gait::GiveGround => Some("falls back"),
                Gait::Retreat => Some("retreats"),
                Gait::Flight => Some("flees"),
            };
            let text = verb.map(|verb| format!("{} {verb}.", name(unit)));
            said(Kind::Move, &[unit], text.unwrap_or_default())
        }
        Event::Formed { unit, formation } => {
            let (verb, rest) =
                forming(formation).split_once(' ').unwrap_or((forming(formation), ""));
            said(Kind::Move, &[unit], sentence(format!("{} {verb}s {rest}", name(unit)).trim_end()))
        }
        Event::Balked { unit, ref reason } => {
            said(Kind::Note, &[unit], format!("{} goes no further: {reason}.", name(unit)))
        }
        Event::SupportTried { unit, mover, verdict } => {
            let verb = match verdict {
                Verdict::Pass => "seizes the chance to support charge",
                Verdict::Blunder => "blunders in trying to support charge",
                _ => "misses the chance to support charge",
            };
            let text = format!("{} {verb} {}.", name(unit), name(mover));
            let entry = said(Kind::Support, &[unit, mover], text);
            Entry { mover: Some(mover), ..entry.passed(verdict == Verdict::Pass) }
        }
        _ => return None,
    })
}

fn combat(event: &Event, scenario: &Scenario) -> Option<Entry> {
    let name = |unit: UnitId| &scenario[unit].name;
    let between = |kind, unit, verb: &str, enemy, rest: &str| {
        said(kind, &[unit, enemy], format!("{} {verb} {}{rest}.", name(unit), name(enemy)))
    };
    Some(match *event {
        Event::Charged { unit, target, face, impulse } => {
            let verb = if impulse == Impulse::SweepOn { "sweeps on into" } else { "charges" };
            let side = match face {
                Quarter::Front => "",
                Quarter::Left | Quarter::Right => " in the flank",
                Quarter::Rear => " in the rear",
            };
            between(Kind::Charge, unit, verb, target, side)
        }
        Event::Responded { unit, charger, response } => {
            let verb = match response {
                Response::Stand => "stands to receive",
                Response::Fire => "levels its fire at",
                Response::Square => "tries to form square against",
                Response::Meet => "rides out to meet",
                Response::Evade => "evades",
            };
            between(Kind::Response, unit, verb, charger, "")
        }
        Event::Closed { unit, target } => between(Kind::Note, unit, "closes with", target, ""),
        Event::HaltedShort { unit, target } => {
            between(Kind::Note, unit, "pulls up before", target, "")
        }
        Event::Fired { unit, target, closing, hits, casualties } => {
            let verb = if closing { "gives closing fire at" } else { "fires at" };
            between(Kind::Fire, unit, verb, target, &damage(hits, casualties))
        }
        Event::ShockTested { unit, mark: None, .. } => {
            let entry = said(Kind::Shock, &[unit], format!("{} makes no shock.", name(unit)));
            Entry { countered: Some(false), ..entry.passed(false) }
        }
        Event::ShockTested { unit, mark: Some(mark), countered } => {
            let rest = if countered { ", which countercharges" } else { "" };
            let entry = between(Kind::Shock, unit, "brings its shock to bear on", mark, rest);
            Entry { mark: Some(mark), countered: Some(countered), ..entry.passed(true) }
        }
        Event::Struck { unit, target, percent, hits, casualties } => {
            let force = if percent == 100 { String::new() } else { format!(" at {percent}%") };
            between(Kind::Blows, unit, "strikes", target, &(force + &damage(hits, casualties)))
        }
        Event::RoundFought { units, scores, winner: Some(side) } => {
            let score = format!(", {} to {}", scores[side], scores[side.enemy()]);
            between(
                Kind::Result,
                units[side],
                "wins the round against",
                units[side.enemy()],
                &score,
            )
        }
        Event::RoundFought { units, scores, winner: None } => {
            let score = format!(", {} all", scores.0[0]);
            between(Kind::Result, units.0[0], "draws the round with", units.0[1], &score)
        }
        Event::TrenchLowered { level, .. } => {
            said(Kind::Note, &[], format!("The trench is down to level {level}."))
        }
        _ => return None,
    })
}

fn nerve(event: &Event, scenario: &Scenario, frame: &Frame) -> Option<Entry> {
    let about = |kind, unit: UnitId, what: &str| {
        said(kind, &[unit], format!("{} {what}.", scenario[unit].name))
    };
    Some(match *event {
        Event::BreakTested { unit, verdict, .. } => {
            let result = match verdict {
                Verdict::Holds => "holds",
                Verdict::GivesGround => "gives ground",
                _ => "breaks",
            };
            about(Kind::Break, unit, result).passed(verdict == Verdict::Holds)
        }
        Event::Disordered { unit } => about(Kind::Morale, unit, "is disordered"),
        Event::MoraleChanged { unit, from, to, cause } => {
            let what = match (to, cause) {
                (_, Cause::LeftTable) => "leaves the field".into(),
                (Morale::Routed, Cause::Trapped) => "has nowhere to go, and routs".into(),
                (Morale::Routed, _) => "routs".into(),
                _ if to < from => format!("recovers, and is {to}"),
                _ => format!("is {to}"),
            };
            about(Kind::Morale, unit, &what)
        }
        Event::PanicSpread { source, at } => Entry {
            source: Some(Ground(frame.units[source.index()].ground.0.placed(at.into()))),
            radius: Some(scenario.rules.breaking_point.radius),
            ..about(Kind::Panic, source, "has broken, and the panic spreads")
        },
        Event::ReactivityTested { unit, source, passed, morale } => {
            let result = if passed { "keeps its nerve".into() } else { format!("is {morale}") };
            let what = format!("sees {} break, and {result}", scenario[source].name);
            Entry { units: vec![unit, source], ..about(Kind::Test, unit, &what).passed(passed) }
        }
        _ => return None,
    })
}

fn progress(event: &Event, scenario: &Scenario) -> Option<Entry> {
    let (kind, text) = match *event {
        Event::TurnBegan { turn, side } => {
            (Kind::Turn, format!("Turn {turn}, {}", scenario.side_name(side)))
        }
        Event::PhaseBegan(phase) => (Kind::Phase, capital(&battle::Phase::from(phase).to_string())),
        Event::CommanderMoved { .. } => (Kind::Move, String::new()),
        Event::Arrived { brigade } => (Kind::Note, format!("{} arrives.", scenario[brigade].name)),
        Event::BrigadeBroke { brigade } => {
            (Kind::Note, format!("The brigade breaks: {}.", scenario[brigade].name))
        }
        Event::ObjectiveTaken { objective, side } => {
            let name = &scenario.objectives[usize::from(objective)].name;
            (Kind::Note, format!("{name} falls to the {} army.", scenario.side_name(side)))
        }
        Event::Ended(outcome) => match outcome.winner {
            Some(side) => (Kind::End, format!("{} victory.", scenario.side_name(side))),
            None => (Kind::End, "The battle is drawn.".into()),
        },
        _ => return None,
    };
    Some(said(kind, &[], text))
}

fn damage(hits: u8, casualties: i32) -> String {
    match (hits, casualties) {
        (0, _) => ": no hits".into(),
        (_, 0) => format!(": {}, no casualties", counted(hits, "hit")),
        (_, 1) => format!(": {}, 1 casualty", counted(hits, "hit")),
        _ => format!(": {}, {casualties} casualties", counted(hits, "hit")),
    }
}

fn said(kind: Kind, units: &[UnitId], text: String) -> Entry {
    Entry { kind, text, units: units.to_vec(), ..Entry::default() }
}

impl Entry {
    fn passed(self, passed: bool) -> Self {
        Self { passed: Some(passed), ..self }
    }
}
