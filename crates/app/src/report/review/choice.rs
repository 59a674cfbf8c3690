//! An answer in words that follow a side's name, or "would have".

use std::f64::consts::FRAC_PI_4;

use engine::battle::{Answer, Battle, Question, Response, Step};
use engine::geometry::{Point, Pose};
use engine::input::counted;
use engine::scenario::UnitId;

/// As in "ordered 5e Lanciers to advance 20 cm, then charge 44th Foot". It is `beside` the answer
/// that was really given, which shows what a pass leaves undone.
pub(super) fn words(
    battle: &Battle,
    question: Question,
    answer: &Answer,
    beside: &Answer,
) -> String {
    let scenario = battle.scenario();
    let name = |unit: UnitId| &scenario[unit].name;
    match (answer, question) {
        (&Answer::Initiative(unit, step), _) => {
            format!("had {} {} on its initiative", name(unit), steps(battle, unit, &[step]))
        }
        (Answer::Order(order), _) => match &order.moves[..] {
            [(unit, own)] => format!("ordered {} to {}", name(*unit), steps(battle, *unit, own)),
            [(unit, own), others @ ..] => {
                format!(
                    "ordered {} to {}, with {}",
                    name(*unit),
                    steps(battle, *unit, own),
                    counted(others.len(), "other unit")
                )
            }
            [] => "moved nobody".into(),
        },
        (&Answer::Rally(_, unit), _) => format!("tried to rally {}", name(unit)),
        (&Answer::MoveCommander(commander, _), _) => format!("moved {}", scenario[commander].name),
        (_, Question::Initiative | Question::Orders | Question::Commanders) => {
            match beside.leading_unit() {
                Some(unit) => format!("left {} where it stood", name(unit)),
                None if question == Question::Initiative => {
                    "left the rest of its initiative unused".into()
                }
                None => "ended its orders".into(),
            }
        }
        (Answer::Pass, Question::SupportCharge { unit, mover }) => {
            format!("had {} let {} pass", name(unit), name(mover))
        }
        (_, Question::SupportCharge { unit, mover }) => {
            format!("had {} try to support charge {}", name(unit), name(mover))
        }
        (_, Question::Response { unit, charger }) => {
            let verb = match answer {
                Answer::Respond(Response::Fire) => "give closing fire at",
                Answer::Respond(Response::Square) => "form square against",
                Answer::Respond(Response::Meet) => "ride out to meet",
                Answer::Respond(Response::Evade) => "evade",
                _ => "stand to receive",
            };
            format!("had {} {verb} {}", name(unit), name(charger))
        }
        (_, Question::Rule { rule, unit, .. }) => {
            let verb = if *answer == Answer::Pass { "pass over" } else { "use" };
            format!("had {} {verb} “{}”", name(unit), scenario.rules.house_rule(rule).name)
        }
        (
            _,
            Question::FireTarget { unit }
            | Question::BlowTarget { unit }
            | Question::SweepOn { unit },
        ) => {
            let verb = match question {
                Question::FireTarget { .. } => "fire at",
                Question::BlowTarget { .. } => "strike",
                _ => "sweep on into",
            };
            match *answer {
                Answer::Target(target) => format!("had {} {verb} {}", name(unit), name(target)),
                _ if matches!(question, Question::SweepOn { .. }) => {
                    format!("reined in {}", name(unit))
                }
                _ => format!("had {} {verb} the nearest enemy", name(unit)),
            }
        }
    }
}

/// What `unit` is to do. Moves in a row are told as one.
fn steps(battle: &Battle, unit: UnitId, steps: &[Step]) -> String {
    let mut from = battle[unit].footprint.pose;
    let deeds =
        steps.chunk_by(|one, next| matches!((one, next), (Step::Go(_), Step::Go(_)))).map(|run| {
            match run[run.len() - 1] {
                Step::Form(formation) => formation.verb().into(),
                Step::Charge(target) => format!("charge {}", battle.scenario()[target].name),
                Step::Go(to) => march(battle, std::mem::replace(&mut from, to), to),
            }
        });
    Vec::from_iter(deeds).join(", then ")
}

/// As in "advance 14 cm half left and wheel right".
fn march(battle: &Battle, from: Pose, to: Pose) -> String {
    let (way, facing) = (from.local(to.at), from.local(from.at + to.forward));
    let hand = |it: Point| if it.x > 0.0 { "right" } else { "left" };
    // Which eighth of a circle it is in, from 0 for straight ahead to 4 for straight back.
    let eighth = |it: Point| (libm::atan2(it.x.abs(), it.y) / FRAC_PI_4).round() as u8;
    let length = battle.rules().show_length(way.length().round());
    let going = match eighth(way) {
        _ if way.length() < 1.0 => "stay where it was".into(),
        0 => format!("advance {length}"),
        1 => format!("advance {length} half {}", hand(way)),
        2 => format!("move {length} to its {}", hand(way)),
        3 => format!("fall back {length} to its {}", hand(way)),
        _ => format!("fall back {length}"),
    };
    match eighth(facing) {
        0 => going,
        1 | 2 => format!("{going} and wheel {}", hand(facing)),
        _ => format!("{going} and face about"),
    }
}
