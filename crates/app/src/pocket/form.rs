//! The facts that the players supply in place of positions.
//!
//! Asking for a fact both puts its input on the page and gives its present value, so a ruling reads
//! straight down and the page needs to know nothing of what it shows.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::dialogue::Halt;
use engine::battle::Purpose;
use engine::rules::{HouseRule, Rules};

/// What the players have set, by the key of each input. A switch is 0 or 1.
pub(super) type Facts = BTreeMap<String, i32>;

pub(super) struct Form<'a> {
    pub facts: &'a Facts,
    pub inputs: Vec<Input>,
    /// Whether the inputs from here on are seldom needed.
    pub is_rare: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(super) struct Input {
    key: String,
    label: String,
    value: i32,
    rare: bool,
    #[serde(flatten)]
    control: Control,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Control {
    Switch {
        note: Option<String>,
    },
    Choice {
        options: Vec<String>,
    },
    /// The `usual` figures are a tap away, and the rest can be typed.
    Number {
        usual: Vec<i32>,
        least: i32,
        most: i32,
    },
}

impl<'a> Form<'a> {
    pub fn new(facts: &'a Facts) -> Self {
        Self { facts, inputs: Vec::new(), is_rare: false }
    }

    pub fn switch(&mut self, key: &str, label: &str) -> Result<bool, Halt> {
        Ok(self.input(key, label, 0, 0..=1, Control::Switch { note: None })? == 1)
    }

    /// One of `options`, each with its label. There must be some, and the first is the default.
    pub fn choice<T>(
        &mut self,
        key: &str,
        label: &str,
        options: impl IntoIterator<Item = (impl ToString, T)>,
    ) -> Result<T, Halt> {
        let labelled = options.into_iter().map(|(label, value)| (label.to_string(), value));
        let (options, mut values): (_, Vec<_>) = labelled.unzip();
        let limits = 0..=values.len() as i32 - 1;
        let chosen = self.input(key, label, 0, limits, Control::Choice { options })?;
        Ok(values.swap_remove(chosen as usize))
    }

    pub fn number(
        &mut self,
        key: &str,
        label: &str,
        default: i32,
        usual: impl Iterator<Item = i32>,
        limits: RangeInclusive<i32>,
    ) -> Result<i32, Halt> {
        let (least, most) = (*limits.start(), *limits.end());
        let control = Control::Number { usual: usual.collect(), least, most };
        self.input(key, label, default, limits, control)
    }

    /// Offers each house rule for a roll as a switch, since the players judge its conditions.
    pub fn house_rules(&mut self, purpose: Purpose, rules: &Rules) -> Result<(), Halt> {
        for rule in rules.house_rules.iter().filter(|rule| purpose.is_subject_to(rule)) {
            let note = Some(rule.describe(rules.display_measure));
            self.input(&Self::key_of(rule), &rule.name, 0, 0..=1, Control::Switch { note })?;
        }
        Ok(())
    }

    pub fn key_of(rule: &HouseRule) -> String {
        format!("house_rule.{}", rule.name)
    }

    fn input(
        &mut self,
        key: &str,
        label: &str,
        default: i32,
        limits: RangeInclusive<i32>,
        control: Control,
    ) -> Result<i32, Halt> {
        let value = Halt::unless_within(label, *self.facts.get(key).unwrap_or(&default), limits)?;
        let (key, label) = (key.to_owned(), label.to_owned());
        self.inputs.push(Input { key, label, value, rare: self.is_rare, control });
        Ok(value)
    }
}
