//! What lets one procedure serve both a battle and the players at a real table.

use super::{Battle, Event, Roll, Table, house};
use crate::dice::Verdict;
use crate::rules::Rules;
use crate::scenario::UnitId;

/// Where a procedure is carried out: in a battle, which measures its facts, or among players, who
/// are asked for them. A procedure sees nothing else, so it cannot come to need a position.
///
/// A rule that has facts of its own adds them in a trait beside its procedure.
pub trait Scene {
    /// Why play stopped early.
    type Stop;

    fn rules(&self) -> &Rules;

    /// Has the dice of `roll` thrown once.
    fn throw(&mut self, roll: &Roll) -> Result<Verdict, Self::Stop>;

    /// Hears of something that has just happened.
    fn tell(&mut self, event: Event);

    /// Whether the conditions of a house rule hold for `unit`, and it has not spent the rule.
    fn applies(&self, rule: u16, unit: UnitId, enemy: Option<UnitId>) -> bool;

    /// Notes that `unit` has used up a house rule.
    fn spend(&mut self, rule: u16, unit: UnitId);
}

/// Makes a roll with the house rules that apply to it.
#[inline]
pub(super) fn test<S: Scene>(scene: &mut S, roll: Roll) -> Result<Verdict, S::Stop> {
    let roll = roll.amended(scene.rules(), |rule, unit, enemy| scene.applies(rule, unit, enemy));
    house::roll(scene, &roll)
}

/// Whether that roll is passed.
#[inline]
pub(super) fn passes<S: Scene>(scene: &mut S, roll: Roll) -> Result<bool, S::Stop> {
    Ok(test(scene, roll)? == Verdict::Pass)
}

/// A battle at its table.
pub(super) struct AtTable<'a, T> {
    pub battle: &'a mut Battle,
    pub table: &'a mut T,
}

impl Battle {
    #[inline]
    pub(super) fn at<'a, T>(&'a mut self, table: &'a mut T) -> AtTable<'a, T> {
        AtTable { battle: self, table }
    }
}

impl<T: Table> Scene for AtTable<'_, T> {
    type Stop = T::Stop;

    fn rules(&self) -> &Rules {
        self.battle.rules()
    }

    #[inline]
    fn throw(&mut self, roll: &Roll) -> Result<Verdict, T::Stop> {
        if roll.is_pool() && roll.dice.total() == 0 {
            return Ok(Verdict::Successes { count: 0, six: false });
        }
        self.table.roll(self.battle, roll)
    }

    fn tell(&mut self, event: Event) {
        self.table.tell(self.battle, event);
    }

    fn applies(&self, rule: u16, unit: UnitId, enemy: Option<UnitId>) -> bool {
        self.battle.applies(rule, unit, enemy)
    }

    fn spend(&mut self, rule: u16, unit: UnitId) {
        let spent = &mut self.battle.state.spent;
        if let Err(place) = spent.binary_search(&(unit, rule)) {
            spent.insert(place, (unit, rule));
        }
    }
}
