//! How kind the dice were in a trial. Taking that off its result leaves the mean as it was, and a
//! few trials then tell as much as many would.

use crate::generals::Watcher;
use engine::battle::{Battle, Purpose, Roll};
use engine::dice::{Reading, Verdict};
use engine::scenario::SideId;

/// Roughly what each is worth. An error here adds noise, but no bias.
const CASUALTY: f64 = 0.19;
const ROUT: f64 = 0.5;
const STEP: f64 = 0.04;

/// For one side, in the worth of a fresh unit.
pub struct Luck {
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
            (f64::from(verdict.count()) - expected) * if is_save { CASUALTY } else { 0.65 * CASUALTY }
        } else {
            let worth = |verdict| match (roll.purpose, verdict) {
                (_, Verdict::Routs) => -ROUT,
                (_, Verdict::GivesGround) => -0.4 * ROUT,
                (_, Verdict::Steps(steps)) => STEP * f64::from(steps + 1),
                (Purpose::Rally | Purpose::BreakingPoint | Purpose::Shock, Verdict::Pass) => 0.25,
                (Purpose::Recovery, Verdict::Pass) => 0.15,
                _ => 0.0,
            };
            let mut expected = 0.0;
            reading.for_each_verdict(|it, chance| expected += chance * worth(it));
            worth(verdict) - expected
        };
        self.total += if battle.side(unit) == self.side { luck } else { -luck };
    }
}
