use std::fmt;

use engine::battle::Battle;
use engine::{geometry, rules, scenario};

use super::commander::CommanderId;
use super::{Facade, displayed, facade};
use crate::SideId;

/// A unit of a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub(crate) scenario::UnitId);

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

displayed!(Arm, Formation, Morale);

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

    /// The name of its troop type.
    pub fn troop_type(&self) -> &'a str {
        &self.battle.scenario()[self.id].troop_type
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

    /// The casualties at which it is shaken, under the rules in force.
    pub fn stamina(&self) -> u32 {
        self.battle.profile(self.id).stamina.unsigned_abs()
    }

    /// The cohesion that it has left.
    pub fn cohesion(&self) -> u32 {
        self.battle.cohesion(self.id).unsigned_abs()
    }

    /// The cohesion that it has when fresh.
    pub fn full_cohesion(&self) -> u32 {
        self.battle.profile(self.id).cohesion.unsigned_abs()
    }

    /// Whether it touches an enemy.
    pub fn is_in_melee(&self) -> bool {
        self.battle[self.id].is_in_melee()
    }

    /// Whether it has had its initiative or its order in this turn.
    pub fn has_acted(&self) -> bool {
        self.battle[self.id].has_acted()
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

    /// At a place, and facing along `forward`, unless that has no length.
    pub fn along(at: [f64; 2], forward: [f64; 2]) -> Option<Self> {
        // One that came from another pose must be kept to the last bit.
        let forward = geometry::Point::from(forward);
        let is_unit = (forward.length_squared() - 1.0).abs() < 1e-12;
        let forward = if is_unit { forward } else { forward.try_normalize()? };
        Some(Self(geometry::Pose { at: at.into(), forward }))
    }

    /// The facing, as a vector of length 1 with east and north in it.
    pub fn forward(&self) -> [f64; 2] {
        self.0.forward.into()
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
