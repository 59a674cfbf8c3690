//! How things stand, as the page draws it, and what has changed since it last looked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use crate::battle::Battle;
use crate::battle::record::Phase;
use crate::geometry::{Cm, Footprint, Point, Pose};
use crate::rules::{Formation, Morale};
use crate::scenario::{BrigadeId, CommanderId, UnitId};

/// Declares a frame and a patch to it, which has those fields that have changed.
macro_rules! frame {
    ($($field:ident: $type:ty),*) => {
        /// How things stand. Lists run in step with the scenario's, and a side is 0 or 1.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        pub struct Frame {
            pub units: Vec<UnitState>,
            $(pub $field: $type),*
        }

        /// What turns one frame into the next.
        #[derive(Debug, Default, PartialEq, Serialize)]
        pub struct Change {
            #[serde(skip_serializing_if = "BTreeMap::is_empty")]
            units: BTreeMap<usize, UnitState>,
            $(#[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>),*
        }

        impl Frame {
            /// Becomes `next`, and gives the change, if there is one.
            pub fn advance(&mut self, next: Self) -> Option<Box<Change>> {
                let units = next.units.iter().copied().enumerate();
                let change = Change {
                    units: units.filter(|&(index, unit)| unit != self.units[index]).collect(),
                    $($field: (next.$field != self.$field).then(|| next.$field.to_owned())),*
                };
                *self = next;
                (change != Change::default()).then(|| change.into())
            }
        }
    };
}

frame! {
    turn: u16,
    side: u8,
    phase: Phase,
    commanders: Vec<Option<Point>>,
    broken: Vec<bool>,
    trench_levels: Vec<u8>,
    objectives: Vec<Option<u8>>
}

/// How one unit stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct UnitState {
    #[serde(flatten)]
    pub ground: Ground,
    pub formation: Formation,
    pub morale: Morale,
    casualties: i32,
    cohesion: i32,
    disordered: bool,
    in_melee: bool,
    awaited: bool,
}

/// A footprint, which the page is given as a place, a bearing and a size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground(pub Footprint);

/// A pose as the page gives it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    at: Point,
    facing: f64,
}

impl Frame {
    pub fn of(battle: &Battle<'_>) -> Self {
        let (scenario, state) = (battle.scenario(), battle.state());
        let commanders = (0..scenario.commanders.len() as u16).map(CommanderId);
        let brigades = (0..scenario.brigades.len() as u16).map(BrigadeId);
        Self {
            turn: state.turn(),
            side: state.active() as u8,
            phase: state.phase().into(),
            units: scenario.unit_ids().map(|unit| UnitState::of(battle, unit)).collect(),
            commanders: commanders.map(|it| state.commander_at(it).map(rounded)).collect(),
            broken: brigades.map(|brigade| state.is_broken(brigade)).collect(),
            trench_levels: state.trench_levels().to_vec(),
            objectives: state.objectives().iter().map(|it| it.map(|side| side as u8)).collect(),
        }
    }
}

impl UnitState {
    fn of(battle: &Battle<'_>, unit: UnitId) -> Self {
        let troops = &battle[unit];
        Self {
            ground: Ground(troops.footprint),
            formation: troops.formation,
            morale: battle.morale_after_tests(unit),
            casualties: troops.casualties,
            cohesion: battle.cohesion(unit),
            disordered: troops.is_disordered(),
            in_melee: troops.is_in_melee(),
            awaited: troops.is_awaited(),
        }
    }
}

impl Serialize for Ground {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Shown {
            at: Point,
            facing: f64,
            width: Cm,
            depth: Cm,
        }
        let Self(footprint) = self;
        let (at, facing) = (rounded(footprint.centre()), footprint.pose.bearing());
        let facing = (facing * 100.0).round() / 100.0 % 360.0;
        Shown { at, facing, width: footprint.width(), depth: footprint.depth() }
            .serialize(serializer)
    }
}

impl From<Spot> for Pose {
    fn from(Spot { at, facing }: Spot) -> Self {
        Self::from_bearing(at, facing)
    }
}

/// A place to as many figures as a drawing needs.
pub fn rounded(point: Point) -> Point {
    (point * 1000.0).round() / 1000.0
}
