//! Counting measures. They see each moment as a trigger would, but are kept apart from the rules'
//! tasks, whose order they would disturb.

use super::{Facts, Situation};
use crate::battle::{Battle, Event, Table};
use crate::rules::house::When;

impl Battle {
    #[inline]
    pub(in crate::battle) fn measures_at(&self, when: When) -> &[u16] {
        self.scenario.rule_index().measures_at(when)
    }

    /// Has the measures for `when` look at `situation` when the rules would.
    pub(super) fn raise_measures(&mut self, when: When, situation: &Situation) {
        if self.measures_at(when).iter().any(|&it| self.may_concern(it, situation.unit.unit)) {
            self.state.ledger.uncounted.push((when, *situation));
        }
    }

    /// Counts all that has been so raised.
    #[inline]
    pub(in crate::battle) fn count_raised<T: Table>(&mut self, table: &mut T) {
        if !self.state.ledger.uncounted.is_empty() {
            for (when, situation) in std::mem::take(&mut self.state.ledger.uncounted) {
                self.count_all(table, when, &situation);
            }
        }
    }

    pub(super) fn count_all<T: Table>(&mut self, table: &mut T, when: When, situation: &Situation) {
        for place in 0..self.measures_at(when).len() {
            self.count(table, self.measures_at(when)[place], when, situation);
        }
    }

    /// Tells of `measure` as many times as it counts in `situation`.
    pub(in crate::battle) fn count<T: Table>(
        &mut self,
        table: &mut T,
        measure: u16,
        when: When,
        situation: &Situation,
    ) {
        if self.is_set_off(measure, when, situation).is_ok() {
            self.spend(measure, situation);
            for _ in 0..self.judge_of(situation).times(self.trigger(measure).per.as_ref()) {
                table.tell(
                    self,
                    Event::HouseRuleApplied { unit: situation.unit.unit, rule: measure },
                );
            }
        }
    }
}
