use std::fmt;

use engine::battle::{self, Order, Steps};
use engine::scenario::Scenario;

use super::commander::CommanderId;
use super::unit::{Pose, UnitId};
use super::{Facade, displayed, facade};
use crate::Formation;

/// A choice that is a player's to make. [`Answer::Pass`] will do for any, later versions' too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// The next step on initiative, if any.
    Initiative,
    /// The next order or rally, if any.
    Orders,
    /// The next move of a commander, if any.
    Commanders,
    /// Whether the first unit tries a support charge on the second, which is advancing.
    SupportCharge(UnitId, UnitId),
    /// How the first unit responds to a charge by the second.
    Response(UnitId, UnitId),
    /// What this battery fires at.
    FireTarget(UnitId),
    /// Which of its opponents this unit strikes.
    BlowTarget(UnitId),
    /// Whom this victorious cavalry charges next, if anyone.
    SweepOn(UnitId),
    /// Whether this unit uses an optional house rule. They are numbered from 0, in the order of the rules.
    HouseRule(UnitId, u16),
}

/// A player's choice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// Nothing, or no more. A unit that must do something stands, or takes the nearest enemy.
    Pass,
    /// One step with no command check.
    Initiative(UnitId, Step),
    /// An order to units of one brigade, who move in turn. Each is given one to three steps.
    Order(CommanderId, Vec<(UnitId, Vec<Step>)>),
    /// A try at rallying a unit.
    Rally(CommanderId, UnitId),
    /// A commander rides to a place.
    MoveCommander(CommanderId, [f64; 2]),
    /// Try the support charge, or use the house rule.
    Try,
    /// The response to a charge.
    Respond(Response),
    /// The enemy to fire at, strike or sweep on to.
    Target(UnitId),
}

/// One step of an order. It is taken as far as it can be when its time comes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// Go towards this place and facing, as far as one move allows.
    Go(Pose),
    /// Change formation on the spot.
    Form(Formation),
    /// Charge this enemy, which ends the order.
    Charge(UnitId),
}

facade! {
    /// What a unit does about a charge.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Response for battle::Response {
        /// Receive it.
        Stand,
        /// Give closing fire.
        Fire,
        /// Form square.
        Square,
        /// Ride out to meet it.
        Meet,
        /// Fall back out of its way.
        Evade,
    }
}

displayed!(Response);

/// Why something is not allowed. It is displayed in a player's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub(super) String);

impl Question {
    pub(super) fn of(inner: battle::Question) -> Self {
        use battle::Question as Inner;
        match inner {
            Inner::Initiative => Self::Initiative,
            Inner::Orders => Self::Orders,
            Inner::Commanders => Self::Commanders,
            Inner::SupportCharge { unit, mover } => {
                Self::SupportCharge(UnitId(unit), UnitId(mover))
            }
            Inner::Response { unit, charger } => Self::Response(UnitId(unit), UnitId(charger)),
            Inner::FireTarget { unit } => Self::FireTarget(UnitId(unit)),
            Inner::BlowTarget { unit } => Self::BlowTarget(UnitId(unit)),
            Inner::SweepOn { unit } => Self::SweepOn(UnitId(unit)),
            Inner::Rule { rule, unit, .. } => Self::HouseRule(UnitId(unit), rule),
        }
    }
}

impl Answer {
    pub(super) fn of(inner: battle::Answer) -> Self {
        use battle::Answer as Inner;
        match inner {
            Inner::Pass => Self::Pass,
            Inner::Initiative(unit, step) => Self::Initiative(UnitId(unit), Step::of(step)),
            Inner::Order(Order { commander, moves }) => {
                let part = |(unit, steps): (_, Steps)| {
                    (UnitId(unit), steps.into_iter().map(Step::of).collect())
                };
                Self::Order(CommanderId(commander), moves.into_iter().map(part).collect())
            }
            Inner::Rally(commander, unit) => Self::Rally(CommanderId(commander), UnitId(unit)),
            Inner::MoveCommander(commander, to) => {
                Self::MoveCommander(CommanderId(commander), to.into())
            }
            Inner::Try => Self::Try,
            Inner::Respond(response) => Self::Respond(Response::of(response)),
            Inner::Target(target) => Self::Target(UnitId(target)),
        }
    }

    pub(super) fn to_inner(&self) -> Result<battle::Answer, battle::Refusal> {
        use battle::Answer as Inner;
        Ok(match *self {
            Self::Pass => Inner::Pass,
            Self::Initiative(unit, step) => Inner::Initiative(unit.0, step.inner()),
            Self::Order(CommanderId(commander), ref moves) => {
                let part = |(unit, steps): &(UnitId, Vec<Step>)| {
                    let steps: Vec<_> = steps.iter().map(|step| step.inner()).collect();
                    Ok((
                        unit.0,
                        Steps::try_from(&steps[..]).map_err(|_| battle::Refusal::BadSteps)?,
                    ))
                };
                Inner::Order(Order {
                    commander,
                    moves: moves.iter().map(part).collect::<Result<_, _>>()?,
                })
            }
            Self::Rally(commander, unit) => Inner::Rally(commander.0, unit.0),
            Self::MoveCommander(commander, to) => Inner::MoveCommander(commander.0, to.into()),
            Self::Try => Inner::Try,
            Self::Respond(response) => Inner::Respond(response.inner()),
            Self::Target(target) => Inner::Target(target.0),
        })
    }
}

impl Facade for Step {
    type Inner = battle::Step;

    fn of(inner: battle::Step) -> Self {
        match inner {
            battle::Step::Go(pose) => Self::Go(Pose(pose)),
            battle::Step::Form(formation) => Self::Form(Formation::of(formation)),
            battle::Step::Charge(target) => Self::Charge(UnitId(target)),
        }
    }

    fn inner(self) -> battle::Step {
        match self {
            Self::Go(pose) => battle::Step::Go(pose.0),
            Self::Form(formation) => battle::Step::Form(formation.inner()),
            Self::Charge(target) => battle::Step::Charge(target.0),
        }
    }
}

impl Refusal {
    pub(super) fn of(inner: battle::Refusal, scenario: &Scenario) -> Self {
        Self(inner.explain(scenario))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}
