//! The table page and a battle in one file, which needs no server.
//!
//! Each file that the page names becomes a `data:` address. A module at such an address cannot
//! import by a relative path, so its imports are given full names, which an import map resolves.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use serde::Serialize;
use serde_json::json;

use crate::game::{Driver, Replay};
use engine::record::Record;

/// What would end or alter a `data:` address in an attribute.
const SPECIAL: &AsciiSet =
    &CONTROLS.add(b'"').add(b'#').add(b'%').add(b'&').add(b'<').add(b'>').add(b'?');

/// The file can fetch nothing.
const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src data:; img-src data:";

/// One of the files that the pages are made of.
pub struct WebFile {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

/// The HTML of a viewer of `record`. `find` gives a file by its name, such as `js/api.js`.
pub fn replay_page(record: &Record, find: fn(&str) -> Option<WebFile>) -> String {
    let mut bundle = Bundle { find, imports: BTreeMap::new() };
    let page = find("table.html").map(|file| file.bytes).unwrap_or_default();
    let page = replace_quoted(&String::from_utf8_lossy(&page), |name| {
        (!name.ends_with(".html")).then(|| bundle.address(&resolve("", name)))?
    });
    let additions = format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <script type=\"importmap\">{}</script>\n\
         <script type=\"application/json\" id=\"replay\">{}</script>\n",
        for_script(&json!({ "imports": bundle.imports })),
        for_script(&Replay::of(&Driver::review(record).0)),
    );
    // After the character set, which must come early, and before the page's first script.
    let (head, rest) = page.split_at(page.find("<title").unwrap_or(0));
    [head, &additions, rest].concat()
}

struct Bundle {
    find: fn(&str) -> Option<WebFile>,
    /// The modules that have been imported so far, by their full names.
    imports: BTreeMap<String, String>,
}

impl Bundle {
    /// The `data:` address of one of the page's files.
    fn address(&mut self, name: &str) -> Option<String> {
        let WebFile { media_type, mut bytes } = (self.find)(name)?;
        if name.ends_with(".js") {
            let source = String::from_utf8_lossy(&bytes);
            bytes = replace_quoted(&source, |path| self.import(name, path)).into_bytes();
        }
        Some(format!("data:{media_type},{}", percent_encode(&bytes, SPECIAL)))
    }

    /// Takes in the module that `importer` calls `path`, if that is one, and gives its full name.
    fn import(&mut self, importer: &str, path: &str) -> Option<String> {
        if !path.starts_with(['.', '/']) || !path.ends_with(".js") {
            return None;
        }
        let name = resolve(importer, path);
        if !self.imports.contains_key(&name) {
            // Its place is taken first, in case it imports its importer.
            self.imports.insert(name.clone(), String::new());
            let address = self.address(&name).unwrap_or_default();
            self.imports.insert(name.clone(), address);
        }
        Some(name)
    }
}

/// `text` with whatever `replacement` gives for the pieces between its double quotes.
fn replace_quoted(text: &str, mut replacement: impl FnMut(&str) -> Option<String>) -> String {
    let pieces = text.split('"').map(|piece| replacement(piece).unwrap_or_else(|| piece.into()));
    pieces.collect::<Vec<_>>().join("\"")
}

/// The full name of what the file `from` calls `path`.
fn resolve(from: &str, path: &str) -> String {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            "" => parts.clear(),
            "." => {}
            ".." => _ = parts.pop(),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

/// JSON in which no name can close the script that holds it.
fn for_script(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("every key is text or a number");
    json.replace('<', "\\u003c")
}
