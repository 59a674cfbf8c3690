//! What a change consists of, and how often each part of it came into play.

use super::many;
use crate::report::changes;
use crate::report::figures::{self, percent, thousands};
use engine::battle::Purpose;
use engine::rules::Change;
use engine::rules::house::describe::capital;
use engine::scenario::{Scenario, SideId};
use lab::study::{Comparison, Metric, Survey};

/// The most changed keys of one table that are named. A change of scale alters dozens.
const MOST_NAMED: usize = 4;

/// How often a change came into play.
#[derive(Default)]
pub struct Involvement {
    /// How often it altered a battle, as a sentence.
    pub summary: String,
    /// A sentence or two on each table and house rule that it touches.
    pub details: Vec<String>,
    /// For it and each part of it that never came into play.
    pub warnings: Vec<String>,
}

impl Involvement {
    pub fn of(comparison: &Comparison) -> Self {
        let [base, changed] = comparison.arms();
        let (altered, pairs) = (comparison.changed.altered, comparison.pairs());
        let summary = format!(
            "The change altered a roll or an event in {} of {} ({}).",
            thousands(altered),
            many(pairs, "pair"),
            percent(altered as f64 / pairs as f64)
        );
        let mut involvement = Self { summary, ..Self::default() };
        for side in SideId::BOTH {
            let own = changed.scenario().side_name(side);
            let shown = base.scenario().side_name(comparison.changed.counterparts[side]);
            if own != shown {
                involvement
                    .details
                    .push(format!("{own} takes the place, and the name, of {shown}."));
            }
        }
        let mut changes = changes::between(base.scenario(), changed.scenario()).into_iter();
        let named =
            changes.by_ref().take(2 * MOST_NAMED).map(|it| format!("{}.", capital(&it.words)));
        involvement.details.extend(named);
        involvement.details.extend(
            (changes.len() > 0)
                .then(|| format!("And {}.", many(changes.len() as u64, "other change"))),
        );
        let (before, after) = (&base.scenario().rules, &changed.scenario().rules);
        for table in after.changes_from(before).chunk_by(|one, other| one.table == other.table) {
            involvement.add_table(table, [base, changed]);
        }
        for (index, rule) in (0..).zip(&after.house_rules) {
            match before.house_rules.iter().find(|old| old.name == rule.name) {
                None => involvement.add_house_rule("is new", changed, index),
                Some(old) if old != rule => involvement.add_house_rule("is now", changed, index),
                Some(_) => {}
            }
        }
        for (index, rule) in (0..).zip(&before.house_rules) {
            if after.house_rules.iter().all(|new| new.name != rule.name) {
                involvement.add_house_rule("is dropped", base, index);
            }
        }
        let is_used = |survey: &Survey| survey.totals.house_rules_used.iter().any(|&it| it > 0);
        let idle = if base.scenario() == changed.scenario() {
            "The change never came into play: it leaves the scenario and its rules as they were."
        } else if before.house_rules != after.house_rules && (is_used(base) || is_used(changed)) {
            "The change never made a difference: each pair was the same battle twice."
        } else {
            "The change never came into play: each pair was the same battle twice."
        };
        if altered == 0 {
            involvement.warnings.insert(0, idle.into());
        }
        involvement
    }

    /// Adds some `changes`, which are all to one table.
    fn add_table(&mut self, changes: &[Change], [base, changed]: [&Survey; 2]) {
        let measure = changed.scenario().rules.display_measure;
        let named = changes.iter().take(MOST_NAMED).map(|change| {
            let [old, new] = change.key.show_apart([&change.standard, &change.value], measure);
            match change.standard.is_null() {
                true => format!("{} is {new}", change.name()),
                false => format!("{} goes from {old} to {new}", change.name()),
            }
        });
        let more = changes.len().saturating_sub(MOST_NAMED) as u64;
        let more = (more > 0).then(|| format!("and {}", many(more, "other key")));
        let mut text = named.chain(more).collect::<Vec<_>>().join("; ") + ".";

        let table = &changes[0].table;
        if let Some((what, purposes)) = table.first().and_then(|name| rolls_of(name)) {
            let rolls = [base, changed].map(|survey| survey.totals.rolls_for(purposes));
            let [before, after] = rolls.map(|it| figures::to_places(it, figures::places_for(it)));
            text += &format!(
                " A battle has {before} {what} in the baseline, and {after} once changed."
            );
            if rolls == [0.0; 2] {
                self.warn(&table.join("."), &format!("there were no {what}"));
            }
        } else if let [kind, name] = &table[..] {
            let is_present = |scenario: &Scenario| match kind.as_str() {
                "types" => scenario.units.iter().any(|unit| unit.troop_type == *name),
                _ => scenario
                    .terrain
                    .iter()
                    .any(|piece| scenario.rules.terrain.name(piece.ground) == name),
            };
            // A change of scale touches every type, and is not aimed at this one.
            let is_rescaled = base.scenario().rules.scale != changed.scenario().rules.scale;
            if !is_rescaled && !is_present(base.scenario()) && !is_present(changed.scenario()) {
                self.warn(&table.join("."), &format!("the scenario has no `{name}`"));
            }
        }
        self.details.push(text);
    }

    /// Adds the house rule at `index` among those of `survey`.
    fn add_house_rule(&mut self, standing: &str, survey: &Survey, index: u16) {
        let scenario = survey.scenario();
        let rule = &scenario.rules.house_rules[usize::from(index)];
        let (name, effect) =
            (format!("“{}”", rule.name), rule.describe(scenario.rules.display_measure));
        let mut text = format!("{name} {standing}: {}.", effect.trim_end_matches('.'));
        match survey.totals.house_rules_used[usize::from(index)] {
            0 => match scenario.why_idle(rule) {
                Some(want) => self.warn(&name, &want),
                // A figure or a permission shapes play without leaving a trace of each use.
                None if rule.as_setting().is_some() || rule.as_permission().is_some() => {}
                None => self.warn(&name, "its conditions were never all met"),
            },
            battles => {
                let [uses, _] = figures::mean(survey.totals.summary.mean(Metric::HouseRule(index)));
                let share = percent(survey.totals.summary.share(battles).value);
                text +=
                    &format!(" It applied {uses} times a battle, and at least once in {share}.");
            }
        }
        self.details.push(text);
    }

    fn warn(&mut self, what: &str, why: &str) {
        self.warnings.push(format!("{what} never came into play: {why}."));
    }
}

/// The rolls that a table of the rules governs, and what to call them.
fn rolls_of(table: &str) -> Option<(&'static str, &'static [Purpose])> {
    use Purpose::*;
    Some(match table {
        "support_charge" => ("rolls to support charge", &[Support]),
        "shock" => ("shock and countercharge tests", &[Shock, Countercharge]),
        "breaking_point" => ("reactivity tests", &[BreakingPoint, Recovery]),
        "command" => ("command checks", &[Order, Rally, Support, Command]),
        "fire" => ("volleys", &[Fire]),
        "melee" => ("rolls to strike or form square", &[Blows, Square]),
        "break_test" => ("break tests", &[BreakAfterFire, BreakOfGuns, BreakAfterMelee, Break]),
        _ => return None,
    })
}
