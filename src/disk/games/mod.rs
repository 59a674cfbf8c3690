//! The folder of saved games.

mod journal;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::UNIX_EPOCH;

use app::{GameStore, Journal, Listing, StoreError};
use engine::parallel;
use engine::record::{Glance, Record};

use self::journal::{RecordFile, Stamp};

/// The folder, beside the games, for those that are deleted.
const DELETED: &str = "deleted";

/// The folder, beside the games, for the keys of their seats.
const SEATS: &str = "seats";

/// A folder with a record for each game. A game's id is its file's name, less `.jsonl`.
pub struct GameFolder {
    folder: PathBuf,
    /// What each file held when it was last listed, by its id.
    listed: Mutex<HashMap<String, (Stamp, Option<Glance>)>>,
}

impl GameFolder {
    /// The games in `folder`, which is made if it is not there.
    pub fn new(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        Ok(Self { folder, listed: Mutex::default() })
    }
}

impl GameStore for GameFolder {
    /// Reads only the files that have changed.
    fn list(&self) -> Vec<Listing> {
        let mut listed = self.listed.lock().unwrap_or_else(PoisonError::into_inner);
        let look = |name: &String| {
            let id = name.strip_suffix(".jsonl")?;
            let path = find(&self.folder, id).ok()?;
            let stamp = Stamp::of(&path).ok()?;
            let known = listed.get(id).filter(|(then, _)| *then == stamp).cloned();
            Some((id.to_owned(), known.unwrap_or_else(|| (stamp, glance(&path)))))
        };
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let names: Vec<_> = files.filter_map(|it| it.file_name().into_string().ok()).collect();
        *listed = parallel::map(&names, look).into_iter().flatten().collect();

        let mut games: Vec<_> = listed.iter().collect();
        games.sort_by_key(|&(id, (stamp, _))| (Reverse(stamp.modified), id));
        let listings = games.into_iter().filter_map(|(id, (stamp, glance))| {
            let saved = stamp.modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
            Some(Listing { id: id.clone(), glance: glance.clone()?, saved })
        });
        listings.collect()
    }

    fn create(&self, id: &str, record: &Record) -> Result<(), StoreError> {
        match RecordFile::create(&path(&self.folder, id)?, &record.to_text()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(StoreError::Taken),
            created => Ok(created?),
        }
    }

    fn open(&self, id: &str) -> Result<(Record, Box<dyn Journal>), StoreError> {
        let (record, file) = RecordFile::open(&find(&self.folder, id)?)?;
        Ok((record, Box::new(file)))
    }

    /// Moves a game to [`DELETED`]. An earlier one of its name that is there is given a number.
    fn delete(&self, id: &str) -> Result<(), StoreError> {
        let _lock = journal::lock(&self.folder);
        let (game, deleted) = (find(&self.folder, id)?, path(&self.folder.join(DELETED), id)?);
        let free = journal::free_name(&game, DELETED)?;
        if free != deleted {
            fs::rename(&deleted, free)?;
        }
        Ok(fs::rename(game, deleted)?)
    }

    fn restore(&self, id: &str) -> Result<(), StoreError> {
        let _lock = journal::lock(&self.folder);
        let (game, deleted) = (path(&self.folder, id)?, find(&self.folder.join(DELETED), id)?);
        if game.symlink_metadata().is_ok() {
            return Err(StoreError::Taken);
        }
        Ok(fs::rename(deleted, game)?)
    }

    fn seats(&self, id: &str) -> Result<Option<String>, StoreError> {
        let file = find(&self.folder.join(SEATS), id).ok();
        Ok(file.map(fs::read_to_string).transpose()?)
    }

    fn set_seats(&self, id: &str, text: Option<&str>) -> Result<(), StoreError> {
        let folder = self.folder.join(SEATS);
        if let Ok(old) = find(&folder, id) {
            fs::remove_file(old)?;
        }
        if let Some(text) = text {
            fs::create_dir_all(&folder)?;
            RecordFile::create(&path(&folder, id)?, text)?;
        }
        Ok(())
    }
}

/// The game in a file, if that is a record.
fn glance(path: &Path) -> Option<Glance> {
    let whole = || Some(Glance::of(&RecordFile::open(path).ok()?.0));
    Glance::read(File::open(path).ok()?).or_else(whole)
}

/// The file of a game that is in `folder`. It is no link, since that might lead out of the folder.
fn find(folder: &Path, id: &str) -> Result<PathBuf, StoreError> {
    let path = path(folder, id)?;
    let is_plain = path.symlink_metadata().is_ok_and(|it| it.is_file());
    is_plain.then_some(path).ok_or(StoreError::Missing)
}

/// The place for a game in `folder`, if `id` can name nothing outside it, and no hidden file.
fn path(folder: &Path, id: &str) -> Result<PathBuf, StoreError> {
    let is_id = !id.is_empty()
        && !id.starts_with('.')
        && !id.contains(|it: char| "/\\:".contains(it) || it.is_control());
    is_id.then(|| folder.join(format!("{id}.jsonl"))).ok_or(StoreError::Missing)
}
