//! A battle being played by people and generals. It knows nothing of HTTP or the disk.
//!
//! A [`Driver`] moves a [`Game`] on for its players, and keeps the log that the page shows.

mod choice;
mod contour;
mod departures;
mod edit;
mod field;
mod figures;
mod flags;
mod frame;
mod guide;
mod log;
mod plan;
mod prompt;
mod review;
mod rulings;
mod seat;
mod survey;
mod view;
mod wish;
mod words;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

pub use self::departures::Departures;
use self::edit::UmpireEdit;
pub use self::field::MeasureSize;
use self::log::{GameLog, LogPosition};
use self::seat::Author;
pub use self::seat::Seat;
pub use self::view::{Replay, View};
pub use self::wish::Wish;
pub use self::words::sentence;
use engine::Game;
use engine::battle::{self, Answer, Battle, Phase, Question};
use engine::record::{self, Event, Line, Record};
use engine::scenario::{PerSide, SideId};
use lab::generals::{Asked, General, Policy};

/// What a record calls a player who is no computer general.
pub const HUMAN: &str = "human";

/// The most replies that can be taken back. Each keeps a copy of the page's frame.
const MOST_UNDONE: usize = 100;

/// A game and its players, stopped where it waits for a person.
pub struct Driver {
    game: Game,
    /// The computer general of each side that has one.
    generals: PerSide<Option<General>>,
    log: GameLog,
    /// The phase that the deputy is finishing.
    mandate: Option<Mandate>,
    /// How things stood before each reply that can be taken back, the latest last.
    undo: VecDeque<Checkpoint>,
    /// What the players must be told before they play on. It stands until their next reply.
    pub notice: Option<String>,
}

/// One phase of one turn, and a side that has questions to answer in it.
#[derive(Clone, Copy, PartialEq)]
struct Mandate {
    turn: (u16, SideId),
    phase: Phase,
    side: SideId,
}

/// All that it takes to put a game back as it was.
struct Checkpoint {
    /// That of the reply which came next.
    author: Author,
    lines: usize,
    log: LogPosition,
    mandate: Option<Mandate>,
}

/// What a person can do at a prompt.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    /// Taken whole from a button or a plan, so the page need not know its shape.
    Choice(#[cfg_attr(feature = "ts", ts(type = "unknown"))] record::Answer),
    Faces(Vec<u8>),
    #[serde(skip_serializing)]
    Edit(UmpireEdit),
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

impl Driver {
    /// Takes up a record where it stops, and plays on until a person is needed.
    ///
    /// Also gives the number of the record's lines that the game has kept; see [`Self::review`].
    pub fn resume(record: &Record) -> (Self, usize) {
        let (mut driver, kept) = Self::review(record);
        if !driver.is_watched() {
            driver.play_on();
        }
        (driver, kept)
    }

    /// Takes a reply, and plays on until a person is needed again.
    ///
    /// # Errors
    ///
    /// Why it cannot be taken. Nothing has changed then.
    pub fn reply(&mut self, reply: Reply) -> Result<(), String> {
        self.admits(&reply)?;
        let goes_on = match reply {
            Reply::Undo => false,
            Reply::Edit(_) => !self.is_watched(),
            _ => true,
        };
        let author = self.author_of(&reply);
        match reply {
            Reply::Undo => {
                let before = self.undo.pop_back().ok_or("there is nothing to take back")?;
                self.restore(before);
            }
            Reply::Continue => {}
            Reply::Delegate => self.attempt(author, Self::delegate)?,
            Reply::Faces(faces) => {
                self.attempt(author, |it| it.take(battle::Reply::Faces(faces.into())))?
            }
            Reply::Choice(answer) => self.attempt(author, |it| it.choose((&answer).into()))?,
            Reply::Edit(edit) => {
                self.attempt(author, |it| it.take(battle::Reply::Edit(edit.into())))?
            }
        }
        if goes_on {
            self.play_on();
        }
        self.notice = None;
        Ok(())
    }

    /// Why `seat` may not give `reply` now, if that is so.
    pub fn bars(&self, seat: Seat, reply: &Reply) -> Option<String> {
        let author = match reply {
            Reply::Undo => self.undo.back()?.author,
            _ => self.author_of(reply),
        };
        let name = author.map_or("the host", |side| self.record().scenario().side_name(side));
        (!seat.speaks_for(author) && (!self.is_over() || matches!(reply, Reply::Undo))).then(|| {
            match reply {
                Reply::Undo => format!("only {name} can take that back"),
                _ => format!("that is for {name} to say"),
            }
        })
    }

    fn author_of(&self, reply: &Reply) -> Author {
        if matches!(reply, Reply::Edit(_)) { None } else { self.asked() }
    }

    /// Whom the game is waiting for.
    fn asked(&self) -> Author {
        seat::author(&self.generals, seat::asked(self.game.battle(), self.game.prompt()?))
    }

    /// Whether this is a game in which such a reply is ever taken.
    fn admits(&self, reply: &Reply) -> Result<(), &'static str> {
        let provenance = self.record().provenance();
        Err(match reply {
            Reply::Undo if self.can_undo() => return Ok(()),
            _ if self.is_over() => "the game is over",
            Reply::Faces(_) if self.rolls_its_own_dice() => "this game rolls its own dice",
            Reply::Edit(_) if !provenance.umpire => "this game has no umpire",
            &Reply::Edit(edit) if self.game.battle().keeps_shaken(&edit.into()) => {
                "it cannot be steady with so many casualties: lower them too"
            }
            Reply::Choice(_) | Reply::Delegate if self.is_watched() => "the generals are playing",
            Reply::Continue if !self.is_watched() => "the game is waiting for a player",
            _ => return Ok(()),
        })
    }

    /// All that has passed. It holds the seed, and so is not for the players until the end.
    pub fn record(&self) -> &Record {
        self.game.record()
    }

    /// How many entries its log has.
    pub fn log_length(&self) -> usize {
        self.log.entries.len()
    }

    pub fn is_over(&self) -> bool {
        self.record().is_over()
    }

    /// The end of a game shows its seed, so then only typed dice can be taken back.
    fn can_undo(&self) -> bool {
        let shows_seed = self.is_over() && self.rolls_its_own_dice();
        !self.undo.is_empty() && !shows_seed
    }

    fn rolls_its_own_dice(&self) -> bool {
        self.record().provenance().seed.is_some()
    }

    /// Whether both sides have computer generals.
    fn is_watched(&self) -> bool {
        self.generals.0.iter().all(Option::is_some)
    }

    /// The question that a person is to answer, if there is one.
    fn question(&self) -> Option<Question> {
        self.game.question().filter(|_| !self.is_watched())
    }

    /// Rolls seeded dice and asks the generals, until a person is needed. Two generals stop when a
    /// turn has ended.
    fn play_on(&mut self) {
        while let Some(reply) = self.own_reply() {
            let known = self.record().lines().len();
            // To take back a die that the game rolled would be to see it before choosing.
            if matches!(reply, battle::Reply::Faces(_)) {
                self.undo.clear();
            }
            self.take(reply).expect("the dice fit their roll, and the answer is allowed");
            if self.is_watched()
                && self.record().lines()[known..].contains(&Line::Event(Event::TurnEnded))
            {
                return;
            }
        }
    }

    /// The reply that the dice or a general would give now.
    fn own_reply(&self) -> Option<battle::Reply> {
        let (game, battle) = (&self.game, self.game.battle());
        let Some(question) = game.question() else { return game.faces().map(battle::Reply::Faces) };
        let is_delegated = self.mandate == Some(Mandate::at(battle, question));
        let general = self.generals[battle.asked(question)].or(is_delegated.then(deputy))?;
        let answer = general.answer(&Asked::in_game(game)?);
        Some(battle::Reply::Answer(battle.counted(question, answer)))
    }

    /// Gives the rules one reply.
    fn take(&mut self, reply: battle::Reply) -> Result<(), String> {
        let taken = self.game.reply(reply, |battle, line| self.log.add_line(line, battle));
        self.log.sync(self.game.battle());
        taken.map_err(|error| error.explain(self.record().scenario()))
    }

    /// Gives a player's answer. An order or a rally ends initiative, if that is still being asked.
    fn choose(&mut self, answer: Answer) -> Result<(), String> {
        let is_early = self.game.question() == Some(Question::Initiative);
        if is_early && matches!(answer, Answer::Order(_) | Answer::Rally(..)) {
            self.take(battle::Reply::Answer(Answer::Pass))?;
            if self.game.question() != Some(Question::Orders) {
                return Err("end initiative first: other things come before the orders".into());
            }
        }
        self.take(battle::Reply::Answer(answer))
    }

    /// Has the deputy answer for the side that is asked, for the rest of this phase.
    fn delegate(&mut self) -> Result<(), String> {
        let question = self.game.question().ok_or("the dice must be rolled first")?;
        self.mandate = Some(Mandate::at(self.game.battle(), question));
        Ok(())
    }

    /// Does all of `work` as one thing that can be undone, or else none of it.
    fn attempt(
        &mut self,
        author: Author,
        work: impl FnOnce(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        let lines = self.record().lines().len();
        let before = Checkpoint { author, lines, log: self.log.position(), mandate: self.mandate };
        let result = work(self);
        match result {
            Ok(()) => before.keep_in(&mut self.undo),
            Err(_) => self.restore(before),
        }
        result
    }

    fn restore(&mut self, Checkpoint { lines, log, mandate, .. }: Checkpoint) {
        self.game.take_back(lines);
        self.log.rewind(log);
        self.mandate = mandate;
    }
}

impl Mandate {
    fn at(battle: &Battle, question: Question) -> Self {
        let state = battle.state();
        Self {
            turn: (state.turn(), state.active()),
            phase: state.phase(),
            side: battle.asked(question),
        }
    }
}

impl Checkpoint {
    fn keep_in(self, undo: &mut VecDeque<Self>) {
        if undo.len() == MOST_UNDONE {
            undo.pop_front();
        }
        undo.push_back(self);
    }
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self::Choice((&answer).into())
    }
}

#[cfg(test)]
mod tests;
