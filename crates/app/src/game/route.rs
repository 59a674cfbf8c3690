//! Finding the steps that take one unit to a place, or into an enemy. The rules judge each try.

use std::iter;

use engine::battle::{Battle, Placed, Refusal, Step, Steps, steps_allowed};
use engine::dice::Verdict;
use engine::geometry::{Motion, Pose, within};
use engine::rules::Formation;
use engine::scenario::UnitId;

/// A step that carries no corner this far is not worth taking.
const SLIGHT: f64 = 0.05;

/// The most steps that `unit` could take under one order.
pub fn most_steps(battle: &Battle, unit: UnitId) -> usize {
    steps_allowed(battle[unit].formation, Verdict::Steps(3)).into()
}

/// The steps that change to `form` and then go as near `goal` as an order can. There is always one,
/// though it may come to nothing.
pub fn march(battle: &Battle, unit: UnitId, form: Option<Formation>, goal: Pose) -> Steps {
    let form = form
        .filter(|&it| it != battle[unit].formation && battle.profile(unit).can_form(it))
        .map(Step::Form);
    let all = form.into_iter().chain(iter::repeat(Step::Go(goal)));
    let mut steps: Steps = all.take(most_steps(battle, unit)).collect();
    let mut from = battle[unit].footprint;
    let useful = battle.rehearse(unit, &steps).zip(&steps).take_while(|(rehearsal, step)| {
        let motion = Motion { from, to: rehearsal.end.footprint.pose };
        from = rehearsal.end.footprint;
        matches!(step, Step::Form(_)) || motion.travel() > SLIGHT
    });
    let useful = useful.count();
    steps.truncate(useful.max(1));
    steps
}

/// The fewest steps that end in a charge on `target`: a change of formation and a run-up if need be.
pub fn charge(battle: &Battle, unit: UnitId, target: UnitId) -> Result<Steps, Refusal> {
    let mut refusal = match battle.direct_approach(unit, target) {
        Ok(_) => return Ok(iter::once(Step::Charge(target)).collect()),
        Err(refusal) => refusal,
    };
    let (mut start, mut form) = (battle.placed(unit), None);
    if matches!(refusal, Refusal::CannotCharge(..)) {
        start = battle.reformed(&start, Formation::Line).map_err(|_| refusal)?;
        form = Some(Step::Form(Formation::Line));
    }
    battle.may_charge(unit, start.formation)?;
    let spare =
        most_steps(battle, unit).checked_sub(1 + usize::from(form.is_some())).ok_or(refusal)?;

    let (from, enemy) = (start.footprint, &battle[target].footprint);
    let one_move = battle.move_length(unit, start.formation);
    let distance = from.distance(enemy);
    if !within(distance, one_move * (spare + 1) as f64) {
        return Err(Refusal::TooFar { distance, allowance: one_move });
    }
    let goals = run_ups(&start, &battle.placed(target), one_move);
    for moves in 0..=spare {
        for (index, &goal) in goals.iter().enumerate().take(if moves == 0 { 1 } else { usize::MAX })
        {
            let run_up = form.into_iter().chain(iter::repeat_n(Step::Go(goal), moves));
            let steps: Steps = run_up.chain([Step::Charge(target)]).collect();
            let rehearsed: Vec<_> = battle.rehearse(unit, &steps).collect();
            let launch = rehearsed.iter().nth_back(1).map_or(from, |it| it.end.footprint);
            // The odds are reckoned from where it sets off, so that must be before the same face.
            let is_true = enemy.quarter_of(launch.nose()) == enemy.quarter_of(from.nose());
            match rehearsed.last().and_then(|charge| charge.hindrance) {
                None if is_true => return Ok(steps),
                // What stops the straight run-up is what the player would expect to hear.
                Some(hindrance) if index == 0 && distance > one_move => refusal = hindrance,
                _ => {}
            }
        }
    }
    Err(refusal)
}

/// Places to charge from: straight towards the target first, and then about the face to be struck.
fn run_ups(charger: &Placed, target: &Placed, one_move: f64) -> Vec<Pose> {
    let (from, enemy) = (&charger.footprint, &target.footprint);
    let (edge, _) = enemy.face(enemy.quarter_of(from.nose()));
    let nearest = enemy.closest_point(from.centre());
    let back = (from.centre() - nearest).normalize_or(edge.forward);
    let gaps = [0.5, 0.85, 0.2].map(|share| share * one_move + from.depth() / 2.0);
    let straight = gaps.map(|gap| (nearest + back * gap, nearest));
    let offsets = [0.0, 0.5, -0.5, 1.0, -1.0].map(|share| edge.right() * share * from.width());
    let square = (offsets.into_iter())
        .flat_map(|offset| gaps.map(|gap| (edge.at + edge.forward * gap + offset, edge.at)));
    // A unit that is near enough already need only turn.
    let turn = (from.distance(enemy) <= one_move).then_some((from.centre(), nearest));
    let all = turn.into_iter().chain(straight).chain(square);
    all.map(|(at, aim)| Pose { at, ..from.pose }.facing(aim)).collect()
}
