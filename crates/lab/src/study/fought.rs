//! One battle, reduced to its figures.

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::{Count, Metric};
use crate::generals::Watcher;
use engine::battle::{Battle, Cause, Event, Outcome};
use engine::dice::Verdict;
use engine::rules::{Formation, Morale};
use engine::scenario::{PerSide, SideId, UnitId};

/// A battle that has been fought to its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fought {
    /// Its number among the battles of its seed.
    pub number: u64,
    pub outcome: Outcome,
    pub(super) tally: Tally,
}

impl Fought {
    pub fn measure(&self, metric: Metric) -> f64 {
        let Self { outcome, tally, .. } = self;
        let uses = |all: &[u32], index| all.get(usize::from(index)).map_or(0.0, |&it| it.into());
        match metric {
            Metric::Win(side) => (outcome.winner == Some(side)).into(),
            Metric::Draw => outcome.winner.is_none().into(),
            Metric::Turns => outcome.turns.into(),
            Metric::Army(count, Some(side)) => tally.armies[count as usize][side],
            Metric::Army(count, None) => tally.armies[count as usize].0.iter().sum(),
            Metric::MeleeRounds => tally.melee_rounds.into(),
            Metric::SupportAttempts => tally.support_attempts.into(),
            Metric::SupportCharges => tally.support_charges.into(),
            Metric::Shocks => tally.shocks.into(),
            Metric::Countercharges => tally.countercharges.into(),
            Metric::TrenchLevelsLost => tally.trench_levels_lost.into(),
            Metric::ReactivityTests => tally.reactivity_tests.into(),
            Metric::CascadeRouts => tally.cascade_routs.into(),
            Metric::HouseRule(rule) => uses(&tally.house_rules, rule),
            Metric::Measure(measure) => uses(&tally.measures, measure),
        }
    }

    /// The second side's share of the men lost, which is never quite 0 or 1.
    pub(crate) fn toll(&self) -> f64 {
        let lost = |side| self.measure(Metric::Army(Count::MenLost, side));
        (lost(Some(SideId::B)) + 1.0) / (lost(None) + 2.0)
    }
}

/// The watcher that counts what the metrics need.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    armies: [PerSide<f64>; Count::COUNT],
    melee_rounds: u32,
    support_attempts: u32,
    support_charges: u32,
    shocks: u32,
    countercharges: u32,
    trench_levels_lost: u32,
    reactivity_tests: u32,
    cascade_routs: u32,
    /// The uses of each, as far as the last that had any.
    house_rules: Vec<u32>,
    /// Likewise. Until the battle ends they are among the house rules.
    measures: Vec<u32>,
    /// Whether each unit has done anything since its side's last turn ended.
    #[serde(skip)]
    is_busy: Vec<bool>,
}

impl Watcher for Tally {
    #[inline]
    fn told(&mut self, battle: &Battle, event: Event) {
        if let Event::Moved { unit, .. }
        | Event::Formed { unit, .. }
        | Event::Fired { unit, .. }
        | Event::Struck { unit, .. } = event
        {
            *grown(&mut self.is_busy, unit.index()) = true;
        }
        match event {
            Event::TurnBegan { side, .. } => {
                let disordered = battle.standing(side).filter(|(_, it)| it.is_disordered());
                self.armies[Count::DisorderedTurns as usize][side] += disordered.count() as f64;
            }
            Event::TurnEnded => self.count_idle(battle, battle.state().active()),
            Event::Charged { unit, .. } => self.add(Count::Charges, battle, unit),
            Event::Formed { unit, formation: Formation::Square } => {
                self.add(Count::SquaresFormed, battle, unit);
            }
            Event::RoundFought { .. } => self.melee_rounds += 1,
            Event::SupportTried { verdict, .. } => {
                self.support_attempts += 1;
                self.support_charges += u32::from(verdict == Verdict::Pass);
            }
            Event::RuleTested { verdict, .. } if battle.is_support_charge_by_rule() => {
                self.support_attempts += 1;
                self.support_charges += u32::from(verdict.is_pass());
            }
            Event::ShockTested { mark: Some(_), countered, .. } => {
                self.shocks += 1;
                self.countercharges += u32::from(countered);
            }
            Event::TrenchLowered { .. } => self.trench_levels_lost += 1,
            Event::ReactivityTested { .. } => self.reactivity_tests += 1,
            Event::MoraleChanged { unit, from, to, cause } if to >= Morale::Routed => {
                self.cascade_routs += u32::from(cause == Cause::BreakingPoint);
                if from < Morale::Routed {
                    self.add(Count::Routs, battle, unit);
                }
            }
            Event::HouseRuleApplied { rule, .. } => *grown(&mut self.house_rules, rule.into()) += 1,
            Event::Ended(_) => {
                self.armies[Count::MenLost as usize] = PerSide::from_fn(|side| {
                    battle.scenario().units_of(side).map(|unit| battle.men_lost(unit)).sum()
                });
                let rules = battle.rules().house_rules.partition_point(|it| !it.is_measure());
                self.measures = self.house_rules.split_off(rules.min(self.house_rules.len()));
            }
            _ => {}
        }
    }
}

impl Tally {
    fn add(&mut self, count: Count, battle: &Battle, unit: UnitId) {
        self.armies[count as usize][battle.side(unit)] += 1.0;
    }

    fn count_idle(&mut self, battle: &Battle, side: SideId) {
        for unit in battle.scenario().units_of(side) {
            let was_busy = std::mem::take(grown(&mut self.is_busy, unit.index()));
            if !was_busy && battle[unit].is_standing() && !battle[unit].is_in_melee() {
                self.add(Count::IdleTurns, battle, unit);
            }
        }
    }
}

/// The item at `index` of a `list`, which is made long enough to have it.
fn grown<T: Clone + Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize(index + 1, T::default());
    }
    &mut list[index]
}
