//! A battle as it is set up: validated, immutable, and in centimetres.

mod arena;
mod armies;
mod built_in;
mod compiled;
mod ground;
mod idle;
mod ids;
mod index;
pub mod keys;
mod labels;
mod measured;
mod paths;
mod placement;
mod read;
mod sketch;
mod unit;
mod write;

use std::ops::{Index, Range};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

pub use arena::{Arena, Footing};
pub use built_in::BUILT_IN_SCENARIOS;
pub use ids::{BrigadeId, CommanderId, PerSide, SideId, UnitId};
pub use index::RuleIndex;
pub use keys::NewStance;
pub use read::MAX_UNITS;
pub use sketch::Sketch;

use crate::cache::Cache;
use crate::geometry::{Footprint, Point, Polygon, Pose};
use crate::rules::{Formation, GroundId, Morale, Profile, Rules, Size, TerrainKind, words};

/// A table, two armies and the rules that they fight under.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub name: String,
    /// A few lines that set the scene; may be empty.
    pub briefing: String,
    /// The north-east corner; the south-west is the origin.
    pub table: Point,
    /// The number of game turns; at least 1.
    pub turns: u16,
    pub tags: Vec<String>,
    /// Who moves first, unless a die decides.
    pub first: Option<SideId>,
    /// Who wins when objectives are level.
    pub holder: Option<SideId>,
    pub rules: Rules,
    pub terrain: Vec<Terrain>,
    pub objectives: Vec<Objective>,
    pub sides: PerSide<Side>,
    /// In the order of the file.
    pub brigades: Vec<Brigade>,
    /// The generals and the brigades' commanders.
    pub commanders: Vec<Commander>,
    /// In the order of the file, so each side's and each brigade's are together.
    pub units: Vec<Unit>,
    pub(crate) labels: Cache<labels::Labels>,
    pub(crate) rule_index: Cache<RuleIndex>,
    pub(crate) arena: Cache<Arc<Arena>>,
    pub(crate) measured: Cache<Arc<Self>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// What maps call it, if anything.
    pub name: Option<String>,
    /// Its kind among the rules in force, which gives its figures.
    pub ground: GroundId,
    /// The built-in kind that it is, or is based on.
    pub kind: TerrainKind,
    /// A trench's level, from 1 to 8; 0 for other kinds.
    pub level: u8,
    pub outline: Polygon,
}

/// A place worth holding.
#[derive(Clone, Debug, PartialEq)]
pub struct Objective {
    pub name: String,
    pub at: Point,
    /// What it counts for at nightfall; at least 1.
    pub worth: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub name: String,
    /// For its own player's eyes; may be empty.
    pub briefing: String,
    /// Never the enemy's.
    pub colour: Colour,
    /// The percentage of its units whose loss breaks it, if that is not as the rules have it.
    pub break_point: Option<i32>,
    /// The table edge that it flees to.
    pub edge: Edge,
    pub general: Option<CommanderId>,
    /// Words for house rules to test.
    pub tags: Vec<String>,
    /// The indices of its units; never empty.
    pub units: Range<u16>,
}

words! {
    /// What a side is drawn in.
    pub enum Colour {
        Blue,
        Red,
        Green,
        Grey,
        Yellow,
        Orange,
        Purple,
        Brown,
        Black,
    }
}

impl Colour {
    /// Those of two sides that name none.
    pub const USUAL: PerSide<Self> = PerSide([Self::Blue, Self::Red]);

    /// Those that are `named`, and else the usual ones. A side whose usual one is taken has the other.
    pub fn of_sides(named: PerSide<Option<Self>>) -> PerSide<Self> {
        PerSide::from_fn(|side| {
            let is_taken = named[side.enemy()] == Some(Self::USUAL[side]);
            named[side].unwrap_or(Self::USUAL[if is_taken { side.enemy() } else { side }])
        })
    }
}

words! {
    /// The edges of the table, clockwise.
    pub enum Edge {
        /// Where y is greatest.
        North,
        /// Where x is greatest.
        East,
        /// Where y is 0.
        South,
        /// Where x is 0.
        West,
    }
}

impl Edge {
    /// The way off the table over this edge.
    pub fn outward(self) -> Point {
        match self {
            Self::North => Point::Y,
            Self::East => Point::X,
            Self::South => Point::NEG_Y,
            Self::West => Point::NEG_X,
        }
    }
}

/// Units under one commander, which break together.
#[derive(Clone, Debug, PartialEq)]
pub struct Brigade {
    pub name: String,
    pub side: SideId,
    pub commander: CommanderId,
    /// What a computer general does with it at first.
    pub stance: Stance,
    pub later: Option<NewStance>,
    /// The game turn on which it appears, or first rolls to.
    pub arrives: u16,
    /// What a d6 must show to bring it on, in each turn from that. The last holds for all later
    /// turns, and if there are none it needs no roll.
    pub arrival_roll: Vec<i32>,
    /// Words for house rules to test.
    pub tags: Vec<String>,
    /// The indices of its units; never empty.
    pub units: Range<u16>,
}

impl Brigade {
    /// Whether it starts off the table.
    pub fn is_late(&self) -> bool {
        self.arrives > 1 || self.roll_to_arrive(1).is_some()
    }

    /// What it must roll in `turn`, in which it is due, unless it is sure to come.
    pub fn roll_to_arrive(&self, turn: u16) -> Option<i32> {
        let waited = usize::from(turn.saturating_sub(self.arrives));
        let need = self.arrival_roll.get(waited).or(self.arrival_roll.last());
        need.copied().filter(|&need| need > 1)
    }

    /// When it comes, as in "on turn 3" or "from turn 3, on a roll of 5+, then 4+".
    pub fn arrival(&self) -> String {
        let need = |&need: &i32| if need > 1 { format!("{need}+") } else { "for certain".into() };
        match Vec::from_iter(self.arrival_roll.iter().map(need)).join(", then ") {
            rolls if self.roll_to_arrive(self.arrives).is_some() => {
                format!("from turn {}, on a roll of {rolls}", self.arrives)
            }
            _ => format!("on turn {}", self.arrives),
        }
    }

    #[inline]
    pub fn stance_in(&self, turn: u16) -> Stance {
        self.later.as_ref().filter(|it| it.turn <= turn).map_or(self.stance, |it| it.stance)
    }
}

words! {
    /// A brigade's standing orders, for computer generals.
    #[derive(Default)]
    pub enum Stance {
        /// Go for the enemy and the objectives.
        #[default]
        Attack,
        /// Keep this ground.
        Hold,
        /// Wait until needed.
        Reserve,
    }
}

/// A general, or the commander of a brigade.
#[derive(Clone, Debug, PartialEq)]
pub struct Commander {
    pub name: String,
    pub side: SideId,
    /// His brigade; a general has none, and may order any unit.
    pub brigade: Option<BrigadeId>,
    /// The base of his command checks.
    pub staff: i32,
    /// Added to his brigade's shock tests.
    pub offence: i32,
    /// Words for house rules to test.
    pub tags: Vec<String>,
    pub at: Point,
}

/// A unit as it starts the battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    /// What it is called; unique in the scenario.
    pub name: String,
    pub troop_type: String,
    pub side: SideId,
    pub brigade: BrigadeId,
    /// Its type's figures, with its own changes.
    pub profile: Profile,
    /// How wide it is for its kind.
    pub size: Size,
    /// Its strength, for reports.
    pub men: u32,
    /// Its own tags, without those of its brigade and side.
    pub tags: Vec<String>,
    pub pose: Pose,
    /// The compass bearing that `pose` was made from, kept so that it is written back exactly.
    pub bearing: f64,
    /// How it starts; one that its profile allows.
    pub formation: Formation,
    /// Its morale; never steady with casualties at stamina, and never routed for guns.
    pub morale: Morale,
    /// From 0 to its stamina.
    pub casualties: i32,
    pub disordered: bool,
    /// From 0 to its cohesion.
    pub cohesion_lost: i32,
}

impl Unit {
    /// The ground that it covers at `pose` in `formation`.
    pub fn footprint(&self, rules: &Rules, pose: Pose, formation: Formation) -> Footprint {
        let [width, depth] = rules.movement.dimensions(self.profile.arm, formation, self.size);
        Footprint::new(pose, width, depth)
    }
}

impl Scenario {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn side_name(&self, side: SideId) -> &str {
        &self.sides[side].name
    }

    pub fn colours(&self) -> PerSide<Colour> {
        PerSide::from_fn(|side| self.sides[side].colour)
    }

    /// The percentage of its units whose loss breaks `side`.
    pub fn break_point(&self, side: SideId) -> i32 {
        self.sides[side].break_point.unwrap_or(self.rules.victory.army_percent)
    }

    /// The worth of the objectives that `side` has among their `holders`.
    pub fn worth_held(&self, holders: &[Option<SideId>], side: SideId) -> u32 {
        let held = self.objectives.iter().zip(holders).filter(|&(_, &it)| it == Some(side));
        held.map(|(objective, _)| u32::from(objective.worth)).sum()
    }

    /// Whether objectives are counted by their worth, and not only by their number.
    pub fn has_weighted_objectives(&self) -> bool {
        self.objectives.iter().any(|it| it.worth > 1)
    }

    /// Every unit, in the order of the file.
    pub fn unit_ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        (0..self.units.len() as u16).map(UnitId)
    }

    #[inline]
    pub fn units_of(
        &self,
        side: SideId,
    ) -> impl DoubleEndedIterator<Item = UnitId> + Clone + use<> {
        self.sides[side].units.clone().map(UnitId)
    }

    #[inline]
    pub fn units_in(&self, id: BrigadeId) -> impl Iterator<Item = UnitId> + Clone + use<> {
        self[id].units.clone().map(UnitId)
    }

    /// The units that a commander may order: his brigade's, or a general's whole army.
    pub fn units_under(&self, id: CommanderId) -> impl Iterator<Item = UnitId> + Clone + use<> {
        let Commander { side, brigade, .. } = self[id];
        brigade.map_or(&self.sides[side].units, |it| &self[it].units).clone().map(UnitId)
    }

    pub fn brigades_of(&self, side: SideId) -> impl Iterator<Item = BrigadeId> + Clone + use<> {
        span(&self.brigades, side, |it| it.side).map(BrigadeId)
    }

    /// The commanders of a side, its general among them.
    pub fn commanders_of(
        &self,
        side: SideId,
    ) -> impl DoubleEndedIterator<Item = CommanderId> + Clone + use<> {
        span(&self.commanders, side, |it| it.side).map(CommanderId)
    }
}

/// The places of those of `all` that are of `side`. The first side's all come first.
fn span<T>(all: &[T], side: SideId, side_of: impl Fn(&T) -> SideId) -> Range<u16> {
    let second = all.partition_point(|it| side_of(it) == SideId::A) as u16;
    if side == SideId::A { 0..second } else { second..all.len() as u16 }
}

macro_rules! index_by {
    ($($id:ty => $list:ident: $item:ty),*) => {$(
        impl Index<$id> for Scenario {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        }
    )*};
}

index_by!(UnitId => units: Unit, BrigadeId => brigades: Brigade, CommanderId => commanders: Commander);

#[cfg(test)]
mod tests;
