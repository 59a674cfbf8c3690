//! The breaking point: each rout makes friends test, and those that rout spread it further.
//!
//! Failed tests are only counted until none is left to take. Nothing else changes meanwhile, so
//! the order of the tests cannot change the odds.

use smallvec::SmallVec;

use super::change::Change;
use super::turn::Beat;
use super::{Battle, Cause, Check, Event, Factor, Gait, Purpose, Roll, Table};
use crate::geometry::Footprint;
use crate::rules::{Morale, Rules, Sources};
use crate::scenario::UnitId;

/// A unit that broke, where it stood at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    /// The unit.
    pub unit: UnitId,
    /// Where it stood.
    pub footprint: Footprint,
}

/// The reactivity test of a unit with this reactivity.
pub fn reactivity_check(rules: &Rules, reactivity: i32) -> Check {
    let mut check = Check::new(reactivity);
    check.add_if(!rules.breaking_point.pass_on_equal, Factor::StrictTest, -1);
    check
}

/// Whether a unit of `reactivity` heeds the rout of a friend whose reactivity is `source`.
pub fn heeds(reactivity: i32, source: i32) -> bool {
    reactivity <= source
}

impl Battle {
    pub(super) fn add_source(&mut self, unit: UnitId) {
        if self.rules().breaking_point.enabled {
            self.state.sources.push(Source { unit, footprint: self[unit].footprint });
        }
    }

    pub(super) fn begin_breaking_point(&mut self) {
        self.add_standing_routs();
        if !self.state.sources.is_empty() {
            self.next(Beat::Spread);
        }
    }

    /// Under `sources = "all"`, units that routed earlier and are still on the table count again.
    pub(super) fn add_standing_routs(&mut self) {
        if self.rules().breaking_point.sources == Sources::All {
            for unit in self.units_in_turn() {
                let is_new = self.state.sources.iter().any(|source| source.unit == unit);
                if self[unit].morale == Morale::Routed && !self[unit].is_awaited() && !is_new {
                    self.add_source(unit);
                }
            }
        }
    }

    pub(super) fn spread<T: Table>(&mut self, table: &mut T) {
        if self.state.sources.is_empty() {
            return self.next(Beat::Settle);
        }
        let source = self.state.sources.remove(0);
        table.tell(self, Event::PanicSpread { source: source.unit, at: source.footprint.pose });
        let mut units: SmallVec<[_; 16]> = self.must_test_for(&source).collect();
        units.sort_by_cached_key(|&unit| self.nearness(&source.footprint, unit));
        self.next(Beat::Spread);
        self.next_each(units, |_, unit| Some(Beat::Waver { unit, source: source.unit }));
    }

    /// The units that take a reactivity test for `source`.
    pub fn must_test_for(&self, source: &Source) -> impl Iterator<Item = UnitId> {
        let (radius, example) =
            (self.rules().breaking_point.radius, self.profile(source.unit).reactivity);
        let friends = self.friends_in(source.unit, source.footprint.reach(radius)).filter(
            move |&(friend, troops)| {
                heeds(self.profile(friend).reactivity, example)
                    && troops.tested_morale() < Morale::Routed
                    && source.footprint.is_within(&troops.footprint, radius)
            },
        );
        friends.map(|(friend, _)| friend)
    }

    /// A unit's reactivity test.
    pub fn reactivity_roll(&self, purpose: Purpose, unit: UnitId) -> Roll {
        self.amended(Roll::new(
            purpose,
            unit,
            reactivity_check(self.rules(), self.profile(unit).reactivity),
        ))
    }

    pub(super) fn waver<T: Table>(
        &mut self,
        table: &mut T,
        unit: UnitId,
        source: UnitId,
    ) -> Result<(), T::Stop> {
        let passed = self.passes(table, &self.reactivity_roll(Purpose::BreakingPoint, unit))?;
        self.apply(unit, Change::Failures(self[unit].failures + u8::from(!passed)));
        let morale = self.morale_after_tests(unit);
        table.tell(self, Event::ReactivityTested { unit, source, passed, morale });
        if morale >= Morale::Routed {
            self.add_source(unit);
        }
        Ok(())
    }

    /// The morale that a unit has once the tests so far take effect.
    pub fn morale_after_tests(&self, unit: UnitId) -> Morale {
        match self[unit].tested_morale() {
            Morale::Routed => self.morale_when_broken(unit),
            morale => morale,
        }
    }

    /// The failed tests take effect, and those who failed badly move. That may make new sources.
    pub(super) fn settle<T: Table>(&mut self, table: &mut T) {
        let failed = self.units_in_turn().filter(|&unit| self[unit].failures > 0);
        let failed: SmallVec<[_; 16]> = failed.collect();
        for &unit in &failed {
            let morale = self.morale_after_tests(unit);
            self.apply(unit, Change::Failures(0));
            self.set_morale(table, unit, morale, Cause::BreakingPoint);
        }
        let at = |morale| failed.iter().copied().filter(|&it| self[it].morale == morale).collect();
        let [retreating, routed]: [SmallVec<[_; 16]>; 2] =
            [Morale::Retreating, Morale::Routed].map(at);
        for unit in retreating {
            self.fall_back(table, unit, self.way_back(unit, None), Gait::Retreat);
        }
        routed.into_iter().for_each(|unit| self.flee(table, unit));
        if !self.state.sources.is_empty() {
            self.next(Beat::Spread);
        }
    }
}
