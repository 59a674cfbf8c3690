//! The search for the smallest change that makes a battle even.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::Experiment;
use super::battles::Arms;
use super::study::{self, Finding, Progress, Study};
use crate::App;
use crate::balance::Subject;
use crate::failure::Result;
use crate::new_game::general;
use crate::report::lab::{Block, balance};
use lab::balance::{Balance, Dial, Goal, Score, Wanted};
use lab::generals::General;
use lab::study::{Account, Simulation};

/// Wider than the command's, since it may be a phone that fights the battles.
pub(super) const GOAL: Goal = Goal { share: 0.5, within: 0.05 };

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export, optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct Unbalanced {
    experiment: Experiment,
    general: String,
    seed: Option<u64>,
}

struct Balancing {
    subject: Subject,
    dials: Vec<Dial>,
    general: General,
    seed: u64,
    /// What came of all that the search has wanted.
    scores: Vec<Score>,
    /// What it would give if it were stopped.
    found: Option<Balance>,
    wanted: Option<Wanted>,
    arms: Arms,
}

pub(crate) fn balance(app: &App, request: Unbalanced) -> Result<Progress> {
    let (subject, seed) = (request.experiment.changed(app)?, study::seed(app, request.seed));
    let mut balancing = Balancing {
        dials: Dial::usual(&subject.scenario),
        subject,
        general: general(&request.general)?,
        seed,
        scores: Vec::new(),
        found: None,
        wanted: None,
        arms: Arms { scenarios: Vec::new(), general: request.general, seed },
    };
    balancing.go_on();
    Ok(study::begin(app, balancing))
}

impl Balancing {
    /// Takes the search as far as the next battles that can be fought.
    fn go_on(&mut self) {
        loop {
            (self.found, self.wanted) = Balance::replay(self.seed, &self.dials, GOAL, &self.scores);
            let Some(wanted) = &self.wanted else { return };
            let Ok(scenario) = self.subject.with(&wanted.settings) else {
                self.scores.push(wanted.score);
                continue;
            };
            self.arms.scenarios = vec![scenario.to_toml()];
            self.arms.seed = wanted.seed;
            return;
        }
    }
}

impl Study for Balancing {
    fn arms(&self) -> &Arms {
        &self.arms
    }

    fn wanted(&self) -> Option<RangeInclusive<u64>> {
        self.wanted.as_ref().map(|it| it.numbers.clone())
    }

    fn add(&mut self, accounts: &[Account]) {
        let Some(Wanted { numbers, score, .. }) = &mut self.wanted else { return };
        score.add(&accounts[0].fought);
        numbers.next();
        if numbers.is_empty() {
            self.scores.push(*score);
            self.go_on();
        }
    }

    fn planned(&self) -> u64 {
        self.wanted.as_ref().map_or(0, |it| it.planned)
    }

    fn finding(&self, is_over: bool) -> Option<Finding> {
        let found = self.found.as_ref().filter(|_| is_over)?;
        let base = Simulation::new(&self.subject.scenario, [self.general; 2], self.seed);
        let report = balance::report(found, &self.subject, base, None);
        let notes = report.blocks.iter().filter_map(|block| match block {
            Block::Paragraph(text) | Block::Note(text) => Some(text.clone()),
            _ => None,
        });
        let settings = Some(&found.offers[0].settings).filter(|it| !it.is_empty());
        let scenario = settings.and_then(|it| self.subject.with(it).ok()).map(|it| it.to_toml());
        Some(Finding { notes: notes.collect(), scenario, ..Finding::of(report) })
    }
}
