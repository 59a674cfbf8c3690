//! Taking up a game from its record, with its log and the replies that can be taken back.

use std::collections::VecDeque;

use engine::Game;
use engine::record::{Line, Record, Seen};
use engine::scenario::PerSide;
use lab::generals::General;

use super::log::GameLog;
use super::{Checkpoint, Driver, seat};

/// Undo reaches no further back than the turn before the present one.
const UNDOABLE_TURNS: usize = 2;

impl Driver {
    /// Follows a record as far as it goes, and gives the number of its lines that were kept.
    ///
    /// A turn that today's rules would play otherwise is told as it stands, up to its snapshot. If
    /// it is unfinished it is dropped, and play goes on from the snapshot before.
    pub fn review(record: &Record) -> (Self, usize) {
        let (scenario, provenance) = (record.scenario(), record.provenance());
        let generals = PerSide::from_fn(|side| General::named(&provenance.generals[side]));
        let (mut log, mut undo) = (GameLog::new(scenario), VecDeque::new());
        let (mut kept, turns) =
            (record.clone(), record.turns().filter(|it| !it.lines.is_empty()).count());
        let mut is_trusted = false;
        for (index, turn) in record.turns().enumerate() {
            if is_trusted {
                log.sync(&turn.opening());
            }
            let (start, mut since) = (log.position(), None);
            let followed = turn.follow(&mut |battle, seen| {
                let since = since.replace(battle.state().revisions());
                let lines = match seen {
                    Seen::Passed(_, line) => return log.update(Some(line), battle, since),
                    Seen::Waiting(place) => place,
                };
                log.update(None, battle, since);
                let side = match &record.lines()[lines] {
                    Line::Choice(it) => Some(battle.asked(it.question.into())),
                    Line::Roll(it) => Some(seat::roller(battle, it.unit)),
                    _ => None,
                };
                let author = side.and_then(|it| seat::author(&generals, it));
                match &record.lines()[lines] {
                    Line::Roll(_) if provenance.seed.is_some() => undo.clear(),
                    Line::Choice(_) if side.is_some_and(|side| generals[side].is_some()) => {}
                    _ if index + UNDOABLE_TURNS < turns => {}
                    _ => Checkpoint { author, lines, log: log.position(), mandate: None }
                        .keep_in(&mut undo),
                }
            });
            is_trusted = followed.is_err();
            if is_trusted {
                log.rewind(start);
                undo.clear();
                if turn.is_finished() {
                    turn.lines.iter().for_each(|line| log.add_unverified(line, scenario));
                } else {
                    kept.lines_mut().truncate(turn.start);
                }
            }
        }

        let lines = kept.lines().len();
        let game = Game::resume(kept, |battle, line| log.add_line(line, battle));
        let game = game.expect("its last turn has been followed, or else dropped");
        log.sync(game.battle());
        (Self { game, generals, log, mandate: None, undo, notice: None }, lines)
    }
}
