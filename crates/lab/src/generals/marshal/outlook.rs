//! A unit's surroundings, and what its brigade wants of it.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::field::Field;
use super::piece::Piece;
use super::plan::{Script, Task};
use crate::generals::stance;
use crate::generals::worth::worth;
use engine::battle::{Battle, Placed, Step, Troops};
use engine::geometry::{Cm, Footprint, Point, Pose, rank};
use engine::planner;
use engine::rules::{Arm, Morale};
use engine::scenario::UnitId;

/// The most enemies and friends that a unit minds.
const MOST_FOES: usize = 9;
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
    /// What it makes of danger, where 1 is usual.
    pub caution: f64,
    /// The objectives near it, each with what it is worth to stand there.
    pub prizes: SmallVec<[(Point, f64); 2]>,
    /// Roughly how likely it is to rout, if it stays in the fight.
    pub frailty: f64,
    pub is_horse: bool,
}

pub(super) struct Foe<'a> {
    pub piece: &'a Piece,
    pub gap: Cm,
    /// The friend of the unit's who is nearest to him.
    pub rival: Option<Rival<'a>>,
    /// How many of its friends fire at him.
    pub firers: f64,
    pub is_in_melee: bool,
/// The share of his threat that he is likely to make good.
pub vigour: f64,
    pub may_support: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Rival<'a> {
    pub footprint: &'a Footprint,
    pub gap: Cm,
    /// The worth that it has lost.
    pub wear: f64,
}

pub(super) struct Friend<'a> {
    pub unit: UnitId,
    pub footprint: &'a Footprint,
    /// The way from the middle of its front to the enemy that it fires at.
    pub line_of_fire: Option<Point>,
    pub frailty: f64,
}

impl<'a> Outlook<'a> {
    pub fn new(field: &'a Field<'a>, task: &'a Task, unit: UnitId) -> Self {
        let (battle, weights, me) = (&*field.battle, field.weights, field.piece(unit));
        let here = &me.placed.footprint;
        let range = me.ranges.map_or(0.0, |[.., long]| long);
        let horizon = (2.0 * (battle.rules().movement.cavalry + me.one_move)).max(range);
        let foes =
            nearest::<MOST_FOES>(here, horizon, battle.enemies_in(unit, here.reach(horizon)));
        let mut foes: ArrayVec<_, MOST_FOES> = foes.take(weights.foes as usize).map(|it| Foe::new(field, me, it)).collect();
        let company = me.one_move + 1.5 * field.pace;
        let friends =
            nearest::<MOST_FRIENDS>(here, company, battle.friends_in(unit, here.reach(company)));
        let friends = friends.map(|it| Friend::new(field, it, &mut foes)).collect();

        let is_steady = battle[unit].morale == Morale::Steady;
        let (eagerness, caution) = match battle.arm(unit) {
            _ if !is_steady || task.script == Script::Withdraw => {
                (weights.unfit_pull, weights.unfit_caution)
            }
            Arm::Infantry | Arm::Tank => (1.0, 1.0),
            Arm::Cavalry => (weights.horse_pull, weights.horse_caution),
            Arm::Artillery => (weights.guns_pull, weights.guns_caution),
        };
        let is_marching = task.script == Script::Attack && foes.first().is_none_or(|it| it.gap > range.max(me.one_move));
Self { field, task, me, foes,
            friends,
            aim: next_leg(battle, &me.placed, task.goal(battle, unit)),
            pull: (task.pull + weights.marching_pull * f64::from(is_marching)) * eagerness,
            caution: task.caution * caution,
            prizes: if is_steady { prizes(field, me) } else { SmallVec::new() },
            frailty: (SOUND - worth(battle, unit)).max(0.0),
            is_horse: battle.arm(unit) == Arm::Cavalry,
        }
    }
}

/// The `N` of `units` that are nearest to the centre of `here`, and within `range` of it.
fn nearest<'a, const N: usize>(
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
    found.into_iter().take(N).map(|(_, unit)| unit)
}

impl<'a> Foe<'a> {
    fn new(field: &'a Field<'a>, me: &Piece, enemy: UnitId) -> Self {
        let (battle, piece) = (&*field.battle, field.piece(enemy));
        let there = &piece.placed.footprint;
        let gap = me.placed.footprint.glance(there).gap;
        let others = battle.friends_in(me.placed.unit, there.reach(gap + field.pace));
        let rival =
            others.min_by_key(|(_, it)| rank(it.footprint.centre().distance_squared(there.nose())));
        let rival = rival.map(|(friend, Troops { footprint, .. })| Rival {
            footprint,
            gap: footprint.glance(there).gap,
            wear: 1.0 - worth(battle, friend),
        });
        let (is_in_melee, may_support) =
            (battle[enemy].is_in_melee(), battle.may_support(enemy).is_ok());
        let way = me.placed.footprint.centre() - there.nose();
let is_blocked = field.weights.blocked != 1.0 && battle.friends_in(enemy, there.reach(0.0).with(me.placed.footprint.centre())).any(|(_, it)| it.footprint.ray_span(there.nose(), way).is_some_and(|(enter, exit)| enter < 1.0 && exit > 0.0));
let vigour = if is_blocked { field.weights.blocked } else { 1.0 } * if battle[enemy].morale == Morale::Steady { 1.0 } else { field.weights.shaken_foe };
Self { piece, gap, rival, vigour, firers: 0.0, is_in_melee, may_support }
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
            unit,
            footprint,
            line_of_fire,
            frailty: exposure * (SOUND - worth(battle, unit)).max(0.0) + field.weights.front_line_frailty * f64::from(is_in_fight),
        }
    }
}

/// The first place to make for on the way to `goal`.
fn next_leg(battle: &Battle, me: &Placed, goal: Point) -> Point {
    let steps = planner::route(battle, me, Pose { at: goal, ..me.footprint.pose }, 1);
    let places =
        steps.iter().find_map(|it| if let Step::Go(pose) = it { Some(pose.at) } else { None });
    places.unwrap_or(goal)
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
    unmanned.map(|(it, &holder)| (it.at, worth * share(holder))).collect()
}
