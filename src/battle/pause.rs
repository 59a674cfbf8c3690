//! Stopping a battle at any roll or question, and taking it up again.
//!
//! Rule code cannot wait, so a beat that lacks a reply is abandoned. When the reply comes, the beat
//! is run again on a fresh copy of its opening state, with every reply so far.

use std::slice;

use super::{Answer, Battle, Edit, Event, Question, Refusal, Roll, State, Table};
use crate::dice::{Faces, Verdict};
use crate::scenario::Scenario;

/// A beat's opening state and the replies so far, run as far as those replies go.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    opening: Battle<'a>,
    replies: Vec<Reply>,
    now: Battle<'a>,
    moments: Vec<Moment>,
    prompt: Option<Prompt>,
}

/// A [`Position`] that is kept apart from its scenario.
#[derive(Clone, Debug)]
pub struct Bookmark {
    opening: State,
    replies: Vec<Reply>,
}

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
    /// The umpire steps in, and the beat begins again; see [`Position::may_edit`].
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

/// Why a reply was not taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misfit {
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

impl<'a> Position<'a> {
    /// Begins the next beat of `battle`.
    pub fn new(battle: Battle<'a>) -> Self {
        Self::after(battle, Vec::new())
    }

    /// Takes up a bookmark that came from a battle of the same scenario.
    pub fn resume(scenario: &'a Scenario, bookmark: Bookmark) -> Self {
        Self::after(Battle::from_state(scenario, bookmark.opening), bookmark.replies)
    }

    fn after(opening: Battle<'a>, replies: Vec<Reply>) -> Self {
        let mut moments = Vec::new();
        let (now, prompt) = run(&opening, &replies, |_, moment| moments.push(moment));
        Self { opening, replies, now, moments, prompt }
    }

    /// The battle before this beat.
    pub fn opening(&self) -> &Battle<'a> {
        &self.opening
    }

    /// All that it takes to come back here.
    pub fn bookmark(&self) -> Bookmark {
        Bookmark { opening: self.opening.state.clone(), replies: self.replies.clone() }
    }

    /// Shows each of the [moments](Self::moments), with the battle as it then stood.
    pub fn review(&self, see: impl FnMut(&Battle<'_>, Moment)) {
        run(&self.opening, &self.replies, see);
    }

    /// Whether the umpire may step in now.
    pub fn may_edit(&self) -> bool {
        self.prompt.as_ref().is_some_and(Prompt::takes_edits)
    }

    /// What the beat is waiting for, or `None` once it has ended.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref()
    }

    /// The battle as it stands at this moment. While there is a prompt it is in the middle of a
    /// beat: fit to be looked at and asked, but not to be played on.
    pub fn battle(&self) -> &Battle<'a> {
        &self.now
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
    pub fn reply(&mut self, reply: Reply) -> Result<(), Misfit> {
        self.prompt.as_ref().ok_or(Misfit::NothingAsked)?.admits(&self.now, &reply)?;
        self.replies.push(reply);
        self.moments.clear();
        (self.now, self.prompt) = run(&self.opening, &self.replies, |_, it| self.moments.push(it));
        Ok(())
    }

    /// Commits a beat that has ended, and begins the next. Says whether it did: it does not while
    /// there is a prompt, nor once the battle is over.
    pub fn commit(&mut self) -> bool {
        let goes_on = self.prompt.is_none() && self.now.state().outcome().is_none();
        if goes_on {
            *self = Self::new(self.now.clone());
        }
        goes_on
    }
}

impl Prompt {
    /// Whether the umpire may step in: between two orders or the like, when nothing is half done.
    /// Each of these questions opens its beat.
    pub(super) fn takes_edits(&self) -> bool {
        use Question::{Commanders, Initiative, Orders};
        matches!(self, Self::Question(Initiative | Orders | Commanders))
    }

    /// Whether `reply` can be taken when `battle` waits for this.
    pub(super) fn admits(&self, battle: &Battle<'_>, reply: &Reply) -> Result<(), Misfit> {
        match (self, reply) {
            (_, Reply::Edit(_)) if !self.takes_edits() => Err(Misfit::Untimely),
            (_, Reply::Edit(edit)) => battle.may_edit(edit).map_err(Misfit::Refused),
            (&Self::Question(question), Reply::Answer(answer)) => {
                battle.allows(question, answer).map_err(Misfit::Refused)
            }
            (Self::Question(_), Reply::Faces(_)) => Err(Misfit::WantsAnswer),
            (Self::Roll(roll), reply) => {
                let reading = roll.reading(battle.rules());
                let (dice, sides) = reading.dice();
                let fits = matches!(reply, Reply::Faces(faces) if reading.fits(faces));
                fits.then_some(()).ok_or(Misfit::WantsDice { dice, sides })
            }
        }
    }
}

impl Misfit {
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

fn run<'a>(
    opening: &Battle<'a>,
    mut replies: &[Reply],
    mut see: impl FnMut(&Battle<'_>, Moment),
) -> (Battle<'a>, Option<Prompt>) {
    let mut battle = opening.clone();
    while let [Reply::Edit(edit), rest @ ..] = replies {
        battle.edit(edit);
        see(&battle, Moment::Edited(*edit));
        replies = rest;
    }
    let prompt = battle.beat(&mut Script { replies: replies.iter(), see }).err();
    (battle, prompt)
}

/// A table that gives replies which are known to fit, and stops when it has no more.
struct Script<'r, F> {
    replies: slice::Iter<'r, Reply>,
    see: F,
}

impl<F: FnMut(&Battle<'_>, Moment)> Table for Script<'_, F> {
    type Stop = Prompt;

    fn roll(&mut self, battle: &Battle<'_>, roll: &Roll) -> Result<Verdict, Prompt> {
        let Some(Reply::Faces(faces)) = self.replies.next() else {
            return Err(Prompt::Roll(roll.clone()));
        };
        (self.see)(battle, Moment::Rolled(roll.clone(), faces.clone()));
        Ok(roll.reading(battle.rules()).read(faces))
    }

    fn choose(&mut self, battle: &Battle<'_>, question: Question) -> Result<Answer, Prompt> {
        let Some(Reply::Answer(answer)) = self.replies.next() else {
            return Err(Prompt::Question(question));
        };
        (self.see)(battle, Moment::Answered(question, answer.clone()));
        Ok(answer.clone())
    }

    fn tell(&mut self, battle: &Battle<'_>, event: Event) {
        (self.see)(battle, Moment::Told(event));
    }
}
