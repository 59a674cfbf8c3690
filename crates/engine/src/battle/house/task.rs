//! Triggers that have been raised and are yet to act, and the order in which they do.
//!
//! What has already happened is [raised](Battle::raise): its rules act in beats of their own, as
//! soon as the beat in hand is over. So the rule code that is under way never has the ground taken
//! from beneath it, except where it chooses to [catch up](Battle::catch_up) and look again.

use std::mem::take;

use super::Situation;
use super::trigger::{Acting, Upshot};
use crate::battle::turn::Beat;
use crate::battle::{Battle, Table};
use crate::rules::Morale;
use crate::rules::house::{Branch, Hook, Wait, When};
use crate::scenario::UnitId;

/// Something for house rules to do, which is a beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::battle) struct Task {
    pub(super) when: When,
    pub(super) situation: Situation,
    pub(super) stage: Stage,
    /// The rule that brought it about, if one did.
    pub(super) by: Option<Acting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    /// The rules for the moment are to be tried, from this place in their list.
    Raised(u16),
    /// This rule has applied and waited, and those who act are to be found.
    Due(u16),
    /// The unit is to take this rule's test, and its effects.
    Act(u16),
    /// The effects of a branch are left, from this place in their list.
    Finish(u16, Branch, u16),
    /// The measures for the moment are to be counted.
    Count,
}

/// A trigger that has applied, and waits for its moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Waiting {
    pub rule: u16,
    pub when: When,
    /// Only its parties, its commander and its result.
    pub situation: Situation,
}

impl Battle {
    /// Has the rules for `when` act once the beat in hand is over.
    #[inline]
    pub(in crate::battle) fn raise(
        &mut self,
        when: When,
        situation: impl FnOnce(&Self) -> Situation,
    ) {
        if self.has_rules_at(Hook::When(when)) {
            self.add_raised(when, situation);
        }
    }

    #[cold]
    #[inline(never)]
    fn add_raised(&mut self, when: When, situation: impl FnOnce(&Self) -> Situation) {
        let situation = situation(self);
        self.raise_measures(when, &situation);
        self.add_task(when, situation);
    }

    fn add_task(&mut self, when: When, situation: Situation) {
        if self
            .rules_at(Hook::When(when))
            .iter()
            .any(|&rule| self.may_concern(rule, situation.unit.unit))
        {
            let by = self.state.ledger.acting.filter(|_| when != When::Routed);
            self.state.ledger.raised.push(Task { when, situation, stage: Stage::Raised(0), by });
        }
    }

    /// Has them act in a beat that comes before all else on the agenda, like any other.
    #[inline]
    pub(in crate::battle) fn schedule(
        &mut self,
        when: When,
        situation: impl FnOnce(&Self) -> Situation,
    ) {
        if self.has_rules_at(Hook::When(when)) {
            let task = Task { when, situation: situation(self), stage: Stage::Raised(0), by: None };
            self.next(Beat::Rule(task.into()));
            if !self.measures_at(when).is_empty() {
                self.next(Beat::Rule(Task { stage: Stage::Count, ..task }.into()));
            }
        }
    }

    /// Raises `when` for each of `units` that is on the table.
    #[inline]
    pub(in crate::battle) fn raise_for(&mut self, when: When, units: impl Iterator<Item = UnitId>) {
        if self.has_rules_at(Hook::When(when)) {
            self.add_raised_for(when, units);
        }
    }

    /// Until some rule has acted nothing changes, so the units before the first that sets one off are passed over.
    #[cold]
    #[inline(never)]
    fn add_raised_for(&mut self, when: When, units: impl Iterator<Item = UnitId>) {
        let is_timely =
            |&rule: &u16| self.scenario.rule_index().rule(rule).may_apply_in(self.state.phase);
        let mut all = self.rules_at(Hook::When(when)).iter().chain(self.measures_at(when));
        if when != When::BrigadeBroken && !all.any(is_timely) {
            return;
        }
        for unit in units {
            if self[unit].is_awaited() || self[unit].morale == Morale::Eliminated {
                continue;
            }
            if !self.measures_at(when).is_empty() {
                self.raise_measures(when, &self.situation(unit));
            }
            let sets_off = |&rule: &u16| {
                self.may_concern(rule, unit)
                    && self.is_set_off(rule, when, &self.situation(unit)).is_ok()
            };
            let may_change = when == When::BrigadeBroken || !self.state.ledger.raised.is_empty();
            if may_change || self.rules_at(Hook::When(when)).iter().any(sets_off) {
                self.add_task(when, self.situation(unit));
            }
        }
    }

    /// Plays all that has been raised, in the middle of a beat. Says whether there was anything, in
    /// which case any unit may have moved or broken.
    #[inline]
    pub(in crate::battle) fn catch_up<T: Table>(&mut self, table: &mut T) -> Result<bool, T::Stop> {
        self.count_raised(table);
        if self.state.ledger.raised.is_empty() {
            return Ok(false);
        }
        let mut tasks = Vec::new();
        loop {
            tasks.extend(take(&mut self.state.ledger.raised).into_iter().rev());
            match tasks.pop() {
                Some(task) => _ = self.play_task(table, task)?,
                None if self.state.ledger.fleeing.is_empty() => return Ok(true),
                None => self.take_flight(table),
            }
        }
    }

    /// Puts all that has been raised at the head of the agenda. The units that rules have broken
    /// move only when no more rules are in hand, so that it does not matter who tests first.
    #[inline]
    pub(in crate::battle) fn queue_raised(&mut self) {
        if !(self.state.ledger.raised.is_empty() && self.state.ledger.fleeing.is_empty()) {
            self.queue_tasks();
        }
    }

    #[cold]
    #[inline(never)]
    fn queue_tasks(&mut self) {
        let (agenda, ledger) = (&mut self.state.agenda, &mut self.state.ledger);
        if !ledger.fleeing.is_empty() {
            let beneath = agenda.iter().rposition(|it| !matches!(it, Beat::Rule(_)));
            if beneath.is_none_or(|at| agenda[at] != Beat::Flight) {
                agenda.insert(beneath.map_or(0, |at| at + 1), Beat::Flight);
            }
        }
        agenda.extend(ledger.raised.drain(..).rev().map(|task| Beat::Rule(task.into())));
    }

    /// Plays `task` as a beat, with any that follow it for as long as no rule has acted.
    pub(in crate::battle) fn play_tasks<T: Table>(
        &mut self,
        table: &mut T,
        mut task: Task,
    ) -> Result<(), T::Stop> {
        while !self.play_task(table, task)? {
            let Some(Beat::Rule(next)) = self.state.agenda.pop_if(|it| matches!(it, Beat::Rule(_)))
            else {
                break;
            };
            task = *next;
        }
        Ok(())
    }

    /// Raises each trigger that has been waiting for this.
    #[inline]
    pub(in crate::battle) fn end_wait(&mut self, wait: Wait) {
        if self.state.ledger.waiting.is_empty() {
            return;
        }
        let Self { scenario, state, .. } = self;
        let is_due = |it: &mut Waiting| {
            scenario
                .rules
                .house_rule(it.rule)
                .as_trigger()
                .is_some_and(|it| it.wait_for == Some(wait))
        };
        for Waiting { rule, when, situation } in state.ledger.waiting.extract_if(.., is_due) {
            state.ledger.raised.push(Task { when, situation, stage: Stage::Due(rule), by: None });
        }
    }

    /// Says whether any rule acted.
    fn play_task<T: Table>(&mut self, table: &mut T, task: Task) -> Result<bool, T::Stop> {
        let upshot = &mut Upshot::default();
        match task.stage {
            Stage::Raised(from) => {
                let rules = self.rules_at(Hook::When(task.when));
                let is_set_off = |&place: &usize| {
                    self.is_set_off(rules[place], task.when, &task.situation).is_ok()
                };
                let Some(place) = (from.into()..rules.len()).find(is_set_off) else {
                    return Ok(false);
                };
                let (rule, has_more) = (rules[place], place + 1 < rules.len());
                self.set_off(table, rule, task, upshot)?;
                let rest = Task { stage: Stage::Raised(place as u16 + 1), ..task };
                self.state.ledger.raised.extend(has_more.then_some(rest));
            }
            Stage::Count => {
                self.count_all(table, task.when, &task.situation);
                return Ok(false);
            }
            Stage::Due(rule) => self.find_actors(table, rule, task, upshot)?,
            Stage::Act(_) if !self[task.situation.unit.unit].is_standing() => return Ok(false),
            Stage::Act(rule) | Stage::Finish(rule, ..) => self.act(table, rule, task, upshot)?,
        }
        Ok(true)
    }
}
