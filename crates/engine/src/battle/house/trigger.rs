//! Triggers: when they are set off, who acts, and where a chain of them stops.
//!
//! What is about to happen is [interrupted](Battle::interrupt): its rules act at once, but any
//! effect that could move or break a unit is [raised](Battle::raise), to come in its turn.

use std::mem::replace;
use std::sync::Arc;

use smallvec::SmallVec;

use super::task::Stage;
use super::{Facts, Situation, Task, Waiting, branch};
use crate::battle::{Answer, Battle, Event, Question, Refusal, Table};
use crate::rules::Morale;
use crate::rules::house::{Branch, Condition, Hook, Party, Trigger, Wait, When};
use crate::scenario::UnitId;

/// The most rules in a row that set each other off. A rout begins a new chain, since no unit routs
/// twice in one.
pub const MAX_CHAIN: u8 = 8;

/// The most rules that act in one turn at the third remove or further, since chains may branch.
const MAX_FAR_LINKS: u16 = 1000;

const MAX_WAITING: usize = 10_000;

/// The most times that `per` repeats a trigger.
const MAX_REPEATS: i32 = 20;

/// A rule that is acting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Acting {
    pub rule: u16,
    /// Its place in its chain, from 1.
    link: u8,
}

/// What the rules have made of something that was about to happen.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::battle) struct Upshot {
    pub is_cancelled: bool,
    /// The result that they put in the place of its own.
    pub result: Option<i32>,
    /// Whether they are acting in the middle of it, and so must put off any upheaval.
    pub(super) is_interruption: bool,
}

impl Upshot {
    /// What becomes of a `usual` result, held from 0 to `most`.
    #[inline]
    pub fn of<N: Copy + Default + Into<i32> + TryFrom<i32>>(self, usual: N, most: N) -> N {
        match self.result {
            _ if self.is_cancelled => N::default(),
            Some(result) => result.clamp(0, most.into()).try_into().unwrap_or(most),
            None => usual,
        }
    }
}

impl Battle {
    /// Has the rules for `when` act now, until one cancels it.
    #[inline]
    pub(in crate::battle) fn interrupt<T: Table>(
        &mut self,
        table: &mut T,
        when: When,
        situation: impl FnOnce(&Self) -> Situation,
    ) -> Result<Upshot, T::Stop> {
        if self.has_rules_at(Hook::When(when)) {
            self.interject(table, when, &mut situation(self))
        } else {
            Ok(Upshot::default())
        }
    }

    #[inline(never)]
    fn interject<T: Table>(
        &mut self,
        table: &mut T,
        when: When,
        situation: &mut Situation,
    ) -> Result<Upshot, T::Stop> {
        self.count_all(table, when, situation);
        let mut upshot = Upshot { is_interruption: true, ..Upshot::default() };
        for place in 0..self.rules_at(Hook::When(when)).len() {
            let rule = self.rules_at(Hook::When(when))[place];
            situation.result = upshot.result.unwrap_or(situation.result);
            if !upshot.is_cancelled && self.is_set_off(rule, when, situation).is_ok() {
                let (stage, by) = (Stage::Due(rule), self.state.ledger.acting);
                let task = Task { when, situation: *situation, stage, by };
                self.set_off(table, rule, task, &mut upshot)?;
            }
        }
        Ok(upshot)
    }

    /// Has one `rule`, which is [set off](Self::is_set_off) by an advancing enemy, act now.
    pub(in crate::battle) fn react<T: Table>(
        &mut self,
        table: &mut T,
        rule: u16,
        situation: Situation,
    ) -> Result<(), T::Stop> {
        let task = Task {
            when: When::EnemyAdvances,
            situation,
            stage: Stage::Due(rule),
            by: self.state.ledger.acting,
        };
        self.set_off(table, rule, task, &mut Upshot { is_interruption: true, ..Upshot::default() })
    }

    /// Forgets the chains of the turn that has ended.
    pub(in crate::battle) fn forget_chains(&mut self) {
        (self.state.ledger.far_links, self.state.ledger.has_stopped) = (0, false);
    }

    /// Whether `rule`, which is for `when`, applies in `situation`.
    pub(in crate::battle) fn is_set_off(
        &self,
        index: u16,
        when: When,
        situation: &Situation,
    ) -> Result<(), Refusal> {
        let (rule, unit) = (self.rules().house_rule(index), situation.unit.unit);
        let asks_for_routers =
            |it: &Condition| matches!(it, Condition::Morale(it) if it.contains(&Morale::Routed));
        let is_concerned = self[unit].is_standing()
            || when == When::Routed
            || (self[unit].morale == Morale::Routed
                && rule.conditions.on_unit().iter().any(asks_for_routers));
        let is_its_roll = situation
            .rolled
            .is_none_or(|(aspect, ..)| self.rules_at(Hook::Roll(aspect)).contains(&index));
        if !(is_concerned && is_its_roll && self.judge_of(situation).applies(index)) {
            return Err(Refusal::Unmet(index));
        }
        let compiled = self.scenario.rule_index().rule(index);
        if compiled.charges {
            self.charge_by_rule(situation)?;
        }
        if compiled.fires {
            self.volley_by_rule(when, situation)?;
        }
        Ok(())
    }

    pub(in crate::battle) fn trigger(&self, rule: u16) -> &Trigger {
        self.rules().house_rule(rule).as_trigger().expect("only a trigger has a moment")
    }

    /// A rule that applies is chosen or passed over, is counted, and then waits or acts.
    pub(super) fn set_off<T: Table>(
        &mut self,
        table: &mut T,
        rule: u16,
        mut task: Task,
        upshot: &mut Upshot,
    ) -> Result<(), T::Stop> {
        let (unit, other) = (task.situation.unit.unit, task.situation.other_unit());
        if !self.extend_chain(table, rule, task.by)
            || (self.rules().house_rule(rule).optional
                && self.ask(table, Question::Rule { rule, unit, other })? != Answer::Try)
        {
            return Ok(());
        }
        self.spend(rule, &task.situation);
        table.tell(self, Event::HouseRuleApplied { unit, rule });
        if self.rules().house_rule(rule).conditions.on_commander().is_some() {
            task.situation.commander = Some(self.commander_for(rule, &task.situation));
        }
        if self.trigger(rule).wait_for.is_none_or(|it| it == Wait::Phase(self.state.phase)) {
            return self.find_actors(table, rule, task, upshot);
        }
        let Situation { unit, other, commander, result, .. } = task.situation;
        let situation = Situation { other, commander, result, ..Situation::of(unit) };
        self.state.ledger.waiting.push(Waiting { rule, when: task.when, situation });
        Ok(())
    }

    /// Whether `rule` may follow on from the rule that it was set off `by`. If not, that is told.
    fn extend_chain<T: Table>(&mut self, table: &mut T, rule: u16, by: Option<Acting>) -> bool {
        let Some(by) = by else { return true };
        let ledger = &mut self.state.ledger;
        if by.link < MAX_CHAIN
            && ledger.far_links < MAX_FAR_LINKS
            && ledger.waiting.len() < MAX_WAITING
        {
            ledger.far_links += u16::from(by.link >= 2);
            return true;
        }
        if !replace(&mut ledger.has_stopped, true) {
            table.tell(self, Event::ChainStopped { rule, by: by.rule });
        }
        false
    }

    pub(super) fn find_actors<T: Table>(
        &mut self,
        table: &mut T,
        rule: u16,
        task: Task,
        upshot: &mut Upshot,
    ) -> Result<(), T::Stop> {
        let (trigger, situation) = (self.trigger(rule), &task.situation);
        let judge = self.judge_of(situation);
        let mut actors: SmallVec<[UnitId; 16]> = match (&trigger.each, trigger.who) {
            (Some(each), _) => {
                judge.those(&situation.unit, each).filter(|&it| self[it].is_standing()).collect()
            }
            (None, Some(Party::Enemy | Party::Friend)) => {
                situation.other_unit().into_iter().collect()
            }
            (None, _) => [situation.unit.unit].into_iter().collect(),
        };
        if let Some(nearest) = trigger.each.as_ref().and_then(|it| it.nearest) {
            actors.sort_by_cached_key(|&it| self.nearness(&situation.unit.footprint, it));
            actors.truncate(nearest.into());
        }
        let times = judge.times(trigger.per.as_ref()).clamp(0, MAX_REPEATS) as usize;
        let is_alone = trigger.each.is_none() && times == 1;
        for actor in actors.into_iter().flat_map(|it| std::iter::repeat_n(it, times)) {
            let task =
                Task { situation: self.seen_by(actor, situation), stage: Stage::Act(rule), ..task };
            if !(is_alone || upshot.is_interruption) {
                self.state.ledger.raised.push(task);
            } else if actor == situation.unit.unit || self[actor].is_standing() {
                self.act(table, rule, task, upshot)?;
            }
        }
        Ok(())
    }

    /// `situation` as it is for an `actor` in its unit's place.
    fn seen_by(&self, actor: UnitId, situation: &Situation) -> Situation {
        let (unit, own) = (self.placed(actor), situation.unit);
        if actor == own.unit {
            *situation
        } else if self.side(actor) == self.side(own.unit) {
            let other =
                if situation.other_unit() == Some(actor) { Some(own) } else { situation.other };
            Situation { unit, other, commander: None, parted: [None; 2], ..*situation }
        } else {
            let round = situation.round.map(|(round, [ours, theirs])| (round, [theirs, ours]));
            Situation {
                unit,
                other: Some(own),
                commander: None,
                parted: [None; 2],
                round,
                ..*situation
            }
        }
    }

    /// One unit takes the test, unless it has done so, and then the effects.
    pub(super) fn act<T: Table>(
        &mut self,
        table: &mut T,
        rule: u16,
        task: Task,
        upshot: &mut Upshot,
    ) -> Result<(), T::Stop> {
        let (scenario, Task { when, situation, .. }) = (Arc::clone(&self.scenario), task);
        let trigger = scenario.rules.house_rule(rule).as_trigger().expect("only a trigger acts");
        let (unit, link) = (situation.unit.unit, task.by.map_or(1, |it| it.link + 1));
        let outer = self.state.ledger.acting.replace(Acting { rule, link });
        table.tell(self, Event::RuleBegan { unit, rule });
        let (branch, from) = match (task.stage, &trigger.test) {
            (Stage::Finish(_, branch, from), _) => (branch, from),
            (_, Some(test)) => {
                let verdict = self.roll(table, &self.roll_for_test(rule, test, &situation))?;
                table.tell(self, Event::RuleTested { unit, verdict });
                (branch(trigger, verdict, &self.judge_of(&situation)), 0)
            }
            (_, None) => (Branch::Then, 0),
        };
        let mut is_put_off = false;
        for (place, effect) in (0..).zip(trigger.branch(branch)).skip(from.into()) {
            if !matches!(task.stage, Stage::Finish(..)) {
                self.overrule(table, (rule, when), effect, &situation, upshot)?;
            }
            if upshot.is_interruption && effect.is_upheaval() && !replace(&mut is_put_off, true) {
                self.state
                    .ledger
                    .raised
                    .push(Task { stage: Stage::Finish(rule, branch, place), ..task });
            }
            if !is_put_off {
                self.bring_about(table, (rule, when), effect, &situation)?;
            }
        }
        table.tell(self, Event::RuleEnded);
        self.state.ledger.acting = outer;
        Ok(())
    }
}
