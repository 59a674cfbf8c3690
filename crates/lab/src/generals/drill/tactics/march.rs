//! Going forward, turning and changing formation.

use super::Tactics;
use crate::generals::drill::mission::Mission;
use engine::battle::{Step, Steps};
use engine::geometry::{Cm, Footprint, Motion, Pose, best};
use engine::planner;
use engine::rules::Formation;

impl Tactics<'_> {
    /// Goes forward with the brigade, and once near the enemy closes on him, to `stand_off`.
    pub(super) fn advance(&self, stand_off: Cm) -> Option<Steps> {
        let Mission::Advance { shift, objective } = self.mission else { return None };
        let here = self.me.footprint.pose;
        let is_last_dash = objective.is_some_and(|at| {
            let distance = here.at.distance(at);
            distance < self.gap
                && distance < 2.0 * self.pace
                && (here.at + shift).distance(at) < 0.1 * self.pace
        });
        let goal = if self.gap < stand_off + 1.5 * self.pace && !is_last_dash {
            let (opposite, gap) = self.opposite();
            if gap.min(self.gap + 0.3 * self.pace) < stand_off + 0.15 * self.pace
                && planner::is_dry(self.battle, &self.me, opposite.centre())
            {
                return self.turn_to_enemy();
            }
            self.me.footprint.advanced_on(opposite, (gap - stand_off).max(0.0))
        } else {
            let way = shift.normalize_or(here.forward);
            let lane = Motion { from: self.me.footprint, to: here.shifted(shift) };
            let near =
                self.battle.enemies_in(self.me.unit, lane.reach(2.0 * stand_off + self.pace));
            let short_of_enemy = near.filter_map(|(_, it)| {
                let offset = it.footprint.centre() - here.at;
                let (ahead, aside) = (offset.dot(way), offset.perp_dot(way).abs());
                (ahead > 0.0 && aside < stand_off + self.pace).then(|| {
                    ahead - stand_off - it.footprint.extent(way) - self.me.footprint.depth() / 2.0
                })
            });
            let distance = if is_last_dash {
                shift.length()
            } else {
                short_of_enemy
                    .fold(shift.length(), f64::min)
                    .max(self.gap.min(shift.length()) - stand_off)
            };
            // A slight incline is made obliquely, so that the brigade keeps its front.
            let ahead = self.front();
            let forward = match way.dot(ahead) {
                _ if distance < 0.5 * self.pace && here.forward.dot(way) > 0.7 => here.forward,
                0.8.. => ahead,
                _ => way,
            };
            Pose { at: here.at + way * distance.max(0.0), forward }
        };
        self.go(self.in_place(goal), if self.gap > 5.0 * self.pace { 3 } else { 2 })
    }

    /// The enemy straight ahead, if he is not much further off than the nearest, or else that one.
    /// Taking him on keeps a line from crowding in on one point.
    fn opposite(&self) -> (&Footprint, Cm) {
        let (me, limit) = (&self.me.footprint, self.gap + self.pace);
        let near = self
            .battle
            .enemies_in(self.me.unit, me.reach(limit))
            .filter(|(_, it)| me.may_be_within(&it.footprint, limit));
        let ahead = near.filter_map(|(_, it)| {
            Some((&it.footprint, me.slide_span(me.pose.forward, &it.footprint)?.0))
        });
        best(ahead.filter(|(_, gap)| (0.0..limit).contains(gap)), |(_, gap)| -gap)
            .unwrap_or((self.enemy_footprint(), self.gap))
    }

    pub(super) fn turn_to_enemy(&self) -> Option<Steps> {
        // A unit does not turn from an enemy to its front for one who is little nearer.
        let limit = (self.gap + 0.5 * self.pace).max(if self.gap > 0.5 * self.pace {
            1.5 * self.pace
        } else {
            0.0
        });
        let is_facing = self.me.has_in_front(self.enemy_footprint())
            || self.battle.enemies_in(self.me.unit, self.me.footprint.reach(limit)).any(
                |(_, it)| {
                    self.me.footprint.is_within(&it.footprint, limit)
                        && self.me.has_in_front(&it.footprint)
                },
            )
            || (self.gap > self.pace && self.is_sheltered());
        (!is_facing)
            .then(|| self.go(self.me.footprint.advanced_on(self.enemy_footprint(), 0.0), 1))?
    }

    /// Up to `moves` steps towards `goal`, round whatever bars the way.
    pub(super) fn go(&self, goal: Pose, moves: usize) -> Option<Steps> {
        let here = self.me.footprint.pose;
        let is_there =
            goal.at.distance(here.at) < 0.08 * self.pace && goal.forward.dot(here.forward) > 0.95;
        (!is_there).then(|| planner::route(self.battle, &self.me, goal, moves))
    }

    /// Takes up the fighting formation that it began the battle in, or else line.
    pub(super) fn form_up(&self) -> Option<Steps> {
        let was_skirmishing = self.battle.scenario()[self.me.unit].formation == Formation::Skirmish;
        let wanted = [
            if was_skirmishing { Formation::Skirmish } else { Formation::Line },
            Formation::Column,
        ];
        let choices = if self.me.formation == Formation::Column { &wanted[..1] } else { &wanted };
        choices.iter().find_map(|&formation| self.form(formation))
    }

    pub(super) fn form(&self, formation: Formation) -> Option<Steps> {
        self.battle
            .reformed(&self.me, formation)
            .ok()
            .map(|_| [Step::Form(formation)].into_iter().collect())
    }
}
