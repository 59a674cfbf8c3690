//! A file that a page sends as it is on the disk, to be read as the command line would read it.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Query, Request};
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::failure::{Failure, Result, blocking};
use engine::input::{Source, decode};

/// The request that `upload` in `web/js/api.js` makes.
pub(super) struct Upload<T> {
    pub name: String,
    pub bytes: Bytes,
    /// What the page says along with the file.
    pub options: T,
}

#[derive(Deserialize)]
struct Address {
    name: String,
    /// JSON.
    options: String,
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequest<S> for Upload<T> {
    type Rejection = Failure;

    async fn from_request(mut request: Request, state: &S) -> Result<Self> {
        let Query(Address { name, options }) = Query::try_from_uri(request.uri())?;
        let options = serde_json::from_str(&options)
            .map_err(|error| Failure::new(StatusCode::BAD_REQUEST, error))?;
        // A record may be of any size. The reader of any other file has a limit of its own.
        DefaultBodyLimit::disable().apply(&mut request);
        let bytes = Bytes::from_request(request, state).await;
        let bytes = bytes.map_err(|rejection| Failure::new(rejection.status(), rejection))?;
        Ok(Self { name, bytes, options })
    }
}

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new().route("/file/text", post(text))
}

async fn text(Upload { name, bytes, .. }: Upload<IgnoredAny>) -> Result<Json<Value>> {
    blocking(move || {
        Source::check_size(&name, bytes.len())?;
        Ok(Json(json!({ "text": decode(&name, &bytes)?.text })))
    })
    .await
}
