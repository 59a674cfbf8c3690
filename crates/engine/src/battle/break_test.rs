//! Break tests.

use super::troops::Flags;
use super::{Battle, Cause, Check, Event, Factor, Gait, Purpose, Roll, Table, rout};
use crate::dice::Verdict;
use crate::geometry::Point;
use crate::rules::{Arm, Morale};
use crate::scenario::UnitId;

impl Battle {
    pub(super) fn test_for_fire<T: Table>(
        &mut self,
        table: &mut T,
        unit: UnitId,
    ) -> Result<Verdict, T::Stop> {
        let is_guns = self.arm(unit) == Arm::Artillery;
        let purpose = if is_guns { Purpose::BreakOfGuns } else { Purpose::BreakAfterFire };
        let firer = self[unit].shot_by;
        let verdict = self.roll(table, &self.break_roll(purpose, unit, firer))?;
        self.drop_excess(unit);
        self.forget_fire(unit);
        self.obey_test(table, unit, verdict, Cause::Fire, self.way_back(unit, firer));
        Ok(verdict)
    }

    pub(super) fn test_for_melee<T: Table>(
        &mut self,
        table: &mut T,
        unit: UnitId,
        away: Point,
    ) -> Result<(), T::Stop> {
        let verdict = if self.arm(unit) == Arm::Artillery {
            Verdict::Routs
        } else {
            self.roll(
                table,
                &self.break_roll(Purpose::BreakAfterMelee, unit, self.main_opponent(unit)),
            )?
        };
        self.drop_excess(unit);
        self.obey_test(table, unit, verdict, Cause::Melee, away);
        if verdict == Verdict::Holds && self.arm(unit) == Arm::Cavalry {
            self.fall_back(table, unit, away, Gait::PullBack);
        }
        Ok(())
    }

    fn obey_test<T: Table>(
        &mut self,
        table: &mut T,
        unit: UnitId,
        verdict: Verdict,
        cause: Cause,
        away: Point,
    ) {
        table.tell(self, Event::BreakTested { unit, cause, verdict });
        match (verdict, self[unit].morale) {
            (Verdict::Routs, _) | (Verdict::GivesGround, Morale::Retreating) => {
                rout(&mut self.at(table), unit, cause)
            }
            (Verdict::GivesGround, morale) => {
                self.disorder(table, unit);
                if morale == Morale::Shaken {
                    self.set_morale(table, unit, Morale::Retreating, cause);
                }
                self.fall_back(table, unit, away, Gait::GiveGround);
            }
            _ => {}
        }
    }

    fn break_roll(&self, purpose: Purpose, unit: UnitId, enemy: Option<UnitId>) -> Roll {
        let (rules, troops) = (&self.rules().break_test, &self[unit]);
        let mut check = Check::new(0);
        check.add(Factor::Excess, self.excess(unit) * rules.per_excess);
        check.add_if(troops.is_disordered(), Factor::Disordered, rules.disordered);
        check.add_if(troops.flags.contains(Flags::SHELLED), Factor::Gunfire, rules.gunfire);
        check.add(Factor::LowCohesion, self.cohesion_modifier(unit));
        self.amended(Roll { enemy, ..Roll::new(purpose, unit, check) })
    }

    /// What a unit's cohesion does to its break tests.
    fn cohesion_modifier(&self, unit: UnitId) -> i32 {
        let rules = &self.rules().cohesion;
        let bands = [(rules.very_low, rules.very_low_modifier), (rules.low, rules.low_modifier)];
        let is_in = |&(mark, _): &(i32, i32)| rules.enabled && self.is_cohesion_under(unit, mark);
        bands.into_iter().find(is_in).map_or(0, |(_, modifier)| modifier)
    }
}
