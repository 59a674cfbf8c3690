//! Words in house rules that match nothing in a scenario, and so are probably slips.

use std::collections::BTreeMap;

use engine::input::{Log, Problem, Problems, fold, suggest};
use engine::rules::{Condition, Filter, HouseRule, Rules};
use engine::scenario::Scenario;

/// A warning for each such word. The built-in abilities are exempt: few scenarios use them all.
pub(super) fn warnings(scenario: &Scenario) -> Problems {
    let abilities = Rules::from_toml("extends = 'abilities'").expect("a built-in set").house_rules;
    let known = Known::new(scenario);
    let log = Log::default();
    for rule in scenario.rules.house_rules.iter().filter(|rule| !abilities.contains(rule)) {
        known.scenario_tags.check(&rule.scenario, rule, &log);
        let near = rule.near.iter().map(|near| &near.filter);
        for filter in [&rule.unit, &rule.enemy].into_iter().chain(near) {
            known.check(filter, rule, &log);
        }
    }
    log.finish(Some(())).map_or_else(|problems| problems, |loaded| loaded.warnings)
}

/// All that a scenario has for conditions to match.
struct Known<'a> {
    sides: Words<'a>,
    names: Words<'a>,
    tags: Words<'a>,
    scenario_tags: Words<'a>,
}

impl<'a> Known<'a> {
    fn new(Scenario { sides, brigades, units, tags: own_tags, .. }: &'a Scenario) -> Self {
        let tags = (sides.0.iter().flat_map(|side| &side.tags))
            .chain(brigades.iter().flat_map(|brigade| &brigade.tags))
            .chain(units.iter().flat_map(|unit| &unit.tags));
        Self {
            sides: Words::new("no side is called", sides.0.iter().map(|side| &side.name)),
            names: Words::new("no unit is called", units.iter().map(|unit| &unit.name)),
            tags: Words::new("no side, brigade or unit is tagged", tags),
            scenario_tags: Words::new("the scenario is not tagged", own_tags.iter()),
        }
    }

    fn check(&self, filter: &Filter, rule: &HouseRule, log: &Log) {
        for condition in &filter.0 {
            match condition {
                Condition::Side(names) => self.sides.check(names, rule, log),
                Condition::Name(names) => self.names.check(names, rule, log),
                Condition::Tag(tags) => self.tags.check(tags, rule, log),
                Condition::Not(excluded) => self.check(excluded, rule, log),
                _ => {}
            }
        }
    }
}

struct Words<'a> {
    /// What to say before a word that is not among them.
    complaint: &'static str,
    by_folded: BTreeMap<String, &'a String>,
}

impl<'a> Words<'a> {
    fn new(complaint: &'static str, words: impl Iterator<Item = &'a String>) -> Self {
        Self { complaint, by_folded: words.map(|word| (fold(word), word)).collect() }
    }

    fn check(&self, words: &[String], HouseRule { name, .. }: &HouseRule, log: &Log) {
        let Self { complaint, by_folded } = self;
        for word in words.iter().filter(|word| !by_folded.contains_key(&fold(word))) {
            log.warn(|| {
                let help = if by_folded.is_empty() {
                    format!("add `tags = [\"{word}\"]` where it belongs")
                } else {
                    suggest(word, by_folded.values())
                };
                Problem::error(format!("house rule `{name}`: {complaint} `{word}`")).help(help)
            });
        }
    }
}
