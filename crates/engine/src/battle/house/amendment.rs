//! House rules in a roll that is yet to be made. Most are one more modifier in its check.

use smallvec::SmallVec;

use super::Facts;
use crate::battle::{Factor, Purpose, Roll};
use crate::dice::Verdict;
use crate::rules::house::{Adjustment, Aspect, Dice, Hook, MAX_AMOUNT, Outright, Term};
use crate::rules::{HouseRule, Rules};

/// A house rule's part in a roll, where that is not a modifier already in its check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Amendment {
    pub rule: u16,
    pub(super) act: Act,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Act {
    /// It has set some of the roll's figures.
    Sets,
    /// It looks at the faces.
    Watches,
    Settles(Outright),
    /// It is to add `value` and the `dice`, if it is used: to the number of dice, or to the check.
    Adds {
        is_count: bool,
        value: i32,
        dice: Option<Term<Dice>>,
    },
    Multiplies {
        is_count: bool,
    },
}

impl Purpose {
    /// What house rules call the roll itself.
    #[inline]
    pub fn aspect(self) -> Option<Aspect> {
        Some(match self {
            Self::Order => Aspect::Order,
            Self::Rally => Aspect::Rally,
            Self::Support => Aspect::Support,
            Self::Command => Aspect::Command,
            Self::Blunder => Aspect::Blunder,
            Self::BlunderMoves => Aspect::BlunderMoves,
            Self::Square => Aspect::Square,
            Self::Fire => Aspect::FireHit,
            Self::Blows => Aspect::MeleeHit,
            Self::FireSave | Self::MeleeSave => Aspect::Save,
            Self::Shock => Aspect::Shock,
            Self::Countercharge => Aspect::Countercharge,
            Self::Trench => Aspect::Trench,
            Self::Fraction => Aspect::Fraction,
            Self::BreakAfterFire | Self::BreakOfGuns | Self::BreakAfterMelee | Self::Break => {
                Aspect::Break
            }
            Self::Recovery | Self::BreakingPoint => Aspect::Reactivity,
            Self::Test => Aspect::Test,
            Self::FirstTurn | Self::NextTurn | Self::Arrival | Self::Amount => return None,
        })
    }

    /// Whether `rule` changes such rolls.
    pub fn is_subject_to(self, rule: &HouseRule) -> bool {
        rule.as_roll().is_some()
            && self.aspect().is_some_and(|it| rule.hooks().contains(&Hook::Roll(it)))
    }
}

impl Roll {
    /// Brings in each of the `candidates`, which are rules for such a roll, that applies.
    pub fn amend_by(
        &mut self,
        rules: &Rules,
        candidates: impl IntoIterator<Item = u16>,
        facts: &impl Facts,
    ) {
        if let Some(aspect) = self.purpose.aspect() {
            candidates.into_iter().for_each(|rule| self.amend(rules, rule, aspect, facts));
        }
    }

    pub(super) fn amend(&mut self, rules: &Rules, index: u16, aspect: Aspect, facts: &impl Facts) {
        let house_rule = rules.house_rule(index);
        let Some(rule) = house_rule.as_roll() else {
            return self.amendments.push(Amendment { rule: index, act: Act::Watches });
        };
        if !facts.applies(index) {
            return;
        }
        let named = || rule.roll.iter().filter(|it| it.rolls().contains(&aspect));
        for is_count in [true, false]
            .into_iter()
            .filter(|&is| named().any(|it| (it.is_count() && *it != aspect) == is))
        {
            let act = match rule.adjustment {
                Adjustment::Reroll(_) | Adjustment::RerollSuccesses(_) => {
                    return self.rerolls.push(index);
                }
                Adjustment::Outright(outright) => Act::Settles(outright),
                Adjustment::Multiply(_) => Act::Multiplies { is_count },
                Adjustment::Modifier(ref amount) => {
                    let times = facts.times(rule.per.as_ref());
                    let dice = amount
                        .dice()
                        .filter(|_| times != 0)
                        .map(|it| Term { times: it.times * times, ..it });
                    let value = (facts.fixed(amount) * times).clamp(-MAX_AMOUNT, MAX_AMOUNT);
                    if value == 0 && dice.is_none() {
                        return;
                    }
                    Act::Adds { is_count, value, dice }
                }
            };
            match act {
                Act::Adds { dice: None, .. } | Act::Multiplies { .. } if !house_rule.optional => {
                    self.adjust(rules, Amendment { rule: index, act }, 0);
                }
                _ => self.amendments.push(Amendment { rule: index, act }),
            }
        }
    }

    /// Adds the modifier that `amendment` comes to, if its dice came to `rolled`.
    pub(super) fn adjust(
        &mut self,
        rules: &Rules,
        Amendment { rule, act }: Amendment,
        rolled: i32,
    ) {
        let (Act::Adds { is_count, .. } | Act::Multiplies { is_count }) = act else { return };
        let check = if is_count { &mut self.dice } else { &mut self.check };
        let roll_rule = rules.house_rule(rule).as_roll();
        let value = match (act, roll_rule.map(|it| &it.adjustment)) {
            (Act::Adds { value, .. }, _) => value + rolled,
            (_, Some(&Adjustment::Multiply(factor))) => {
                let before = check.base + check.bonus();
                // Or else a tenth of 30 would be rounded up to 4.
                let after = (f64::from(before) * factor - 1e-9).ceil() as i32;
                after.clamp(-MAX_AMOUNT, MAX_AMOUNT) - before
            }
            _ => 0,
        };
        check.add(if roll_rule.is_some() { Factor::House(rule) } else { Factor::Own(rule) }, value);
    }

    /// Becomes what `build` makes once the `set` rules among `settings` have changed `rules`. Each is
    /// laid on in turn, to name only those that make a difference.
    pub fn set_figures(
        &mut self,
        rules: &Rules,
        settings: impl Iterator<Item = u16>,
        build: impl Fn(&Rules, &[u16]) -> Self,
    ) {
        let (mut laid, mut named, mut figures) = (SmallVec::<[u16; 8]>::new(), Vec::new(), rules);
        for rule in settings {
            laid.push(rule);
            let before = std::mem::replace(&mut figures, rules.under(laid.iter().copied()));
            let changed = build(figures, &laid);
            if changed != *self || changed.reading_by(figures) != self.reading_by(before) {
                named.push(Amendment { rule, act: Act::Sets });
                *self = changed;
            }
        }
        self.amendments.extend(named);
    }

    /// The `set` rules that have changed it.
    pub fn settings(&self) -> impl Iterator<Item = u16> {
        self.amendments.iter().filter(|it| it.act == Act::Sets).map(|it| it.rule)
    }

    /// The optional rules that its owner may use in it.
    pub fn choices(&self, rules: &Rules) -> impl Iterator<Item = u16> {
        let all =
            self.rerolls.iter().copied().chain(
                self.amendments.iter().filter(|it| it.act != Act::Watches).map(|it| it.rule),
            );
        all.filter(|&rule| is_choice(rules.house_rule(rule)))
    }

    /// Whether any house rule has a part in it.
    pub(super) fn is_amended(&self) -> bool {
        let mut modifiers = self.dice.modifiers.iter().chain(&self.check.modifiers);
        !(self.amendments.is_empty() && self.rerolls.is_empty())
            || modifiers.any(|it| matches!(it.factor, Factor::House(_)))
    }

    /// Whether a rule looks at its faces.
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.amendments.iter().any(|it| it.act == Act::Watches)
    }

    /// The chance that a test is passed, with its re-roll if it has one.
    pub fn chance(&self, rules: &Rules) -> f64 {
        let reading = self.reading(rules);
        let passes = reading.chance(Verdict::is_pass);
        let end = |(verdict, chance): (Verdict, f64)| {
            let is_again =
                self.rerolls.iter().any(|&it| self.eligible(rules.house_rule(it), verdict) > 0);
            chance * if is_again { passes } else { verdict.is_pass().into() }
        };
        reading.distribution().into_iter().map(end).sum()
    }

    /// How many dice of `verdict` are of the sort that `rule` rolls again. A test counts as one.
    pub(super) fn eligible(&self, rule: &HouseRule, verdict: Verdict) -> u8 {
        match (is_of_successes(rule), verdict) {
            (true, Verdict::Successes { count, .. }) => count,
            (false, Verdict::Successes { count, .. }) => self.dice.total() as u8 - count,
            (true, _) => verdict.is_pass().into(),
            (false, _) => {
                matches!(verdict, Verdict::Fail | Verdict::GivesGround | Verdict::Routs).into()
            }
        }
    }

    /// Its verdict when it is passed or failed with no dice. An order is then good for one step.
    pub(super) fn outright(&self, outright: Outright) -> Verdict {
        match (self.purpose.aspect(), outright) {
            (_, Outright::Pass) if self.is_pool() => {
                Verdict::Successes { count: self.dice.total() as u8, six: false }
            }
            (_, Outright::Fail) if self.is_pool() => Verdict::Successes { count: 0, six: false },
            (Some(Aspect::Order), Outright::Pass) => Verdict::Steps(1),
            (Some(Aspect::Break), Outright::Pass) => Verdict::Holds,
            (Some(Aspect::Break), Outright::Fail) => Verdict::Routs,
            (_, Outright::Pass) => Verdict::Pass,
            (_, Outright::Fail) => Verdict::Fail,
        }
    }
}

pub(super) fn is_of_successes(rule: &HouseRule) -> bool {
    rule.as_roll().is_some_and(|it| matches!(it.adjustment, Adjustment::RerollSuccesses(_)))
}

/// A trigger has been chosen by the time that it rolls.
pub(super) fn is_choice(rule: &HouseRule) -> bool {
    rule.optional && rule.as_roll().is_some()
}
