//! All that a player may know of a driver. Nothing here comes from its seed.

use serde::Serialize;
use serde_json::Value;

use super::Driver;
use super::chronicle::Entry;
use super::frame::Frame;
use super::prompt::Prompt;
use crate::report::narrative;
use engine::scenario::PerSide;

/// A game in play.
#[derive(Serialize)]
pub struct View<'a> {
    version: u64,
    typed_dice: bool,
    umpire: bool,
    prompt: Option<Prompt>,
    notice: Option<&'a str>,
    can_undo: bool,
    can_edit: bool,
    /// Where in the whole log this one begins.
    from: usize,
    #[serde(flatten)]
    replay: Replay<'a>,
}

/// A battle to look through.
#[derive(Serialize)]
pub struct Replay<'a> {
    players: &'a PerSide<String>,
    field: &'a Value,
    first: &'a Frame,
    frame: &'a Frame,
    log: &'a [Entry],
    outcome: Option<String>,
    winner: Option<u8>,
}

impl<'a> View<'a> {
    /// The view for a page that has the log up to `from`.
    pub fn of(driver: &'a Driver, version: u64, from: usize) -> Self {
        let (provenance, whole) = (driver.record().provenance(), Replay::of(driver));
        let from = from.min(whole.log.len());
        Self {
            version,
            typed_dice: provenance.seed.is_none(),
            umpire: provenance.umpire,
            prompt: Prompt::at(driver),
            notice: driver.notice(),
            can_undo: driver.can_undo(),
            can_edit: provenance.umpire && driver.game.prompt().is_some_and(|it| it.takes_edits()),
            from,
            replay: Replay { log: &whole.log[from..], ..whole },
        }
    }
}

impl<'a> Replay<'a> {
    pub fn of(driver: &'a Driver) -> Self {
        let outcome = driver.record().latest().and_then(|latest| latest.outcome);
        Self {
            players: &driver.record().provenance().generals,
            field: &driver.chronicle.field,
            first: &driver.chronicle.first,
            frame: &driver.chronicle.frame,
            log: &driver.chronicle.log,
            outcome: outcome.map(|_| narrative::result(&driver.record())),
            winner: outcome.and_then(|it| it.winner).map(|side| side as u8),
        }
    }
}
