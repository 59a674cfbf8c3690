//! What a computer general is asked, and what it takes to be one.

use engine::Game;
use engine::battle::{Answer, Battle, BeatSoFar, Question};
use engine::dice::Stream;
use engine::scenario::Scenario;

/// A question, with all that a general may know when he answers it.
#[derive(Clone, Copy)]
pub struct Asked<'a> {
    pub battle: &'a Battle,
    pub question: Question,
    /// The way back to this question, to try its answers. It is there for a general who
    /// [looks back](Policy::looks_back).
    pub beat: Option<BeatSoFar<'a>>,
    /// All the chance that he has. He never sees the battle's dice.
    pub rng: Stream,
}

impl<'a> Asked<'a> {
    /// The question that `game` waits on, if it does.
    pub fn in_game(game: &'a Game) -> Option<Self> {
        let (question, beat) = (game.question()?, Some(game.position().so_far()));
        Some(Self { battle: game.battle(), question, beat, rng: game.policy_rng(question) })
    }
}

/// A way to play. It keeps nothing between questions, so it can take over at any point.
pub trait Policy {
    fn answer(&self, asked: &Asked<'_>) -> Answer;

    /// Whether it uses [`Asked::beat`] in `scenario`, which costs a copy of the battle at each beat.
    fn looks_back(&self, _scenario: &Scenario) -> bool {
        false
    }
}

impl<P: Policy + ?Sized> Policy for &P {
    fn answer(&self, asked: &Asked<'_>) -> Answer {
        P::answer(self, asked)
    }

    fn looks_back(&self, scenario: &Scenario) -> bool {
        P::looks_back(self, scenario)
    }
}
