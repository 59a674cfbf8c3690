//! What a game is waiting for, in words, with all that may be chosen.

use serde::Serialize;

use super::choice::Chances;
use super::figures::{ChargeOdds, Check, Terms};
use super::flags::Flag;
use super::{Driver, Reply, Seat, seat};
use crate::report::dice;
use engine::battle::{self, Answer, Battle, Position, Question, Response, Roll};
use engine::record;
use engine::scenario::{CommanderId, SideId, UnitId};

/// What the game is waiting for. A list is empty where it does not apply.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct Prompt {
    kind: PromptKind,
    side: u8,
    text: String,
    /// The unit that is asked about, or rolls.
    unit: Option<UnitId>,
    /// The mover, the charger, or the enemy in the roll.
    enemy: Option<UnitId>,
    /// Those that may act: on initiative, or under orders.
    units: Vec<UnitId>,
    flags: Vec<Flag>,
    /// Those that may still give orders, or move.
    commanders: Vec<CommanderId>,
    /// Every button but undo and delegate.
    options: Vec<Button>,
    /// For a support charge.
    check: Option<Check>,
    /// For a roll.
    terms: Option<Terms>,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
enum PromptKind {
    Initiative,
    Orders,
    Commanders,
    SupportCharge,
    Response,
    FireTarget,
    BlowTarget,
    SweepOn,
    /// An optional house rule.
    Rule,
    Roll,
    /// Two generals wait to be told to play on.
    #[default]
    Watch,
    /// It is for another seat to answer.
    Wait,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export, optional_fields))]
struct Button {
    label: String,
    reply: Reply,
    /// The unit that this choice is aimed at.
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<UnitId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    odds: Option<ChargeOdds>,
    /// Those of the roll that it leads to, under an optional house rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<Chances>,
}

impl Prompt {
    /// What `seat` is shown of what the game is waiting for, unless it is over.
    pub fn at(driver: &Driver, seat: Seat) -> Option<Self> {
        if !driver.is_over() && !seat.speaks_for(driver.asked()) {
            return Some(Self::waiting(driver));
        }
        let (battle, is_typed) =
            (driver.game.battle(), driver.record().provenance().seed.is_none());
        Some(match (driver.game.prompt()?, driver.question()) {
            (battle::Prompt::Roll(roll), _) if is_typed => Self::roll(battle, roll),
            (_, Some(question)) => Self::question(driver.game.position(), question),
            (_, None) => {
                let text = "The generals are ready to play on.".into();
                let options = vec![Button::new("Play a turn", Reply::Continue)];
                Self { options, ..Self::new(PromptKind::Watch, battle.state().active(), text) }
            }
        })
    }

    fn waiting(driver: &Driver) -> Self {
        let battle = driver.game.battle();
        let (side, name) = (driver.asked(), |unit: UnitId| &battle.scenario()[unit].name);
        let deed = match driver.question() {
            Some(Question::Initiative | Question::Orders) => "to give orders".into(),
            Some(Question::Commanders) => "to move commanders".into(),
            Some(Question::SupportCharge { unit, mover }) => {
                format!("to say whether {} will support charge {}", name(unit), name(mover))
            }
            Some(Question::Response { unit, charger }) => {
                format!("to say how {} responds to {}", name(unit), name(charger))
            }
            Some(_) => "to choose".into(),
            None => "to roll the dice".into(),
        };
        let text = side.map_or("Waiting for the host to play on.".into(), |side| {
            format!("Waiting for {} {deed}.", battle.scenario().side_name(side))
        });
        Self::new(PromptKind::Wait, side.unwrap_or(battle.state().active()), text)
    }

    fn new(kind: PromptKind, side: SideId, text: String) -> Self {
        Self { kind, side: side as u8, text, ..Self::default() }
    }

    fn roll(battle: &Battle, roll: &Roll) -> Self {
        let (scenario, side) = (battle.scenario(), seat::roller(battle, roll.unit));
        let who = dice::roller(scenario, roll.purpose.into(), roll.unit);
        let prompt = Self::new(
            PromptKind::Roll,
            side,
            format!("Roll for {who}: {}.", record::Terms::new(roll, battle.rules()).title()),
        );
        Self { unit: roll.unit, enemy: roll.enemy, terms: Some(Terms::of(battle, roll)), ..prompt }
    }

    fn question(position: &Position, question: Question) -> Self {
        let battle = position.battle();
        let (scenario, side) = (battle.scenario(), battle.asked(question));
        let name = |unit: UnitId| &scenario[unit].name;
        let about = |kind, unit, text| Self { unit: Some(unit), ..Self::new(kind, side, text) };
        let aim = |verb: &str, target| Button {
            target: Some(target),
            ..Button::new(format!("{verb} {}", name(target)), Answer::Target(target))
        };
        match question {
            Question::Initiative | Question::Orders | Question::Commanders => {
                Self::command(battle, question)
            }
            Question::SupportCharge { unit, mover } => {
                let text =
                    format!("{} is advancing. Will {} support charge?", name(mover), name(unit));
                let charge = Button {
                    target: Some(mover),
                    odds: ChargeOdds::at_worst(battle, unit, mover),
                    ..Button::new("Try the support charge", Answer::Try)
                };
                Self {
                    enemy: Some(mover),
                    check: Some(Check::support(battle, unit, mover)),
                    options: vec![charge, Button::new("Let it pass", Answer::Pass)],
                    ..about(PromptKind::SupportCharge, unit, text)
                }
            }
            Question::Response { unit, charger } => {
                let text =
                    format!("{} charges {}. How does it respond?", name(charger), name(unit));
                let responses: Vec<_> = battle.responses(unit, charger).collect();
                let options = engine::parallel::map(responses, |response| Button {
                    odds: ChargeOdds::against(battle, charger, unit, response),
                    ..Button::new(label(response), Answer::Respond(response))
                });
                Self { enemy: Some(charger), options, ..about(PromptKind::Response, unit, text) }
            }
            Question::FireTarget { unit } => {
                let text = format!("Choose a target for {}.", name(unit));
                let options = battle.fire_targets(unit).map(|it| aim("Fire at", it.target));
                Self { options: options.collect(), ..about(PromptKind::FireTarget, unit, text) }
            }
            Question::BlowTarget { unit } => Self {
                options: battle.opponents(unit).map(|enemy| aim("Strike", enemy)).collect(),
                ..about(PromptKind::BlowTarget, unit, format!("Whom does {} strike?", name(unit)))
            },
            Question::Rule { rule, unit, other } => {
                let rule = battle.rules().house_rule(rule);
                let against = other.map_or(String::new(), |it| format!(", facing {},", name(it)));
                let words = rule.describe(battle.rules().display_measure);
                let text = format!("Will {}{against} use “{}”? {words}", name(unit), rule.name);
                let button = |label, answer: Answer| Button {
                    chances: Chances::after(position, answer.clone()),
                    ..Button::new(label, answer)
                };
                let target = other.filter(|_| rule.as_trigger().is_some_and(|it| it.charges()));
                let odds = target.and_then(|it| ChargeOdds::at_worst(battle, unit, it));
                let options = vec![
                    Button { target, odds, ..button("Use it", Answer::Try) },
                    button("Do without", Answer::Pass),
                ];
                Self { enemy: other, options, ..about(PromptKind::Rule, unit, text) }
            }
            Question::SweepOn { unit } => {
                let charges = battle.sweep_targets(unit).map(|it| Button {
                    odds: ChargeOdds::against(battle, unit, it.target, Response::Stand),
                    ..aim("Charge", it.target)
                });
                let options = charges.chain([Button::new("Rein in", Answer::Pass)]).collect();
                let text = format!("{} has won. Will it sweep on?", name(unit));
                Self { options, ..about(PromptKind::SweepOn, unit, text) }
            }
        }
    }

    /// A question of the Command phase, which is answered on the map.
    fn command(battle: &Battle, question: Question) -> Self {
        let (scenario, side) = (battle.scenario(), battle.asked(question));
        let commanders: Vec<_> =
            scenario.commanders_of(side).filter(|&it| battle.is_free(it).is_ok()).collect();
        let those =
            |may: &dyn Fn(UnitId) -> bool| scenario.units_of(side).filter(|&it| may(it)).collect();
        let flags = || scenario.commanders_of(side).map(|it| Flag::of(battle, it)).collect();
        let ask = |kind, text: &str, end: &str| Self {
            commanders: commanders.clone(),
            options: vec![Button::new(end, Answer::Pass)],
            ..Self::new(kind, side, text.into())
        };
        match question {
            Question::Initiative => Self {
                units: those(&|unit| battle.may_use_initiative(unit).is_ok()),
                flags: flags(),
                ..ask(
                    PromptKind::Initiative,
                    "Units near the enemy may take one step with no check. An order or a rally \
                     ends initiative.",
                    "End initiative",
                )
            },
            Question::Orders => Self {
                units: those(&|unit| {
                    battle.may_act(unit).is_ok()
                        && commanders.iter().any(|&by| battle.may_command(by, unit).is_ok())
                }),
                flags: flags(),
                ..ask(
                    PromptKind::Orders,
                    "Give your orders, one commander at a time.",
                    "End orders",
                )
            },
            _ => ask(PromptKind::Commanders, "Each commander may move.", "End the Command phase"),
        }
    }
}

impl Button {
    fn new(label: impl Into<String>, reply: impl Into<Reply>) -> Self {
        Self { label: label.into(), reply: reply.into(), target: None, odds: None, chances: None }
    }
}

fn label(response: Response) -> &'static str {
    match response {
        Response::Stand => "Stand",
        Response::Fire => "Give closing fire",
        Response::Square => "Form square",
        Response::Meet => "Ride to meet it",
        Response::Evade => "Evade",
    }
}
