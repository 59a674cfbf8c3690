//! Reading `[[house_rule]]`.

use std::collections::BTreeMap;

use super::sense::{self, Role};
use super::{Aspect, Condition, Effect, Filter, HouseRule, Near, advice};
use crate::input::{Entry, Table, fold, suggest};
use crate::rules::{MAX_DICE, MAX_TABLE, Profile};

const MAX_HOUSE_RULES: usize = 500;

/// The most levels of `not`.
const MAX_DEPTH: usize = 16;

pub(super) const KEYS: &[&str] =
    &["name", "roll", "modifier", "reroll", "once", "unit", "enemy", "near", "scenario"];

/// The keys of `near`. All but the first two are those of any condition.
pub(super) const NEAR_KEYS: &[&str] = &[
    "who",
    "within",
    "side",
    "name",
    "type",
    "arm",
    "formation",
    "morale",
    "trait",
    "tag",
    "terrain",
    "charging",
    "disordered",
    "flanked",
    "unhurt",
    "not",
];
pub(super) const FILTER_KEYS: &[&str] = NEAR_KEYS.split_at(2).1;

/// The house rules of the files so far.
#[derive(Default)]
pub(in crate::rules) struct HouseRules<'a> {
    rules: Vec<HouseRule>,
    /// Each troop type that a condition names, to be checked once all the types are known.
    types: Vec<Entry<'a>>,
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
        let is_by_name = |it: &Entry<'_>| it.is_table() && !KEYS.contains(&it.key);
        if let Some(named) =
            entry.children().find(is_by_name).filter(|_| entry.get("name").is_none())
        {
            named.key_error("a house rule is given whole, and not key by key", || {
                "write it in a rules file under `[[house_rule]]`; it replaces any of that `name`".into()
            });
            return None;
        }
        let table = entry.table("a house rule", KEYS, |key| {
            if FILTER_KEYS.contains(&key) {
                format!("say whom it is about, as in `unit = {{ {key} = … }}`")
            } else {
                suggest(key, KEYS)
            }
        })?;
        let name = table.need("name", "\"Lancers in the rain\"").and_then(Entry::name);
        let roll = table.need("roll", "\"melee-hit\"").and_then(read_roll);
        let effect = read_effect(table, roll);
        let once = table.or("once", false, Entry::switch);
        let [unit, enemy] = [("unit", Role::Unit), ("enemy", Role::Enemy)].map(|(key, role)| {
            table.or(key, Filter::default(), |entry| {
                if let Some(roll) = roll.filter(|roll| role == Role::Enemy && !roll.has_enemy()) {
                    entry.key_error(format!("a `{roll}` roll is made against no enemy"), || {
                        "to ask about enemies nearby, write `near = { who = \"enemy\", within = 18 }`".into()
                    });
                }
                self.read_filter(conditions(entry, FILTER_KEYS)?, roll.map(|roll| (roll, role)), 0)
            })
        });
        let near = table.or("near", Vec::new(), |list| {
            let near = list.each(|entry| self.read_near(entry, roll))?;
            warn_of_repeats(list, &near);
            Some(near)
        });
        let scenario = table
            .or("scenario", Vec::new(), |list| some(list, |tag| tag.name().map(str::to_owned)));
        Some(HouseRule {
            name: name?.to_owned(),
            roll: roll?,
            effect: effect?,
            once: once?,
            unit: unit?,
            enemy: enemy?,
            near: near?,
            scenario: scenario?,
        })
    }

    fn read_near(&mut self, entry: Entry<'a>, roll: Option<Aspect>) -> Option<Near> {
        let table = conditions(entry, NEAR_KEYS)?;
        let who = table.need("who", "\"friend\"").and_then(|it| it.word("`who` called"));
        let within = table.need("within", "9").and_then(|it| it.length(0.0..=MAX_TABLE));
        let filter = self.read_filter(table, roll.map(|roll| (roll, Role::Near)), 0);
        Some(Near { who: who?, within: within?, filter: filter? })
    }

    /// `subject` is whom the conditions are about, unless they are under a `not`.
    fn read_filter(
        &mut self,
        table: Table<'a>,
        subject: Option<(Aspect, Role)>,
        depth: usize,
    ) -> Option<Filter> {
        let given = FILTER_KEYS.iter().filter_map(|key| table.get(key));
        let entries =
            given.flat_map(|it| if it.key == "not" { it.items().collect() } else { vec![it] });
        let read = entries.map(|entry| {
            let condition = self.read_condition(entry, depth)?;
            if let Some((roll, role)) = subject
                && let Err(reason) = sense::can_hold(roll, role, &condition)
            {
                let message = format!("this condition can never hold in a `{roll}` roll: {reason}");
                entry.error(message, "change the condition or the roll");
            }
            Some(condition)
        });
        read.collect::<Vec<_>>().into_iter().collect::<Option<_>>().map(Filter)
    }

    fn read_condition(&mut self, entry: Entry<'a>, depth: usize) -> Option<Condition> {
        let names = || some(entry, |item| item.name().map(str::to_owned));
        Some(match entry.key {
            "side" => Condition::Side(names()?),
            "name" => Condition::Name(names()?),
            "tag" => Condition::Tag(names()?),
            "type" => {
                self.types.extend(entry.items());
                Condition::Type(names()?)
            }
            "arm" => Condition::Arm(some(entry, |it| it.word("arm"))?),
            "formation" => Condition::Formation(some(entry, |it| it.word("formation"))?),
            "morale" => Condition::Morale(some(entry, |it| it.word("morale"))?),
            "trait" => Condition::Trait(some(entry, |it| it.word("trait"))?),
            "terrain" => Condition::Terrain(some(entry, |it| it.word("kind of terrain"))?),
            "charging" => Condition::Charging(entry.switch()?),
            "disordered" => Condition::Disordered(entry.switch()?),
            "flanked" => Condition::Flanked(entry.switch()?),
            "unhurt" => Condition::Unhurt(entry.switch()?),
            _ if depth == MAX_DEPTH => {
                entry.error(
                    format!("this goes past the limit of {MAX_DEPTH} levels of `not`"),
                    "say it more simply",
                );
                return None;
            }
            _ => {
                let excluded =
                    self.read_filter(conditions(entry, FILTER_KEYS)?, None, depth + 1)?;
                if excluded.0.is_empty() && entry.children().next().is_none() {
                    entry.error(
                        "an empty `not` excludes every unit",
                        "write it like `not = { arm = \"cavalry\" }`",
                    );
                }
                Condition::Not(excluded)
            }
        })
    }
}

fn read_roll(entry: Entry<'_>) -> Option<Aspect> {
    match entry.as_text().and_then(|word| Some((word, advice::for_roll(word)?))) {
        Some((word, help)) => {
            entry.error(format!("there is no roll `{word}`"), help);
            None
        }
        None => entry.word("roll"),
    }
}

/// Warns where whatever meets one entry of `near` meets another too, so that it takes only one.
fn warn_of_repeats(list: Entry<'_>, near: &[Near]) {
    /// Keeps the time in line with the length of the file.
    const MOST_COMPARED: usize = 16;
    for (index, (entry, this)) in list.items().zip(near).enumerate() {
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

fn conditions<'a>(entry: Entry<'a>, keys: &'static [&'static str]) -> Option<Table<'a>> {
    entry.table("a condition", keys, |key| advice::for_condition(key, keys))
}

/// One thing or a list of them, which is not empty.
fn some<'a, T>(entry: Entry<'a>, read: impl FnMut(Entry<'a>) -> Option<T>) -> Option<Vec<T>> {
    if entry.items().len() == 0 {
        entry.error(
            format!("no `{}` is among an empty list", entry.key),
            "name one, or leave the key out",
        );
        return None;
    }
    entry.each(read)
}

fn read_effect(table: Table<'_>, roll: Option<Aspect>) -> Option<Effect> {
    let most = i32::from(MAX_DICE);
    let Some(reroll) = table.get("reroll") else {
        let modifier = table.need("modifier", "1` or `reroll = 1")?;
        return modifier.whole(-most..=most).map(Effect::Modifier);
    };
    if table.get("modifier").is_some() {
        reroll.key_error("a house rule has a `modifier` or a `reroll`, not both", || {
            "make two rules of it".into()
        });
    }
    if let Some(roll) = roll.filter(|roll| !roll.is_rolled()) {
        reroll.key_error(format!("`{roll}` is a count, with nothing to roll again"), || {
            "use `modifier`, or re-roll `fire-hit` or `melee-hit`".into()
        });
    }
    match reroll.as_text() {
        Some(word) if fold(word) == "all" => Some(Effect::Reroll(MAX_DICE)),
        Some(_) => reroll.mismatch("a number of dice, or \"all\"", 1),
        None => reroll.whole(1..=most).map(|dice| Effect::Reroll(dice as u8)),
    }
}
