//! The application, and all that it needs of the program that runs it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rand::Rng;

use crate::club::ClubRules;
use crate::laboratory::{Scenarios, Studies};
use crate::offer::Offer;
use crate::reviews::Reviews;
use crate::seats::Network;
use crate::sessions::Sessions;
use crate::store::{GameStore, StoreError, new_id};
use engine::dice::Stream;
use engine::record::Record;
use engine::rules::{Layers, Rules};

/// What stands behind the pages. Several threads may put requests to it at once.
pub struct App {
    pub(crate) store: Box<dyn GameStore>,
    pub(crate) rules: ClubRules,
    pub(crate) secret: fn() -> u64,
    seed: Option<u64>,
    pub(crate) opening: Option<Opening>,
    pub(crate) sessions: Sessions,
    pub(crate) network: Option<Network>,
    pub(crate) studies: Studies,
    pub(crate) scenarios: Scenarios,
    pub(crate) reviews: Reviews,
}

/// What the command line named.
pub(crate) enum Opening {
    Scenario(Box<Offer>),
    /// A record, which has these rules and goes on as the game with this id.
    Game {
        id: String,
        rules: Box<Rules>,
    },
}

impl App {
    /// An application that keeps games in `store`, and lays the club's `rules` on every battle.
    ///
    /// `secret` gives numbers that nobody can guess. Each new game has one for its seed, unless
    /// there is a `seed` for them all.
    pub fn new(
        store: Box<dyn GameStore>,
        rules: Layers,
        secret: fn() -> u64,
        seed: Option<u64>,
    ) -> Self {
        Self {
            store,
            rules: ClubRules(rules),
            secret,
            seed,
            opening: None,
            sessions: Sessions::default(),
            network: None,
            studies: Studies::default(),
            scenarios: Scenarios::default(),
            reviews: Reviews::default(),
        }
    }

    /// Lets games be played on several devices.
    pub fn share(&mut self, network: Network) {
        self.network = Some(network);
    }

    /// Puts a scenario first on the start page.
    pub fn offer(&mut self, offer: Offer) {
        self.opening = Some(Opening::Scenario(offer.into()));
    }

    /// Opens on a game that goes on from `record`. The first time, it saves a copy with new dice.
    pub fn adopt(&mut self, mut record: Record) -> Result<(), StoreError> {
        let id = new_id(&record, Stream::new(0).named(&record.to_text()).generator().next_u64());
        record.reseed(self.new_seed());
        match self.store.create(&id, &record) {
            Ok(()) | Err(StoreError::Taken) => {}
            Err(error) => return Err(error),
        }
        self.opening = Some(Opening::Game { id, rules: record.scenario().rules.clone().into() });
        Ok(())
    }

    pub(crate) fn new_seed(&self) -> u64 {
        self.seed.unwrap_or_else(self.secret)
    }
}

/// Locks what is sound even after a panic, so that one request's fault does not stop the rest.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
