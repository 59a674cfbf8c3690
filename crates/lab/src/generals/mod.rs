//! Computer generals, and the table at which two of them fight with seeded dice.

mod drill;
mod duel;
mod random;
mod recording;
mod search;

use strum::Display;

pub use duel::{Duel, Watcher};
pub use recording::record_battle;

use engine::battle::{Answer, Battle, Question};
use engine::dice::Stream;

/// A computer player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum General {
    /// Makes any legal choice.
    Random,
    /// Plays as a sensible club player would.
    Drill,
    /// [`Search`](Self::Search) with a fifth of the work.
    SearchQuick,
    /// [`Search`](Self::Search) with five times the work.
    SearchDeep,
    /// Looks ahead by playing the battle forward, on dice of his own.
    Search,
}

impl General {
    pub const ALL: &[Self] =
        &[Self::Random, Self::Drill, Self::SearchQuick, Self::SearchDeep, Self::Search];

    /// The general of this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|general| general.to_string().eq_ignore_ascii_case(name))
    }

    /// Its answer to `question`. It keeps nothing between questions, so it can take over at any
    /// point, and `policy_rng` is all the chance that it has: it never sees the battle's dice.
    pub fn answer(self, battle: &Battle, question: Question, policy_rng: Stream) -> Answer {
        let search = |work| search::answer(battle, question, search::Effort(work), policy_rng);
        match self {
            Self::Random => random::answer(battle, question, &mut policy_rng.generator()),
            Self::Drill => drill::answer(battle, question),
            Self::SearchQuick => search(search::USUAL_WORK / 5),
            Self::SearchDeep => search(search::USUAL_WORK * 5),
            Self::Search => search(search::USUAL_WORK),
        }
    }
}
