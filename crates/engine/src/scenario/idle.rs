//! Which rules can never apply in a scenario, and why. A battle does not even look at such a house
//! rule.

use super::{CommanderId, Scenario, UnitId};
use crate::input::listed;
use crate::rules::house::describe::Wording;
use crate::rules::house::{
    Action, Amount, Aspect, Bounds, Circumstance, Condition, Figure, Filter, Hook, NearTerrain,
    SetTable, Wait, Word,
};
use crate::rules::{HouseRule, Phase, Profile};

impl Scenario {
    /// What the scenario lacks for `rule` ever to apply, if it can be seen to lack anything.
    pub fn why_idle(&self, rule: &HouseRule) -> Option<String> {
        let (trigger, roll) = (rule.as_trigger(), rule.as_roll());
        let own = self.those_who_may_meet(rule.conditions.on_unit(), self.unit_ids());
        let wait = || match trigger?.wait_for? {
            Wait::Phase(phase) => self.lack_of_phases(&[phase]),
            Wait::TurnEnd => None,
        };
        (rule.conditions.0.iter().find_map(|it| self.lack(it, &own)))
            .or_else(|| self.lack_of_units(&trigger?.each.as_ref()?.filter, self.unit_ids()))
            .or_else(|| self.lack_of_rolls(&roll?.roll))
            .or_else(wait)
    }

    /// The markers that house rules could ever give `unit`.
    pub fn markers_for(&self, unit: UnitId) -> Vec<&Word> {
        let may_give = |rule: &HouseRule, marker: &Word| {
            let Some(trigger) = rule.as_trigger() else { return false };
            let may_be_own = rule.conditions.on_unit().iter().all(|it| self.may_meet(unit, it));
            let mut givers = trigger
                .effects()
                .filter(|it| it.mark.as_ref().is_some_and(|it| it.folded == marker.folded));
            givers.any(|it| !it.on.is_commander() && (may_be_own || !trigger.is_on_own_unit(it)))
        };
        let live = || self.rule_index().live.iter().map(|&it| self.rules.house_rule(it));
        self.rules
            .markers()
            .iter()
            .filter(|marker| live().any(|rule| may_give(rule, marker)))
            .collect()
    }

    /// The figures that its units have, and those that each house rule could give them.
    pub fn possible_profiles(&self) -> impl Iterator<Item = &Profile> {
        let settings = self.rule_index().at(Hook::Set(SetTable::Unit));
        self.unit_ids().flat_map(move |unit| {
            let may_apply = move |&&rule: &&u16| {
                let conditions = self.rules.house_rule(rule).conditions.on_unit();
                conditions.iter().all(|it| self.may_meet(unit, it))
            };
            let changed = settings.iter().filter(may_apply);
            changed.map(move |&rule| self.profile_under(unit, [rule])).chain([&self[unit].profile])
        })
    }

    /// Whether any unit could ever test for shock.
    pub fn may_see_shock(&self) -> bool {
        self.lack_of_rolls(&[Aspect::Shock]).is_none()
            && self.possible_profiles().any(Profile::shocks)
    }

    /// Whether any unit could ever try a support charge.
    pub fn may_see_support_charges(&self) -> bool {
        let has_leave = self.rule_index().hooks.actions.meets(Action::SupportCharge);
        self.lack_of_rolls(&[Aspect::Support]).is_none()
            && (has_leave || self.possible_profiles().any(Profile::makes_support_charges))
    }

    /// Why `circumstance` never holds for any of the rule's `own` units.
    fn lack(&self, circumstance: &Circumstance, own: &[UnitId]) -> Option<String> {
        match circumstance {
            Circumstance::Unit(filter) | Circumstance::Friend(filter) => {
                self.lack_of_units(filter, self.unit_ids())
            }
            Circumstance::Enemy(filter) => {
                self.lack_of_units(filter, self.unit_ids()).or_else(|| {
                    let enemies = self.those_who_may_meet(&filter.0, self.unit_ids());
                    let sides = Vec::from_iter(own.iter().chain(&enemies).map(|&it| self[it].side));
                    sides
                        .windows(2)
                        .all(|it| it[0] == it[1])
                        .then(|| "its units and its enemies are all of one side".into())
                })
            }
            Circumstance::Near(entries) => {
                let mut wanted =
                    entries.iter().filter(|it| it.count.is_none() && it.percent.is_none());
                wanted.find_map(|near| self.lack_of_units(&near.filter, self.unit_ids()))
            }
            Circumstance::Commander(filter) => {
                let may_meet = |id| {
                    filter
                        .0
                        .iter()
                        .all(|it| self.settles_commander(CommanderId(id), it) != Some(false))
                };
                let words = || format!("no unit is {}", self.wording().circumstance(circumstance));
                (!(0..self.commanders.len() as u16).any(may_meet)).then(words)
            }
            Circumstance::Scenario(tags) => (!self.is_tagged(tags))
                .then(|| format!("the scenario lacks the tag {}", alternatives(tags))),
            Circumstance::Switch(keys) => {
                (!self.rules.has_any_on(keys)).then(|| format!("{} is off", listed(keys, "and")))
            }
            Circumstance::Into(kinds) => self.lack_of_ground(kinds),
            Circumstance::Phase(phases) => self.lack_of_phases(phases),
            Circumstance::Figure(Figure::Turn, bounds) => self.lack_of_turns(bounds),
            _ => None,
        }
    }

    fn lack_of_units(
        &self,
        filter: &Filter,
        among: impl Iterator<Item = UnitId> + Clone,
    ) -> Option<String> {
        let alone = filter.0.iter().find_map(|condition| {
            let (lead, words) = match condition {
                Condition::Terrain(kinds)
                | Condition::Crossed(kinds)
                | Condition::NearTerrain(NearTerrain { kind: kinds, .. }) => {
                    return self.lack_of_ground(kinds);
                }
                Condition::Tag(words) => ("no unit has the tag", words),
                Condition::Side(words) => ("no side is called", words),
                Condition::Brigade(words) => ("no brigade is called", words),
                Condition::Name(words) => ("no unit is called", words),
                Condition::Type(words) => ("no unit is of the type", words),
                _ => return None,
            };
            (!among.clone().any(|it| self.may_meet(it, condition)))
                .then(|| format!("{lead} {}", alternatives(words)))
        });
        alone.or_else(|| {
            let is_empty = self.those_who_may_meet(&filter.0, among).is_empty();
            is_empty
                .then(|| format!("the scenario can have no {}", self.wording().units(filter, "")))
        })
    }

    fn those_who_may_meet(
        &self,
        conditions: &[Condition],
        among: impl Iterator<Item = UnitId>,
    ) -> Vec<UnitId> {
        among.filter(|&unit| conditions.iter().all(|it| self.may_meet(unit, it))).collect()
    }

    /// It is exact for a condition that never changes.
    pub(super) fn may_meet(&self, unit: UnitId, condition: &Condition) -> bool {
        let may_meet_all = |filter: &Filter| filter.0.iter().all(|it| self.may_meet(unit, it));
        match condition {
            Condition::Formation(wanted) => {
                self[unit].profile.arm.formations().iter().any(|it| wanted.contains(it))
            }
            Condition::Any(filters) => filters.iter().any(may_meet_all),
            Condition::Not(filters) => {
                !filters.iter().any(|it| it.0.iter().all(Condition::is_fixed) && may_meet_all(it))
            }
            _ => self.settles(unit, condition) != Some(false),
        }
    }

    fn lack_of_ground(&self, kinds: &[Word]) -> Option<String> {
        let is_there = |kind: &Word| {
            self.terrain.iter().any(|it| self.rules.terrain.is_called(it.ground, &kind.folded))
        };
        (!kinds.iter().any(is_there))
            .then(|| format!("the table has no {} terrain", alternatives(kinds)))
    }

    fn lack_of_phases(&self, phases: &[Phase]) -> Option<String> {
        let names = || listed(&Vec::from_iter(phases.iter().map(Phase::to_string)), "or");
        (!phases.iter().any(|it| self.rules.turn.phases.contains(it)))
            .then(|| format!("the turn has no phase {}", names()))
    }

    fn lack_of_turns(&self, bounds: &Bounds<Amount>) -> Option<String> {
        bounds.limits().all(|it| it.as_number().is_some()).then_some(())?;
        let is_met = |turn: i32| bounds.hold(|limit| turn.cmp(&limit.fixed(|_| 0)));
        (!(1..=self.turns.into()).any(is_met))
            .then(|| format!("the battle has only turns 1 to {}", self.turns))
    }

    /// A roll is never made if its part of the rules is off, and no house rule could switch that on.
    fn lack_of_rolls(&self, rolls: &[Aspect]) -> Option<String> {
        let off = |roll: &Aspect| {
            let (table, is_on) = match roll {
                Aspect::Support => (SetTable::SupportCharge, self.rules.support_charge.enabled),
                Aspect::Shock | Aspect::Countercharge | Aspect::Trench => {
                    (SetTable::Shock, self.rules.shock.enabled)
                }
                _ => return None,
            };
            let is_set =
                || self.rules.house_rules.iter().any(|it| it.hooks().contains(&Hook::Set(table)));
            (!is_on && !is_set()).then(|| format!("`{table}` is switched off"))
        };
        rolls.iter().map(off).collect::<Option<Vec<_>>>()?.pop()
    }

    fn wording(&self) -> Wording {
        Wording(self.rules.display_measure)
    }
}

fn alternatives(words: &[Word]) -> String {
    listed(&Vec::from_iter(words.iter().map(|it| &it.written)), "or")
}
