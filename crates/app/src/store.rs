//! The folder of saved games, and those of them that are open.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use rand::Rng;
use rayon::prelude::*;

use super::failure::{Failure, Result};
use super::journal::{self, Journal, Stamp};
use super::listing::SavedGame;
use super::secret;
use super::session::Session;
use engine::dice::Stream;
use engine::record::Record;

/// The most games that are kept in memory.
const MOST_OPEN: usize = 8;

const EXTENSION: &str = "jsonl";

/// The folder, beside the games, for those that are deleted.
const DELETED: &str = "deleted";

/// A folder with a record for each game. A game's id is its file's name, less the extension.
pub struct GameStore {
    folder: PathBuf,
    /// The one that was used last is last.
    open: Mutex<Vec<(String, Slot)>>,
    /// What each file held when it was last listed, by its id.
    listed: Mutex<HashMap<String, (Stamp, Option<SavedGame>)>>,
}

/// A game's place in memory, which is empty until it is read from the disk.
type Slot = Arc<Mutex<Option<Session>>>;

impl GameStore {
    /// The games in `folder`, which is made if it is not there.
    pub fn new(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        Ok(Self { folder, open: Mutex::default(), listed: Mutex::default() })
    }

    /// Every game, the most recently played first. Only the files that have changed are read.
    pub(super) fn list(&self) -> Vec<SavedGame> {
        let mut listed = self.listed.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = |path: PathBuf| {
            let id = path.file_stem()?.to_str()?;
            let stamp = Stamp::of(&self.find(id).ok().filter(|found| *found == path)?).ok()?;
            let known = listed.get(id).filter(|(then, _)| *then == stamp).cloned();
            Some((
                id.to_owned(),
                known.unwrap_or_else(|| (stamp, SavedGame::read(id, &path, stamp))),
            ))
        };
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let paths: Vec<_> = files.map(|file| file.path()).collect();
        *listed = paths.into_par_iter().filter_map(entry).collect();

        let mut games: Vec<_> = listed.iter().collect();
        games.sort_by_key(|&(id, (stamp, _))| (Reverse(stamp.modified), id));
        games.into_iter().filter_map(|(_, (_, game))| game.clone()).collect()
    }

    /// Saves a new game, and gives its id.
    pub(super) fn add(&self, record: &Record) -> io::Result<String> {
        let id = new_id(record, secret()?);
        Journal::create(&self.path(&id), &record.to_text())?;
        Ok(id)
    }

    /// The id of the game that goes on from `record`. The first time, a copy of it is saved, whose
    /// dice to come are from `seed` or else from a secret one.
    pub fn adopt(&self, mut record: Record, seed: Option<u64>) -> io::Result<String> {
        let id = new_id(&record, Stream::new(0).named(&record.to_text()).generator().next_u64());
        record.reseed(seed.map_or_else(secret, Ok)?);
        match Journal::create(&self.path(&id), &record.to_text()) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
            _ => Ok(id),
        }
    }

    /// Moves a game to [`DELETED`]. An earlier one of its name that is there is given a number.
    pub(super) fn delete(&self, id: &str) -> Result<()> {
        let _lock = journal::lock(&self.folder);
        let (path, deleted) = (self.find(id)?, self.deleted_path(id));
        let free = journal::free_name(&path, DELETED)?;
        if free != deleted {
            fs::rename(&deleted, free)?;
        }
        Ok(fs::rename(path, deleted)?)
    }

    /// Brings back a game that was deleted.
    pub(super) fn restore(&self, id: &str) -> Result<()> {
        let _lock = journal::lock(&self.folder);
        let (path, deleted) = (self.path(id), self.deleted_path(id));
        if !is_id(id) || !is_plain_file(&deleted) {
            return Err(Failure::missing("such deleted game"));
        } else if path.symlink_metadata().is_ok() {
            return Err(Failure::new(StatusCode::CONFLICT, "another game has taken its name"));
        }
        Ok(fs::rename(deleted, path)?)
    }

    /// Gives `work` the sole use of a game.
    pub(super) fn with<T>(
        &self,
        id: &str,
        work: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        let (path, slot) = (self.find(id)?, self.slot(id));
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        // After a panic or a failed write the slot stays empty, so the disk has the last word.
        let known = slot.take().filter(Session::is_current);
        let mut session = known.map_or_else(|| Session::open(&path), Ok)?;
        let result = work(&mut session);
        if !result.as_ref().is_err_and(|failure| failure.status.is_server_error()) {
            *slot = Some(session);
        }
        result
    }

    fn slot(&self, id: &str) -> Slot {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let known = open.iter().position(|(known, _)| known == id);
        let slot = known.map_or_else(Slot::default, |index| open.remove(index).1);
        if open.len() >= MOST_OPEN
            && let Some(idle) = open.iter().position(|(_, slot)| Arc::strong_count(slot) == 1)
        {
            open.remove(idle);
        }
        open.push((id.to_owned(), slot.clone()));
        slot
    }

    /// The file of a game that is there.
    fn find(&self, id: &str) -> Result<PathBuf> {
        let path = Some(self.path(id)).filter(|path| is_id(id) && is_plain_file(path));
        path.ok_or_else(|| Failure::missing("such game"))
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.{EXTENSION}"))
    }

    fn deleted_path(&self, id: &str) -> PathBuf {
        self.folder.join(DELETED).join(format!("{id}.{EXTENSION}"))
    }
}

/// As in `a-meeting-engagement-1f2e3d4c5b`.
fn new_id(record: &Record, number: u64) -> String {
    let name = record.scenario().name.to_lowercase();
    let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let start: String = words.take(4).map(|word| format!("{word:.12}-")).collect();
    format!("{start}{:010x}", number >> 24)
}

/// Whether `id` can name nothing but a file in the folder, and no hidden one.
fn is_id(id: &str) -> bool {
    !id.is_empty()
        && !id.starts_with('.')
        && !id.contains(|it: char| "/\\:".contains(it) || it.is_control())
}

/// A link might lead out of the folder.
fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|it| it.is_file())
}
