//! Playing one volley, charge or rout some dozens of times over, to see what it costs each party.

use std::convert::Infallible;

use rand::seq::SliceRandom;
use strum::EnumCount;

use super::estimate::Upshot;
use crate::generals::worth::worth;
use engine::battle::what_if::{self, Scratch};
use engine::battle::{Answer, Battle, Event, Playable, Purpose, Question, Response, Roll, Table};
use engine::dice::{Faces, Fall, Stream};
use engine::scenario::UnitId;

/// How often it is played. A d6 shows each face equally often over these.
const TRIALS: usize = 36;

/// What it costs a unit to lose its next move, by disorder or by a change of formation.
const LOST_MOVE: f64 = 0.12;

/// How `unit` and `other` have fared, on average, once all that is supposed in `start` has followed
/// from `before`. A unit that is charged makes `response`.
pub(super) fn mean_upshot(
    before: &Battle,
    start: &Playable,
    [unit, other]: [UnitId; 2],
    response: Option<Response>,
) -> Upshot {
    let mut table = Bench { unit, response, trial: 0, success: None, decks: Default::default() };
    let (mut scratch, mut sum) = (Scratch::new(start), Upshot::default());
    let unchanged = scratch.unchanged();
    for trial in 0..TRIALS {
        table.begin(trial);
        let battle = scratch.load(&unchanged);
        // Tests at a breaking point that were failed take effect last of all.
        while !what_if::is_played_out(battle) || battle.resolve(other).failures > 0 {
            battle.beat(&mut table);
        }
        // The one that acts is in its own turn, at the end of which it reforms.
        let (was, is) = (&before[other], &battle[other]);
        let is_upset = is.is_disordered() && !was.is_disordered();
        let is_delayed = is.is_standing() && (is_upset || is.formation != was.formation);
        sum.own += worth(battle, unit);
        let has_fled = !is.is_standing() || is.footprint.centre() != was.footprint.centre();
        sum.success += table.success.unwrap_or(if has_fled { 0.5 } else { 0.0 });
        sum.other += worth(battle, other) - LOST_MOVE * f64::from(is_delayed);
    }
    Upshot {
        own: worth(before, unit) - sum.own / TRIALS as f64,
        other: worth(before, other) - sum.other / TRIALS as f64,
        success: sum.success / TRIALS as f64,
    }
}

/// A table that deals each die of each roll from a shuffled deck of its own. So a few trials give
/// a close mean, and all estimates share their luck.
struct Bench {
    unit: UnitId,
    response: Option<Response>,
    trial: usize,
    /// How its charge has gone in this trial, once that is known.
    success: Option<f64>,
    /// For the other unit and for that one, by purpose.
    decks: [[Decks; Purpose::COUNT]; 2],
}

/// One for each die, with a card for each trial.
#[derive(Default)]
struct Decks {
    cards: Vec<[u8; TRIALS]>,
    /// The dice so far in this trial.
    dealt: usize,
}

impl Bench {
    fn begin(&mut self, trial: usize) {
        (self.trial, self.success) = (trial, None);
        self.decks.as_flattened_mut().iter_mut().for_each(|it| it.dealt = 0);
    }
}

impl Table for Bench {
    type Stop = Infallible;

    fn roll(&mut self, battle: &Battle, roll: &Roll) -> Result<Fall, Infallible> {
        let (reading, is_own) = (roll.reading(battle.rules()), roll.unit == Some(self.unit));
        let (dice, sides) = reading.dice();
        let Decks { cards, dealt } = &mut self.decks[usize::from(is_own)][roll.purpose as usize];
        let from = std::mem::replace(dealt, *dealt + usize::from(dice));
        cards.extend((cards.len()..*dealt).map(|die| {
            let seed = Stream::new(is_own.into()).branch(roll.purpose as u64).branch(die as u64);
            let mut deck = std::array::from_fn(|it| it as u8);
            deck.shuffle(&mut seed.generator());
            deck
        }));
        let face = |deck: &[u8; TRIALS]| {
            ((2 * usize::from(deck[self.trial]) + 1) * usize::from(sides) / (2 * TRIALS)) as u8 + 1
        };
        let faces: Faces = cards[from..*dealt].iter().map(face).collect();
        Ok(reading.fall(&faces, roll.is_watched()))
    }

    fn choose(&mut self, _: &Battle, question: Question) -> Result<Answer, Infallible> {
        Ok(match (question, self.response) {
            (Question::Response { .. }, Some(response)) => Answer::Respond(response),
            (Question::Rule { .. }, _) => Answer::Try,
            _ => Answer::Pass,
        })
    }

    fn tell(&mut self, battle: &Battle, event: Event) {
        self.success = self.success.or(match event {
            Event::RoundFought { winner: Some(side), .. } => {
                Some(f64::from(side == battle.side(self.unit)))
            }
            Event::RoundFought { .. }
            | Event::HaltedShort { .. }
            | Event::Responded { response: Response::Evade, .. } => Some(0.5),
            _ => None,
        });
    }
}
