use std::fmt;

use engine::battle::Battle;
use engine::{geometry, rules, scenario};

use super::{Facade, facade};
use crate::SideId;

/// A unit of a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub(super) scenario::UnitId);

/// A brigade's commander, or a side's general.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CommanderId(pub(super) scenario::CommanderId);

/// A unit as it stands in a [`View`](crate::View).
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub(super) battle: &'a Battle,
    pub(super) id: scenario::UnitId,
}

/// A place on the table, and a facing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose(pub(super) geometry::Pose);

facade! {
    /// A branch of the army.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Arm for rules::Arm {
        /// Foot.
        Infantry,
        /// Horse.
        Cavalry,
        /// Guns.
        Artillery,
        /// Armour.
        Tank,
    }
}

facade! {
    /// How a unit is drawn up.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Formation for rules::Formation {
        /// Wide and shallow.
        Line,
        /// The column of attack.
        Column,
        /// Facing every way.
        Square,
        /// The column of march.
        March,
        /// Open order.
        Skirmish,
        /// Guns ready to fire.
        Deployed,
        /// Guns hitched to their teams.
        Limbered,
    }
}

facade! {
    /// A rung of the morale ladder, from best to worst.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Morale for rules::Morale {
        /// In good heart.
        Steady,
        /// It fights worse and cannot charge.
        Shaken,
        /// Shaken, and takes no orders.
        Retreating,
        /// In flight.
        Routed,
        /// Out of the battle.
        Eliminated,
    }
}

impl<'a> Unit<'a> {
    /// What answers call it.
    pub fn id(&self) -> UnitId {
        UnitId(self.id)
    }

    /// What the scenario calls it.
    pub fn name(&self) -> &'a str {
        &self.battle.scenario()[self.id].name
    }

    /// Whose it is.
    pub fn side(&self) -> SideId {
        SideId::of(self.battle.side(self.id))
    }

    /// The commander of its brigade.
    pub fn commander(&self) -> CommanderId {
        CommanderId(self.battle.commander_of(self.id))
    }

    /// Its branch of the army.
    pub fn arm(&self) -> Arm {
        Arm::of(self.battle.arm(self.id))
    }

    /// Where its centre is, or last was.
    pub fn pose(&self) -> Pose {
        Pose(self.battle[self.id].footprint.pose)
    }

    /// How it is drawn up.
    pub fn formation(&self) -> Formation {
        Formation::of(self.battle[self.id].formation)
    }

    /// Where it is on the ladder.
    pub fn morale(&self) -> Morale {
        Morale::of(self.battle[self.id].morale)
    }

    /// The casualties that it carries.
    pub fn casualties(&self) -> u32 {
        self.battle[self.id].casualties.unsigned_abs()
    }

    /// Whether it is disordered.
    pub fn is_disordered(&self) -> bool {
        self.battle[self.id].is_disordered()
    }

    /// Whether it has arrived, and is neither routed nor eliminated.
    pub fn is_standing(&self) -> bool {
        self.battle[self.id].is_standing()
    }
}

impl fmt::Debug for Unit<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Unit").field(&self.name()).finish()
    }
}

impl Pose {
    /// At so many centimetres east and north of the table's south-west corner, and facing so many
    /// degrees clockwise from north.
    pub fn new(at: [f64; 2], bearing: f64) -> Self {
        Self(geometry::Pose::from_bearing(at.into(), bearing))
    }

    /// The place.
    pub fn at(&self) -> [f64; 2] {
        self.0.at.into()
    }

    /// The facing.
    pub fn bearing(&self) -> f64 {
        self.0.bearing()
    }
}
