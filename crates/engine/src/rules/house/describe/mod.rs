//! A house rule in a player's words, made from the rule itself.
//!
//! Troops are spoken of in the plural, so that any description of them fits any verb.

mod amount;
mod condition;
mod effect;
mod menu;
mod trigger;
mod vocabulary;

use std::fmt::Display;

pub use self::effect::{marker, moves};
pub use self::menu::in_a_menu;
use super::setting::SetKey;
use super::{
    Action, Adjustment, Amount, Aspect, Body, Circumstance, Hook, HouseRule, Limit, Outright, Per,
    Period, Permission, Pool, Quantity, RollRule, Ruling, SetTable, Setting, Term, When, Word,
};
use crate::input::{Measure, joined};
use crate::rules::MAX_DICE;

/// Puts the parts of rules into words, with lengths in this measure.
#[derive(Clone, Copy)]
pub struct Wording(pub Measure);

impl HouseRule {
    /// What it does, as a sentence or a few.
    pub fn describe(&self, measure: Measure) -> String {
        let wording = Wording(measure);
        let (unit, rest) =
            (wording.unit_of(&self.conditions), wording.besides_unit(&self.conditions));
        let rest = self.as_of_an_order(rest);
        let whom = unit.as_ref().map_or(String::new(), |unit| format!(" for {unit}"));
        let unit = unit.unwrap_or_else(|| "units".into());
        let text = match &self.body {
            Body::Trigger(trigger) => return self.as_of_an_order(wording.trigger(self, trigger)),
            Body::Roll(rule) => format!("{}{whom}{rest}", wording.roll(rule)),
            Body::Set { set } if whom.is_empty() && rest.is_empty() => wording.setting(set),
            Body::Set { set } => format!(
                "{}: {}",
                (whom + &rest).trim_start_matches([',', ' ']),
                wording.setting(set)
            ),
            Body::Permission(permission) => {
                let rest =
                    rest.strip_prefix(',').filter(|it| it.starts_with(" against")).unwrap_or(&rest);
                format!("{unit} {}{rest}", permitted(permission))
            }
        };
        let choice = if self.optional { ", if their owner chooses" } else { "" };
        let limit = self.allowance().map_or(String::new(), |it| format!(", {}", limit(it)));
        format!("{}{choice}{limit}.", if self.as_roll().is_some() { text } else { capital(&text) })
    }

    /// `text` with what the unit is doing put as what it is told to do, if the rule is about an order.
    fn as_of_an_order(&self, text: String) -> String {
        let is_order = |hook: &Hook| {
            matches!(
                hook,
                Hook::Roll(Aspect::Order)
                    | Hook::When(When::Ordered | When::OrderPassed | When::OrderFailed)
            )
        };
        if !self.hooks().iter().any(is_order) {
            return text;
        }
        self.mentions().circumstances.into_iter().fold(text, |text, circumstance| {
            let Circumstance::Doing(actions) = circumstance else { return text };
            let [doing, told] =
                [Action::doing, Action::verb].map(|form| any_of(actions.iter().map(form)));
            text.replace(&format!("while {doing}"), &format!("if the order is to {told}"))
        })
    }
}

/// How a kind of roll is spoken of.
enum Roll {
    Test(&'static str),
    /// A roll that is neither passed nor failed.
    Face(&'static str),
    Count(&'static str),
    Hits(&'static str),
    Saves,
    Score,
}

impl Wording {
    fn roll(self, rule: &RollRule) -> String {
        // A figure that counts things reads best as so much for each.
        if let (Adjustment::Modifier(Amount(terms)), None) = (&rule.adjustment, &rule.per)
            && let [
                term @ Term {
                    over: 1,
                    most: None,
                    of: Quantity::Figure(..) | Quantity::Markers(..),
                    ..
                },
            ] = &terms[..]
        {
            let per = Some(Per::Point(Amount(vec![Term { times: 1, ..term.clone() }])));
            return self.roll(&RollRule {
                adjustment: Adjustment::Modifier(term.times.into()),
                per,
                ..rule.clone()
            });
        }
        let mut parts =
            rule.roll.iter().map(|&aspect| self.adjustment(&rule.adjustment, aspect.in_words()));
        let first = parts.next().unwrap_or_default();
        let each = rule.per.as_ref().map_or(String::new(), |per| format!(" {}", self.per(per)));
        let first = if matches!(rule.adjustment, Adjustment::Modifier(_)) {
            first
        } else {
            capital(&first)
        };
        joined([first].into_iter().chain(parts), "and") + &each
    }

    fn adjustment(self, adjustment: &Adjustment, roll: Roll) -> String {
        match (adjustment, roll) {
            (Adjustment::Modifier(amount), roll) => {
                let (is_one, amount) =
                    (amount.as_number().is_some_and(|it| it.abs() == 1), amount.signed());
                match roll {
                    Roll::Count(when) => {
                        format!("{amount} {} {when}", if is_one { "die" } else { "dice" })
                    }
                    Roll::Score => format!("{amount} to the melee result"),
                    Roll::Test(rolls) | Roll::Face(rolls) => format!("{amount} on {rolls}"),
                    Roll::Hits(when) => format!("{amount} to hit {when}"),
                    Roll::Saves => format!("{amount} to save"),
                }
            }
            (&Adjustment::Multiply(factor), roll) => {
                let what = if let Roll::Count(when) = roll {
                    format!("dice {when}")
                } else {
                    "melee result".into()
                };
                match factor {
                    0.0 => format!("no {what}"),
                    0.5 => format!("half the {what}, rounded up,"),
                    2.0 => format!("twice the {what}"),
                    _ => format!("{factor} times the {what}, rounded up,"),
                }
            }
            (&Adjustment::Reroll(dice), roll) => again(dice, roll, ["failed", "miss", "misses"]),
            (&Adjustment::RerollSuccesses(dice), roll) => {
                again(dice, roll, ["successful", "hit", "hits"])
            }
            (Adjustment::Outright(Outright::Pass), Roll::Hits(when)) => {
                format!("every die hits {when}")
            }
            (Adjustment::Outright(Outright::Fail), Roll::Hits(when)) => {
                format!("every die misses {when}")
            }
            (Adjustment::Outright(outright), Roll::Test(rolls)) => {
                format!("{rolls} are {outright}ed outright")
            }
            (Adjustment::Outright(outright), _) => format!("saves are {outright}ed outright"),
        }
    }

    fn setting(self, set: &Setting) -> String {
        let clause = |SetKey { table, ground, key, value }| {
            let (name, value) =
                (key.name.replace('_', " "), key.show(value, self.0).replace(['"', '[', ']'], ""));
            let value = match value.as_str() {
                "" => "none".into(),
                "true" => "yes".into(),
                "false" => "no".into(),
                _ => value.replace('-', "−"),
            };
            let mut meaning = key
                .doc
                .split(". ")
                .next()
                .unwrap_or_default()
                .trim_end_matches('.')
                .replace('`', "");
            meaning[..1].make_ascii_lowercase();
            match (table, ground) {
                (SetTable::Unit, _) if name == "traits" => format!("they count as {value}"),
                (SetTable::Unit, _) if name == "without" => format!("they do not count as {value}"),
                (SetTable::Unit, _) => format!("their {name} is {value}"),
                (_, Some(ground)) => format!("{ground} {name} is {value} ({meaning})"),
                _ if key.is_modifier() => format!(
                    "the {} modifier for “{name}” is {value}",
                    table.to_string().replace('_', " ")
                ),
                _ => format!(
                    "{} “{name}” is {value} ({meaning})",
                    table.to_string().replace('_', " ")
                ),
            }
        };
        joined(set.keys().into_iter().map(clause), "and")
    }
}

/// As in "re-roll one miss in a volley".
fn again(dice: u8, roll: Roll, [outcome, one, many]: [&str; 3]) -> String {
    let counted = |one: &str, many: &str| match dice {
        1 => format!("one {one}"),
        MAX_DICE => format!("all {many}"),
        _ => format!("up to {dice} {many}"),
    };
    match roll {
        Roll::Test(rolls) => format!("re-roll {outcome} {rolls}"),
        Roll::Hits(when) => format!("re-roll {} {when}", counted(one, many)),
        _ => {
            format!("re-roll {}", counted(&format!("{outcome} save"), &format!("{outcome} saves")))
        }
    }
}

fn permitted(permission: &Permission) -> String {
    let deeds = |conjunction| joined(permission.actions().iter().map(Action::verb), conjunction);
    match permission.ruling {
        Ruling::Forbid(_) => format!("may not {}", deeds("or")),
        Ruling::Require(_) => format!("must {} if they can", deeds("or")),
        Ruling::Allow(actions) => {
            let mut bars = Vec::from_iter(actions.iter().flat_map(|it| permission.lifted(it)));
            bars.sort();
            bars.dedup();
            format!(
                "may {} {}",
                deeds("and"),
                joined(bars.into_iter().map(|it| it.lifted()), "and")
            )
        }
    }
}

/// As in "once a battle each".
fn limit(Limit { times, per, r#for }: Limit) -> String {
    let times = match times {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{times} times"),
    };
    let period = if per == Period::GameTurn { "game turn".into() } else { per.to_string() };
    match r#for {
        Pool::Unit => format!("{times} a {period} each"),
        pool => format!("{times} a {period} for each {pool}"),
    }
}

impl Aspect {
    fn in_words(self) -> Roll {
        match self {
            Self::Command => Roll::Test("command checks"),
            Self::Order => Roll::Test("checks for an order"),
            Self::Rally => Roll::Test("checks to rally"),
            Self::Support => Roll::Test("support charge checks"),
            Self::Blunder => Roll::Face("the blunder table"),
            Self::BlunderMoves => Roll::Face("the moves of a blunder"),
            Self::Square => Roll::Test("rolls to form square"),
            Self::FireDice => Roll::Count("in a volley"),
            Self::FireHit => Roll::Hits("in a volley"),
            Self::MeleeDice => Roll::Count("in melee"),
            Self::MeleeHit => Roll::Hits("in melee"),
            Self::Save => Roll::Saves,
            Self::Result => Roll::Score,
            Self::Break => Roll::Test("break tests"),
            Self::Shock => Roll::Test("shock tests"),
            Self::Countercharge => Roll::Test("countercharge tests"),
            Self::Trench => Roll::Test("rolls to damage a trench"),
            Self::Fraction => Roll::Test("rolls for part of a casualty"),
            Self::Reactivity => Roll::Test("reactivity tests"),
            Self::Test => Roll::Test("the tests of house rules"),
        }
    }

    /// As in "rolled to hit in a volley", to follow "have".
    fn purpose(self) -> String {
        match self.in_words() {
            Roll::Test(rolls) => format!("made {rolls}"),
            Roll::Face(rolls) => format!("rolled for {rolls}"),
            Roll::Count(when) | Roll::Hits(when) => format!("rolled to hit {when}"),
            Roll::Saves | Roll::Score => "rolled to save".into(),
        }
    }
}

/// `text` with a capital to begin it.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn any_of(items: impl IntoIterator<Item: Display>) -> String {
    joined(items.into_iter().map(|item| item.to_string()), "or")
}

fn quoted(words: &[Word]) -> String {
    any_of(words.iter().map(|word| format!("“{word}”")))
}
