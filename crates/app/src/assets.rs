//! The page's own files, which are all the files that are served.

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::{Embed, EmbeddedFile};

use super::failure::{Failure, Result};

#[derive(Embed)]
#[folder = "../../web"]
struct Web;

/// The file of exactly this name, such as `js/api.js`.
pub(super) fn find(name: &str) -> Option<EmbeddedFile> {
    // A debug build reads the folder as it runs, so no name is passed on unless it is listed.
    Web::get(&Web::iter().find(|known| known == name)?)
}

/// The media type of a file.
pub(super) fn kind(file: &EmbeddedFile) -> String {
    match file.metadata.mimetype() {
        kind if kind.starts_with("text/") => format!("{kind};charset=utf-8"),
        kind => kind.to_owned(),
    }
}

pub(super) async fn serve(method: Method, uri: Uri) -> Result<Response> {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let file = find(name).ok_or_else(|| Failure::missing("such page"))?;
    if !matches!(method, Method::GET | Method::HEAD) {
        return Err(Failure::new(StatusCode::METHOD_NOT_ALLOWED, "a page can only be read"));
    }
    Ok(([(header::CONTENT_TYPE, kind(&file))], file.data).into_response())
}
