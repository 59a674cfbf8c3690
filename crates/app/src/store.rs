//! What the application needs of a place that keeps games, such as a folder.

use std::io;

use engine::input::Problems;
use engine::record::{Glance, Record};

/// A record for each game, by its id. An id comes from a page, so it may be any text at all.
///
/// Other programs may be using the same games. A change is safely kept by the time that it returns.
pub trait GameStore: Send + Sync {
    /// Every game, the most recently played first.
    fn list(&self) -> Vec<Listing>;

    /// Keeps a new game, whole or not at all, and never in place of another.
    fn create(&self, id: &str, record: &Record) -> Result<(), StoreError>;

    /// Reads a game, and changes nothing.
    fn open(&self, id: &str) -> Result<(Record, Box<dyn Journal>), StoreError>;

    /// Puts a game aside.
    fn delete(&self, id: &str) -> Result<(), StoreError>;

    /// Brings back the last game that was deleted with this id.
    fn restore(&self, id: &str) -> Result<(), StoreError>;

    /// What was last kept of a game's seats. A store that no other device can reach has none.
    fn seats(&self, _id: &str) -> Result<Option<String>, StoreError> {
        Ok(None)
    }

    /// Keeps that text apart from the game's record, since it is secret, or else forgets it.
    fn set_seats(&self, _id: &str, _text: Option<&str>) -> Result<(), StoreError> {
        Err(io::Error::from(io::ErrorKind::Unsupported).into())
    }
}

/// The means of saving a game that has been opened.
pub trait Journal: Send {
    /// Whether nothing else has changed the game since it was opened or last saved.
    fn is_current(&self) -> bool;

    /// Has the next save keep a copy of the game as it is, and says where, as in "in the folder…".
    fn start_afresh(&mut self) -> String;

    /// Saves `record`, whose first `kept` lines are as they were, if the journal is current.
    fn save(&mut self, record: &Record, kept: usize) -> Result<(), StoreError>;
}

/// A saved game in brief.
pub struct Listing {
    pub id: String,
    pub glance: Glance,
    /// When it was last played, in seconds since 1970.
    pub saved: u64,
}

/// Why a store did not do as it was asked.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there is no such game")]
    Missing,
    #[error("another game has taken its name")]
    Taken,
    #[error("the game has moved on since then")]
    Changed,
    #[error("its record cannot be read")]
    Unreadable(Problems),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<Problems> for StoreError {
    fn from(problems: Problems) -> Self {
        Self::Unreadable(problems)
    }
}

/// As in `a-meeting-engagement-1f2e3d4c5b`.
pub(crate) fn new_id(record: &Record, number: u64) -> String {
    let name = record.scenario().name.to_lowercase();
    let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let start: String = words.take(4).map(|word| format!("{word:.12}-")).collect();
    format!("{start}{:010x}", number >> 24)
}
