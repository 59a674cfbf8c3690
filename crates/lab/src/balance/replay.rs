//! A search whose battles are fought elsewhere.
//!
//! It pauses as a battle does: it is run again from the start on the scores so far, until it comes
//! to battles that have yet to be fought.

use std::ops::RangeInclusive;
use std::slice;

use super::search::{Battles, Dice};
use super::{Balance, Dial, Goal, Score, Setting};

/// The battles that a search needs next.
pub struct Wanted {
    pub settings: Vec<Setting>,
    pub seed: u64,
    pub numbers: RangeInclusive<u64>,
    /// What they are to be added to. It stays as it is if the scenario is not sound with `settings`.
    pub score: Score,
    /// The most battles that the search now means to fight in all.
    pub planned: u64,
}

struct Replay<'a> {
    seed: u64,
    scores: slice::Iter<'a, Score>,
    wanted: Option<Wanted>,
}

impl Balance {
    /// What a [search](Self::search) would give if it were stopped now, and what it wants if it is
    /// to go on. `scores` has what came of each thing that it has wanted so far.
    pub fn replay(
        seed: u64,
        dials: &[Dial],
        goal: Goal,
        scores: &[Score],
    ) -> (Option<Self>, Option<Wanted>) {
        let mut replay = Replay { seed, scores: scores.iter(), wanted: None };
        (Self::over(&mut replay, seed, dials, goal), replay.wanted)
    }
}

impl Battles for Replay<'_> {
    fn fight(
        &mut self,
        settings: &[Setting],
        dice: Dice,
        numbers: RangeInclusive<u64>,
        score: &mut Score,
        [_, planned]: [u64; 2],
    ) {
        if let Some(known) = self.scores.next() {
            *score = *known;
        } else if self.wanted.is_none() {
            let (settings, seed) = (settings.to_vec(), dice.seed(self.seed));
            self.wanted = Some(Wanted { settings, seed, numbers, score: *score, planned });
        }
    }

    fn is_cancelled(&self) -> bool {
        self.wanted.is_some()
    }
}
