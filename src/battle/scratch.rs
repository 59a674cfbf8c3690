//! Trying many lines of play from one position, at a cost that does not grow with the armies.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::take;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::commanders::Leader;
use super::tracked::{Revision, Tracked};
use super::{Battle, Revisions, State, Troops};
use crate::scenario::UnitId;

/// The whole of a state, as it differs from the one that a [`Scratch`] started from.
///
/// It leaves nothing out, so two that are equal go on alike under any rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateDiff {
    /// Of all the rest. It is slow to work out, and a table that grows asks for it again and again.
    hash: u64,
    units: Vec<(usize, Troops)>,
    leaders: Vec<(usize, Leader)>,
    /// With no units or leaders.
    rest: State,
}

impl Hash for StateDiff {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl StateDiff {
    fn new(units: Vec<(usize, Troops)>, leaders: Vec<(usize, Leader)>, rest: State) -> Self {
        Self { hash: FxBuildHasher.hash_one((&units, &leaders, &rest)), units, leaders, rest }
    }

    /// The units that have changed, as they now are.
    pub fn units(&self) -> impl Iterator<Item = (UnitId, &Troops)> {
        self.units.iter().map(|(index, troops)| (UnitId(*index as u16), troops))
    }
}

/// One copy of a battle, which is played on and put back any number of times.
pub struct Scratch<'a> {
    start: &'a Battle<'a>,
    copy: Battle<'a>,
    /// When the copy's units and leaders were last those of the start.
    clean: Revisions,
}

impl<'a> Scratch<'a> {
    pub fn new(start: &'a Battle<'a>) -> Self {
        Self { start, copy: start.clone(), clean: start.state.revisions() }
    }

    /// The battle that it starts from.
    pub fn start(&self) -> &'a Battle<'a> {
        self.start
    }

    /// See [`Battle::has_misread`].
    pub fn has_misread(&self) -> bool {
        self.copy.has_misread()
    }

    /// The diff of the start itself.
    pub fn unchanged(&self) -> StateDiff {
        let (units, leaders) = Default::default();
        let rest = State { units, leaders, ..self.start.state.clone() };
        StateDiff::new(Vec::new(), Vec::new(), rest)
    }

    /// The battle that `diff` describes, to look at or to play on.
    pub fn load(&mut self, diff: &StateDiff) -> &mut Battle<'a> {
        let (start, Battle { state, atlas, .. }) = (&self.start.state, &mut self.copy);
        let (mut units, mut leaders) = (take(&mut state.units), take(&mut state.leaders));
        let shift = |index, from: &Troops, to: &Troops| {
            if from.footprint != to.footprint {
                atlas.shift(index, &from.footprint, &to.footprint);
            }
        };
        reset(&mut units, &start.units, &mut self.clean.units, &diff.units, shift);
        reset(&mut leaders, &start.leaders, &mut self.clean.leaders, &diff.leaders, |_, _, _| {});
        *state = State { units, leaders, ..diff.rest.clone() };
        &mut self.copy
    }

    /// What `play` makes of the battle that `diff` describes.
    pub fn after(&mut self, diff: &StateDiff, play: impl FnOnce(&mut Battle<'a>)) -> StateDiff {
        play(self.load(diff));
        let (start, state) = (&self.start.state, &mut self.copy.state);
        let (units, leaders) = (take(&mut state.units), take(&mut state.leaders));
        let diff = StateDiff::new(
            differences(&units, &start.units, self.clean.units),
            differences(&leaders, &start.leaders, self.clean.leaders),
            state.clone(),
        );
        (state.units, state.leaders) = (units, leaders);
        diff
    }
}

/// Makes `list`, which was `start` when it was `clean`, into `start` with `changes`. Each write is
/// shown to `see` first.
fn reset<T: Copy>(
    list: &mut Tracked<T>,
    start: &[T],
    clean: &mut Revision,
    changes: &[(usize, T)],
    mut see: impl FnMut(usize, &T, &T),
) {
    let mut put = |list: &mut Tracked<T>, index: usize, item: T| {
        see(index, &list[index], &item);
        list[index] = item;
    };
    let written: SmallVec<[_; 16]> = list.written_since(*clean).collect();
    written.into_iter().for_each(|index| put(list, index, start[index]));
    *clean = list.revision();
    changes.iter().for_each(|&(index, item)| put(list, index, item));
}

fn differences<T: Copy + PartialEq>(
    list: &Tracked<T>,
    start: &[T],
    clean: Revision,
) -> Vec<(usize, T)> {
    let changed = list.written_since(clean).filter(|&index| list[index] != start[index]);
    changed.map(|index| (index, list[index])).collect()
}
