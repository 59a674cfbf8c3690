//! What a list of records shows of each, read from the two ends of its file.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

use serde::{Deserialize, Serialize};

use super::{Header, Line, Outcome, Provenance, Record, Snapshot};
use crate::scenario::PerSide;

/// A record in brief. Nothing in it has been checked against the rest of the file.
///
/// A browser keeps one beside each of its games, so later versions must read it as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glance {
    pub name: String,
    pub sides: PerSide<String>,
    /// The game turns that it allows.
    pub turns: u16,
    pub provenance: Provenance,
    /// The game turn that the battle has got to.
    pub turn: u16,
    pub outcome: Option<Outcome>,
}

/// The little that a glance needs of a scenario's text.
#[derive(Deserialize)]
struct Title {
    name: String,
    turns: u16,
    side: [Named; 2],
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

impl Glance {
    /// The glance at a record that has been read whole.
    pub fn of(record: &Record) -> Self {
        let (scenario, latest) = (&record.scenario, record.latest());
        Self {
            name: scenario.name.clone(),
            sides: PerSide::from_fn(|side| scenario.sides[side].name.clone()),
            turns: scenario.turns,
            provenance: record.provenance.clone(),
            turn: latest.map_or(1, |it| it.turn),
            outcome: latest.and_then(|it| it.outcome),
        }
    }

    /// Reads no more of a file than its header and its last turn. It gives `None` for a file that
    /// is not as this program writes it, though that may be a record all the same.
    pub fn read(mut file: impl Read + Seek) -> Option<Self> {
        let mut first = String::new();
        BufReader::new(&mut file).read_line(&mut first).ok()?;
        let Header { provenance, scenario, .. } = serde_json::from_str(&first).ok()?;
        let Title { name, turns, side } = toml::from_str(&scenario).ok()?;
        let latest = last_snapshot(file);
        Some(Self {
            name,
            sides: PerSide(side.map(|side| side.name)),
            turns,
            provenance,
            turn: latest.as_ref().map_or(1, |it| it.turn),
            outcome: latest.and_then(|it| it.outcome),
        })
    }
}

/// Looks through more and more of the end of a file.
fn last_snapshot(mut file: impl Read + Seek) -> Option<Box<Snapshot>> {
    let (mut start, mut step) = (file.seek(SeekFrom::End(0)).ok()?, 64 << 10);
    while start > 0 {
        (start, step) = (start.saturating_sub(step), 4 * step);
        let mut tail = Vec::new();
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut tail)).ok()?;
        let tail = String::from_utf8_lossy(&tail);
        for row in tail.rsplit('\n').filter(|row| row.starts_with("{\"snapshot\"")) {
            if let Ok(Line::Snapshot(snapshot)) = serde_json::from_str(row) {
                return Some(snapshot);
            }
        }
    }
    None
}
