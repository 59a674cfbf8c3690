//! A trigger in words: what sets it off, its test, and what follows.

use super::condition::number;
use super::{Wording, any_of, capital, limit};
use crate::input::joined;
use crate::rules::Rules;
use crate::rules::house::{
    Branch, Circumstance, Figure, GameTest, HouseRule, Party, Test, TestModifier, Trigger, Wait,
    When,
};

impl Wording {
    pub(super) fn trigger(self, rule: &HouseRule, trigger: &Trigger) -> String {
        let wait = match trigger.wait_for {
            Some(Wait::Phase(phase)) => format!("then in the {} phase ", phase.in_words()),
            Some(Wait::TurnEnd) => "then at the end of the turn ".into(),
            None => String::new(),
        };
        let subject = self.subject(trigger);
        let times =
            trigger.per.as_ref().map_or(String::new(), |per| format!(", once {}", self.per(per)));
        let deed = match &trigger.test {
            Some(test) => format!("{subject} {}", self.test(test)),
            None if trigger.only_counts() => "count it".into(),
            None => self.effects(trigger, Branch::Then, &subject),
        };
        let choice = if rule.optional { "if their owner chooses, " } else { "" };
        let mut sentences =
            vec![format!("{}, {wait}{choice}{deed}{times}", self.occasion(rule, trigger))];
        if let Some(modifiers) =
            trigger.test.as_ref().map(|it| &it.modifiers).filter(|it| !it.is_empty())
        {
            let modifiers = Vec::from_iter(modifiers.iter().map(|it| self.modifier(it)));
            sentences.push(format!("Modifiers: {}", modifiers.join("; ")));
        }
        let verdicts = [
            (Branch::Pass, &trigger.pass, "If they pass"),
            (Branch::Fail, &trigger.fail, "If they fail"),
            (Branch::Blunder, &trigger.blunder, "On a blunder"),
        ];
        let verdicts = verdicts
            .into_iter()
            .filter(|it| !it.1.is_empty())
            .map(|(it, _, lead)| (it, lead.into()));
        let rows = (0..)
            .zip(&trigger.table)
            .map(|(at, row)| (Branch::Row(Some(at)), format!("On {}", number(&row.total))));
        for (branch, lead) in verdicts.chain(rows) {
            sentences.push(format!("{lead}, {}", self.effects(trigger, branch, "they")));
        }
        sentences.extend(rule.allowance().map(|it| capital(&limit(it))));
        let text = sentences.join(". ") + ".";
        // The same figure has a name of its own at each moment.
        match trigger.when[..] {
            [when] => text
                .replace(
                    &format!("the {}", Figure::Result.noun()),
                    &format!("the {}", when.result()),
                )
                .replace("each point of the number of", "each of the"),
            _ => text,
        }
    }

    /// As in "When infantry are charged by enemy cavalry".
    fn occasion(self, rule: &HouseRule, trigger: &Trigger) -> String {
        let mut verbs = Vec::from_iter(trigger.when.iter().map(|it| it.phrase().0.to_owned()));
        let link = trigger
            .when
            .iter()
            .map(|it| it.phrase().1)
            .reduce(|one, other| if one == other { one } else { "" });
        let mut replace = |when, words: &dyn Fn(&str) -> String| {
            let at = trigger.when.iter().position(|&it| it == when);
            at.inspect(|&at| verbs[at] = words(&verbs[at])).is_some()
        };
        replace(When::Rolled, &|verb| {
            format!("{verb} {}", any_of(trigger.roll.iter().map(|it| it.purpose())))
        });
        let (mut other, mut rest) = (None, String::new());
        for circumstance in &rule.conditions.0 {
            match (circumstance, link.unwrap_or_default(), &trigger.when[..]) {
                (Circumstance::Unit(_), ..) => {}
                (Circumstance::Enemy(it), link, _) if !link.is_empty() => {
                    other = Some(format!(" {link} {}", self.others(it, "enemy")))
                }
                (Circumstance::Friend(it), link, [_]) => {
                    other = Some(format!(" {link} {}", self.units(it, "friendly")))
                }
                (Circumstance::Into(kinds), _, &[when]) => {
                    _ = replace(when, &|it| {
                        it.replace("terrain", &format!("{} terrain", any_of(kinds)))
                    })
                }
                (Circumstance::Phase(phases), _, &[when @ (When::PhaseStart | When::PhaseEnd)]) => {
                    let phases = any_of(phases.iter().map(|it| it.in_words()));
                    replace(when, &|it| it.replace("a phase", &format!("the {phases} phase")));
                }
                _ => rest += &format!(", {}", self.circumstance(circumstance)),
            }
        }
        if other.is_none() {
            replace(When::PassingThrough, &|verb| format!("{verb} through friends"));
        }
        let unit = self.unit_of(&rule.conditions).unwrap_or_else(|| "units".into());
        let (mut unit, mut verbs) = (unit, joined(verbs, "or"));
        if let [When::TurnStart | When::TurnEnd | When::PhaseStart | When::PhaseEnd] =
            trigger.when[..]
        {
            for whose in ["their own", "their enemy's"] {
                if unit.contains(&format!(" in {whose} turn")) {
                    unit = unit.replace(&format!(" in {whose} turn"), "");
                    verbs =
                        verbs.replace(" a ", " the ").replacen(" the ", &format!(" {whose} "), 1);
                }
            }
        }
        format!(
            "When {unit} {verbs}{}{}",
            other.unwrap_or_default(),
            rest.replace(", when ", ", if ")
        )
    }

    /// Who tests and suffers.
    fn subject(self, trigger: &Trigger) -> String {
        match (&trigger.each, trigger.who) {
            (Some(each), _) => match (each.nearest, self.company(each, &each.filter)) {
                (None, company) => format!("all {company}"),
                (Some(1), company) => format!("the nearest of {company}"),
                (Some(count), company) => format!("the {count} nearest of {company}"),
            },
            (None, Some(Party::Enemy)) => "the enemy".into(),
            (None, Some(Party::Friend)) => "those friends".into(),
            _ => "they".into(),
        }
    }

    /// As in "roll d6, needing 4 or more".
    fn test(self, test: &Test) -> String {
        let modifier =
            test.modifier.as_ref().map_or(String::new(), |it| format!(" at {}", it.signed()));
        let need = match (&test.at_least, &test.at_most) {
            (Some(least), _) => format!(", needing {} or more", least.in_words()),
            (_, Some(most)) => format!(", needing {} or less", most.in_words()),
            _ => String::new(),
        };
        match (test.roll, test.dice) {
            (_, Some(dice)) => format!("roll {dice}{modifier}{need}"),
            (roll, _) => format!("{}{modifier}", roll.unwrap_or(GameTest::Command).taken()),
        }
    }

    /// As in "−1 for disordered units".
    fn modifier(self, modifier: &TestModifier) -> String {
        format!("{} {}", modifier.modifier.signed(), self.terms(modifier)).trim_end().to_owned()
    }

    /// When it counts, and how often.
    pub fn terms(self, modifier: &TestModifier) -> String {
        let each = modifier.per.as_ref().map(|per| self.per(per));
        let conditions = Some(self.conditions(&modifier.conditions)).filter(|it| !it.is_empty());
        Vec::from_iter(each.into_iter().chain(conditions)).join(", ")
    }
}

impl GameTest {
    /// As it follows "they".
    pub(super) fn taken(self) -> &'static str {
        match self {
            Self::Command => "make a command check",
            Self::Reactivity => "take a reactivity test",
            Self::Break => "roll as for a break test",
        }
    }
}

impl Rules {
    /// What the dice log calls the modifier at `place` in the test of `rule`.
    pub fn modifier_name(&self, rule: u16, place: usize) -> String {
        let rule = self.house_rule(rule);
        let modifier = rule.as_trigger().and_then(|it| it.test.as_ref()?.modifiers.get(place));
        let name = modifier
            .map(|it| it.name.clone().unwrap_or_else(|| Wording(self.display_measure).terms(it)));
        name.filter(|it| !it.is_empty()).unwrap_or_else(|| rule.name.clone())
    }
}
