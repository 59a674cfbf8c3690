//! Why a request is turned down, and the pieces that every route uses to say so.

use std::fmt::Display;
use std::io;

use axum::Json;
use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::game::sentence;
use engine::input::{Problem, Problems};

pub(super) type Result<T> = std::result::Result<T, Failure>;

/// The answer to a request that has changed nothing.
#[derive(Debug, Serialize)]
pub struct Failure {
    #[serde(skip)]
    pub status: StatusCode,
    /// A sentence for the player.
    pub error: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<Value>,
}

impl Failure {
    /// `reason` is made into a sentence.
    pub fn new(status: StatusCode, reason: impl Display) -> Self {
        Self { status, error: sentence(reason), problems: Vec::new() }
    }

    /// The request is well formed, but cannot be met.
    pub fn refused(reason: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, reason)
    }

    /// There is no such thing.
    pub fn missing(what: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("there is no {what}"))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        let first = problems.errors().first().map_or("it cannot be read", Problem::message);
        Self { problems: describe(problems.errors()), ..Self::refused(first) }
    }
}

/// What is wrong with a file, as the pages show it.
pub(super) fn describe(problems: &[Problem]) -> Vec<Value> {
    let describe = |it: &Problem| json!({ "message": it.message(), "help": it.advice(), "file": it.file(), "line": it.line() });
    problems.iter().map(describe).collect()
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the game cannot be kept: {error}"))
    }
}

impl From<JsonRejection> for Failure {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => Self::new(status, "the request is too large"),
            StatusCode::UNPROCESSABLE_ENTITY => Self::new(StatusCode::BAD_REQUEST, rejection),
            status => Self::new(status, rejection),
        }
    }
}

impl From<PathRejection> for Failure {
    fn from(rejection: PathRejection) -> Self {
        Self::new(rejection.status(), rejection)
    }
}

impl From<QueryRejection> for Failure {
    fn from(rejection: QueryRejection) -> Self {
        Self::new(rejection.status(), rejection)
    }
}

/// A request's JSON, or else a [`Failure`] that says what is wrong with it.
pub(super) struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        Ok(Self(Json::from_request(request, state).await?.0))
    }
}

/// Does work that thinks or waits for the disk, off the thread that takes requests.
pub(super) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| {
        let reason = "sabretache has met a fault of its own; reload the page to go on";
        Err(Failure::new(StatusCode::INTERNAL_SERVER_ERROR, reason))
    })
}
