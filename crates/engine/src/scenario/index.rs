//! A scenario's house rules, compiled: which to look at where, and what a battle must keep for them.

use strum::EnumCount;

use super::compiled::Compiled;
use super::{Scenario, UnitId};
use crate::cache::Variants;
use crate::geometry::Cm;
use crate::rules::Profile;
use crate::rules::house::{Condition, Figure, Hook, Hooks, Period, SetTable, When};

pub struct RuleIndex {
    pub hooks: Hooks,
    /// The rules that can ever apply.
    pub live: Vec<u16>,
    /// For each hook, the rules that can ever apply there, in order.
    rules: Vec<Vec<u16>>,
    /// Likewise the measures for each moment, which are not among those.
    measures: Vec<Vec<u16>>,
    /// One for each rule.
    compiled: Vec<Compiled>,
    /// For each marker, whether any rule counts it.
    piles_up: Vec<bool>,
    /// Whether any rule reads what units have done.
    pub reads_history: bool,
    /// Whether that takes in the terrain and the friends that they have passed through.
    pub reads_paths: bool,
    /// Whether any rule reads the scores of a round.
    pub reads_scores: bool,
    /// Whether any rule reads where units stood as the turn began.
    pub reads_opening: bool,
    /// The shortest period for which any rule has a limit.
    pub shortest_limit: Period,
    /// No unit can act on an advancing enemy from further off than this.
    pub watch: Cm,
    profiles: Vec<Variants<Profile>>,
}

impl Scenario {
    #[inline]
    pub fn rule_index(&self) -> &RuleIndex {
        self.rule_index.get(|| RuleIndex::new(self))
    }

    /// The figures of `unit` when these `set` rules apply to it.
    #[inline(always)]
    pub fn profile_under(&self, unit: UnitId, settings: impl IntoIterator<Item = u16>) -> &Profile {
        let (variants, rules) = (&self.rule_index().profiles[unit.index()], &self.rules);
        variants.get(&self[unit].profile, rules.house_rules.len(), settings, |profile, index| {
            rules
                .house_rule(index)
                .as_setting()
                .expect("it is a `set` rule")
                .change_profile(profile)
        })
    }
}

impl RuleIndex {
    fn new(scenario: &Scenario) -> Self {
        let (rules, movement) = (&scenario.rules, &scenario.rules.movement);
        let own_moves = scenario.units.iter().filter_map(|unit| unit.profile.r#move);
        let mut index = Self {
            hooks: Hooks::default(),
            live: Vec::new(),
            rules: vec![Vec::new(); Hook::COUNT],
            measures: vec![Vec::new(); When::COUNT],
            compiled: Vec::new(),
            piles_up: vec![false; rules.markers().len()],
            reads_history: false,
            reads_paths: false,
            reads_scores: false,
            reads_opening: false,
            shortest_limit: rules
                .house_rules
                .iter()
                .filter_map(|it| Some(it.allowance()?.per))
                .min()
                .unwrap_or_default(),
            watch: movement.pace
                * own_moves.fold(movement.cavalry.max(movement.infantry), f64::max),
            profiles: vec![Variants::default(); scenario.units.len()],
        };
        for (place, rule) in (0..).zip(&rules.house_rules) {
            let mentions = rule.mentions();
            index.compiled.push(Compiled::new(rule, scenario));
            if scenario.why_idle(rule).is_some() {
                continue;
            }
            index.live.push(place);
            index.hooks.add(rule);
            for hook in rule.hooks() {
                let list = match hook {
                    Hook::When(when) if rule.is_measure() => &mut index.measures[when as usize],
                    _ => &mut index.rules[hook.index()],
                };
                list.extend((list.last() != Some(&place)).then_some(place));
            }
            index.reads_history |= mentions.reads_history();
            index.reads_paths |= mentions.reads_paths();
            index.reads_scores |=
                mentions.figures.iter().any(|it| matches!(it, Figure::Score | Figure::Margin));
            index.reads_opening |=
                mentions.conditions.iter().any(|it| matches!(it, Condition::BeganAhead(_)));
            for marker in mentions.counted_markers().into_iter().filter_map(|it| rules.marker(it)) {
                index.piles_up[usize::from(marker)] |= !rule.is_measure();
            }
        }
        let lengthen = [
            Hook::Set(SetTable::Unit),
            Hook::Set(SetTable::Movement),
            Hook::When(When::EnemyAdvances),
        ];
        if lengthen.into_iter().any(|hook| index.hooks.has(hook)) {
            index.watch = scenario.table.length();
        }
        index
    }

    /// The rules to look at there, by their places among those in force.
    #[inline]
    pub fn at(&self, hook: Hook) -> &[u16] {
        &self.rules[hook.index()]
    }

    #[inline]
    pub fn measures_at(&self, when: When) -> &[u16] {
        &self.measures[when as usize]
    }

    #[inline]
    pub fn rule(&self, rule: u16) -> &Compiled {
        &self.compiled[usize::from(rule)]
    }

    /// Whether a unit can have more than one of `marker`.
    pub fn piles_up(&self, marker: u16) -> bool {
        self.piles_up[usize::from(marker)]
    }
}
