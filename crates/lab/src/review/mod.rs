//! A recorded game, told in chances: how each turn moved them, and whether by dice or by play.
//!
//! The chance in a position is the share of the games that are won when `marshal` plays both sides
//! on from it. A roll moves that by luck, which is nothing on average. A choice moves it by play,
//! which is nothing if it is the choice that `marshal` would make.
//!
//! To play the whole game on from every roll would be too slow, and the errors would pile up. So
//! that is done only at the ends of a few stretches of each turn. Within one, the lesser part is
//! valued by short playouts, and the rest goes to the greater: to play while orders are being given,
//! and otherwise to luck.

mod choices;
mod playouts;
mod steps;
mod swing;

use std::ops::Range;

pub use choices::Mistake;
pub use swing::Swing;

use self::choices::Suspect;
use self::playouts::{Outlook, Playouts};
use self::steps::{Moment, Step};
use crate::stats::Batched;
use engine::record::Record;
use engine::scenario::{PerSide, SideId};

/// A review, which goes on a turn at a time. Chances are the first side's, and a draw is half.
pub struct Review {
    record: Record,
    playouts: Playouts,
    /// The chance as the battle was set up.
    pub opening: Batched,
    pub turns: Vec<TurnReviewed>,
    /// The costliest choices, the worst first. They are found last.
    pub mistakes: Vec<Mistake>,
    /// How things stand after the turns so far.
    outlook: Outlook,
    suspects: Vec<Suspect>,
    is_done: bool,
}

/// One side's turn, or else all that comes before the first.
#[derive(Clone, Debug)]
pub struct TurnReviewed {
    /// The game turn, which is 0 for the roll to move first.
    pub turn: u16,
    pub side: SideId,
    /// Its place among the lines of the record.
    pub lines: Range<usize>,
    /// The chance when it was over.
    pub chance: Batched,
    pub swing: Swing,
}

impl Review {
    /// The playouts of each position, unless more or fewer are asked for.
    pub const USUAL_PLAYOUTS: u64 = 300;

    /// Begins that of the finished turns of `record`, with about so many `playouts` of each position.
    pub fn new(record: Record, playouts: u64) -> Self {
        let playouts = Playouts::new(&record, playouts);
        let first = record.turns().next().expect("there is always a turn").opening();
        let outlook = playouts.outlook(&Moment::between_turns(first));
        let (turns, mistakes, suspects) = Default::default();
        Self {
            record,
            playouts,
            opening: outlook.chance,
            turns,
            mistakes,
            outlook,
            suspects,
            is_done: false,
        }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn playouts(&self) -> u64 {
        self.playouts.count
    }

    /// How often it has [advanced](Self::advance), and how often it must.
    pub fn progress(&self) -> [u64; 2] {
        [self.turns.len() + usize::from(self.is_done), self.record.turns().count()]
            .map(|it| it as u64)
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Reviews the next turn or, after the last, finds the mistakes.
    pub fn advance(&mut self) {
        let mut turns = self.record.turns().skip(self.turns.len());
        let (Some(turn), Some(next)) = (turns.next(), turns.next()) else {
            self.mistakes
                .extend(choices::mistakes(&self.playouts, std::mem::take(&mut self.suspects)));
            self.is_done = true;
            return;
        };
        let (opening, end) = (turn.opening(), Moment::between_turns(next.opening()));
        let (before, after) = (self.outlook, self.playouts.outlook(&end));
        let swing = match Step::all_of(&turn, &self.playouts) {
            Some(steps) => {
                self.suspects.extend(choices::suspects(&self.playouts, before.scale, &steps));
                choices::keep_likeliest(&mut self.suspects);
                Swing::of(&self.playouts, &steps, (&end, after.chance), before)
            }
            None => Swing { other: after.chance - before.chance, ..Swing::default() },
        };
        self.outlook = after;
        self.turns.push(TurnReviewed {
            turn: if opening.is_between_turns() { opening.state().turn() } else { 0 },
            side: opening.state().active(),
            lines: turn.start..turn.start + turn.lines.len(),
            chance: after.chance,
            swing,
        });
    }

    /// The chance before each game turn, and at the end.
    pub fn chances(&self) -> Vec<Batched> {
        let turns =
            self.turns.chunk_by(|one, other| one.turn == other.turn).filter(|it| it[0].turn > 0);
        [self.opening].into_iter().chain(turns.map(|it| it[it.len() - 1].chance)).collect()
    }

    /// All the turns' together.
    pub fn total(&self) -> Swing {
        self.turns.iter().map(|it| it.swing).sum()
    }

    /// What the dice of each side's own turns did for it.
    pub fn luck(&self) -> PerSide<Batched> {
        PerSide::from_fn(|side| {
            let own = self.turns.iter().filter(|it| it.side == side);
            own.map(|it| it.swing.luck).sum::<Batched>() * sign(side)
        })
    }

    /// What each side's choices did for it.
    pub fn play(&self) -> PerSide<Batched> {
        PerSide::from_fn(|side| self.total().play[side] * sign(side))
    }
}

/// Turns a change in the first side's chance into one in that of `side`.
pub fn sign(side: SideId) -> f64 {
    if side == SideId::A { 1.0 } else { -1.0 }
}

#[cfg(test)]
mod tests;
