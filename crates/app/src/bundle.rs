//! Pages that hold all of their own files, and so need no server.
//!
//! Each file that a page names becomes a `data:` address. A module at such an address cannot
//! import by a relative path, so its imports are given full names, which an import map resolves.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use serde::Serialize;
use serde_json::json;

/// What would end or alter a `data:` address in an attribute.
const SPECIAL: &AsciiSet =
    &CONTROLS.add(b'"').add(b'#').add(b'%').add(b'&').add(b'<').add(b'>').add(b'?');

/// Gives one of the pages' files by its name, such as `js/api.js`.
pub type Find<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// Any number of pages, which share their modules.
pub struct Bundle<'a> {
    find: Find<'a>,
    /// The modules that have been imported so far, by their full names.
    imports: BTreeMap<String, String>,
}

impl<'a> Bundle<'a> {
    pub fn new(find: Find<'a>) -> Self {
        Self { find, imports: BTreeMap::new() }
    }

    /// The HTML of the page called `name`. Links to other pages are left as they are.
    pub fn page(&mut self, name: &str) -> String {
        let page = (self.find)(name).unwrap_or_default();
        replace_quoted(&String::from_utf8_lossy(&page), |name| {
            (!name.ends_with(".html")).then(|| self.address(&resolve("", name)))?
        })
    }

    /// The element that must come before the scripts of those pages.
    pub fn import_map(&self) -> String {
        let map = for_script(&json!({ "imports": self.imports }));
        format!("<script type=\"importmap\">{map}</script>\n")
    }

    /// The `data:` address of one of the pages' files.
    fn address(&mut self, name: &str) -> Option<String> {
        let (media_type, mut bytes) = (media_type(name)?, (self.find)(name)?);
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

/// The type of one of the pages' files, if its `name` is that of a kind that they have.
pub fn media_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html;charset=utf-8",
        "css" => "text/css;charset=utf-8",
        "js" => "text/javascript;charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    })
}

/// `page` with `additions` after its character set, which must come early, and before its scripts.
pub fn with_head(page: &str, additions: &str) -> String {
    let (head, rest) = page.split_at(page.find("<title").unwrap_or(0));
    [head, additions, rest].concat()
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
pub fn for_script(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("every key is text or a number");
    json.replace('<', "\\u003c")
}
