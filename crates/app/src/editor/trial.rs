//! Comparisons that the page drives a batch at a time, so that they need no thread or clock.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};

use http::header;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::change::Change;
use super::draft::digest;
use super::source;
use crate::app::{App, lock};
use crate::club::ClubRules;
use crate::failure::{Failure, Result};
use crate::new_game::Begun;
use crate::report::lab::comparison;
use crate::routes::{Response, respond};
use engine::input::{Problem, Problems};
use engine::parallel;
use engine::rules::{Layers, Rules};
use engine::scenario::Scenario;
use lab::generals::General;
use lab::study::{Comparison, Control, Simulation};

const MOST_KEPT: usize = 8;

/// The most battles each way in a comparison.
const MAX_PAIRS: u64 = 1_000_000;

/// Seeds are kept short enough to type.
const SEEDS: u64 = 1_000_000_000;

/// A report carries its own styles, and needs nothing else.
const REPORT_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

/// A change to try on a scenario.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(deny_unknown_fields)]
pub(crate) struct Proposal {
    text: String,
    change: String,
    /// How many each way.
    battles: u64,
    general: String,
}

/// How many more pairs of battles to fight. There is at least one for each core.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(deny_unknown_fields)]
pub(crate) struct Batch {
    pairs: u64,
}

/// How far a comparison has got, in battles.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Progress<'a> {
    done: u64,
    planned: u64,
    over: bool,
    /// Whether it was told to stop, which it does after the battles under way.
    cancelled: bool,
    /// That of the scenario on which it is fought.
    digest: &'a str,
    finding: Option<&'a Finding>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct Finding {
    title: String,
    heading: String,
    /// What the change was understood to mean.
    differences: Vec<String>,
    verdict: String,
    warnings: Vec<String>,
    #[serde(skip)]
    page: String,
}

/// The latest comparisons, the oldest first. All but the last are over or cancelled.
#[derive(Default)]
pub(crate) struct Trials(Mutex<VecDeque<Arc<Trial>>>);

/// One comparison. It can be watched and cancelled while a batch is being fought.
pub(crate) struct Trial {
    id: String,
    /// What the report calls the change.
    change: String,
    /// Its settings that change the scenario, and not the rules.
    paths: Vec<String>,
    digest: String,
    comparison: Mutex<Comparison>,
    pairs: u64,
    done: AtomicU64,
    cancel: AtomicBool,
    /// Set when it is over, to nothing if no battle was fought.
    finding: OnceLock<Option<Finding>>,
}

/// Begins a comparison in place of any that is running.
pub(crate) fn compare(app: &App, proposal: Proposal) -> Result<Begun> {
    let trial = Trial::new(proposal, &app.rules, (app.secret)() % SEEDS)?;
    let (id, mut trials) = (trial.id.clone(), lock(&app.trials.0));
    trials.iter().for_each(|it| it.cancel.store(true, Relaxed));
    if trials.len() == MOST_KEPT {
        trials.pop_front();
    }
    trials.push_back(trial.into());
    Ok(Begun { id })
}

impl Trials {
    pub fn get(&self, id: &str) -> Result<Arc<Trial>> {
        let trial = lock(&self.0).iter().rfind(|trial| trial.id == id).cloned();
        trial.ok_or_else(|| Failure::missing("such comparison any more; run it again"))
    }
}

impl Trial {
    fn new(proposal: Proposal, club: &ClubRules, seed: u64) -> Result<Self> {
        let Proposal { text, change, battles: pairs, general } = proposal;
        if !(1..=MAX_PAIRS).contains(&pairs) {
            return Err(Failure::refused(format!("give from 1 to {MAX_PAIRS} battles")));
        }
        let general = General::named(&general)
            .ok_or_else(|| Failure::refused(format!("there is no general `{general}`")))?;
        let (scenario, change, layers) =
            (source(&text)?, Change::read(&change)?, club.layers(&[])?);
        let base = Scenario::load(&scenario, &layers)?.value;
        let changed = change.sources.into_iter().fold(layers, Layers::with);
        let (paths, _) = changed.split(Scenario::has_path);
        let changed = Scenario::load(&scenario, &changed)?.value;
        if changed == base {
            let problem = Problem::error("the rules are the same with this change as without it");
            let problem = problem.help("give a key another value, or add a house rule");
            return Err(Problems::from(problem).into());
        }
        let base = Simulation::new(&base, [general; 2], seed);
        Ok(Self {
            id: seed.to_string(),
            change: change.name,
            paths: paths.iter().filter_map(|it| Some(it.text.lines().last()?.into())).collect(),
            digest: digest(&scenario),
            comparison: Comparison { planned: pairs, ..Comparison::new(base, &changed, None) }
                .into(),
            pairs,
            done: 0.into(),
            cancel: false.into(),
            finding: OnceLock::new(),
        })
    }

    pub fn progress(&self) -> Progress<'_> {
        let finding = self.finding.get();
        Progress {
            done: self.done.load(Relaxed),
            planned: 2 * self.pairs,
            over: finding.is_some(),
            cancelled: self.cancel.load(Relaxed),
            digest: &self.digest,
            finding: finding.and_then(Option::as_ref),
        }
    }

    pub fn advance(&self, Batch { pairs }: Batch) -> Progress<'_> {
        if let Ok(mut comparison) = self.comparison.lock() {
            let progress = &|done, _| self.done.store(done, Relaxed);
            let pairs = pairs.max(parallel::threads() as u64);
            comparison.advance(pairs, Control { progress, cancel: &self.cancel });
            if self.cancel.load(Relaxed) || comparison.pairs() == self.pairs {
                self.finding.get_or_init(|| Finding::of(&comparison, self));
            }
        } else {
            // A panic may have left half a pair counted.
            self.finding.get_or_init(|| None);
        }
        self.progress()
    }

    /// Has the batch under way, or else the next, be cut short and be the last.
    pub fn cancel(&self) -> Progress<'_> {
        self.cancel.store(true, Relaxed);
        self.progress()
    }

    pub fn report(&self) -> Result<Response> {
        let finding = self.progress().finding;
        let page = &finding.ok_or_else(|| Failure::missing("report on that comparison"))?.page;
        let kind = (header::CONTENT_TYPE, "text/html; charset=utf-8");
        Ok(respond(page.as_str(), &[kind, (header::CONTENT_SECURITY_POLICY, REPORT_POLICY)]))
    }
}

impl Finding {
    fn of(comparison: &Comparison, Trial { change, paths, .. }: &Trial) -> Option<Self> {
        if comparison.pairs() == 0 {
            return None;
        }
        let report = comparison::report(comparison, change, &|_| Vec::new());
        let [base, changed] = comparison.arms().map(|it| &it.scenario().rules);
        Some(Self {
            page: report.to_html(None),
            title: report.title,
            heading: report.heading,
            differences: [paths.clone(), differences(base, changed)].concat(),
            verdict: report.verdict,
            warnings: report.warnings,
        })
    }
}

fn differences(base: &Rules, changed: &Rules) -> Vec<String> {
    let measure = changed.display_measure;
    let keys = changed.changes_from(base).into_iter().map(|it| {
        let new = format!("{} is {}", it.name(), it.key.show(&it.value, measure));
        match &it.standard {
            Value::Null => new,
            old => format!("{new}, in place of {}", it.key.show(old, measure)),
        }
    });
    let added = changed.house_rules.iter().filter(|rule| !base.house_rules.contains(rule));
    keys.chain(added.map(|rule| format!("{}: {}", rule.name, rule.describe(measure)))).collect()
}
