//! Whether the parts of one rule go together.

use std::fmt::Display;

use strum::VariantArray;

use super::refuse;
use crate::input::{Entry, Key, listed};
use crate::rules::house::hook::Offer;
use crate::rules::house::{
    Action, Actions, Adjustment, Aspect, Body, Circumstance, Condition, Effect, GameTest,
    HouseRule, Near, Per, Permission, RollRule, Ruling, Setting, Test, Trigger, When,
};

const MAX_ITEMS: usize = 100;

/// A rule as it was read, and as it stands in its file.
#[derive(Clone, Copy)]
struct Checker<'a> {
    rule: &'a HouseRule,
    entry: Entry<'a>,
    is_rule: bool,
}

/// Something must follow from it if it `is_rule`, and not a measure.
pub(super) fn check(rule: &HouseRule, entry: Entry<'_>, is_rule: bool) {
    let checker = Checker { rule, entry, is_rule };
    match &rule.body {
        Body::Roll(roll) => checker.roll(roll),
        Body::Set { set } => checker.setting(set),
        Body::Permission(permission) => checker.permission(permission),
        Body::Trigger(trigger) => checker.trigger(trigger),
    }
    let is_limited_twice = rule.once && rule.limit.is_some();
    checker.refuse_if(
        is_limited_twice,
        HouseRule::once,
        "`once` is a limit already",
        "keep `limit` alone",
    );
    checker.needs();
    checker.neighbours();
}

impl<'a> Checker<'a> {
    fn refuse_if(
        self,
        is_wrong: bool,
        key: Key,
        message: impl AsRef<str>,
        help: impl Into<String>,
    ) {
        if is_wrong {
            refuse(self.entry, key.name, message, help);
        }
    }

    fn roll(self, rule: &RollRule) {
        let unfit = |fits: fn(Aspect) -> bool| rule.roll.iter().find(|&&it| !fits(it));
        let again = "use `modifier`, or name the roll to hit: `fire-hit` or `melee-hit`";
        let (key, unfit, fault, help) = match rule.adjustment {
            Adjustment::Modifier(_) => return,
            Adjustment::Multiply(_) => (
                Body::multiply,
                unfit(Aspect::is_count),
                "is no count",
                "multiply `fire-dice`, `melee-dice` or `result`",
            ),
            Adjustment::Reroll(_) => (
                Body::reroll,
                unfit(Aspect::is_test),
                "cannot fail, so has nothing to roll again",
                again,
            ),
            Adjustment::RerollSuccesses(_) => (
                Body::reroll_successes,
                unfit(Aspect::is_test),
                "cannot succeed, so has nothing to roll again",
                again,
            ),
            Adjustment::Outright(_) => {
                (Body::outright, unfit(Aspect::is_test), "is neither passed nor failed", again)
            }
        };
        if let Some(roll) = unfit {
            refuse(self.entry, key.name, format!("`{roll}` {fault}"), help);
        }
        self.refuse_if(
            rule.per.is_some(),
            Body::per,
            "only a `modifier` can be so much for each",
            "take `per` out",
        );
    }

    fn setting(self, set: &Setting) {
        let keys = set.keys();
        self.refuse_if(
            keys.is_empty(),
            Body::set,
            "this sets nothing",
            "write it like `set = { fire.close = 0 }`",
        );
        for key in keys {
            if let Some(reason) = key.why_shared() {
                let message =
                    format!("`{}` cannot be set for some troops only: {reason}", key.key.name);
                let at = self.entry.get(Body::set).unwrap_or(self.entry);
                refuse(at, key.key.name, message, "change it for all, outside any house rule");
            }
        }
    }

    fn permission(self, permission: &Permission) {
        let (key, verb, is_open): (_, _, fn(Action) -> bool) = match permission.ruling {
            Ruling::Forbid(_) => (Body::forbid, "forbidden", Action::can_be_forbidden),
            Ruling::Allow(_) => (Body::allow, "allowed", |it| !it.bars().is_empty()),
            Ruling::Require(_) => (Body::require, "required", Action::can_be_required),
        };
        let actions = || permission.actions().iter();
        if let Some(action) = actions().find(|&it| !is_open(it)) {
            let open = words(Action::VARIANTS.iter().filter(|&&it| is_open(it)), "and");
            return refuse(
                self.entry,
                key.name,
                format!("`{action}` cannot be {verb}"),
                format!("those that can are {open}"),
            );
        }
        self.deeds(permission, key);
        let idle =
            permission.despite.iter().find(|bar| !actions().any(|it| it.bars().contains(bar)));
        let unmet = actions()
            .find(|&it| !permission.despite.is_empty() && permission.lifted(it).next().is_none());
        if let Some(action) = unmet.or(idle.and(actions().next())) {
            let message = format!(
                "`{action}` is not barred by {}",
                words(idle.or(permission.despite.first()), "or")
            );
            refuse(
                self.entry,
                Body::despite.name,
                message,
                format!("choose from {}", words(action.bars(), "and")),
            );
        }
    }

    /// Whether a permission, under `key`, can see all that its `doing` asks about.
    fn deeds(self, permission: &Permission, key: Key) {
        let (named, mentions) = (permission.actions(), self.rule.mentions());
        let is_ban = matches!(permission.ruling, Ruling::Forbid(_));
        let kinds = named.iter().filter(|_| is_ban).fold(Actions::NONE, |all, it| all | it.kinds());
        let asked = mentions.circumstances.iter().filter_map(|it| match it {
            Circumstance::Doing(actions) => Some(actions.iter()),
            _ => None,
        });
        if let Some(unseen) = asked.flatten().find(|&it| !(named | kinds).meets(it)) {
            let help = match kinds {
                Actions::NONE => "take `doing` out, or write a trigger that cancels it".into(),
                _ => format!("`doing` can be {}", words(kinds.iter(), "or")),
            };
            let message = format!("this rule cannot tell whether the unit is doing `{unseen}`");
            refuse(self.entry, key.name, message, help);
        }
    }

    fn trigger(self, trigger: &Trigger) {
        let is_rolled = trigger.when.contains(&When::Rolled);
        let example = "write `when = \"rolled\"` and `roll = \"fire-hit\"`, or some other roll";
        let key = if is_rolled { Body::when } else { Body::roll };
        self.refuse_if(
            is_rolled == trigger.roll.is_empty(),
            key,
            "`rolled` and `roll` go together in a trigger",
            example,
        );
        let is_count = trigger.roll.iter().any(|it| it.is_count());
        self.refuse_if(
            is_count,
            Body::roll,
            "that is a count, and has no dice to look at",
            example,
        );

        let has_reach =
            self.rule.conditions.reach().is_some() || trigger.charges() || trigger.fires();
        self.refuse_if(
            trigger.when.contains(&When::EnemyAdvances) && !has_reach,
            Body::when,
            "this does not say how near the enemy must come",
            "add `distance = 18`, or have the unit `charge` or `fire`",
        );
        let has_both = trigger.who.is_some() && trigger.each.is_some();
        self.refuse_if(
            has_both,
            Body::each,
            "a trigger has `who` or `each`, not both",
            "make two rules of it",
        );
        self.refuse_if(
            trigger.wait_for.is_some()
                && trigger.effects().any(|it| it.cancel || it.result.is_some()),
            Body::wait_for,
            "after waiting it is too late to cancel or replace anything",
            "take `wait_for` out",
        );
        let modifiers = trigger.test.as_ref().map_or(0, |it| it.modifiers.len());
        if modifiers.max(trigger.table.len()).max(trigger.effects().count()) > MAX_ITEMS {
            let message =
                format!("this rule goes past the limit of {MAX_ITEMS} modifiers, rows or effects");
            self.entry.error(message, "say it more simply");
        }
        match &trigger.test {
            Some(test) => self.test(trigger, test),
            None if self.is_rule => self.no_test(trigger),
            None => {}
        }
        for (effect, entry) in trigger.effects().zip(self.effect_entries()) {
            Self { entry, ..self }.effect(effect);
        }
    }

    fn no_test(self, trigger: &Trigger) {
        let keys = [Body::pass, Body::fail, Body::blunder, Body::table];
        match keys.into_iter().find(|&key| self.entry.get(key).is_some()) {
            Some(key) => refuse(
                self.entry,
                key.name,
                format!("`{}` follows a test", key.name),
                "add a `test`, or write `then`",
            ),
            None => self.refuse_if(
                trigger.then.is_empty(),
                Body::when,
                "nothing follows from this rule",
                "add `then = { disordered = true }` or the like, or a `test` with `pass` or `fail`",
            ),
        }
    }

    fn test(self, trigger: &Trigger, test: &Test) {
        let refuse_if = |is_wrong, message: &str, help: &str| {
            self.refuse_if(is_wrong, Body::test, message, help)
        };
        let readings = [test.at_least.is_some(), test.at_most.is_some(), !trigger.table.is_empty()];
        match (test.roll, test.dice, readings.into_iter().filter(|&it| it).count()) {
            (Some(_), None, 0) | (None, Some(_), 1) => {}
            (Some(roll), ..) => refuse_if(
                true,
                &format!("a `{roll}` test has its own dice and its own figure to roll"),
                "give it only `modifier` or `modifiers`, and follow it with `pass` or `fail`",
            ),
            _ => refuse_if(
                true,
                "a test needs `dice`, and one of `at_least`, `at_most` and a `table`",
                "write it like `test = { dice = \"d6\", at_least = 4 }` or `test = \"reactivity\"`",
            ),
        }
        let has_verdicts =
            !(trigger.pass.is_empty() && trigger.fail.is_empty() && trigger.blunder.is_empty());
        if !trigger.then.is_empty() {
            refuse(
                self.entry,
                Body::then.name,
                "`then` is for a rule with no test",
                "write `pass` or `fail`",
            );
        } else if has_verdicts != trigger.table.is_empty() {
            refuse_if(
                true,
                "a test is followed by `pass` or `fail`, or else by a `table`",
                "give one or the other",
            );
        }
        let is_stray = !trigger.blunder.is_empty() && test.roll != Some(GameTest::Command);
        self.refuse_if(
            is_stray,
            Body::blunder,
            "only a `command` test can be blundered",
            "write `fail`",
        );
    }

    /// Checks an `effect`, which is written at `self.entry`.
    fn effect(self, effect: &Effect) {
        let &Effect { on, until, turns, .. } = effect;
        let idle = Effect { on, until, turns, ..Effect::default() };
        // An unknown key has been refused already.
        let is_known = |entry: Entry<'_>| Effect::KEYS.iter().any(|it| it.name == entry.key);
        if *effect == idle && self.entry.children().all(is_known) {
            self.entry.error("this effect does nothing", "write it like `{ disordered = true }`");
        }
        let lasting = if until.is_some() { Effect::until } else { Effect::turns };
        let is_stray = (until.is_some() || turns.is_some()) && effect.mark.is_none();
        self.refuse_if(
            is_stray,
            lasting,
            "only a marker lasts for a time",
            "put this beside `mark`",
        );
        self.refuse_if(
            until.is_some() && turns.is_some(),
            lasting,
            "a marker has `until` or `turns`, not both",
            "keep one",
        );
        let (mark, unmark) = (effect.mark.clone(), effect.unmark.clone());
        self.refuse_if(
            on.is_commander()
                && *effect
                    != Effect {
                        mark,
                        unmark,
                        join: effect.join,
                        finished: effect.finished,
                        ..idle
                    },
            Effect::on,
            "a commander takes only `mark`, `unmark`, `join` and `finished`",
            "make a list, with the rest in an effect of its own",
        );
    }

    /// Where each effect is written, in the order of [`Trigger::effects`].
    fn effect_entries(self) -> impl Iterator<Item = Entry<'a>> {
        let rows = self.entry.get(Body::table).into_iter().flat_map(Entry::items);
        let branches = |it: Entry<'a>| {
            [Body::then, Body::pass, Body::fail, Body::blunder].map(|key| it.get(key))
        };
        [self.entry].into_iter().chain(rows).flat_map(branches).flatten().flat_map(Entry::items)
    }

    /// Refuses whatever the rule reads or changes that is not there at its moment.
    fn needs(self) {
        let offer = self.rule.offer();
        let Some((need, word)) =
            self.rule.mentions().needs.into_iter().find(|(need, _)| !offer.intersects(*need))
        else {
            return;
        };
        let place = match &self.rule.body {
            Body::Roll(rule) => format!("a {} roll", words(&rule.roll, "or")),
            Body::Set { .. } => "what this sets".into(),
            Body::Permission(it) => words(it.actions().iter(), "or"),
            Body::Trigger(trigger) => words(&trigger.when, "or"),
        };
        if need.contains(Offer::ENEMY) {
            let help =
                "to ask about enemies nearby, write `near = { who = \"enemy\", within = 18 }`";
            return refuse(self.entry, &word, format!("{place} is against no enemy"), help);
        }
        let moments = words(When::VARIANTS.iter().filter(|it| it.offer().intersects(need)), "or");
        refuse(
            self.entry,
            &word,
            format!(
                "`{}` has no meaning for {place}",
                if word == Effect::on.name { "friend" } else { &word }
            ),
            format!("it can be used in a rule whose `when` is {moments}"),
        );
    }

    /// Checks each description of other units.
    fn neighbours(self) {
        let mentions = self.rule.mentions();
        let of_rule = mentions
            .circumstances
            .iter()
            .filter_map(|it| if let Circumstance::Near(it) = it { Some(it) } else { None });
        let of_units = mentions
            .conditions
            .iter()
            .filter_map(|it| if let Condition::Near(it) = it { Some(it) } else { None });
        for entries in of_rule.chain(of_units) {
            entries.iter().for_each(|near| self.near(near, Condition::near));
            self.warn_of_repeats(entries);
        }
        let trigger = self.rule.as_trigger();
        trigger.and_then(|it| it.each.as_ref()).inspect(|each| self.near(each, Body::each));
        let modifiers =
            trigger.and_then(|it| it.test.as_ref()).into_iter().flat_map(|it| &it.modifiers);
        let own = [trigger.map(|it| &it.per), self.rule.as_roll().map(|it| &it.per)];
        for per in modifiers.map(|it| &it.per).chain(own.into_iter().flatten()) {
            if let Some(Per::Unit(near)) = per {
                self.near(near, Body::per);
            }
        }
    }

    fn near(self, near: &Near, key: Key) {
        let is_boundless = near.within.is_none() && !near.who.is_whole();
        self.refuse_if(
            is_boundless,
            key,
            format!("`{}` needs `within`", key.name),
            "add `within = 9`",
        );
        for (is_given, stray, home) in [
            (near.count.is_some(), Near::count, Condition::near),
            (near.percent.is_some(), Near::percent, Condition::near),
            (near.nearest.is_some() && key.name != Body::per.name, Near::nearest, Body::each),
        ] {
            let message =
                format!("`{}` goes in `{}`, and not in `{}`", stray.name, home.name, key.name);
            self.refuse_if(is_given && key.name != home.name, stray, message, "take it out");
        }
    }

    /// Warns where whatever meets one entry of `near` meets another too, so that it takes only one.
    fn warn_of_repeats(self, near: &[Near]) {
        /// Keeps the time in line with the length of the file.
        const MOST_COMPARED: usize = 16;
        let is_repeat = |&index: &usize| {
            let mut earlier = near[..index].iter().take(MOST_COMPARED);
            earlier.any(|other| near[index].implies(other) || other.implies(&near[index]))
        };
        if let Some(index) = (0..near.len()).find(is_repeat) {
            let entry =
                super::find(self.entry, Condition::near.name).and_then(|it| it.items().nth(index));
            entry.unwrap_or(self.entry).warn(
                "one unit can meet both this `near` entry and an earlier one",
                "the two do not ask for two units; for that, write one entry with `count = 2`",
            );
        }
    }
}

fn words(words: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    listed(&Vec::from_iter(words.into_iter().map(|it| it.to_string())), conjunction)
}
