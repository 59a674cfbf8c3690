//! A battle being played by people and generals. It knows nothing of HTTP or the disk.
//!
//! A [`Game`] is its record, the place in the rules that the record leads to, and the log that the
//! page shows. The types that are serialised here are described in `web/js/types.js`.

mod chronicle;
mod contour;
mod course;
mod departures;
mod edit;
mod field;
mod figures;
mod flags;
mod frame;
mod guide;
mod plan;
mod prompt;
mod route;
mod survey;
mod view;
mod wish;
mod words;

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::chronicle::Chronicle;
use self::course::{Checkpoint, Course, Place};
pub use self::departures::Departures;
use self::edit::Edit;
pub use self::view::{Replay, View};
pub use self::wish::Wish;
pub use self::words::sentence;
use crate::battle::record::{self, Record};
use crate::battle::{self, Answer, Position, Prompt, Question};
use crate::generals::General;
use crate::scenario::{PerSide, Scenario};

/// What a record calls a player who is no computer general.
pub const HUMAN: &str = "human";

/// A game, stopped where it waits for a person.
pub struct Game {
    scenario: Arc<Scenario>,
    /// The computer general of each side that has one.
    generals: PerSide<Option<General>>,
    record: Record,
    chronicle: Chronicle,
    place: Place,
    /// How things stood before each reply that can be taken back, the latest last.
    undo: VecDeque<Checkpoint>,
    /// What the players must be told before they play on.
    notice: Option<String>,
}

/// What a person can do at a prompt.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    Choice(record::Answer),
    Faces(Vec<u8>),
    #[serde(skip_serializing)]
    Edit(Edit),
    Undo,
    /// The [`deputy`] answers for this side until the phase is over.
    Delegate,
    /// Two generals play one more turn.
    Continue,
}

/// The general who is the usual opponent, and who finishes a phase for a player: the strongest.
pub fn deputy() -> General {
    General::ALL[General::ALL.len() - 1]
}

impl Game {
    /// Takes up a record where it stops, and plays on until a person is needed.
    ///
    /// Also gives the number of the record's lines that the game has kept; see [`Self::review`].
    pub fn resume(record: &Record) -> (Self, usize) {
        let (mut game, kept) = Self::review(record);
        let is_watched = game.is_watched();
        game.run(|course| if is_watched { course.settle() } else { course.play_on() });
        (game, kept)
    }

    /// Follows a record as far as it goes, and gives the number of its lines that were kept.
    ///
    /// A turn that today's rules would play otherwise is told as it stands, up to its snapshot. If
    /// it is unfinished it is dropped, and play goes on from the snapshot before.
    pub fn review(record: &Record) -> (Self, usize) {
        let (scenario, provenance) = (record.scenario(), record.provenance());
        let mut game = Self {
            scenario: Arc::new(scenario.clone()),
            generals: PerSide::from_fn(|side| General::named(&provenance.generals[side])),
            record: Record::new(scenario.clone(), provenance.clone(), Vec::new()),
            chronicle: Chronicle::new(scenario),
            place: Place::first(scenario, provenance),
            undo: VecDeque::new(),
            notice: None,
        };
        // Undo reaches no further back than the turn before the present one.
        let undoable = if record.is_over() && game.rolls_its_own_dice() { 0 } else { 2 };
        let undoable_from = record.turns().count().saturating_sub(undoable);
        let kept = game.run(|course| {
            let turns = record.turns().enumerate();
            turns.map(|(index, turn)| course.follow(turn, index >= undoable_from)).sum()
        });
        (game, kept)
    }

    /// Takes a reply, and plays on until a person is needed again.
    ///
    /// # Errors
    ///
    /// Why it cannot be taken. Nothing has changed then.
    pub fn reply(&mut self, reply: Reply) -> Result<(), String> {
        self.admits(&reply)?;
        let is_watched = self.is_watched();
        self.run(|course| {
            match reply {
                Reply::Undo => return course.undo(),
                Reply::Continue => {}
                Reply::Delegate => course.attempt(Course::delegate)?,
                Reply::Faces(faces) => {
                    course.attempt(|it| it.take(battle::Reply::Faces(faces.into())))?;
                }
                Reply::Choice(answer) => course.attempt(|it| choose(it, (&answer).into()))?,
                Reply::Edit(edit) => {
                    course.attempt(|it| it.take(battle::Reply::Edit(edit.into())))?;
                    if is_watched {
                        course.settle();
                        return Ok(());
                    }
                }
            }
            course.play_on();
            Ok(())
        })?;
        self.notice = None;
        Ok(())
    }

    /// Whether this is a game in which such a reply is ever taken.
    fn admits(&self, reply: &Reply) -> Result<(), &'static str> {
        let provenance = self.record.provenance();
        Err(match reply {
            Reply::Undo if self.can_undo() => return Ok(()),
            _ if self.is_over() => "the game is over",
            Reply::Faces(_) if self.rolls_its_own_dice() => "this game rolls its own dice",
            Reply::Edit(_) if !provenance.umpire => "this game has no umpire",
            &Reply::Edit(edit) if self.position().battle().keeps_shaken(&edit.into()) => {
                "it cannot be steady with so many casualties: lower them too"
            }
            Reply::Choice(_) | Reply::Delegate if self.is_watched() => "the generals are playing",
            Reply::Continue if !self.is_watched() => "the game is waiting for a player",
            _ => return Ok(()),
        })
    }

    /// All that has passed. It holds the seed, and so is not for the players until the end.
    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn is_over(&self) -> bool {
        self.record.is_over()
    }

    /// What the players must be told before they play on. It stands until their next reply.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    pub fn announce(&mut self, notice: String) {
        self.notice = Some(notice);
    }

    /// The end of a game shows its seed, so then only typed dice can be taken back.
    fn can_undo(&self) -> bool {
        let shows_seed = self.is_over() && self.rolls_its_own_dice();
        !self.undo.is_empty() && !shows_seed
    }

    fn rolls_its_own_dice(&self) -> bool {
        self.record.provenance().seed.is_some()
    }

    /// Whether both sides have computer generals.
    fn is_watched(&self) -> bool {
        self.generals.0.iter().all(Option::is_some)
    }

    fn position(&self) -> Position<'_> {
        self.place.position(&self.scenario)
    }

    /// The question that a person is to answer at `position`, if there is one.
    fn question(&self, position: &Position<'_>) -> Option<Question> {
        match position.prompt() {
            Some(&Prompt::Question(question)) if !self.is_watched() => Some(question),
            _ => None,
        }
    }

    fn run<T>(&mut self, work: impl FnOnce(&mut Course<'_>) -> T) -> T {
        let scenario = Arc::clone(&self.scenario);
        let mut course = Course::new(&scenario, self);
        let result = work(&mut course);
        course.stop();
        result
    }
}

/// Gives a player's answer. An order or a rally ends initiative, if that is still being asked.
fn choose(course: &mut Course<'_>, answer: Answer) -> Result<(), String> {
    let is_early = course.question() == Some(Question::Initiative);
    if is_early && matches!(answer, Answer::Order(_) | Answer::Rally(..)) {
        course.take(battle::Reply::Answer(Answer::Pass))?;
        course.settle();
    }
    course.take(battle::Reply::Answer(answer))
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self::Choice((&answer).into())
    }
}

#[cfg(test)]
mod tests;
