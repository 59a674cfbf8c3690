//! All that a player may know of a game. Nothing here comes from its seed.

use serde::Serialize;
use serde_json::Value;

use super::Game;
use super::chronicle::Entry;
use super::frame::Frame;
use super::prompt::Prompt;
use crate::report::narrative;
use crate::scenario::PerSide;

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
    pub fn of(game: &'a Game, version: u64, from: usize) -> Self {
        let (provenance, position, whole) =
            (game.record.provenance(), game.position(), Replay::of(game));
        let from = from.min(whole.log.len());
        Self {
            version,
            typed_dice: provenance.seed.is_none(),
            umpire: provenance.umpire,
            prompt: Prompt::at(game, &position),
            notice: game.notice(),
            can_undo: game.can_undo(),
            can_edit: provenance.umpire && position.may_edit(),
            from,
            replay: Replay { log: &whole.log[from..], ..whole },
        }
    }
}

impl<'a> Replay<'a> {
    pub fn of(game: &'a Game) -> Self {
        let outcome = game.record.latest().and_then(|latest| latest.outcome);
        Self {
            players: &game.record.provenance().generals,
            field: &game.chronicle.field,
            first: &game.chronicle.first,
            frame: &game.chronicle.frame,
            log: &game.chronicle.log,
            outcome: outcome.map(|_| narrative::result(&game.record)),
            winner: outcome.and_then(|it| it.winner).map(|side| side as u8),
        }
    }
}
