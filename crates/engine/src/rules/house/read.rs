//! Reading `[[house_rule]]`: what its keys' declarations cannot say of how they go together.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::sense::{self, Role};
use super::{Aspect, Condition, Effect, Filter, HOUSE_RULE, HouseRule, Near, ROLL, advice};
use crate::input::{Entry, Kind, Log, PartReader, fold, shape, typed};
use crate::rules::{MAX_DICE, Profile};

const MAX_HOUSE_RULES: usize = 500;

const MAX_DEPTH: usize = 16;

/// The word for a re-roll of every failed die.
pub(super) const ALL: &str = "all";

const SOME_DICE: Kind = Kind::Whole(1, MAX_DICE as i32);

pub(super) const REROLL: Kind = Kind::Custom(
    |entry| match entry.as_text() {
        Some(word) if fold(word) == ALL => Some(MAX_DICE.into()),
        Some(_) => entry.mismatch(&format!("a number of dice, or \"{ALL}\""), 1),
        None => SOME_DICE.read(entry),
    },
    || json!({ "anyOf": [SOME_DICE.shape(), shape::one_of(&[ALL])] }),
);

/// The house rules of the files so far.
#[derive(Default)]
pub(in crate::rules) struct HouseRules<'a> {
    rules: Vec<HouseRule>,
    /// Each troop type that a condition names, to be checked once all the types are known.
    types: Vec<Entry<'a>>,
    /// Takes the faults of values that are read ahead of their rule, which will report them.
    unheard: Log,
}

impl<'a> HouseRules<'a> {
    /// Adds one file's rules. One with the name of an earlier file's replaces it.
    pub fn add(&mut self, list: Entry<'a>) {
        let mut own = Vec::new();
        for entry in list.items() {
            if own.len().max(self.rules.len()) > MAX_HOUSE_RULES {
                return;
            }
            let Some(rule) = self.read(entry) else { continue };
            if own.contains(&rule.name) {
                entry.error(
                    format!("two house rules are called `{}`", rule.name),
                    "give each its own name",
                );
            }
            own.push(rule.name.clone());
            match self.rules.iter_mut().find(|earlier| earlier.name == rule.name) {
                Some(earlier) => *earlier = rule,
                None => self.rules.push(rule),
            }
            if self.rules.len() > MAX_HOUSE_RULES {
                let message =
                    format!("the rules go past the limit of {MAX_HOUSE_RULES} house rules");
                entry.error(message, "this is the first one too many");
            }
        }
    }

    pub fn finish(self, types: &BTreeMap<String, Profile>) -> Vec<HouseRule> {
        for entry in self.types {
            if let Some(name) = entry.as_text().filter(|name| !types.contains_key(&fold(name))) {
                entry.unknown("type", name, types.keys());
            }
        }
        self.rules
    }

    fn read(&mut self, entry: Entry<'a>) -> Option<HouseRule> {
        // As in `house_rule.Stubborn.reroll = 2`.
        let is_by_name = |it: &Entry<'_>| it.is_table() && !HOUSE_RULE.has(it.key);
        if let Some(named) =
            entry.children().find(is_by_name).filter(|_| entry.get(HouseRule::name).is_none())
        {
            named.key_error("a house rule is given whole, and not key by key", || {
                "write it in a rules file under `[[house_rule]]`; it replaces any of that `name`".into()
            });
            return None;
        }
        let table = HOUSE_RULE.open(entry)?;
        let roll = entry.get(HouseRule::roll);
        let roll = roll.and_then(|it| it.logging_to(&self.unheard).read(HouseRule::roll));
        let has_effect = check_effect(table, roll);
        let subjects = [
            (HouseRule::unit, Role::Unit),
            (HouseRule::enemy, Role::Enemy),
            (HouseRule::near, Role::Near),
        ];
        for (key, role) in subjects {
            for conditions in entry.list(key) {
                self.check_nesting(conditions, 0)?;
                roll.inspect(|&roll| self.check_sense(conditions, roll, role));
            }
        }
        let rule: HouseRule = typed(table.values().filter(|_| has_effect)?);
        warn_of_repeats(entry.list(HouseRule::near), &rule.near);
        Some(rule)
    }

    /// Notes the types that `conditions` name, and checks each `not`. It fails if they go too deep.
    fn check_nesting(&mut self, conditions: Entry<'a>, depth: usize) -> Option<()> {
        self.types.extend(conditions.list(Condition::r#type));
        for excluded in conditions.list(Condition::not) {
            if depth == MAX_DEPTH {
                let message = format!("this goes past the limit of {MAX_DEPTH} levels of `not`");
                excluded.error(message, "say it more simply");
                return None;
            }
            if excluded.is_table() && excluded.children().next().is_none() {
                let help = "write it like `not = { arm = \"cavalry\" }`";
                excluded.error("an empty `not` excludes every unit", help);
            }
            self.check_nesting(excluded, depth + 1)?;
        }
        Some(())
    }

    /// Logs each of `conditions` that can never hold of the unit that has `role` in `roll`.
    fn check_sense(&self, conditions: Entry<'_>, roll: Aspect, role: Role) {
        if role == Role::Enemy && !roll.has_enemy() {
            conditions.key_error(format!("a `{roll}` roll is made against no enemy"), || {
                "to ask about enemies nearby, write `near = { who = \"enemy\", within = 18 }`"
                    .into()
            });
        }
        for (key, entry) in Condition::KEYS.iter().filter_map(|&it| Some((it, conditions.get(it)?)))
        {
            let value = key.kind.read(entry.logging_to(&self.unheard));
            let Filter(read) = Map::from_iter(value.map(|it| (key.name.into(), it))).into();
            for reason in read.iter().filter_map(|it| sense::can_hold(roll, role, it).err()) {
                let message = format!("this condition can never hold in a `{roll}` roll: {reason}");
                entry.error(message, "change the condition or the roll");
            }
        }
    }
}

pub(super) fn roll(entry: Entry<'_>) -> Option<Value> {
    match entry.as_text().and_then(|word| Some((word, advice::for_roll(word)?))) {
        Some((word, help)) => {
            entry.error(format!("there is no roll `{word}`"), help);
            None
        }
        None => ROLL.read(entry),
    }
}

/// Warns where whatever meets one entry of `near` meets another too, so that it takes only one.
fn warn_of_repeats<'a>(entries: impl Iterator<Item = Entry<'a>>, near: &[Near]) {
    /// Keeps the time in line with the length of the file.
    const MOST_COMPARED: usize = 16;
    for (index, (entry, this)) in entries.zip(near).enumerate() {
        let mut earlier = near[..index].iter().take(MOST_COMPARED);
        if earlier.any(|other| this.implies(other) || other.implies(this)) {
            entry.warn(
                "one unit can meet both this `near` entry and an earlier one",
                "the two do not ask for two units, and a rule cannot count them; take out the \
                 looser, or give each a condition that the other lacks, such as an `arm`",
            );
        }
    }
}

/// Whether the rule has an effect. It must have only one, which must suit its `roll`.
fn check_effect(table: PartReader<'_>, roll: Option<Aspect>) -> bool {
    let Some(reroll) = table.get(Effect::reroll) else {
        return table.get(Effect::modifier.required("1` or `reroll = 1")).is_some();
    };
    if table.get(Effect::modifier).is_some() {
        reroll.key_error("a house rule has a `modifier` or a `reroll`, not both", || {
            "make two rules of it".into()
        });
    }
    if let Some(roll) = roll.filter(|roll| !roll.is_rolled()) {
        reroll.key_error(format!("`{roll}` is a count, with nothing to roll again"), || {
            "use `modifier`, or re-roll `fire-hit` or `melee-hit`".into()
        });
    }
    true
}
