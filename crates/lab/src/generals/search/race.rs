//! Playing answers forward side by side, and dropping those that fall behind.

use rand::Rng;

use crate::generals::Asked;
use crate::generals::playout::Playout;
use engine::battle::{Answer, Battle};
use engine::scenario::UnitId;

/// How many turns, of either side, a trial plays to their end.
const HORIZON: usize = 2;

/// The marshal's estimate counts for as much as so many trials, at this share of its face value.
const DOUBT: f64 = 12.0;
const TRUST: f64 = 0.5;

/// An answer that trails the best by this much of a unit's worth is dropped.
const HOPELESS: f64 = 0.08;

/// The units that are left out of a trial are still copied and passed over. This many of them cost
/// as much as one that fights.
const ABSENT_A_UNIT: usize = 25;

/// The work is that of so many more units than there are, since a small battle can afford it.
const SPARE_UNITS: usize = 40;

/// A question, and the work that can be spent on it.
pub(super) struct Race<'a> {
    asked: &'a Asked<'a>,
    /// For a turn, and for each unit in the scenario.
    work: usize,
}

/// An answer, with what the marshal expects of it.
pub(super) struct Runner {
    pub answer: Answer,
    pub gain: f64,
    /// The part of that which is ground gained for later, and so shows in no short trial.
    pub progress: f64,
}

impl Runner {
    pub fn usual(answer: Answer) -> Self {
        Self { answer, gain: HOPELESS, progress: 0.0 }
    }

    pub fn outsider(answer: Answer) -> Self {
        Self { answer, gain: 0.0, progress: 0.0 }
    }

    /// What it seems to be worth, once it has this `total` from so many `trials`.
    fn score(&self, total: f64, trials: u64) -> f64 {
        self.progress
            + (total + DOUBT * TRUST * (self.gain - self.progress)) / (trials as f64 + DOUBT)
    }
}

impl<'a> Race<'a> {
    pub fn new(asked: &'a Asked<'a>, work: usize) -> Self {
        Self { asked, work }
    }

    /// The best for `unit` of `usual` and `others`.
    pub fn winner(
        &self,
        unit: UnitId,
        usual: Runner,
        others: impl Iterator<Item = Runner>,
    ) -> Answer {
        let Asked { battle, question, rng, .. } = *self.asked;
        let is_rival = |it: &Runner| {
            it.answer != usual.answer
                && it.score(0.0, 0) > usual.score(0.0, 0) - HOPELESS
                && battle.allows(question, &it.answer).is_ok()
        };
        let mut runners = Vec::from_iter(others.filter(is_rival).map(|it| (it, 0.0)));
        let playout =
            (!runners.is_empty()).then(|| Playout::new(self.asked, unit, HORIZON)).flatten();
        let Some(playout) = playout else { return usual.answer };
        runners.insert(0, (usual, 0.0));

        // The work of a turn is shared among the units that are near the enemy.
        let engaged = battle.standing(battle.side(unit)).filter(|&(it, _)| is_engaged(battle, it));
        let all = battle.scenario().units.len();
        let share = self.work * (all + SPARE_UNITS) / engaged.count().max(all / 6).max(1);
        let cost = HORIZON * playout.units + all / ABSENT_A_UNIT;
        // A part of a round is decided by lot, so the work comes out right on average.
        let mut work = share + rng.generator().next_u32() as usize % (cost * runners.len());
        let mut trials = 0;
        while runners.len() > 1
            && let Some(left) = work.checked_sub(cost * runners.len())
        {
            (work, trials) = (left, trials + 1);
            runners.iter_mut().for_each(|(it, total)| *total += playout.run(&it.answer, trials));
            let score = |(it, total): &(Runner, f64)| it.score(*total, trials);
            runners.sort_by(|one, other| score(other).total_cmp(&score(one)));
            let best = score(&runners[0]);
            runners.retain(|it| score(it) > best - HOPELESS);
        }
        runners.swap_remove(0).0.answer
    }
}

/// Whether a unit is near enough to the enemy for its next steps to tell within a turn.
pub(super) fn is_engaged(battle: &Battle, unit: UnitId) -> bool {
    let pace = battle.rules().movement.infantry;
    battle.is_enemy_within(
        unit,
        &battle[unit].footprint,
        2.0 * battle.one_move(unit).max(pace) + pace,
    )
}
