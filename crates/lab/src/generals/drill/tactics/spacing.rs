//! Keeping intervals, so that troops go forward in lines and not in a crowd.

use smallvec::SmallVec;

use super::Tactics;
use engine::geometry::{Cm, EPSILON, Footprint, Motion, Pose};
use engine::rules::Morale;
use engine::scenario::UnitId;

/// A friend who keeps a unit from its goal.
struct Obstacle<'a> {
    friend: UnitId,
    footprint: &'a Footprint,
    /// How far the unit can go before it must halt for him.
    room: Cm,
}

impl Tactics<'_> {
    /// `goal` if the way is free. Otherwise a place beside whoever is in the way, which lengthens
    /// the line, or else one in support behind him.
    pub(super) fn in_place(&self, goal: Pose) -> Pose {
        let Some(obstacle) = self.obstacle(goal) else { return goal };
        let here = self.me.footprint.pose;
        let at = here.at + (goal.at - here.at).normalize_or_zero() * obstacle.room.max(0.0);
        let is_own_front_rank = self.is_comrade(obstacle.friend) && self.is_led_by(obstacle.friend);
        let beside = (!is_own_front_rank).then(|| self.beside(obstacle.footprint, goal)).flatten();
        // A second line dresses on the first.
        let first = obstacle.footprint.pose.forward;
        let forward = if first.dot(goal.forward) > 0.7 { first } else { goal.forward };
        beside.unwrap_or(Pose { at, forward })
    }

    /// `goal`, or the first free place a little beyond it, for a unit that retires through friends.
    pub(super) fn clear_of_friends(&self, goal: Pose) -> Pose {
        let way = (goal.at - self.me.footprint.centre()).normalize_or_zero();
        let mut places = (0..6).map(|it| goal.shifted(way * self.pace * f64::from(it) / 6.0));
        let is_free = |&place: &Pose| {
            let there = self.me.footprint.placed(place);
            self.battle.has_room(self.me.unit, &there).is_ok()
                && self.planned.iter().all(|(_, friend)| !friend.overlaps(&there))
        };
        places.find(is_free).unwrap_or(goal)
    }

    /// The nearest free place that is level with `goal`, on either hand of `friend`.
    fn beside(&self, friend: &Footprint, goal: Pose) -> Option<Pose> {
        let (battle, me) = (self.battle, &self.me);
        let right = goal.right();
        let step = me.footprint.width() + self.pace / 9.0;
        let first = friend.extent(right) + step - me.footprint.width() / 2.0;
        let level = goal.shifted(right * (friend.centre() - goal.at).dot(right));
        let hand = if level.local(me.footprint.centre()).x > -EPSILON { 1.0 } else { -1.0 };
        let offsets = [first, -first, first + step, -first - step];
        offsets.into_iter().map(|offset| level.shifted(right * hand * offset)).find(|&place| {
            let way = place.local(me.footprint.centre());
            let there = me.at(me.footprint.placed(place));
            // Near the enemy a unit may only incline.
            (self.gap > battle.rules().movement.pinned_range || way.x.abs() < -way.y)
                && battle.may_stand(&there).is_ok()
                && self.obstacle(place).is_none()
        })
    }

    /// The first friend whom the unit should not pass, or who stands on `goal` itself.
    fn obstacle(&self, goal: Pose) -> Option<Obstacle<'_>> {
        let (battle, me) = (self.battle, &self.me);
        let (way, distance) = (goal.at - me.footprint.centre()).normalize_and_length();
        let turned = me.footprint.placed(Pose { forward: goal.forward, ..me.footprint.pose });
        let support = 0.6 * battle.rules().melee.support_range;
        let lane = Motion { from: turned, to: goal }.reach(2.0 * support);
        let moving: SmallVec<[UnitId; 8]> = self.planned.iter().map(|&(unit, _)| unit).collect();
        let staying = battle.friends_in(me.unit, lane).filter(|(it, _)| !moving.contains(it));
        let friends = staying
            .map(|(friend, troops)| (friend, &troops.footprint))
            .chain(self.planned.iter().map(|(friend, footprint)| (*friend, footprint)));
        let obstacles = friends.filter_map(|(friend, footprint)| {
            let (enter, exit) = turned.slide_span(way, footprint).filter(|it| it.0 > -EPSILON)?;
            let (interval, overshoot) = match (self.is_led_by(friend), self.is_comrade(friend)) {
                (true, true) => (support, self.pace / 2.0),
                (true, false) => (2.0 * support, self.pace / 2.0),
                (false, _) => (support / 4.0, 0.0),
            };
            let room = enter - interval;
            let is_in_the_way = room < distance - EPSILON && exit > distance - overshoot;
            is_in_the_way.then_some(Obstacle { friend, footprint, room })
        });
        obstacles.reduce(|held, next| if next.room < held.room - EPSILON { next } else { held })
    }

    /// Whether `friend` is of its own arm and fit to stay in front of it.
    fn is_led_by(&self, friend: UnitId) -> bool {
        self.battle.arm(friend) == self.battle.arm(self.me.unit)
            && self.battle[friend].morale == Morale::Steady
            && !self.battle.is_of_broken_brigade(friend)
    }

    fn is_comrade(&self, friend: UnitId) -> bool {
        self.battle.scenario()[friend].brigade == self.battle.scenario()[self.me.unit].brigade
    }
}
