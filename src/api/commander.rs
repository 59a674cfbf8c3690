use std::fmt;

use engine::battle::Battle;
use engine::scenario;

use super::Facade;
use crate::SideId;

/// A brigade's commander, or a side's general.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CommanderId(pub(super) scenario::CommanderId);

/// A commander as he stands in a [`View`](crate::View).
#[derive(Clone, Copy)]
pub struct Commander<'a> {
    pub(super) battle: &'a Battle,
    pub(super) id: scenario::CommanderId,
}

impl<'a> Commander<'a> {
    /// What answers call him.
    pub fn id(&self) -> CommanderId {
        CommanderId(self.id)
    }

    /// What the scenario calls him. Two may have one name.
    pub fn name(&self) -> &'a str {
        &self.battle.scenario()[self.id].name
    }

    /// Whose he is.
    pub fn side(&self) -> SideId {
        SideId::of(self.battle.scenario()[self.id].side)
    }

    /// Where he is, once he has arrived.
    pub fn at(&self) -> Option<[f64; 2]> {
        self.battle.state().commander_at(self.id).map(Into::into)
    }
}

impl fmt::Debug for Commander<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Commander").field(&self.name()).finish()
    }
}
