//! Beginning a game, and showing beforehand what it would be.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::routing::post;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::club::{InForce, built_in};
use super::failure::{Body, Failure, Result, blocking, describe};
use super::game::{HUMAN, deputy};
use super::home::OWN;
use super::upload::Upload;
use super::{App, MOST_BYTES_WITH_FILE, Opening, secret};
use crate::files::Field;
use engine::input::{Loaded, Origin, Problems, Source};
use engine::record::{Provenance, Record};
use engine::rules::Layers;
use engine::scenario::{BUILT_IN_SCENARIOS, PerSide, Scenario};
use lab::generals::General;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewGame {
    scenario: Option<String>,
    text: Option<String>,
    #[serde(default)]
    rules: Vec<String>,
    players: Option<PerSide<String>>,
    typed_dice: Option<bool>,
    umpire: Option<bool>,
}

/// The set-up or the record that a game would start from, and any warnings about its file.
struct Start(Field, Problems);

pub(super) fn routes() -> Router<Arc<App>> {
    let with_text = DefaultBodyLimit::max(MOST_BYTES_WITH_FILE);
    Router::new()
        .route("/games", post(|app, new| named(app, new, NewGame::begin)).layer(with_text))
        .route("/preview", post(|app, new| named(app, new, NewGame::preview)))
        .route("/file/games", post(|app, file| uploaded(app, file, NewGame::begin)))
        .route("/file/preview", post(|app, file| uploaded(app, file, NewGame::preview)))
}

type Action = fn(&NewGame, Start, &App) -> Result<Value>;

async fn named(app: State<Arc<App>>, Body(new): Body<NewGame>, act: Action) -> Result<Json<Value>> {
    blocking(move || act(&new, new.named(&app)?, &app).map(Json)).await
}

async fn uploaded(app: State<Arc<App>>, file: Upload<NewGame>, act: Action) -> Result<Json<Value>> {
    let Upload { name, bytes, options: new } = file;
    blocking(move || {
        let source = Record::source(&name, &bytes, Origin::Page)?;
        act(&new, new.sent(&source, &app)?, &app).map(Json)
    })
    .await
}

impl NewGame {
    fn named(&self, app: &App) -> Result<Start> {
        let scenario = match (self.scenario.as_deref(), &self.text, &app.opening) {
            (Some(OWN), None, Some(Opening::Scenario(offer))) => offer.under(&self.rules, app)?,
            (Some(id), None, _) => {
                let source = built_in(BUILT_IN_SCENARIOS, "scenario", id)?;
                self.scenario_under(&source, &app.rules.layers(&self.rules)?, app)?.value
            }
            (None, Some(text), _) => {
                return self.sent(&Source::new("the file", text, Origin::Page)?, app);
            }
            _ => return Err(Failure::refused("give either a scenario or the text of a file")),
        };
        Ok(Start(Field::SetUp(scenario), Problems::default()))
    }

    fn sent(&self, source: &Source, app: &App) -> Result<Start> {
        let Loaded { value, warnings, .. } = if Record::is_in(source) {
            Record::load(source)?.map(|it| Field::Fought(it.into()))
        } else {
            let layers = app.rules.layers(&self.rules)?;
            self.scenario_under(source, &layers, app)?.map(Field::SetUp)
        };
        Ok(Start(value, warnings))
    }

    /// Reads a scenario. If it is sound but for the rules laid on it, the refusal says so.
    fn scenario_under(
        &self,
        source: &Source,
        layers: &Layers,
        app: &App,
    ) -> Result<Loaded<Arc<Scenario>>> {
        Scenario::load(source, layers).map_err(|problems| {
            let mut failure = Failure::from(problems);
            if Scenario::load(source, &Layers::default()).is_ok() {
                let names = app.rules.names(&self.rules).join(" + ");
                failure.error = format!("This scenario does not fit the rules {names}.");
            }
            failure
        })
    }

    fn preview(&self, Start(field, warnings): Start, app: &App) -> Result<Value> {
        let (scenario, rules, record) = match &field {
            Field::SetUp(it) => (it, app.rules.in_force(&it.rules, &self.rules)?, None),
            Field::Fought(record) => {
                let Provenance { generals, seed, umpire, .. } = record.provenance();
                let so_far = json!({
                    "players": generals,
                    "typed_dice": seed.is_none(),
                    "umpire": umpire,
                    "over": record.is_over(),
                });
                (record.scenario(), InForce::recorded(&record.scenario().rules), Some(so_far))
            }
        };
        Ok(json!({
            "name": scenario.name,
            "briefing": scenario.briefing,
            "sides": scenario.sides.0.each_ref().map(|side| &side.name),
            "rules": rules,
            "record": record,
            "warnings": describe(warnings.warnings()),
        }))
    }

    fn begin(&self, Start(field, _): Start, app: &App) -> Result<Value> {
        let seed = app.seed.map_or_else(secret, Ok)?;
        let record = match field {
            Field::Fought(_) if !self.rules.is_empty() => {
                return Err(Failure::refused("the rules of a record cannot be changed"));
            }
            Field::Fought(record) if record.is_over() => *record,
            Field::Fought(mut record) => {
                record.reseed(seed);
                self.seated(&record, seed)?
            }
            Field::SetUp(scenario) => self.seated(&unplayed(scenario, seed), seed)?,
        };
        Ok(json!({ "id": app.store.add(&record)? }))
    }

    /// `record`, with the players and the kind of dice that were asked for.
    fn seated(&self, record: &Record, seed: u64) -> Result<Record> {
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

fn unplayed(scenario: Arc<Scenario>, seed: u64) -> Record {
    let players = PerSide([HUMAN.into(), deputy().to_string()]);
    Record::new(scenario, Provenance::new(players, seed, 1), Vec::new())
}

fn player(name: &str) -> Result<String> {
    let general = General::named(name).map(|general| general.to_string());
    let known = general.or_else(|| (name == HUMAN).then(|| HUMAN.into()));
    known.ok_or_else(|| Failure::refused(format!("there is no general `{name}`")))
}
