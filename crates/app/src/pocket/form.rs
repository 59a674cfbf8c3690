//! The facts that the players supply in place of positions.
//!
//! Asking for a fact both puts its field on the page and gives its present value, so a ruling reads
//! straight down and the page needs to know nothing of what it shows.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::dialogue::Halt;
use engine::battle::{Purpose, Roll};
use engine::rules::{HouseRule, Rules};

/// What the players have set, by the key of each field. A switch is 0 or 1.
pub(super) type Facts = BTreeMap<String, i32>;

/// The fields of one ruling.
pub(super) struct Form<'a> {
    pub facts: &'a Facts,
    pub fields: Vec<Field>,
    /// Whether the fields from here on are seldom needed.
    pub is_rare: bool,
}

#[derive(Debug, Serialize)]
pub(super) struct Field {
    key: String,
    label: String,
    value: i32,
    rare: bool,
    #[serde(flatten)]
    control: Control,
}

#[derive(Debug, Serialize)]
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
        Self { facts, fields: Vec::new(), is_rare: false }
    }

    /// Shows the fields of a later roll in place of those so far, for as long as it is awaited.
    pub fn aside<T>(&mut self, roll: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Result<T, Halt> {
        let earlier = std::mem::take(&mut self.fields);
        roll(self).inspect(|_| self.fields = earlier)
    }

    pub fn switch(&mut self, key: &str, label: &str) -> Result<bool, Halt> {
        Ok(self.field(key, label, 0, 0..=1, Control::Switch { note: None })? == 1)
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
        let chosen = self.field(key, label, 0, limits, Control::Choice { options })?;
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
        self.field(key, label, default, limits, control)
    }

    /// Offers each house rule for `roll` as a switch, and brings in those that are on.
    pub fn amend(&mut self, mut roll: Roll, rules: &Rules) -> Result<Roll, Halt> {
        for (index, rule) in house_rules(rules, roll.purpose) {
            let note = Some(rule.describe(rules.display_measure));
            let key = Self::key_of(rule);
            if self.field(&key, &rule.name, 0, 0..=1, Control::Switch { note })? == 1 {
                roll.amend(index, rule);
            }
        }
        Ok(roll)
    }

    /// The key of a house rule's switch.
    pub fn key_of(rule: &HouseRule) -> String {
        format!("house_rule.{}", rule.name)
    }

    fn field(
        &mut self,
        key: &str,
        label: &str,
        default: i32,
        limits: RangeInclusive<i32>,
        control: Control,
    ) -> Result<i32, Halt> {
        let value = self.facts.get(key).copied().unwrap_or(default);
        Halt::unless_within(label, value, limits)?;
        let (key, label) = (key.to_owned(), label.to_owned());
        self.fields.push(Field { key, label, value, rare: self.is_rare, control });
        Ok(value)
    }
}

/// The house rules that can change a roll for `purpose`, each with its index.
fn house_rules(rules: &Rules, purpose: Purpose) -> impl Iterator<Item = (u16, &HouseRule)> {
    (0..).zip(&rules.house_rules).filter(move |(_, rule)| purpose.aspects().0.contains(&rule.roll))
}
