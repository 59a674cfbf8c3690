//! The one place where a unit is changed.

use std::ops::Deref;

use super::tracked::Tracked;
use super::troops::Flags;
use super::{Battle, Troops};
use crate::geometry::Footprint;
use crate::rules::{Formation, Morale};
use crate::scenario::UnitId;

/// How every unit stands. Only [`Battle::apply`] can write to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AllTroops(Tracked<Troops>);

#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    /// It comes to rest on this ground, which breaks its contacts and makes new ones.
    Occupy(Footprint, Formation),
    Morale(Morale),
    /// It takes so many casualties.
    Casualties(i32),
    /// So many are rallied off or dropped. They still count in its toll.
    Relief(i32),
    /// It gains so much cohesion, or loses it.
    Cohesion(i32),
    /// It has failed so many tests in the breaking point now under way.
    Failures(u8),
    ShotBy(Option<UnitId>),
    Flags(Flags, bool),
    /// Never in play: a copy of the battle is given these troops, and nothing follows from it.
    Replace(Troops),
}

impl Battle {
    /// Makes a change, with all that must go with it for the state to be sound.
    #[inline(always)]
    pub(super) fn apply(&mut self, unit: UnitId, change: Change) {
        let index = unit.index();
        if matches!(
            change,
            Change::Occupy(..) | Change::Morale(Morale::Routed | Morale::Eliminated)
        ) {
            self.break_contacts(unit);
        }
        let troops = &mut self.state.units.0[index];
        match change {
            Change::Occupy(footprint, formation) => {
                self.atlas.shift(index, &troops.footprint, &footprint);
                (troops.footprint, troops.formation) = (footprint, formation);
                troops.flags.insert(Flags::BUSY);
                self.make_contacts(unit);
            }
            Change::Morale(morale) => {
                troops.morale = morale;
                if morale == Morale::Routed {
                    troops.flags.insert(Flags::EVER_ROUTED);
                }
                self.atlas.mind(index, troops);
            }
            Change::Casualties(casualties) => {
                troops.casualties += casualties;
                troops.toll.add(casualties);
            }
            Change::Relief(casualties) => troops.casualties -= casualties,
            Change::Cohesion(change) => {
                let full = self.scenario[unit].profile.cohesion;
                troops.cohesion = troops.cohesion.changed(change, full);
            }
            Change::Failures(failures) => troops.failures = failures,
            Change::ShotBy(enemy) => troops.shot_by = enemy,
            Change::Flags(flags, on) => {
                troops.flags.set(flags, on);
                if flags.contains(Flags::AWAITED) {
                    self.atlas.mind(index, troops);
                }
            }
            Change::Replace(new) => {
                if troops.footprint != new.footprint {
                    self.atlas.shift(index, &troops.footprint, &new.footprint);
                }
                *troops = new;
                self.atlas.mind(index, troops);
            }
        }
    }

    #[inline(always)]
    pub(super) fn flag(&mut self, unit: UnitId, flags: Flags, on: bool) {
        self.apply(unit, Change::Flags(flags, on));
    }
}

impl Deref for AllTroops {
    type Target = Tracked<Troops>;

    #[inline]
    fn deref(&self) -> &Tracked<Troops> {
        &self.0
    }
}

impl FromIterator<Troops> for AllTroops {
    fn from_iter<I: IntoIterator<Item = Troops>>(troops: I) -> Self {
        Self(troops.into_iter().collect())
    }
}
