//! The log of a game: the lines of its record in words, each with what it changed on the table.

use std::sync::Arc;

use serde::Serialize;

use super::field::Field;
use super::figures::RollMade;
use super::frame::{Frame, FrameDiff, Rectangle};
use super::words::{self, Context};
use engine::battle::{Battle, Revisions};
use engine::geometry::Cm;
use engine::record::Line;
use engine::scenario::{Scenario, UnitId};

/// The field, a first frame, and the entries that lead from it to the present one.
pub struct GameLog {
    pub field: Field,
    pub first: Frame,
    pub entries: Vec<LogEntry>,
    pub frame: Frame,
}

/// A place in the log to rewind to.
pub struct LogPosition {
    entries: usize,
    frame: Frame,
}

/// A line of the log. Rolls come before the event that they decide.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export, optional_fields))]
pub struct LogEntry {
    #[serde(flatten)]
    pub kind: LogKind,
    /// Empty when there is only a `change` to show.
    pub text: String,
    /// Those concerned: the one that acts first, then its target or enemy.
    pub units: Vec<UnitId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Box<FrameDiff>>,
    /// How it went, if it tells of a check or a test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
}

/// What an entry is about, so that the page can show it in its own way.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum LogKind {
    Turn,
    Phase,
    Roll {
        roll: Box<RollMade>,
    },
    Order,
    Move,
    Support,
    Charge,
    Response,
    Fire,
    Shock {
        mark: Option<UnitId>,
        countered: bool,
    },
    Blows,
    Result,
    Break,
    Morale,
    /// A unit broke at `source`, and its friends within `radius` of that edge test.
    Panic {
        source: Rectangle,
        radius: Cm,
    },
    Test,
    /// A house rule is set off.
    Rule,
    Edit,
    #[default]
    Note,
    End,
}

impl GameLog {
    pub fn new(scenario: &Arc<Scenario>) -> Self {
        let first = Frame::of(&Battle::new(scenario));
        Self { field: Field::of(scenario), frame: first.clone(), first, entries: Vec::new() }
    }

    /// Adds a line that has just been played, and has left `battle`.
    pub fn add_line(&mut self, line: &Line, battle: &Battle) {
        self.update(Some(line), battle, None);
    }

    /// Adds what has changed with no line to tell of it.
    pub fn sync(&mut self, battle: &Battle) {
        self.update(None, battle, None);
    }

    /// Does either of those. For one battle that is played straight on, it need look only at the
    /// units and commanders that have been touched `since` it last did.
    pub fn update(&mut self, line: Option<&Line>, battle: &Battle, since: Option<Revisions>) {
        let entry = line.and_then(|line| self.entry(line, battle.scenario(), Some(battle)));
        let change = self.frame.follow(battle, since);
        self.push(entry, change);
    }

    /// Adds a line that the rules would not play again. Only the changes that it states are shown.
    pub fn add_unverified(&mut self, line: &Line, scenario: &Scenario) {
        let entry = self.entry(line, scenario, None);
        let change = match line {
            Line::Event(event) => self.frame.apply(event),
            _ => FrameDiff::default(),
        };
        self.push(entry, change);
    }

    fn entry(&self, line: &Line, scenario: &Scenario, after: Option<&Battle>) -> Option<LogEntry> {
        words::entry(line, &Context { scenario, log: &self.entries, before: &self.frame, after })
    }

    fn push(&mut self, entry: Option<LogEntry>, change: FrameDiff) {
        let change = (change != FrameDiff::default()).then(|| change.into());
        if entry.is_some() || change.is_some() {
            self.entries.push(LogEntry { change, ..entry.unwrap_or_default() });
        }
    }

    pub fn position(&self) -> LogPosition {
        LogPosition { entries: self.entries.len(), frame: self.frame.clone() }
    }

    pub fn rewind(&mut self, to: LogPosition) {
        self.entries.truncate(to.entries);
        self.frame = to.frame;
    }
}
