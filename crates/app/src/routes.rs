//! Which request does what. The routes are the pages' own, and no public API.

use http::{HeaderName, Request, StatusCode, header};
use percent_encoding::percent_decode_str;
use serde::Serialize;

use crate::call::{Call, parse};
use crate::failure::{Failure, Result};
use crate::new_game::Start;
use crate::{App, editor, games, home, pocket, reviews};
use engine::input::MAX_FILE_BYTES;
use engine::scenario::UnitId;

pub type Response = http::Response<Vec<u8>>;

/// A method, a path in which `*` is any one part, and what answers them.
struct Route(&'static str, &'static str, fn(&App, &Call) -> Result<Response>);

const ROUTES: &[Route] = &[
    Route("GET", "home", |app, _| ok(home::home(app))),
    Route("POST", "preview", |app, it| ok(Start::named(app, it.json()?)?.preview(app))),
    Route("POST", "games", |app, it| ok(Start::named(app, it.json()?)?.begin(app))),
    Route("POST", "file/preview", |app, it| ok(Start::uploaded(app, it)?.preview(app))),
    Route("POST", "file/games", |app, it| ok(Start::uploaded(app, it)?.begin(app))),
    Route("POST", "file/text", |_, it| ok(editor::decoded(it.upload()))),
    Route("GET", "games/*", |app, it| games::view(app, it.id(), it.count("from")?)),
    Route("DELETE", "games/*", |app, it| ok(Ok(app.store.delete(it.id())?))),
    Route("POST", "games/*/restore", |app, it| ok(games::restore(app, it.id()))),
    Route("POST", "games/*/reply", |app, it| games::reply(app, it.id(), it.json()?)),
    Route("POST", "games/*/plan", |app, it| games::plan(app, it.id(), it.json()?)),
    Route("GET", "games/*/unit/*", |app, it| {
        games::survey(app, it.id(), UnitId(parse("unit", &it.ids[1])?))
    }),
    Route("GET", "games/*/record", |app, it| games::record(app, it.id())),
    Route("POST", "games/*/review", |app, it| ok(reviews::advance(app, it.id()))),
    Route("POST", "umpire", |app, it| ok(pocket::rule(app, it.json()?))),
    Route("POST", "editor", |app, it| ok(editor::revise(&app.rules, it.json()?))),
    Route("GET", "editor/start/*", |app, it| ok(editor::start(app, it.id()))),
    Route("POST", "compare", |app, it| ok(editor::compare(app, it.json()?))),
    Route("GET", "compare/*", |app, it| ok(Ok(app.trials.get(it.id())?.progress()))),
    Route("POST", "compare/*/advance", |app, it| {
        ok(Ok(app.trials.get(it.id())?.advance(it.json()?)))
    }),
    Route("POST", "compare/*/cancel", |app, it| ok(Ok(app.trials.get(it.id())?.cancel()))),
    Route("GET", "compare/*/report", |app, it| app.trials.get(it.id())?.report()),
];

impl App {
    /// What the path of every route begins with.
    pub const PREFIX: &str = "/internal/";

    /// Answers a request from a page. It may think for as long as a general does.
    pub fn handle(&self, request: Request<&[u8]>) -> Response {
        let answer = || {
            let path = request.uri().path();
            let mut routes = ROUTES.iter().filter_map(|it| Some((it, it.ids_in(path)?))).peekable();
            routes.peek().ok_or_else(|| Failure::missing("such page"))?;
            let (Route(.., answer), ids) = routes
                .find(|(Route(method, ..), _)| request.method() == *method)
                .ok_or_else(|| {
                    let reason = "this address does not take that method";
                    Failure::new(StatusCode::METHOD_NOT_ALLOWED, reason)
                })?;
            answer(self, &Call { request, ids })
        };
        answer().unwrap_or_else(Response::from)
    }

    /// The largest body that a transport should read for this path.
    pub fn most_bytes(path: &str) -> usize {
        match path.strip_prefix(Self::PREFIX) {
            // A record may be of any size. The reader of any other file has a limit of its own.
            Some("file/preview" | "file/games" | "file/text") => usize::MAX,
            // These hold a file, which grows when it is quoted in JSON.
            Some("games" | "editor" | "compare") => 2 * MAX_FILE_BYTES,
            _ => 1 << 20,
        }
    }
}

impl Route {
    /// What stands for each `*`, if this is the route's path.
    fn ids_in(&self, path: &str) -> Option<Vec<String>> {
        let (mut parts, mut ids) = (path.strip_prefix(App::PREFIX)?.split('/'), Vec::new());
        for wanted in self.1.split('/') {
            let part = parts.next().filter(|&part| wanted == "*" || wanted == part)?;
            if wanted == "*" {
                ids.push(percent_decode_str(part).decode_utf8().ok()?.into_owned());
            }
        }
        parts.next().is_none().then_some(ids)
    }
}

fn ok(answer: Result<impl Serialize>) -> Result<Response> {
    answer.map(|it| json(&it))
}

pub(crate) fn json(value: &impl Serialize) -> Response {
    let body = serde_json::to_vec(value).expect("every key is text or a number");
    respond(body, &[(header::CONTENT_TYPE, "application/json")])
}

/// A success with these headers, whose values must be plain ASCII.
pub fn respond(body: impl Into<Vec<u8>>, headers: &[(HeaderName, &str)]) -> Response {
    let head = http::Response::builder();
    let head = headers.iter().fold(head, |head, (name, value)| head.header(name, *value));
    head.body(body.into()).expect("the headers are plain ASCII")
}
