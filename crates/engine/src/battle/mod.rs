//! The rules of the game, written once.
//!
//! Rule code reads straight down the page and talks to a [`Table`], which rolls its dice, brings
//! its players' choices and hears what happened. Each file holds one rule as methods of [`Battle`].
//! Only these files can change a battle; all other code can look and ask.

mod approach;
mod arrival;
mod blunder;
mod break_test;
mod breaking_point;
mod change;
mod charge;
mod check;
pub(crate) mod cohesion;
mod command;
mod commanders;
mod contact;
mod edit;
mod event;
mod fire;
mod flight;
mod gauntlet;
mod going;
mod hazard;
mod hits;
pub mod house;
mod melee;
mod movement;
mod nearby;
mod pause;
mod playable;
mod question;
mod refusal;
mod response;
mod result;
mod roll;
mod scene;
mod shock;
mod sight;
mod state;
mod steps;
mod support_charge;
mod table;
mod tracked;
mod troops;
mod turn;
mod victory;
pub mod what_if;

use std::ops::Index;
use std::sync::Arc;

pub use approach::Approach;
pub use break_test::BreakFacts;
pub use breaking_point::{Panic, PanicScene, Resolve, Source, Units, rout};
pub(crate) use charge::Charge;
pub use charge::Impulse;
pub use check::{Check, Factor, Modifier};
pub use command::{CommandFacts, Order, Steps, steps_allowed};
pub(crate) use contact::Contact;
pub use edit::{Edit, UnitEdit};
pub use event::{Cause, Event, Gait};
pub use fire::Volley;
pub use gauntlet::Watch;
pub use house::{Consequence, Holder};
pub use melee::Aim;
pub use pause::{BeatSoFar, Moment, Position, Prompt, Reply, ReplyError};
pub use playable::{Playable, Stopped};
pub use question::{Answer, Question};
pub use refusal::Refusal;
pub use response::Response;
pub use roll::{Purpose, Roll};
pub use scene::Scene;
pub use shock::{ShockFacts, ShockKind, ShockScene};
pub use state::{Revisions, State};
pub use steps::Step;
pub use support_charge::{Attempt, SupportFacts};
pub use table::Table;
pub(crate) use troops::Flags;
pub use troops::{Placed, Troops};
pub use victory::{Ending, Outcome};

pub use crate::rules::Phase;
use crate::rules::house::Hooks;
use crate::rules::{Arm, Rules};
use crate::scenario::{Scenario, SideId, UnitId};

/// A scenario being fought, at any moment. It takes a [`Playable`] to play on.
#[derive(Clone, Debug)]
pub struct Battle {
    scenario: Arc<Scenario>,
    state: State,
    atlas: nearby::Atlas,
    misread: cohesion::Misread,
    /// A copy of the scenario's, since it is asked so often.
    hooks: Hooks,
}

impl Battle {
    pub fn new(scenario: &Arc<Scenario>) -> Self {
        let mut battle = Self::from_state(scenario, State::new(scenario));
        scenario.units_of(SideId::A).for_each(|unit| battle.make_contacts(unit));
        battle
    }

    fn from_state(scenario: &Arc<Scenario>, state: State) -> Self {
        let atlas = nearby::Atlas::new(scenario, &state);
        Self {
            scenario: Arc::clone(scenario),
            state,
            atlas,
            misread: cohesion::Misread::default(),
            hooks: scenario.rule_index().hooks,
        }
    }

    #[inline]
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.scenario.rules
    }

    /// All that changes in a battle.
    pub fn state(&self) -> &State {
        &self.state
    }

    #[inline]
    pub fn arm(&self, unit: UnitId) -> Arm {
        self.scenario[unit].profile.arm
    }

    #[inline]
    pub fn side(&self, unit: UnitId) -> SideId {
        self.scenario[unit].side
    }
}

impl Index<UnitId> for Battle {
    type Output = Troops;

    #[inline]
    fn index(&self, unit: UnitId) -> &Troops {
        &self.state.units[unit.index()]
    }
}

#[cfg(test)]
mod tests;
