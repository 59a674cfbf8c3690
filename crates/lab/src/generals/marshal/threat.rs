//! What one unit could do to another in its next turn, if that stayed where it is.

use super::field::Field;
use super::piece::{Bearing, Piece};
use engine::scenario::UnitId;

/// What it can expect to gain, by either means.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Threat {
    pub fire: f64,
    pub charge: f64,
}

impl Field<'_> {
    #[inline(always)]
    pub fn threat(&self, unit: &Piece, target: &Piece, bearing: Bearing) -> Threat {
        let (Bearing { gap, is_facing, face }, weights) = (bearing, self.weights);
        let first = if gap <= unit.initiative_range { 1.0 } else { unit.steps[0] };
        let volley = |range| self.volley(unit, target, face, range);
        let mut threat = Threat::default();

        if unit.ranges.is_some() {
            let now = unit.range_at(gap).filter(|_| is_facing);
            threat.fire = now.map_or(0.0, volley);
            let after = |steps: f64| unit.range_at(gap - steps * unit.one_move);
            let (range, chance) = match after(1.0) {
                None => (after(2.0), unit.steps[1] * weights.two_steps_to_fire),
                range => (range, first * weights.one_step_to_fire),
            };
            if let Some(range) = range.filter(|&it| self.fires_after_moving && Some(it) != now) {
                threat.fire += chance * (volley(range) - threat.fire).max(0.0);
            }
        }
        if unit.may_charge && gap < 2.0 * unit.one_move {
            let is_direct = is_facing && gap < unit.one_move;
            let chance = if is_direct { first } else { unit.steps[1] * weights.run_up };
            let gain = self.charge(unit, target, face, None).gain;
            threat.charge = chance * (gain + weights.charge_doubt).max(0.0);
        }
        threat
    }

    /// The most that `unit` threatens any one enemy with.
    pub fn best_threat(&self, unit: UnitId) -> f64 {
        let me = self.piece(unit);
        let near = self.battle.enemies_in(unit, me.placed.footprint.reach(me.reach()));
        let each = near
            .filter(|(_, it)| {
                !it.is_in_melee() && me.placed.footprint.is_within(&it.footprint, me.reach())
            })
            .map(|(enemy, _)| {
                let enemy = self.piece(enemy);
                let Threat { fire, charge } = self.threat(me, enemy, me.bearings(enemy)[0]);
                fire.max(charge)
            });
        each.fold(0.0, f64::max)
    }
}
