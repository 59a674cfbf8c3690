//! An empty table on which any two of a scenario's units can be tried against each other.

use std::sync::Arc;

use super::{
    Brigade, BrigadeId, Commander, CommanderId, Edge, Scenario, SideId, Terrain, Unit, UnitId,
};
use crate::cache::Memo;
use crate::geometry::{Cm, Point, Polygon};
use crate::rules::house::Condition;
use crate::rules::{GroundId, MAX_TABLE};

/// Half the width of a patch of terrain. Only a unit's centre has to be in it.
const PATCH: Cm = 0.1;

/// A scenario with the same rules as its owner, and a stand-in for each kind of unit.
///
/// Two units are of one kind if no rule can tell them apart. So what is found here about one holds
/// for the other, and it can be kept in `memo` for all the battles of the scenario.
pub struct Arena {
    /// None of its units is on the table until it is [staged](crate::battle::what_if::stage).
    pub scenario: Arc<Scenario>,
    pub memo: Memo,
    /// For each real unit, the first stand-in of its kind. A kind of several units has a second next.
    stand_ins: Vec<UnitId>,
    /// Each kind of terrain on the real table, with each level that it can have.
    grounds: Vec<(GroundId, u8)>,
    /// Whether any house rule asks what ground a unit is in.
    pub reads_ground: bool,
}

/// Open ground, which is the default, or one of an arena's kinds of terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footing(pub u8);

impl Footing {
    /// Further kinds of terrain count as open ground.
    pub const COUNT: usize = 16;
}

impl Scenario {
    #[inline]
    pub fn arena(&self) -> &Arc<Arena> {
        self.arena.get(|| Arena::new(self).into())
    }
}

impl Arena {
    fn new(real: &Scenario) -> Self {
        let kinds = kinds(real);
        let (mut models, mut stand_ins) = (Vec::new(), vec![UnitId(0); real.units.len()]);
        for kind in &kinds {
            kind.iter().for_each(|unit| stand_ins[unit.index()] = UnitId(models.len() as u16));
            models.extend(kind.iter().take(2));
        }
        let levels = |it: &Terrain| it.level.min(1)..=it.level;
        let mut grounds = Vec::from_iter(
            real.terrain.iter().flat_map(|it| levels(it).map(|level| (it.ground, level))),
        );
        grounds.sort_unstable();
        grounds.dedup();
        grounds.truncate(Footing::COUNT - 1);
        let is_of_ground = |it: &Condition| matches!(it, Condition::Terrain(_));
        let mut mentioned = real.rules.house_rules.iter().flat_map(|it| it.mentions().conditions);
        let mut arena = Self {
            scenario: Arc::new(with_only(real, &models)),
            memo: Memo::with_room_for(256 * kinds.len().pow(2)),
            stand_ins,
            grounds,
            reads_ground: mentioned.any(is_of_ground),
        };
        let terrain = arena.patches();
        Arc::get_mut(&mut arena.scenario).expect("it is not yet shared").terrain = terrain;
        arena
    }

    #[inline]
    pub fn stand_in(&self, unit: UnitId) -> UnitId {
        self.stand_ins[unit.index()]
    }

    /// That of a unit in such `ground`, whose `level` is 0 unless it is a trench.
    #[inline]
    pub fn footing(&self, ground: GroundId, level: u8) -> Footing {
        let place = self.grounds.iter().position(|&it| it == (ground, level));
        Footing(place.map_or(0, |it| it as u8 + 1))
    }

    /// A place that has the `target`'s footing, with the `attacker`'s all the way south of it.
    pub fn spot(&self, attacker: Footing, target: Footing) -> Point {
        let count = self.grounds.len() + 1;
        let lane = usize::from(attacker.0) * count + usize::from(target.0);
        MAX_TABLE * Point::new(0.25 + 0.5 * lane as f64 / count.pow(2) as f64, 0.5)
    }

    fn patches(&self) -> Vec<Terrain> {
        let all = (0..=self.grounds.len() as u8).map(Footing);
        let attackers = all.clone().filter(|&it| self.reads_ground || it == Footing::default());
        let lanes = attackers.flat_map(|attacker| all.clone().map(move |it| (attacker, it)));
        let patches = lanes.flat_map(|(attacker, target)| {
            let Point { x, y } = self.spot(attacker, target);
            let patch = |Footing(footing), south: Cm, north: Cm| {
                let (ground, level) = self.grounds[usize::from(footing.checked_sub(1)?)];
                let (west, east) = (x - PATCH, x + PATCH);
                let corners = [[west, south], [east, south], [east, north], [west, north]];
                let outline = Polygon::new(corners.map(Point::from).into());
                let kind = self.scenario.rules.terrain.kind(ground);
                Some(Terrain { name: None, ground, kind, level, outline })
            };
            [patch(attacker, 0.0, y - 2.0 * PATCH), patch(target, y - PATCH, y + PATCH)]
        });
        patches.flatten().collect()
    }
}

/// The units of each kind, the first side's kinds first.
fn kinds(real: &Scenario) -> Vec<Vec<UnitId>> {
    let mentions = Vec::from_iter(real.rules.house_rules.iter().map(|it| it.mentions()));
    let marks = |unit: UnitId| {
        let commander = real[real[unit].brigade].commander;
        let answers = mentions.iter().flat_map(|it| {
            let of_unit = it.conditions.iter().map(move |it| real.settles(unit, it));
            of_unit
                .chain(it.distinctions.iter().map(move |it| real.settles_commander(commander, it)))
        });
        let Unit { side, profile, .. } = real[unit];
        let may_shock = profile.shocks() || !mentions.is_empty();
        (side, profile, may_shock.then_some(real[commander].offence), Vec::from_iter(answers))
    };
    let mut kinds = Vec::<(_, Vec<_>)>::new();
    for unit in real.unit_ids() {
        let marks = marks(unit);
        match kinds.iter_mut().find(|(known, _)| *known == marks) {
            Some((_, units)) => units.push(unit),
            None => kinds.push((marks, vec![unit])),
        }
    }
    kinds.into_iter().map(|(_, units)| units).collect()
}

/// `real` on an empty table with only these `units`, each yet to arrive in a brigade of its own.
fn with_only(real: &Scenario, units: &[UnitId]) -> Scenario {
    let mut arena = Scenario {
        table: Point::splat(MAX_TABLE),
        terrain: Vec::new(),
        objectives: Vec::new(),
        brigades: Vec::new(),
        commanders: Vec::new(),
        units: Vec::new(),
        ..real.clone()
    };
    for side in SideId::BOTH {
        // Either side may be staged on the south, so both flee to one flank.
        arena.sides[side].edge = Edge::East;
        let first = arena.units.len() as u16;
        if let Some(general) = real.sides[side].general {
            arena.sides[side].general = Some(CommanderId(arena.commanders.len() as u16));
            arena.commanders.push(real[general].clone());
        }
        for unit in units.iter().map(|&it| &real[it]).filter(|it| it.side == side) {
            let (place, model) = (arena.units.len() as u16, &real[unit.brigade]);
            let (brigade, commander) =
                (BrigadeId(place), CommanderId(arena.commanders.len() as u16));
            let units = place..place + 1;
            arena.brigades.push(Brigade { commander, arrives: u16::MAX, units, ..model.clone() });
            arena
                .commanders
                .push(Commander { brigade: Some(brigade), ..real[model.commander].clone() });
            arena.units.push(Unit { brigade, ..unit.clone() });
        }
        arena.sides[side].units = first..arena.units.len() as u16;
    }
    arena
}
