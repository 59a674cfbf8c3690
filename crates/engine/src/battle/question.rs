//! What the rules ask the players, and which answers they accept.

use super::refusal::ensure;
use super::{Battle, Order, Refusal, Response, Step, Table};
use crate::geometry::Point;
use crate::scenario::{CommanderId, SideId, UnitId};

/// A choice that is a player's to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// The next step on initiative, if any.
    Initiative,
    /// The next order or rally, if any.
    Orders,
    /// The next move of a commander, if any.
    Commanders,
    /// Whether `unit` tries a support charge on `mover`, which is halted where it would be struck.
    SupportCharge { unit: UnitId, mover: UnitId },
    /// How `unit` responds to a charge; see [`Battle::responses`].
    Response { unit: UnitId, charger: UnitId },
    /// What a battery fires at; see [`Battle::fire_targets`].
    FireTarget { unit: UnitId },
    /// Which of its [opponents](Battle::opponents) a unit strikes.
    BlowTarget { unit: UnitId },
    /// Whom victorious cavalry charges next, if anyone; see [`Battle::sweep_targets`].
    SweepOn { unit: UnitId },
    /// Whether `unit` uses the optional house rule at this place among those in force.
    Rule { rule: u16, unit: UnitId, other: Option<UnitId> },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Nothing, or no more. A unit that must do something stands, or takes the nearest enemy.
    Pass,
    Initiative(UnitId, Step),
    Order(Order),
    Rally(CommanderId, UnitId),
    MoveCommander(CommanderId, Point),
    Try,
    Respond(Response),
    Target(UnitId),
}

impl Answer {
    /// The first unit that it moves or rallies.
    pub fn leading_unit(&self) -> Option<UnitId> {
        match self {
            &Self::Initiative(unit, _) | &Self::Rally(_, unit) => Some(unit),
            Self::Order(order) => order.moves.first().map(|it| it.0),
            _ => None,
        }
    }
}

impl Battle {
    /// The side that must answer `question`.
    pub fn asked(&self, question: Question) -> SideId {
        match question {
            Question::Initiative | Question::Orders | Question::Commanders => self.state.active,
            Question::SupportCharge { unit, .. }
            | Question::Response { unit, .. }
            | Question::FireTarget { unit }
            | Question::BlowTarget { unit }
            | Question::SweepOn { unit }
            | Question::Rule { unit, .. } => self.side(unit),
        }
    }

    /// Whether `answer` may be given to `question`, which is being asked now.
    ///
    /// The steps of an order are intentions, each carried out as far as it can be when its time
    /// comes; [`Self::rehearse`] shows how far that would be.
    ///
    /// # Errors
    ///
    /// Why not.
    pub fn allows(&self, question: Question, answer: &Answer) -> Result<(), Refusal> {
        ensure(self.knows(answer), Refusal::NoAnswer)?;
        match (question, answer) {
            (_, Answer::Pass)
            | (Question::SupportCharge { .. } | Question::Rule { .. }, Answer::Try) => Ok(()),
            (Question::Initiative, &Answer::Initiative(unit, step)) => {
                self.may_use_initiative(unit)?;
                self.may_intend(unit, &[step])
            }
            (Question::Orders, Answer::Order(order)) => self.may_give(order),
            (Question::Orders, &Answer::Rally(commander, unit)) => self.may_rally(commander, unit),
            (Question::Commanders, &Answer::MoveCommander(commander, to)) => {
                self.may_ride(commander, to)
            }
            (Question::Response { unit, charger }, &Answer::Respond(response)) => {
                self.may_respond(unit, charger, response)
            }
            (Question::FireTarget { unit }, &Answer::Target(target)) => {
                self.may_aim(unit, target).map(drop)
            }
            (Question::BlowTarget { unit }, &Answer::Target(target)) => {
                ensure(self.opponents(unit).any(|it| it == target), Refusal::NotTouching(target))
            }
            (Question::SweepOn { unit }, &Answer::Target(target)) => {
                self.sweep_approach(unit, target).map(drop)
            }
            _ => Err(Refusal::NoAnswer),
        }
    }

    /// Asks a player, and gives an answer that is allowed.
    #[inline]
    pub(super) fn ask<T: Table>(
        &self,
        table: &mut T,
        question: Question,
    ) -> Result<Answer, T::Stop> {
        Ok(self.counted(question, table.choose(self, question)?))
    }

    /// What a table's `answer` counts as: a pass, unless it is allowed.
    #[inline]
    pub fn counted(&self, question: Question, answer: Answer) -> Answer {
        if self.allows(question, &answer).is_ok() { answer } else { Answer::Pass }
    }

    /// Whether all that `answer` names is in this battle, and its numbers are sound.
    fn knows(&self, answer: &Answer) -> bool {
        let unit = |unit: &UnitId| unit.index() < self.state.units.len();
        let leader = |leader: &CommanderId| leader.index() < self.state.leaders.len();
        let step = |step: &Step| match step {
            Step::Go(pose) => pose.at.length_squared().is_finite() && pose.forward.is_normalized(),
            Step::Form(_) => true,
            Step::Charge(target) => unit(target),
        };
        match answer {
            Answer::Pass | Answer::Try | Answer::Respond(_) => true,
            Answer::Initiative(who, what) => unit(who) && step(what),
            Answer::Order(order) => {
                leader(&order.commander)
                    && order.moves.iter().all(|(who, steps)| unit(who) && steps.iter().all(step))
            }
            Answer::Rally(commander, who) => leader(commander) && unit(who),
            Answer::MoveCommander(commander, to) => leader(commander) && to.is_finite(),
            Answer::Target(target) => unit(target),
        }
    }
}
