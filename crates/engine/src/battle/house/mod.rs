//! House rules at work.
//!
//! The rules of the game call in here at each of their hooks, with a `Situation` that is made only
//! if some rule is there to judge it. `judge` says whether a rule's conditions hold, and there is a
//! file for each kind of rule: `rolls`, `figures`, `permission` and `trigger`.

mod amendment;
mod effects;
mod figures;
mod history;
mod judge;
mod ledger;
mod marker;
mod measure;
mod permission;
mod rolls;
mod situation;
mod task;
mod test;
mod throw;
mod trigger;

pub use amendment::Amendment;
pub use effects::Consequence;
pub(crate) use history::{Deeds, History};
pub use judge::Facts;
pub(crate) use ledger::{Joined, Ledger, Uses};
pub use marker::Holder;
pub(crate) use marker::Marker;
pub(crate) use situation::Situation;
pub(super) use task::Task;
pub(crate) use task::Waiting;
pub use test::{OwnDice, branch, test_roll};
pub use throw::roll;
pub use trigger::MAX_CHAIN;

use super::Battle;
use crate::rules::Phase;
use crate::rules::house::{Aspect, Hook, Pool, Wait, When};
use crate::scenario::UnitId;

impl Battle {
    /// The rules to look at there.
    #[inline]
    pub(super) fn rules_at(&self, hook: Hook) -> &[u16] {
        self.scenario.rule_index().at(hook)
    }

    /// Whether there are any, or any measures.
    #[inline]
    pub(super) fn has_rules_at(&self, hook: Hook) -> bool {
        self.hooks.has(hook)
    }

    /// Whether `unit` meets those of the conditions of `rule` that never change.
    #[inline]
    pub(super) fn may_concern(&self, rule: u16, unit: UnitId) -> bool {
        self.scenario.rule_index().rule(rule).may_concern(unit)
    }

    /// The house rule whose test or effects are being played, if there is one.
    pub fn rule_in_hand(&self) -> Option<u16> {
        self.state.ledger.acting.map(|it| it.rule)
    }

    /// Whether that rule is a support charge by another name: a test to charge an advancing enemy.
    pub fn is_support_charge_by_rule(&self) -> bool {
        let trigger = self.rule_in_hand().map(|rule| self.trigger(rule));
        trigger.is_some_and(|it| it.when == [When::EnemyAdvances] && it.charges())
    }

    /// Whether the order of a breaking point's tests cannot change their odds, so that they can be
    /// solved as a graph: no rule waits to act in it, and what one unit's test does or uses up is
    /// nothing to another's.
    pub fn has_plain_breaking_point(&self) -> bool {
        let waits = |&rule: &u16| {
            self.rules()
                .house_rule(rule)
                .as_trigger()
                .is_some_and(|it| it.wait_for == Some(Wait::Phase(Phase::BreakingPoint)))
        };
        let is_plain = |&index: &u16| {
            let rule = self.rules().house_rule(index);
            rule.as_roll().is_some()
                && rule.allowance().is_none_or(|it| it.times == 1 && it.r#for == Pool::Unit)
        };
        !self.scenario.rule_index().live.iter().any(waits)
            && self.rules_at(Hook::Roll(Aspect::Reactivity)).iter().all(is_plain)
    }

    /// The most looks at a unit that it takes to find which house rules apply to a roll of `unit`.
    pub fn house_rule_looks(&self, unit: UnitId) -> usize {
        let looks = |&rule: &u16| {
            let near = self.rules().house_rule(rule).mentions().neighbours.into_iter();
            1 + near.map(|it| self.company(&self.placed(unit), it).count()).sum::<usize>()
        };
        self.scenario.rule_index().live.iter().map(looks).sum()
    }
}
