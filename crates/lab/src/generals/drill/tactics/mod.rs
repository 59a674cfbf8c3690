//! What one unit wants to do, given its brigade's mission.

mod arms;
mod attack;
mod defence;
mod march;
mod spacing;

use super::mission::Mission;
use crate::generals::stance;
use engine::battle::{Battle, Placed, Steps};
use engine::geometry::{Cm, Footprint, Point};
use engine::rules::{Arm, Morale};
use engine::scenario::{SideId, UnitId};

/// A unit's view of its own situation.
pub(super) struct Tactics<'a> {
    battle: &'a Battle,
    me: Placed,
    mission: Mission,
    /// Where the units that move before it in the same order mean to be.
    planned: &'a [(UnitId, Footprint)],
    /// The nearest enemy.
    enemy: UnitId,
    gap: Cm,
    /// One move of infantry, his yardstick.
    pace: Cm,
}

impl<'a> Tactics<'a> {
    /// `None` if there is no enemy on the table and nowhere to go.
    pub fn new(
        battle: &'a Battle,
        unit: UnitId,
        mission: Mission,
        planned: &'a [(UnitId, Footprint)],
    ) -> Option<Self> {
        let me = battle.placed(unit);
        let (enemy, gap) = match (battle.nearest_enemy(unit, &me.footprint), mission) {
            (Some(nearest), _) => nearest,
            (None, Mission::Advance { .. }) => (unit, f64::INFINITY),
            (None, _) => return None,
        };
        let pace = battle.rules().movement.infantry;
        Some(Self { battle, me, mission, planned, enemy, gap, pace })
    }

    /// Its steps, unless it is content where it is.
    pub fn steps(&self) -> Option<Steps> {
        match self.battle.arm(self.me.unit) {
            Arm::Infantry | Arm::Tank => self.foot(),
            Arm::Cavalry => self.horse(),
            Arm::Artillery => self.guns(),
        }
    }

    /// The enemy cavalry that is fit to charge it within so many `moves`.
    fn horse_within(&self, moves: f64) -> impl Iterator<Item = &Footprint> {
        let reach = moves * self.battle.rules().movement.cavalry;
        let enemies = self.battle.enemies_in(self.me.unit, self.me.footprint.reach(reach));
        let horse = enemies.filter(move |&(enemy, troops)| {
            self.battle.arm(enemy) == Arm::Cavalry
                && self.battle.may_charge(enemy, troops.formation).is_ok()
                && troops.footprint.is_within(&self.me.footprint, reach)
                && troops.footprint.has_in_front(&self.me.footprint)
        });
        horse.map(|(_, troops)| &troops.footprint)
    }

    /// Whether `side` has steady infantry near enough to make a square at `ground` pay for it.
    fn is_foot_at_hand(&self, side: SideId, ground: &Footprint) -> bool {
        let (battle, range) = (self.battle, 1.5 * self.pace);
        battle.standing_in(side, ground.reach(range)).any(|(unit, troops)| {
            battle.arm(unit) == Arm::Infantry
                && troops.morale == Morale::Steady
                && troops.footprint.is_within(ground, range)
        })
    }

    fn side(&self) -> SideId {
        self.battle.side(self.me.unit)
    }

    /// The way that its brigade was drawn up to face.
    fn front(&self) -> Point {
        stance::front_of(self.battle.scenario(), self.battle.scenario()[self.me.unit].brigade)
    }

    fn enemy_footprint(&self) -> &Footprint {
        &self.battle[self.enemy].footprint
    }

    fn is_fit(&self) -> bool {
        self.battle[self.me.unit].morale == Morale::Steady
            && !matches!(self.mission, Mission::Withdraw)
    }

    fn is_sheltered(&self) -> bool {
        self.battle.cover(self.me.unit).is_some_and(|(bonus, _)| bonus > 0)
    }

    fn is_on_objective(&self) -> bool {
        let range = self.battle.rules().victory.objective_range;
        self.battle
            .scenario()
            .objectives
            .iter()
            .any(|it| self.me.footprint.distance_to_point(it.at) <= range)
    }
}
