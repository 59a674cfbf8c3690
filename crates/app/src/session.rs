//! A game that is open, and the journal that keeps it.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::failure::{Failure, Result};
use crate::game::{Driver, Reply};
use crate::store::{GameStore, Journal, StoreError};
use engine::record::Line;

pub(crate) struct Session {
    game: Driver,
    journal: Box<dyn Journal>,
    /// The versions that have led to this one, which is last. Each has the length of its log.
    history: Vec<(u64, usize)>,
}

impl Session {
    /// Takes up a saved game. What follows from its last reply is saved with the next.
    pub fn open(store: &dyn GameStore, id: &str) -> Result<Self> {
        let (record, mut journal) = store.open(id)?;
        let (mut game, kept) = Driver::resume(&record);
        if kept < record.lines().len() {
            let place = journal.start_afresh();
            game.notice = Some(format!(
                "The last turn in this game's file is not what the rules make of its dice and \
                 choices, so that turn begins again. When you play on, the file as it is now will \
                 be kept {place}."
            ));
        }
        let mut session = Self { game, journal, history: Vec::new() };
        session.note_version();
        Ok(session)
    }

    pub fn game(&self) -> &Driver {
        &self.game
    }

    /// It changes with each reply, and is the same for the same game after a restart.
    pub fn version(&self) -> u64 {
        self.history.last().map_or(0, |&(version, _)| version)
    }

    /// How much of the log that went with `version` is sure to be still true.
    pub fn log_shared_with(&self, version: u64) -> usize {
        self.history.iter().rfind(|it| it.0 == version).map_or(0, |&(_, length)| length)
    }

    /// Whether the saved game is as it left it.
    pub fn is_current(&self) -> bool {
        self.journal.is_current()
    }

    /// Turns down a request that was made with another version in view.
    pub fn expect(&self, version: u64) -> Result<()> {
        (version == self.version()).then_some(()).ok_or_else(|| StoreError::Changed.into())
    }

    /// Takes a reply, and saves all that comes of it.
    pub fn reply(&mut self, reply: Reply) -> Result<()> {
        let before = self.game.record().lines().len();
        self.game.reply(reply).map_err(Failure::refused)?;
        let record = self.game.record();
        self.journal.save(record, before.min(record.lines().len()))?;
        self.note_version();
        Ok(())
    }

    fn note_version(&mut self) {
        let length = self.game.log_length();
        self.history.retain(|&(_, earlier)| earlier <= length);
        self.history.push((version(self.game.record().lines()), length));
    }
}

/// A hash of the latest snapshot and all since, which the players have seen: the seed is not in it.
fn version(lines: &[Line]) -> u64 {
    let start = lines.iter().rposition(|line| matches!(line, Line::Snapshot(_))).unwrap_or(0);
    let mut hasher = DefaultHasher::new();
    start.hash(&mut hasher);
    lines[start..].iter().for_each(|line| line.to_text().hash(&mut hasher));
    // A script's numbers hold no more bits than this.
    hasher.finish() >> (u64::BITS - f64::MANTISSA_DIGITS)
}
