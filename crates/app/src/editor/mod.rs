//! The routes of the set-up editor; `web/js/editor/types.js` describes them.
//!
//! The page holds the scenario as text. That is read under the rules given to `play`, and with no
//! other file open to it, as it will be when it is played.

mod change;
mod draft;
mod edit;
mod trial;

use std::fs;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use self::change::Change;
use self::draft::Draft;
use self::edit::Edit;
use self::trial::{Plan, Trial, Trials};
use super::club::built_in;
use super::failure::{Body, Failure, Result, blocking};
use super::games::InPath;
use super::home::OWN;
use super::{App, ClubRules, MOST_BYTES_WITH_FILE, Offer, Opening, secret};
use engine::input::{Origin, Source, decode};
use engine::scenario::{BUILT_IN_SCENARIOS, Scenario};
use lab::generals::General;

const EMPTY_TABLE: &str = include_str!("../../assets/empty-table.toml");

/// The most battles each way in a comparison.
const MAX_PAIRS: u64 = 1_000_000;

/// Seeds are kept short enough to type.
const SEEDS: u64 = 1_000_000_000;

/// A report carries its own styles, and needs nothing else.
const REPORT_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

type Laboratory = Extension<Arc<Mutex<Trials>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Revision {
    text: String,
    #[serde(default)]
    edits: Vec<Edit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Proposal {
    text: String,
    change: String,
    battles: u64,
    general: String,
}

pub(super) fn routes() -> Router<Arc<App>> {
    let with_file = DefaultBodyLimit::max(MOST_BYTES_WITH_FILE);
    Router::new()
        .route("/editor", post(revise).layer(with_file))
        .route("/editor/start/{id}", get(start))
        .route("/compare", post(compare).layer(with_file))
        .route("/compare/{id}", get(progress))
        .route("/compare/{id}/cancel", post(cancel))
        .route("/compare/{id}/report", get(report))
        .layer(Laboratory::default())
}

async fn start(State(app): State<Arc<App>>, id: InPath<String>) -> Result<Json<Value>> {
    let id = id?.0;
    blocking(move || {
        let text = match (id.as_str(), &app.opening) {
            ("empty", _) => EMPTY_TABLE.to_owned(),
            (OWN, Some(Opening::Scenario(offer))) => own_text(offer, &app.rules)?,
            _ => built_in_text(&id, &app.rules)?,
        };
        Ok(Json(json!({ "text": text })))
    })
    .await
}

/// The scenario of the command line, with the line endings and the first mark of its file.
fn own_text(Offer { scenario, name }: &Offer, club: &ClubRules) -> Result<String> {
    // A pipe cannot be read twice.
    let bytes = name.is_file().then(|| fs::read(name).ok()).flatten();
    match bytes.as_deref().map(|bytes| decode("", bytes)) {
        Some(Ok(written)) => standing_alone(written.text.into_owned(), scenario, club),
        _ => Ok(scenario.to_toml()),
    }
}

/// A built-in scenario, whose lengths follow the `scale` of the club's rules as a file's do not.
fn built_in_text(id: &str, club: &ClubRules) -> Result<String> {
    let written = built_in(BUILT_IN_SCENARIOS, "scenario", id)?;
    match Scenario::load(&written, &club.layers(&[])?) {
        Ok(scenario) => standing_alone(written.text, &scenario.value, club),
        Err(_) => Ok(written.text),
    }
}

/// The `text` of `scenario` if the editor would read it as that, or else the scenario in full.
fn standing_alone(text: String, scenario: &Scenario, club: &ClubRules) -> Result<String> {
    let source = source(&text)?;
    let read = Scenario::load(&source, &club.layers(&[])?);
    Ok(if read.is_ok_and(|it| *it.value == *scenario) { text } else { scenario.to_toml() })
}

async fn revise(State(app): State<Arc<App>>, Body(new): Body<Revision>) -> Result<Json<Value>> {
    blocking(move || new.draft(&app.rules).map(Json)).await
}

impl Revision {
    fn draft(&self, club: &ClubRules) -> Result<Value> {
        let text = edit::apply(&source(&self.text)?.text, &self.edits)
            .ok_or_else(|| Failure::refused("that does not fit the file; mend it under Text"))?;
        Ok(json!(Draft::read(&source(&text)?, club)?))
    }
}

async fn compare(
    State(app): State<Arc<App>>,
    laboratory: Laboratory,
    Body(proposal): Body<Proposal>,
) -> Result<Json<Value>> {
    let plan = blocking(move || proposal.plan(&app.rules)).await?;
    Ok(Json(json!({ "id": trials(&laboratory).begin(plan, secret()? % SEEDS) })))
}

impl Proposal {
    fn plan(&self, club: &ClubRules) -> Result<Plan> {
        let Self { text, change, battles, general } = self;
        if !(1..=MAX_PAIRS).contains(battles) {
            return Err(Failure::refused(format!("give from 1 to {MAX_PAIRS} battles")));
        }
        let general = General::named(general)
            .ok_or_else(|| Failure::refused(format!("there is no general `{general}`")))?;
        let (scenario, change) = (source(text)?, Change::read(change)?);
        let layers = club.layers(&[])?;
        Ok(Plan::new(&scenario, layers, change, general, *battles)?)
    }
}

async fn progress(laboratory: Laboratory, id: InPath<String>) -> Result<Json<Value>> {
    with(&laboratory, id, |trial| Json(json!(trial.progress())))
}

async fn cancel(laboratory: Laboratory, id: InPath<String>) -> Result<Json<Value>> {
    with(&laboratory, id, |trial| {
        trial.cancel();
        Json(json!(trial.progress()))
    })
}

async fn report(laboratory: Laboratory, id: InPath<String>) -> Result<Response> {
    let page = with(&laboratory, id, |trial| trial.progress().finding.map(|it| it.page.clone()))?;
    let page = page.ok_or_else(|| Failure::missing("report on that comparison"))?;
    Ok(([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], Html(page)).into_response())
}

fn with<T>(laboratory: &Laboratory, id: InPath<String>, ask: impl Fn(&Trial) -> T) -> Result<T> {
    let answer = trials(laboratory).get(&id?.0).map(ask);
    answer.ok_or_else(|| Failure::missing("such comparison any more; run it again"))
}

fn trials(laboratory: &Laboratory) -> MutexGuard<'_, Trials> {
    laboratory.lock().unwrap_or_else(PoisonError::into_inner)
}

fn source(text: &str) -> Result<Source> {
    Ok(Source::new("the scenario", text, Origin::Page)?)
}

#[cfg(test)]
mod tests;
