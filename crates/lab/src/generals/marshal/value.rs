//! What it is worth to a unit to end its move in a place, or to make a charge.

use super::estimate::Trial;
use super::field::Field;
use super::outlook::{Foe, Outlook};
use super::piece::{Bearing, Piece, Threat};
use super::plan::Script;
use engine::battle::{Approach, Placed};
use engine::geometry::{Cm, Quarter};
use engine::rules::house::Range;
use engine::scenario::UnitId;

/// The value of a place, with the unit's volley apart, since that is only a guess until the rules
/// have been asked what it can see.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub volley: f64,
    pub rest: f64,
    /// What an ordered advance to there risks from support charges.
    pub ambush: f64,
}

impl Outlook<'_> {
    /// For the unit as `me`, as if there were no enemy `ignored`.
    pub fn value(&self, me: &Piece, ignored: Option<UnitId>) -> Value {
        let (field, weights) = (self.field, self.field.weights);
        let (mut chance, mut danger, mut ambush) = (Threat::default(), 0.0, 0.0);
        let mut from_target = 0.0;
let (mut nearest, mut target) = (f64::INFINITY, None::<(&Foe<'_>, Bearing)>);
        for foe in self.foes.iter().filter(|it| Some(it.piece.placed.unit) != ignored) {
            let [ours, theirs] = me.bearings(foe.piece);
            let Threat { fire, charge } = field.threat(me, foe.piece, ours);
            chance = Threat { fire: chance.fire.max(fire), charge: chance.charge.max(charge) };
            let threat = field.threat(foe.piece, me, theirs);
            let his = foe.vigour * foe.danger(field, me, threat, theirs.gap) / (1.0 + weights.suppression_by_friends * foe.firers);
danger += his;
            if foe.may_support && theirs.is_facing && theirs.gap < foe.piece.one_move {
                ambush += threat.charge + weights.ambush_delay;
            }
            if ours.is_facing && !foe.is_in_melee && target.is_none_or(|(_, it)| ours.gap < it.gap)
            {
                target = Some((foe, ours));
from_target = his;
            }
            nearest = nearest.min(ours.gap);
        }
        let volley = target.map_or(0.0, |(foe, it)| self.volley(me, foe.piece, it.face, it.gap));
        if volley > 0.0 { danger -= weights.suppression * from_target; }
let next_charge =
            if self.is_horse { weights.next_horse_charge } else { weights.next_charge };
        let rest = weights.next_volley * chance.fire + next_charge * chance.charge
            - self.caution * danger * (1.0 + weights.piling_up * danger)
            + self.company(me, (1.5 - 0.5 * nearest / field.pace).clamp(0.0, 1.0))
            + self.errand(me);
        Value { volley, rest, ambush: weights.ambush * ambush }
    }

    /// The worth of the volley that the rules give `me`.
    pub fn true_volley(&self, me: &Piece) -> f64 {
        let volley = me.ranges.and_then(|_| self.field.battle.fire_targets_from(me.placed).next());
        volley.map_or(0.0, |volley| {
            let target = self.field.piece(volley.target);
            let face = target.placed.footprint.quarter_of(me.placed.footprint.nose());
            self.volley(me, target, face, volley.distance.unwrap_or(0.0))
        })
    }

    /// What it is worth to make the charge that begins `from` there.
    pub fn value_of_charge(&self, approach: &Approach, from: Placed) -> f64 {
        let (field, weights) = (self.field, self.field.weights);
        let (me, target) = (field.moved(self.me, from), field.piece(approach.target));
        let after = field.moved(&me, from.at(approach.motion.end()));
        let support =
            field.battle.support_for(&after.placed) - field.battle.support_for(&target.placed);
        let is_joining = field.battle[approach.target].is_in_melee();
        let errand = self.errand(&after);
        weights.charge * field.charge(&me, target, approach.face, None)
            + if self.is_horse { weights.horse_charge_bias } else { weights.charge_bias }
            + weights.support * f64::from(support)
            + weights.joining * f64::from(is_joining)
            + weights.after_charge * (self.value(&after, Some(approach.target)).rest - errand)
            + errand
    }

    fn volley(&self, me: &Piece, target: &Piece, face: Quarter, gap: Cm) -> f64 {
        let (field, weights) = (self.field, self.field.weights);
        let Some(range) = me.range_at(gap) else { return 0.0 };
        let foe = self.foes.iter().find(|it| it.piece.placed.unit == target.placed.unit);
        field.volley(me, target, face, range)
            * (1.0 + weights.crossfire * foe.map_or(0.0, |it| it.firers) + weights.finishing * (target.softness.by_wear - 1.0))
            * if field.fires_after_moving { weights.volley } else { weights.later_volley }
    }

    /// What it gains and risks by its friends, if it is `engaged` to this degree.
    fn company(&self, me: &Piece, engaged: f64) -> f64 {
        let (field, weights, footprint) = (self.field, self.field.weights, &me.placed.footprint);
        let (mut neighbours, mut masked, mut panic) = (0.0_f64, 0.0, 0.0);
        let mut crowd = 0.0;
let (support, own_frailty) =
            (field.battle.rules().melee.support_range, self.frailty * engaged);
        for friend in &self.friends {
            neighbours += f64::from(footprint.may_be_within(friend.footprint, support / 2.0));
            crowd += f64::from(footprint.may_be_within(friend.footprint, 0.0) && { let at = footprint.pose.local(friend.footprint.centre()).abs(); at.x < footprint.width().midpoint(friend.footprint.width()) * 0.9 && at.y < 0.45 * field.pace });
let span = friend
                .line_of_fire
                .and_then(|way| footprint.ray_span(friend.footprint.nose(), way));
            masked += f64::from(span.is_some_and(|(enter, exit)| enter < 1.0 && exit > 0.0));
            if (friend.frailty > 0.0 || own_frailty > 0.0)
                && let Some(rout) = Trial::rout(footprint.glance(friend.footprint).gap, field.pace)
            {
                let other = field.piece(friend.unit);
                let spread = |from: &Piece, to: &Piece| {
                    let [from, to] = [from, to].map(|it| it.posture.fresh().in_the_open());
                    rout.losses(field.arena, from, to).other
                };
                panic += friend.frailty * spread(other, me) + own_frailty * spread(me, other);
            }
        }
        weights.neighbour * neighbours.min(2.0) * engaged
            - weights.masking * masked - weights.crowding * crowd
            - weights.panic * panic
    }

    /// How well the place serves its brigade's task.
    fn errand(&self, me: &Piece) -> f64 {
        let (field, weights, footprint) = (self.field, self.field.weights, &me.placed.footprint);
        let range = field.battle.rules().victory.objective_range;
        let prizes = self.prizes.iter().filter(|(at, _)| footprint.distance_to_point(*at) < range);
        let foe = self.foes.first().filter(|_| me.ranges.is_some());
        let readiness =
            foe.map_or(0.0, |foe| field.volley(me, foe.piece, Quarter::Front, Range::Close));
        let mobility = if self.task.script == Script::Attack { me.one_move } else { 0.0 };
        prizes.map(|(_, worth)| worth).sum::<f64>()
            + weights.readiness * readiness + weights.in_cover * (1.0 - me.softness.by_ground) - weights.straying * ((footprint.centre() - self.task.centre).perp_dot(self.task.front).abs() / field.pace - 1.3).max(0.0)
            + self.pull * (weights.mobility * mobility - footprint.centre().distance(self.aim))
                / field.pace
            + weights.front * footprint.pose.forward.dot(self.task.front)
    }
}

impl Foe<'_> {
    /// What it costs its side that `me` is under this `threat` of his, at `gap`.
    #[inline(always)]
    fn danger(&self, field: &Field<'_>, me: &Piece, threat: Threat, gap: Cm) -> f64 {
        let weights = field.weights;
        let Some(rival) = self.rival else {
            return weights.under_fire * threat.fire + weights.chargeable * threat.charge;
        };
        // Troops fire at whoever is nearest, so a unit that is nearer takes the fire off its friend.
        let lead = (rival.gap - gap) / field.pace;
        let share = (0.5 + weights.drawing_fire * lead).max(weights.stray_fire).min(1.0);
        let is_relieved = self.piece.range_at(rival.gap - self.piece.one_move).is_some();
        let relief =
            if is_relieved { weights.relief + weights.relief_of_worn * rival.wear } else { 0.0 };
        let fire =
            share * threat.fire * (weights.under_fire - relief / me.softness.by_wear.max(1.0));
        let from = self.piece.placed.footprint.centre();
        let is_screened = lead < 0.0
            && threat.charge + fire > 0.0
            && rival.footprint.ray_span(from, me.placed.footprint.centre() - from).is_some();
        (fire + weights.chargeable * threat.charge * (1.0 - weights.other_mark * (1.0 - share))) * if is_screened { weights.screened } else { 1.0 }
    }
}
