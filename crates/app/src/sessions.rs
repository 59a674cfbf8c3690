//! The games that are open.

use std::sync::{Arc, Mutex};

use crate::app::{App, lock};
use crate::failure::Result;
use crate::session::Session;

/// The most games that are kept in memory.
const MOST_OPEN: usize = 8;

/// Each with its id. The one that was used last is last.
#[derive(Default)]
pub(crate) struct Sessions(Mutex<Vec<(String, Slot)>>);

/// A game's place in memory, which is empty until it is read from the store.
type Slot = Arc<Mutex<Option<Session>>>;

impl App {
    /// Gives `work` the sole use of a game.
    pub(crate) fn with_game<T>(
        &self,
        id: &str,
        work: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        let slot = self.sessions.slot(id);
        let mut slot = lock(&slot);
        // After a panic or a failed save the slot stays empty, so the game is read again.
        let known = slot.take().filter(Session::is_current);
        let mut session = known.map_or_else(|| Session::open(&*self.store, id), Ok)?;
        let result = work(&mut session);
        if !result.as_ref().is_err_and(|failure| failure.status.is_server_error()) {
            *slot = Some(session);
        }
        result
    }
}

impl Sessions {
    fn slot(&self, id: &str) -> Slot {
        let mut open = lock(&self.0);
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
}
