//! A newcomer's first game.

use crate::App;
use crate::failure::Result;
use crate::game::HUMAN;
use crate::new_game::Begun;
use engine::record::{Provenance, Record};
use engine::scenario::{PerSide, Scenario};
use lab::generals::General;

/// A scenario that has this tag is played with a coach.
pub(crate) const TAG: &str = "lesson";

const SCENARIO: &str = include_str!("../assets/lesson.toml");

/// The dice under which all that is taught comes about. The tests hold it to that.
const SEED: u64 = 1;

/// It is under the standard rules whatever the club's are, since those are what it teaches.
pub(crate) fn begin(app: &App) -> Result<Begun> {
    app.keep(&unplayed(SEED)?)
}

fn unplayed(seed: u64) -> Result<Record> {
    let players = PerSide([HUMAN.into(), General::Drill.to_string()]);
    Ok(Record::new(Scenario::from_toml(SCENARIO)?, Provenance::new(players, seed, 1), Vec::new()))
}

#[cfg(test)]
mod tests;
