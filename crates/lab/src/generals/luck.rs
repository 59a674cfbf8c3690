//! How kind the dice were in a playout. Taking that off its result leaves the mean as it was, and
//! makes it steadier.

use super::Watcher;
use engine::battle::{Battle, Purpose, Roll};
use engine::dice::{Reading, Verdict};
use engine::scenario::SideId;

/// Roughly what each is worth, where a fresh unit is 1. An error here adds noise, but no bias.
const HIT: f64 = 0.12;
const SAVE: f64 = 0.19;
const ROUT: f64 = 0.5;
const TEST: f64 = 0.2;
const STEP: f64 = 0.04;

/// That of one side.
pub(crate) struct Luck {
    pub side: SideId,
    pub total: f64,
}

impl Watcher for Luck {
    fn rolled(&mut self, battle: &Battle, roll: &Roll, _: &[u8], verdict: Verdict) {
        let Some(unit) = roll.unit else { return };
        let reading = roll.reading(battle.rules());
        let luck = if let Reading::Successes { dice, need, .. } = reading {
            let is_save = matches!(roll.purpose, Purpose::FireSave | Purpose::MeleeSave);
            let expected = f64::from(dice) * f64::from(7 - need) / 6.0;
            (f64::from(verdict.count()) - expected) * if is_save { SAVE } else { HIT }
        } else {
            let worth = |verdict| match verdict {
                Verdict::Routs => -ROUT,
                Verdict::GivesGround => -TEST,
                Verdict::Steps(steps) => STEP * f64::from(steps + 1),
                Verdict::Pass => TEST,
                _ => 0.0,
            };
            let mut expected = 0.0;
            reading.for_each_verdict(|it, chance| expected += chance * worth(it));
            worth(verdict) - expected
        };
        self.total += if battle.side(unit) == self.side { luck } else { -luck };
    }
}
