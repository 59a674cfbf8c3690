//! The pages' own files, which are all the files that are served.

use std::fs;
use std::path::Path;

use app::{Failure, Response, media_type, respond};
use hyper::{Method, StatusCode, header};
use include_dir::{Dir, include_dir};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The file of this name, such as `js/api.js`.
pub fn find(name: &str) -> Option<Vec<u8>> {
    let file = WEB.get_file(name)?;
    // A debug build shows an edit to a page at the next reload.
    if cfg!(debug_assertions) {
        return fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("web").join(file.path())).ok();
    }
    Some(file.contents().into())
}

pub(super) fn serve(method: &Method, path: &str) -> Result<Response, Failure> {
    let name = match path.trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let (bytes, kind) =
        find(name).zip(media_type(name)).ok_or_else(|| Failure::missing("such page"))?;
    if !matches!(*method, Method::GET | Method::HEAD) {
        return Err(Failure::new(StatusCode::METHOD_NOT_ALLOWED, "a page can only be read"));
    }
    Ok(respond(bytes, &[(header::CONTENT_TYPE, kind)]))
}
