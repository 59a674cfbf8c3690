//! What a brigade is about: its stance, in the light of how the battle is going.

use crate::generals::stance::{self, progress};
use engine::battle::Battle;
use engine::geometry::{Bounds, Cm, EPSILON, Point, best};
use engine::planner::centre_of;
use engine::rules::{Arm, Morale};
use engine::scenario::{BrigadeId, SideId, Stance};

/// A brigade's task for this turn.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mission {
    /// Keep the ground where it was drawn up.
    Hold,
    /// Go forward in formation, and fight what is met.
    Advance {
        /// The step that would bring the brigade to its goal.
        shift: Point,
        /// The objective that it is to take, if that is its goal.
        objective: Option<Point>,
    },
    /// Stay out of trouble; it is broken.
    Withdraw,
}

impl Mission {
    pub fn of(battle: &Battle, brigade: BrigadeId) -> Self {
        let scenario = battle.scenario();
        let side = scenario[brigade].side;
        if battle.state().is_broken(brigade) {
            return Self::Withdraw;
        }
        let Some(centre) = centre_of(battle, scenario.units_in(brigade)) else { return Self::Hold };
        let pace = battle.rules().movement.infantry;
        let ahead = stance::front_of(scenario, brigade);
        let remoteness = |at: &Point| remoteness(ahead, centre, *at);
        let enemy = battle.widening(4.0, |reach| {
            let near = battle.standing_in(side.enemy(), Bounds::around([centre]).grown(reach));
            let nearest =
                best(near.map(|(_, troops)| troops.footprint.centre()), |at| -remoteness(at));
            nearest.filter(|at| remoteness(at) < reach)
        });

        let is_pressed = enemy.is_some_and(|at| at.distance(centre) < 2.0 * pace);
        let is_unleashed = stance::is_unleashed(battle, brigade, is_pressed);
        let enemy = enemy.filter(|_| is_unleashed);
        // Objectives weigh more as night comes on.
        let lure: Cm = pace * (2.0 + 4.0 * progress(battle).powi(2));
        let reach = if is_unleashed { f64::INFINITY } else { 2.0 * pace };
        let limit = enemy.map_or(f64::INFINITY, |it| remoteness(&it) + lure);
        let wanted = scenario.objectives.iter().zip(battle.state().objectives());
        let wanted = wanted.filter(|&(it, &holder)| {
            holder != Some(side)
                && it.at.distance_squared(centre) < limit * limit
                && it.at.distance(centre) < reach
                && remoteness(&it.at) < limit
                && !(holder.is_none() && is_manned(battle, side, it.at))
        });
        let objective = best(wanted.map(|(it, _)| it.at), |at| -remoteness(at)).filter(|at| {
            (*at - centre).perp_dot(ahead).abs() < 0.6 * pace
                || is_best_placed(battle, brigade, centre, *at)
        });
        // A garrison does not give up one objective to win back another.
        let objective = objective.filter(|_| is_unleashed || !stance::is_garrison(battle, brigade));

        match (objective, enemy) {
            (Some(at), _) => {
                let steady = scenario.units_in(brigade).filter(|&unit| {
                    battle[unit].morale == Morale::Steady && battle.arm(unit) != Arm::Artillery
                });
                let places = steady.map(|unit| battle[unit].footprint.centre());
                let leader = best(places, |place| -place.distance(at)).unwrap_or(centre);
                Self::Advance { shift: at - leader, objective: Some(at) }
            }
            (_, Some(at)) => {
                // An enemy who is roughly opposite is made for by going straight ahead.
                let aside = (at - centre).dot(ahead.perp()).clamp(-pace, pace);
                let is_ahead = (at - centre).dot(ahead) > pace;
                let shift = at - centre - ahead.perp() * if is_ahead { aside } else { 0.0 };
                Self::Advance { shift, objective: None }
            }
            _ => Self::Hold,
        }
    }
}

/// Ground to one side counts as further off, which keeps brigades from crossing each other.
fn remoteness(ahead: Point, from: Point, to: Point) -> Cm {
    to.distance(from) + 1.5 * (to - from).perp_dot(ahead).abs()
}

/// Whether no other brigade that is free to go, and has infantry if this one has, is nearer to `at`.
fn is_best_placed(battle: &Battle, brigade: BrigadeId, centre: Point, at: Point) -> bool {
    let (scenario, side) = (battle.scenario(), battle.scenario()[brigade].side);
    let has_foot =
        |brigade| scenario.units_in(brigade).any(|unit| battle.arm(unit) == Arm::Infantry);
    let mut rivals = scenario.brigades_of(side).filter(|&other| {
        other != brigade
            && stance::of(battle, other) == Stance::Attack
            && !battle.state().is_broken(other)
            && has_foot(other) >= has_foot(brigade)
    });
    let remoteness = |brigade, centre| remoteness(stance::front_of(scenario, brigade), centre, at);
    let own = remoteness(brigade, centre);
    // Late in the day everyone goes for what is left.
    progress(battle) > 0.7
        || rivals.all(|other| {
            let centre = centre_of(battle, scenario.units_in(other));
            centre.is_none_or(|it| {
                it.distance_squared(at) > own * own || remoteness(other, it) > own - EPSILON
            })
        })
}

/// Whether `side` has a unit near enough to take the objective at `at`.
fn is_manned(battle: &Battle, side: SideId, at: Point) -> bool {
    let range = battle.rules().victory.objective_range;
    battle.standing_near(side, at, range).next().is_some()
}
