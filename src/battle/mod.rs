//! The rules of the game, written once.
//!
//! Rule code reads straight down the page and talks to a [`Table`], which rolls its dice, brings
//! its players' choices and hears what happened. Each file holds one rule as methods of [`Battle`].
//! Only these files can change a battle; the rest of the crate can look and ask.

mod approach;
mod arrival;
mod blunder;
mod blur;
mod break_test;
mod breaking_point;
mod charge;
mod check;
mod command;
mod commanders;
mod contact;
mod edit;
mod event;
mod fire;
mod flight;
mod going;
mod hits;
mod house;
mod melee;
mod movement;
mod nearby;
mod pause;
mod question;
pub mod record;
mod refusal;
mod result;
mod roll;
mod scratch;
mod shock;
mod sight;
mod state;
mod steps;
mod support_charge;
mod supposing;
mod table;
mod tracked;
mod troops;
mod turn;
mod victory;

use std::ops::Index;

pub use approach::Approach;
pub use breaking_point::{Source, heeds, reactivity_check};
pub use charge::{Impulse, Response};
pub use check::{Check, Factor, Modifier};
pub use command::{CommandFacts, Order, Steps, steps_allowed};
pub use edit::{Edit, UnitEdit};
pub use event::{Cause, Event, Gait};
pub use pause::{Bookmark, Moment, Position, Prompt, Reply};
pub use question::{Answer, Question};
pub use refusal::Refusal;
pub use roll::{Purpose, Roll};
pub use scratch::{Scratch, StateDiff};
pub use shock::{ShockFacts, ShockKind};
pub use state::{Revisions, State};
pub use steps::Step;
pub use support_charge::SupportFacts;
pub use table::Table;
pub use troops::{Placed, Troops};
pub use turn::Phase;
pub use victory::{Ending, Outcome};

use crate::rules::{Arm, Profile, Rules};
use crate::scenario::{Scenario, SideId, UnitId};

/// A scenario being fought.
#[derive(Clone, Debug)]
pub struct Battle<'a> {
    scenario: &'a Scenario,
    state: State,
    atlas: nearby::Atlas,
    misread: blur::Misread,
}

impl<'a> Battle<'a> {
    /// The battle before its first turn.
    pub fn new(scenario: &'a Scenario) -> Self {
        let mut battle = Self::from_state(scenario, State::new(scenario));
        scenario.units_of(SideId::A).for_each(|unit| battle.make_contacts(unit));
        battle
    }

    /// Takes up a state that came from a battle of the same scenario.
    pub fn from_state(scenario: &'a Scenario, state: State) -> Self {
        let atlas = nearby::Atlas::new(scenario, &state);
        Self { scenario, state, atlas, misread: blur::Misread::default() }
    }

    /// Fights on to the end.
    ///
    /// # Errors
    ///
    /// If the table stops play. The battle is then in the middle of a beat, and is spoilt.
    pub fn play<T: Table>(&mut self, table: &mut T) -> Result<Outcome, T::Stop> {
        loop {
            match self.state.outcome {
                Some(outcome) => return Ok(outcome),
                None => self.beat(table)?,
            }
        }
    }

    /// What is being fought.
    #[inline]
    pub fn scenario(&self) -> &'a Scenario {
        self.scenario
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        &self.scenario.rules
    }

    /// All that changes in a battle.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// A unit's figures.
    #[inline]
    pub fn profile(&self, unit: UnitId) -> &'a Profile {
        &self.scenario[unit].profile
    }

    /// A unit's arm.
    #[inline]
    pub fn arm(&self, unit: UnitId) -> Arm {
        self.profile(unit).arm
    }

    /// A unit's side.
    #[inline]
    pub fn side(&self, unit: UnitId) -> SideId {
        self.scenario[unit].side
    }

    #[inline]
    fn troops_mut(&mut self, unit: UnitId) -> &mut Troops {
        &mut self.state.units[unit.index()]
    }
}

impl Index<UnitId> for Battle<'_> {
    type Output = Troops;

    #[inline]
    fn index(&self, unit: UnitId) -> &Troops {
        &self.state.units[unit.index()]
    }
}

#[cfg(test)]
mod tests;
