//! All about a unit that an estimate depends on, in a few bits.

use strum::VariantArray;

use engine::battle::what_if::Extra;
use engine::battle::{Battle, Placed};
use engine::geometry::Point;
use engine::rules::{Formation, Morale, TerrainKind};
use engine::scenario::{Arena, Footing, Terrain, UnitId};

/// Casualties are told apart in so many steps up to a unit's stamina.
const WEAR_STEPS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Posture(u32);

/// Some of a posture's bits: how many lie below them, and how many they are.
#[derive(Clone, Copy)]
struct Part(u32, u32);

const FOOTING: Part = Part(0, Footing::COUNT.ilog2());
const WEAR: Part = FOOTING.next(3);
const MORALE: Part = WEAR.next(2);
const DISORDER: Part = MORALE.next(1);
const USED_UP: Part = DISORDER.next(1);
const FORMATION: Part = USED_UP.next(3);
const STAND_IN: Part = FORMATION.next(11);

impl Part {
    const fn next(self, bits: u32) -> Self {
        Self(self.0 + self.1, bits)
    }

    const fn mask(self) -> u32 {
        ((1 << self.1) - 1) << self.0
    }
}

impl Posture {
    pub const BITS: u32 = STAND_IN.next(0).0;

    /// That of a stand-in which is fresh and in the open.
    pub fn fresh_in(stand_in: UnitId, formation: Formation) -> Self {
        Self(0).with(STAND_IN, stand_in.0.into()).with(FORMATION, formation as u32)
    }

    pub fn of(battle: &Battle, arena: &Arena, unit: UnitId) -> Self {
        let (troops, stamina) = (&battle[unit], battle.scenario()[unit].profile.stamina as u32);
        let is_steady = troops.morale == Morale::Steady;
        let casualties = if is_steady { stamina.min(troops.casualties as u32) } else { stamina };
        Self::fresh_in(arena.stand_in(unit), troops.formation)
            .with(MORALE, troops.morale.min(Morale::Routed) as u32)
            .with(WEAR, casualties * stamina.min(WEAR_STEPS) / stamina)
            .with(DISORDER, troops.is_disordered().into())
            .having_used_up_rules(battle.has_used_up_a_rule(unit))
            .placed(battle, arena, &battle.placed(unit))
    }

    /// The same, were the unit to stand as `placed`.
    #[inline]
    pub fn placed(self, battle: &Battle, arena: &Arena, placed: &Placed) -> Self {
        let Footing(footing) = footing(battle, arena, placed.footprint.centre());
        self.formed(placed.formation).with(FOOTING, footing.into())
    }

    #[inline]
    pub fn formed(self, formation: Formation) -> Self {
        self.with(FORMATION, formation as u32)
    }

    /// There is room for only one bit, so a unit that has used up one rule is taken to have used up all.
    #[inline]
    pub fn having_used_up_rules(self, is_so: bool) -> Self {
        self.with(USED_UP, is_so.into())
    }

    #[inline]
    pub fn in_the_open(self) -> Self {
        self.with(FOOTING, 0)
    }

    /// With its morale and order, but no casualties.
    #[inline]
    pub fn unworn(self) -> Self {
        self.with(WEAR, 0)
    }

    #[inline]
    pub fn fresh(self) -> Self {
        self.unworn().with(MORALE, 0).with(DISORDER, 0)
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0.into()
    }

    pub fn extra(self, arena: &Arena) -> Extra {
        let unit = UnitId(self.get(STAND_IN) as u16);
        let stamina = arena.scenario[unit].profile.stamina as u32;
        Extra {
            unit,
            formation: Formation::VARIANTS[self.get(FORMATION) as usize],
            morale: Morale::VARIANTS[self.get(MORALE) as usize],
            casualties: (self.get(WEAR) * stamina).div_ceil(stamina.min(WEAR_STEPS)) as i32,
            is_disordered: self.get(DISORDER) == 1,
            has_used_up_rules: self.get(USED_UP) == 1,
            footing: Footing(self.get(FOOTING) as u8),
        }
    }

    #[inline]
    fn with(self, part: Part, value: u32) -> Self {
        Self(self.0 & !part.mask() | value << part.0)
    }

    fn get(self, part: Part) -> u32 {
        (self.0 & part.mask()) >> part.0
    }
}

/// Of the terrain at a place that bears on a fight, the piece that gives the best cover.
#[inline]
fn footing(battle: &Battle, arena: &Arena, at: Point) -> Footing {
    let grounds = &battle.rules().terrain;
    let matters = |piece: &Terrain| {
        let ground = &grounds[piece.ground];
        let is_notable = ground.save != 0 || ground.shock.abs() > 1 || piece.level > 0;
        piece.kind != TerrainKind::Water
            && (is_notable || !ground.closed_to.is_empty() || arena.reads_ground)
    };
    let piece = battle.terrain_at(at, matters).max_by_key(|(_, it)| grounds[it.ground].save);
    piece.map_or(Footing::default(), |(index, it)| {
        arena.footing(it.ground, battle.state().trench_levels()[index])
    })
}
