//! From what a player wishes to an answer that the rules accept, and all that it would lead to.

use std::cmp::Reverse;
use std::iter;

use serde::Serialize;

use super::figures::{ChargeOdds, Check};
use super::flags::longest_chain;
use super::frame::Rectangle;
use super::words::sentence;
use super::{Driver, Reply, Wish, choice};
use engine::battle::{
    Answer, Battle, Order, Position, Prompt, Question, Refusal, Roll, Step, Steps, steps_allowed,
    what_if,
};
use engine::dice::Verdict;
use engine::geometry::{Point, Pose};
use engine::input::counted;
use engine::planner;
use engine::rules::Formation;
use engine::scenario::{CommanderId, Scenario, UnitId};

/// What a wish comes to. It has a reply or a refusal.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct Plan {
    pub reply: Option<Reply>,
    refusal: Option<String>,
    /// What would be done, as in "Piré orders 5e Lanciers to charge the Guard".
    text: String,
    /// Whether it is a step on initiative, which takes no check.
    initiative: bool,
    /// What the player should know first, such as whose orders this would end.
    notes: Vec<String>,
    moves: Vec<Move>,
    check: Option<Check>,
    odds: Option<ChargeOdds>,
    threats: Vec<Threat>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct Move {
    unit: UnitId,
    steps: Vec<StepEnd>,
    hindrance: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct StepEnd {
    kind: StepKind,
    formation: Formation,
    #[serde(flatten)]
    ground: Rectangle,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
enum StepKind {
    Go,
    Form,
    Charge,
}

/// A support charge that a move would invite.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct Threat {
    unit: UnitId,
    mover: UnitId,
    /// Where the mover would halt.
    halt: Rectangle,
    check: Check,
}

/// Why a wish cannot be met, as a clause.
type Refused = String;

impl Driver {
    /// What `wish` would come to now.
    ///
    /// # Errors
    ///
    /// If it is no wish at all. One that the rules refuse has a plan, which says why.
    pub fn plan(&self, wish: &Wish) -> Result<Plan, &'static str> {
        wish.validate(self.record().scenario())?;
        let mut preview = Preview { battle: self.game.battle(), wish, plan: Plan::default() };
        Ok(match preview.answer(self.question()) {
            Ok(answer) => Plan { reply: Some(answer.into()), ..preview.plan },
            Err(reason) => Plan { refusal: Some(sentence(reason)), ..Plan::default() },
        })
    }
}

struct Preview<'a> {
    battle: &'a Battle,
    wish: &'a Wish,
    plan: Plan,
}

impl<'a> Preview<'a> {
    fn answer(&mut self, question: Option<Question>) -> Result<Answer, Refused> {
        match (question, self.wish.ride, &self.wish.units[..]) {
            (Some(Question::Commanders), Some(to), _) => self.ride(to),
            (_, Some(_), _) => Err("commanders move when the orders are over".into()),
            (Some(Question::Initiative | Question::Orders), _, []) => Err("choose a unit".into()),
            (Some(question @ (Question::Initiative | Question::Orders)), _, &[first, ..]) => {
                let answer =
                    if self.wish.rally { self.rally(first) } else { self.order(question, first) }?;
                if question == Question::Initiative && !self.plan.initiative {
                    self.note("this takes a command check, and so ends initiative for this turn");
                }
                Ok(answer)
            }
            _ => Err("this is not the time for orders".into()),
        }
    }

    fn ride(&mut self, to: Point) -> Result<Answer, Refused> {
        let commander = self.wish.commander.ok_or("choose a commander")?;
        self.heed(self.battle.may_ride(commander, to))?;
        self.plan.text = format!("{} rides there", self.scenario()[commander].name);
        Ok(Answer::MoveCommander(commander, to))
    }

    fn rally(&mut self, unit: UnitId) -> Result<Answer, Refused> {
        let (battle, scenario) = (self.battle, self.scenario());
        let commander = self.commander(
            unit,
            |it| battle.may_rally(it, unit),
            |it| Some(battle.rally_roll(it, unit)),
        )?;
        let name = &scenario[commander].name;
        self.plan.check =
            Some(Check::new(battle, commander, battle.rally_roll(commander, unit), None));
        self.plan.text = format!("{name} tries to rally {}", scenario[unit].name);
        self.note(&format!("a rally is the last order that {name} gives in this turn"));
        Ok(Answer::Rally(commander, unit))
    }

    fn order(&mut self, question: Question, first: UnitId) -> Result<Answer, Refused> {
        let (battle, scenario) = (self.battle, self.scenario());
        self.wish.units.iter().try_for_each(|&unit| self.heed(battle.may_act(unit)))?;
        let moves = self.find_moves(first)?;
        if let [(unit, ref steps)] = moves[..]
            && let [step] = steps[..]
            && self.wish.commander.is_none()
            && battle.allows(question, &Answer::Initiative(unit, step)).is_ok()
        {
            let (name, deed) = (&scenario[unit].name, self.deed(&moves));
            self.plan.text = format!("{name} is to {deed} on its own initiative");
            self.plan.initiative = true;
            // Nobody can support charge a unit that moves on initiative.
            self.plan.threats.clear();
            return Ok(Answer::Initiative(unit, step));
        }

        let units: Vec<_> = moves.iter().map(|&(unit, _)| unit).collect();
        let order = |commander| Order { commander, moves: moves.clone() };
        let stray = self.stray(&units);
        let may =
            |commander| match battle.allows(Question::Orders, &Answer::Order(order(commander))) {
                Err(Refusal::NotChained(named)) => Err(Refusal::NotChained(stray.unwrap_or(named))),
                verdict => verdict,
            };
        let commander = self.commander(units[0], may, |it| battle.order_roll(&order(it)))?;
        let roll = battle.order_roll(&order(commander));
        // The chances shown are those of the unit that asks the most of the check.
        let neediest = moves.iter().max_by_key(|(unit, steps)| {
            (steps.len(), Reverse(steps_allowed(battle[*unit].formation, Verdict::Fail)))
        });
        self.plan.check =
            roll.map(|roll| Check::new(battle, commander, roll, neediest.map(|it| it.0)));
        let whom = match units[..] {
            [unit] => scenario[unit].name.clone(),
            _ => counted(units.len(), "unit"),
        };
        self.plan.text =
            format!("{} orders {whom} to {}", scenario[commander].name, self.deed(&moves));
        Ok(Answer::Order(order(commander)))
    }

    /// One of `units` that is apart from the main body. The rules name any that is apart from the
    /// first to move, which may itself be the stray.
    fn stray(&self, units: &[UnitId]) -> Option<UnitId> {
        let picked = self.wish.units.iter().copied().filter(|unit| units.contains(unit));
        let body = longest_chain(self.battle, picked.clone());
        picked.clone().find(|unit| !body.contains(unit))
    }

    /// What `moves` tell the units to do, as in "form line and move".
    fn deed(&self, moves: &[(UnitId, Steps)]) -> String {
        if let Some(target) = self.wish.charge {
            return format!("charge {}", self.scenario()[target].name);
        }
        let mut steps = moves.iter().flat_map(|(_, steps)| steps);
        let goes = steps.clone().any(|step| matches!(step, Step::Go(_)));
        match steps.find(|step| matches!(step, Step::Form(_))) {
            Some(&Step::Form(formation)) if goes => format!("{} and move", formation.verb()),
            Some(&Step::Form(formation)) => formation.verb().into(),
            _ => "move".into(),
        }
    }

    /// The steps of each unit, each on the table as those before it would leave it.
    fn find_moves(&mut self, first: UnitId) -> Result<Vec<(UnitId, Steps)>, Refused> {
        let (mut table, mut moves, mut obstacle) = (self.battle.clone(), Vec::new(), None);
        let mut is_still = true;
        for (unit, goal) in self.wish.stations(self.battle, first) {
            let steps = match (self.wish.charge, goal, self.wish.form) {
                (Some(target), ..) => planner::charge(&table, unit, target, usize::MAX),
                (_, Some(goal), form) => Ok(planner::march(&table, unit, form, goal)),
                (.., form) => {
                    let formed =
                        table.reformed(&table.placed(unit), form.unwrap_or(table[unit].formation));
                    formed.map(|it| iter::once(Step::Form(it.formation)).collect())
                }
            };
            match steps {
                Ok(steps) => {
                    let hindrance = self.rehearse(&mut table, unit, &steps);
                    if let (Some(goal), [Step::Form(_)]) = (goal, &steps[..]) {
                        self.note_why_it_stays(&table, unit, goal);
                    }
                    is_still &= self.wish.goal.is_some()
                        && table[unit].footprint == self.battle[unit].footprint;
                    obstacle = obstacle.or(hindrance);
                    moves.push((unit, steps));
                }
                Err(refusal) => {
                    let (name, reason) =
                        (&self.scenario()[unit].name, refusal.explain(self.scenario()));
                    self.note(&format!("{name} is left out: {reason}"));
                    obstacle = obstacle.or(Some(refusal));
                }
            }
        }
        if is_still {
            return Err(match obstacle {
                None => "it is there already".into(),
                Some(refusal @ Refusal::TooFar { .. }) => {
                    format!("that is too far for one order: {}", refusal.explain(self.scenario()))
                }
                Some(refusal) => refusal.explain(self.scenario()),
            });
        }
        Ok(moves)
    }

    /// For a unit that has changed formation on `table`, and has no step that takes it to `goal`.
    fn note_why_it_stays(&mut self, table: &Battle, unit: UnitId, goal: Pose) {
        let reason = if planner::most_steps(self.battle, unit) == 1 {
            let formation = self.battle[unit].formation;
            Some(format!("in {formation} formation it has one step, which the change takes"))
        } else {
            let hindrance = table.rehearse(unit, &[Step::Go(goal)]).find_map(|it| it.hindrance);
            hindrance.map(|refusal| refusal.explain(self.scenario()))
        };
        if let Some(reason) = reason {
            self.note(&format!("{} will not move: {reason}", self.scenario()[unit].name));
        }
    }

    /// Notes what `steps` would come to, moves `unit` on `table`, and gives what would hinder it.
    fn rehearse(&mut self, table: &mut Battle, unit: UnitId, steps: &Steps) -> Option<Refusal> {
        self.plan.threats.extend(threats(table, unit, steps));
        let (mut placed, mut hindrance, mut ends) = (table.placed(unit), None, Vec::new());
        for (rehearsal, &step) in table.rehearse(unit, steps).zip(steps) {
            let kind = match step {
                Step::Go(_) => StepKind::Go,
                Step::Form(_) => StepKind::Form,
                Step::Charge(target) => {
                    let odds =
                        || ChargeOdds::at_worst(&what_if::placed(table, &placed), unit, target);
                    self.plan.odds = self.plan.odds.take().or_else(odds);
                    StepKind::Charge
                }
            };
            if let (Step::Form(_), Some(refusal)) = (step, rehearsal.hindrance) {
                let (name, reason) =
                    (&self.scenario()[unit].name, refusal.explain(self.scenario()));
                self.note(&format!("{name} keeps its formation: {reason}"));
            }
            (placed, hindrance) = (rehearsal.end, rehearsal.hindrance);
            let ground = placed.footprint.into();
            ends.push(StepEnd { kind, formation: placed.formation, ground });
        }
        let words = hindrance.map(|refusal| match refusal {
            Refusal::TooFar { .. } => "That is as far as one order goes.".into(),
            refusal => sentence(refusal.explain(self.scenario())),
        });
        self.plan.moves.push(Move { unit, steps: ends, hindrance: words });
        *table = what_if::placed(table, &placed);
        hindrance
    }

    /// Who gives the order: the player's choice, or else the best placed of those who `may`. A
    /// brigade's commander who has begun goes on, since another's order would end his.
    fn commander(
        &mut self,
        unit: UnitId,
        may: impl Fn(CommanderId) -> Result<(), Refusal>,
        roll: impl Fn(CommanderId) -> Option<Roll>,
    ) -> Result<CommanderId, Refused> {
        let (battle, scenario) = (self.battle, self.scenario());
        let (own, ordering) = (battle.commander_of(unit), battle.state().ordering());
        let merit = |&it: &CommanderId| {
            let rating = roll(it).map(|roll| roll.check.total());
            let has_begun = ordering == Some(it);
            (may(it).is_ok(), battle.is_free(it).is_ok(), has_begun && it == own, rating, has_begun)
        };
        let general = scenario.sides[battle.side(unit)].general;
        let best = || general.into_iter().chain([own]).max_by_key(merit).unwrap_or(own);
        let commander = self.wish.commander.unwrap_or_else(best);
        self.heed(may(commander))?;
        if let Some(last) = ordering.filter(|&it| it != commander && battle.is_free(it).is_ok()) {
            let name = &scenario[last].name;
            self.note(&format!("after this, {name} gives no more orders in this turn"));
        }
        Ok(commander)
    }

    fn note(&mut self, clause: &str) {
        self.plan.notes.push(sentence(clause));
    }

    fn heed(&self, verdict: Result<(), Refusal>) -> Result<(), Refused> {
        verdict.map_err(|refusal| refusal.explain(self.scenario()))
    }

    fn scenario(&self) -> &'a Scenario {
        self.battle.scenario()
    }
}

/// The support charges that the rules would offer, were `mover` to take `steps` and none be tried.
/// An optional house rule by which an enemy charges it on a command check counts as one.
fn threats(battle: &Battle, mover: UnitId, steps: &Steps) -> Vec<Threat> {
    let mut position = Position::new(what_if::steps(battle, mover, steps.clone()));
    let mut threats = Vec::new();
    while let Some(&Prompt::Question(question)) = position.prompt() {
        let halted = position.battle();
        let check = match question {
            Question::SupportCharge { unit, mover } => {
                Some((unit, Check::support(halted, unit, mover)))
            }
            Question::Rule { rule, unit, other } => {
                let charges =
                    halted.rules().house_rule(rule).as_trigger().is_some_and(|it| it.charges());
                let roll = choice::roll_after(&position, Answer::Try)
                    .filter(|_| charges && other == Some(mover));
                roll.and_then(|(_, roll)| {
                    Some((unit, Check::new(halted, roll.commander?, roll, None)))
                })
            }
            _ => break,
        };
        let halt = halted[mover].footprint.into();
        threats.extend(check.map(|(unit, check)| Threat { unit, mover, halt, check }));
        if position.reply(engine::battle::Reply::Answer(Answer::Pass)).is_err() {
            break;
        }
    }
    threats
}
