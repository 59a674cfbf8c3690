//! The choices that cost most, beside what `search` would have done.

use super::playouts::{HORIZON, Playouts, Scale};
use super::sign;
use super::steps::{Choice, Moment, Step};
use crate::generals::{Duel, General, Watcher};
use crate::stats::Batched;
use engine::battle::{Answer, Battle, Order, Phase, Question};
use engine::scenario::{PerSide, SideId, UnitId};

/// How many of each side's choices get a closer look, and how many of those may be named.
const SUSPECTS: usize = 4;
const NAMED: usize = 3;

/// A choice that costs less of a chance than this is not worth naming.
const LEAST_COST: f64 = 0.005;

/// A choice that was clearly worse than another.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// The place of its line in the record.
    pub line: usize,
    /// The battle as the question was put.
    pub battle: Battle,
    pub side: SideId,
    pub question: Question,
    pub answer: Answer,
    /// What `search` would have done. If the answer moved a unit, this is what he would have done
    /// with that unit, which is a pass if he would have left it alone.
    pub advice: Answer,
    /// His own answer to the question, which may be about another unit.
    pub first: Answer,
    /// How much of its side's chance it cost beside his answer, by short playouts.
    pub cost: Batched,
}

/// A choice with which `search` disagrees.
pub(super) struct Suspect {
    before: Moment,
    line: usize,
    choice: Choice,
    scale: Scale,
    /// At a first look.
    cost: f64,
}

pub(super) fn suspects<'a>(
    playouts: &'a Playouts,
    scale: Scale,
    steps: &'a [Step],
) -> impl Iterator<Item = Suspect> + 'a {
    steps.iter().filter_map(move |Step { before, line, choice, .. }| {
        let choice = choice
            .clone()
            .filter(|it| it.advice != it.answer && it.question != Question::Commanders)?;
        let suspect = Suspect { before: before.clone(), line: *line, choice, scale, cost: 0.0 };
        Some(Suspect { cost: suspect.cost(playouts, 0, 1).value(), ..suspect })
    })
}

/// Drops all but those of each side that seem worst.
pub(super) fn keep_likeliest(suspects: &mut Vec<Suspect>) {
    suspects.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    let mut kept = PerSide([0; 2]);
    suspects.retain(|it| {
        kept[it.choice.side] += 1;
        kept[it.choice.side] <= SUSPECTS
    });
}

/// Those of `suspects` that are still clearly costly on other dice than those that picked them.
pub(super) fn mistakes(playouts: &Playouts, suspects: Vec<Suspect>) -> Vec<Mistake> {
    let costs =
        suspects.into_iter().map(|it| (it.cost(playouts, playouts.count, playouts.count / 2), it));
    let mut costly =
        Vec::from_iter(costs.filter(|(cost, _)| cost.value() > cost.error().max(LEAST_COST)));
    costly.sort_by(|one, other| other.0.value().total_cmp(&one.0.value()));
    let mut named = PerSide([0; 2]);
    costly.retain(|(_, it)| {
        named[it.choice.side] += 1;
        named[it.choice.side] <= NAMED
    });
    costly.into_iter().map(|(cost, it)| it.into_mistake(playouts, cost)).collect()
}

impl Suspect {
    /// By about so many `trials`, from the one with the number `first`.
    fn cost(&self, playouts: &Playouts, first: u64, trials: u64) -> Batched {
        let [advised, chosen] = [&self.choice.advice, &self.choice.answer].map(|answer| {
            playouts.glance(
                (&self.before, Some(answer)),
                HORIZON,
                self.scale,
                first..first + Batched::trials(trials),
            )
        });
        (advised - chosen) * sign(self.choice.side)
    }

    fn into_mistake(self, playouts: &Playouts, cost: Batched) -> Mistake {
        let Choice { side, question, answer, advice: first, .. } = self.choice;
        let mut onlooker = Onlooker { unit: answer.leading_unit(), advice: None };
        let generals = PerSide([General::Search; 2]);
        let mut duel = Duel::new(&generals, playouts.dice(0), &mut onlooker);
        let mut battle = duel.take_up(self.before.beat(), Some(first.clone()));
        duel.play_until(&mut battle, |it| {
            !matches!(it.state().phase(), Phase::Initiative | Phase::Orders)
        });
        let advice = if onlooker.unit.is_some() {
            onlooker.advice.unwrap_or(Answer::Pass)
        } else {
            first.clone()
        };
        Mistake {
            line: self.line,
            battle: self.before.battle(),
            side,
            question,
            answer,
            advice,
            first,
            cost,
        }
    }
}

/// Waits for the first answer about a `unit`.
struct Onlooker {
    unit: Option<UnitId>,
    advice: Option<Answer>,
}

impl Watcher for Onlooker {
    fn answered(&mut self, _: &Battle, _: Question, answer: &Answer) {
        let own = match answer {
            Answer::Order(Order { commander, moves }) => {
                let moves = moves.iter().filter(|it| Some(it.0) == self.unit).cloned().collect();
                Answer::Order(Order { commander: *commander, moves })
            }
            _ => answer.clone(),
        };
        if self.advice.is_none() && self.unit.is_some() && own.leading_unit() == self.unit {
            self.advice = Some(own);
        }
    }
}
