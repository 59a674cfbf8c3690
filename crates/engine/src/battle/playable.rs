//! A battle that can be played on.

use std::convert::Infallible;
use std::ops::Deref;
use std::sync::Arc;

use super::table::at_table;
use super::{Battle, Edit, State, Table};
use crate::scenario::Scenario;

/// A battle between two beats.
///
/// The [`Battle`] that a table is shown is in the middle of a beat, whose rest is on the call stack.
/// It can be looked at, asked and copied, but only this type can go on.
#[derive(Clone, Debug)]
pub struct Playable(pub(super) Battle);

/// A beat that its table has stopped.
#[derive(Clone, Debug)]
pub struct Stopped<S> {
    /// The battle at that moment.
    pub battle: Battle,
    pub reason: S,
}

impl Playable {
    pub fn new(scenario: &Arc<Scenario>) -> Self {
        Self(Battle::new(scenario))
    }

    /// Takes up a state from between two beats of a battle of the same scenario.
    pub(crate) fn resume(scenario: &Arc<Scenario>, state: State) -> Self {
        Self(Battle::from_state(scenario, state))
    }

    /// Plays the next beat, unless the battle is over.
    #[inline]
    pub fn beat(&mut self, table: &mut impl Table<Stop = Infallible>) {
        let Ok(()) = at_table!(table, self.0.next_beat(table));
    }

    /// Likewise at a table that may stop. To go on from there, play the beat again on a copy.
    pub fn try_beat<T: Table>(mut self, table: &mut T) -> Result<Self, Box<Stopped<T::Stop>>> {
        match at_table!(table, self.0.next_beat(table)) {
            Ok(()) => Ok(self),
            Err(reason) => Err(Stopped { battle: self.0, reason }.into()),
        }
    }

    pub(crate) fn edit(&mut self, edit: &Edit) {
        self.0.edit(edit);
    }
}

impl Deref for Playable {
    type Target = Battle;

    #[inline]
    fn deref(&self) -> &Battle {
        &self.0
    }
}
