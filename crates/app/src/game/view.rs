//! All that a player may know of a game. Nothing here comes from its seed.

use serde::Serialize;

use super::field::Field;
use super::frame::Frame;
use super::log::LogEntry;
use super::prompt::Prompt;
use super::{Driver, Reply, Seat};
use crate::report::narrative;
use engine::scenario::PerSide;

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct View<'a> {
    /// Goes with the next reply or plan.
    version: u64,
    seat: Seat,
    /// Whether the game has seats, or could be given them.
    pub shared: bool,
    typed_dice: bool,
    umpire: bool,
    /// There is none once the game is over.
    prompt: Option<Prompt>,
    /// What the players must know of how the saved game was opened.
    notice: Option<&'a str>,
    can_undo: bool,
    /// Whether the umpire may edit at this prompt.
    can_edit: bool,
    /// Where in the whole log this one begins. After an undo it is less than was asked for.
    from: usize,
    #[serde(flatten)]
    replay: Replay<'a>,
}

/// A battle to look through, which is all that the page of `replay --html` holds.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub struct Replay<'a> {
    players: &'a PerSide<String>,
    /// Each side's own, which for a computer's side or another seat's is kept back until the end.
    briefings: PerSide<&'a str>,
    field: &'a Field,
    /// How things stood before the log's first entry.
    first: &'a Frame,
    /// How things stand: `first` with every entry's `change`.
    frame: &'a Frame,
    log: &'a [LogEntry],
    outcome: Option<String>,
    winner: Option<u8>,
}

impl<'a> View<'a> {
    /// The view for a page at `seat` that has the log up to `from`.
    pub fn of(driver: &'a Driver, seat: Seat, version: u64, from: usize) -> Self {
        let (provenance, whole) = (driver.record().provenance(), Replay::of(driver, seat));
        let from = from.min(whole.log.len());
        Self {
            version,
            seat,
            shared: seat != Seat::All,
            typed_dice: provenance.seed.is_none(),
            umpire: provenance.umpire,
            prompt: Prompt::at(driver, seat),
            notice: driver.notice.as_deref(),
            can_undo: driver.can_undo() && driver.bars(seat, &Reply::Undo).is_none(),
            can_edit: provenance.umpire
                && seat.speaks_for(None)
                && driver.game.prompt().is_some_and(|it| it.takes_edits()),
            from,
            replay: Replay { log: &whole.log[from..], ..whole },
        }
    }
}

impl<'a> Replay<'a> {
    pub fn of(driver: &'a Driver, seat: Seat) -> Self {
        let outcome = driver.record().latest().and_then(|latest| latest.outcome);
        let briefing = |side| {
            let is_own = driver.generals[side].is_none() && seat.speaks_for(Some(side));
            if is_own || outcome.is_some() {
                driver.record().scenario().sides[side].briefing.as_str()
            } else {
                ""
            }
        };
        Self {
            briefings: PerSide::from_fn(briefing),
            players: &driver.record().provenance().generals,
            field: &driver.log.field,
            first: &driver.log.first,
            frame: &driver.log.frame,
            log: &driver.log.entries,
            outcome: outcome.map(|_| narrative::result(driver.record())),
            winner: outcome.and_then(|it| it.winner).map(|side| side as u8),
        }
    }
}
