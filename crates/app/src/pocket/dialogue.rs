//! The questions of a ruling, one after another.
//!
//! A ruling is run from its start on every request, with the answers so far. It halts at the first
//! question that has none, so undoing is only leaving out the last answer.

use std::ops::RangeInclusive;
use std::slice;

use serde::{Deserialize, Serialize};

use super::form::Form;
use crate::report::dice::result;
use crate::report::figures::percent;
use engine::battle::{Factor, Purpose, Roll};
use engine::dice::Verdict;
use engine::record::{self, Terms};
use engine::rules::Rules;

/// What has been asked and answered.
pub(super) struct Dialogue<'a> {
    rules: &'a Rules,
    answers: slice::Iter<'a, Answer>,
    pub told: Vec<Telling>,
    /// The switches of the house rules for once a battle that the rolls have used up.
    pub spent: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "an answer: a number, or a list of units")]
pub(super) enum Answer {
    /// The total of the dice, or the place of an option.
    Number(i32),
    Units(Vec<usize>),
}

/// Why a ruling stopped short.
#[derive(Debug)]
pub(super) enum Halt {
    Asking(Question),
    /// A fact or an answer cannot be right, for this reason.
    Refused(String),
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum Question {
    /// What did the dice total? Each total comes with whether it would pass.
    Roll {
        title: String,
        terms: String,
        need: Option<String>,
        totals: Vec<(i32, Option<bool>)>,
        /// Whether the fields may still be changed, because no die has been read by them yet.
        open: bool,
    },
    Choice {
        title: String,
        note: String,
        options: Vec<String>,
    },
    /// Which units? While it is `open`, the players may enter more.
    Units {
        title: String,
        note: String,
        among: Vec<usize>,
        open: bool,
    },
}

/// Something that has happened.
#[derive(Debug, Serialize)]
pub(super) struct Telling {
    pub headline: String,
    pub detail: String,
    /// Whether it went well for the unit, if it was a test.
    pub passed: Option<bool>,
}

impl Halt {
    pub fn unless_within(what: &str, value: i32, limits: RangeInclusive<i32>) -> Result<(), Self> {
        if limits.contains(&value) {
            return Ok(());
        }
        let (least, most) = limits.into_inner();
        Err(Self::Refused(format!("{what} must be from {least} to {most}, and not {value}.")))
    }
}

impl<'a> Dialogue<'a> {
    pub fn new(rules: &'a Rules, answers: &'a [Answer]) -> Self {
        Self { rules, answers: answers.iter(), told: Vec::new(), spent: Vec::new() }
    }

    pub fn tell(&mut self, headline: impl Into<String>, detail: impl Into<String>) {
        self.told.push(Telling { headline: headline.into(), detail: detail.into(), passed: None });
    }

    /// Adds to the last headline.
    pub fn append(&mut self, words: &str) {
        if let Some(last) = self.told.last_mut() {
            last.headline += words;
        }
    }

    /// Has the players make `roll`, and its re-roll if it fails and has one.
    pub fn roll(&mut self, title: &str, roll: &Roll) -> Result<Verdict, Halt> {
        let mut verdict = self.throw(title, roll)?;
        let reroll = roll.rerolls.first().copied().filter(|_| verdict == Verdict::Fail);
        if let Some(rule) = reroll {
            verdict = self.throw(title, &roll.again(rule))?;
        }
        let modifiers = roll.check.modifiers.iter().filter_map(|it| match it.factor {
            Factor::House(index) => Some(index),
            _ => None,
        });
        let used = modifiers.chain(reroll).map(|it| &self.rules.house_rules[usize::from(it)]);
        self.spent.extend(used.filter(|rule| rule.once).map(Form::key_of));
        Ok(verdict)
    }

    /// Whether `roll` passes in the end.
    pub fn passes(&mut self, title: &str, roll: &Roll) -> Result<bool, Halt> {
        Ok(self.roll(title, roll)? == Verdict::Pass)
    }

    /// The place of the one of `options` that the players pick.
    pub fn choose(&mut self, title: &str, note: &str, options: &[&str]) -> Result<usize, Halt> {
        let chosen = self.number(|| Question::Choice {
            title: title.to_owned(),
            note: note.to_owned(),
            options: options.iter().map(ToString::to_string).collect(),
        })?;
        Halt::unless_within("The choice", chosen, 0..=options.len() as i32 - 1)?;
        Ok(chosen as usize)
    }

    /// Those `among` the units that the players pick.
    pub fn pick(
        &mut self,
        title: &str,
        note: &str,
        among: Vec<usize>,
        open: bool,
    ) -> Result<Vec<usize>, Halt> {
        match self.answers.next() {
            Some(Answer::Units(units)) if units.iter().all(|unit| among.contains(unit)) => {
                Ok(among.into_iter().filter(|unit| units.contains(unit)).collect())
            }
            Some(_) => Err(Halt::Refused("The answer must be a list of units in play.".into())),
            None => {
                let (title, note) = (title.to_owned(), note.to_owned());
                Err(Halt::Asking(Question::Units { title, note, among, open }))
            }
        }
    }

    fn throw(&mut self, title: &str, roll: &Roll) -> Result<Verdict, Halt> {
        let (reading, terms) = (roll.reading(self.rules), Terms::new(roll, self.rules));
        let totals = i32::from(terms.dice)..=i32::from(terms.dice) * i32::from(terms.sides);
        let passes = |verdict| terms.need.and(Some(verdict == Verdict::Pass));
        let total = self.number(|| {
            let [pass, fail] =
                [Verdict::Pass, Verdict::Fail].map(|wanted| reading.chance(|it| it == wanted));
            let chance = if roll.rerolls.is_empty() { pass } else { pass + fail * pass };
            Question::Roll {
                title: title.to_owned(),
                terms: terms.to_string(),
                need: terms.need.map(|need| format!("{need} · {}", percent(chance))),
                totals: totals.clone().map(|it| (it, passes(reading.read_sum(it)))).collect(),
                open: roll.second_by.is_none()
                    && matches!(
                        roll.purpose,
                        Purpose::Support | Purpose::Shock | Purpose::Countercharge
                    ),
            }
        })?;
        Halt::unless_within("The total of the dice", total, totals)?;

        let verdict = reading.read_sum(total);
        let (detail, passed) = (format!("Rolled {total}; {terms}."), passes(verdict));
        let made =
            record::Roll { unit: None, enemy: None, terms, faces: vec![], verdict: verdict.into() };
        let headline = format!("{title}: {}", result(&made));
        self.told.push(Telling { headline, detail, passed });
        Ok(verdict)
    }

    fn number(&mut self, question: impl FnOnce() -> Question) -> Result<i32, Halt> {
        match self.answers.next() {
            Some(&Answer::Number(number)) => Ok(number),
            Some(Answer::Units(_)) => Err(Halt::Refused("The answer must be a number.".into())),
            None => Err(Halt::Asking(question())),
        }
    }
}
