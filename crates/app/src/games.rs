//! The routes of a game in play.

use http::StatusCode;
use serde::{Deserialize, Serialize};

use crate::call::{Call, parse};
use crate::failure::{Failure, Result};
use crate::game::{Reply, Seat, View, Wish};
use crate::routes::{Response, json};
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

/// A game's record as a file.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
struct RecordFile {
    name: String,
    text: String,
}

/// All of the game or, `after` a version that the page has, what is new. That is null if nothing is.
pub(crate) fn view(app: &App, call: &Call) -> Result<Response> {
    let after = call.number("after")?;
    app.at_table(call, |session, seat| {
        if after == Some(session.version()) {
            return Ok(json(&()));
        }
        Ok(view_of(app, session, seat, after.map_or(0, |it| session.log_shared_with(it))))
    })
}

pub(crate) fn restore(app: &App, id: &str) -> Result<()> {
    app.store.restore(id).map_err(|error| match error {
        StoreError::Missing => Failure::missing("such deleted game"),
        error => error.into(),
    })
}

pub(crate) fn reply(app: &App, call: &Call) -> Result<Response> {
    let ReplyRequest { version, from, reply } = call.json()?;
    app.at_table(call, |session, seat| {
        session.expect(version)?;
        admit(session, seat, &reply)?;
        session.reply(reply)?;
        Ok(view_of(app, session, seat, from))
    })
}

pub(crate) fn plan(app: &App, call: &Call) -> Result<Response> {
    let PlanRequest { version, wish } = call.json()?;
    app.at_table(call, |session, seat| {
        session.expect(version)?;
        let plan = session.game().plan(&wish).map_err(Failure::malformed)?;
        plan.reply.iter().try_for_each(|reply| admit(session, seat, reply))?;
        Ok(json(&plan))
    })
}

pub(crate) fn survey(app: &App, call: &Call) -> Result<Response> {
    let unit = UnitId(parse("unit", &call.ids[1])?);
    app.at_table(call, |session, _| {
        Ok(json(&session.game().survey(unit).ok_or_else(|| Failure::missing("such unit"))?))
    })
}

/// The record of an unfinished game has other dice to come than the game itself.
pub(crate) fn record(app: &App, call: &Call) -> Result<Response> {
    app.at_table(call, |session, seat| {
        let mut record = session.game().record().clone();
        if !record.is_over() && !matches!(seat, Seat::All | Seat::Host) {
            let reason = "the record holds both briefings, so it is kept until the game is over";
            return Err(Failure::new(StatusCode::FORBIDDEN, reason));
        }
        record.reseed((app.secret)());
        Ok(json(&RecordFile { name: format!("{}.jsonl", call.id()), text: record.to_text() }))
    })
}

fn admit(session: &Session, seat: Seat, reply: &Reply) -> Result<()> {
    let reason = session.game().bars(seat, reply);
    reason.map_or(Ok(()), |reason| Err(Failure::new(StatusCode::FORBIDDEN, reason)))
}

fn view_of(app: &App, session: &Session, seat: Seat, from: usize) -> Response {
    let mut view = View::of(session.game(), seat, session.version(), from);
    view.shared |= app.network.is_some();
    json(&view)
}
