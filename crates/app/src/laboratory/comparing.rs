//! The study of what a change does.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value;

use super::battles::Arms;
use super::study::{self, Finding, Progress, Shift, Study, TurnedBattle};
use super::typed::Typed;
use super::{Experiment, Paper, RuleChange};
use crate::App;
use crate::failure::{Failure, Result};
use crate::new_game::general;
use crate::report::figures::percent;
use crate::report::lab::{chart, comparison};
use engine::input::{Problem, Problems, joined};
use engine::rules::{HouseRule, Rules};
use engine::scenario::Scenario;
use lab::study::{Account, Comparison, Metric, Simulation};

/// The most battles each way in a comparison.
const MAX_PAIRS: u64 = 1_000_000;

/// The most rules and keys that a title names.
const MOST_NAMED: usize = 3;

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export, optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct Proposal {
    experiment: Experiment,
    /// How many each way.
    battles: u64,
    general: String,
    seed: Option<u64>,
}

struct Comparing {
    /// What the report calls the change.
    name: String,
    differences: Vec<String>,
    arms: Arms,
    comparison: Comparison,
}

pub(crate) fn compare(app: &App, proposal: Proposal) -> Result<Progress> {
    let Proposal { experiment, battles: planned, general: name_of_general, seed } = proposal;
    if !(1..=MAX_PAIRS).contains(&planned) {
        return Err(Failure::refused(format!("give from 1 to {MAX_PAIRS} battles")));
    }
    let (generals, seed) = ([general(&name_of_general)?; 2], study::seed(app, seed));
    let (base, changed) = (experiment.base(app)?, experiment.changed(app)?);
    let (paths, _) = changed.layers.split(Scenario::has_path);
    let changed = changed.scenario;
    if changed == base {
        let problem = Problem::error("the rules are the same with this change as without it");
        let problem = problem.help("change something, or take it out of the club's rules");
        return Err(Problems::from(problem).into());
    }
    let name = match &experiment.change {
        Some(RuleChange::Typed(text)) => Typed::read(text)?.name,
        _ => name_of_change(&base.rules, &changed.rules),
    };
    let paths = paths.iter().filter_map(|it| Some(it.text.lines().last()?.into()));
    let differences = paths.chain(differences(&base.rules, &changed.rules)).collect();
    let base = Simulation::new(&base, generals, seed);
    let comparison = Comparison { planned, ..Comparison::new(base, &changed, None) };
    let scenarios = comparison.arms().map(|it| it.scenario().to_toml()).into();
    let arms = Arms { scenarios, general: name_of_general, seed };
    Ok(study::begin(app, Comparing { name, differences, arms, comparison }))
}

impl Study for Comparing {
    fn arms(&self) -> &Arms {
        &self.arms
    }

    fn wanted(&self) -> Option<RangeInclusive<u64>> {
        Some(self.comparison.pairs() + 1..=self.planned()).filter(|it| !it.is_empty())
    }

    fn add(&mut self, accounts: &[Account]) {
        self.comparison.add(accounts.try_into().expect("a comparison has two arms"));
    }

    fn planned(&self) -> u64 {
        self.comparison.planned
    }

    fn finding(&self, is_over: bool) -> Option<Finding> {
        let comparison = Some(&self.comparison).filter(|it| it.pairs() > 0)?;
        let report = comparison::report(comparison, &self.name, &|_| Vec::new());
        let shifts = std::iter::zip(Metric::RESULTS, comparison.changed.results());
        let shifts = shifts.filter(|(_, it)| it.paired.means() != [0.0; 2]).map(|(metric, it)| {
            let (by, [before, after]) = (it.paired.difference(), it.paired.means().map(percent));
            Shift {
                label: it.label.clone(),
                text: format!("{before} as it stands, {after} with the change"),
                colour: chart::colour_of(comparison.base.scenario(), metric),
                span: [by.low, by.value, by.high].map(|it| it.clamp(-1.0, 1.0)),
            }
        });
        let turned = is_over.then(|| comparison::turned_in_words(comparison)).flatten();
        Some(Finding {
            differences: self.differences.clone(),
            notes: comparison::involvement(comparison),
            shifts: shifts.collect(),
            turned: turned.map(|(battle, text)| TurnedBattle { battle, text }),
            report: is_over
                .then(|| Paper { title: report.title.clone(), html: report.to_html(None) }),
            ..Finding::of(report)
        })
    }
}

/// The house rules of `changed` that `base` lacks.
pub(super) fn added<'a>(base: &Rules, changed: &'a Rules) -> impl Iterator<Item = &'a HouseRule> {
    changed.house_rules.iter().filter(|rule| !base.house_rules.contains(rule))
}

pub(super) fn differences(base: &Rules, changed: &Rules) -> Vec<String> {
    let measure = changed.display_measure;
    let keys = changed.changes_from(base).into_iter().map(|it| {
        let new = format!("{} is {}", it.name(), it.key.show(&it.value, measure));
        match &it.standard {
            Value::Null => new,
            old => format!("{new}, in place of {}", it.key.show(old, measure)),
        }
    });
    let rules = added(base, changed).map(|rule| {
        let replaces = base.house_rules.iter().any(|it| it.name == rule.name);
        let standing =
            if replaces { ", in place of the rule in force that has this name" } else { "" };
        format!("{}{standing}: {}", rule.name, rule.describe(measure))
    });
    keys.chain(rules).collect()
}

/// As it follows "with".
fn name_of_change(base: &Rules, changed: &Rules) -> String {
    let keys = changed.changes_from(base).into_iter().map(|it| format!("{} changed", it.name()));
    let names = Vec::from_iter(added(base, changed).map(|it| format!("“{}”", it.name)).chain(keys));
    match names.len() {
        1..=MOST_NAMED => joined(names, "and"),
        _ => "rules of your own".into(),
    }
}
