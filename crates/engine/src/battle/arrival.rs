//! Putting units on the table: reinforcements, and routers that have halted.

use std::f64::consts::TAU;

use super::troops::Flags;
use super::{Battle, Check, Event, Gait, Placed, Purpose, Roll, Table};
use crate::geometry::{Cm, Point, Pose};
use crate::scenario::{BrigadeId, UnitId};

impl Battle {
    /// Brings on the active side's units that are due. One with no room at all waits another turn.
    pub(super) fn bring_on_reinforcements<T: Table>(
        &mut self,
        table: &mut T,
    ) -> Result<(), T::Stop> {
        for id in self.scenario.brigades_of(self.state.active) {
            if !self.has_come(table, id)? {
                continue;
            }
            for unit in self.scenario.units_in(id) {
                if let Ok(place) = self.state.reinforcements.binary_search(&unit)
                    && let Some(pose) = self.nearest_free_ground(&self.placed(unit))
                {
                    self.state.reinforcements.remove(place);
                    self.relocate(table, unit, pose, Gait::Placement);
                    self.flag(unit, Flags::AWAITED, false);
                }
            }
            let leader = &mut self.state.leaders[self.scenario[id].commander.index()];
            if !std::mem::replace(&mut leader.present, true) {
                table.tell(self, Event::Arrived(id));
            }
        }
        Ok(())
    }

    /// Whether a brigade has reached the field, for which it may have to roll now.
    fn has_come<T: Table>(&mut self, table: &mut T, id: BrigadeId) -> Result<bool, T::Stop> {
        let (brigade, turn) = (&self.scenario[id], self.state.turn);
        let is_awaited = self.state.commander_at(brigade.commander).is_none();
        match brigade.roll_to_arrive(turn) {
            Some(need) if is_awaited && brigade.arrives <= turn => {
                let leading = UnitId(brigade.units.start);
                self.passes(table, &Roll::new(Purpose::Arrival, leading, Check::new(need)))
            }
            _ => Ok(brigade.arrives <= turn),
        }
    }

    /// The nearest place with the same facing that has room and keeps off the enemy.
    ///
    /// The search goes in widening rings from the unit's rear, so it turns with the table.
    pub(super) fn nearest_free_ground(&self, placed: &Placed) -> Option<Pose> {
        const SPOKES: u8 = 16;
        let (pose, keep_off) = (placed.footprint.pose, self.rules().movement.keep_off);
        let radii = std::iter::successors(Some(0.5), |radius: &Cm| Some(radius * 1.1 + 0.5));
        let rings =
            radii.take_while(|&radius| radius < self.scenario.table.length()).flat_map(|radius| {
                (0..SPOKES).map(move |spoke| {
                    let (sin, cos) = libm::sincos(TAU * f64::from(spoke) / f64::from(SPOKES));
                    Pose { at: pose.world(Point::new(sin, -cos) * radius), ..pose }
                })
            });
        std::iter::once(pose).chain(rings).find(|&pose| {
            let there = placed.at(placed.footprint.placed(pose));
            self.may_stand(&there).is_ok()
                && !self.is_enemy_within(placed.unit, &there.footprint, keep_off)
        })
    }
}
