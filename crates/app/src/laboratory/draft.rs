//! A rule's text, with all that the laboratory shows of it.

use serde::{Deserialize, Serialize};

use super::comparing::{added, differences};
use super::form::{self, RuleForm};
use super::{Experiment, RULE, RuleChange};
use crate::App;
use crate::club::InForce;
use crate::failure::{Failure, FileProblem, Result};
use engine::input::edit::{self, Edit};
use engine::input::{BuiltIn, Origin, Problems, Source};
use engine::scenario::Scenario;

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleRevision {
    /// It needs no change: that is `text`.
    experiment: Experiment,
    text: String,
    #[serde(default)]
    edits: Vec<Edit>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct RuleDraft {
    text: String,
    /// The name of the battle, and the rules that the change goes on top of.
    battle: String,
    rules: InForce,
    /// There is none if the text is not even TOML.
    form: Option<RuleForm>,
    errors: Vec<FileProblem>,
    warnings: Vec<FileProblem>,
    /// Whether the battle is any different with it.
    changes: bool,
    /// What it was understood to mean.
    differences: Vec<String>,
    /// Each of its rules that can never apply in this battle, and why.
    idle: Vec<String>,
}

/// A rule of the cookbook.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct CookbookRule {
    name: &'static str,
    summary: &'static str,
    text: &'static str,
}

pub(crate) fn cookbook(app: &App) -> Vec<CookbookRule> {
    let recipe =
        |&it: &BuiltIn| CookbookRule { name: it.name, summary: it.summary(), text: it.text };
    app.rules.0.cookbook.iter().map(recipe).collect()
}

pub(crate) fn revise(app: &App, revision: RuleRevision) -> Result<RuleDraft> {
    let RuleRevision { experiment, text, edits } = revision;
    let text = edit::apply(&Source::new(RULE, &text, Origin::Page)?.text, &edits)
        .ok_or_else(|| Failure::refused("that does not fit the rule's text; change it there"))?;
    let experiment = Experiment { change: Some(RuleChange::File(text.clone())), ..experiment };
    let base = experiment.base(app)?;
    let (changed, problems) =
        match Scenario::load(&experiment.source(app)?, &experiment.layers(app)?) {
            Ok(loaded) => (loaded.value, loaded.warnings),
            Err(problems) => (base.clone(), problems),
        };
    let idle = added(&base.rules, &changed.rules).filter_map(|rule| {
        Some(format!(
            "“{}” can never apply in this battle: {}.",
            rule.name,
            changed.why_idle(rule)?
        ))
    });
    let [errors, warnings] = [Problems::errors, Problems::warnings]
        .map(|list| list(&problems).iter().map(Into::into).collect());
    Ok(RuleDraft {
        battle: base.name.clone(),
        rules: app.rules.in_force(&base.rules, &experiment.rules)?,
        form: form::of(&text, &base),
        errors,
        warnings,
        changes: changed != base,
        differences: differences(&base.rules, &changed.rules),
        idle: idle.collect(),
        text,
    })
}
