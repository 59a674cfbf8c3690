//! What a run of reactivity tests does to one unit.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Fate;
use super::budget::Meter;
use super::enumerate::branches;
use crate::battle::what_if::{self, Scratch, StateDiff};
use crate::battle::{Battle, Purpose, Roll};
use crate::rules::Morale;
use crate::scenario::UnitId;

/// What the rules make of a unit's next test: its roll, with every house rule that applies, where it
/// stands on the ladder, and what a rout would make it. Units that are alike in this test alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Test {
    roll: Roll,
    morale: Morale,
    pub broken: Morale,
}

/// The fates that runs of tests lead to, kept for all units that test alike.
#[derive(Default)]
pub(super) struct TestCache(FxHashMap<Test, Rc<[Fate]>>);

impl Test {
    pub fn of(battle: &Battle, unit: UnitId) -> Self {
        Self {
            roll: Roll { unit: None, ..battle.reactivity_roll(Purpose::BreakingPoint, unit) },
            morale: battle.morale_after_tests(unit),
            broken: battle.resolve(unit).when_broken(),
        }
    }

    /// Its roll, as `unit` would make it.
    pub fn roll_for(&self, unit: UnitId) -> Roll {
        Roll { unit: Some(unit), ..self.roll.clone() }
    }
}

impl TestCache {
    /// Item `k` is the fate after `k` tests, for at least `tests`, of a unit that is to take `test`.
    /// If that is not known it is asked of `work_out`, with the number of tests.
    pub fn fates(
        &mut self,
        test: Test,
        tests: usize,
        work_out: impl FnOnce(usize) -> Rc<[Fate]>,
    ) -> Rc<[Fate]> {
        let known = self.0.entry(test).or_default();
        if known.len() <= tests {
            *known = work_out(tests.next_power_of_two().max(8));
        }
        Rc::clone(known)
    }
}

/// The fate of `unit` in `position` after each number of tests up to `tests`.
///
/// The rules play one test from each state that it can reach, and the rest is arithmetic.
pub(super) fn take_tests(
    scratch: &mut Scratch<'_>,
    position: &StateDiff,
    unit: UnitId,
    tests: usize,
    meter: &mut Meter,
) -> Rc<[Fate]> {
    let first = scratch.after(position, |battle| what_if::test(battle, unit));
    let mut states = vec![(first, scratch.load(position).morale_after_tests(unit))];
    // For each state, those that one more test leads to. A rout leads to itself.
    let mut moves = Vec::<Vec<(usize, f64)>>::new();
    let (mut chances, mut fates) = (vec![1.0], Vec::new());
    loop {
        let mut fate = Fate::default();
        for ((_, morale), &chance) in states.iter().zip(&chances) {
            fate.add(&Fate::certain(*morale), chance);
        }
        fates.push(fate);
        if fates.len() > tests {
            return fates.into();
        }

        for from in moves.len()..states.len() {
            if states[from].1 >= Morale::Routed {
                moves.push(vec![(from, 1.0)]);
                continue;
            }
            let endings = branches(scratch, &states[from].0, meter);
            let place = |(ending, chance): (StateDiff, f64)| {
                let morale = scratch.load(&ending).morale_after_tests(unit);
                let state = (scratch.after(&ending, |battle| what_if::test(battle, unit)), morale);
                let known = states.iter().position(|known| *known == state);
                states.extend(known.is_none().then_some(state));
                (known.unwrap_or(states.len() - 1), chance)
            };
            moves.push(endings.into_iter().map(place).collect());
        }
        let before = std::mem::replace(&mut chances, vec![0.0; states.len()]);
        for (moves, chance) in moves.iter().zip(before) {
            moves.iter().for_each(|&(to, share)| chances[to] += chance * share);
        }
    }
}
