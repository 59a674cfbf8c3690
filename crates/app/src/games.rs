//! The routes of a game in play.

use http::{StatusCode, header};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;

use crate::failure::{Failure, Result};
use crate::game::{Reply, View, Wish};
use crate::routes::{Response, json, respond};
use crate::session::Session;
use crate::{App, StoreError};
use engine::scenario::UnitId;

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
#[serde(deny_unknown_fields)]
pub(crate) struct ReplyRequest {
    version: u64,
    /// How much of the log the page has.
    #[serde(default)]
    from: usize,
    reply: Reply,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct PlanRequest {
    version: u64,
    #[serde(flatten)]
    wish: Wish,
}

pub(crate) fn view(app: &App, id: &str, from: usize) -> Result<Response> {
    app.with_game(id, |session| Ok(view_of(session, from)))
}

pub(crate) fn restore(app: &App, id: &str) -> Result<()> {
    app.store.restore(id).map_err(|error| match error {
        StoreError::Missing => Failure::missing("such deleted game"),
        error => error.into(),
    })
}

pub(crate) fn reply(app: &App, id: &str, request: ReplyRequest) -> Result<Response> {
    app.with_game(id, |session| {
        session.expect(request.version)?;
        session.reply(request.reply)?;
        Ok(view_of(session, request.from))
    })
}

pub(crate) fn plan(app: &App, id: &str, request: PlanRequest) -> Result<Response> {
    app.with_game(id, |session| {
        session.expect(request.version)?;
        Ok(json(&session.game().plan(&request.wish).map_err(Failure::malformed)?))
    })
}

pub(crate) fn survey(app: &App, id: &str, unit: UnitId) -> Result<Response> {
    app.with_game(id, |session| {
        Ok(json(&session.game().survey(unit).ok_or_else(|| Failure::missing("such unit"))?))
    })
}

pub(crate) fn record(app: &App, id: &str) -> Result<Response> {
    let name = utf8_percent_encode(id, NON_ALPHANUMERIC);
    let attachment = format!("attachment; filename*=UTF-8''{name}.jsonl");
    let kind = (header::CONTENT_TYPE, "text/plain; charset=utf-8");
    app.with_game(id, |session| {
        if !session.game().is_over() {
            let reason = "the record holds the dice to come, so it is kept until the game is over";
            return Err(Failure::new(StatusCode::FORBIDDEN, reason));
        }
        let text = session.game().record().to_text();
        Ok(respond(text, &[kind, (header::CONTENT_DISPOSITION, &attachment)]))
    })
}

fn view_of(session: &Session, from: usize) -> Response {
    json(&View::of(session.game(), session.version(), from))
}
