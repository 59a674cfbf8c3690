//! Fighting some of a study's battles. A request says all that is needed, so any worker can take it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::App;
use crate::failure::{Failure, Result};
use crate::new_game::{Begun, general};
use crate::recent::Recent;
use engine::parallel;
use engine::scenario::{PerSide, Scenario};
use lab::generals::record_battle;
use lab::study::{Account, Simulation};

/// The most battles of each arm in one request.
pub(super) const LARGEST_BATCH: u64 = 1000;

/// By their texts. Each keeps what its marshal has learnt, from one batch to the next.
pub(crate) type Scenarios = Recent<String, Arc<Scenario>>;

/// Scenarios in which battles of the same numbers are fought.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(super) struct Arms {
    /// Each with all of its rules, as TOML.
    pub scenarios: Vec<String>,
    pub general: String,
    pub seed: u64,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(deny_unknown_fields)]
pub(crate) struct Batch {
    arms: Arms,
    first: u64,
    count: u64,
}

/// One battle of one arm.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(deny_unknown_fields)]
pub(crate) struct Example {
    arms: Arms,
    arm: usize,
    battle: u64,
}

/// The JSON of each battle's account in each arm. It goes as text, which no page need read.
pub(crate) fn fight(app: &App, Batch { arms, first, count }: Batch) -> Result<String> {
    let scenarios = arms.scenarios.iter().map(|it| load(app, it)).collect::<Result<Vec<_>>>()?;
    let generals = [general(&arms.general)?; 2];
    let numbers = first..first.saturating_add(count.min(LARGEST_BATCH));
    let jobs = numbers.flat_map(|number| scenarios.iter().map(move |it| (it, number)));
    let accounts = parallel::map(jobs, |(scenario, number)| {
        Account::of(&Simulation::new(scenario, generals, arms.seed), number)
    });
    Ok(serde_json::to_string(&accounts).expect("an account has no map"))
}

/// Keeps the battle among the saved games, to be looked through.
pub(crate) fn watch(app: &App, Example { arms, arm, battle }: Example) -> Result<Begun> {
    let scenario = load(app, arms.scenarios.get(arm).ok_or_else(|| Failure::missing("such arm"))?)?;
    app.keep(&record_battle(&scenario, PerSide([general(&arms.general)?; 2]), arms.seed, battle))
}

fn load(app: &App, text: &String) -> Result<Arc<Scenario>> {
    match app.scenarios.get(text) {
        Some(known) => Ok(known),
        None => Ok(app.scenarios.keep(text.clone(), Scenario::from_toml(text)?)),
    }
}
