//! What a battle keeps for its house rules. With none it is empty.

use super::Task;
use super::trigger::Acting;
use super::{History, Marker, Situation, Waiting};
use crate::battle::Battle;
use crate::rules::house::{Period, Pool, When};
use crate::scenario::{CommanderId, PerSide, Scenario, UnitId};

/// Lists that are searched are kept in sorted order, so that equal positions have equal ledgers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Ledger {
    pub uses: Vec<Uses>,
    pub markers: Vec<Marker>,
    /// One for each unit if any rule reads it, and otherwise none.
    pub history: Vec<History>,
    pub joined: Vec<Joined>,
    /// The triggers that wait for a later moment, the oldest first.
    pub waiting: Vec<Waiting>,
    /// The armies that a rule has broken.
    pub beaten: PerSide<bool>,

    /// What the beat in hand has set off, in order. It goes on the agenda when that ends.
    pub(in crate::battle) raised: Vec<Task>,
    /// Likewise the moments that measures are yet to look at.
    pub(super) uncounted: Vec<(When, Situation)>,
    /// The units that rules have made retreat or rout, and that have yet to move.
    pub(in crate::battle) fleeing: Vec<UnitId>,
    pub(super) acting: Option<Acting>,
    /// Each unit whose round has been scored and is not over, with its side's score and the enemy's,
    /// if any rule reads them.
    pub(in crate::battle) scores: Vec<(UnitId, [i32; 2])>,
    /// How many rules have acted in this turn at the third remove or further.
    pub(super) far_links: u16,
    /// Whether a chain of rules has been stopped in this turn.
    pub(super) has_stopped: bool,
}

/// How often a rule with a limit has been used in its present period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Uses {
    pub rule: u16,
    /// The place in the scenario of the unit, commander, brigade or side that has the uses.
    pub holder: u16,
    pub count: u8,
}

/// A commander who is with a unit, and goes where it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Joined {
    pub commander: CommanderId,
    pub unit: UnitId,
    /// Whether he joined it in this turn, and so may not ride off.
    pub is_new: bool,
}

impl Ledger {
    pub(in crate::battle) fn new(scenario: &Scenario) -> Self {
        let units = if scenario.rule_index().reads_history { scenario.units.len() } else { 0 };
        Self { history: vec![History::default(); units], ..Self::default() }
    }

    /// Keeps each marker's end in the same side's turn, now that the other side goes first.
    pub(in crate::battle) fn exchange_sides(&mut self) {
        for marker in self.markers.iter_mut().filter(|it| it.expiry != Marker::NEVER) {
            marker.expiry = (marker.expiry.saturating_sub(1) ^ 2) + 1;
        }
        self.markers.sort_unstable();
    }

    /// Drops all that belongs to a beat in hand, for a copy of the battle that will not finish it.
    pub(in crate::battle) fn forget_beat(&mut self) {
        (self.raised, self.uncounted, self.fleeing, self.acting) = Default::default();
    }
}

impl Battle {
    /// Whether `rule` is within its limit for the unit of `situation`.
    pub(super) fn has_use_of(&self, rule: u16, situation: &Situation) -> bool {
        self.rules().house_rule(rule).allowance().is_none_or(|limit| {
            let found = self.uses_of(rule, self.holder_of(rule, limit.r#for, situation));
            found.is_err() || found.is_ok_and(|at| self.state.ledger.uses[at].count < limit.times)
        })
    }

    /// Counts one use of `rule`.
    pub(super) fn spend(&mut self, rule: u16, situation: &Situation) {
        let Some(limit) = self.rules().house_rule(rule).allowance() else { return };
        let holder = self.holder_of(rule, limit.r#for, situation);
        let found = self.uses_of(rule, holder);
        let uses = &mut self.state.ledger.uses;
        match found {
            Ok(at) => uses[at].count = uses[at].count.saturating_add(1),
            Err(at) => uses.insert(at, Uses { rule, holder, count: 1 }),
        }
    }

    /// Whether any rule that `unit` had only so often in the battle is used up.
    #[inline]
    pub fn has_used_up_a_rule(&self, unit: UnitId) -> bool {
        !self.state.ledger.uses.is_empty()
            && self.unrenewed_rules().any(|rule| !self.has_use_of(rule, &self.situation(unit)))
    }

    /// Leaves `unit` no use of any such rule.
    pub(in crate::battle) fn use_up_rules(&mut self, unit: UnitId) {
        let situation = self.situation(unit);
        for rule in Vec::from_iter(self.unrenewed_rules()) {
            while self.has_use_of(rule, &situation) {
                self.spend(rule, &situation);
            }
        }
    }

    fn unrenewed_rules(&self) -> impl Iterator<Item = u16> {
        let period = |rule| self.rules().house_rule(rule).allowance().map(|it| it.per);
        let live = self.scenario.rule_index().live.iter().copied();
        live.filter(move |&rule| {
            period(rule) == Some(Period::Battle) && !self.rules().house_rule(rule).is_measure()
        })
    }

    /// Gives back the uses of each rule whose period is `ended` or shorter.
    #[inline]
    pub(in crate::battle) fn renew_uses(&mut self, ended: Period) {
        let Self { scenario, state, .. } = self;
        if state.ledger.uses.is_empty() || ended < scenario.rule_index().shortest_limit {
            return;
        }
        let period =
            |uses: &Uses| scenario.rules.house_rule(uses.rule).allowance().map(|it| it.per);
        state.ledger.uses.retain(|uses| period(uses) > Some(ended));
    }

    /// Both are 0 outside the break tests of a round.
    pub(super) fn scores_of(&self, unit: UnitId) -> [i32; 2] {
        self.state.ledger.scores.iter().find(|it| it.0 == unit).map_or([0; 2], |it| it.1)
    }

    /// The commander whom `rule` names or who gives the order, or else the unit's brigadier.
    pub(super) fn commander_for(&self, rule: u16, situation: &Situation) -> CommanderId {
        let named = self.rules().house_rule(rule).conditions.on_commander();
        let named = named.and_then(|filter| self.judge_of(situation).commander(filter));
        named.or(situation.commander).unwrap_or_else(|| self.commander_of(situation.unit.unit))
    }

    fn holder_of(&self, rule: u16, pool: Pool, situation: &Situation) -> u16 {
        let unit = situation.unit.unit;
        match pool {
            Pool::Unit => unit.0,
            Pool::Commander => self.commander_for(rule, situation).0,
            Pool::Brigade => self.scenario[unit].brigade.0,
            Pool::Side => self.side(unit) as u16,
        }
    }

    fn uses_of(&self, rule: u16, holder: u16) -> Result<usize, usize> {
        self.state.ledger.uses.binary_search_by_key(&(rule, holder), |it| (it.rule, it.holder))
    }
}
