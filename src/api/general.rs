use std::fmt;

use lab::generals::{self, Asked, Policy};

use crate::{Answer, View};

/// Whoever answers for a side in a [`Game`](crate::Game): a [`General`], or one of your own.
///
/// ```
/// use sabretache::{Answer, Game, General, Player, Scenario, SideId, View};
///
/// struct Idler;
///
/// impl Player for Idler {
///     fn answer(&mut self, _: &View<'_>) -> Answer {
///         Answer::Pass
///     }
/// }
///
/// let mut game = Game::new(&Scenario::builtin("meeting")?, 1);
/// game.play([&mut Idler, &mut General::Drill])?;
/// assert_eq!(game.winner(), Some(SideId::B));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Player {
    /// Its answer to the [question](View::question) that its side is asked.
    fn answer(&mut self, view: &View<'_>) -> Answer;
}

/// A computer player that comes with the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum General {
    /// Makes any legal choice.
    Random,
    /// Plays by fixed rules of thumb, whatever the rules are.
    Drill,
    /// [`Search`](Self::Search) with a fifth of the work.
    SearchQuick,
    /// [`Search`](Self::Search) with five times the work.
    SearchDeep,
    /// Looks ahead by playing the battle forward, on dice of his own.
    Search,
    /// Plans for the army, and weighs each choice by the rules in force.
    Marshal,
}

impl General {
    pub(super) fn inner(self) -> generals::General {
        match self {
            Self::Random => generals::General::Random,
            Self::Drill => generals::General::Drill,
            Self::SearchQuick => generals::General::SearchQuick,
            Self::SearchDeep => generals::General::SearchDeep,
            Self::Search => generals::General::Search,
            Self::Marshal => generals::General::Marshal,
        }
    }
}

impl fmt::Display for General {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(formatter)
    }
}

/// He keeps nothing between questions, so he can be left any that you do not care to answer.
impl Player for General {
    fn answer(&mut self, view: &View<'_>) -> Answer {
        answer(self.inner(), view)
    }
}

pub(crate) fn answer(general: generals::General, view: &View<'_>) -> Answer {
    let Some(asked) = view.asked().and(Asked::in_game(view.game)) else { return Answer::Pass };
    Answer::of(asked.battle.counted(asked.question, general.answer(&asked)))
}
