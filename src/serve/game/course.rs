//! Moving a game on: feeding the rules, and writing down what comes of it.

use super::chronicle::Page;
use super::{Game, deputy};
use crate::battle::record::{self, Event, Line, Provenance, Snapshot};
use crate::battle::{Answer, Battle, Bookmark, Phase, Position, Prompt, Question, Reply};
use crate::generals::Luck;
use crate::scenario::{Scenario, SideId};

/// The most replies that can be taken back. Each keeps a copy of the battle.
const MOST_UNDONE: usize = 100;

/// A game while it is moving.
pub(super) struct Course<'a> {
    scenario: &'a Scenario,
    /// Its bookmark is out of date until the course [stops](Self::stop).
    game: &'a mut Game,
    position: Position<'a>,
}

/// Where a game has got to.
#[derive(Clone)]
pub(super) struct Place {
    bookmark: Bookmark,
    /// How many moments of the beat have been written down.
    heard: usize,
    /// The dice, or the generals' whims alone if the players roll their own.
    luck: Luck,
    /// The phase that the deputy is finishing.
    mandate: Option<Mandate>,
}

/// One phase of one turn, and a side that has questions to answer in it.
#[derive(Clone, Copy, PartialEq)]
struct Mandate {
    turn: (u16, SideId),
    phase: Phase,
    side: SideId,
}

/// All that it takes to put a game back as it was.
pub(super) struct Checkpoint {
    place: Place,
    lines: usize,
    page: Page,
}

impl Place {
    pub fn first(scenario: &Scenario, provenance: &Provenance) -> Self {
        Self {
            bookmark: Position::new(Battle::new(scenario)).bookmark(),
            heard: 0,
            luck: Luck::new(scenario, provenance.seed.unwrap_or(0), provenance.battle),
            mandate: None,
        }
    }

    pub fn position<'a>(&self, scenario: &'a Scenario) -> Position<'a> {
        Position::resume(scenario, self.bookmark.clone())
    }
}

impl Mandate {
    fn at(battle: &Battle<'_>, question: Question) -> Self {
        let state = battle.state();
        Self {
            turn: (state.turn(), state.active()),
            phase: state.phase(),
            side: battle.asked(question),
        }
    }
}

impl<'a> Course<'a> {
    pub fn new(scenario: &'a Scenario, game: &'a mut Game) -> Self {
        Self { scenario, position: game.place.position(scenario), game }
    }

    pub fn stop(self) {
        self.game.place.bookmark = self.position.bookmark();
    }

    pub fn question(&self) -> Option<Question> {
        match self.position.prompt() {
            Some(&Prompt::Question(question)) => Some(question),
            _ => None,
        }
    }

    /// Rolls seeded dice and asks the generals, until a person is needed. Two generals stop when a
    /// turn has ended.
    pub fn play_on(&mut self) {
        let mut seen = self.lines().len();
        loop {
            self.settle();
            let has_ended = self.lines()[seen..].contains(&Line::Event(Event::TurnEnded));
            seen = self.lines().len();
            if has_ended && self.game.is_watched() {
                return;
            }
            if self.own_reply().is_none_or(|reply| self.take(reply).is_err()) {
                return;
            }
        }
    }

    /// The reply that the dice or a general would give now.
    fn own_reply(&self) -> Option<Reply> {
        let (battle, place) = (self.position.battle(), &self.game.place);
        // A copy: only `take` advances the dice, so they advance alike when a record is followed.
        let mut luck = place.luck.clone();
        match *self.position.prompt()? {
            Prompt::Roll(ref roll) => {
                let faces = || Reply::Faces(luck.roll(battle, roll, &roll.reading(battle.rules())));
                self.game.rolls_its_own_dice().then(faces)
            }
            Prompt::Question(question) => {
                let side = battle.asked(question);
                let is_delegated = place.mandate == Some(Mandate::at(battle, question));
                let general = self.game.generals[side].or(is_delegated.then(deputy))?;
                let answer = general.answer(battle, question, luck.whim(battle, side));
                Some(Reply::Answer(
                    battle.allows(question, &answer).map_or(Answer::Pass, |()| answer),
                ))
            }
        }
    }

    /// Gives the rules one reply.
    pub fn take(&mut self, reply: Reply) -> Result<(), String> {
        let (battle, mut luck) = (self.position.battle(), self.game.place.luck.clone());
        match (self.position.prompt(), &reply) {
            (_, Reply::Edit(_)) | (None, _) => {}
            (Some(Prompt::Roll(roll)), _) => {
                _ = luck.roll(battle, roll, &roll.reading(battle.rules()))
            }
            (Some(&Prompt::Question(question)), _) => _ = luck.whim(battle, battle.asked(question)),
        }
        // To take back a die that the game rolled would be to see it before choosing.
        let is_final = matches!(reply, Reply::Faces(_)) && self.game.rolls_its_own_dice();

        self.position.reply(reply).map_err(|misfit| misfit.explain(self.scenario))?;
        self.game.place.luck = luck;
        if is_final {
            self.game.undo.clear();
        }
        Ok(())
    }

    /// Has the deputy answer for the side that is asked, for the rest of this phase.
    pub fn delegate(&mut self) -> Result<(), String> {
        let question = self.question().ok_or("the dice must be rolled first")?;
        self.game.place.mandate = Some(Mandate::at(self.position.battle(), question));
        Ok(())
    }

    /// Does all of `work` as one thing that can be undone, or else none of it.
    pub fn attempt(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        let before = self.checkpoint();
        let result = work(self);
        match result {
            Ok(()) => {
                self.game.undo.push_back(before);
                if self.game.undo.len() > MOST_UNDONE {
                    self.game.undo.pop_front();
                }
            }
            Err(_) => self.restore(before),
        }
        result
    }

    pub fn undo(&mut self) -> Result<(), String> {
        let before = self.game.undo.pop_back().ok_or("there is nothing to take back")?;
        self.restore(before);
        Ok(())
    }

    /// Plays on to the next prompt, or the end.
    pub fn settle(&mut self) {
        while self.step() {}
    }

    /// Writes down what is new in this beat, or else begins the next. Says whether it did either.
    fn step(&mut self) -> bool {
        if self.game.place.heard < self.position.moments().len() {
            self.write_moments();
        } else if self.position.prompt().is_some() {
            self.game.chronicle.catch_up(self.position.battle());
            return false;
        } else if self.game.is_over() {
            return false;
        } else {
            if let Some(snapshot) = Snapshot::of(self.position.battle()) {
                self.game.record.lines_mut().push(Line::Snapshot(snapshot.into()));
            }
            if self.position.commit() {
                self.game.place.heard = 0;
            }
        }
        true
    }

    fn write_moments(&mut self) {
        let Game { record, chronicle, place, .. } = &mut *self.game;
        let mut known = std::mem::replace(&mut place.heard, self.position.moments().len());
        self.position.review(|battle, moment| match known.checked_sub(1) {
            Some(fewer) => known = fewer,
            None => {
                let line = Line::new(self.scenario, &moment);
                chronicle.witness(&line, battle);
                record.lines_mut().push(line);
            }
        });
    }

    /// Follows the lines of one turn of a record, and says how many of them are kept. It is far
    /// quicker if no reply in the turn need be `undoable`, and then the turn must be whole.
    pub fn follow(&mut self, turn: &[Line], undoable: bool) -> usize {
        let before = self.checkpoint();
        if if undoable { self.repeat(turn) } else { self.skim(turn) }.is_some() {
            return turn.len();
        }
        self.restore(before);
        self.game.undo.clear();
        let Some(Line::Snapshot(snapshot)) = turn.last() else { return 0 };
        turn.iter().for_each(|line| self.game.chronicle.take_on_trust(line, self.scenario));
        self.go_on_from(snapshot, turn);
        self.game.chronicle.catch_up(self.position.opening());
        turn.len()
    }

    /// Plays a whole turn again with no pauses, unless it comes out otherwise.
    fn skim(&mut self, turn: &[Line]) -> Option<()> {
        let see = self.game.chronicle.follower();
        let snapshot = record::follow(self.position.opening().clone(), turn, see).ok()?;
        self.go_on_from(&snapshot, turn);
        Some(())
    }

    /// Writes down `turn`, and takes the battle up from the snapshot that ends it.
    fn go_on_from(&mut self, snapshot: &Snapshot, turn: &[Line]) {
        self.game.record.lines_mut().extend_from_slice(turn);
        (self.position, self.game.place.heard) = (Position::new(snapshot.resume(self.scenario)), 0);
    }

    /// Plays `lines` again from their dice and choices, unless they come out otherwise.
    fn repeat(&mut self, lines: &[Line]) -> Option<()> {
        let start = self.lines().len();
        while let Some(line) = lines.get(self.lines().len() - start) {
            if self.step() {
                continue;
            }
            let (reply, battle) = (line.reply()?, self.position.battle());
            let is_human = |question| self.game.generals[battle.asked(question)].is_none();
            let is_a_persons = match reply {
                Reply::Edit(_) => true,
                Reply::Faces(_) => !self.game.rolls_its_own_dice(),
                Reply::Answer(_) => self.question().is_some_and(is_human),
            };
            if is_a_persons {
                self.attempt(|course| course.take(reply)).ok()?;
            } else {
                self.take(reply).ok()?;
            }
        }
        lines.iter().zip(&self.lines()[start..]).all(|(a, b)| a.agrees_with(b)).then_some(())
    }

    fn lines(&self) -> &[Line] {
        self.game.record.lines()
    }

    fn checkpoint(&self) -> Checkpoint {
        let place = Place { bookmark: self.position.bookmark(), ..self.game.place.clone() };
        Checkpoint { place, lines: self.lines().len(), page: self.game.chronicle.page() }
    }

    fn restore(&mut self, checkpoint: Checkpoint) {
        self.position = checkpoint.place.position(self.scenario);
        self.game.place = checkpoint.place;
        self.game.record.lines_mut().truncate(checkpoint.lines);
        self.game.chronicle.turn_back(checkpoint.page);
    }
}
