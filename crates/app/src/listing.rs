//! What the start page shows of each saved game.

use std::fs::File;
use std::path::Path;
use std::time::UNIX_EPOCH;

use serde::Serialize;

use super::journal::{Journal, Stamp};
use engine::input::counted;
use engine::record::Glance;
use engine::scenario::PerSide;

#[derive(Clone, Serialize)]
pub(super) struct SavedGame {
    id: String,
    name: String,
    sides: PerSide<String>,
    players: PerSide<String>,
    typed_dice: bool,
    umpire: bool,
    turn: u16,
    turns: u16,
    over: bool,
    result: Option<String>,
    /// When it was last played, in seconds since 1970.
    saved: u64,
}

impl SavedGame {
    /// The game in the file at `path`, if that is a record.
    pub fn read(id: &str, path: &Path, stamp: Stamp) -> Option<Self> {
        let whole = || Some(Glance::of(&Journal::open(path).ok()?.1));
        let Glance { name, sides, turns, provenance, turn, outcome } =
            Glance::read(File::open(path).ok()?).or_else(whole)?;
        let result = outcome.map(|outcome| {
            let turns = counted(outcome.turns, "turn");
            match outcome.winner {
                Some(side) => format!("{} won after {turns}.", sides[side]),
                None => format!("A draw after {turns}."),
            }
        });
        Some(Self {
            id: id.to_owned(),
            name,
            sides,
            players: provenance.generals,
            typed_dice: provenance.seed.is_none(),
            umpire: provenance.umpire,
            turn,
            turns,
            over: outcome.is_some(),
            result,
            saved: stamp.modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
        })
    }
}
