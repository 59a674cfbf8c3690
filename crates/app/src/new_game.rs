//! Beginning a game, and showing beforehand what it would be.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::app::{App, Opening};
use crate::call::{Call, Upload};
use crate::club::{InForce, RulesPick, built_in};
use crate::failure::{Failure, FileProblem, Result};
use crate::game::{HUMAN, deputy};
use crate::home::Seating;
use crate::offer::OWN;
use crate::report::map::Ink;
use crate::seats;
use crate::store::new_id;
use engine::input::{Loaded, Origin, Problems, Source};
use engine::record::{Glance, Provenance, Record};
use engine::rules::Layers;
use engine::scenario::{BUILT_IN_SCENARIOS, PerSide, Scenario};
use lab::generals::General;

/// Give `scenario`, `text` or a file. A record is copied, and goes on from where it stops.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export, optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct NewGame {
    /// An id from the start page.
    scenario: Option<String>,
    text: Option<String>,
    /// Those to lay between a scenario's own rules and those given to `play`.
    #[serde(default)]
    rules: Vec<RulesPick>,
    /// For each side, "human" or a general.
    players: Option<PerSide<String>>,
    /// The players roll real dice and type them.
    typed_dice: Option<bool>,
    umpire: Option<bool>,
    /// Each player has a device of his own.
    seated: Option<bool>,
}

/// What a game would be.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Preview {
    name: String,
    briefing: String,
    sides: PerSide<String>,
    inks: PerSide<Ink>,
    rules: InForce,
    record: Option<Seating>,
    warnings: Vec<FileProblem>,
}

/// What a game that has been begun is called.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Begun {
    pub id: String,
}

/// A new game whose scenario or record has been read.
pub(crate) struct Start {
    new: NewGame,
    scenario: Arc<Scenario>,
    record: Option<Record>,
    warnings: Problems,
}

impl Start {
    pub fn named(app: &App, new: NewGame) -> Result<Self> {
        let scenario = match (new.scenario.as_deref(), &new.text, &app.opening) {
            (Some(OWN), None, Some(Opening::Scenario(offer))) => {
                offer.under(&new.rules, &app.rules)?
            }
            (Some(id), None, _) => {
                new.load(app, &built_in(BUILT_IN_SCENARIOS, "scenario", id)?)?.value
            }
            (None, Some(text), _) => {
                return Self::sent(app, &Source::new("the file", text, Origin::Page)?, new);
            }
            _ => return Err(Failure::refused("give either a scenario or the text of a file")),
        };
        Ok(Self { new, scenario, record: None, warnings: Problems::default() })
    }

    pub fn uploaded(app: &App, call: &Call) -> Result<Self> {
        let (Upload { name, bytes }, new) = call.upload()?;
        Self::sent(app, &Record::source(&name, bytes, Origin::Page)?, new)
    }

    fn sent(app: &App, source: &Source, new: NewGame) -> Result<Self> {
        let Loaded { value: (scenario, record), warnings, .. } = if Record::is_in(source) {
            Record::load(source)?.map(|record| (record.scenario().clone(), Some(record)))
        } else {
            new.load(app, source)?.map(|scenario| (scenario, None))
        };
        Ok(Self { new, scenario, record, warnings })
    }

    pub fn preview(self, app: &App) -> Result<Preview> {
        let Self { new, scenario, record, warnings } = self;
        Ok(Preview {
            name: scenario.name.clone(),
            briefing: scenario.briefing.clone(),
            sides: PerSide::from_fn(|side| scenario.side_name(side).into()),
            inks: Ink::both(scenario.colours()),
            rules: match record {
                Some(_) => InForce::recorded(&scenario.rules),
                None => app.rules.in_force(&scenario.rules, &new.rules)?,
            },
            record: record.map(|record| Seating::of(&Glance::of(&record))),
            warnings: warnings.warnings().iter().map(Into::into).collect(),
        })
    }

    pub fn begin(self, app: &App) -> Result<Begun> {
        let (new, seed) = (self.new, app.new_seed());
        let is_seated = new.seated == Some(true);
        if is_seated {
            seats::check_network(app)?;
        }
        let record = match self.record {
            Some(_) if !new.rules.is_empty() => {
                return Err(Failure::refused("the rules of a record cannot be changed"));
            }
            Some(record) if record.is_over() => record,
            Some(mut record) => {
                record.reseed(seed);
                new.applied_to(&record, seed)?
            }
            None => new.applied_to(&unplayed(self.scenario, seed), seed)?,
        };
        let begun = app.keep(&record)?;
        if is_seated {
            seats::deal(app, &begun.id)?;
        }
        Ok(begun)
    }
}

impl App {
    /// Adds a game to those that are saved.
    pub(crate) fn keep(&self, record: &Record) -> Result<Begun> {
        let id = new_id(record, (self.secret)());
        self.store.create(&id, record)?;
        Ok(Begun { id })
    }
}

impl NewGame {
    /// Reads a scenario. If it is sound but for the rules laid on it, the refusal says so.
    fn load(&self, app: &App, source: &Source) -> Result<Loaded<Arc<Scenario>>> {
        Scenario::load(source, &app.rules.layers(&self.rules)?).map_err(|problems| {
            let mut failure = Failure::from(problems);
            if Scenario::load(source, &Layers::default()).is_ok() {
                let names = app.rules.names(&self.rules).join(" + ");
                failure.error = format!("This scenario does not fit the rules {names}.");
            }
            failure
        })
    }

    /// `record`, with the players and the kind of dice that were asked for.
    fn applied_to(&self, record: &Record, seed: u64) -> Result<Record> {
        let mut provenance = record.provenance().clone();
        if let Some(PerSide([first, second])) = &self.players {
            provenance.generals = PerSide([player(first)?, player(second)?]);
        }
        if let Some(is_typed) = self.typed_dice {
            provenance.seed = (!is_typed).then_some(seed);
        }
        provenance.umpire = self.umpire.unwrap_or(provenance.umpire);
        Ok(Record::new(record.scenario().clone(), provenance, record.lines().to_vec()))
    }
}

/// A game between a player and the usual opponent.
pub(crate) fn unplayed(scenario: Arc<Scenario>, seed: u64) -> Record {
    let players = PerSide([HUMAN.into(), deputy().to_string()]);
    Record::new(scenario, Provenance::new(players, seed, 1), Vec::new())
}

fn player(name: &str) -> Result<String> {
    Ok(if name == HUMAN { HUMAN.into() } else { general(name)?.to_string() })
}

pub(crate) fn general(name: &str) -> Result<General> {
    General::named(name).ok_or_else(|| Failure::refused(format!("there is no general `{name}`")))
}
