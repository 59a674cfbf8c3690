//! When a brigade's stance lets it go forward, and which way that is.

use engine::battle::Battle;
use engine::geometry::{Point, rank, within};
use engine::scenario::{BrigadeId, Scenario, SideId, Stance};

/// The stance that a brigade now has.
#[inline]
pub(super) fn of(battle: &Battle, brigade: BrigadeId) -> Stance {
    battle.scenario()[brigade].stance_in(battle.state().turn())
}

/// Whether a brigade is free to seek out the enemy. It `is_pressed` if he is already upon it.
pub(super) fn is_unleashed(battle: &Battle, brigade: BrigadeId, is_pressed: bool) -> bool {
    let side = battle.scenario()[brigade].side;
    match of(battle, brigade) {
        Stance::Attack => true,
        Stance::Hold => {
            progress(battle) > 0.5 && is_behind(battle, side) && !is_garrison(battle, brigade)
        }
        Stance::Reserve if is_pressed => true,
        Stance::Reserve => {
            // Reserves are fed in one after another, as the day wears on or the losses mount.
            let depth = depth_in_reserve(battle, brigade);
            progress(battle) > 0.2 + 0.4 * depth || {
                let (lost, all) = battle.army_losses(side);
                f64::from(lost) >= f64::from(all) * (0.03 + 0.2 * depth)
            }
        }
    }
}

/// The way that a brigade was drawn up to face. For most it is straight across the table.
pub(super) fn front_of(scenario: &Scenario, brigade: BrigadeId) -> Point {
    let across = -scenario.sides[scenario[brigade].side].edge.outward();
    let facing: Point = scenario.units_in(brigade).map(|unit| scenario[unit].pose.forward).sum();
    facing.try_normalize().filter(|it| it.dot(across) < 0.8).unwrap_or(across)
}

/// A reserve's place among its side's, from near 0 for the foremost to near 1 for the hindmost.
pub(super) fn depth_in_reserve(battle: &Battle, brigade: BrigadeId) -> f64 {
    let (scenario, side) = (battle.scenario(), battle.scenario()[brigade].side);
    let rear = scenario.sides[side].edge.outward();
    let own = scenario[scenario[brigade].commander].at;
    let reserves = scenario.brigades_of(side).filter(|&it| of(battle, it) == Stance::Reserve);
    let (before, all) = reserves.fold((0.0, 0.0), |(before, all), other| {
        let behind = (scenario[scenario[other].commander].at - own).dot(rear);
        (before + 0.5 - 0.5 * rank(behind).signum() as f64, all + 1.0)
    });
    before / all
}

/// Whether it was posted on an objective that the enemy has not taken.
pub(super) fn is_garrison(battle: &Battle, brigade: BrigadeId) -> bool {
    let (scenario, side) = (battle.scenario(), battle.scenario()[brigade].side);
    let range = battle.rules().victory.objective_range;
    let objectives = scenario.objectives.iter().zip(battle.state().objectives());
    objectives.filter(|&(_, &holder)| holder != Some(side.enemy())).any(|(objective, _)| {
        scenario.units_in(brigade).any(|unit| {
            let post = battle[unit].footprint.placed(scenario[unit].pose);
            within(post.distance_to_point(objective.at), range)
        })
    })
}

/// Whether `side` would fail to win if night fell now.
pub(super) fn is_behind(battle: &Battle, side: SideId) -> bool {
    let [own, theirs] = [side, side.enemy()].map(|side| battle.objectives_held(side));
    own < theirs || (own == theirs && battle.scenario().holder != Some(side))
}

/// The share of the battle's turns that have begun.
pub(super) fn progress(battle: &Battle) -> f64 {
    f64::from(battle.state().turn()) / f64::from(battle.scenario().turns)
}

/// The `worth` of some objectives, where the scenario's usual one is 1.
pub(super) fn in_objectives(scenario: &Scenario, worth: impl Into<f64>) -> f64 {
    let all: f64 = scenario.objectives.iter().map(|it| f64::from(it.worth)).sum();
    worth.into() * scenario.objectives.len() as f64 / all.max(1.0)
}
