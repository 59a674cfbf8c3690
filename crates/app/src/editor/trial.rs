//! Comparisons that run in the background while the page watches.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use serde::Serialize;
use serde_json::Value;

use super::change::Change;
use super::draft::digest;
use crate::report::lab::comparison;
use engine::input::{Problem, Problems, Source};
use engine::rules::Layers;
use engine::scenario::Scenario;
use lab::generals::General;
use lab::study::{Comparison, Control, Extent, Simulation};

/// How many comparisons are remembered.
const MOST_KEPT: usize = 8;

/// The latest comparisons, the oldest first. Only the last can be running.
#[derive(Default)]
pub(super) struct Trials(VecDeque<Trial>);

/// What is to be compared.
pub(super) struct Plan {
    base: Arc<Scenario>,
    changed: Arc<Scenario>,
    /// What the report calls the change.
    change: String,
    /// That of the scenario's text.
    digest: String,
    general: General,
    pairs: u64,
}

/// One comparison.
pub(super) struct Trial {
    id: String,
    digest: String,
    shared: Arc<Shared>,
    worker: JoinHandle<()>,
}

#[derive(Default)]
struct Shared {
    done: AtomicU64,
    planned: AtomicU64,
    cancel: AtomicBool,
    finding: OnceLock<Finding>,
}

/// How far a comparison has got, in battles.
#[derive(Serialize)]
pub(super) struct Progress<'a> {
    done: u64,
    planned: u64,
    over: bool,
    /// Whether it was told to stop, which it does after the battles under way.
    cancelled: bool,
    digest: &'a str,
    pub finding: Option<&'a Finding>,
}

#[derive(Serialize)]
pub(super) struct Finding {
    title: String,
    heading: String,
    differences: Vec<String>,
    verdict: String,
    warnings: Vec<String>,
    #[serde(skip)]
    pub page: String,
}

impl Trials {
    /// Begins a comparison in place of any that is running, and gives its id.
    pub fn begin(&mut self, plan: Plan, seed: u64) -> String {
        self.0.iter().for_each(Trial::cancel);
        if self.0.len() == MOST_KEPT {
            self.0.pop_front();
        }
        let shared = Arc::new(Shared { planned: plan.pairs.into(), ..Shared::default() });
        let (theirs, digest) = (Arc::clone(&shared), plan.digest.clone());
        let worker = thread::spawn(move || plan.run(seed, &theirs));
        self.0.push_back(Trial { id: seed.to_string(), digest, shared, worker });
        seed.to_string()
    }

    pub fn get(&self, id: &str) -> Option<&Trial> {
        self.0.iter().rfind(|trial| trial.id == id)
    }
}

impl Trial {
    pub fn cancel(&self) {
        self.shared.cancel.store(true, Relaxed);
    }

    pub fn progress(&self) -> Progress<'_> {
        // This is read first, so that one that is over is never seen without its finding.
        let over = self.worker.is_finished();
        let Shared { done, planned, cancel, finding } = &*self.shared;
        Progress {
            done: done.load(Relaxed),
            planned: planned.load(Relaxed),
            over,
            cancelled: cancel.load(Relaxed),
            digest: &self.digest,
            finding: finding.get(),
        }
    }
}

impl Plan {
    /// Loads `scenario` under the `layers` in force, with `change` on top and without.
    pub fn new(
        scenario: &Source,
        layers: Layers,
        change: Change,
        general: General,
        pairs: u64,
    ) -> Result<Self, Problems> {
        let base = Scenario::load(scenario, &layers)?.value;
        let changed = change.sources.into_iter().fold(layers, Layers::with);
        let changed = Scenario::load(scenario, &changed)?.value;
        if changed == base {
            let problem = Problem::error("the rules are the same with this change as without it");
            return Err(problem.help("give a key another value, or add a house rule").into());
        }
        Ok(Self { base, changed, change: change.name, digest: digest(scenario), general, pairs })
    }

    /// What the change was understood to mean.
    pub fn differences(&self) -> Vec<String> {
        let (base, changed) = (&self.base.rules, &self.changed.rules);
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

    fn run(&self, seed: u64, shared: &Shared) {
        let progress = |done, planned| {
            shared.planned.store(planned, Relaxed);
            shared.done.store(done, Relaxed);
        };
        let comparison = Comparison::run(
            Simulation::new(&self.base, [self.general; 2], seed),
            &self.changed,
            Extent::Pairs(self.pairs),
            Control { progress: &progress, cancel: &shared.cancel },
        );
        if comparison.pairs() > 0 {
            let report = comparison::report(&comparison, &self.change, &|_| Vec::new());
            let page = report.to_html(None);
            shared.finding.get_or_init(|| Finding {
                title: report.title,
                heading: report.heading,
                differences: self.differences(),
                verdict: report.verdict,
                warnings: report.warnings,
                page,
            });
        }
    }
}
