//! Computer generals, and the table at which two of them fight with seeded dice.

mod drill;
mod duel;
mod luck;
mod marshal;
mod policy;
mod random;
mod recording;
mod search;
mod sequence;
mod staff;
mod stance;
mod worth;

use strum::Display;

pub use duel::{Duel, Watcher};
pub use luck::Luck;
pub use marshal::{Marshal, Weights};
pub use policy::{Asked, Policy};
pub use recording::record_battle;

use engine::battle::Answer;
use engine::scenario::Scenario;

/// A computer player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum General {
    /// Makes any legal choice.
    Random,
    /// Plays as a sensible club player would.
    Drill,
    /// Plans for the army, and weighs each choice by the rules in force.
    Marshal,
    /// [`Search`](Self::Search) with a fifth of the work.
    SearchQuick,
    /// [`Search`](Self::Search) with five times the work.
    SearchDeep,
    /// Looks ahead by playing the battle forward, on dice of his own.
    Search,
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
}

impl Policy for General {
    fn looks_back(&self, scenario: &Scenario) -> bool {
        *self == Self::Marshal && Marshal::TUNED.looks_back(scenario)
    }

    fn answer(&self, asked: &Asked<'_>) -> Answer {
        let &Asked { battle, question, rng: policy_rng, .. } = asked;
        let search = |work| search::answer(asked, search::Effort(work));
        match self {
            Self::Random => random::answer(battle, question, &mut policy_rng.generator()),
            Self::Drill => drill::answer(battle, question),
            Self::Marshal => Marshal::TUNED.answer(asked),
            Self::SearchQuick => search(search::USUAL_WORK / 5),
            Self::SearchDeep => search(search::USUAL_WORK * 5),
            Self::Search => search(search::USUAL_WORK),
        }
    }
}
