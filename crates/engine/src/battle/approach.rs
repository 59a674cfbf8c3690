//! Whether a charge can be made, and where it ends.

use smallvec::SmallVec;

use super::house::Situation;
use super::refusal::ensure;
use super::sight::Looking;
use super::{Battle, Placed, Refusal, Troops};
use crate::geometry::{Bounds, Cm, EPSILON, Motion, Point, Pose, Quarter, rank, within};
use crate::rules::house::{Action, Actions, Bar};
use crate::rules::{Arm, Formation, Morale};
use crate::scenario::UnitId;

/// A charge that is allowed.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    pub unit: UnitId,
    pub target: UnitId,
    /// The face of the target that it lines up on.
    pub face: Quarter,
    /// Its way there.
    pub motion: Motion,
}

impl Battle {
    /// The charge that `unit` could make on `target` from where it stands.
    pub fn direct_approach(&self, unit: UnitId, target: UnitId) -> Result<Approach, Refusal> {
        self.approach(&self.placed(unit), &self.placed(target), self[unit].footprint.nose())
    }

    /// The nearest of the charges that `unit` could make from there, and that are `wanted`.
    pub(super) fn nearest_charge(
        &self,
        unit: UnitId,
        wanted: impl Fn(&Approach) -> bool,
    ) -> Option<Approach> {
        let footprint = &self[unit].footprint;
        let near = self.enemies_in(unit, footprint.reach(self.one_move(unit)));
        let charges = near.filter_map(|(target, _)| self.direct_approach(unit, target).ok());
        charges.filter(wanted).min_by_key(|it| self.nearness(footprint, it.target))
    }

    /// The charge that `charger` could make on `target`, if the middle of its front was at `origin`
    /// when its order began.
    pub fn approach(
        &self,
        charger: &Placed,
        target: &Placed,
        origin: Point,
    ) -> Result<Approach, Refusal> {
        let (unit, from) = (charger.unit, charger.footprint);
        self.is_fit_to_charge(unit, charger.formation, || {
            Situation::of(*charger).facing(Some(*target))
        })?;
        self.is_target(unit, target.unit)?;
        ensure(from.has_in_front(&target.footprint), Refusal::NotInFront(target.unit))?;
        // Most of the charges that are tried need no exact distance.
        let distance = || from.distance(&target.footprint);
        let allowance = self.move_length(unit, charger.formation);
        if !from.is_within(&target.footprint, allowance) {
            return Err(Refusal::TooFar { distance: distance(), allowance });
        }

        let face = target.footprint.quarter_of(origin);
        let ahead_of_face = target.footprint.face(face).0.local(from.nose()).y;
        ensure(ahead_of_face >= -EPSILON, Refusal::WrongSide(target.unit))?;
        let to = self.line_up(charger, target, face).ok_or(Refusal::NoRoom(target.unit))?;
        let motion = Motion { from, to };
        if let Some(other) = self.swept_by(&motion, unit, target.unit) {
            return Err(Refusal::InTheWay(other));
        }

        if let Some(kind) = self.shelter(target, charger) {
            return Err(Refusal::Sheltered(target.unit, kind));
        }
        let going = self.going(charger, to.at);
        if let Some((_, kind)) = going.barrier() {
            return Err(Refusal::Closed(kind));
        }
        if !going.is_open() {
            let cost = going.cost(distance());
            ensure(within(cost, allowance), Refusal::SlowGoing { cost, allowance })?;
        }
        self.may_cross(charger, &motion, Actions::charging).map_err(|(_, refusal)| refusal)?;
        self.sees(charger, target, Looking::ToCharge)?;
        Ok(Approach { unit, target: target.unit, face, motion })
    }

    /// Whether `unit` would be fit to charge in `formation`.
    #[inline]
    pub fn may_charge(&self, unit: UnitId, formation: Formation) -> Result<(), Refusal> {
        self.is_fit_to_charge(unit, formation, || {
            Situation::of(Placed { formation, ..self.placed(unit) })
        })
    }

    #[inline]
    fn is_fit_to_charge(
        &self,
        unit: UnitId,
        formation: Formation,
        situation: impl Fn() -> Situation,
    ) -> Result<(), Refusal> {
        let excused = |bar| self.excuses(Action::Charge, bar, &situation);
        let is_daunted = self[unit].morale == Morale::Shaken && excused(Bar::Morale);
        self.is_at_least(unit, if is_daunted { Morale::Shaken } else { Morale::Steady })?;
        ensure(!self[unit].is_disordered() || excused(Bar::Disorder), Refusal::Disordered(unit))?;
        ensure(!self[unit].is_in_melee(), Refusal::InMelee(unit))?;
        ensure(
            !self.is_of_broken_brigade(unit) || excused(Bar::BrokenBrigade),
            Refusal::BrokenBrigade(unit),
        )?;
        let is_formed = matches!(formation, Formation::Line | Formation::Column)
            || (excused(Bar::Formation) && self.arm(unit) != Arm::Artillery);
        ensure(is_formed, Refusal::CannotCharge(unit, formation))?;
        self.permits(Actions::charging(), situation)
    }

    /// Whether `target` is a standing enemy of `unit`.
    #[inline]
    pub(crate) fn is_target(&self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        ensure(self.side(target) != self.side(unit), Refusal::NotAnEnemy(target))?;
        self.is_at_least(target, Morale::Retreating)
    }

    /// The place flush with `face` of the target that is nearest its middle and has room.
    pub(crate) fn line_up(&self, charger: &Placed, target: &Placed, face: Quarter) -> Option<Pose> {
        let (edge, length) = target.footprint.face(face);
        let at = edge.at + edge.forward * charger.footprint.depth() / 2.0;
        let centred = charger.footprint.placed(Pose { at, forward: -edge.forward });
        // Further along than this, less than half of the narrower edge would be in contact.
        let limit = length.max(centred.width()) / 2.0;
        let (way, table) = (edge.right(), self.scenario.table);

        let is_beneath = |(other, troops): (UnitId, &Troops)| {
            other != target.unit && !centred.is_surely_beyond(&troops.footprint, 0.0)
        };
        if centred.is_on(table) && !self.others_in(charger.unit, centred.reach(0.0)).any(is_beneath)
        {
            return Some(centred.pose);
        }
        let lane = centred.reach(0.0).widened(way.abs() * limit);
        let mut taken = SmallVec::<[(Cm, Cm); 8]>::new();
        for (other, troops) in self.others_in(charger.unit, lane) {
            if other != target.unit
                && centred.may_be_within(&troops.footprint, limit)
                && let Some(span) = centred.slide_span(way, &troops.footprint)
            {
                taken.push(span);
            }
        }
        let is_free = |&offset: &Cm| {
            within(offset.abs(), limit)
                && taken.iter().all(|&(start, end)| within(offset, start) || within(end, offset))
                && centred.shifted(way * offset).is_on(table)
        };
        if is_free(&0.0) {
            return Some(centred.pose);
        }
        let from_table_edges = [limit, -limit].map(|offset: Cm| {
            let inward = -way * offset.signum();
            offset - offset.signum() * centred.shifted(way * offset).room_on(table, inward)
        });
        let side = edge.local(charger.footprint.centre()).x;
        let offsets = taken.iter().flat_map(|&(start, end)| [start, end]).chain(from_table_edges);
        let best =
            offsets.filter(is_free).min_by_key(|it| (rank(it.abs()), rank((it - side).abs())));
        best.map(|offset| centred.pose.shifted(way * offset))
    }

    /// A unit that bars the ground which the charger's front would sweep.
    pub(crate) fn swept_by(&self, motion: &Motion, unit: UnitId, target: UnitId) -> Option<UnitId> {
        let ([left, right, ..], [far_left, far_right, ..]) =
            (motion.from.corners(), motion.end().corners());
        let swept = [left, right, far_right, far_left];
        for (other, troops) in self.others_in(unit, Bounds::around(swept)) {
            let lets_through = || troops.formation.is_open() && self.side(other) == self.side(unit);
            if other != target && troops.footprint.overlaps_quadrilateral(swept) && !lets_through()
            {
                return Some(other);
            }
        }
        None
    }
}
