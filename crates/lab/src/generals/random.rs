//! The general who makes any legal choice.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::{Asked, Policy};
use engine::battle::{Answer, Battle, Order, Question, Step, Steps};
use engine::geometry::{Point, Pose};
use engine::scenario::UnitId;

/// How often he draws again for an answer that is allowed, before he passes.
const DRAWS: usize = 12;

pub(super) struct Random;

impl Policy for Random {
    fn answer(&self, &Asked { battle, question, rng, .. }: &Asked<'_>) -> Answer {
        let mut rng = rng.generator();
        let mut draws = (0..DRAWS).filter_map(|_| draw(battle, question, &mut rng));
        draws.find(|answer| battle.allows(question, answer).is_ok()).unwrap_or(Answer::Pass)
    }
}

fn draw(battle: &Battle, question: Question, rng: &mut impl Rng) -> Option<Answer> {
    let (scenario, side) = (battle.scenario(), battle.asked(question));
    let commanders = scenario.commanders_of(side).filter(|&it| battle.is_free(it).is_ok());
    Some(match question {
        Question::Initiative | Question::Orders | Question::Commanders
            if rng.random_ratio(1, 16) =>
        {
            Answer::Pass
        }
        Question::Initiative => {
            let unit = scenario
                .units_of(side)
                .filter(|&it| battle.may_use_initiative(it).is_ok())
                .choose(rng)?;
            Answer::Initiative(unit, step(battle, unit, rng))
        }
        Question::Orders => {
            let commander = commanders.choose(rng)?;
            let his =
                scenario.units_of(side).filter(|&it| battle.may_command(commander, it).is_ok());
            let unit = his.filter(|&unit| !battle[unit].has_acted()).choose(rng)?;
            if battle.may_rally(commander, unit).is_ok() && rng.random() {
                return Some(Answer::Rally(commander, unit));
            }
            let comrades = scenario.units_in(scenario[unit].brigade);
            let comrades = comrades.filter(|&it| {
                it != unit && battle.may_order(commander, it).is_ok() && rng.random()
            });
            let mut units: Vec<_> = std::iter::once(unit).chain(comrades).collect();
            let chained = battle.gather_chain(&mut units);
            let moves =
                units[..chained].iter().map(|&unit| (unit, steps(battle, unit, rng))).collect();
            Answer::Order(Order { commander, moves })
        }
        Question::Commanders => {
            let commander = commanders.choose(rng)?;
            let from = battle.state().commander_at(commander)?;
            Answer::MoveCommander(commander, from + offset(battle.rules().movement.commander, rng))
        }
        Question::SupportCharge { .. } | Question::Rule { .. } => {
            if rng.random() {
                Answer::Try
            } else {
                Answer::Pass
            }
        }
        Question::Response { unit, charger } => {
            Answer::Respond(battle.responses(unit, charger).choose(rng)?)
        }
        Question::FireTarget { unit } => {
            Answer::Target(battle.fire_targets(unit).choose(rng)?.target)
        }
        Question::BlowTarget { unit } => Answer::Target(battle.opponents(unit).choose(rng)?),
        Question::SweepOn { .. } if rng.random() => Answer::Pass,
        Question::SweepOn { unit } => {
            Answer::Target(battle.sweep_targets(unit).choose(rng)?.target)
        }
    })
}

fn steps(battle: &Battle, unit: UnitId, rng: &mut impl Rng) -> Steps {
    let mut steps = Steps::new();
    for _ in 0..rng.random_range(1..=3) {
        steps.push(step(battle, unit, rng));
        if !matches!(steps.last(), Some(Step::Go(_))) {
            break;
        }
    }
    steps
}

/// A charge, a change of formation or a move, each as likely as the others where it can be made.
fn step(battle: &Battle, unit: UnitId, rng: &mut impl Rng) -> Step {
    let placed = battle.placed(unit);
    let chosen = match rng.random_range(0..3) {
        0 => {
            let targets =
                battle.enemies(unit).filter_map(|(it, _)| battle.direct_approach(unit, it).ok());
            targets.choose(rng).map(|approach| Step::Charge(approach.target))
        }
        1 => {
            let formation = battle.arm(unit).formations().choose(rng).copied();
            formation.filter(|&it| battle.reformed(&placed, it).is_ok()).map(Step::Form)
        }
        _ => None,
    };
    chosen.unwrap_or_else(|| {
        let at = placed.footprint.centre() + offset(battle.one_move(unit), rng);
        Step::Go(Pose::from_bearing(at, rng.random_range(0.0..360.0)))
    })
}

fn offset(longest: f64, rng: &mut impl Rng) -> Point {
    Pose::from_bearing(Point::ZERO, rng.random_range(0.0..360.0)).forward
        * longest
        * rng.random::<f64>()
}
