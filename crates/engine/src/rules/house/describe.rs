//! A house rule in words.

use std::fmt::Display;

use super::{Aspect, Condition, Effect, Filter, HouseRule, Near, Who};
use crate::input::Measure;
use crate::rules::MAX_DICE;

/// What a condition adds to the words for the units that meet it.
pub(super) enum Phrase {
    Before(String),
    Noun(String),
    /// The noun, unless there is another.
    Type(String),
    After(String),
}

impl HouseRule {
    /// What it does, as a sentence.
    pub fn describe(&self, measure: Measure) -> String {
        let mut text = self.effect.describe(self.roll);
        if !self.unit.0.is_empty() {
            text += &format!(" for {}", self.unit.describe(None));
        }
        if !self.enemy.0.is_empty() {
            text += &format!(", against {}", self.enemy.describe(Some(Who::Enemy)));
        }
        for (index, Near { who, within, filter }) in self.near.iter().enumerate() {
            let lead = if index == 0 { ", when" } else { " and" };
            let others = filter.describe(Some(*who));
            text += &format!("{lead} within {} of any {others}", measure.show(*within));
        }
        if !self.scenario.is_empty() {
            text += &format!(", in a scenario tagged {}", quoted(&self.scenario));
        }
        text + if self.once { ", once a battle each." } else { "." }
    }
}

impl Effect {
    fn describe(self, roll: Aspect) -> String {
        enum Roll {
            Test(&'static str),
            Count(&'static str),
            Hits(&'static str),
            Saves,
            Score,
        }
        let roll = match roll {
            Aspect::Command => Roll::Test("command checks"),
            Aspect::Support => Roll::Test("support charge checks"),
            Aspect::FireDice => Roll::Count("in a volley"),
            Aspect::FireHit => Roll::Hits("in a volley"),
            Aspect::MeleeDice => Roll::Count("in melee"),
            Aspect::MeleeHit => Roll::Hits("in melee"),
            Aspect::Save => Roll::Saves,
            Aspect::Result => Roll::Score,
            Aspect::Break => Roll::Test("break tests"),
            Aspect::Shock => Roll::Test("shock tests"),
            Aspect::Countercharge => Roll::Test("countercharge tests"),
            Aspect::Reactivity => Roll::Test("reactivity tests"),
        };
        let (amount, is_one) = match self {
            Self::Modifier(value) => (format!("{value:+}").replace('-', "−"), value.abs() == 1),
            Self::Reroll(1) => ("one".to_owned(), true),
            Self::Reroll(MAX_DICE) => ("all".to_owned(), false),
            Self::Reroll(dice) => (format!("up to {dice}"), false),
        };
        let counted = |one, many| format!("{amount} {}", if is_one { one } else { many });
        match (self, roll) {
            (_, Roll::Count(when)) => format!("{} {when}", counted("die", "dice")),
            (_, Roll::Score) => format!("{amount} to the melee result"),
            (Self::Modifier(_), Roll::Test(tests)) => format!("{amount} on {tests}"),
            (Self::Modifier(_), Roll::Hits(when)) => format!("{amount} to hit {when}"),
            (Self::Modifier(_), Roll::Saves) => format!("{amount} to save"),
            (Self::Reroll(_), Roll::Test(tests)) => format!("Re-roll failed {tests}"),
            (Self::Reroll(_), Roll::Hits(when)) => {
                format!("Re-roll {} {when}", counted("miss", "misses"))
            }
            (Self::Reroll(_), Roll::Saves) => {
                format!("Re-roll {}", counted("failed save", "failed saves"))
            }
        }
    }
}

impl Filter {
    /// The units that meet it: "steady friendly infantry in line formation".
    pub(super) fn describe(&self, whose: Option<Who>) -> String {
        let (mut before, mut noun, mut after) = (Vec::new(), None, Vec::new());
        let has_arm = self.0.iter().any(|condition| matches!(condition, Condition::Arm(_)));
        for condition in &self.0 {
            match condition.phrase() {
                Phrase::Before(words) => before.push(words),
                Phrase::Type(types) if has_arm => after.push(format!("of type {types}")),
                Phrase::Noun(words) | Phrase::Type(words) => noun = Some(words),
                Phrase::After(words) => after.push(words),
            }
        }
        before
            .extend(whose.map(|who| if who == Who::Friend { "friendly" } else { "enemy" }.into()));
        [before, vec![noun.unwrap_or_else(|| "units".into())], after].concat().join(" ")
    }
}

pub(super) fn any_of(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" or ")
}

pub(super) fn quoted(words: &[String]) -> String {
    any_of(words.iter().map(|word| format!("“{word}”")))
}
