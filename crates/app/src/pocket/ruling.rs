//! A ruling on all that the players have said so far.

use serde::{Deserialize, Serialize};

use super::cascade::{self, Cascade, Entered};
use super::dialogue::{Dialogue, Halt, PocketAnswer, PocketQuestion, Telling};
use super::form::{Facts, Input};
use super::{shock, support, trigger};
use crate::club::RulesPick;
use engine::rules::Rules;

const MAX_UNITS: usize = 200;

const MAX_ANSWERS: usize = 2000;

/// What the players have said.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(deny_unknown_fields)]
pub(crate) struct Case {
    topic: Topic,
    /// Those to lay beneath the rules given to `play`.
    #[serde(default)]
    pub rules: Vec<RulesPick>,
    #[serde(default)]
    facts: Facts,
    #[serde(default)]
    units: Vec<Entered>,
    #[serde(default)]
    answers: Vec<PocketAnswer>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
enum Topic {
    Support,
    Shock,
    BreakingPoint,
    HouseRule,
}

/// What has come of it, and what must be asked next.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(super) struct Ruling {
    /// When the rule applies.
    reminder: String,
    /// The facts of the roll in hand, or of the unit being entered.
    inputs: Vec<Input>,
    told: Vec<Telling>,
    /// There is none once it is settled.
    question: Option<PocketQuestion>,
    cascade: Cascade,
    /// The facts to switch off before the next check.
    spent: Vec<String>,
}

impl Case {
    /// The ruling, or else why the case makes no sense.
    pub(super) fn rule(&self, rules: &Rules) -> Result<Ruling, String> {
        if self.units.len() > MAX_UNITS || self.answers.len() > MAX_ANSWERS {
            return Err(format!("The limit is {MAX_UNITS} units and {MAX_ANSWERS} answers."));
        }
        let mut talk = Dialogue::new(rules, &self.facts, &self.answers);
        let (is_in_force, reminder) = match self.topic {
            Topic::Support => (rules.support_charge.enabled, support::reminder(rules)),
            Topic::Shock => (rules.shock.enabled, shock::reminder(rules)),
            Topic::BreakingPoint => (rules.breaking_point.enabled, cascade::reminder(rules)),
            Topic::HouseRule => (true, trigger::REMINDER.into()),
        };
        let ending = match self.topic {
            _ if !is_in_force => {
                talk.say("This rule is switched off", "The rules in force do without it.");
                Ok(())
            }
            Topic::Support => support::rule(&mut talk),
            Topic::Shock => shock::rule(&mut talk),
            Topic::BreakingPoint => cascade::rule(&mut talk, &self.units),
            Topic::HouseRule => trigger::rule(&mut talk),
        };
        let question = match ending {
            Ok(()) => None,
            Err(Halt::Asking(question)) => Some(question),
            Err(Halt::Refused(reason)) => return Err(reason),
        };
        let Dialogue { form, told, cascade, spent, .. } = talk;
        Ok(Ruling { reminder, inputs: form.inputs, told, question, cascade, spent })
    }
}
