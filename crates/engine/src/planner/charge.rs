//! Finding the steps that take a unit into an enemy.

use std::cell::LazyCell;
use std::iter;

use smallvec::SmallVec;

use super::most_steps;
use crate::battle::{Battle, Impulse, Placed, Refusal, Step, Steps};
use crate::geometry::{Cm, Motion, Pose, within};
use crate::rules::Formation;
use crate::scenario::UnitId;

/// The enemies to its front that are within `most` moves of `unit`.
pub fn targets(battle: &Battle, unit: UnitId, most: usize) -> impl Iterator<Item = UnitId> {
    let (me, reach) = (battle.placed(unit), most as f64 * battle.one_move(unit));
    battle.enemies_in(unit, me.footprint.reach(reach)).filter_map(move |(enemy, troops)| {
        let there = &troops.footprint;
        (me.has_in_front(there) && me.footprint.is_within(there, reach)).then_some(enemy)
    })
}

/// A charge on each of those that it can reach in `most` steps, the nearest first.
pub fn charges(battle: &Battle, unit: UnitId, most: usize) -> impl Iterator<Item = Steps> {
    let mut targets: SmallVec<[_; 8]> = targets(battle, unit, most).collect();
    targets.sort_by_key(|&enemy| battle.nearness(&battle[unit].footprint, enemy));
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
    battle.is_target(unit, target)?;
    let (mut start, mut form) = (battle.placed(unit), None);
    match refusal {
        Refusal::CannotCharge(..) => {
            start = battle.reformed(&start, Formation::Line).map_err(|_| refusal)?;
            form = Some(Step::Form(Formation::Line));
        }
        Refusal::NoRoom(_) | Refusal::Sheltered(..) => return Err(refusal),
        _ => {}
    }
    battle.may_charge(unit, start.formation)?;
    // There must be a step to spare, for a change of formation or a run-up.
    let most = most.min(most_steps(battle, unit));
    let spare = most.checked_sub(2).ok_or(refusal)? + usize::from(form.is_none());

    let (enemy, one_move) = (battle.placed(target), battle.move_length(unit, start.formation));
    let distance = start.footprint.distance(&enemy.footprint);
    if !within(distance, one_move * (spare + 1) as f64) {
        return Err(Refusal::TooFar { distance, allowance: one_move });
    }
    let origin = battle[unit].footprint.nose();
    let face = |from: &Placed| enemy.footprint.quarter_of(from.footprint.nose());
    let contact = LazyCell::new(|| battle.line_up(&start, &enemy, face(&start)));
    for moves in usize::from(form.is_none())..=spare {
        let run_up = RunUp { battle, start, enemy, one_move, moves };
        for (index, goal) in run_up.goals(distance).enumerate() {
            // The straightest is always tried, since its refusal is the one to give.
            if index > 0 && !run_up.may_serve(goal, contact.ok_or(Refusal::NoRoom(target))?) {
                continue;
            }
            let launch = run_up.towards(goal);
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

/// So many `moves` before a charge.
struct RunUp<'a> {
    battle: &'a Battle,
    start: Placed,
    enemy: Placed,
    one_move: Cm,
    moves: usize,
}

impl RunUp<'_> {
    /// Places to charge from: straight towards the enemy first, and then about the face to be struck.
    fn goals(&self, distance: Cm) -> impl Iterator<Item = Pose> {
        let (from, enemy) = (self.start.footprint, &self.enemy.footprint);
        let (edge, _) = enemy.face(enemy.quarter_of(from.nose()));
        let nearest = enemy.closest_point(from.centre());
        let (back, whole) = (from.centre() - nearest).normalize_and_length();
        let gaps = [0.5, 0.85, 0.2].map(|share| share * self.one_move + from.depth() / 2.0);
        let straight = gaps.map(|gap| (nearest + back * gap, nearest));
        // To fall short of a near place is much the same as to fall short of the furthest.
        let least = gaps[1].min(whole - self.length());
        let square = [0.0, 0.5, -0.5, 1.0, -1.0].into_iter().flat_map(move |share| {
            let aside = edge.at + edge.right() * share * from.width();
            let in_reach = gaps.into_iter().filter(move |&gap| gap >= least);
            in_reach.map(move |gap| (aside + edge.forward * gap, edge.at))
        });
        // A unit that is near enough already need only turn.
        let turn = (distance <= self.one_move).then_some((from.centre(), nearest));
        let all = turn.into_iter().chain(straight).chain(square);
        let tries = if self.moves == 0 { 1 } else { usize::MAX };
        all.take(tries).map(move |(at, aim)| Pose { at, ..from.pose }.facing(aim))
    }

    /// Whether it would have a clear lane to `contact`, were nothing to slow it on its way to `goal`.
    /// Most goals fail this, and it is far quicker than the rules.
    fn may_serve(&self, goal: Pose, contact: Pose) -> bool {
        let Self { battle, start, enemy, .. } = self;
        let way = Motion { from: start.footprint, to: goal };
        let lane = Motion { from: way.at(self.length() / way.travel()), to: contact };
        lane.from.is_within(&enemy.footprint, self.one_move)
            && battle.swept_by(&lane, start.unit, enemy.unit).is_none()
            && battle.has_room(start.unit, &lane.from).is_ok()
    }

    /// Where the rules would leave the unit.
    fn towards(&self, goal: Pose) -> Placed {
        let stride = |from: &Placed| self.battle.stride(from, goal, Impulse::Order).motion.end();
        (0..self.moves).fold(self.start, |from, _| from.at(stride(&from)))
    }

    fn length(&self) -> Cm {
        self.moves as f64 * self.one_move
    }
}
