//! The rule language: house rules as data, which can be checked, said in words and enumerated.
//!
//! A rule is one of four kinds of [`Body`] under one kind of [`Conditions`]. Each key is declared
//! once, and its reader, writer and schema follow. What a word does is in `battle/house`.

mod amount;
mod bounds;
pub(super) mod condition;
pub mod describe;
mod effect;
mod hook;
mod measure;
mod mentions;
mod permission;
mod read;
mod roll;
mod setting;
mod trigger;
mod when;
mod word;
mod write;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

pub use amount::{Amount, Dice, Figure, MAX_AMOUNT, Quantity, Term, Whose};
pub use bounds::Bounds;
pub use condition::{
    Circumstance, Clause, CommanderFilter, Condition, Conditions, Distinction, Face, Filter,
    InLine, Near, NearTerrain, Per, Range, Reason, Who,
};
pub use effect::{Distance, Effect, Force, Mood, Ordeal, Pivot, Recipient, Until};
pub use hook::{Hook, Hooks};
pub(crate) use measure::{MEASURE, MEASURES};
pub use mentions::Mentions;
pub use permission::{Action, Actions, Bar, Permission, Ruling};
pub(super) use read::HouseRules;
pub use roll::{Adjustment, Aspect, Outright, RollRule};
pub use setting::{SetTable, Setting};
pub use trigger::{Branch, GameTest, Party, Row, Test, TestModifier, Trigger, Wait};
pub use when::When;
pub use word::Word;

use self::condition::PER;
use self::effect::EFFECTS;
use super::{Rules, TABLES, words};
use crate::input::{Kind, Part, fold, keys, spellings};
use serde_json::json;

pub(super) const HOUSE_RULE: Part = Part {
    name: "house_rule",
    noun: "a house rule",
    declared: HouseRule::KEYS,
    advice: read::advice::for_rule,
};

keys! {
    /// A rule that a user has added. No other among the rules in force has its name.
    pub struct HouseRule {
        /// What logs and reports call it.
        #[required("\"Lancers in the rain\"")]
        pub name: String = Kind::Name,
        /// What it does.
        #[serde(flatten)]
        pub body: Body = Kind::Flatten(Body::KEYS),
        /// What must hold.
        #[serde(flatten)]
        pub conditions: Conditions = Kind::Flatten(Circumstance::KEYS),
        /// Whether the unit's owner chooses, each time, to use it or not.
        #[says("only if their owner chooses")]
        #[serde(default, skip_serializing_if = "is_default")]
        pub optional: bool = Kind::Switch,
        /// Whether each unit has it only once in a battle.
        #[says("once a battle for each unit")]
        #[serde(default, skip_serializing_if = "is_default")]
        pub once: bool = Kind::Switch,
        /// How often it may be used.
        #[says("limited to {}")]
        #[serde(default)]
        pub limit: Option<Limit> = Kind::Table(|| Part::new("limit", "a limit", Limit::KEYS)),
        /// False leaves it out of the rules in force.
        #[says("{switched on|switched off}")]
        #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
        pub enabled: bool = Kind::Switch,
    }
}

fn yes() -> bool {
    true
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The four kinds of rule. A trigger may have a `roll` too, so it is tried first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Body {
    Trigger(Box<Trigger>),
    Roll(RollRule),
    Set { set: Setting },
    Permission(Permission),
}

keys! {
    impl Body {
        /// What sets the rule off.
        #[says("{}")]
        #[example("\"charged\"")]
        when = Kind::AnyOf(&Kind::Word("moment", spellings::<When>)),
        /// The roll that it changes or, with `when = "rolled"`, looks at.
        #[says("on {}")]
        #[example("\"break\"")]
        roll = Kind::AnyOf(&Kind::Custom(read::roll, || roll::ASPECT.shape())),
        /// Added to the roll; positive helps the unit.
        #[says("add {}")]
        modifier = amount::MODIFIER,
        /// The modifier, or the whole trigger, counts once for each of these.
        #[says("for each of {}")]
        #[example("\"casualties\"")]
        per = PER,
        /// Multiplies a number of dice, or a score. A fraction is rounded up.
        #[says("multiply by {}")]
        #[example("2")]
        multiply = Kind::Number(0.0, 10.0),
        /// How many failed dice are rolled again. Any number repeats a failed test.
        #[says("re-roll failures, up to {}")]
        reroll = read::REROLL,
        /// How many successful dice must be rolled again. Any number repeats a passed test.
        #[says("re-roll successes, up to {}")]
        reroll_successes = read::REROLL,
        /// The roll is passed or failed with no dice.
        #[says("{} outright")]
        outright = Kind::Word("outcome", spellings::<Outright>),
        /// Figures of the rules that have other values for these troops.
        #[says("{}")]
        set = setting::SET,
        /// What these troops may not do.
        #[says("may not {}")]
        #[example("\"charge\"")]
        forbid = permission::ACTIONS,
        /// What these troops may do, though the rules would bar it.
        #[says("may {}")]
        #[example("\"charge\"")]
        allow = permission::ACTIONS,
        /// What these troops must do if they can.
        #[says("must {}")]
        #[example("\"charge\"")]
        require = permission::ACTIONS,
        /// Which of the rules' bars `allow` lifts.
        #[says("and do so {}")]
        despite = Kind::AnyOf(&Kind::Word("bar", spellings::<Bar>)),
        /// The phase, or `turn-end`, that the rule waits for before anything follows.
        #[says("but nothing follows until {}")]
        wait_for = trigger::WAIT,
        /// Who tests and suffers in the unit's place: the other party.
        #[says("and it is the other party, the {}, who tests and suffers")]
        #[example("\"enemy\"")]
        who = Kind::Word("party", spellings::<Party>),
        /// Who tests and suffers in the unit's place: each of these units.
        #[says("and it is units nearby that test and suffer: {}")]
        #[example("{ who = \"friend\", within = 9 }")]
        each = condition::NEAR,
        /// The test to take.
        #[says("they {}")]
        #[example("{ dice = \"d6\", at_least = 4 }")]
        test = trigger::TEST,
        /// What follows, when there is no test.
        #[says("then {}")]
        then = EFFECTS,
        /// What follows if the test is passed.
        #[says("If they pass, {}")]
        pass = EFFECTS,
        /// What follows if the test is failed.
        #[says("If they fail, {}")]
        fail = EFFECTS,
        /// What follows, in place of `fail`, if a command check is blundered.
        #[says("On a blunder, {}")]
        blunder = EFFECTS,
        /// What follows each total of the test's dice. The first row that fits is taken.
        #[says("On its table, {}")]
        table = Kind::AnyOf(&Kind::Table(|| Part::new("row", "a row of a table", Row::KEYS))),
    }
}

keys! {
    /// How often a rule may be used.
    #[derive(Copy)]
    pub struct Limit {
        /// How many times.
        #[required("1")]
        #[says("{} times")]
        pub times: u8 = Kind::Whole(1, 100),
        /// In how long. Left out, it is the battle.
        #[says("in each {}")]
        #[serde(default)]
        pub per: Period = Kind::Word("period", spellings::<Period>),
        /// Who has those uses. Left out, it is each unit.
        #[says("for each {}")]
        #[serde(default)]
        pub r#for: Pool = Kind::Word("holder", spellings::<Pool>),
    }
}

words! {
    /// How long it is until a rule's uses are renewed, from the shortest.
    #[derive(Default)]
    pub enum Period {
        Phase,
        /// One side's turn.
        Turn,
        GameTurn,
        #[default]
        Battle,
    }
}

words! {
    /// Who shares the uses of a rule.
    #[derive(Default)]
    pub enum Pool {
        #[default]
        Unit,
        Commander,
        Brigade,
        Side,
    }
}

impl HouseRule {
    /// How often it may be used, whichever way that was written.
    pub fn allowance(&self) -> Option<Limit> {
        self.limit.or(self.once.then_some(Limit {
            times: 1,
            per: Period::Battle,
            r#for: Pool::Unit,
        }))
    }

    pub fn as_roll(&self) -> Option<&RollRule> {
        if let Body::Roll(roll) = &self.body { Some(roll) } else { None }
    }

    pub fn as_setting(&self) -> Option<&Setting> {
        if let Body::Set { set } = &self.body { Some(set) } else { None }
    }

    pub fn as_permission(&self) -> Option<&Permission> {
        if let Body::Permission(permission) = &self.body { Some(permission) } else { None }
    }

    pub fn as_trigger(&self) -> Option<&Trigger> {
        if let Body::Trigger(trigger) = &self.body { Some(trigger) } else { None }
    }
}

impl Rules {
    /// The name of each key that is `true` or `false`, as in `shock.every-round`.
    pub(super) fn switches() -> Vec<String> {
        let tables =
            TABLES.iter().flat_map(|&(table, keys)| keys.iter().map(move |key| (table, key)));
        tables
            .filter(|(_, key)| matches!(key.kind, Kind::Switch))
            .map(|(table, key)| fold(&format!("{table}.{}", key.name)))
            .collect()
    }

    /// Whether any of those `switches` is on.
    pub fn has_any_on(&self, switches: &[String]) -> bool {
        let on = self.switches_on.get(|| {
            let tree = json!(self);
            let is_on = |name: &String| {
                tree.pointer(&format!("/{}", name.replace('.', "/").replace('-', "_")))
                    == Some(&json!(true))
            };
            Self::switches().into_iter().filter(is_on).collect()
        });
        switches.iter().any(|it| on.contains(it))
    }

    /// The house rule at this place among those in force.
    #[inline]
    pub fn house_rule(&self, index: u16) -> &HouseRule {
        &self.house_rules[usize::from(index)]
    }

    /// The name of each marker that a house rule gives, in the order of their first mention.
    pub fn markers(&self) -> &[Word] {
        self.markers.get(|| {
            let triggers = self.house_rules.iter().filter_map(HouseRule::as_trigger);
            let given = triggers.flat_map(Trigger::effects).filter_map(|it| it.mark.as_ref());
            given.fold(Vec::new(), |mut names: Vec<Word>, name| {
                if !names.iter().any(|it| it.folded == name.folded) {
                    names.push(name.clone());
                }
                names
            })
        })
    }

    /// The place of the marker called `name` among [those](Self::markers).
    pub fn marker(&self, name: &Word) -> Option<u16> {
        self.markers().iter().position(|it| it.folded == name.folded).map(|index| index as u16)
    }
}

#[cfg(test)]
mod tests;
