//! The state of one unit.

use bitflags::bitflags;

use super::Battle;
use super::cohesion::{Cohesion, Toll};
use crate::geometry::Footprint;
use crate::rules::{Formation, Morale, Profile};
use crate::scenario::{Scenario, Unit, UnitId};

/// How a unit stands now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Troops {
    /// The ground that it covers, or last covered.
    pub footprint: Footprint,
    pub formation: Formation,
    /// Its morale, but see [`Battle::morale_after_tests`].
    pub morale: Morale,
    /// The casualties that it carries, excess included until that is dropped.
    pub casualties: i32,
    /// See [`Battle::cohesion`].
    pub(crate) cohesion: Cohesion,
    /// See [`Battle::casualties_ever`].
    pub(crate) toll: Toll,
    /// The tests that it has failed in the breaking point now under way.
    pub(crate) failures: u8,
    /// The last enemy to cause it a casualty in the fire now being resolved.
    pub(crate) shot_by: Option<UnitId>,
    pub(crate) flags: Flags,
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct Flags: u32 {
        /// It is not yet on the table.
        const AWAITED = 1;
        const DISORDERED = 1 << 1;
        /// It is in some contact.
        const IN_MELEE = 1 << 2;
        const CHARGING = 1 << 3;
        /// It won the last round of the melee that it is still in.
        const WON = 1 << 4;
        /// It was hit, moved or fought in this game turn.
        const BUSY = 1 << 5;
        /// Guns caused it a casualty in the fire now being resolved.
        const SHELLED = 1 << 6;
        const EVER_ROUTED = 1 << 7;
        const LEFT_TABLE = 1 << 8;
        /// It has fought a round of the melee that it is still in.
        const FOUGHT = 1 << 15;
        /// Never in play: exact odds have blurred its figures.
        const BLURRED = 1 << 16;

        const ACTED = 1 << 9;
        const GAVE_CLOSING_FIRE = 1 << 10;
        const BLUNDERED_SUPPORT = 1 << 11;
        const MAY_SWEEP_ON = 1 << 12;
        /// A charge has been launched at it, whatever came of that.
        const CHARGED_AT = 1 << 13;
        const SWEPT_ON = 1 << 14;
        /// A house rule has ended its moving for this turn.
        const HALTED = 1 << 17;
        /// It is being charged in flank or rear, and has yet to respond.
        const OUTFLANKED = 1 << 18;
        /// What is forgotten when a turn ends.
        const THIS_TURN = Self::ACTED.bits()
            | Self::GAVE_CLOSING_FIRE.bits()
            | Self::BLUNDERED_SUPPORT.bits()
            | Self::MAY_SWEEP_ON.bits()
            | Self::CHARGED_AT.bits()
            | Self::SWEPT_ON.bits()
            | Self::HALTED.bits();
    }
}

impl Troops {
    pub(super) fn new(scenario: &Scenario, unit: &Unit) -> Self {
        let mut flags = Flags::empty();
        flags.set(Flags::AWAITED, scenario[unit.brigade].is_late());
        flags.set(Flags::DISORDERED, unit.disordered);
        flags.set(Flags::EVER_ROUTED, unit.morale == Morale::Routed);
        Self {
            footprint: unit.footprint(&scenario.rules, unit.pose, unit.formation),
            formation: unit.formation,
            morale: unit.morale,
            casualties: unit.casualties,
            cohesion: Cohesion::new(unit.profile.cohesion - unit.cohesion_lost),
            toll: Toll::new(unit.casualties),
            failures: 0,
            shot_by: None,
            flags,
        }
    }

    /// Whether it is on the table and not routed, so that it takes up room and is someone's enemy.
    #[inline]
    pub fn is_standing(&self) -> bool {
        self.morale < Morale::Routed && !self.is_awaited()
    }

    #[inline]
    pub fn is_awaited(&self) -> bool {
        self.flags.contains(Flags::AWAITED)
    }

    #[inline]
    pub fn is_disordered(&self) -> bool {
        self.flags.contains(Flags::DISORDERED)
    }

    /// Its casualties above the stamina of `profile`.
    #[inline]
    pub fn excess(&self, profile: &Profile) -> i32 {
        (self.casualties - profile.stamina).max(0)
    }

    /// Whether it is steady and not disordered.
    #[inline]
    pub fn is_in_good_order(&self) -> bool {
        self.morale == Morale::Steady && !self.is_disordered()
    }

    /// Whether it is a square that cavalry will not close with.
    #[inline]
    pub fn is_firm_square(&self) -> bool {
        self.formation == Formation::Square && self.is_in_good_order()
    }

    /// Whether it shares an edge with an enemy.
    #[inline]
    pub fn is_in_melee(&self) -> bool {
        self.flags.contains(Flags::IN_MELEE)
    }

    #[inline]
    pub fn is_charging(&self) -> bool {
        self.flags.contains(Flags::CHARGING)
    }

    /// Whether it has had its initiative or its order in this turn.
    #[inline]
    pub fn has_acted(&self) -> bool {
        self.flags.contains(Flags::ACTED)
    }
}

/// A unit somewhere that it is, or might be: what a rule needs to judge a step yet to be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placed {
    pub unit: UnitId,
    /// The ground that it would cover.
    pub footprint: Footprint,
    pub formation: Formation,
}

impl Placed {
    /// The same unit and formation at `footprint`.
    #[inline]
    pub fn at(&self, footprint: Footprint) -> Self {
        Self { footprint, ..*self }
    }
}

impl Battle {
    /// A unit where it is.
    #[inline]
    pub fn placed(&self, unit: UnitId) -> Placed {
        Placed { unit, footprint: self[unit].footprint, formation: self[unit].formation }
    }

    #[inline]
    pub fn is_of_broken_brigade(&self, unit: UnitId) -> bool {
        self.state.is_broken(self.scenario[unit].brigade)
    }
}
