//! The [`App`] in a browser's worker. `js/transport.js` carries the pages' requests to it.

mod store;

use std::sync::LazyLock;

use app::App;
use engine::input::BuiltIn;
use engine::rules::Layers;
use http::{Request, header};
use include_dir::{Dir, include_dir};
use wasm_bindgen::prelude::*;

use self::store::Mirror;

static COOKBOOK: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../examples/house-rules");
    BuiltIn::of_files(FILES.files().map(|file| (file.path(), file.contents())))
});

#[wasm_bindgen]
pub struct Engine {
    app: App,
    mirror: Mirror,
}

/// A response, and what it depends on.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub status: u16,
    pub body: Vec<u8>,
    /// The JSON of [`store::Needs`].
    pub needs: String,
}

#[wasm_bindgen]
impl Engine {
    /// One with no games open.
    pub fn start() -> Self {
        let (mirror, rules) =
            (Mirror::default(), Layers { cookbook: &COOKBOOK, ..Layers::default() });
        Self { app: App::new(Box::new(mirror.clone()), rules, secret, None), mirror }
    }

    /// Answers a request, given the JSON of what is [`store::Stored`].
    pub fn handle(
        &self,
        method: &str,
        route: &str,
        content_type: &str,
        body: &[u8],
        stored: &str,
    ) -> Result<Answer, JsError> {
        self.mirror.load(serde_json::from_str(stored)?);
        let head = Request::builder().method(method).uri([App::PREFIX, route].concat());
        let response = self.app.handle(head.header(header::CONTENT_TYPE, content_type).body(body)?);
        Ok(Answer {
            status: response.status().as_u16(),
            body: response.into_body(),
            needs: serde_json::to_string(&self.mirror.take_needs())?,
        })
    }
}

/// A number that nobody can guess.
fn secret() -> u64 {
    getrandom::u64().expect("a browser has a source of random numbers")
}
