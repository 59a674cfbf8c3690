//! The places that a unit might go to.

use smallvec::SmallVec;

use super::outlook::{Foe, Outlook};
use super::value::INTERVAL;
use engine::geometry::{Cm, EPSILON, Point, Pose, Quarter};

pub(super) type Goals = SmallVec<[Pose; 24]>;

/// Ways to go, to the right and ahead. The slants are just within a unit's front and rear quarters.
const WAYS: [[f64; 2]; 10] = [
    [0.0, 1.0],
    [0.38, 0.92],
    [-0.38, 0.92],
    [0.69, 0.72],
    [-0.69, 0.72],
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.69, -0.72],
    [-0.69, -0.72],
    [0.0, -1.0],
];

impl Outlook<'_> {
    /// Those worth a thought, that are within `reach`.
    pub fn goals(&self, reach: Cm) -> Goals {
        let mut goals = Goals::new();
        self.add_advances(&mut goals, reach);
        for foe in self.foes.iter().take(self.field.care.marks) {
            self.add_stations(&mut goals, foe, reach);
        }
        self.add_retreats(&mut goals, reach);
        self.add_posts(&mut goals);
        self.add_neighbourhood(&mut goals);
        goals
    }

    /// All round it, if it is in the fight and he has the time.
    fn add_neighbourhood(&self, goals: &mut Goals) {
        let (here, range) = (self.me.placed.footprint.pose, 2.5 * self.field.pace);
        let is_in_fight = self.foes.first().is_some_and(|it| it.gap < range);
        for foe in self.foes.iter().take(self.field.care.faced).filter(|_| is_in_fight) {
            let steps = [0.45, 0.9]
                .into_iter()
                .flat_map(|share| WAYS.map(|way| Point::from(way) * share * self.me.one_move));
            let places = steps.map(|step| Pose { at: here.world(step), ..here });
            goals.extend(places.map(|it| it.facing(foe.piece.placed.footprint.centre())));
        }
    }

    /// Towards its aim: straight, in support of a friend, or inclining to either hand so as to go round what is in the way.
    fn add_advances(&self, goals: &mut Goals, reach: Cm) {
        let (here, front, pace) = (self.me.placed.footprint.pose, self.task.front, self.field.pace);
        let (way, distance) = (self.aim - here.at).normalize_and_length();
        goals.extend((here.forward.dot(front) < 0.97).then_some(Pose { forward: front, ..here }));
        if distance < 0.1 * pace {
            return;
        }
        // It keeps its front if it need only incline, and whenever the enemy is near.
        let is_wary = !self.needs_road && self.foes.first().is_some_and(|it| it.gap < 3.0 * pace);
        let forward =
            if is_wary || way.dot(front) > 0.7 || distance < 0.5 * pace { front } else { way };
        let ahead = |way: Point, length: Cm| Pose { at: here.at + way * length, forward };
        goals.push(ahead(way, distance.min(reach)));
        // Behind a friend who is in the way: in close support, or out of reach of his rout.
        let spans = self
            .friends
            .iter()
            .filter_map(|it| self.me.placed.footprint.slide_span(way, it.footprint));
        if let Some(room) = spans.map(|(enter, _)| enter).filter(|&it| it > 0.0).reduce(f64::min) {
            let gaps =
                [INTERVAL * pace, self.field.battle.panic_radius(self.me.placed.unit) + 0.2 * pace];
            let lengths = gaps.into_iter().map(|gap| room - gap);
            goals.extend(
                lengths
                    .filter(|it| (0.1 * pace..distance.min(reach)).contains(it))
                    .map(|it| ahead(way, it)),
            );
        }
        if distance > self.me.one_move && !self.needs_road {
            let inclines = [1.0, -1.0].map(|hand| (way + way.perp() * 0.88 * hand).normalize());
            goals.extend(inclines.map(|way| ahead(way, self.me.one_move)));
        }
    }

    /// Facing `foe`: where it stands, at the ranges that suit it, and off his flank.
    fn add_stations(&self, goals: &mut Goals, foe: &Foe<'_>, reach: Cm) {
        let (me, here, there) = (self.me, &self.me.placed.footprint, &foe.piece.placed.footprint);
        let from_front = there.distance_to_point(here.centre()) - here.depth() / 2.0;
        let facing = here.advanced_on(there, 0.0);
        let gaps = me.ranges.map_or([0.9 * me.one_move; 3], |it| it.map(|range| 0.92 * range));
        let mut last = f64::NEG_INFINITY;
        for gap in gaps {
            let is_apart = gap - last > 0.3 * self.field.pace;
            if is_apart && (0.0..reach).contains(&(from_front - gap)) {
                let forward = if facing.forward.dot(self.task.front) > 0.75 {
                    self.task.front
                } else {
                    facing.forward
                };
                goals.push(Pose {
                    at: here.centre() + facing.forward * (from_front - gap),
                    forward,
                });
                last = gap;
            }
        }
        if from_front < gaps[2] + foe.piece.one_move && facing.forward.dot(here.pose.forward) < 0.9
        {
            goals.push(facing);
        }

        let side = if there.pose.local(here.centre()).x > EPSILON {
            Quarter::Right
        } else {
            Quarter::Left
        };
        let (edge, gap) = (there.face(side).0, gaps[0].min(0.6 * me.one_move));
        let at = edge.at + edge.forward * gap + there.pose.forward * 0.5 * gap;
        let is_wide = edge.local(here.centre()).y > -here.width() / 2.0;
        if is_wide && at.distance(here.centre()) < reach {
            goals.push(Pose { at, ..facing }.facing(edge.at));
        }
    }

    /// Back from the nearest enemy, if he can get at it.
    fn add_retreats(&self, goals: &mut Goals, reach: Cm) {
        let (Some(foe), here) = (self.foes.first(), &self.me.placed.footprint) else { return };
        let his_reach = foe.piece.one_move + foe.piece.ranges.map_or(0.0, |[.., long]| long);
        if foe.gap < his_reach {
            let away =
                here.advanced_on(&foe.piece.placed.footprint, -reach.min(2.0 * self.me.one_move));
            let is_square_on = away.forward.dot(here.pose.forward) > 0.9;
            goals.push(if is_square_on { Pose { at: away.at, ..here.pose } } else { away });
        }
    }

    /// On the objectives, and in the cover that is within a move.
    fn add_posts(&self, goals: &mut Goals) {
        let (battle, me, here) = (&*self.field.battle, self.me, self.me.placed.footprint.centre());
        let enemy = self.foes.first().map(|it| it.piece.placed.footprint.centre());
        let at_bay = |at| {
            let pose = Pose { at, forward: self.task.front };
            enemy
                .map(|it| pose.facing(it))
                .filter(|it| it.forward.dot(pose.forward) < 0.8)
                .unwrap_or(pose)
        };
        let range = 0.8 * battle.rules().victory.objective_range;
        let prizes = self.prizes.iter().filter(|(at, _)| at.distance(here) > range);
        goals.extend(prizes.map(|&(at, _)| at_bay(at + (here - at).clamp_length_max(range))));
        if enemy.is_some() && me.softness.by_ground >= 1.0 && !self.is_horse {
            let (grounds, near) =
                (battle.grounds(&me.placed), me.placed.footprint.reach(me.one_move / 2.0));
            let cover = battle.terrain_in(near).filter(|(_, it)| grounds[it.ground].save > 0);
            let places =
                cover.filter_map(|(_, it)| it.outline.way_in(here, 0.05 * self.field.pace));
            goals.extend(places.filter(|it| it.distance(here) < me.one_move).take(2).map(at_bay));
        }
    }
}
