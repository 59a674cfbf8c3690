//! A unit's surroundings, and what its brigade wants of it.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::field::Field;
use super::piece::Piece;
use super::plan::{Script, Task};
use super::posture::Posture;
use crate::generals::stance;
use crate::generals::worth::worth;
use engine::battle::{Battle, Placed, Step, Troops};
use engine::geometry::{Cm, Footprint, Point, Pose, Quarter, rank};
use engine::planner;
use engine::rules::house::Range;
use engine::rules::{Arm, Formation, Morale};
use engine::scenario::UnitId;

/// The most enemies and friends that a unit minds.
const MOST_FOES: usize = 8;
const MOST_FRIENDS: usize = 5;

/// A unit that is worth less than this may soon rout.
const SOUND: f64 = 0.7;

pub(super) struct Outlook<'a> {
    pub field: &'a Field<'a>,
    pub task: &'a Task,
    pub me: &'a Piece,
    /// The nearest first.
    pub foes: ArrayVec<Foe<'a>, MOST_FOES>,
    pub friends: ArrayVec<Friend<'a>, MOST_FRIENDS>,
    /// Where it is to go next, and what a move nearer is worth.
    pub aim: Point,
    pub pull: f64,
    pub needs_road: bool,
    /// What it costs it to fall back a move.
    pub flinching: f64,
    /// What it makes of danger, where 1 is usual.
    pub caution: f64,
    /// The objectives near it, each with what it is worth to stand there.
    pub prizes: SmallVec<[(Point, f64); 2]>,
    /// Roughly how likely it is to rout, if it stays in the fight.
    pub frailty: f64,
    pub is_horse: bool,
    /// The way to its own edge of the table, and how far that is.
    pub rear: Point,
    pub room_behind: Cm,
}

pub(super) struct Foe<'a> {
    pub piece: &'a Piece,
    pub gap: Cm,
    /// The friend of the unit's who is nearest to him.
    pub rival: Option<Rival<'a>>,
    /// How many of its friends fire at him.
    pub firers: f64,
    /// Beyond this, neither can do anything to the other.
    pub reach: Cm,
    pub is_in_melee: bool,
    pub is_horse: bool,
    /// The share of his threat that he is likely to make good.
    pub vigour: f64,
    pub may_support: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Rival<'a> {
    pub footprint: &'a Footprint,
    pub gap: Cm,
    /// The share of his fire that it is spared, if the unit draws that.
    pub relief: f64,
}

pub(super) struct Friend<'a> {
    /// As if it were fresh and in the open.
    pub posture: Posture,
    pub footprint: &'a Footprint,
    /// The way from the middle of its front to the enemy that it fires at.
    pub line_of_fire: Option<Point>,
    pub is_in_fight: bool,
    pub frailty: f64,
}

impl<'a> Outlook<'a> {
    pub fn new(field: &'a Field<'a>, task: &'a Task, unit: UnitId) -> Self {
        let (battle, weights, me) = (&*field.battle, field.weights, field.piece(unit));
        let (here, range) = (&me.placed.footprint, me.ranges.map_or(0.0, |[.., long]| long));
        let horizon = (2.0 * (battle.rules().movement.cavalry + me.one_move)).max(range);
        let foes = nearest(here, horizon, battle.enemies_in(unit, here.reach(horizon)));
        let mut foes: ArrayVec<_, MOST_FOES> =
            foes.take(field.care.foes).map(|it| Foe::new(field, me, it)).collect();
        let company = me.one_move + 1.5 * field.pace;
        let friends = nearest(here, company, battle.friends_in(unit, here.reach(company)));
        let friends =
            friends.take(MOST_FRIENDS).map(|it| Friend::new(field, it, &mut foes)).collect();

        let is_steady = battle[unit].morale == Morale::Steady;
        let (eagerness, caution) = match battle.arm(unit) {
            _ if !is_steady || task.script == Script::Withdraw => {
                (weights.unfit_pull, weights.unfit_caution)
            }
            Arm::Infantry | Arm::Tank => (1.0, 1.0),
            Arm::Cavalry => (weights.horse_pull, weights.horse_caution),
            Arm::Artillery => (weights.guns_pull, weights.guns_caution),
        };
        let is_marching = foes.first().is_none_or(|it| it.gap > range.max(me.one_move));
        let rear = battle.scenario().sides[battle.side(unit)].edge.outward();
        let (aim, needs_road) = next_leg(battle, &me.placed, task.goal(battle, unit));
        Self {
            field,
            task,
            me,
            foes,
            friends,
            aim,
            needs_road,
            pull: (task.pull + task.marching_pull * f64::from(is_marching)) * eagerness,
            caution: task.caution * caution,
            flinching: weights.flinching
                * f64::from(is_steady && !matches!(task.script, Script::Refuse | Script::Withdraw)),
            prizes: if is_steady { prizes(field, me) } else { SmallVec::new() },
            frailty: (SOUND - worth(battle, unit)).max(0.0),
            is_horse: battle.arm(unit) == Arm::Cavalry,
            rear,
            room_behind: here.room_on(battle.scenario().table, rear),
        }
    }

    /// Whether its close volley at the nearest enemy would be better in `formation`.
    pub fn fires_better_in(&self, formation: Formation) -> bool {
        let formed = Piece { posture: self.me.posture.formed(formation), ..*self.me };
        self.close_volley(&formed) > self.close_volley(self.me)
    }

    /// What the unit as `me` would gain by a volley at the nearest enemy, were he close before it.
    pub fn close_volley(&self, me: &Piece) -> f64 {
        let foe = self.foes.first().filter(|_| me.ranges.is_some());
        foe.map_or(0.0, |foe| self.field.volley(me, foe.piece, Quarter::Front, Range::Close))
    }

    /// Whether `formation` is worth a thought. Any is near the enemy, but one for travelling only to
    /// cross a bridge, or to go faster while there is nothing to fire at.
    pub fn has_use_for(&self, formation: Formation) -> bool {
        let (battle, unit) = (&self.field.battle, self.me.placed.unit);
        if !formation.is_travelling() {
            let is_near = |it: &Foe<'_>| it.gap < 2.0 * it.piece.one_move.max(self.me.one_move);
            return formation == battle.arm(unit).formations()[0]
                || self.foes.iter().any(is_near)
                || self.fires_better_in(formation);
        }
        let is_quicker = battle.move_length(unit, formation) > self.me.one_move;
        self.needs_road
            || (is_quicker && self.foes.first().is_none_or(|it| self.me.range_at(it.gap).is_none()))
    }
}

/// Those of `units` that are within `range` of the centre of `here`, the nearest first.
fn nearest<'a>(
    here: &Footprint,
    range: Cm,
    units: impl Iterator<Item = (UnitId, &'a Troops)>,
) -> impl Iterator<Item = UnitId> {
    let mut found = SmallVec::<[(i64, UnitId); 16]>::new();
    for (unit, troops) in units {
        let gap = troops.footprint.distance_to_point(here.centre());
        if gap < range {
            found.push((rank(gap), unit));
        }
    }
    found.sort_unstable();
    found.into_iter().map(|(_, unit)| unit)
}

impl<'a> Foe<'a> {
    fn new(field: &'a Field<'a>, me: &Piece, enemy: UnitId) -> Self {
        let (battle, weights, piece) = (&*field.battle, field.weights, field.piece(enemy));
        let (here, there) = (&me.placed.footprint, &piece.placed.footprint);
        let gap = here.glance(there).gap;
        let others = battle.friends_in(me.placed.unit, there.reach(gap + field.pace));
        let others = others.filter(|(_, it)| there.is_within(&it.footprint, gap + field.pace));
        let rival =
            others.min_by_key(|(_, it)| rank(it.footprint.centre().distance_squared(there.nose())));
        let rival = rival.map(|(friend, Troops { footprint, .. })| {
            let gap = footprint.glance(there).gap;
            let relief = || weights.relief + weights.relief_of_worn * (1.0 - worth(battle, friend));
            Rival {
                footprint,
                gap,
                relief: piece.range_at(gap - piece.one_move).map_or(0.0, |_| relief()),
            }
        });
        let is_blocked =
            battle.friends_in(enemy, there.reach(0.0).with(here.centre())).any(|(_, it)| {
                let span = it.footprint.ray_span(there.nose(), here.centre() - there.nose());
                span.is_some_and(|(enter, exit)| enter < 1.0 && exit > 0.0)
            });
        Self {
            piece,
            gap,
            rival,
            firers: 0.0,
            reach: piece.reach().max(me.reach()),
            vigour: if is_blocked { weights.blocked } else { 1.0 },
            is_in_melee: battle[enemy].is_in_melee(),
            is_horse: battle.arm(enemy) == Arm::Cavalry,
            may_support: battle.may_support(enemy).is_ok(),
        }
    }
}

impl<'a> Friend<'a> {
    /// It is counted among the firers at one of `foes`, if it seems to have him for its target.
    fn new(field: &'a Field<'a>, unit: UnitId, foes: &mut [Foe<'_>]) -> Self {
        let (battle, footprint) = (&*field.battle, &field.battle[unit].footprint);
        let range = battle.may_fire(unit).map_or(0.0, |()| battle.profile(unit).range);
        let (mut target, mut least) = (None, range);
        for foe in foes.iter_mut().filter(|it| range > 0.0 && !it.is_in_melee) {
            let there = &foe.piece.placed.footprint;
            if footprint.may_be_within(there, least) {
                let glance = footprint.glance(there);
                if glance.is_ahead[0] && glance.gap < least {
                    (target, least) = (Some(foe), glance.gap);
                }
            }
        }
        let line_of_fire = target.map(|foe| {
            foe.firers += 1.0;
            foe.piece.placed.footprint.centre() - footprint.nose()
        });
        let is_in_fight = line_of_fire.is_some() || battle[unit].is_in_melee();
        let exposure = if is_in_fight { 1.0 } else { field.weights.frail_out_of_fight };
        Self {
            posture: Posture::fresh_in(field.arena.stand_in(unit), battle[unit].formation),
            footprint,
            line_of_fire,
            frailty: exposure * (SOUND - worth(battle, unit)).max(0.0),
            is_in_fight,
        }
    }
}

/// The first place to make for on the way to `goal`, and whether that way is open only by road.
fn next_leg(battle: &Battle, me: &Placed, goal: Point) -> (Point, bool) {
    if goal == me.footprint.centre() {
        return (goal, false);
    }
    let steps = planner::route(battle, me, Pose { at: goal, ..me.footprint.pose }, 1);
    let aim =
        steps.iter().find_map(|it| if let Step::Go(pose) = it { Some(pose.at) } else { None });
    let is_crossing = me.formation.is_travelling() && !planner::is_dry(battle, me, goal);
    (aim.unwrap_or(goal), is_crossing || matches!(steps.first(), Some(Step::Form(_))))
}

/// The objectives within its reach at which no steady friend stands.
fn prizes(field: &Field<'_>, me: &Piece) -> SmallVec<[(Point, f64); 2]> {
    let (battle, weights, unit) = (&*field.battle, field.weights, me.placed.unit);
    let (side, range) = (battle.side(unit), battle.rules().victory.objective_range);
    let reach = range + me.placed.footprint.radius() + 2.0 * me.one_move;
    let all = battle.scenario().objectives.iter().zip(battle.state().objectives());
    let near =
        all.filter(|(it, _)| me.placed.footprint.centre().distance_squared(it.at) < reach * reach);
    let unmanned = near.filter(|(it, _)| {
        let mut there = battle.standing_near(side, it.at, range);
        !there.any(|(other, troops)| other != unit && troops.morale == Morale::Steady)
    });
    let worth = weights.objective + weights.objective_at_dusk * stance::progress(battle).powi(4);
    let share = |holder| if holder == Some(side) { weights.keeping } else { 1.0 };
    unmanned
        .map(|(it, &holder)| {
            (it.at, worth * share(holder) * stance::in_objectives(battle.scenario(), it.worth))
        })
        .collect()
}
