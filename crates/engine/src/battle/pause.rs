//! Stopping a battle at any roll or question, and taking it up again.
//!
//! Rule code cannot wait, so a beat that lacks a reply is abandoned. When the reply comes, the beat
//! is run again on a fresh copy of its opening state, with every reply so far.

use std::slice;

use super::{Answer, Battle, Edit, Event, Playable, Question, Refusal, Roll, Stopped, Table};
use crate::dice::{Faces, Fall};
use crate::scenario::Scenario;

/// A beat's opening state and the replies so far, run as far as those replies go.
#[derive(Clone, Debug)]
pub struct Position {
    opening: Playable,
    replies: Vec<Reply>,
    moments: Vec<Moment>,
    now: Progress,
}

/// What it takes to come back to a moment in the middle of a beat, and to play on from there.
#[derive(Clone, Copy, Debug)]
pub struct BeatSoFar<'a> {
    pub opening: &'a Playable,
    pub replies: &'a [Reply],
}

impl BeatSoFar<'_> {
    /// The opening, as the umpire has changed it.
    pub fn after_edits(&self) -> Playable {
        let mut battle = self.opening.clone();
        for reply in self.replies {
            if let Reply::Edit(edit) = reply {
                battle.edit(edit);
            }
        }
        battle
    }
}

/// A beat that has ended, or else one that waits.
type Progress = Result<Playable, Box<Stopped<Prompt>>>;

/// What play is waiting for.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    Roll(Roll),
    Question(Question),
}

/// What the players bring to a [`Prompt`].
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Faces(Faces),
    Answer(Answer),
    /// The umpire steps in, and the beat begins again; see [`Prompt::takes_edits`].
    Edit(Edit),
}

/// One thing that has passed at the table.
#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    Rolled(Roll, Faces),
    Answered(Question, Answer),
    Told(Event),
    Edited(Edit),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplyError {
    /// The beat has ended.
    NothingAsked,
    /// It is dice, where a choice is wanted.
    WantsAnswer,
    /// It is not the faces of this many dice with this many sides.
    WantsDice { dice: u8, sides: u8 },
    /// It is an edit, while something is half done.
    Untimely,
    /// The rules do not allow the answer.
    Refused(Refusal),
}

impl Position {
    /// Begins the next beat of `battle`.
    pub fn new(battle: Playable) -> Self {
        Self::after(battle, Vec::new())
    }

    /// The next beat of `opening`, with `replies` that are known to fit it.
    pub fn after(opening: Playable, replies: Vec<Reply>) -> Self {
        let mut moments = Vec::new();
        let now = run(&opening, &replies, &mut |_, moment| moments.push(moment));
        Self { opening, replies, moments, now }
    }

    /// Shows each of the [moments](Self::moments), with the battle as it then stood.
    pub fn review(&self, see: &mut dyn FnMut(&Battle, Moment)) {
        _ = run(&self.opening, &self.replies, see);
    }

    /// What the beat is waiting for, or `None` once it has ended.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.now.as_ref().err().map(|stopped| &stopped.reason)
    }

    pub fn so_far(&self) -> BeatSoFar<'_> {
        BeatSoFar { opening: &self.opening, replies: &self.replies }
    }

    /// The battle as it stands at this moment.
    pub fn battle(&self) -> &Battle {
        match &self.now {
            Ok(ended) => ended,
            Err(stopped) => &stopped.battle,
        }
    }

    /// All that has passed in this beat. A reply only ever adds to it.
    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// Takes `reply`, and plays on to the next prompt or the end of the beat.
    ///
    /// # Errors
    ///
    /// Why the reply does not fit the prompt. Nothing has changed then.
    pub fn reply(&mut self, reply: Reply) -> Result<(), ReplyError> {
        self.prompt().ok_or(ReplyError::NothingAsked)?.admits(self.battle(), &reply)?;
        self.replies.push(reply);
        self.moments.clear();
        self.now = run(&self.opening, &self.replies, &mut |_, it| self.moments.push(it));
        Ok(())
    }

    /// Commits a beat that has ended, and begins the next. Says whether it did: it does not while
    /// there is a prompt, nor once the battle is over.
    pub fn commit(&mut self) -> bool {
        match &self.now {
            Ok(ended) if ended.state().outcome().is_none() => *self = Self::new(ended.clone()),
            _ => return false,
        }
        true
    }
}

impl Prompt {
    /// Whether the umpire may step in: between two orders or the like, when nothing is half done.
    /// Each of these questions opens its beat.
    pub fn takes_edits(&self) -> bool {
        use Question::{Commanders, Initiative, Orders};
        matches!(self, Self::Question(Initiative | Orders | Commanders))
    }

    /// Whether `reply` can be taken when `battle` waits for this.
    pub(crate) fn admits(&self, battle: &Battle, reply: &Reply) -> Result<(), ReplyError> {
        match (self, reply) {
            (_, Reply::Edit(_)) if !self.takes_edits() => Err(ReplyError::Untimely),
            (_, Reply::Edit(edit)) => battle.may_edit(edit).map_err(ReplyError::Refused),
            (&Self::Question(question), Reply::Answer(answer)) => {
                battle.allows(question, answer).map_err(ReplyError::Refused)
            }
            (Self::Question(_), Reply::Faces(_)) => Err(ReplyError::WantsAnswer),
            (Self::Roll(roll), reply) => {
                let reading = roll.reading(battle.rules());
                let (dice, sides) = reading.dice();
                let fits = matches!(reply, Reply::Faces(faces) if reading.fits(faces));
                fits.then_some(()).ok_or(ReplyError::WantsDice { dice, sides })
            }
        }
    }
}

impl ReplyError {
    /// The reason in a player's words, with no capital of its own and no full stop.
    pub fn explain(self, scenario: &Scenario) -> String {
        match self {
            Self::NothingAsked => "nothing is being asked".into(),
            Self::WantsAnswer => "the rules call for a choice, not for dice".into(),
            Self::WantsDice { dice, sides } => format!("the rules call for {dice}d{sides}"),
            Self::Untimely => "the umpire steps in only between moves of a Command phase".into(),
            Self::Refused(refusal) => refusal.explain(scenario),
        }
    }
}

fn run(
    opening: &Playable,
    mut replies: &[Reply],
    see: &mut dyn FnMut(&Battle, Moment),
) -> Progress {
    let mut battle = opening.clone();
    while let [Reply::Edit(edit), rest @ ..] = replies {
        battle.edit(edit);
        see(&battle, Moment::Edited(*edit));
        replies = rest;
    }
    battle.try_beat(&mut Script { replies: replies.iter(), see })
}

/// A table that gives replies which are known to fit, and stops when it has no more.
struct Script<'r> {
    replies: slice::Iter<'r, Reply>,
    see: &'r mut dyn FnMut(&Battle, Moment),
}

impl Table for Script<'_> {
    type Stop = Prompt;

    fn roll(&mut self, battle: &Battle, roll: &Roll) -> Result<Fall, Prompt> {
        let Some(Reply::Faces(faces)) = self.replies.next() else {
            return Err(Prompt::Roll(roll.clone()));
        };
        (self.see)(battle, Moment::Rolled(roll.clone(), faces.clone()));
        Ok(roll.fall(battle.rules(), faces))
    }

    fn choose(&mut self, battle: &Battle, question: Question) -> Result<Answer, Prompt> {
        let Some(Reply::Answer(answer)) = self.replies.next() else {
            return Err(Prompt::Question(question));
        };
        (self.see)(battle, Moment::Answered(question, answer.clone()));
        Ok(answer.clone())
    }

    fn tell(&mut self, battle: &Battle, event: Event) {
        (self.see)(battle, Moment::Told(event));
    }
}
