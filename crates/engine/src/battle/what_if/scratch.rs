//! Trying many lines of play from one position, at a cost that does not grow with the armies.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::take;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::battle::change::Change;
use crate::battle::commanders::Leader;
use crate::battle::tracked::{Revision, Tracked};
use crate::battle::{Playable, Revisions, State, Troops};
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
    start: &'a Playable,
    copy: Playable,
    /// When the copy's units and leaders were last those of the start.
    clean: Revisions,
}

impl<'a> Scratch<'a> {
    pub fn new(start: &'a Playable) -> Self {
        Self { start, copy: start.clone(), clean: start.state.revisions() }
    }

    /// The battle that it starts from.
    pub fn start(&self) -> &'a Playable {
        self.start
    }

    /// Whether [blurring](super::blur) has changed, or may have changed, anything that was played.
    pub fn has_misread(&self) -> bool {
        self.copy.misread.is_noted()
    }

    /// The diff of the start itself.
    pub fn unchanged(&self) -> StateDiff {
        let (units, leaders) = Default::default();
        let rest = State { units, leaders, ..self.start.state.clone() };
        StateDiff::new(Vec::new(), Vec::new(), rest)
    }

    /// The battle that `diff` describes, to look at or to play on.
    pub fn load(&mut self, diff: &StateDiff) -> &mut Playable {
        let (start, copy) = (&self.start.state, &mut self.copy.0);
        let units: SmallVec<[_; 16]> = copy.state.units_since(self.clean).collect();
        let leaders: SmallVec<[_; 4]> = copy.state.commanders_since(self.clean).collect();
        units.into_iter().for_each(|it| copy.apply(it, Change::Replace(self.start[it])));
        for index in leaders.into_iter().map(|it| it.index()) {
            copy.state.leaders[index] = start.leaders[index];
        }
        self.clean = copy.state.revisions();

        diff.units().for_each(|(unit, &troops)| copy.apply(unit, Change::Replace(troops)));
        let (units, mut leaders) = (take(&mut copy.state.units), take(&mut copy.state.leaders));
        diff.leaders.iter().for_each(|&(index, leader)| leaders[index] = leader);
        copy.state = State { units, leaders, ..diff.rest.clone() };
        &mut self.copy
    }

    /// What `play` makes of the battle that `diff` describes.
    pub fn after(&mut self, diff: &StateDiff, play: impl FnOnce(&mut Playable)) -> StateDiff {
        play(self.load(diff));
        let (start, state) = (&self.start.state, &mut self.copy.0.state);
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

fn differences<T: Copy + PartialEq>(
    list: &Tracked<T>,
    start: &[T],
    clean: Revision,
) -> Vec<(usize, T)> {
    let changed = list.written_since(clean).filter(|&index| list[index] != start[index]);
    changed.map(|index| (index, list[index])).collect()
}
