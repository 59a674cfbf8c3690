//! Saved games, as far as one request can see them.
//!
//! A browser's database answers later, and the app cannot wait. So each request comes with a list
//! of the games, and leaves a note of what it [`Needs`]. `js/transport.js` sees to that, and makes
//! the request again if it must.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, MutexGuard};

use app::{GameStore, Journal, Listing, StoreError};
use engine::input::Origin;
use engine::record::{Glance, Record};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::secret;

/// What the database held when a request was made.
#[derive(Default, Deserialize)]
pub struct Stored {
    games: Vec<Entry>,
    /// The id and the record of a game, if one was wanted.
    record: Option<(String, String)>,
    /// In milliseconds since 1970.
    now: u64,
}

/// A game in the database's list. Browsers keep these, so later versions must read them.
#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    id: String,
    /// Different after each change.
    stamp: String,
    /// When it was last played, in milliseconds since 1970.
    saved: u64,
    deleted: bool,
    /// A [`Glance`], which is read only when the games are listed.
    glance: Value,
}

/// What must be done before a response is true.
#[derive(Default, Serialize)]
pub struct Needs {
    /// The id of a game whose record was not to hand.
    record: Option<String>,
    /// To be made all together, or not at all.
    writes: Vec<Write>,
}

#[derive(Serialize)]
struct Write {
    entry: Entry,
    /// The stamp that the game must still have. A new one has none.
    replaces: Option<String>,
    /// There is none if it is as it was.
    record: Option<String>,
}

#[derive(Clone, Default)]
pub struct Mirror(Arc<Mutex<(Stored, Needs)>>);

/// A game that is open.
struct Opened {
    mirror: Mirror,
    id: String,
    stamp: String,
    /// Its record as it was read, if the next save is to keep a copy of that.
    original: Option<String>,
}

impl Mirror {
    pub fn load(&self, stored: Stored) {
        self.lock().0 = stored;
    }

    pub fn take_needs(&self) -> Needs {
        std::mem::take(&mut self.lock().1)
    }

    fn lock(&self) -> MutexGuard<'_, (Stored, Needs)> {
        self.0.lock().expect("a panic ends the worker")
    }

    fn entry(&self, id: &str) -> Option<Entry> {
        self.lock().0.games.iter().find(|it| it.id == id).cloned()
    }

    /// Asks for `record` to be kept in place of whatever game has this id, and gives its stamp.
    fn save(&self, id: &str, record: &Record) -> String {
        let (stamp, saved, glance) = (new_stamp(), self.lock().0.now, json!(Glance::of(record)));
        let entry = Entry { id: id.into(), stamp: stamp.clone(), saved, deleted: false, glance };
        self.write(entry, Some(record.to_text()));
        stamp
    }

    fn set_deleted(&self, id: &str, deleted: bool) -> Result<(), StoreError> {
        let entry = self.entry(id).filter(|it| it.deleted != deleted).ok_or(StoreError::Missing)?;
        self.write(Entry { deleted, stamp: new_stamp(), ..entry }, None);
        Ok(())
    }

    fn write(&self, entry: Entry, record: Option<String>) {
        let replaces = self.entry(&entry.id).map(|it| it.stamp);
        self.lock().1.writes.push(Write { entry, replaces, record });
    }
}

impl GameStore for Mirror {
    fn list(&self) -> Vec<Listing> {
        let mut games = self.lock().0.games.clone();
        games.sort_by_key(|it| Reverse(it.saved));
        let listing = |Entry { id, saved, glance, .. }| {
            Some(Listing { id, saved: saved / 1000, glance: serde_json::from_value(glance).ok()? })
        };
        games.into_iter().filter(|it| !it.deleted).filter_map(listing).collect()
    }

    fn create(&self, id: &str, record: &Record) -> Result<(), StoreError> {
        if self.entry(id).is_some() {
            return Err(StoreError::Taken);
        }
        self.save(id, record);
        Ok(())
    }

    fn open(&self, id: &str) -> Result<(Record, Box<dyn Journal>), StoreError> {
        let entry = self.entry(id).filter(|it| !it.deleted).ok_or(StoreError::Missing)?;
        let (stored, needs) = &mut *self.lock();
        let Some((_, text)) = stored.record.as_ref().filter(|(given, _)| given == id) else {
            needs.record = Some(entry.id);
            return Err(StoreError::Missing);
        };
        let record = Record::load(&Record::source(id, text.as_bytes(), Origin::Page)?)?.value;
        let Entry { id, stamp, .. } = entry;
        Ok((record, Box::new(Opened { mirror: self.clone(), id, stamp, original: None })))
    }

    fn delete(&self, id: &str) -> Result<(), StoreError> {
        self.set_deleted(id, true)
    }

    fn restore(&self, id: &str) -> Result<(), StoreError> {
        self.set_deleted(id, false)
    }
}

impl Journal for Opened {
    fn is_current(&self) -> bool {
        self.mirror.entry(&self.id).is_some_and(|it| it.stamp == self.stamp)
    }

    fn start_afresh(&mut self) -> String {
        self.original = self.mirror.lock().0.record.clone().map(|(_, text)| text);
        "among your saved games, as a copy".into()
    }

    fn save(&mut self, record: &Record, _: usize) -> Result<(), StoreError> {
        if let Some((text, entry)) = self.original.take().zip(self.mirror.entry(&self.id)) {
            let id = format!("{}-{}", entry.id, entry.stamp);
            self.mirror.write(Entry { id, ..entry }, Some(text));
        }
        self.stamp = self.mirror.save(&self.id, record);
        Ok(())
    }
}

fn new_stamp() -> String {
    format!("{:x}", secret())
}
