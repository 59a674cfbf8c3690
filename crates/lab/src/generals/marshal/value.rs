//! What it is worth to a unit to end its move in a place, or to make a charge.

use std::f64::consts::SQRT_2;

use super::estimate::Trial;
use super::outlook::{Foe, Outlook};
use super::piece::{Bearing, Piece, Prospect};
use super::threat::Threat;
use engine::battle::{Approach, Placed};
use engine::geometry::{Cm, Footprint, Quarter};
use engine::scenario::UnitId;

/// Friends who are less than this share of an infantry move before or behind each other are a crowd.
pub(super) const INTERVAL: f64 = 0.3;

/// Two units face the same way if the cosine of the angle between them is at least this.
const DRESSED: f64 = 0.9;

/// How many moves of infantry a unit may be to one side of its brigade's middle.
const WING: f64 = 1.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    /// Of its fire in this turn, and what it costs to be in a crowd. These are only guesses from the
    /// units that are near it now, until they are [checked](Outlook::checked).
    volley: f64,
    crowding: f64,
    /// Of all else that it can do to the enemy from there, less what he can do to it.
    pub fight: f64,
    /// What it costs to stay close before enemies who can fire, when it cannot.
    exposure: f64,
    /// To its brigade's task.
    pub errand: f64,
    /// What an ordered advance to there risks from support charges.
    pub ambush: f64,
}

impl Value {
    pub fn total(self) -> f64 {
        self.volley + self.fight + self.errand - self.awkwardness()
    }

    pub fn awkwardness(self) -> f64 {
        self.crowding + self.exposure
    }
}

impl Outlook<'_> {
    /// For the unit as `me`, were there no enemy `ignored`.
    pub fn value(&self, me: &Piece, ignored: Option<UnitId>) -> Value {
        let (field, weights) = (self.field, self.field.weights);
        let (mut chance, mut danger) = (Threat::default(), 0.0);
        let (mut exposure, mut ambush) = (0.0, 0.0);
        let (mut nearest, mut target) = (f64::INFINITY, None::<(&Foe<'_>, Bearing)>);
        let is_in_play = |foe: &&Foe<'_>| {
            let Placed { unit, footprint, .. } = &foe.piece.placed;
            Some(*unit) != ignored && me.placed.footprint.may_be_within(footprint, foe.reach)
        };
        for (place, foe) in self.foes.iter().filter(is_in_play).enumerate() {
            let [ours, theirs] = me.bearings(foe.piece);
            if place < field.care.marks || self.is_horse {
                let Threat { fire, charge } = field.threat(me, foe.piece, ours);
                chance = Threat { fire: chance.fire.max(fire), charge: chance.charge.max(charge) };
            }
            let threat = field.threat(foe.piece, me, theirs);
            if threat.fire + threat.charge > 0.0 {
                danger += foe.danger(self, me, threat, theirs.gap);
            }
            if me.ranges.is_none()
                && theirs.gap < me.one_move
                && foe.piece.range_at(theirs.gap).is_some()
            {
                exposure += foe.vigour * threat.fire;
            }
            if foe.may_support && theirs.is_facing && theirs.gap < foe.piece.one_move {
                ambush += threat.charge + weights.ambush_delay;
            }
            if ours.is_facing && !foe.is_in_melee && target.is_none_or(|(_, it)| ours.gap < it.gap)
            {
                target = Some((foe, ours));
            }
            nearest = nearest.min(ours.gap);
        }
        let engaged = (1.6 - 0.5 * nearest / field.pace).clamp(0.0, 1.0);
        let room = self.room_behind
            - (me.placed.footprint.centre() - self.me.placed.footprint.centre()).dot(self.rear);
        let next_charge =
            if self.is_horse { weights.next_horse_charge } else { weights.next_charge };
        Value {
            volley: target.map_or(0.0, |(foe, it)| self.volley(me, foe.piece, it.face, it.gap)),
            fight: weights.next_volley * chance.fire + next_charge * chance.charge
                - self.caution * danger * (1.0 + weights.piling_up * danger)
                + self.company(me, engaged)
                - weights.cornered * engaged * (1.0 - room / me.one_move).max(0.0),
            crowding: self.crowding(me, self.friends.iter().map(|it| it.footprint)),
            exposure: weights.unanswered_fire * exposure,
            errand: self.errand(me),
            ambush: weights.ambush * ambush,
        }
    }

    /// A `value` of `me`, with the volley that the rules give it and all the friends that are there.
    pub fn checked(&self, me: &Piece, value: Value) -> Value {
        let (battle, Placed { unit, footprint, .. }) = (&self.field.battle, &me.placed);
        let range = INTERVAL * self.field.pace;
        let friends = battle.friends_in(*unit, footprint.reach(range));
        let friends = friends.filter(|(_, it)| footprint.is_within(&it.footprint, range));
        let volley = (value.volley != 0.0).then(|| battle.fire_targets_from(me.placed).next());
        let volley = volley.flatten().map_or(0.0, |volley| {
            let target = self.field.piece(volley.target);
            let face = target.placed.footprint.quarter_of(me.placed.footprint.nose());
            self.volley(me, target, face, volley.distance.unwrap_or(0.0))
        });
        Value { volley, crowding: self.crowding(me, friends.map(|(_, it)| &it.footprint)), ..value }
    }

    /// For the charge that begins `from` there. If it fails, the unit is much as if it were to `stay`.
    pub fn value_of_charge(&self, approach: &Approach, from: Placed, stay: Value) -> Value {
        let (field, weights) = (self.field, self.field.weights);
        let (me, target) = (field.moved(self.me, from), field.piece(approach.target));
        let end = field.moved(&me, from.at(approach.motion.end()));
        let support =
            field.battle.support_for(&end.placed) - field.battle.support_for(&target.placed);
        let after = self.value(&end, Some(approach.target));
        let Prospect { gain, success } = field.charge(&me, target, approach.face, None);
        let help = weights.support * f64::from(support)
            + weights.joining * f64::from(field.battle[approach.target].is_in_melee());
        let bias = if self.is_horse { weights.horse_charge_bias } else { weights.charge_bias };
        // Friends tell only where the issue is in doubt.
        let doubt = 4.0 * success * (1.0 - success);
        let either = |won: f64, lost: f64| success * won + (1.0 - success) * lost;
        let place = either(weights.after_charge * after.fight, stay.fight);
        Value {
            volley: 0.0,
            crowding: 0.0,
            fight: weights.charge * gain + doubt * (help + bias + self.task.elan) + place,
            exposure: either(0.0, stay.exposure),
            errand: either(after.errand, stay.errand),
            ambush: 0.0,
        }
    }

    fn volley(&self, me: &Piece, target: &Piece, face: Quarter, gap: Cm) -> f64 {
        let (field, weights) = (self.field, self.field.weights);
        let Some(range) = me.range_at(gap) else { return 0.0 };
        let foe = self.foes.iter().find(|it| it.piece.placed.unit == target.placed.unit);
        field.volley(me, target, face, range)
            * (1.0 + weights.crossfire * foe.map_or(0.0, |it| it.firers))
            * if field.fires_after_moving { weights.volley } else { weights.later_volley }
    }

    /// What it gains and risks by its friends, if it is `engaged` to this degree.
    fn company(&self, me: &Piece, engaged: f64) -> f64 {
        let (field, weights, footprint) = (self.field, self.field.weights, &me.placed.footprint);
        let (mut neighbours, mut cost) = (0.0_f64, 0.0);
        let (support, own_frailty) =
            (field.battle.rules().melee.support_range, self.frailty * engaged);
        for friend in &self.friends {
            let there = friend.footprint;
            neighbours += f64::from(footprint.may_be_within(there, support / 2.0));
            let span = friend.line_of_fire.and_then(|way| footprint.ray_span(there.nose(), way));
            cost += weights.masking
                * f64::from(span.is_some_and(|(enter, exit)| enter < 1.0 && exit > 0.0));
            let frailty = friend.frailty
                + weights.front_line_frailty * f64::from(friend.is_in_fight) * (1.0 - engaged);
            if frailty + own_frailty > 0.0
                && let Some(rout) = Trial::rout(footprint.glance(there).gap, field.pace)
            {
                let spread = |from, to| rout.upshot(field.arena, from, to).other;
                let [ours, theirs] = [me.posture.fresh().in_the_open(), friend.posture];
                cost += weights.panic
                    * (frailty * spread(theirs, ours) + own_frailty * spread(ours, theirs));
            }
        }
        weights.neighbour * neighbours.min(2.0) * engaged - cost
    }

    fn crowding<'f>(&self, me: &Piece, friends: impl Iterator<Item = &'f Footprint>) -> f64 {
        let (footprint, interval) = (&me.placed.footprint, 0.9 * INTERVAL * self.field.pace);
        let (weights, pose) = (self.field.weights, footprint.pose);
        let each = friends.map(|friend| {
            let apart = pose.local(friend.centre()).abs();
            let aside = apart.x - footprint.width() / 2.0 - 0.9 * friend.extent(pose.right());
            let behind = apart.y - footprint.depth() / 2.0 - friend.extent(pose.forward);
            let is_askew = aside < interval && pose.forward.dot(friend.pose.forward) < DRESSED;
            f64::from(behind < interval)
                * (weights.crowding * f64::from(aside < 0.0) + weights.askew * f64::from(is_askew))
        });
        each.sum()
    }

    fn errand(&self, me: &Piece) -> f64 {
        let (field, weights, footprint) = (self.field, self.field.weights, &me.placed.footprint);
        let range = field.battle.rules().victory.objective_range;
        let prizes = self.prizes.iter().filter(|(at, _)| footprint.distance_to_point(*at) < range);
        let mobility = match self.needs_road {
            true if me.placed.formation.is_travelling() => 10.0 * field.pace,
            _ => {
                weights.mobility
                    * me.one_move.min(self.aim.distance(self.me.placed.footprint.centre()))
            }
        };
        let aside =
            (footprint.centre() - self.task.centre).perp_dot(self.task.front).abs() / field.pace;
        prizes.map(|(_, worth)| worth).sum::<f64>()
            + weights.readiness * self.close_volley(me)
            + self.pull * (mobility - footprint.centre().distance(self.aim)) / field.pace
            - weights.front * footprint.pose.forward.distance(self.task.front) / SQRT_2
            - self.flinching
                * (self.me.placed.footprint.centre() - footprint.centre())
                    .dot(self.task.front)
                    .max(0.0)
                / field.pace
            - self.task.cohesion * (aside - WING).max(0.0)
    }
}

impl Foe<'_> {
    /// What it costs its side that `me` is under this `threat` of his, at `gap`.
    #[inline(always)]
    fn danger(&self, outlook: &Outlook<'_>, me: &Piece, threat: Threat, gap: Cm) -> f64 {
        let (&Outlook { field, is_horse, .. }, weights) = (outlook, outlook.field.weights);
        let charge = threat.charge
            * match (is_horse, self.is_horse) {
                (true, _) => weights.horse_chargeable,
                (false, true) => weights.chargeable_by_horse,
                (false, false) => weights.chargeable,
            };

        let Some(rival) = self.rival else {
            return self.vigour * (weights.under_fire * threat.fire + charge);
        };
        // Troops mostly fire at whoever is nearest, so one that is nearer takes the fire off its friend.
        let lead = (rival.gap - gap) / field.pace;
        let share = (0.5 + weights.drawing_fire * lead).max(weights.stray_fire).min(1.0);
        let relief = rival.relief / me.softness.by_wear.max(1.0);
        let fire = share * threat.fire * (weights.under_fire - relief);
        let from = self.piece.placed.footprint.centre();
        let is_screened = lead < 0.0
            && rival.footprint.ray_span(from, me.placed.footprint.centre() - from).is_some();
        self.vigour * (fire + charge) * if is_screened { weights.screened } else { 1.0 }
    }
}
