//! The routes of a game in play.

use std::sync::Arc;

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::App;
use super::failure::{Body, Failure, Result, blocking};
use super::game::{Reply, View, Wish};
use super::session::Session;
use engine::scenario::UnitId;

pub(super) type InPath<T> = std::result::Result<Path<T>, PathRejection>;

/// How much of the log the page has.
#[derive(Deserialize)]
struct Since {
    #[serde(default)]
    from: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ReplyRequest {
    version: u64,
    #[serde(default)]
    from: usize,
    reply: Reply,
}

#[derive(Deserialize)]
struct PlanRequest {
    version: u64,
    #[serde(flatten)]
    wish: Wish,
}

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/games/{id}", get(view).delete(delete))
        .route("/games/{id}/restore", post(restore))
        .route("/games/{id}/reply", post(reply))
        .route("/games/{id}/plan", post(plan))
        .route("/games/{id}/unit/{unit}", get(survey))
        .route("/games/{id}/record", get(record))
}

async fn view(
    State(app): State<Arc<App>>,
    id: InPath<String>,
    since: std::result::Result<Query<Since>, QueryRejection>,
) -> Result<Response> {
    let from = since?.from;
    with(app, id?.0, move |session| Ok(view_of(session, from))).await
}

async fn delete(State(app): State<Arc<App>>, id: InPath<String>) -> Result<Json<Value>> {
    blocking(move || app.store.delete(&id?.0).map(|()| Json(json!({})))).await
}

async fn restore(State(app): State<Arc<App>>, id: InPath<String>) -> Result<Json<Value>> {
    blocking(move || app.store.restore(&id?.0).map(|()| Json(json!({})))).await
}

async fn reply(
    State(app): State<Arc<App>>,
    id: InPath<String>,
    Body(request): Body<ReplyRequest>,
) -> Result<Response> {
    with(app, id?.0, move |session| {
        session.expect(request.version)?;
        session.reply(request.reply)?;
        Ok(view_of(session, request.from))
    })
    .await
}

async fn plan(
    State(app): State<Arc<App>>,
    id: InPath<String>,
    Body(request): Body<PlanRequest>,
) -> Result<Response> {
    with(app, id?.0, move |session| {
        session.expect(request.version)?;
        let plan = session.game().plan(&request.wish);
        Ok(Json(plan.map_err(|fault| Failure::new(StatusCode::BAD_REQUEST, fault))?)
            .into_response())
    })
    .await
}

async fn survey(State(app): State<Arc<App>>, path: InPath<(String, u16)>) -> Result<Response> {
    let Path((id, unit)) = path?;
    with(app, id, move |session| {
        let survey = session.game().survey(UnitId(unit));
        Ok(Json(survey.ok_or_else(|| Failure::missing("such unit"))?).into_response())
    })
    .await
}

async fn record(State(app): State<Arc<App>>, id: InPath<String>) -> Result<Response> {
    let Path(id) = id?;
    let name = utf8_percent_encode(&id, NON_ALPHANUMERIC);
    let attachment = format!("attachment; filename*=UTF-8''{name}.jsonl");
    with(app, id, move |session| {
        if !session.game().is_over() {
            let reason = "the record holds the dice to come, so it is kept until the game is over";
            return Err(Failure::new(StatusCode::FORBIDDEN, reason));
        }
        let text = session.game().record().to_text();
        Ok(([(header::CONTENT_DISPOSITION, attachment)], text).into_response())
    })
    .await
}

async fn with(
    app: Arc<App>,
    id: String,
    work: impl FnOnce(&mut Session) -> Result<Response> + Send + 'static,
) -> Result<Response> {
    blocking(move || app.store.with(&id, work)).await
}

fn view_of(session: &Session, from: usize) -> Response {
    Json(View::of(session.game(), session.version(), from)).into_response()
}
