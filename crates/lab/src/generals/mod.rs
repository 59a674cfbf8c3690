//! Computer generals, and the table at which two of them fight with seeded dice.

mod drill;
mod duel;
mod luck;
mod marshal;
mod playout;
mod policy;
mod random;
mod recording;
mod search;
mod sequence;
mod stance;
mod worth;

use serde::{Deserialize, Serialize};
use strum::Display;

pub use duel::{Duel, Watcher};
pub use marshal::{Marshal, Weights};
pub use policy::{Asked, Policy};
pub use recording::record_battle;

pub(crate) use self::luck::Luck;
pub(crate) use self::playout::threats;
use self::search::Search;
pub(crate) use self::worth::lead;
use engine::battle::Answer;
use engine::scenario::Scenario;

/// A computer player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
pub enum General {
    /// Makes any legal choice.
    Random,
    /// Plays by fixed rules of thumb, whatever the rules are.
    Drill,
    /// Plans for the army, and weighs each choice by the rules in force.
    Marshal,
    /// [`Search`](Self::Search) with a fifth of the work.
    SearchQuick,
    /// [`Search`](Self::Search) with five times the work.
    SearchDeep,
    /// Looks ahead by playing the battle forward, on dice of his own.
    Search,
    /// A program of the user's. It answers through a [`Game`](engine::Game), so a study can only
    /// [follow](crate::study::Account::of_record) its battles. It is not among [`Self::ALL`].
    Program,
}

impl General {
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Drill,
        Self::Marshal,
        Self::SearchQuick,
        Self::SearchDeep,
        Self::Search,
    ];

    /// The general of this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|general| general.to_string().eq_ignore_ascii_case(name))
    }

    fn policy(self) -> &'static dyn Policy {
        match self {
            Self::Random => &random::Random,
            Self::Drill => &drill::Drill,
            Self::Marshal => &Marshal::USUAL,
            Self::SearchQuick => &Search(Search::USUAL_WORK / 5),
            Self::SearchDeep => &Search(Search::USUAL_WORK * 5),
            Self::Search => &Search(Search::USUAL_WORK),
            Self::Program => unreachable!("a program answers for itself"),
        }
    }
}

impl Policy for General {
    fn answer(&self, asked: &Asked<'_>) -> Answer {
        self.policy().answer(asked)
    }

    fn looks_back(&self, scenario: &Scenario) -> bool {
        self.policy().looks_back(scenario)
    }
}

#[cfg(test)]
mod tests;
