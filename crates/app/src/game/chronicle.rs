//! The log of a game: the lines of its record in words, each with what it changed on the table.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::field::field;
use super::figures::RollMade;
use super::frame::{Change, Frame, Ground};
use super::words::{self, Context};
use engine::battle::{Battle, Revisions};
use engine::geometry::Cm;
use engine::record::Line;
use engine::scenario::{Scenario, UnitId};

/// The field, a first frame, and the entries that lead from it to the present one.
pub struct Chronicle {
    pub field: Value,
    pub first: Frame,
    pub log: Vec<Entry>,
    pub frame: Frame,
}

/// A place in a chronicle to turn back to.
pub struct Page {
    entries: usize,
    frame: Frame,
}

/// A line of the log, with the figures of its kind.
#[derive(Debug, Default, Serialize)]
pub struct Entry {
    pub kind: Kind,
    pub text: String,
    pub units: Vec<UnitId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Box<Change>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roll: Option<Box<RollMade>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mover: Option<UnitId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<UnitId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub countered: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Ground>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<Cm>,
}

/// What an entry is about, so that the page can show it in its own way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Turn,
    Phase,
    Roll,
    Order,
    Move,
    Support,
    Charge,
    Response,
    Fire,
    Shock,
    Blows,
    Result,
    Break,
    Morale,
    Panic,
    Test,
    Edit,
    #[default]
    Note,
    End,
}

impl Chronicle {
    pub fn new(scenario: &Arc<Scenario>) -> Self {
        let first = Frame::of(&Battle::new(scenario));
        Self { field: field(scenario), frame: first.clone(), first, log: Vec::new() }
    }

    /// Adds a line that has just been played, and has left `battle`.
    pub fn witness(&mut self, line: &Line, battle: &Battle) {
        self.see(Some(line), battle, None);
    }

    /// Adds what has changed with no line to tell of it.
    pub fn catch_up(&mut self, battle: &Battle) {
        self.see(None, battle, None);
    }

    /// Does either of those. For one battle that is played straight on, it need look only at the
    /// units and commanders that have been touched `since` it last did.
    pub fn see(&mut self, line: Option<&Line>, battle: &Battle, since: Option<Revisions>) {
        let entry = line.and_then(|line| self.entry(line, battle.scenario(), Some(battle)));
        let change = self.frame.follow(battle, since);
        self.add(entry, change);
    }

    /// Adds a line that the rules would not play again. Only the changes that it states are shown.
    pub fn take_on_trust(&mut self, line: &Line, scenario: &Scenario) {
        let entry = self.entry(line, scenario, None);
        let change = match line {
            Line::Event(event) => self.frame.take_on_trust(event),
            _ => Change::default(),
        };
        self.add(entry, change);
    }

    fn entry(&self, line: &Line, scenario: &Scenario, after: Option<&Battle>) -> Option<Entry> {
        words::entry(line, &Context { scenario, log: &self.log, before: &self.frame, after })
    }

    fn add(&mut self, entry: Option<Entry>, change: Change) {
        let change = (change != Change::default()).then(|| change.into());
        if entry.is_some() || change.is_some() {
            self.log.push(Entry { change, ..entry.unwrap_or_default() });
        }
    }

    pub fn page(&self) -> Page {
        Page { entries: self.log.len(), frame: self.frame.clone() }
    }

    pub fn turn_back(&mut self, page: Page) {
        self.log.truncate(page.entries);
        self.frame = page.frame;
    }
}
