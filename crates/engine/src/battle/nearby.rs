//! Finding the units and terrain near a place, at a cost that does not grow with the battle.

use std::ops::Range;
use std::sync::Arc;

use super::{Battle, State, Troops};
use crate::geometry::{Bounds, Cm, Footprint, Grid, Point, RANK_STEP, rank, within};
use crate::scenario::{Scenario, SideId, Terrain, UnitId};

/// Where things are. It follows from the scenario and the state, and is no part of either.
#[derive(Clone, Debug)]
pub(super) struct Atlas {
    units: Grid,
    terrain: Arc<Grid>,
}

impl Atlas {
    pub fn new(scenario: &Scenario, state: &State) -> Self {
        let units = state.units.iter().map(|troops| troops.footprint.reach(0.0));
        let terrain = scenario.terrain.iter().map(|piece| *piece.outline.bounds());
        let terrain = Grid::new(scenario.table, terrain).into();
        let mut atlas = Self { units: Grid::new(scenario.table, units), terrain };
        state.units.iter().enumerate().for_each(|(unit, troops)| atlas.mind(unit, troops));
        atlas
    }

    /// Only a unit that is standing is found.
    #[inline]
    pub fn mind(&mut self, unit: usize, troops: &Troops) {
        self.units.set_hidden(unit, !troops.is_standing());
    }

    pub fn shift(&mut self, unit: usize, from: &Footprint, to: &Footprint) {
        self.units.shift(unit, &from.reach(0.0), &to.reach(0.0));
    }
}

/// Some standing units, in the order of the scenario.
pub trait Units<'b>: Iterator<Item = (UnitId, &'b Troops)> + Clone {}

impl<'b, I: Iterator<Item = (UnitId, &'b Troops)> + Clone> Units<'b> for I {}

impl Battle {
    /// The units of `side` that are [standing](Troops::is_standing).
    #[inline]
    pub fn standing(&self, side: SideId) -> impl Units<'_> {
        let troops = &self.state.units[self.span(side)];
        self.scenario.units_of(side).zip(troops).filter(|(_, troops)| troops.is_standing())
    }

    /// The standing enemies of `unit`.
    #[inline]
    pub fn enemies(&self, unit: UnitId) -> impl Units<'_> {
        self.standing(self.side(unit).enemy())
    }

    /// The standing units of `side` that may reach into `bounds`: all that do, and a few more.
    #[inline(always)]
    pub fn standing_in(&self, side: SideId, bounds: Bounds) -> impl Units<'_> {
        self.found(self.span(side), bounds)
    }

    /// Likewise the enemies of `unit`.
    #[inline(always)]
    pub fn enemies_in(&self, unit: UnitId, bounds: Bounds) -> impl Units<'_> {
        self.standing_in(self.side(unit).enemy(), bounds)
    }

    /// Likewise the friends of `unit`, itself aside.
    #[inline(always)]
    pub fn friends_in(&self, unit: UnitId, bounds: Bounds) -> impl Units<'_> {
        self.standing_in(self.side(unit), bounds).filter(move |&(friend, _)| friend != unit)
    }

    /// Likewise every unit but `unit`.
    #[inline(always)]
    pub fn others_in(&self, unit: UnitId, bounds: Bounds) -> impl Units<'_> {
        self.found(0..self.state.units.len(), bounds).filter(move |&(other, _)| other != unit)
    }

    /// The pieces of terrain whose boxes meet `bounds`, with their places in the scenario's list.
    #[inline(always)]
    pub fn terrain_in(&self, bounds: Bounds) -> impl Iterator<Item = (usize, &Terrain)> + Clone {
        let terrain = &self.scenario.terrain;
        let near = self.atlas.terrain.near(&bounds, 0..terrain.len());
        near.map(|index| (index, &terrain[index]))
            .filter(move |(_, it)| it.outline.bounds().meets(&bounds))
    }

    /// Whether an enemy is within `range` of `unit`, were it at `footprint`.
    #[inline]
    pub fn is_enemy_within(&self, unit: UnitId, footprint: &Footprint, range: Cm) -> bool {
        let mut near = self.enemies_in(unit, footprint.reach(range));
        near.any(|(_, enemy)| footprint.is_within(&enemy.footprint, range))
    }

    /// The standing units of `side` within `range` of `point`.
    pub fn standing_near(&self, side: SideId, point: Point, range: Cm) -> impl Units<'_> {
        let near = self.standing_in(side, Bounds::around([point]).grown(range));
        near.filter(move |(_, troops)| within(troops.footprint.distance_to_point(point), range))
    }

    /// The enemy nearest to `unit`, were it at `footprint`, and how far off it is.
    pub fn nearest_enemy(&self, unit: UnitId, footprint: &Footprint) -> Option<(UnitId, Cm)> {
        let likely = self.widening(2.0, |reach| {
            let (mut nearest, mut least) = (None, f64::INFINITY);
            for (enemy, troops) in self.enemies_in(unit, footprint.reach(reach)) {
                let centres = troops.footprint.centre().distance_squared(footprint.centre());
                if centres < least {
                    (nearest, least) = (Some(enemy), centres);
                }
            }
            nearest
        })?;
        // The one whose centre is nearest sets a bound that few others come within.
        let mut nearest = (likely, footprint.distance(&self[likely].footprint));
        let key = |(enemy, gap): (UnitId, Cm)| {
            (rank(gap), rank(self[enemy].footprint.centre().distance(footprint.centre())), enemy)
        };
        for (enemy, troops) in self.enemies_in(unit, footprint.reach(nearest.1 + RANK_STEP)) {
            if enemy != likely
                && !footprint.is_surely_beyond(&troops.footprint, nearest.1 + RANK_STEP)
            {
                let next = (enemy, footprint.distance(&troops.footprint));
                if next.1 < nearest.1 + RANK_STEP && key(next) < key(nearest) {
                    nearest = next;
                }
            }
        }
        Some(nearest)
    }

    /// What `search` first finds as its reach is doubled, from so many `moves` of infantry until that
    /// is surely enough for the table.
    #[inline]
    pub fn widening<T>(&self, moves: f64, mut search: impl FnMut(Cm) -> Option<T>) -> Option<T> {
        let mut reach = moves * self.rules().movement.infantry;
        loop {
            let found = search(reach);
            if found.is_some() || reach >= 3.0 * self.scenario.table.element_sum() {
                return found;
            }
            reach *= 2.0;
        }
    }

    /// A key that sorts units by how near they are to `from`, the same however the table is turned.
    pub fn nearness(&self, from: &Footprint, unit: UnitId) -> (i64, i64) {
        let footprint = &self[unit].footprint;
        (rank(from.distance(footprint)), rank(from.centre().distance(footprint.centre())))
    }

    #[inline(always)]
    fn found(&self, units: Range<usize>, bounds: Bounds) -> impl Units<'_> {
        let near = self.atlas.units.near(&bounds, units);
        near.map(|index| (UnitId(index as u16), &self.state.units[index]))
    }

    #[inline(always)]
    fn span(&self, side: SideId) -> Range<usize> {
        let units = &self.scenario.sides[side].units;
        units.start.into()..units.end.into()
    }
}
