//! What a house rule does, as entries of the log.

use engine::input::counted;
use engine::record::sums::figure;
use engine::record::{Consequence, Event, Holder, Verdict};
use engine::rules::house::describe::capital;
use engine::scenario::{Scenario, UnitId};

use super::log::{LogEntry, LogKind};
use super::words::logged;
use crate::report::narrative;

/// The entry for `event`, if only a house rule brings that about.
pub fn entry(event: &Event, scenario: &Scenario) -> Option<LogEntry> {
    let title = |rule: u16| &scenario.rules.house_rule(rule).name;
    let about = |kind, unit: UnitId, what: &str| {
        logged(kind, &[unit], format!("{} {what}.", scenario[unit].name))
    };
    Some(match *event {
        Event::RuleBegan { unit, rule } => {
            about(LogKind::Rule, unit, &format!("comes under “{}”", title(rule)))
        }
        Event::RuleTested { unit, verdict: Verdict::Total(total) } => {
            about(LogKind::Note, unit, &format!("scores {}", figure(total.into())))
        }
        Event::RuleTested { unit, verdict } => {
            let is_passed = engine::dice::Verdict::from(verdict).is_pass();
            about(LogKind::Note, unit, if is_passed { "passes the test" } else { "fails the test" })
                .passed(is_passed)
        }
        Event::Befell { unit, consequence } => {
            let what = match consequence {
                Consequence::Cancelled(when) => {
                    return Some(logged(LogKind::Note, &[unit], capital(when.cancelled()) + "."));
                }
                Consequence::Replaced { when, result } => {
                    return Some(logged(
                        LogKind::Note,
                        &[unit],
                        format!("The {} becomes {result}.", when.result()),
                    ));
                }
                Consequence::Settled { rule, is_passed } => {
                    format!(
                        "{} with no roll, by “{}”",
                        if is_passed { "passes" } else { "fails" },
                        title(rule)
                    )
                }
                Consequence::Reformed => "is in order again".into(),
                Consequence::Halted => "halts for the rest of the turn".into(),
                Consequence::Casualties(count @ ..0) => {
                    format!("is rid of {}", counted(-count, "casualty"))
                }
                Consequence::Casualties(count) => format!("takes {}", counted(count, "casualty")),
                Consequence::Cohesion(change @ ..0) => format!("loses {} cohesion", -change),
                Consequence::Cohesion(change) => format!("regains {change} cohesion"),
                Consequence::Restored(force) => format!("sees its {force} recover"),
                Consequence::Directed { commander, is_finished } => {
                    let what = if is_finished {
                        "gives no more orders"
                    } else {
                        "may go on with his orders"
                    };
                    return Some(logged(
                        LogKind::Note,
                        &[],
                        format!("{} {what}.", scenario[commander].name),
                    ));
                }
                Consequence::ArmyBroken => "sees its army break".into(),
            };
            about(LogKind::Morale, unit, &what)
        }
        Event::Bound { unit, rule, action, is_required } => {
            let must = if is_required { "must" } else { "may not" };
            about(
                LogKind::Note,
                unit,
                &format!("{must} {}, by “{}”", action.verb_of_one(), title(rule)),
            )
        }
        Event::Marked { holder, ref marker, is_given } => {
            let what =
                format!("{} the marker “{marker}”", if is_given { "takes" } else { "loses" });
            match holder {
                Holder::Unit(unit) => about(LogKind::Morale, unit, &what),
                Holder::Commander(it) => {
                    logged(LogKind::Note, &[], format!("{} {what}.", scenario[it].name))
                }
            }
        }
        Event::Joined { commander, unit, is_joining } => {
            let verb = if is_joining { "joins" } else { "leaves" };
            logged(
                LogKind::Note,
                &[unit],
                format!("{} {verb} {}.", scenario[commander].name, scenario[unit].name),
            )
        }
        Event::ChainStopped { rule, by } => {
            logged(LogKind::Note, &[], narrative::stopped_chain(scenario, rule, by))
        }
        _ => return None,
    })
}
