//! Every page and the engine in one file, which opens from the disk.

use app::{Bundle, for_script};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::Map;

use crate::Files;
use crate::engine::{self, Engine};

pub const NAME: &str = "sabretache.html";

/// The file can fetch nothing but its own parts.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; \
    worker-src blob:; style-src 'unsafe-inline' data:; img-src data:; connect-src data:";

/// It holds the HTML of each page, and becomes the one that its address names, as in `?page=table`.
/// `addressOf` in `web/js/pages.js` makes such addresses.
pub fn html(files: &Files, engine: &Engine) -> String {
    let find = |name: &str| files.get(name).cloned();
    let mut bundle = Bundle::new(&find);
    let names = Vec::from_iter(files.keys().filter_map(|name| name.strip_suffix(".html")));
    let pages = Map::from_iter(names.iter().map(|name| {
        let page = bundle.page(&format!("{name}.html")).replace("href=\"./\"", "href=\"?\"");
        let page = names.iter().fold(page, |page, other| {
            page.replace(&format!("href=\"{other}.html\""), &format!("href=\"?page={other}\""))
        });
        (name.to_string(), page.into())
    }));
    let [module, worker] = [&engine.module, engine.worker.as_bytes()]
        .map(|bytes| format!("data:;base64,{}", BASE64_STANDARD.encode(bytes)));
    format!(
        include_str!("one_file.html"),
        policy = POLICY,
        engine = engine::tags(&module, &worker),
        imports = bundle.import_map(),
        pages = for_script(&pages),
    )
}
