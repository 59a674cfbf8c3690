//! The pages' own files, which are all the files that are served.

use std::fs;
use std::path::Path;

use app::{Failure, Response, WebFile, respond};
use hyper::{Method, StatusCode, header};
use include_dir::{Dir, include_dir};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The file of this name, such as `js/api.js`.
pub fn find(name: &str) -> Option<WebFile> {
    let file = WEB.get_file(name)?;
    let media_type = match file.path().extension()?.to_str()? {
        "html" => "text/html;charset=utf-8",
        "css" => "text/css;charset=utf-8",
        "js" => "text/javascript;charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    // A debug build shows an edit to a page at the next reload.
    let bytes = if cfg!(debug_assertions) {
        fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("web").join(file.path())).ok()?
    } else {
        file.contents().into()
    };
    Some(WebFile { media_type, bytes })
}

pub(super) fn serve(method: &Method, path: &str) -> Result<Response, Failure> {
    let name = match path.trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let file = find(name).ok_or_else(|| Failure::missing("such page"))?;
    if !matches!(*method, Method::GET | Method::HEAD) {
        return Err(Failure::new(StatusCode::METHOD_NOT_ALLOWED, "a page can only be read"));
    }
    Ok(respond(file.bytes, &[(header::CONTENT_TYPE, file.media_type)]))
}
