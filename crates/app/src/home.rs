//! What the start page offers; `web/js/start/types.js` describes it.

use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::App;
use super::failure::{Result, blocking};
use crate::files;
use engine::input::{BuiltIn, Document, Log};
use engine::rules::Rules;
use engine::scenario::{BUILT_IN_SCENARIOS, Scenario};
use lab::generals::General;

/// The id of a scenario from the command line that is not simply a built-in one.
pub(super) const OWN: &str = "opened";

/// What the command line named.
pub enum Opening {
    Scenario(Box<Offer>),
    /// A record, which has these rules and goes on as the game with this id.
    Game {
        id: String,
        rules: Box<Rules>,
    },
}

/// A scenario under the club's rules, and the name by which to read it again under more.
pub struct Offer {
    pub scenario: Arc<Scenario>,
    pub name: PathBuf,
}

impl Offer {
    /// The scenario, with the built-in `sets` of rules as well.
    pub(super) fn under(&self, sets: &[String], app: &App) -> Result<Arc<Scenario>> {
        if sets.is_empty() {
            return Ok(self.scenario.clone());
        }
        Ok(files::load_scenario(&self.name, &app.rules.layers(sets)?)?.value)
    }

    /// Only its rules, which are sound even if its units would not fit their places under them.
    pub(super) fn rules_under(&self, sets: &[String], app: &App) -> Result<Rules> {
        if sets.is_empty() {
            return Ok(self.scenario.rules.clone());
        }
        let (layers, log) = (app.rules.layers(sets)?, Log::default());
        let document = Document::parse(files::scenario_source(&self.name)?, &log);
        let file = document.as_ref().and_then(|it| it.root(&log).with_header());
        let rules = file.map(|file| Rules::read(file.get("rules"), &layers, &log));
        Ok(log.finish(rules)?.value)
    }
}

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new().route("/home", get(home))
}

async fn home(State(app): State<Arc<App>>) -> Result<Json<Value>> {
    blocking(move || {
        let layers = app.rules.layers(&[])?;
        // One that the club's rules do not fit is listed too, and says why when it is chosen.
        let built_in = |it: &BuiltIn| {
            let scenario = Scenario::load(&it.source(), &layers).map(|it| it.value);
            Ok((it.name, scenario.or_else(|_| Scenario::builtin(it.name))?))
        };
        let built_ins = BUILT_IN_SCENARIOS.iter().map(built_in).collect::<Result<Vec<_>>>()?;
        let mut scenarios: Vec<_> = built_ins.iter().map(|(id, it)| describe(id, it)).collect();
        let opening = app.opening.as_ref().map(|opening| match opening {
            Opening::Game { id, .. } => json!({ "game": id }),
            Opening::Scenario(offer) => {
                let same = built_ins.iter().find(|(_, it)| *it == offer.scenario).map(|it| it.0);
                if same.is_none() {
                    scenarios.insert(0, describe(OWN, &offer.scenario));
                    scenarios[0]["file"] =
                        json!(offer.name.file_name().map(|it| it.to_string_lossy()));
                }
                json!({ "scenario": same.unwrap_or(OWN) })
            }
        });
        Ok(Json(json!({
            "scenarios": scenarios,
            "games": app.store.list(),
            "rule_sets": app.rules.sets(),
            "generals": General::ALL.iter().map(General::to_string).collect::<Value>(),
            "opening": opening,
        })))
    })
    .await
}

fn describe(id: &str, scenario: &Scenario) -> Value {
    json!({
        "id": id,
        "name": scenario.name,
        "briefing": scenario.briefing,
        "sides": scenario.sides.0.each_ref().map(|side| &side.name),
        "units": scenario.units.len(),
        "turns": scenario.turns,
    })
}
