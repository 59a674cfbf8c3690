//! Finding the steps that take a unit into an enemy.

use std::iter;

use smallvec::SmallVec;

use super::most_steps;
use crate::battle::{Battle, Impulse, Placed, Refusal, Step, Steps};
use crate::geometry::{Cm, Pose, within};
use crate::rules::Formation;
use crate::scenario::UnitId;

/// A charge on each enemy to its front that `unit` can reach in `most` steps, the nearest first.
pub fn charges(battle: &Battle, unit: UnitId, most: usize) -> impl Iterator<Item = Steps> {
    let (me, reach) = (battle.placed(unit), most as f64 * battle.one_move(unit));
    let near = battle.enemies_in(unit, me.footprint.reach(reach)).filter(|(_, it)| {
        me.footprint.is_within(&it.footprint, reach) && me.has_in_front(&it.footprint)
    });
    let mut targets: SmallVec<[UnitId; 8]> = near.map(|(enemy, _)| enemy).collect();
    targets.sort_by_key(|&enemy| battle.nearness(&me.footprint, enemy));
    targets.into_iter().filter_map(move |target| charge(battle, unit, target, most).ok())
}

/// The fewest steps, and no more than `most`, that end in a charge on `target`: a change of
/// formation and a run-up if need be.
///
/// # Errors
///
/// What stops the straightest charge, if none can be made.
pub fn charge(
    battle: &Battle,
    unit: UnitId,
    target: UnitId,
    most: usize,
) -> Result<Steps, Refusal> {
    let Err(mut refusal) = battle.direct_approach(unit, target) else {
        return Ok(iter::once(Step::Charge(target)).collect());
    };
    let (mut start, mut form) = (battle.placed(unit), None);
    if matches!(refusal, Refusal::CannotCharge(..)) {
        start = battle.reformed(&start, Formation::Line).map_err(|_| refusal)?;
        form = Some(Step::Form(Formation::Line));
    }
    battle.may_charge(unit, start.formation)?;
    let needed = 1 + usize::from(form.is_some());
    let spare = most.min(most_steps(battle, unit)).checked_sub(needed).ok_or(refusal)?;

    let (enemy, origin) = (battle.placed(target), battle[unit].footprint.nose());
    let one_move = battle.move_length(unit, start.formation);
    let distance = start.footprint.distance(&enemy.footprint);
    if !within(distance, one_move * (spare + 1) as f64) {
        return Err(Refusal::TooFar { distance, allowance: one_move });
    }
    let face = |from: &Placed| enemy.footprint.quarter_of(from.footprint.nose());
    for moves in usize::from(form.is_none())..=spare {
        let tries = if moves == 0 { 1 } else { usize::MAX };
        for (index, goal) in run_ups(&start, &enemy, distance, one_move).take(tries).enumerate() {
            let stride =
                |from: Placed, _| from.at(battle.stride(&from, goal, Impulse::Order).motion.end());
            let launch = (0..moves).fold(start, stride);
            match battle.approach(&launch, &enemy, origin) {
                // The odds are reckoned from where it sets off, so that must be before the same face.
                Ok(_) if face(&launch) == face(&start) => {
                    let run_up = form.into_iter().chain(iter::repeat_n(Step::Go(goal), moves));
                    return Ok(run_up.chain([Step::Charge(target)]).collect());
                }
                Err(hindrance) if index == 0 && distance > one_move => refusal = hindrance,
                _ => {}
            }
        }
    }
    Err(refusal)
}

/// Places to charge from: straight towards the target first, and then about the face to be struck.
fn run_ups(
    charger: &Placed,
    target: &Placed,
    distance: Cm,
    one_move: Cm,
) -> impl Iterator<Item = Pose> {
    let (from, enemy) = (charger.footprint, &target.footprint);
    let (edge, _) = enemy.face(enemy.quarter_of(from.nose()));
    let nearest = enemy.closest_point(from.centre());
    let back = (from.centre() - nearest).normalize_or(edge.forward);
    let gaps = [0.5, 0.85, 0.2].map(|share| share * one_move + from.depth() / 2.0);
    let straight = gaps.map(|gap| (nearest + back * gap, nearest));
    let offsets = [0.0, 0.5, -0.5, 1.0, -1.0].map(|share| edge.right() * share * from.width());
    let square = (offsets.into_iter())
        .flat_map(move |offset| gaps.map(|gap| (edge.at + edge.forward * gap + offset, edge.at)));
    // A unit that is near enough already need only turn.
    let turn = (distance <= one_move).then_some((from.centre(), nearest));
    let all = turn.into_iter().chain(straight).chain(square);
    all.map(move |(at, aim)| Pose { at, ..from.pose }.facing(aim))
}
